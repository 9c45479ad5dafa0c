import type { Assets } from '../../assets/assets.ts';
import type { Span } from '../../diagnostics/diagnostic.ts';
import { LIMITS, type LimitName, reportLimit } from '../../diagnostics/limits.ts';
import type { Problems } from '../../diagnostics/problems.ts';
import { rowScope, rowTypeScope, withNames } from '../../formula/formula.ts';
import type { Scope } from '../../formula/scope.ts';
import { isList, isRecord, type RecordValue, type Type, type Value } from '../../formula/value.ts';
import type { Game, Row } from '../../game/game.ts';
import type { Origin, Output } from './output.ts';
import type { TemplateFile } from './source.ts';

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

/** What a block adds to the names around it. `T` is `Type` while a template is checked and `Datum` while it runs. */
export interface Level<T> {
  readonly outer?: Level<T>;
  /** Block parameters, a partial's arguments, and names that start with `@`. */
  readonly names: ReadonlyMap<string, T>;
  /** What `this` is, where the block changes it. */
  readonly context?: T;
}

/** What a template needs from the build that it is part of. */
export interface Host {
  readonly game: Game;
  readonly assets: Assets;
  readonly problems: Problems;
  /** Finds, reads and checks a partial, once. A name that came from data is reported at `blamed`. */
  partial(name: string, at: Span, blamed?: Span): TemplateFile | undefined;
}

/** Where a tag stands, as known before any row is. */
export interface Site {
  readonly host: Host;
  readonly file: TemplateFile;
  readonly level: Level<Type>;
  /** The partials that led here, outermost first. */
  readonly calls: readonly { readonly program: hbs.AST.Program; readonly span: Span }[];
  /** The content handed to the partial that this site is in. */
  readonly handed?: { readonly program: hbs.AST.Program; readonly site: Site };
  /** Partials defined by `{{#*inline}}`. */
  readonly inlines: ReadonlyMap<string, TemplateFile>;
  readonly depth: number;
  readonly budget: Budget;
}

/** One template being filled in for one row. */
export interface Run {
  readonly output: Output;
  readonly budget: Budget;
  readonly row?: Row;
  /** Prints `game.version` as a blank, to tell what else is on a face. */
  readonly hidesVersion: boolean;
  readsVersion: boolean;
  /** A value could not be had, for a reason that is already reported. */
  isIncomplete: boolean;
}

export type Render = (level: Level<Datum>, run: Run) => void;

export interface Expression {
  readonly type: Type;
  readonly span: Span;
  /** Set where the value is typed in the template. */
  readonly literal?: Value;
  evaluate(level: Level<Datum>, run: Run): Datum;
}

/** Unwinds a template that went over a limit, which is reported by then. */
export class OverLimit extends Error {}

export function exceed(problems: Problems, limit: LimitName, span: Span, hint: string): never {
  reportLimit(problems, limit, span, 'this face', hint);
  throw new OverLimit();
}

/** Counts loop turns and partial calls. */
export class Budget {
  #spent = 0;

  spend(amount: number, span: Span, problems: Problems): void {
    this.#spent += amount;
    if (this.#spent <= LIMITS.templateLoops.most) return;
    exceed(problems, 'templateLoops', span, 'loop over fewer things, or draw a repeating pattern as a background');
  }
}

function isRow(record: RecordValue): record is Row {
  return 'spanOf' in record;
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

function formulaNames(level: Level<Type>, values?: Level<Datum>): Map<string, { type: Type; value: Value }> {
  const names = new Map<string, { type: Type; value: Value }>();
  for (const [name, type] of level.names) {
    if (!name.startsWith('@')) names.set(name, { type, value: values?.names.get(name)?.value ?? null });
  }
  if (level.context && level.context.kind !== 'record') {
    names.set('this', { type: level.context, value: values?.context?.value ?? null });
  }
  return names;
}

/** The names that a formula sees at a level: for checking, or with `values` for evaluating. */
export function formulaScope(game: Game, level: Level<Type> | undefined, values?: Level<Datum>): Scope {
  if (!level) return game.scope;
  let scope = formulaScope(game, level.outer, values?.outer);
  const record = values?.context?.value ?? null;
  if (isRecord(record)) scope = rowScope(record, scope);
  else if (level.context?.kind === 'record') scope = rowTypeScope(level.context, scope);
  const names = formulaNames(level, values);
  return names.size > 0 ? withNames(names, scope) : scope;
}
