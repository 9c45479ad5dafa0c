import type { Problems } from '../../diagnostics/problems.ts';
import type { Cell, Grid, GridRow } from './grid.ts';

/**
 * A header and its rows, with each cell that is merged across put in the columns that it stands for. Under one wide
 * header, a single value is the field's, and several are a list.
 */
export function spreadAcross(
  grid: Grid,
  header: GridRow,
  rows: readonly GridRow[],
  problems: Problems,
): [GridRow, ...GridRow[]] {
  const isWide = ({ cells }: GridRow): boolean => cells.some(({ lastColumn }) => lastColumn !== undefined);
  if (!isWide(header) && !rows.some(isWide)) return [header, ...rows];
  const heads: Cell[] = [];
  for (const cell of header.cells) for (const column of columnsOf(cell)) heads[column] = cell;
  const body = rows.filter((row) => !isHeading(grid, row, header, heads, problems));
  const lists = new Set(
    body.flatMap(({ cells }) =>
      cells.flatMap(
        ({ column }, index) => (heads[column] === heads[cells[index - 1]?.column ?? 0] && heads[column]) || [],
      ),
    ),
  );
  const spread = (cell: Cell): Cell[] => {
    const own = new Set(columnsOf(cell).flatMap((column) => heads[column] ?? []));
    if (own.size === 0) return [cell];
    return [...own].map((head) => ({
      ...cell,
      column: lists.has(head) ? Math.max(head.column, cell.column) : head.column,
    }));
  };
  const numbered = (head: Cell): Cell[] =>
    columnsOf(head).map((column, index) => {
      const text = `${head.text}.${index + 1}`;
      return { column, text, value: text };
    });
  return [
    { ...header, cells: header.cells.flatMap((head) => (lists.has(head) ? numbered(head) : head)) },
    ...body.map((row) => ({ ...row, cells: row.cells.flatMap(spread) })),
  ];
}

function columnsOf({ column, lastColumn = column }: Cell): number[] {
  return Array.from({ length: lastColumn - column + 1 }, (_, index) => column + index);
}

/** A band such as `MONSTERS` across the table sorts the rows, and is not one of them. */
function isHeading(
  grid: Grid,
  { line, cells }: GridRow,
  header: GridRow,
  heads: readonly Cell[],
  problems: Problems,
): boolean {
  const [cell, other] = cells;
  const covers = (head: Cell | undefined): boolean =>
    !!cell && !!head && columnsOf(cell).some((column) => heads[column] === head);
  if (!cell || other || !covers(header.cells[0]) || !covers(header.cells[1])) return false;
  const message = `row ${line}, \`${cell.text.slice(0, 40)}\`, is merged across the table like a heading, so it is left out`;
  problems.warning('sheet-heading', grid.span(line, cell.column), message, {
    hint: 'delete it, or put its word in a column such as `Type`; if it is a real row, unmerge it',
  });
  return true;
}
