// What each action does to the list of unsaved changes.
import type { Change, CollectionInfo, FieldInfo, Resolved, RowInfo, Snapshot } from '../../api.ts';
import { differingFields, isSameValue, textAt, type Value, type Values, valueAt } from '../../values.ts';

/** A row as the page shows it: as saved, with its unsaved change. */
export interface ViewRow extends Resolved {
  readonly key: string;
  readonly collection: string;
  readonly values: Values;
  readonly saved?: RowInfo;
  readonly change?: Change;
}

export interface Conflict {
  readonly change: Change;
  /** Absent where the row has been deleted or renamed. */
  readonly theirs?: RowInfo;
}

type SavedRows = ReadonlyMap<string, RowInfo>;

export function savedRowsOf({ collections }: Snapshot): SavedRows {
  return new Map(collections.flatMap(({ rows }) => rows.map((row) => [row.key, row])));
}

export function viewRows(
  { key: collection, rows, namedBy }: CollectionInfo,
  changes: readonly Change[],
  resolved: ReadonlyMap<string, Resolved>,
  contested: ReadonlySet<string>,
): ViewRow[] {
  const own = changes.filter((change) => change.collection === collection);
  const byKey = new Map(own.map((change) => [change.key, change]));
  const savedKeys = new Set(rows.map(({ key }) => key));
  const view = (key: string, saved?: RowInfo): ViewRow[] => {
    const change = byKey.get(key);
    if (change?.action === 'remove' && !contested.has(key)) return [];
    const values = change?.values ?? saved?.typed ?? {};
    const { name = 'Unnamed', copies = 1, shown = values } = resolved.get(key) ?? saved ?? {};
    const typedName = change && textAt(values, [namedBy]);
    return [{ key, collection, name: typedName || name, copies, shown, values, saved, change }];
  };
  const unsaved = own.filter(({ key }) => !savedKeys.has(key));
  return [
    ...rows.flatMap((row) => [
      ...view(row.key, row),
      ...unsaved.filter(({ after }) => after === row.key).flatMap(({ key }) => view(key)),
    ]),
    ...unsaved.filter(({ after = '' }) => !savedKeys.has(after)).flatMap(({ key }) => view(key)),
  ];
}

function withChange(changes: readonly Change[], key: string, change: Change | undefined): Change[] {
  const index = changes.findIndex((other) => other.key === key);
  const given = change ? [change] : [];
  return index < 0 ? [...changes, ...given] : changes.toSpliced(index, 1, ...given);
}

/** An empty item that has just been added to a list counts as a change here, or it would vanish from the form. */
export function withValues(changes: readonly Change[], row: ViewRow, values: Values): Change[] {
  const { key, collection, saved } = row;
  const change: Change = { action: 'set', key, collection, base: saved?.typed ?? {}, ...row.change, values };
  const spelling = (fields: Values): string =>
    JSON.stringify(
      Object.entries(fields)
        .filter(([, value]) => value.length !== 0)
        .sort(),
    );
  return withChange(
    changes,
    key,
    change.action === 'set' && spelling(values) === spelling(change.base) ? undefined : change,
  );
}

export function withoutRow(changes: readonly Change[], { key, collection, saved, values }: ViewRow): Change[] {
  return withChange(changes, key, saved && { action: 'remove', key, collection, base: saved.typed, values });
}

export function withoutChange(changes: readonly Change[], key: string): Change[] {
  return withChange(changes, key, undefined);
}

export function addition(collection: string, values: Values, after?: string): Change {
  return { action: 'add', key: `+${crypto.randomUUID()}`, collection, base: {}, values, after };
}

export function freeName(stem: string, taken: readonly string[]): string {
  const names = new Set(taken.map((name) => name.toLowerCase()));
  let name = stem;
  for (let number = 2; names.has(name.toLowerCase()); number++) name = `${stem} ${number}`;
  return name;
}

/** Just enough for a new row to be drawn: each required field, as the sample row has it. */
export function starterValues(fields: readonly FieldInfo[], sample: Value): Values {
  const entries = fields.flatMap((field): [string, Value][] => {
    if (!field.isRequired) return [];
    const given = valueAt(sample, [field.key]);
    if (field.type === 'text') return [[field.key, field.label]];
    return [[field.key, given || (field.choices?.[0] ?? (field.minimum === undefined ? '' : String(field.minimum)))]];
  });
  return Object.fromEntries(entries);
}

export function copyOf(row: ViewRow, { key, namedBy, fields }: CollectionInfo, rows: readonly ViewRow[]): Change {
  const isGenerated = row.saved?.readOnly?.reason === 'generated';
  const given = fields.filter((field) => !field.formula && field.key !== 'provenance');
  const values = isGenerated
    ? Object.fromEntries(given.map((field) => [field.key, valueAt(row.shown, [field.key])]))
    : row.values;
  const name = freeName(
    `${row.name} copy`,
    rows.map((other) => other.name),
  );
  return addition(key, { ...values, id: '', aliases: '', [namedBy]: name }, row.change?.after ?? row.saved?.key);
}

/** Drops the changes that the files already hold. */
export function stillUnsaved(changes: readonly Change[], saved: SavedRows): readonly Change[] {
  const left = changes.filter(({ action, key, base, values }) => {
    const row = saved.get(key);
    if (action === 'remove') return row !== undefined;
    return action === 'add' || !row || !isSameValue(row.typed, values) || isSameValue(row.typed, base);
  });
  return left.length === changes.length ? changes : left;
}

export function conflictsOf(changes: readonly Change[], saved: SavedRows): Conflict[] {
  return changes.flatMap((change) => {
    const theirs = saved.get(change.key);
    const isAgreed = theirs ? isSameValue(theirs.typed, change.base) : change.action === 'remove';
    return change.action === 'add' || isAgreed ? [] : [{ change, theirs }];
  });
}

/** The fields that were typed here, over the row as it now is. A row that is gone comes back as a new one. */
export function keepingMine(changes: readonly Change[], { change, theirs }: Conflict): Change[] {
  if (!theirs) return withChange(changes, change.key, { ...change, action: 'add', key: `+${change.key}`, base: {} });
  const mine = differingFields(change.base, change.values).map((key) => [key, valueAt(change.values, [key])]);
  const values = { ...theirs.typed, ...Object.fromEntries(mine) };
  return withChange(changes, change.key, { ...change, base: theirs.typed, values });
}

/** What was typed while a save was on its way, restated against the saved rows. */
export function afterSave(
  changes: readonly Change[],
  sent: readonly Change[],
  keys: ReadonlyMap<string, string>,
  saved: SavedRows,
): Change[] {
  return changes.flatMap((change) => {
    if (sent.includes(change)) return [];
    const row = saved.get(keys.get(change.key) ?? '');
    if (!row) return [change];
    const action = change.action === 'remove' ? 'remove' : 'set';
    return [{ action, key: row.key, collection: change.collection, base: row.typed, values: change.values }];
  });
}

/** The changes that would take a save back. */
export function inverseOf(sent: readonly Change[], keys: ReadonlyMap<string, string>, saved: SavedRows): Change[] {
  return sent.flatMap(({ action, key, collection, base }): Change[] => {
    if (action === 'remove') return [addition(collection, base)];
    const row = saved.get(keys.get(key) ?? '');
    if (!row) return [];
    const place = { key: row.key, collection, base: row.typed };
    return [action === 'add' ? { ...place, action: 'remove', values: row.typed } : { ...place, action, values: base }];
  });
}
