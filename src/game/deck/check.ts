import type { Span } from '../../diagnostics/diagnostic.ts';
import { Problems } from '../../diagnostics/problems.ts';
import { didYouMean } from '../../diagnostics/suggest.ts';
import type { RecordValue } from '../../formula/value.ts';
import { Budget } from '../budget.ts';
import { runCheck } from '../checks.ts';
import type { Component, DeckRules, Game, Row } from '../game.ts';
import { quoted } from '../nodes.ts';
import type { DeckCard } from './card.ts';
import { cardsOf } from './cards.ts';
import { readHomeMade } from './home-made.ts';
import { deckScope } from './rules.ts';
import { sizeAdvice } from './sizes.ts';
import type { DeckSource } from './source.ts';

/** A player's deck, matched against its game. It is legal if checking it reported no error. */
export interface Deck {
  readonly name: string;
  readonly rules: DeckRules;
  /** The game, and the component that the cards are from, with the home-made cards added. */
  readonly game: Game;
  readonly component: Component;
  readonly cards: readonly DeckCard[];
  readonly homeMade: readonly Row[];
}

/** The entry of `decks:` that is asked for, at `span` or else on the command line. Optional where there is one. */
export function chooseRules(
  { decks, name }: Game,
  key: string | undefined,
  span: Span | undefined,
  problems: Problems,
): DeckRules | undefined {
  const chosen = key === undefined && decks.length === 1 ? decks[0] : decks.find((rules) => rules.key === key);
  if (chosen) return chosen;
  if (decks.length === 0) {
    return problems.error('deck-kind-unknown', span, `${name} has no custom decks`, {
      hint: 'name another game with `--game`, or add `decks:` to its game.yaml',
    });
  }
  const keys = decks.map((rules) => rules.key);
  if (key !== undefined) {
    return problems.error('deck-kind-unknown', span, `${name} has no kind of deck called ${quoted(key)}`, {
      hint: didYouMean(key, keys),
    });
  }
  return problems.error(
    'deck-kind-unknown',
    span,
    `${name} has several kinds of deck: ${keys.map(quoted).join(', ')}`,
    {
      hint: `say which with \`--deck ${keys[0]}\`, or with \`deck: ${keys[0]}\` in a YAML deck`,
    },
  );
}

/** Checks all of a deck but the fit of its home-made cards' text. */
export function checkDeck(base: Game, rules: DeckRules, source: DeckSource, problems: Problems): Deck {
  const errorsBefore = problems.errorCount;
  const { game, component, rows: homeMade } = readHomeMade(source.custom, base, rules, problems);
  const cards = cardsOf(source.lines, game, rules, component.rows, problems) ?? [];
  const isWhole = !source.incomplete && problems.errorCount === errorsBefore;
  if (cards.length > 0) runDeckChecks(base, rules, cards, source.incomplete ? undefined : source.span, problems);
  else if (isWhole || (!source.incomplete && source.lines.length === 0)) {
    problems.error('deck-empty', source.span, 'this deck has no cards', {
      hint: `list one card on each line, such as \`${rules.from.rows[0]?.name ?? 'Intern'}: 4\`; \`cutsheet deck new\` writes a deck to start from`,
    });
  }
  const listed = new Set(cards.map(({ row }) => row));
  for (const row of isWhole ? homeMade.filter((card) => !listed.has(card)) : []) {
    problems.warning('deck-card-unlisted', row.span, `the home-made card ${quoted(row.name)} is not in the deck`, {
      hint: `add \`${row.name}: ${row.copies}\` under \`cards\`, or it will not be printed`,
    });
  }
  return { name: source.name, rules, game, component, cards, homeMade };
}

/** With no `span`, part of the list is unread, so only each card's own checks are run. */
export function runDeckChecks(
  game: Game,
  rules: DeckRules,
  cards: readonly DeckCard[],
  span: Span | undefined,
  problems: Problems,
): void {
  const known = cards.filter(({ row }) => row);
  const scope = deckScope(rules.from, cards, game.scope);
  const places = new Map<RecordValue | undefined, Span>(cards.map((card) => [card, card.span]));
  const budget = new Budget('cells', problems);
  for (const check of rules.checks) {
    if (!span && (!check.each || check.level !== 'error')) continue;
    // A faulty line may be a card or a stray remark, so the whole deck is faulted only if it fails either way.
    const isInDoubt = !check.each && known.length < cards.length;
    if (isInDoubt && runCheck(check, deckScope(rules.from, known, game.scope), new Problems(), { budget }) !== false)
      continue;
    runCheck(check, scope, problems, {
      budget,
      place: (row) => places.get(row) ?? span,
      advise: (inner) => sizeAdvice(check, inner),
    });
  }
}
