import { LIMITS, reportLimit } from '../../diagnostics/limits.ts';
import type { Problems } from '../../diagnostics/problems.ts';
import type { DataFile, SourceEntry, SourceMap, SourceNode } from '../node.ts';
import { FixedScalar, isBlank } from '../plain.ts';
import { checkCells } from './cell-faults.ts';
import { type Branch, fieldsOf, isListBranch } from './columns.ts';
import type { Cell, Grid, GridRow } from './grid.ts';
import { headerIndex } from './header-row.ts';
import { spreadAcross } from './merged.ts';

/** A sheet's rows, with the layout that an edit needs. */
export interface SheetData extends DataFile {
  readonly header?: GridRow;
  readonly fields: Branch['children'];
}

/** Makes one field's value from a row's cells, which are indexed by column. */
type Reader = (line: number, cells: readonly (Cell | undefined)[]) => SourceNode;

export function dataOfGrid(grid: Grid, problems: Problems): SheetData | undefined {
  // Text copied from a web page or a chat often comes between Markdown fences.
  const filled = grid.rows.filter(({ cells }) => cells.length > 1 || !/^```\w*$/.test(cells[0]?.text ?? ''));
  const [top, ...rest] = filled.slice(headerIndex(filled));
  if (!top) return { rows: [], columns: [], fields: new Map() };
  const [header, ...below] = spreadAcross(grid, top, rest, problems);
  const fields = fieldsOf(grid, header, problems);
  if (!fields) return undefined;
  const body = withoutTotals(
    grid,
    below.filter((row) => !repeats(header, row)),
    problems,
  );
  if (body.length * stepsIn(fields) > LIMITS.cells.most) {
    const hint = 'delete the columns that the game does not need';
    return reportLimit(problems, 'cells', grid.span(header.line, 1), 'this sheet', hint);
  }
  checkCells(grid, header, body, problems);
  const entriesOf = entriesReader(grid, header.line, fields);
  const firstColumn = header.cells[0]?.column ?? 1;
  const rows: SourceMap[] = [];
  for (const { line, cells } of body) {
    const byColumn: Cell[] = [];
    for (const cell of cells) byColumn[cell.column] = cell;
    const entries = entriesOf(line, byColumn);
    if (entries.some(({ value }) => !isBlank(value)))
      rows.push({ kind: 'map', entries, span: grid.span(line, firstColumn) });
  }
  const columns = [...fields].map(([key, branch]) => ({
    key: String(key),
    span: grid.span(header.line, branch.header.column),
    header: branch.children.size === 0 ? branch.header.text : undefined,
  }));
  return { rows, columns, header, fields };
}

/** Long sheets often repeat the header, and so do files that were joined. */
function repeats(header: GridRow, { cells }: GridRow): boolean {
  const isSame = (cell: Cell, index: number): boolean => cell.text === header.cells[index]?.text;
  return cells.length > 1 && cells.length === header.cells.length && cells.every(isSame);
}

/** A last row that adds up the copies would otherwise print the whole deck again, as one card. */
function withoutTotals(grid: Grid, rows: readonly GridRow[], problems: Problems): readonly GridRow[] {
  const last = rows.length > 2 ? rows.at(-1) : undefined;
  const [label, ...sums] = last?.cells ?? [];
  if (!last || !label || !/^(?:(?:grand )?totals?|sum):?$/i.test(label.text)) return rows;
  if (sums.length === 0 || sums.some(({ value }) => typeof value !== 'number')) return rows;
  problems.warning(
    'sheet-totals',
    grid.span(last.line, label.column),
    'the last row looks like totals, so it is left out',
    {
      hint: 'delete it; if it is a real row, move it up',
    },
  );
  return rows.slice(0, -1);
}

function stepsIn(fields: Branch['children']): number {
  return [...fields.values()].reduce((sum, { children }) => sum + 1 + stepsIn(children), 0);
}

function entriesReader(
  grid: Grid,
  headerLine: number,
  fields: Branch['children'],
): (...row: Parameters<Reader>) => SourceEntry[] {
  const readers = [...fields].map(([key, branch]) => ({
    key: String(key),
    keySpan: grid.span(headerLine, branch.header.column),
    read: readerOf(grid, headerLine, branch),
  }));
  return (line, cells) => readers.map(({ key, keySpan, read }) => ({ key, keySpan, value: read(line, cells) }));
}

function readerOf(grid: Grid, headerLine: number, branch: Branch): Reader {
  const { column } = branch.header;
  const scalar = (line: number, cell?: Cell): SourceNode =>
    new FixedScalar(cell?.text ?? '', cell?.value ?? null, true, grid.span(line, column), cell);
  if (branch.children.size === 0) return (line, cells) => scalar(line, cells[column]);
  if (isListBranch(branch)) {
    const numbered = [...branch.children].sort(([a], [b]) => Number(a) - Number(b));
    const readers = numbered.map(([, child]) => readerOf(grid, headerLine, child));
    return (line, cells) => {
      const items = readers.map((read) => read(line, cells)).filter((item) => !isBlank(item));
      return items.length === 0 ? scalar(line) : { kind: 'list', items, span: grid.span(line, column) };
    };
  }
  const entriesOf = entriesReader(grid, headerLine, branch.children);
  return (line, cells) => {
    const entries = entriesOf(line, cells);
    return entries.every(({ value }) => isBlank(value))
      ? scalar(line)
      : { kind: 'map', entries, span: grid.span(line, column) };
  };
}
