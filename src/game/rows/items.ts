import { posix } from 'node:path';
import type { Located, Span } from '../../diagnostics/diagnostic.ts';
import { Problems } from '../../diagnostics/problems.ts';
import { didYouMean } from '../../diagnostics/suggest.ts';
import { readData } from '../../source/data.ts';
import { formatOf } from '../../source/data-format.ts';
import { fieldName } from '../../source/field-name.ts';
import type { Files } from '../../source/files.ts';
import { nameRank } from '../../source/header-words.ts';
import type { Column, DataFile, DataSource, RowAddress, SourceMap, SourceNode } from '../../source/node.ts';
import { isPrivate, type Reading } from '../../source/reading.ts';
import { Budget, valuesIn } from '../budget.ts';
import {
  asScalar,
  child,
  entriesOf,
  isBlank,
  isFaulty,
  itemsOf,
  located,
  locatedAt,
  quoted,
  scalarAt,
} from '../nodes.ts';
import { DATA_FILE } from '../schema/game-schema.ts';
import { withoutFaultyCells } from './faulty-cells.ts';
import { cardsIn, picturesByDeck, rowOf } from './picture-folder.ts';
import { readingOf } from './reading-keys.ts';

/** Rows that were typed together, and so agree on which columns hold their names and copies. */
export interface RowBatch {
  readonly rows: readonly SourceNode[];
  readonly columns: DataFile['columns'];
}

/** A row as typed or generated, before its fields mean anything. */
export interface RowDraft {
  readonly node: SourceMap;
  readonly batch: RowBatch;
  readonly address?: RowAddress;
  /** In a generated row, the fields that hold its variables. */
  readonly variables?: readonly string[];
  /** As in `Items.sets`. */
  readonly set?: number;
}

export interface Items {
  /** A generator stands as the map that holds its `for`. */
  readonly entries: readonly (RowDraft | SourceMap)[];
  /** Every column that a file or row names, even with no value under it. */
  readonly columns: DataFile['columns'];
  readonly sources?: readonly DataSource[];
  /** For each entry, which game lists it: 0 is the base, and each expansion that brings rows is one more. */
  readonly sets?: readonly number[];
  readonly incomplete: boolean;
}

const FILE_KEYS = Object.keys(DATA_FILE);

interface Reader {
  readonly files: Files;
  readonly problems: Problems;
  readonly rows: Budget;
  readonly values: Budget;
  readonly bytes: Budget;
}

/** Reads the items of one game. Its budgets span all the files, since each may be within its own limits. */
export function itemReader(files: Files, problems: Problems): Reader {
  const [rows, values] = [new Budget('rows', problems), new Budget('cells', problems)];
  return { files, problems, rows, values, bytes: new Budget('dataBytes', problems) };
}

/** Reads an `items:` value, found at `path` in game.yaml, and the files that it names. */
export async function readItems(
  node: SourceNode,
  path: readonly string[],
  known: Reading,
  reader: Reader,
): Promise<Items> {
  const items = itemsOf(node);
  const inline = batchOf(items.filter((item) => item.kind === 'map' && !fileIn(item) && !child(item, 'for')));
  const parts: Items[] = [];
  for (const [index, item] of items.entries()) {
    const file = fileIn(item);
    if (file && !hasOnlyFileKeys(item, reader.problems)) parts.push(UNREAD);
    else if (file && /[/\\]$/.test(file.value)) parts.push(readPictureFolder(file, reader));
    else if (file && child(item, 'from') && reader.files.find(file.value, file.span.file) === undefined) {
      const hint = 'run `cutsheet pull` to download it from its sheet';
      reader.problems.error('file-not-found', file.span, `cannot find the file ${quoted(file.value)}`, { hint });
      parts.push(UNREAD);
    } else if (file) {
      const name = reader.files.resolve(file.value, file.span, reader.problems);
      const [sheet, own] = [scalarAt(item, 'sheet')?.text, readingOf(item, reader.problems)];
      const source = name !== undefined && own && { file: name, sheet, reading: { ...known, ...own } };
      parts.push(source ? await readItemFile(source, file.span, reader) : UNREAD);
    } else if (item.kind !== 'map' || node.kind === 'map') parts.push(UNREAD);
    else if (child(item, 'for')) parts.push({ entries: [item], columns: [], incomplete: false });
    else if (!reader.rows.take(1, item.span)) parts.push(UNREAD);
    else {
      const address = { file: node.span.file, path: [...path, index] };
      parts.push({ entries: [{ node: item, batch: inline, address }], columns: [], incomplete: false });
    }
  }
  return joinedItems(isFaulty(node) ? [UNREAD] : parts);
}

