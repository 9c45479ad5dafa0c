// Which row is which, from one reading of the files to the next. An id cannot say, since it follows a row's name, and
// among namesakes its position.
import { groupBy } from '../../diagnostics/group-by.ts';
import { Pairing } from '../../pipeline/diff/pairing.ts';
import { hashOf } from '../../source/hash.ts';
import type { FieldInfo } from '../api.ts';
import { keysIn, type Log, withRowsRenamed } from '../log/log.ts';
import { isItems, leavesOf, pruned, spellingOf, textAt, type Value, type Values, valueAt } from '../values.ts';

export interface KnownRow {
  readonly key: string;
  readonly id: string;
  readonly name: string;
  readonly typed: Values;
  /** A hash of its lines, whose remarks may be all that tells it from a twin. */
  readonly mark: string;
  readonly isGenerated?: boolean;
}

export interface KnownCollection {
  readonly key: string;
  readonly files: readonly string[];
  readonly namedBy: string;
  readonly fields: readonly FieldInfo[];
  readonly rows: readonly KnownRow[];
  /** Rows in the log that have left the file, and may come back, as after a cut and a paste. */
  readonly gone?: readonly KnownRow[];
}

export interface Recognised {
  /** With each row under the key that it had before, or a new one. */
  readonly collections: readonly KnownCollection[];
  /** With the new names of components and fields. */
  readonly log: Log;
  /** Keys that were given on slight evidence. */
  readonly doubtful: ReadonlySet<string>;
  /** Some row is no longer to be found. */
  readonly hasLosses: boolean;
}

/** `written` has the keys, by `COLLECTION/ID`, of the rows as the studio itself has just saved them. */
export function recognise(
  before: readonly KnownCollection[],
  now: readonly KnownCollection[],
  oldLog: Log,
  written?: ReadonlyMap<string, string>,
): Recognised {
  const { pairs } = new Pairing(before, now)
    .unique(({ key }) => key)
    .unique(({ files }) => files.join())
    .alike((a, b) => shared(namesOf(a), namesOf(b)));
  const origins = new Map([...pairs].map(([old, found]) => [found, before[old]]));
  const doubtful = new Set<string>();
  let log = oldLog;
  const logged = keysIn(log);
  const taken = new Set(before.flatMap(({ rows }) => rows.map(({ key }) => key)));
  const collections = now.map((collection, index): KnownCollection => {
    const origin = origins.get(index) ?? { ...collection, rows: [] };
    const typedOf = ({ rows }: KnownCollection): Value[] => rows.map(({ typed }) => typed);
    const rename = renamer(origin.fields, collection.fields, typedOf(origin), typedOf(collection));
    const renamed = (row: KnownRow): KnownRow => ({ ...row, typed: rename(row.typed) as Values });
    log = withRowsRenamed(log, origin.key, collection.key, (values) => rename(values) as Values);
    const [olds, gone] = [origin.rows.map(renamed), (origin.gone ?? []).map(renamed)];
    const keys = written
      ? collection.rows.map(({ id }) => written.get(`${collection.key}/${id}`))
      : keysOf(olds, awaited(log, collection.key, gone), collection, doubtful);
    for (const key of keys) if (key) taken.add(key);
    const rows = collection.rows.map((row, at) => ({ ...row, key: keys[at] ?? newKey(collection, row, taken) }));
    const present = new Set(rows.map(({ key }) => key));
    const left = [...gone, ...olds].filter(({ key }) => !present.has(key));
    return { ...collection, rows, gone: left.filter(({ key }) => logged.has(key)) };
  });
  const present = new Set(collections.flatMap(({ rows }) => rows.map(({ key }) => key)));
  const hasLosses = before.some(({ rows }) => rows.some(({ key, isGenerated }) => !isGenerated && !present.has(key)));
  const removed = before.flatMap((collection, index) => {
    const gone = [...(collection.gone ?? []), ...collection.rows].filter(({ key }) => logged.has(key));
    return pairs.has(index) || gone.length === 0 ? [] : { ...collection, rows: [], gone };
  });
  return { collections: [...collections, ...removed], log, doubtful, hasLosses };
}

/** The same row gets the same key from any studio, even one that has lost its log. */
function newKey({ key: home }: KnownCollection, { id, typed }: KnownRow, taken: Set<string>): string {
  let key = `${home}/${id}@${hashOf(spellingOf(typed)).slice(0, 8)}`;
  while (taken.has(key)) key += '+';
  taken.add(key);
  return key;
}

function namesOf({ rows }: KnownCollection): string[] {
  return rows.map(({ name }) => name);
}

function shared(a: readonly string[], b: readonly string[]): number {
  const own = new Set(a);
  return b.filter((each) => own.has(each)).length;
}

