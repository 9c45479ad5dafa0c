import type { Component, Row } from './game.ts';

/** A row for each side of one die, in order. A row with several copies comes as often. */
export function sidesOfDie({ rows }: Pick<Component, 'rows'>): Row[] {
  return rows.flatMap((row) => Array.from({ length: row.copies }, () => row));
}