/** The rows of a base, then those of each expansion. */
export function joinedSets(sets: readonly Items[]): Items {
  return { ...joinedItems(sets), sets: sets.flatMap(({ entries }, set) => entries.map(() => set)) };
}

function joinedItems(parts: readonly Items[]): Items {
  return {
    entries: parts.flatMap(({ entries }) => entries),
    columns: parts.flatMap(({ columns }) => columns),
    sources: parts.flatMap(({ sources = [] }) => sources),
    incomplete: parts.some(({ incomplete }) => incomplete),
  };
}

function readPictureFolder({ value, span }: Located, { files, problems, rows }: Reader): Items {
  const [home = ''] = files.homesOf(span.file);
  const folderOf = (path: string): string => posix.join(home, path.replaceAll('\\', '/')).replace(/^\.\/$/, '');
  const folder = folderOf(value);
  // What has been looked up is watched, and a picture that is added later is a new card.
  files.has(folder || '.');
  // The game's folder may hold a back for the decks below it.
  const decks = new Map([...picturesByDeck(files, folderOf('./')), ...picturesByDeck(files, folder)]);
  const nodes = cardsIn(decks, folder, problems).map(rowOf);
  if (nodes.length === 0) {
    const hint = 'name a folder inside the game’s that holds a picture for each card, in the same upper and lower case';
    problems.error('file-not-found', span, `cannot find pictures in the folder ${quoted(value)}`, { hint });
  }
  if (nodes.length === 0 || !rows.take(nodes.length, span)) return UNREAD;
  const batch = batchOf(nodes);
  return { entries: nodes.map((node) => ({ node, batch })), columns: batch.columns, incomplete: false };
}

export const UNREAD: Items = { entries: [], columns: [], incomplete: true };

async function readItemFile(source: DataSource, at: Span | undefined, reader: Reader): Promise<Items> {
  const { files, problems, rows, values, bytes } = reader;
  if (rows.isSpent || values.isSpent || bytes.isSpent) return UNREAD;
  const { file, sheet, reading } = source;
  const span = at ?? { file, line: 1, column: 1 };
  const found = new Problems();
  const data = await readData(files, file, { at, sheet, reading, onParse: (size) => bytes.take(size, span) }, found);
  const from = data && undeclaredNames(data, reading);
  if (from !== undefined) {
    const renamed = { ...reading, columns: [...(reading?.columns ?? []), { from, to: 'name' }] };
    return readItemFile({ ...source, reading: renamed }, at, reader);
  }
  for (const diagnostic of found.list) problems.add(diagnostic);
  const errors = found.list.filter(({ severity }) => severity === 'error');
  const incomplete = errors.some(({ code }) => code === 'data-shape' || code === 'limit-exceeded');
  if (!data || !rows.take(data.rows.length, span)) return UNREAD;
  if (!data.rows.every((row) => values.take(valuesIn(row), span))) return UNREAD;
  const read = { ...source, isReshaped: data.isReshaped };
  const entries = withoutFaultyCells(data.rows, errors).map((node, index) => ({
    node,
    batch: data,
    address: { ...read, path: [index] },
  }));
  return { entries, columns: data.columns, sources: [read], incomplete };
}

