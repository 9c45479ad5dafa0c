import { formatValue, isFigures } from '../../formula/format.ts';
import { fieldCalled, isList, isRecord, type RecordValue, type Value } from '../../formula/value.ts';
import { isRow } from '../../game/collections.ts';
import { ENGLISH } from '../../language/own-words.ts';
import type { Origin } from './output.ts';

/** A value, with the field that it came from. */
export interface Datum {
  readonly value: Value;
  readonly origin?: Origin;
  /** On a partial's `this`: its arguments, which count as fields. */
  readonly arguments?: ReadonlyMap<string, Datum>;
}

export const BLANK_DATUM: Datum = { value: null };

/** A record made for a template out of a row's fields, which knows where each of them came from. */
export interface TracedRecord extends RecordValue {
  originOf(name: string): Origin | undefined;
}

export function hasField({ value, arguments: given }: Datum, name: string): boolean {
  return isRecord(value) && (value.type.fields.has(name) || given?.has(name) === true);
}

/** A record's own spelling of a field, if it has one. */
export function keyIn(datum: Datum, typed: string): string | undefined {
  if (hasField(datum, typed)) return typed;
  return isRecord(datum.value) ? fieldCalled(datum.value.type, typed) : undefined;
}

/** A list's places, or a record's fields. */
export function keysOf({ value, arguments: given }: Datum): (string | number)[] {
  if (isList(value)) return [...value.keys()];
  return isRecord(value) ? [...new Set([...value.type.fields.keys(), ...(given?.keys() ?? [])])] : [];
}

/** A record's field or a list's entry. Blank where there is none; `undefined` where it could not be had. */
export function partOf(whole: Datum, key: string | number): Datum | undefined {
  const { value, origin } = whole;
  const within = (step: string | number): Origin | undefined =>
    origin && { row: origin.row, path: [...origin.path, step] };
  if (key === 'length' && (isList(value) || typeof value === 'string')) return { value: value.length };
  if (isList(value))
    return key === '' ? BLANK_DATUM : { value: value[Number(key)] ?? null, origin: within(Number(key)) };
  const name = keyIn(whole, String(key));
  if (!isRecord(value) || name === undefined) return BLANK_DATUM;
  if (whole.arguments?.has(name)) return whole.arguments.get(name);
  const part = value.get(name);
  if (part === undefined) return undefined;
  if (isRow(value)) return { value: part, origin: { row: value, path: [name] } };
  return { value: part, origin: 'originOf' in value ? (value as TracedRecord).originOf(name) : within(name) };
}

/** As printed among words, where a number looks as it does in its cell. */
export function wordsOf({ value, origin }: Datum, words = ENGLISH): string {
  return (
    origin?.row.shownAt(origin.path, value) ??
    (isFigures(value) ? words.figures(formatValue(value)) : formatValue(value))
  );
}

/** Zero counts as yes, so that `{{#if cost}}` does not hide a free card's cost. */
export function isYes(value: Value): boolean {
  return isList(value) ? value.length > 0 : value !== null && value !== false && value !== '';
}
