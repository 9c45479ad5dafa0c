import { unzipSync, zipSync } from 'fflate';
import writeExcelFile, { type Cell } from 'write-excel-file/node';
import { guarded } from '../source/sheet/cell.ts';
import { clamp } from '../units/numbers.ts';
import type { Sheet, SheetCell } from './spreadsheet.ts';

const COLUMN_WIDTH = { least: 8, most: 60 };
/** The Text format, which stops a spreadsheet from making a formula or a date of what is typed into the cell. */
const AS_TEXT = '@';

/** One workbook with a worksheet for each sheet. The same sheets give the same bytes. */
export async function writeXlsx(sheets: readonly Sheet[]): Promise<Uint8Array> {
  const worksheets = sheets.map(({ name, headers, rows }) => {
    const columns = headers.map((header, index) => [header, ...rows.map((row) => row[index] ?? null)]);
    const holdsText = columns.map((cells) => cells.slice(1).every((cell) => cell === null || typeof cell === 'string'));
    const heading = headers.map(
      (header): Cell => ({
        value: escaped(header),
        type: String,
        format: AS_TEXT,
        fontWeight: 'bold',
        backgroundColor: '#e8e8e8',
      }),
    );
    return {
      sheet: name,
      data: [heading, ...rows.map((row) => row.map((cell, index) => cellOf(cell, holdsText[index] === true)))],
      columns: columns.map((cells) => ({ width: widthOf(cells) })),
      stickyRowsCount: 1,
      stickyColumnsCount: 1,
    };
  });
  const parts = Object.entries(unzipSync(await writeExcelFile(worksheets).toBuffer()));
  // Packed again with a fixed date, which a ZIP holds in local time.
  return zipSync(Object.fromEntries(parts.sort(([a], [b]) => (a < b ? -1 : 1))), { mtime: new Date(2000, 0, 1) });
}

function cellOf(value: SheetCell, isInTextColumn: boolean): Cell {
  if (value === null) return isInTextColumn ? { type: String, format: AS_TEXT } : null;
  if (typeof value !== 'string') return { value, alignVertical: 'top' };
  return { value: escaped(value), type: String, format: AS_TEXT, wrap: true, alignVertical: 'top' };
}

/** XML cannot hold most control characters, so workbooks spell them `_x0007_`. */
function escaped(text: string): string {
  const spelt = (character: string): string =>
    `_x${character.charCodeAt(0).toString(16).toUpperCase().padStart(4, '0')}_`;
  // A cell that is stored as text cannot run, so it needs an apostrophe only to be read back the same.
  return (/^[=+\-@＝＋－＠]/.test(text.trim()) ? text.trim() : guarded(text)).replace(
    /_(?=x[\da-f]{4}_)|[^\P{Cc}\t\n]|[\uFFFD-\uFFFF]|\p{Cs}/giu,
    spelt,
  );
}

function widthOf(cells: readonly SheetCell[]): number {
  const longest = cells.reduce<number>((most, cell) => Math.max(most, String(cell ?? '').length), 0);
  return clamp(longest + 2, COLUMN_WIDTH.least, COLUMN_WIDTH.most);
}
