import { Problems } from '../../diagnostics/problems.ts';
import { formatValue } from '../../formula/format.ts';
import { evaluate, type Formula, rowScope } from '../../formula/formula.ts';
import { chanceOfEach, drawChance } from '../../formula/odds.ts';
import type { Scope } from '../../formula/scope.ts';
import type { Value } from '../../formula/value.ts';
import { sum } from '../../units/numbers.ts';
import { evaluateAt } from '../evaluate-at.ts';
import type { ReportEntry, Row } from '../game.ts';
import type { Deck } from './check.ts';
import { deckScope } from './rules.ts';

/** A part of the report on a legal deck, as the game's `report:` declares it. */
export type DeckReportPart = { readonly title: string } & (
  | { readonly kind: 'value'; readonly value: string | number }
  | { readonly kind: 'chart'; readonly bars: readonly Bar[] }
  | {
      readonly kind: 'odds';
      /** How many cards are drawn. */
      readonly draw: number;
      /** From 0 to 1: of drawing at least one such card. */
      readonly chances: readonly { readonly label: string; readonly chance: number }[];
      /** Of drawing at least one of every sort that the deck has. Absent where it has more than a dozen. */
      readonly chanceOfAll?: number;
    }
);

interface Bar {
  readonly label: string;
  readonly copies: number;
}

/** Up to this many, values that the deck lacks are shown too: having none of a type is worth knowing. */
const MOST_SORTS = 12;
const MOST_DRAWN = 100;

export function reportOn(deck: Deck, problems: Problems): DeckReportPart[] {
  const scope = deckScope(deck.rules.from, deck.cards, deck.game.scope);
  return deck.rules.report.flatMap((entry) => partOf(entry, deck, scope, problems) ?? []);
}

function partOf(entry: ReportEntry, deck: Deck, scope: Scope, problems: Problems): DeckReportPart | undefined {
  const { title, formula } = entry;
  if (entry.kind === 'value') {
    const value = evaluate(formula, scope, problems);
    return value === undefined
      ? undefined
      : { kind: 'value', title, value: typeof value === 'number' ? value : formatValue(value) };
  }
  const bars = barsOf(formula, deck, scope, problems);
  if (!bars || entry.kind !== 'odds') return bars && { kind: 'chart', title, bars };
  const wanted = evaluate(entry.draw, scope, problems);
  if (wanted === undefined) return undefined;
  if (typeof wanted !== 'number' || !Number.isInteger(wanted) || wanted < 1 || wanted > MOST_DRAWN) {
    const message = `\`draw\` must be a whole number from 1 to ${MOST_DRAWN}, but it is ${formatValue(wanted)}`;
    return problems.error('value-invalid', entry.draw.span, message, { hint: 'give the size of the opening hand' });
  }
  const sizes = bars.map(({ copies }) => copies).filter((copies) => copies > 0);
  const total = sum(sizes);
  const draw = Math.min(wanted, total);
  const chances = bars.map(({ label, copies }) => ({ label, chance: drawChance(copies, total, draw) }));
  return {
    kind: 'odds',
    title,
    draw,
    chances,
    chanceOfAll: sizes.length > MOST_SORTS ? undefined : chanceOfEach(sizes, total, draw),
  };
}

/** Copies by value: numbers in order with their gaps filled, anything else in the order of the game's own cards. */
function barsOf(formula: Formula, { cards, rules }: Deck, scope: Scope, problems: Problems): Bar[] | undefined {
  const values = cards.map((card) => evaluateAt(formula, rowScope(card, scope), card.span, problems));
  const given = values.filter((value) => value !== undefined);
  if (given.length < values.length) return undefined;
  const copies = new Map<string, number>();
  for (const [index, value] of given.entries()) {
    copies.set(labelOf(value), (copies.get(labelOf(value)) ?? 0) + (cards[index]?.copies ?? 0));
  }
  const numbers = given.filter((value) => typeof value === 'number').sort((a, b) => a - b);
  const order = numbers.length > 0 ? withoutGaps(numbers).map(labelOf) : labelsInGame(formula, rules.from.rows, scope);
  const labels = new Set([
    ...(order.length <= MOST_SORTS ? order : order.filter((label) => copies.has(label))),
    ...copies.keys(),
  ]);
  return [...labels].map((label) => ({ label, copies: copies.get(label) ?? 0 }));
}

function labelOf(value: Value): string {
  return formatValue(value) || 'none';
}

function withoutGaps(sorted: readonly number[]): number[] {
  const [low = 0, high = 0] = [sorted[0], sorted.at(-1)];
  if (!sorted.every(Number.isInteger) || high - low >= MOST_SORTS) return [...new Set(sorted)];
  return Array.from({ length: high - low + 1 }, (_, index) => low + index);
}

function labelsInGame(formula: Formula, rows: readonly Row[], scope: Scope): string[] {
  const choices = formula.type.kind === 'text' ? (formula.type.choices ?? []) : [];
  const values = rows.map((row) => evaluate(formula, rowScope(row, scope), new Problems()));
  return [...new Set([...choices, ...values.filter((value) => value !== undefined).map(labelOf)])];
}