/** Rows that may turn up: those that left, and unsaved new ones, which a save that was cut short may have written. */
function awaited({ changes }: Log, home: string, gone: readonly KnownRow[]): KnownRow[] {
  const added = changes.flatMap(({ kind, key, base, values, ...change }) =>
    kind === 'row' && change.home === home && base === null && values
      ? [{ key, id: '', name: '', mark: '', typed: (pruned(values) || {}) as Values }]
      : [],
  );
  return [...added, ...gone.filter(({ key }) => !added.some((row) => row.key === key))];
}

function keysOf(
  olds: readonly KnownRow[],
  expected: readonly KnownRow[],
  { rows, namedBy }: KnownCollection,
  doubtful: Set<string>,
): (string | undefined)[] {
  const content = ({ typed, id, isGenerated }: KnownRow): string => (isGenerated ? `made ${id}` : spellingOf(typed));
  const leaves = new Map([...olds, ...expected, ...rows].map((row) => [row, leavesOf(row.typed)]));
  const leavesIn = (row: KnownRow): string[] => leaves.get(row) ?? [];
  const holders = [olds, rows].map((side) => groupBy(side.flatMap(leavesIn), (leaf) => leaf));
  const isTelling = (leaf: string): boolean =>
    /=.*\p{L}.{7}/su.test(leaf) && holders.every((side) => side.get(leaf)?.length === 1);
  const likeness = (a: KnownRow, b: KnownRow): number =>
    shared(leavesIn(a), leavesIn(b)) / Math.max(1, leavesIn(a).length, leavesIn(b).length);
  const atLeastHalf = (a: KnownRow, b: KnownRow): number => (likeness(a, b) >= 0.5 ? likeness(a, b) : 0);

  const pairing = new Pairing(olds, rows)
    .unique(({ typed }) => textAt(typed, ['id']))
    .unique((row) => content(row) + row.mark)
    .same(content)
    .unique(({ typed }) => textAt(typed, [namedBy]))
    .alike((a, b) => (shared(leavesIn(a).filter(isTelling), leavesIn(b)) > 0 ? atLeastHalf(a, b) : 0));
  const keys: (string | undefined)[] = rows.map(() => undefined);
  const sure = new Set(pairing.pairs.keys());
  for (const [old, found] of pairing.pairs) keys[found] = olds[old]?.key;
  const fresh = [...rows.keys()].filter((index) => keys[index] === undefined);
  const arrivals = fresh.flatMap((index) => rows[index] ?? []);
  const returns = new Pairing(expected, arrivals).same(content);
  const unchanged = new Set(returns.pairs.keys());
  for (const [old, found] of returns.alike((a, b) => (a.name === b.name ? atLeastHalf(a, b) : 0)).pairs) {
    const key = expected[old]?.key ?? '';
    keys[fresh[found] ?? -1] = key;
    if (!unchanged.has(old)) doubtful.add(key);
  }
  pairing.alike(atLeastHalf);
  // Where most rows are strangers, the file has been replaced, and a row's place says nothing.
  if (2 * pairing.pairs.size >= olds.length - 1) pairing.inPlace((a, b) => likeness(a, b) > 0);
  for (const [old, found] of pairing.pairs) {
    const key = olds[old]?.key;
    if (key === undefined || sure.has(old) || keys[found] !== undefined) continue;
    keys[found] = key;
    doubtful.add(key);
  }
  return keys;
}

/** Moves values from each field that has gone to the new field that took its place, at any depth. */
function renamer(
  before: readonly FieldInfo[],
  now: readonly FieldInfo[],
  oldRecords: readonly Value[],
  newRecords: readonly Value[],
): (value: Value) => Value {
  const under = (records: readonly Value[], { key }: FieldInfo): Value[] =>
    records.flatMap((record) => valueAt(record, [key])).filter((value) => value !== '');
  const textsOf = (field: FieldInfo): string[] =>
    under(before.includes(field) ? oldRecords : newRecords, field).flatMap((value) => leavesOf(value));
  const { pairs } = new Pairing(before, now)
    .unique(({ key }) => key)
    .alike((a, b) => shared(textsOf(a), textsOf(b)))
    .inPlace((a, b) => a.type === b.type && (textsOf(a).length === 0 || textsOf(b).length === 0));
  const innerOf = (field: FieldInfo): readonly FieldInfo[] => (field.of ? innerOf(field.of) : (field.fields ?? []));
  const moves = new Map<string, { key: string; rename(value: Value): Value }>();
  for (const [old, found] of pairs) {
    const [a, b] = [before[old], now[found]];
    if (!a || !b) continue;
    const isNested = innerOf(a).length > 0;
    const inner = isNested && renamer(innerOf(a), innerOf(b), under(oldRecords, a), under(newRecords, b));
    moves.set(a.key, { key: b.key, rename: inner || ((value) => value) });
  }
  const rename = (value: Value): Value => {
    if (typeof value === 'string') return value;
    if (isItems(value)) return value.map(rename);
    const entries = Object.entries(value).map(([key, inner]) => {
      const move = moves.get(key);
      return move ? [move.key, move.rename(inner)] : [key, inner];
    });
    return Object.fromEntries(entries);
  };
  return rename;
}
