import type { Problems } from '../../diagnostics/problems.ts';
import { rememberGrid } from '../../source/excerpt.ts';
import { fieldName } from '../../source/field-name.ts';
import type { Files } from '../../source/files.ts';
import { isCopiesHeader, nameRank } from '../../source/header-words.ts';
import { csvGrid } from '../../source/sheet/csv.ts';
import { type Cell, describeRow, type Grid, type GridRow, MOST_TITLE_ROWS } from '../../source/sheet/grid.ts';
import { readListLine } from './list-line.ts';
import type { DeckLine } from './source.ts';

const NAME_HEADERS = ['name', 'card_name', 'card', 'title', 'id'];
const COPIES_HEADERS = ['copies', 'qty', 'quantity', 'count', '@count', 'amount'];

/** The cards of a sheet with a name and copies in each row. The header may be left out. */
export function linesOfCsv(text: string, file: string, files: Files, problems: Problems): DeckLine[] | undefined {
  const grid = csvGrid(text, file, problems);
  if (!grid) return undefined;
  rememberGrid(files, grid);
  const rows = grid.rows.filter(({ cells }) => !/^#./.test(cells[0]?.text ?? ''));
  const header = headerOf(rows);
  if (!header) return rows.flatMap((row) => lineWithoutHeader(grid, row));

  for (const row of rows.slice(0, rows.indexOf(header))) {
    const message = `${describeRow(row)} is above the header, so it is passed over`;
    problems.note('row-passed-over', grid.span(row.line, 1), message, {
      hint: 'if it is a card, move it below the header',
    });
  }
  const copiesHeader = copiesIn(header);
  const nameHeader = nameIn(header) ?? header.cells.find((cell) => cell !== copiesHeader);
  const other = header.cells.find((cell) => cell !== nameHeader);
  if (other && !copiesHeader) {
    problems.warning(
      'deck-copies',
      grid.span(header.line, other.column),
      'no column is called `copies`, so each card has its usual copies',
      {
        hint: 'if a column holds the copies, call it `copies`',
      },
    );
  }
  return rows.slice(rows.indexOf(header) + 1).flatMap((row) => {
    const under = (head: Cell | undefined): Cell | undefined => row.cells.find(({ column }) => column === head?.column);
    const blankName = { column: nameHeader?.column ?? 1, text: '', value: '' };
    return lineOf(grid, row, under(nameHeader) ?? blankName, under(copiesHeader));
  });
}

/** Among cards with no header, one that is called `Title` or `Count` must not pass for one. */
function headerOf(rows: readonly GridRow[]): GridRow | undefined {
  return rows.slice(0, MOST_TITLE_ROWS).find((row, index) => {
    if (!(nameIn(row) ?? copiesIn(row)) || row.cells.some(({ value }) => typeof value === 'number')) return false;
    const above = rows.slice(0, index);
    const isApart = row.line > (above.at(-1)?.line ?? row.line) + 1;
    return row.cells.length > 1 || index === 0 || isApart || (index === 1 && headed(row, ['name']) !== undefined);
  });
}

function nameIn(row: GridRow): Cell | undefined {
  return headed(row, NAME_HEADERS) ?? row.cells.find(({ text }) => nameRank(text) >= 0);
}

function copiesIn(row: GridRow): Cell | undefined {
  return headed(row, COPIES_HEADERS) ?? row.cells.find(({ text }) => isCopiesHeader(text));
}

function headed({ cells }: GridRow, headers: readonly string[]): Cell | undefined {
  return headers
    .map((header) => cells.find(({ text }) => fieldName(text) === header))
    .find((cell) => cell !== undefined);
}

function lineWithoutHeader(grid: Grid, row: GridRow): DeckLine[] {
  const [first, second] = row.cells;
  if (!first) return [];
  const startsWithCopies = second && typeof second.value !== 'number' && /^-?[\d.]+ ?[x×]?$/i.test(first.text);
  return startsWithCopies ? lineOf(grid, row, second, first) : lineOf(grid, row, first, second);
}

function lineOf(grid: Grid, { line }: GridRow, name: Cell, copies: Cell | undefined): DeckLine[] {
  const span = grid.span(line, name.column);
  const reading = { name: name.text, copies: copies?.text };
  const read = copies ? undefined : readListLine(name.text);
  return [
    { readings: [reading], likeliest: reading, ...read, span, copiesSpan: copies && grid.span(line, copies.column) },
  ];
}
