import type { Span } from '../diagnostics/diagnostic.ts';
import type { OwnWords } from '../language/own-words.ts';
import type { Budget } from './budget.ts';
import type { Compositions } from './composition.ts';
import type { Builtin } from './functions/builtin.ts';
import type { NamedFormula } from './named.ts';
import type { Observer, Owner } from './observer.ts';
import type { RecordType, RecordValue, Type, Value } from './value.ts';

/** Names with their types and values, either of which may be worked out on first use. */
export interface Names {
  names(): Iterable<string>;
  /** `undefined` where there is no such name. */
  typeOf(name: string): Type | undefined;
  /** `undefined` where the value could not be had, and the reason is already reported. */
  get(name: string, at: Span): Value | undefined;
}

/** What all the formulas of one game share. */
export interface Shared {
  /** The game's own names, with nothing laid over them. */
  readonly root: Scope;
  readonly formulas: ReadonlyMap<string, NamedFormula>;
  /** Those that only some formulas have, such as the functions of a game in play. */
  readonly functions?: ReadonlyMap<string, Builtin>;
  readonly budget: Budget;
  readonly observer?: Observer;
  readonly compositions?: Compositions;
  /** Of the language that is being printed. */
  words?: OwnWords;
}

/** The names that a formula can see: a game's, from `gameScope`, and any that are laid over them. */
export interface Scope extends Names {
  readonly shared: Shared;
  /** Whether the name is a row's or a variable's, and so may differ from one use of a formula to the next. */
  isLocal(name: string): boolean;
  ownerOf(name: string): Owner;
  /** For a name whose value changes while a game is played: what gives its present value. */
  reader?(name: string): (() => Value) | undefined;
  /** What `this` is. */
  readonly row?: RecordValue;
}

/** The record's fields and `this`, over `outer`. */
export function rowScope(record: RecordValue, outer: Scope): Scope {
  return new RowScope(record, outer);
}

/** For checking a formula once, before it is evaluated in the `rowScope` of each row. */
export function rowTypeScope(type: RecordType, outer: Scope): Scope {
  return new RowScope({ kind: 'record', type, get: () => undefined }, outer);
}

/** Variables, over `outer`. */
export function withNames(variables: ReadonlyMap<string, { type: Type; value: Value }>, outer: Scope): Scope {
  return {
    shared: outer.shared,
    row: outer.row,
    names: () => [...variables.keys(), ...outer.names()],
    isLocal: (name) => variables.has(name) || outer.isLocal(name),
    ownerOf: (name) => (variables.has(name) ? undefined : outer.ownerOf(name)),
    typeOf: (name) => variables.get(name)?.type ?? outer.typeOf(name),
    get: (name, at) => (variables.has(name) ? variables.get(name)?.value : outer.get(name, at)),
  };
}

class RowScope implements Scope {
  readonly shared: Shared;

  constructor(
    readonly row: RecordValue,
    private readonly outer: Scope,
  ) {
    this.shared = outer.shared;
  }

  names(): string[] {
    return [...this.row.type.fields.keys(), 'this', ...this.outer.names()];
  }

  isLocal(name: string): boolean {
    return name === 'this' || this.row.type.fields.has(name) || this.outer.isLocal(name);
  }

  ownerOf(name: string): Owner {
    if (name === 'this') return undefined;
    return this.row.type.fields.has(name) ? this.row.type : this.outer.ownerOf(name);
  }

  typeOf(name: string): Type | undefined {
    if (name === 'this') return this.row.type;
    return this.row.type.fields.get(name) ?? this.outer.typeOf(name);
  }

  get(name: string, at: Span): Value | undefined {
    if (name === 'this') return this.row;
    return this.row.type.fields.has(name) ? this.row.get(name) : this.outer.get(name, at);
  }
}
