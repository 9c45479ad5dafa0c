/** `null` is a blank. */
export type Value = null | boolean | number | string | readonly Value[] | RecordValue | Dice;

/** A row, or a record inside one. Fields may be computed on first use, and references may form loops. */
export interface RecordValue {
  readonly kind: 'record';
  readonly type: RecordType;
  /** `undefined` where the value could not be had, and the reason is already reported. */
  get(name: string): Value | undefined;
}

/** An exact distribution: each outcome with its number of ways. */
export interface Dice {
  readonly kind: 'dice';
  readonly ways: ReadonlyMap<number | boolean | string, bigint>;
}

export type Type =
  | { readonly kind: 'number' | 'boolean' }
  | { readonly kind: 'text'; readonly choices?: readonly string[] }
  | { readonly kind: 'list' | 'dice'; readonly of: Type }
  | RecordType
  /** Fits anything and reports nothing: the type of something already found faulty. */
  | { readonly kind: 'unknown' };

export interface RecordType {
  readonly kind: 'record';
  /** The component or table, where this is the type of its rows. Such a record has `id`, `name` and `copies`. */
  readonly collection?: string;
  readonly fields: ReadonlyMap<string, Type>;
}
