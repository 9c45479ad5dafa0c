// Which component, field, row or value of one state of a game became which of another. Only their contents can tell.
import type { Json, ListedRow } from '../../game/json.ts';
import {
  atLeast,
  canonical,
  entryOf,
  type JsonRecord,
  letterPairs,
  type Match,
  matchesOf,
  sharing,
  wordsOfValue,
} from './likeness.ts';
import { Pairing } from './pairing.ts';

/** A component or table, as in game.json. */
export interface ListedCollection {
  readonly key: string;
  readonly isTable: boolean;
  /** Such as `name`, `kind` and `size_mm`. */
  readonly settings: JsonRecord;
  readonly rows: readonly ListedRow[];
}

export interface CollectionMatch {
  readonly old?: ListedCollection;
  readonly now?: ListedCollection;
  readonly fields: readonly Match<string>[];
  readonly rows: readonly Match<ListedRow>[];
}

/** Every row has these, or leaves them out where they are as usual. */
export const STANDARD_FIELDS = ['id', 'name', 'copies', 'aliases', 'provenance'];

/** A reference or an icon, which may have been renamed in the same breath. */
const MENTION = /\[\[[^[\]]*\]\]|\{[^{}]*\}/g;
/** Two cards that share fewer words and figures than this may be alike by chance. */
const TELLING_WORDS = 4;

export function matchCollections(
  olds: readonly ListedCollection[],
  news: readonly ListedCollection[],
): CollectionMatch[] {
  const ids = sharing(({ rows }: ListedCollection) => rows.map(({ id }) => id));
  const form = ({ settings, rows }: ListedCollection): string =>
    canonical([{ ...settings, name: null }, rows.map((row) => ({ ...row, id: null, name: null }))]);
  const { pairs } = new Pairing(olds, news)
    .unique(({ key }) => key)
    .alike((old, now) => (old.isTable === now.isTable ? atLeast(0.5, ids(old, now)) : 0))
    .inPlace((old, now) => form(old) === form(now));
  return matchesOf(olds, news, pairs).map(([old, now]) => {
    const fields = matchFields(old?.rows ?? [], now?.rows ?? []);
    return { old, now, fields, rows: matchRows(old?.rows ?? [], now?.rows ?? [], fields) };
  });
}

/** A field is renamed where a new one holds its values in most rows. */
function matchFields(oldRows: readonly ListedRow[], newRows: readonly ListedRow[]): Match<string>[] {
  const columnsOf = (rows: readonly ListedRow[]): { key: string; rows: readonly ListedRow[] }[] => {
    const keys = new Set<string>();
    for (const row of rows) for (const key in row) keys.add(key);
    return [...keys].filter((key) => !STANDARD_FIELDS.includes(key)).map((key) => ({ key, rows }));
  };
  const [olds, news] = [columnsOf(oldRows), columnsOf(newRows)];
  type Column = (typeof olds)[number];
  const cells = ({ key, rows }: Column): string[] =>
    rows.map((row) => canonical(entryOf(row, key)).replace(MENTION, '@'));
  const [oldIds, newIds] = [oldRows, newRows].map((rows) => new Set(rows.map(({ id }) => id)));
  const byRow = sharing((column: Column) =>
    cells(column).flatMap((cell, index) => {
      const { id } = column.rows[index] as ListedRow;
      return cell !== '' && oldIds?.has(id) && newIds?.has(id) ? `${id}\0${cell}` : [];
    }),
  );
  const { pairs } = new Pairing(olds, news)
    .unique(({ key }) => key)
    .alike((old, now) => atLeast(0.6, byRow(old, now)))
    .inPlace((old, now) => byRow(old, now) >= 0.6 || cells(old).join() === cells(now).join());
  return matchesOf(olds, news, pairs).map(([old, now]) => [old?.key, now?.key]);
}

