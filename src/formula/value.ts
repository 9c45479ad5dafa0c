import { fieldName } from '../source/field-name.ts';

/** `null` is a blank. */
export type Value = null | boolean | number | string | readonly Value[] | RecordValue | Dice;

/** A row, or a record inside one. Fields may be computed on first use, and references may form loops. */
export interface RecordValue {
  readonly kind: 'record';
  readonly type: RecordType;
  /** Of a thing in play: the row that it is a copy of. */
  readonly copyOf?: RecordValue;
  /** `undefined` where the value could not be had, and the reason is already reported. */
  get(name: string): Value | undefined;
}

/** An exact distribution: each outcome with its number of ways. */
export interface Dice {
  readonly kind: 'dice';
  readonly ways: ReadonlyMap<number | boolean | string, bigint>;
  /** Set for a hand, which has too many outcomes to list. Its type is a roll of a list. */
  readonly hand?: Hand;
}

/** So many cards, drawn from a deck that has at least as many. */
export interface Hand {
  readonly deck: readonly { readonly card: Value; readonly copies: number }[];
  readonly size: number;
}

export type Type =
  | { readonly kind: 'number' | 'boolean' }
  | { readonly kind: 'text'; readonly choices?: readonly string[] }
  /** With `isOfCopies`, each item is one piece, whatever its `copies` say. */
  | { readonly kind: 'list' | 'dice'; readonly of: Type; readonly isOfCopies?: boolean }
  | RecordType
  /** Fits anything and reports nothing: the type of something already found faulty. */
  | { readonly kind: 'unknown' };

export interface RecordType {
  readonly kind: 'record';
  /** The component or table, where this is the type of its rows. Such a record has `id`, `name` and `copies`. */
  readonly collection?: string;
  readonly fields: ReadonlyMap<string, Type>;
  /** The unlike records that it stands for, in a list that mixes them. */
  readonly mixes?: readonly RecordType[];
  readonly live?: Live;
}

/** Marks the type of things in a game that is being played. Their fields change, and each equals only itself. */
export interface Live {
  /** Found once, when a formula is checked. */
  reader(field: string): (thing: Value) => Value;
  /** What such a thing may be called after. */
  readonly named: readonly RecordValue[];
}

export const NUMBER: Type = { kind: 'number' };
export const BOOLEAN: Type = { kind: 'boolean' };
export const TEXT: Type = { kind: 'text' };
export const UNKNOWN: Type = { kind: 'unknown' };

export function listOf(of: Type): Type {
  return { kind: 'list', of };
}

export function isList(value: Value | undefined): value is readonly Value[] {
  return Array.isArray(value);
}

export function isRecord(value: Value | undefined): value is RecordValue {
  return typeof value === 'object' && value !== null && !isList(value) && value.kind === 'record';
}

export function isDice(value: Value | undefined): value is Dice {
  return typeof value === 'object' && value !== null && !isList(value) && value.kind === 'dice';
}

/** The name among `names` that differs from `typed` only in case and spacing, as a header may. */
export function spelledAs(typed: string, names: Iterable<string>): string | undefined {
  const wanted = fieldName(typed);
  for (const name of names) if (fieldName(name) === wanted) return name;
  return undefined;
}

export function fieldCalled({ fields }: RecordType, typed: string): string | undefined {
  return fields.has(typed) ? typed : spelledAs(typed, fields.keys());
}

/** A record of values that are already known. A field that is not given is blank. */
export function recordOf(type: RecordType, values: ReadonlyMap<string, Value>): RecordValue {
  return { kind: 'record', type, get: (name) => values.get(name) ?? null };
}

/** For messages: `a number`, `a list of texts`. */
export function describeType(type: Type, many = false): string {
  switch (type.kind) {
    case 'number':
      return many ? 'numbers' : 'a number';
    case 'boolean':
      return many ? 'true or false values' : 'true or false';
    case 'text':
      return many ? 'texts' : 'text';
    case 'list':
      return `${many ? 'lists' : 'a list'} of ${describeType(type.of, true)}`;
    case 'dice':
      if (type.of.kind === 'list') return many ? 'hands' : 'a hand';
      return many ? 'dice rolls' : 'a dice roll';
    case 'record':
      if (type.collection === undefined) return many ? 'records' : 'a record';
      if (type.live) return `${many ? 'some' : 'one'} of \`${type.collection}\` in play`;
      return `${many ? 'rows' : 'a row'} of \`${type.collection}\``;
    case 'unknown':
      return many ? 'values' : 'a value';
  }
}