/** The header, such as `Card Name`, of a column of names that `fields` leaves out, as it may leave out `name`. */
function undeclaredNames(data: DataFile, { fields = [], columns = [] }: Reading = {}): string | undefined {
  const declared = fields.map(fieldName);
  const rankOf = (key: string): number => (key === 'title' ? 0 : nameRank(key));
  const naming = data.columns.filter(({ key }) => key === 'name' || rankOf(key) >= 0);
  const isSettled = naming.some(({ key }) => key === 'name' || declared.includes(key));
  if (declared.length === 0 || isSettled || columns.some(({ to }) => to === 'name')) return undefined;
  const [best] = naming
    .filter((column) => valuesUnder(column, data).some((node) => typeof asScalar(node)?.value === 'string'))
    .sort((a, b) => rankOf(a.key) - rankOf(b.key));
  return best && spellingOf(best);
}

/** A lone file has no `columns:`, so where its ids repeat, as the numbers on counters do, they become a field. */
export async function readLoneFile(file: string, reading: Reading, reader: Reader): Promise<Items> {
  const items = await readItemFile({ file, reading }, undefined, reader);
  const ids = items.entries.flatMap((entry) => ('batch' in entry && scalarAt(entry.node, 'id')) || []);
  const firsts = new Map(ids.toReversed().map((id) => [id.text, id]));
  const repeat = ids.find((id) => firsts.get(id.text) !== id);
  if (!repeat || !ids.every(({ isCell, value }) => isCell || typeof value === 'number')) return items;
  const message = `the id ${quoted(repeat.text)} is used twice, so this column is printed like any other`;
  reader.problems.note('id-as-field', repeat.span, message, {
    hint: 'give the column another header, or give each row its own id',
  });
  const renamed = { ...reading, columns: [{ from: 'id', to: 'ID number' }] };
  return readItemFile({ file, reading: renamed }, undefined, itemReader(reader.files, reader.problems));
}

export function fileIn(item: SourceNode): Located | undefined {
  const scalar = asScalar(item);
  if (scalar) return located(scalar);
  const file = locatedAt(item, 'file');
  // A row may have a field called `file`, but then it also has a name, or that file is no data file.
  const isRow = child(item, 'name') || child(item, 'id') || child(item, 'for') || !formatOf(file?.value ?? '');
  return !isRow || entriesOf(item).every(({ key }) => FILE_KEYS.includes(key)) ? file : undefined;
}

function hasOnlyFileKeys(item: SourceNode, problems: Problems): boolean {
  const strays = entriesOf(item).filter(({ key }) => !FILE_KEYS.includes(key));
  for (const { key, keySpan } of strays) {
    problems.error('key-unknown', keySpan, `unknown key ${quoted(key)}`, { hint: didYouMean(key, FILE_KEYS) });
  }
  return strays.length === 0;
}

export function batchOf(rows: readonly SourceNode[]): RowBatch {
  const columns = new Map<string, Column>();
  for (const { key, keySpan } of rows.flatMap(entriesOf)) {
    const name = fieldName(key);
    if (!columns.has(name) && !isPrivate(name)) columns.set(name, { key: name, span: keySpan, typedKey: key });
  }
  return { rows, columns: [...columns.values()] };
}

/** A column's header or key, as typed. */
export function spellingOf({ key, header, typedKey }: Column): string {
  return header ?? typedKey ?? key;
}

const valuesByKey = new WeakMap<RowBatch, Map<string, SourceNode[]>>();

/** What a batch's rows give under a column, blanks aside. */
export function valuesUnder({ key }: Column, batch: RowBatch): readonly SourceNode[] {
  let known = valuesByKey.get(batch);
  if (!known) {
    known = new Map(batch.columns.map((column) => [column.key, []]));
    valuesByKey.set(batch, known);
    for (const row of batch.rows) {
      for (const entry of entriesOf(row))
        if (!isBlank(entry.value)) (known.get(entry.key) ?? known.get(fieldName(entry.key)))?.push(entry.value);
    }
  }
  return known.get(key) ?? [];
}
