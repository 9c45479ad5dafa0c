// The rows as the page shows them, and the edit that each action on one makes.
import type { CollectionInfo, FieldInfo, Resolved, RowInfo } from '../../api.ts';
import { type Change, isConflict, type LoggedEdit, subjectOf } from '../../log/log.ts';
import { textAt, type Value, type Values, valueAt } from '../../values.ts';

/** A row as saved, with its unsaved change. */
export interface ViewRow extends Resolved {
  readonly key: string;
  readonly collection: string;
  readonly values: Values;
  readonly saved?: RowInfo;
  readonly change?: Change;
}

export function viewRows(
  { key: collection, rows, namedBy }: CollectionInfo,
  changes: readonly Change[],
  resolved: ReadonlyMap<string, Resolved>,
): ViewRow[] {
  const own = changes.filter(({ kind, home }) => kind === 'row' && home === collection);
  const byKey = new Map(own.map((change) => [change.key, change]));
  const savedKeys = new Set(rows.map(({ key }) => key));
  const view = (key: string, saved?: RowInfo): ViewRow[] => {
    const change = byKey.get(key);
    if (change?.values === null && !isConflict(change)) return [];
    const values = change?.values ?? saved?.typed ?? {};
    const { name = 'Unnamed', copies = 1, shown = values } = resolved.get(key) ?? saved ?? {};
    const typedName = change && textAt(values, [namedBy]);
    return [{ key, collection, name: typedName || name, copies, shown, values, saved, change }];
  };
  const unsaved = own.filter(({ key }) => !savedKeys.has(key));
  const following = (key: string): ViewRow[] =>
    unsaved.filter(({ after }) => after === key).flatMap((change) => [...view(change.key), ...following(change.key)]);
  const placed = [...following(''), ...rows.flatMap((row) => [...view(row.key, row), ...following(row.key)])];
  return [...placed, ...unsaved.flatMap(({ key }) => (placed.some((row) => row.key === key) ? [] : view(key)))];
}

export function editOf({ key, collection: home, values, change }: ViewRow, to: Values | null): LoggedEdit {
  return { ...subjectOf(change ?? { kind: 'row', key, home }), from: values, to };
}

/** It remembers the row above, so that Undo can show it in its place even after a save. */
export function removalOf(row: ViewRow, { rows }: CollectionInfo): LoggedEdit {
  const above = rows
    .slice(
      0,
      rows.findIndex(({ key }) => key === row.key),
    )
    .findLast(({ readOnly }) => !readOnly);
  return { ...editOf(row, null), ...(row.saved && { after: above?.key ?? '', isCopy: false }) };
}

function addition(home: string, to: Values): LoggedEdit {
  return { kind: 'row', key: `+${crypto.randomUUID()}`, home, from: null, to };
}

/** A number or a choice that names the rows cannot take a made-up name without changing its column's type. */
function naming({ namedBy, fields }: CollectionInfo, stem: string, rows: readonly ViewRow[]): Values | undefined {
  const isText = fields.some(({ key, type }) => key === namedBy && type === 'text');
  const names = rows.map(({ name }) => name);
  return isText && !(names.length > 0 && names.every((name) => /^[\d.,]+$/.test(name)))
    ? { [namedBy]: freeName(stem, names) }
    : undefined;
}

export function newRow(collection: CollectionInfo, rows: readonly ViewRow[]): LoggedEdit {
  const sample = rows.findLast(({ saved }) => saved?.readOnly?.reason !== 'generated')?.values ?? {};
  const name = naming(collection, 'Untitled', rows);
  return addition(
    collection.key,
    name ? { ...starterValues(collection.fields, sample), ...name } : { ...sample, id: '', aliases: '' },
  );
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

export function copyOf(row: ViewRow, collection: CollectionInfo, rows: readonly ViewRow[]): LoggedEdit {
  const isGenerated = row.saved?.readOnly?.reason === 'generated';
  const given = collection.fields.filter((field) => !field.formula && field.key !== 'provenance');
  const values = isGenerated
    ? Object.fromEntries(given.map((field) => [field.key, valueAt(row.shown, [field.key])]))
    : row.values;
  const edit = addition(collection.key, {
    ...values,
    id: '',
    aliases: '',
    ...naming(collection, `${row.name} copy`, rows),
  });
  const after = isGenerated ? undefined : (row.saved?.key ?? (row.change?.isCopy ? row.change.after : undefined));
  return after === undefined ? edit : { ...edit, after, isCopy: true };
}
