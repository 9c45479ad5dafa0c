import { NOWHERE } from '../../diagnostics/diagnostic.ts';
import { Problems } from '../../diagnostics/problems.ts';
import { formatValue } from '../../formula/format.ts';
import { isList, isRecord, type Value } from '../../formula/value.ts';
import { coerce, textFor } from '../../game/fields/coerce.ts';
import type { Field } from '../../game/game.ts';
import { fieldFor } from '../../game/rows/keys.ts';
import { BLANK, type Draft, type DraftScalar, draftScalar, isBlankDraft, valueAt } from '../../source/edit/draft.ts';
import { FixedScalar, type PlainValue } from '../../source/plain.ts';
import { cellFromText } from '../../source/sheet/cell.ts';
import { booleanOf } from '../../source/sheet/spellings.ts';
import { parseYaml } from '../../source/yaml.ts';

export function draftOfPlain(value: PlainValue): Draft {
  if (value === null || typeof value !== 'object') return draftScalar(value ?? null);
  if (Array.isArray(value)) return { kind: 'list', items: value.map(draftOfPlain) };
  return { kind: 'map', entries: Object.entries(value).map(([key, inner]) => ({ key, value: draftOfPlain(inner) })) };
}

/** A row's fields as one record, so that a row and a record within it are handled alike. */
export function recordField(fields: ReadonlyMap<string, Field>): Field {
  return { type: 'record', fields, optional: true };
}

/** The field for an item of a list or a key of a record, with that key as it is declared. */
export function innerField(field: Field | undefined, step: string | number): { step: string | number; field?: Field } {
  if (field?.type === 'list' && typeof step === 'number') return { step, field: field.of };
  // A list of one record may be typed as that record.
  if (field?.type === 'list') return innerField(field.of, step);
  if (field?.type !== 'record') return { step };
  const key = fieldFor(String(step), field.fields);
  return key === undefined ? { step } : { step: key, field: field.fields.get(key) };
}

/**
 * What someone's entry means in a field: `3` is a number or text as the field says, and a list may be given as
 * `a, b` or `[a, b]`. An entry that fits no better stays text, for the game's check to refuse. `key` is the field's.
 */
export function typedFor(draft: Draft, field: Field | undefined, key = ''): Draft {
  if (draft.kind === 'list') {
    return { kind: 'list', items: draft.items.map((item) => typedFor(item, innerField(field, 0).field, key)) };
  }
  if (draft.kind === 'map') {
    const entries = draft.entries.map(({ key, value }) => {
      const inner = innerField(field, key);
      return { key: String(inner.step), value: typedFor(value, inner.field, String(inner.step)) };
    });
    return { kind: 'map', entries };
  }
  const { look } = draft;
  if (draft.text === '' && !look?.isFormatted) return BLANK;
  if (look?.runs && (!field || field.type === 'text')) return draftScalar(textFor(key, draft));
  if (look?.isFormatted && !field) return draftScalar(draft.text);
  if (field?.type === 'list' || field?.type === 'record') return collectionIn(draft, field);
  if (!field)
    return {
      kind: 'scalar',
      text: draft.text,
      value: typeof draft.value === 'string' ? looksOf(draft.text) : draft.value,
    };
  // A spreadsheet saves `true` in its own language.
  const truth = field.type === 'boolean' && !/^(?:true|false)$/i.test(draft.text) ? booleanOf(draft.text) : undefined;
  if (truth !== undefined) return draftScalar(truth);
  const value = coerce(new FixedScalar(draft.text, draft.value, true, NOWHERE), field);
  if (typeof value === 'string' || look?.isFormatted) return value === '' ? BLANK : draftScalar(value);
  return { kind: 'scalar', text: draft.text.trim(), value };
}

function looksOf(text: string): DraftScalar['value'] {
  const value = cellFromText(text, 1, false)?.value;
  return value === undefined || typeof value === 'string' ? text : value;
}

function collectionIn(scalar: DraftScalar, field: Field): Draft {
  const { text } = scalar;
  const problems = new Problems();
  const parsed = /^\s*[[{]/.test(text) ? parseYaml(text, NOWHERE, problems) : undefined;
  if (parsed && parsed.kind !== 'scalar' && !problems.hasErrors) {
    return typedFor(field.type === 'list' && parsed.kind === 'map' ? { kind: 'list', items: [parsed] } : parsed, field);
  }
  if (field.type !== 'list' || ['list', 'record'].includes(field.of.type) || /^\s*(?:=|\[(?!\[))/.test(text))
    return scalar;
  const parts = text.split(text.includes(';') ? ';' : ',').map((part) => part.trim());
  return typedFor({ kind: 'list', items: parts.filter((part) => part !== '').map(draftScalar) }, field);
}

/** A value as a designer would want to see it: as typed where it is typed, and worked out where it is not. */
export function shownDraft(typed: Draft, value: Value | undefined, field: Field | undefined, key = ''): Draft {
  if (field?.type === 'list' && value !== undefined && isList(value)) {
    // A list of one may be typed without its brackets.
    const itemAt = (index: number): Draft => (typed.kind === 'map' ? typed : valueAt(typed, [index]));
    return { kind: 'list', items: value.map((item, index) => shownDraft(itemAt(index), item, field.of, key)) };
  }
  if (field?.type === 'record' && isRecord(value)) {
    const entries = [...field.fields].map(([key, inner]) => ({
      key,
      value: shownDraft(valueAt(typed, [key]), value.get(key), inner, key),
    }));
    return { kind: 'map', entries };
  }
  if (!isBlankDraft(typed)) return typedFor(typed, field, key);
  if (value === undefined) return BLANK;
  if (isRecord(value)) return draftScalar(formatValue(value.get('id') ?? null));
  return draftScalar(typeof value === 'object' && value !== null ? formatValue(value) : value);
}

/** For scalars that have been through `typedFor`. A cell keeps no outer spaces, kind of line break or 16th digit. */
export function meansTheSame(a: DraftScalar, b: DraftScalar): boolean {
  const tidied = ({ text }: DraftScalar): string => text.replace(/\r\n?/g, '\n').trim();
  const kept = ({ value }: DraftScalar): unknown => (typeof value === 'number' ? value.toPrecision(15) : value);
  return (
    a.value === b.value ||
    (typeof a.value === 'number' && typeof b.value === 'number' ? kept(a) === kept(b) : tidied(a) === tidied(b))
  );
}
