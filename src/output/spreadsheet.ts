import { guarded } from '../source/sheet/cell.ts';

export type SheetCell = string | number | boolean | null;

export interface Sheet {
  readonly name: string;
  readonly headers: readonly string[];
  readonly rows: readonly (readonly SheetCell[])[];
}

/** With a byte-order mark, without which Excel takes UTF-8 for something else. No text in it can run as a formula. */
export function writeCsv({ headers, rows }: Sheet): string {
  return `\uFEFF${[headers, ...rows].map((cells) => `${cells.map(csvField).join(',')}\r\n`).join('')}`;
}

function csvField(cell: SheetCell): string {
  if (typeof cell !== 'string') return String(cell ?? '');
  const text = guarded(cell);
  // A spreadsheet set up for semicolons or tabs must not find the start of a cell inside this one.
  return /[",;\t\r\n]/.test(text) ? `"${text.replaceAll('"', '""')}"` : text;
}
