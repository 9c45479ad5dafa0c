import { type DecimalMark, markOf, numberWith, TWO_WAYS } from '../numerals.ts';
import type { Cell, Grid, GridRow } from './grid.ts';

/** More than plain digits: a mark between them, an exponent as spreadsheets write it, or full-width digits. */
const MARKED = /^-?(?!0\d)\d+(?:(?:[.,'’\s]\d+)+|(?:[.,]\d+)?[eE][+-]\d+)$|^[０-９][０-９．]*$/;

/**
 * Reads the numbers of each column with one decimal mark: `1.250` beside `7,5` is over a thousand. Where the column
 * does not show which mark it uses, a cell that reads two ways is left as text, for the game to report.
 */
export function withColumnNumbers(grid: Grid, rows: readonly GridRow[]): readonly GridRow[] {
  // A workbook's own numbers are beyond doubt, however they are shown.
  const isTyped = ({ text, value, isFormatted }: Cell): boolean =>
    MARKED.test(text) &&
    (grid.delimiter !== undefined || typeof value === 'string' || (!isFormatted && /0$/.test(text)));
  const columns = new Map<number, Set<DecimalMark | undefined>>();
  for (const { cells } of rows) {
    for (const { column, text } of cells.filter(isTyped))
      columns.set(column, (columns.get(column) ?? new Set()).add(markOf(text)));
  }
  if (columns.size === 0) return rows;
  const hasCommas = (grid.delimiter ?? ',') === ',';
  const read = (cell: Cell): Cell => {
    if (!isTyped(cell)) return cell;
    const { text, column } = cell;
    const [mark, rival] = [...(columns.get(column) ?? [])].filter((seen) => seen !== undefined);
    if (!TWO_WAYS.test(text)) {
      // Between commas, `1,5` is as likely a list.
      if (hasCommas && /^-?\d+,\d+$/.test(text)) return cell;
      return { ...cell, value: numberWith(markOf(text) ?? '.', text) ?? cell.value };
    }
    if (mark && !rival) return { ...cell, value: numberWith(mark, text) ?? text };
    // A program that parts cells with commas writes decimal points, and no zero at their end.
    return hasCommas && /\.\d\d[1-9]$/.test(text) ? cell : { ...cell, value: text };
  };
  return rows.map((row) => ({ ...row, cells: row.cells.map(read) }));
}
