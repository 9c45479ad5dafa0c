import { LIMITS, reportLimit } from '../../diagnostics/limits.ts';
import type { Problems } from '../../diagnostics/problems.ts';
import type { Column, DataFile, SourceEntry, SourceMap, SourceNode } from '../node.ts';
import { FixedScalar, isBlank } from '../plain.ts';
import type { Reading } from '../reading.ts';
import { bodyOf, withoutFences } from './body-rows.ts';
import { checkCells } from './cell-faults.ts';
import { withColumnNumbers } from './column-numbers.ts';
import { type Branch, fieldsOf, isListBranch } from './columns.ts';
import type { Cell, Grid, GridRow } from './grid.ts';
import { type NamedHeader, namedHeader } from './header-names.ts';
import { partAtHeader } from './header-row.ts';
import { spreadAcross } from './merged.ts';

/** A sheet's rows, with the layout that an edit needs. */
export interface SheetData extends DataFile {
  /** Absent where the sheet has none. */
  readonly header?: GridRow;
  readonly fields: Branch['children'];
}

/** Makes one field's value from a row's cells, which are indexed by column. */
type Reader = (line: number, cells: readonly (Cell | undefined)[]) => SourceNode;

/** A sheet's rows. Each filled row is the header, is data, or is named in a message. */
export function dataOfGrid(grid: Grid, problems: Problems, reading: Reading = {}): SheetData | undefined {
  const parted = partAtHeader(grid, withoutFences(grid, problems), reading, problems);
  if (!parted) return undefined;
  const [header, ...below] = parted.header
    ? spreadAcross(grid, parted.header, parted.below, problems)
    : [undefined, ...parted.below];
  if (!header && below.length === 0) return { rows: [], columns: [], fields: new Map() };
  const named = namedHeader(header, below, reading, problems);
  const fields = fieldsOf(grid, named.row, problems);
  if (!fields) return undefined;
  const readPart = (row: GridRow): GridRow => ({
    ...row,
    cells: row.cells.filter(({ column }) => !named.unread.has(column)),
  });
  const body = bodyOf(grid, header && readPart(header), withColumnNumbers(grid, below.map(readPart)), problems);
  if (body.length * stepsIn(fields) > LIMITS.cells.most) {
    const hint = 'delete the columns that the game does not need';
    return reportLimit(problems, 'cells', grid.span(named.row.line, 1), 'this sheet', hint);
  }
  checkCells(grid, named.row, body, problems);
  const entriesOf = entriesReader(grid, named.row.line, fields);
  const firstColumn = named.row.cells[0]?.column ?? 1;
  const rows: SourceMap[] = [];
  for (const { line, cells } of body) {
    const byColumn: Cell[] = [];
    for (const cell of cells) byColumn[cell.column] = cell;
    const [entries, span] = [entriesOf(line, byColumn), grid.span(line, firstColumn)];
    if (entries.some(({ value }) => !isBlank(value))) rows.push({ kind: 'map', entries, span });
    else problems.note('row-passed-over', span, `row ${line} has nothing in the columns that are read`);
  }
  const lines = new Set(body.map(({ line }) => line));
  const others = [...parted.above, ...parted.below.filter(({ line }) => !lines.has(line))];
  const passedOver = others.flatMap(({ cells }) => cells.map(({ text }) => text));
  const hasUnreadCells = below.some(({ cells }) => cells.some(({ column }) => named.unread.has(column)));
  return { rows, columns: columnsOf(grid, named, fields), passedOver, hasUnreadCells, header, fields };
}

function columnsOf(grid: Grid, { row, renamed, lettered }: NamedHeader, fields: Branch['children']): Column[] {
  const isHidden = ({ header, children }: Branch): boolean =>
    children.size === 0 ? grid.hiddenColumns.has(header.column) : [...children.values()].every(isHidden);
  return [...fields].map(([key, branch]) => ({
    key: String(key),
    span: grid.span(row.line, branch.header.column),
    header: branch.children.size === 0 ? branch.header.text : undefined,
    isNamed: renamed.has(branch.header.column),
    isLettered: lettered.has(branch.header.column),
    isHidden: isHidden(branch),
  }));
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
