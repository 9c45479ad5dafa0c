import { isList, isRecord, type RecordValue, type Value } from '../../formula/value.ts';
import { isRow } from '../../game/checks.ts';
import type { Origin } from './output.ts';

/** A value, with the field that it came from. */
export interface Datum {
  readonly value: Value;
  readonly origin?: Origin;
}

export const BLANK: Datum = { value: null };

/** A record made for a template out of a row's fields, which knows where each of them came from. */
export interface TracedRecord extends RecordValue {
  originOf(name: string): Origin | undefined;
}

/** A record's field or a list's entry. Blank where there is none; `undefined` where it could not be had. */
export function partOf({ value, origin }: Datum, key: string | number): Datum | undefined {
  const within = (step: string | number): Origin | undefined =>
    origin && { row: origin.row, path: [...origin.path, step] };
  if (isList(value)) {
    if (key === 'length') return { value: value.length };
    return { value: value[Number(key)] ?? null, origin: within(Number(key)) };
  }
  const name = String(key);
  if (!isRecord(value) || !value.type.fields.has(name)) return BLANK;
  const part = value.get(name);
  if (part === undefined) return undefined;
  if (isRow(value)) return { value: part, origin: { row: value, path: [name] } };
  return { value: part, origin: 'originOf' in value ? (value as TracedRecord).originOf(name) : within(name) };
}

/** Zero counts as yes, so that `{{#if cost}}` does not hide a free card's cost. */
export function isYes(value: Value): boolean {
  return isList(value) ? value.length > 0 : value !== null && value !== false && value !== '';
}
