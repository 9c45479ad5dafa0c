import type { SourceScalar } from '../node.ts';

/** A cell with something in it. */
export interface Cell {
  /** From 1. */
  readonly column: number;
  /** Trimmed, and never empty. */
  readonly text: string;
  readonly value: Exclude<SourceScalar['value'], null>;
  /** Why the spreadsheet's value cannot be trusted. */
  readonly fault?: 'date' | 'error' | 'uncalculated';
}

/** A row with at least one cell. Blank rows and cells are left out, so a far-off cell costs nothing. */
export interface GridRow {
  /** From 1, as the spreadsheet numbers it. */
  readonly line: number;
  readonly cells: readonly Cell[];
}

/** `A` for 1, `AA` for 27. */
export function columnLetters(column: number): string {
  const letter = String.fromCharCode(65 + ((column - 1) % 26));
  return column > 26 ? columnLetters(Math.floor((column - 1) / 26)) + letter : letter;
}

export function cellName(line: number, column: number): string {
  return `${columnLetters(column)}${line}`;
}
