import type { Span } from '../../diagnostics/diagnostic.ts';
import { LIMITS, reportLimit } from '../../diagnostics/limits.ts';
import type { Problems } from '../../diagnostics/problems.ts';
import type { CellLook, SourceScalar } from '../node.ts';

/** A cell with something in it. */
export interface Cell extends CellLook {
  /** From 1. */
  readonly column: number;
  /** The last column that a merged cell covers, where that is not its own. */
  readonly lastColumn?: number;
  /** As the cell shows it, without bold or italics. Trimmed, and empty only where a format hides a number. */
  readonly text: string;
  /** A number keeps its whole value here, however it is shown: 0.333… beside `33%`. */
  readonly value: Exclude<SourceScalar['value'], null>;
  /** Why the spreadsheet's value cannot be trusted. */
  readonly fault?: 'error' | 'uncalculated' | 'doubtful-zero';
}

/** A row with at least one cell. Blank rows and cells are left out, so a far-off cell costs nothing. */
export interface GridRow {
  /** From 1, as the spreadsheet numbers it. */
  readonly line: number;
  readonly cells: readonly Cell[];
  /** In a CSV file, how many fields the record has, blank ones included. */
  readonly width?: number;
  /** Hidden in a workbook, by hand or by a filter. */
  readonly isHidden?: boolean;
}

/** How far down a sheet the header may be. */
export const MOST_TITLE_ROWS = 20;

/** The filled cells of one sheet. */
export class Grid {
  readonly rows: GridRow[] = [];
  /** The columns that a workbook hides. Their cells are read like any others. */
  readonly hiddenColumns = new Set<number>();
  /** What a workbook strikes out, which is left out of `rows`. */
  readonly struck: (GridRow & { readonly isWholeRow: boolean })[] = [];
  /** What parts the cells of a CSV file. */
  delimiter?: string;
  #cellCount = 0;

  constructor(
    readonly file: string,
    /** Set where the workbook has several sheets. */
    readonly sheet?: string,
  ) {}

  span(line: number, column: number): Span {
    const { file, sheet } = this;
    return sheet === undefined ? { file, line, column } : { file, line, column, sheet };
  }

  /** False once the sheet is beyond a limit, which is reported. */
  add(row: GridRow, problems: Problems): boolean {
    const last = row.cells.at(-1);
    if (!last) return true;
    this.rows.push(row);
    this.#cellCount += row.cells.length;
    const limit = this.#brokenLimit(last.column);
    if (!limit) return true;
    const hint = `delete the ${limit === 'rows' ? 'rows' : 'columns'} that the game does not need`;
    reportLimit(problems, limit, this.span(row.line, limit === 'columns' ? last.column : 1), 'this sheet', hint);
    return false;
  }

  #brokenLimit(column: number): 'columns' | 'rows' | 'cells' | undefined {
    if (column > LIMITS.columns.most) return 'columns';
    if (this.rows.length > LIMITS.rows.most + MOST_TITLE_ROWS) return 'rows';
    return this.#cellCount > LIMITS.cells.most ? 'cells' : undefined;
  }
}

/** `A` for 1, `AA` for 27. */
export function columnLetters(column: number): string {
  const letter = String.fromCharCode(65 + ((column - 1) % 26));
  return column > 26 ? columnLetters(Math.floor((column - 1) / 26)) + letter : letter;
}

export function cellName(line: number, column: number): string {
  return `${columnLetters(column)}${line}`;
}

const MOST_SHOWN = 30;

/** A row by its number and its first words, as a message names it. */
export function describeRow({ line, cells }: GridRow): string {
  const words = cells
    .slice(0, 3)
    .map(({ text }) => text.replace(/\s+/g, ' '))
    .join(', ');
  return `row ${line} (\`${words.length > MOST_SHOWN ? `${words.slice(0, MOST_SHOWN - 1)}…` : words}\`)`;
}
