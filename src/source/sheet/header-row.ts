import { type GridRow, MOST_TITLE_ROWS } from './grid.ts';

const HEADER_WORDS = new Set([
  'name',
  'id',
  'title',
  'copies',
  'qty',
  'quantity',
  'count',
  '@count',
  'text',
  'cost',
  'type',
]);

/** The index of the header among a sheet's filled rows: the first that is not a title or a remark above the table. */
export function headerIndex(rows: readonly GridRow[]): number {
  const top = rows.slice(0, MOST_TITLE_ROWS + 2);
  return Math.max(
    0,
    top.findIndex((row, index) => index === MOST_TITLE_ROWS || !isTitle(row, top.slice(index + 1))),
  );
}

function isTitle(row: GridRow, below: readonly GridRow[]): boolean {
  const width = row.cells.length;
  const words = headerWords(row);
  const isApart = (other: GridRow): boolean => other.line - row.line > below.indexOf(other) + 1;
  const surer = below.find((other) => headerWords(other) > words && isAllText(other));
  if (surer && surer.cells.length > width) return true;
  if (surer && words === 0 && (isApart(surer) || (width === 1 && namesRows(surer)))) return true;
  if (words > 0) return false;
  const [wider, widerAgain] = below.filter((other) => other.cells.length > width);
  if (!wider) return false;
  if (!widerAgain) return isApart(wider) && isAllText(wider) && wider === below[0];
  return width === 1 || (isAllText(wider) && (isApart(wider) || width * 2 < wider.cells.length));
}

export function isHeaderWord(text: string): boolean {
  return HEADER_WORDS.has(text.toLowerCase());
}

function headerWords({ cells }: GridRow): number {
  return cells.filter(({ text }) => isHeaderWord(text)).length;
}

function namesRows({ cells }: GridRow): boolean {
  return cells.some(({ text }) => text.toLowerCase() === 'name');
}

function isAllText({ cells }: GridRow): boolean {
  return cells.every(({ value }) => typeof value === 'string');
}
