import type { Problems } from '../../diagnostics/problems.ts';
import { didYouMean } from '../../diagnostics/suggest.ts';
import { fieldName } from '../field-name.ts';
import { type ColumnRule, isPrivate, type Reading } from '../reading.ts';
import { headerPath } from './columns.ts';
import { type Cell, columnLetters, type GridRow } from './grid.ts';

/** A header row as it is read: renamed by `columns:`, and without the columns that are not read. */
export interface NamedHeader {
  readonly row: GridRow;
  /** Each of these holds numbers of columns. */
  readonly unread: ReadonlySet<number>;
  readonly renamed: ReadonlySet<number>;
  readonly lettered: ReadonlySet<number>;
}

/** The rule for a header or key: one that spells it exactly, else one that differs in case or spacing. */
export function ruleFor(header: string, { columns = [] }: Reading): ColumnRule | undefined {
  return (
    columns.find(({ from }) => from === header) ?? columns.find(({ from }) => fieldName(from) === fieldName(header))
  );
}

/** Warns of each entry of `columns:` that matched none of a file's headers. */
export function reportUnmatched(
  used: ReadonlySet<ColumnRule | undefined>,
  headers: readonly string[],
  { columns = [] }: Reading,
  problems: Problems,
): void {
  for (const { from, span } of columns.filter((rule) => rule.span && !used.has(rule))) {
    problems.warning('column-unknown', span, `the file has no column \`${from}\``, {
      hint: didYouMean(from, headers) ?? 'remove this entry',
    });
  }
}

/** With no header, the names stand at the first row. A column that has no header goes by its letter or number. */
export function namedHeader(
  header: GridRow | undefined,
  body: readonly GridRow[],
  reading: Reading,
  problems: Problems,
): NamedHeader {
  const headers = new Map(header?.cells.map((cell) => [cell.column, cell]));
  const filled = new Set(headers.keys());
  for (const { cells } of body) for (const { column } of cells) filled.add(column);
  const [cells, nameless]: [Cell[], number[]] = [[], []];
  const [unread, rules] = [new Set<number>(), new Map<number, ColumnRule>()];
  for (const column of [...filled].sort((a, b) => a - b)) {
    const cell = headers.get(column);
    const labels = cell ? [cell.text] : [columnLetters(column), String(column)];
    const rule = labels.map((label) => ruleFor(label, reading)).find(Boolean);
    if (rule) rules.set(column, rule);
    const text = rule ? rule.to : cell?.text;
    if (text === undefined) nameless.push(column);
    else if (text === null || headerPath(text).some(isPrivate)) unread.add(column);
    else cells.push(rule || !cell ? { column, text, value: text } : cell);
  }
  const known = [...filled].map((column) => headers.get(column)?.text ?? columnLetters(column));
  reportUnmatched(new Set(rules.values()), known, reading, problems);
  const renamed = new Set(rules.keys());
  if (header) {
    const width = header.width && Math.max(header.width, ...renamed);
    return { row: { ...header, cells, width }, unread, renamed, lettered: new Set() };
  }
  const names = defaultNames(nameless, cells, body, reading.fields);
  cells.push(...nameless.map((column, index) => ({ column, text: names[index] ?? columnLetters(column), value: '' })));
  const row = { line: body[0]?.line ?? 1, cells: cells.sort((a, b) => a.column - b.column) };
  return { row, unread, renamed, lettered: new Set(nameless.filter((_, index) => names[index] === undefined)) };
}

/** The declared fields in their order, where there is a column for each. Else the first of text is the name. */
function defaultNames(
  columns: readonly number[],
  named: readonly Cell[],
  body: readonly GridRow[],
  declared: readonly string[] = [],
): (string | undefined)[] {
  const taken = new Set(named.map(({ text }) => fieldName(text)));
  const open = (names: readonly string[]): string[] => [...new Set(names)].filter((key) => !taken.has(fieldName(key)));
  const fitting = [open(declared), open(['name', ...declared])].find(({ length }) => length === columns.length);
  if (fitting) return fitting;
  const texts = body.flatMap(({ cells }) => cells.filter(({ value }) => typeof value === 'string'));
  const worded = new Set(texts.map(({ column }) => column));
  const naming = taken.has('name') ? undefined : columns.find((column) => worded.has(column));
  return columns.map((column) => (column === naming ? 'name' : undefined));
}
