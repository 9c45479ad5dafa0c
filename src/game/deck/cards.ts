import { LIMITS, reportLimit } from '../../diagnostics/limits.ts';
import type { Problems } from '../../diagnostics/problems.ts';
import { joined } from '../../diagnostics/wording.ts';
import type { DeckRules, Game, Row } from '../game.ts';
import { quoted } from '../nodes.ts';
import { type DeckCard, deckCard, usualCopies } from './card.ts';
import { CardNames } from './card-names.ts';
import type { LineReading } from './list-line.ts';
import type { DeckLine } from './source.ts';

const WHOLE_COPIES = /^[x×]? ?(\d+)(?:[.,]0+)? ?[x×]?$/i;

/** Finds the card of each line. A faulty line stays as a card with no row, so that it is not also counted as missing. */
export function cardsOf(
  lines: readonly DeckLine[],
  game: Game,
  rules: DeckRules,
  choices: readonly Row[],
  problems: Problems,
): DeckCard[] | undefined {
  const names = new CardNames(rules.from.key, choices);
  const cards: DeckCard[] = [];
  const listed = new Map<Row, number>();
  let total = 0;
  for (const line of lines) {
    const { reading, rows } = lineReadingOf(line, names);
    const [row] = rows.length === 1 ? rows : [];
    if (!row) reportUnmatched(line, reading, rows, game, names, problems);
    const copies =
      reading.copies === undefined ? row && usualCopies(rules, row) : copiesIn(reading.copies, line, problems);
    if (copies === 0) continue;
    total += copies ?? 0;
    if (total > LIMITS.copies.most) {
      return reportLimit(problems, 'copies', line.copiesSpan ?? line.span, 'this deck', 'use fewer copies');
    }
    const firstIndex = row && listed.get(row);
    const first = cards[firstIndex ?? -1];
    if (first && firstIndex !== undefined) {
      problems.error(
        'deck-card-repeated',
        line.span,
        `${quoted(first.name)} is already listed on line ${first.span.line}`,
        {
          hint: 'keep one line for it, with all its copies, and choose another card here if the deck needs one',
        },
      );
      cards[firstIndex] = deckCard(rules, { name: first.name, row, span: first.span });
      cards.push(deckCard(rules, { name: first.name, span: line.span }));
      continue;
    }
    if (row) listed.set(row, cards.length);
    cards.push(deckCard(rules, { name: row?.name ?? reading.name, row, copies, span: line.span }));
  }
  return cards;
}

/** The way to read a line that finds a card, and the cards that it fits. */
export function lineReadingOf(line: DeckLine, names: CardNames): { reading: LineReading; rows: readonly Row[] } {
  for (const find of [(name: string) => names.closely(name), (name: string) => names.loosely(name)]) {
    for (const reading of line.readings) {
      const rows = find(reading.name);
      if (rows.length > 0) return { reading, rows };
    }
  }
  return { reading: line.likeliest, rows: [] };
}

function reportUnmatched(
  { span }: DeckLine,
  { name }: LineReading,
  rows: readonly Row[],
  game: Game,
  names: CardNames,
  problems: Problems,
): void {
  if (rows.length > 1) {
    const ids = joined(
      rows.slice(0, 4).map(({ id }) => quoted(id)),
      'or',
    );
    problems.error('reference-ambiguous', span, `${quoted(name)} fits more than one card`, {
      hint: `write the id of the one you mean: ${ids}`,
    });
  } else if (name === '') {
    problems.error('deck-card-unknown', span, 'this line names no card', {
      hint: 'add the card’s name, or remove the line',
    });
  } else {
    const meant = names.nearest(name);
    const general =
      '`cutsheet deck new` lists the cards; start a remark with `#`; describe a home-made card under `custom:` in a YAML deck';
    problems.error('deck-card-unknown', span, `${game.name} has no card called ${quoted(name)} for this deck`, {
      hint: meant ? `did you mean \`${meant.name}\`?` : general,
    });
  }
}

function copiesIn(typed: string, { span, copiesSpan }: DeckLine, problems: Problems): number | undefined {
  const digits = WHOLE_COPIES.exec(typed.trim())?.[1];
  if (digits !== undefined) return Number(digits);
  return problems.error('deck-copies', copiesSpan ?? span, `${quoted(typed)} is not a number of copies`, {
    hint: 'write a whole number in digits, such as `4`',
  });
}
