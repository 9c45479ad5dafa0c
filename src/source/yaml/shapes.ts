// The shapes in which programs write a table as JSON or YAML, each turned into a list of rows.
import type { Span } from '../../diagnostics/diagnostic.ts';
import type { Problems } from '../../diagnostics/problems.ts';
import { joined } from '../../diagnostics/wording.ts';
import { fieldName } from '../field-name.ts';
import { isHeaderWord, isListHeader, nameRank } from '../header-words.ts';
import type { SourceEntry, SourceList, SourceMap, SourceNode } from '../node.ts';
import { isBlank, scalarOf } from '../plain.ts';
import { isPrivate } from '../reading.ts';
import { cellFromText } from '../sheet/cell.ts';
import { Grid } from '../sheet/grid.ts';

export interface FoundRows {
  readonly items: readonly SourceNode[];
  /** In place of `items`, where the rows are lists of cells. */
  readonly grid?: Grid;
  /** The rows are not written as a list of maps. */
  readonly isReshaped?: boolean;
}

const MOST_NAMED = 5;

function publicEntries(node: SourceNode): readonly SourceEntry[] {
  return node.kind === 'map' ? node.entries.filter(({ key }) => key !== '$schema' && !isPrivate(key)) : [];
}

function holdsRows({ value }: SourceEntry): boolean {
  return value.kind === 'list' && value.items.some(({ kind }) => kind !== 'scalar');
}

function isWrapperKey(key: string): boolean {
  return /^(?:data|deck|rows|records|values|results?|response)$/i.test(key) || isListHeader(key);
}

/** The entry that holds the rows, in a file such as `{"version": 2, "cards": [...]}`. */
export function wrapperOf(root: SourceNode): SourceEntry | undefined {
  const entries = publicEntries(root);
  const lists = entries.filter(({ value }) => value.kind === 'list');
  const isColumns = lists.length > 1 && lists.length === entries.length && !lists.every(holdsRows);
  const isAlone = lists.length === 1 && (entries.length === 1 || isWrapperKey(lists[0]?.key ?? ''));
  const [only, other] = isAlone ? lists : entries.filter(holdsRows);
  return other || (isColumns && !lists.some(({ key }) => key === 'columns') && lengthsOf(lists).size === 1)
    ? undefined
    : only;
}

function lengthsOf(entries: readonly SourceEntry[]): Set<number> {
  return new Set(entries.map(({ value }) => (value.kind === 'list' ? value.items.length : -1)));
}

export function listOfRows(root: SourceNode, problems: Problems): FoundRows | undefined {
  if (isBlank(root)) return { items: [] };
  if (root.kind === 'list') return rowsOfList(root, problems);
  const entries = publicEntries(root);
  if (entries.some(({ key }) => key === 'components'))
    return reportShape(
      root,
      'this looks like a whole game: name the file game.yaml, or say which game it `extends`',
      problems,
    );
  const wrapper = wrapperOf(root);
  if (wrapper?.value.kind === 'list') return rowsInWrapper(wrapper.value, entries, wrapper, problems);
  const [first] = entries;
  if (first && entries.every(({ value }) => value.kind === 'map')) {
    const inner = publicEntries(first.value);
    const holdsMaps = inner.length > 1 && inner.every(({ value }) => value.kind === 'map');
    const isNested = entries.length === 1 && (holdsMaps || isWrapperKey(first.key));
    const found = isNested ? listOfRows(first.value, problems) : rowsOfMaps(entries);
    return found && { ...found, isReshaped: true };
  }
  if (entries.length > 1 && entries.every(holdsRows)) {
    const lists = `this file has several (${namesOf(entries)})`;
    return reportShape(root, `${lists}: give each its own file, or join them into one`, problems);
  }
  if (first && entries.every(({ value }) => value.kind === 'list')) return rowsOfColumns(first, entries, problems);
  const isJson = /\.json$/i.test(root.span.file);
  const hint = isJson ? 'write `[{"name": "Ogre"}, {"name": "Imp"}]`' : 'start each row with a dash: `- name: Ogre`';
  return reportShape(root, hint, problems);
}

function reportShape({ span }: SourceNode, hint: string, problems: Problems): undefined {
  return problems.error('data-shape', span, 'a data file must be a list of rows', { hint });
}

function namesOf(entries: readonly SourceEntry[]): string {
  const names = entries.slice(0, MOST_NAMED).map(({ key }) => `\`${key}\``);
  return joined(entries.length > MOST_NAMED ? [...names, 'more'] : names);
}

function rowsInWrapper(
  list: SourceList,
  entries: readonly SourceEntry[],
  wrapper: SourceEntry,
  problems: Problems,
): FoundRows | undefined {
  const isHeader = ({ key, value }: SourceEntry): boolean =>
    /^(?:columns|headers?)$/.test(key) && value.kind === 'list';
  const header =
    list.items[0]?.kind === 'list' ? entries.find((entry) => entry !== wrapper && isHeader(entry)) : undefined;
  const others = entries.filter((entry) => entry !== wrapper && entry !== header);
  if (others[0]) {
    const message = `the rows are those under \`${wrapper.key}\`, so nothing is read of ${namesOf(others)}`;
    const isPlain = isWrapperKey(wrapper.key) && others.every(({ value }) => value.kind === 'scalar');
    problems.report(
      isPlain ? 'note' : 'warning',
      isPlain ? 'row-passed-over' : 'row-unsure',
      others[0].keySpan,
      message,
      {
        hint: 'start such a key with `_` to mark it as your own',
      },
    );
  }
  return rowsOfList(header ? { ...list, items: [header.value, ...list.items] } : list, problems);
}

