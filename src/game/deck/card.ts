import type { Span } from '../../diagnostics/diagnostic.ts';
import type { RecordValue } from '../../formula/value.ts';
import type { DeckRules, Row } from '../game.ts';

/** A row of `deck`: one different card, with the player's copies and the line that lists it. */
export interface DeckCard extends RecordValue {
  readonly name: string;
  /** Absent where the line names no card, or one that is already listed. */
  readonly row?: Row;
  /** Absent where they are faulty. */
  readonly copies?: number;
  readonly span: Span;
}

export function deckCard(rules: DeckRules, card: Pick<DeckCard, 'name' | 'row' | 'copies' | 'span'>): DeckCard {
  const { row, name, copies } = card;
  return {
    ...card,
    kind: 'record',
    type: rules.from.rowType,
    get: (field) => (field === 'copies' ? copies : field === 'name' ? (row?.sourceName ?? name) : row?.get(field)),
  };
}

/** The copies that a bare name stands for. A home-made card has no row yet, so it takes the commonest number. */
export function usualCopies(rules: DeckRules, row?: Row): number {
  if (row?.isHomeMade) return row.copies;
  if (rules.copies !== undefined) return rules.copies;
  if (row) return Math.max(1, row.copies);
  const tally = new Map<number, number>();
  for (const { copies } of rules.from.rows) if (copies > 0) tally.set(copies, (tally.get(copies) ?? 0) + 1);
  return [...tally].sort(([, a], [, b]) => b - a)[0]?.[0] ?? 1;
}