/** By id, then by name or alias, then by content. A different row that takes another's place is not a rename. */
function matchRows(
  olds: readonly ListedRow[],
  news: readonly ListedRow[],
  fields: readonly Match<string>[],
): Match<ListedRow>[] {
  const isOld = new Set(olds);
  const shared = fields.filter(([old, now]) => old !== undefined && now !== undefined) as [string, string][];
  // A field such as `title` may be where the name comes from.
  const cellsOf = (row: ListedRow): Json[] =>
    shared
      .map(([old, now]) => entryOf(row, isOld.has(row) ? old : now))
      .map((cell) => (cell === row.name ? null : cell));
  const content = (row: ListedRow): string => cellsOf(row).map(canonical).join();
  const marksOf = (row: ListedRow): string[] => {
    const own = new Set(wordsOfValue(row.name));
    return cellsOf(row).flatMap((cell, column) =>
      wordsOfValue(cell).flatMap((word) => (own.has(word) && cell !== Number(word) ? [] : `${column} ${word}`)),
    );
  };
  const prose = (row: ListedRow): string =>
    cellsOf(row)
      .filter((cell) => typeof cell === 'string' && /\S\s\S/.test(cell))
      .join('\n');
  const telling = new Map<ListedRow, boolean>();
  const tells = (row: ListedRow): boolean => {
    if (!telling.has(row)) telling.set(row, marksOf(row).length >= TELLING_WORDS);
    return telling.get(row) === true;
  };
  const [words, names] = [sharing(marksOf), sharing(({ name }: ListedRow) => letterPairs(name))];
  const formerly = (old: ListedRow, { aliases }: ListedRow): boolean =>
    Array.isArray(aliases) && (aliases.includes(old.name) || aliases.includes(old.id));
  const { pairs } = new Pairing(olds, news)
    // Rows with no names are numbered, as are namesakes, so their ids shift when one is added.
    .unique((row) => (isNumbered(row) ? `${row.id === row.name ? '' : row.name} ${content(row)}` : row.id))
    .unique(({ id }) => id)
    .unique(({ name }) => name)
    .alike((old, now) => Number(formerly(old, now)))
    .unique((row) => (tells(row) ? content(row) : ''))
    .unique((row) => (wordsOfValue(prose(row)).length >= TELLING_WORDS ? prose(row) : ''))
    .alike((old, now) => {
      const [byWords, byName] = [words(old, now), names(old, now)];
      const isLikely = (tells(old) && byWords >= 0.85) || (byName >= 0.6 && byWords >= 0.7);
      return isLikely ? byWords + byName : 0;
    })
    .inPlace(
      (old, now) =>
        (content(old) === content(now) && old.copies === now.copies) ||
        (tells(old) && words(old, now) >= 0.7) ||
        (prose(old) !== '' && prose(old) === prose(now) && words(old, now) >= 0.6),
    );
  return matchesOf(olds, news, pairs);
}

function isNumbered({ id }: ListedRow): boolean {
  return /(?:^|-)\d+$/.test(id);
}

/** The entries of `values`, or the rulings. One is renamed where a new one has its value, and its place or a like name. */
export function matchEntries(before: JsonRecord, after: JsonRecord): Match<[string, Json]>[] {
  const [olds, news] = [Object.entries(before), Object.entries(after)];
  const names = sharing(([key]: [string, Json]) => letterPairs(key));
  const { pairs } = new Pairing(olds, news)
    .unique(([key]) => key)
    .inPlace((old, now) => canonical(old[1]) === canonical(now[1]) || names(old, now) >= 0.7)
    .unique(([, value]) => (canonical(value).length > 5 ? canonical(value) : ''))
    .alike((old, now) => (canonical(old[1]) === canonical(now[1]) ? atLeast(0.3, names(old, now)) : 0));
  return matchesOf(olds, news, pairs);
}

/** For a kit that lists no icons: one is renamed where it is gone, and rows now always have one new icon in its place. */
export function renamedIcons(matches: readonly CollectionMatch[], icons: JsonRecord): [string, string][] {
  const iconsIn = (row: ListedRow | undefined, field: string | undefined): string[] =>
    (row && field && canonical(entryOf(row, field)).match(/(?<=\{)[\p{L}\p{N}_-]+(?=\})/gu)) || [];
  const cells = matches.flatMap(({ rows, fields }) =>
    rows.flatMap(([old, now]) => fields.map(([from, to]) => [iconsIn(old, from), iconsIn(now, to)] as const)),
  );
  const known = new Set(cells.flatMap(([olds]) => olds));
  const successors = new Map<string, Set<string>>();
  for (const [olds, news] of cells) {
    for (const [index, old] of olds.length === news.length ? olds.entries() : []) {
      const now = news[index] ?? old;
      if (!Object.hasOwn(icons, old) && !known.has(now))
        successors.set(old, (successors.get(old) ?? new Set()).add(now));
    }
  }
  return [...successors].flatMap(([old, [now, other]]) => (now && !other ? [[old, now] as [string, string]] : []));
}