function rowsOfList({ items, span }: SourceList, problems: Problems): FoundRows | undefined {
  const given = items.filter((item) => !isBlank(item));
  if (given.length > 0 && given.every(({ kind }) => kind === 'scalar')) {
    const named = given.map((value) => rowOf([{ key: 'name', keySpan: value.span, value }], value.span));
    return { items: named, isReshaped: true };
  }
  if (given.length === 0 || !given.every(({ kind }) => kind === 'list')) return { items };
  const grid = new ListGrid(items, span);
  return grid.fill(problems) ? { items: [], grid, isReshaped: true } : undefined;
}

function rowOf(entries: readonly SourceEntry[], span: Span): SourceMap {
  return { kind: 'map', entries, span };
}

/** `{"Ogre": {...}}` gives each row its name, or its id where it has a name. `{"Name": {"0": "Ogre"}}` is by column. */
function rowsOfMaps(entries: readonly SourceEntry[]): FoundRows {
  const isColumn = ({ value }: SourceEntry): boolean => publicEntries(value).every(({ key }) => /^\d+$/.test(key));
  if (entries.every(isColumn) && entries.some(({ value }) => publicEntries(value).length > 0))
    return transposed(entries, (column) => publicEntries(column).map(({ key, value }) => [key, value]));
  const keys = new Set(entries.flatMap(({ value }) => publicEntries(value).map(({ key }) => key)));
  const fields = [...keys].map(fieldName);
  const hasNames = fields.some((key) => key === 'name' || key === 'title' || nameRank(key) >= 0);
  const role = hasNames ? 'id' : 'name';
  const items = entries.map(({ key, keySpan, value }) => {
    const own = publicEntries(value);
    if (own.some((entry) => fieldName(entry.key) === role)) return rowOf(own, keySpan);
    return rowOf([{ key: role, keySpan, value: scalarOf(key, keySpan) }, ...own], keySpan);
  });
  return { items };
}

/** `{"name": ["Ogre", "Imp"], "cost": [5, 1]}`. */
function rowsOfColumns(first: SourceEntry, entries: readonly SourceEntry[], problems: Problems): FoundRows | undefined {
  const lengthOf = ({ value }: SourceEntry): number => (value.kind === 'list' ? value.items.length : 0);
  const odd = entries.find((entry) => lengthOf(entry) !== lengthOf(first));
  const asRows = 'write a list of rows, such as `[{"name": "Ogre", "type": "Monster"}]`';
  if (odd) {
    const message = `\`${first.key}\` has ${lengthOf(first)} values but \`${odd.key}\` has ${lengthOf(odd)}, so they are not columns of one table`;
    return problems.error('data-shape', odd.keySpan, message, { hint: `fill each gap with \`null\`, or ${asRows}` });
  }
  const isWords = ({ value }: SourceEntry): boolean =>
    value.kind === 'list' && value.items.every((item) => item.kind === 'scalar' && typeof item.value === 'string');
  if (entries.every(isWords) && !entries.some(({ key }) => isHeaderWord(key))) {
    const message = `${namesOf(entries)} are read as the columns of one table, but they could be separate lists`;
    problems.warning('row-unsure', first.keySpan, message, { hint: `call one of the columns \`name\`, or ${asRows}` });
  }
  return transposed(entries, (column) => (column.kind === 'list' ? [...column.items.entries()] : []));
}

function transposed(
  columns: readonly SourceEntry[],
  cellsOf: (column: SourceNode) => [string | number, SourceNode][],
): FoundRows {
  const rows = new Map<string | number, { entries: SourceEntry[]; span: Span }>();
  for (const column of columns) {
    for (const [index, value] of cellsOf(column.value)) {
      const row = rows.get(index) ?? { entries: [], span: value.span };
      rows.set(index, row);
      row.entries.push({ ...column, value });
    }
  }
  return { items: [...rows.values()].map(({ entries, span }) => rowOf(entries, span)), isReshaped: true };
}

/** A list of lists, read as a sheet whose cells keep their places in the text. */
class ListGrid extends Grid {
  constructor(
    private readonly lists: readonly SourceNode[],
    private readonly start: Span,
  ) {
    super(start.file);
  }

  override span(line: number, column: number): Span {
    const list = this.lists[line - 1];
    return ((list?.kind === 'list' && list.items[column - 1]) || list)?.span ?? this.start;
  }

  /** False after a reported fault. */
  fill(problems: Problems): boolean {
    return this.lists.every((list, index) => {
      const values = list.kind === 'list' ? list.items : [];
      const nested = values.find(({ kind }) => kind !== 'scalar');
      if (nested) return reportShape(nested, 'join the inner lists into one list of rows', problems);
      const cells = values.flatMap(
        (value, at) => (value.kind === 'scalar' && !isBlank(value) && cellFromText(value.text, at + 1, false)) || [],
      );
      return this.add({ line: index + 1, cells }, problems);
    });
  }
}
