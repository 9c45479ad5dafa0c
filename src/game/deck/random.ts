import { LIMITS } from '../../diagnostics/limits.ts';
import { Problems } from '../../diagnostics/problems.ts';
import { rowScope } from '../../formula/formula.ts';
import type { Scope } from '../../formula/scope.ts';
import { sum } from '../../units/numbers.ts';
import { type Random, seeded, shuffled } from '../../units/random.ts';
import type { DeckRules, Game, Row } from '../game.ts';
import { type DeckCard, deckCard, usualCopies } from './card.ts';
import { runDeckChecks } from './check.ts';
import { deckScope } from './rules.ts';
import { type DeckMeasure, sizeRulesOf } from './sizes.ts';

/** Bounds the search in cards looked at, so that a large deck gets fewer tries. */
const EFFORT = 30_000;
const MOST_TRIES = 2_000;
const TRIES_AFTER_LEGAL = 200;
const USUAL_KINDS = 10;
const ERROR_WEIGHT = 1_000;

export interface ChosenCard {
  readonly row: Row;
  readonly copies: number;
}

/**
 * A legal deck, the same for the same seed. It takes its sizes from the rules, then swaps cards while that leaves no
 * more faults, until even the warnings are gone.
 */
export function randomCards(game: Game, rules: DeckRules, seed: number, problems: Problems): ChosenCard[] | undefined {
  const random = seeded(seed);
  const pool = rules.from.rows.filter(({ copies }) => copies > 0);
  const builder = new Builder(game, rules, random);
  let best = { picks: builder.deal(shuffled(pool, random)), faults: Infinity };
  let [order, tries] = [shuffled(pool, random), Math.min(MOST_TRIES, Math.ceil(EFFORT / (pool.length + 1)) + 20)];
  for (; tries > 0 && best.faults > 0; tries--) {
    const candidate =
      tries % 10 === 0 ? shuffled(order, random) : swapped(order, random(best.picks.length), random(order.length));
    const picks = builder.deal(candidate);
    const faults = builder.faultsOf(picks);
    if (faults <= best.faults) [best, order] = [{ picks, faults }, candidate];
    if (best.faults < ERROR_WEIGHT) tries = Math.min(tries, TRIES_AFTER_LEGAL);
  }
  if (best.faults < ERROR_WEIGHT) {
    const copies = new Map(best.picks.map((pick) => [pick.row, pick.copies]));
    return pool.flatMap((row) => (copies.has(row) ? [{ row, copies: copies.get(row) ?? 0 }] : []));
  }
  return problems.error('deck-not-found', rules.span, `no legal ${rules.name} was found by chance`, {
    hint: 'try another `--seed`; if none works, check that some deck can meet all of these checks',
  });
}

class Builder {
  readonly #emptyDeck: Scope;
  readonly #copyRanges = new Map<Row, readonly [number, number]>();
  readonly #kinds: readonly [number, number];
  readonly #total: readonly [number, number];

  constructor(
    private readonly game: Game,
    private readonly rules: DeckRules,
    private readonly random: Random,
  ) {
    this.#emptyDeck = deckScope(rules.from, [], game.scope);
    this.#kinds = this.#rangeOf('kinds', this.#emptyDeck);
    this.#total = this.#rangeOf('total', this.#emptyDeck);
  }

  /** The first few of these cards, with copies that suit the size rules. */
  deal(order: readonly Row[]): ChosenCard[] {
    const [[fewest, most], [leastTotal, mostTotal]] = [this.#kinds, this.#total];
    const wanted = Math.min(most, Math.max(fewest, leastTotal > 1 ? 1 : USUAL_KINDS));
    const picks: { row: Row; copies: number }[] = [];
    let total = 0;
    for (const row of order) {
      if (
        picks.length >= most ||
        (picks.length >= wanted && total >= leastTotal) ||
        (picks.length >= fewest && total >= mostTotal)
      )
        break;
      const [low, high] = this.#copiesOf(row);
      const copies = Math.max(low, Math.min(high, usualCopies(this.rules, row)));
      picks.push({ row, copies });
      total += copies;
    }
    for (const pick of shuffled(picks, this.random)) {
      const [low, high] = this.#copiesOf(pick.row);
      const change = Math.max(leastTotal - total, 0) + Math.min(mostTotal - total, 0);
      const copies = Math.max(low, Math.min(high, pick.copies + change));
      total += copies - pick.copies;
      pick.copies = copies;
    }
    return picks;
  }

  faultsOf(picks: readonly ChosenCard[]): number {
    const found = new Problems();
    runDeckChecks(
      this.game,
      this.rules,
      picks.map((pick) => this.#card(pick)),
      this.rules.span,
      found,
    );
    const warnings = found.list.filter(({ severity }) => severity === 'warning').length;
    const isUnusable = picks.length === 0 || sum(picks.map(({ copies }) => copies)) > LIMITS.copies.most;
    return (found.errorCount + Number(isUnusable)) * ERROR_WEIGHT + Math.min(warnings, ERROR_WEIGHT - 1);
  }

  #card({ row, copies }: ChosenCard): DeckCard {
    return deckCard(this.rules, { name: row.name, row, copies, span: row.span });
  }

  #copiesOf(row: Row): readonly [number, number] {
    const range =
      this.#copyRanges.get(row) ?? this.#rangeOf('copies', rowScope(this.#card({ row, copies: 1 }), this.#emptyDeck));
    this.#copyRanges.set(row, range);
    return range;
  }

  #rangeOf(measure: DeckMeasure, scope: Scope): [number, number] {
    const checks = this.rules.checks.filter(
      ({ level, each }) => level === 'error' && each?.text === (measure === 'copies' ? 'deck' : undefined),
    );
    const sizes = checks.flatMap((check) => sizeRulesOf(check, scope)).filter((size) => size.measure === measure);
    return [
      Math.max(1, ...sizes.map(({ least }) => least)),
      Math.min(LIMITS.copies.most, ...sizes.map(({ most }) => most)),
    ];
  }
}

function swapped<T>(items: readonly T[], first: number, second: number): T[] {
  const [a, b] = [items[first], items[second]];
  return a === undefined || b === undefined ? [...items] : items.with(first, b).with(second, a);
}
