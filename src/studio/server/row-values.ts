import { Problems } from '../../diagnostics/problems.ts';
import { formatValue } from '../../formula/format.ts';
import { type Value as FormulaValue, isList, isRecord } from '../../formula/value.ts';
import { coerce } from '../../game/fields/coerce.ts';
import type { Collection, Field, Row } from '../../game/game.ts';
import { fillLiveValues } from '../../game/live-values.ts';
import { PLAY } from '../../game/play-files.ts';
import { namingField } from '../../game/rows/naming.ts';
import { effectAsText } from '../../pipeline/edit/effects.ts';
import type { TypedRows } from '../../pipeline/edit/typed-rows.ts';
import { innerField, recordField, typedFor } from '../../pipeline/edit/values.ts';
import type { Draft } from '../../source/edit/draft.ts';
import type { SourceScalar } from '../../source/node.ts';
import type { Resolved } from '../api.ts';
import { isValues, pruned, type Value, type Values } from '../values.ts';

/** What the command line calls a row. Unlike its key, this changes with its name. */
export function labelOf(row: Row): string {
  return `${row.collection}/${row.id}`;
}

/** The field that holds a collection's names. Empty where its rows have none, since a first would rename them all. */
export async function namingFieldOf(collection: Collection, typedRows: TypedRows): Promise<string> {
  const list = await typedRows.listForNewRows(collection);
  if (!list) return 'name';
  return namingField(list, collection.columns) ?? (list.columns.length === 0 ? 'name' : '');
}

/** A row as it is typed in its file. Its effect is one text. */
export async function typedValuesOf(row: Row, collection: Collection, typedRows: TypedRows): Promise<Values> {
  const list = await typedRows.listOf(row);
  const hasName = list !== undefined && typedRows.keyFor('name', list, collection) === 'name';
  const { entries } = await typedRows.fieldsOf(row, collection);
  const shown = entries.filter(({ key }) => collection.columns.has(key) && (key !== 'name' || hasName));
  const effect = row.play ? [{ key: PLAY, value: effectAsText(row.play) }] : [];
  return valuesOfDraft({ kind: 'map', entries: [...shown, ...effect] }, collection);
}

export function valuesOfDraft(draft: Draft, { columns }: Collection): Values {
  const values = pruned(valueOfDraft(draft, recordField(columns)));
  return isValues(values) ? values : {};
}

function valueOfDraft(draft: Draft, field: Field | undefined): Value {
  if (draft.kind === 'list') return draft.items.map((item) => valueOfDraft(item, innerField(field, 0).field));
  if (field?.type === 'list') {
    // One value is a list of one, but a cell may hold several.
    const split = (draft as Partial<SourceScalar>).isCell ? typedFor(draft, field) : draft;
    return valueOfDraft(split.kind === 'list' ? split : { kind: 'list', items: [draft] }, field);
  }
  if (draft.kind === 'map') {
    const entries = draft.entries.map(({ key, value }) => {
      const inner = innerField(field, key);
      return [inner.step, valueOfDraft(value, inner.field)];
    });
    return Object.fromEntries(entries);
  }
  // A sheet's `1,5` and `x` mean something only in a cell.
  const scalar = draft as SourceScalar;
  if ((!scalar.isCell && field?.type !== 'boolean') || scalar.text === '' || !field) return scalar.text;
  return ['number', 'boolean', 'enum'].includes(field.type) ? String(coerce(scalar, field)) : scalar.text;
}

export function resolvedOf(row: Row, { columns }: Collection): Resolved {
  const shown = [...columns.keys()].map((key) => [key, shownOf(withLiveValues(row, row.get(key)))]);
  return { name: row.name, copies: row.copies, shown: Object.fromEntries(shown) };
}

function withLiveValues({ texts }: Row, value: FormulaValue | undefined): FormulaValue | undefined {
  const marked = typeof value === 'string' && value.includes('`') && texts.find(({ source }) => source.text === value);
  return (marked ? fillLiveValues(marked.source, marked.scope, new Problems()) : undefined) ?? value;
}

function shownOf(value: FormulaValue | undefined): Value {
  if (value === undefined || value === null) return '';
  if (typeof value !== 'object') return String(value);
  if (isList(value)) return value.map(shownOf);
  if (!isRecord(value)) return formatValue(value);
  if (value.type.collection !== undefined) return shownOf(value.get('name'));
  return Object.fromEntries([...value.type.fields.keys()].map((key) => [key, shownOf(value.get(key))]));
}
