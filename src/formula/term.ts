import type { DiagnosticCode } from '../diagnostics/codes/index.ts';
import type { Problems } from '../diagnostics/problems.ts';
import type { Budget } from './budget.ts';
import { ALREADY_REPORTED, fail } from './fault.ts';
import { showValue } from './format.ts';
import type { Scope } from './scope.ts';
import { type Extent, type Node, quoted, spanOf } from './syntax.ts';
import { describeType, isList, type Type, UNKNOWN, type Value } from './value.ts';

/** A checked part of a formula, ready to run. */
export interface Term {
  readonly node: Node;
  readonly type: Type;
  /** The terms that run in the same frame as this one. */
  readonly parts: readonly Term[];
  /** Of a call to a named formula. */
  readonly body?: Term;
  /** Of `where` and its like: what runs once for each item. */
  readonly perItem?: Term;
  /** Of `sort`: its keys, which run once for each item. */
  readonly keys?: readonly Term[];
  /** Of an operation on single values: the parts whose lists it goes through side by side. */
  readonly spreadOver?: readonly Term[];
  /** Of a name that stands for one of the frame's inputs or items, or for a field of that item. */
  readonly reads?: { readonly from: 'inputs' | 'items'; readonly at: number };
  /** Of the cards of a hand: what gives that hand. */
  readonly hand?: Term;
  /** It is the same for every item of the innermost list that is being gone through. */
  readonly ignoresItem?: boolean;
  /** Of a whole formula: it reads something that changes while a game is played. */
  readonly isLive?: boolean;
  run(frame: Frame): Value;
}

/** What a running term can see. */
export interface Frame {
  readonly scope: Scope;
  readonly budget: Budget;
  /** Of the named formula that is running. */
  readonly inputs: readonly Value[];
  /** The current item of each list that is being gone through, outermost first. */
  readonly items: Value[];
  /** The cards that each hand holds, while a question about it runs. */
  readonly hands?: ReadonlyMap<Term, readonly Value[]>;
}

/** What a term can see while it is checked: the types of what its `Frame` will hold. */
export interface Context {
  readonly scope: Scope;
  readonly problems: Problems;
  readonly inputs: ReadonlyMap<string, Type>;
  readonly items: readonly { readonly type: Type; uses: number }[];
  /** Counts the uses of inputs and of the scope's local names, notes whether anything was faulty, and lists the hands of which nothing is yet asked. */
  readonly tally: { uses: number; failed: boolean; isLive: boolean; readonly hands: Term[] };
  check(node: Node, context: Context): Term;
}

/** Stands in for a part whose fault is reported, so that the rest can still be checked. */
export function faulty(node: Node, context: Context): Term {
  context.tally.failed = true;
  return { node, type: UNKNOWN, parts: [], run: () => known(undefined) };
}

export function reject(
  context: Context,
  code: DiagnosticCode,
  at: Node,
  message: string,
  hint?: string,
  mark?: Extent,
): Term {
  context.problems.error(code, spanOf(mark ?? at), message, { hint });
  return faulty(at, context);
}

/** Reports that `term` is not what `user`, an operator or function, needs. */
export function mistyped(context: Context, term: Term, user: string, needs: string, hint?: string): Term {
  const message = `${quoted(term.node)} is ${describeType(term.type)}, but \`${user}\` needs ${needs}`;
  return reject(context, 'formula-type', term.node, message, hint ?? `give it ${needs}`);
}

/** Checks `node` as it will run for each item of a list. */
export function checkPerItem(node: Node, item: Type, context: Context): Term {
  const before = context.tally.hands.length;
  const term = context.check(node, { ...context, items: [...context.items, { type: item, uses: 0 }] });
  if (!restsOnHand(term)) return refuseUnasked(term, before, context);
  const message = `${quoted(node)} would draw a new hand for each item`;
  return reject(
    context,
    'formula-roll-reused',
    node,
    message,
    'to ask them all of one hand, give it to a named formula',
  );
}

function restsOnHand({ type, parts, body }: Term): boolean {
  return type.kind === 'dice' && (type.of.kind === 'list' || parts.some(restsOnHand) || (!!body && restsOnHand(body)));
}

/** Refuses the cards of a hand where no question is asked of them. `before` is how many hands were open without them. */
export function refuseUnasked(term: Term, before: number, context: Context): Term {
  if (context.tally.hands.splice(before).length === 0) return term;
  const hint = 'make a number or a condition of it, as in `chance(sum(hand(deck, 5).coins) >= 5)`';
  return reject(context, 'formula-type', term.node, `${quoted(term.node)} differs from one hand to the next`, hint);
}

export function runAll(runs: readonly Term['run'][], frame: Frame): Value[] {
  const values = new Array<Value>(runs.length);
  for (let index = 0; index < runs.length; index++) values[index] = (runs[index] as Term['run'])(frame);
  return values;
}

export function runPerItem(term: Term, items: readonly Value[], frame: Frame): Value[] {
  frame.budget.spend(items.length, term.node);
  const inner = frameWithin(frame);
  const { run } = term;
  return items.map((item) => {
    inner.items[frame.items.length] = item;
    return run(inner);
  });
}

/** With room for the item of one more list. */
export function frameWithin({ scope, budget, inputs, items, hands }: Frame): Frame {
  return { scope, budget, inputs, items: items.length === 0 ? [null] : [...items, null], hands };
}

/** Keeps the formula around it from being worked out only once. */
export function noteLive({ tally }: Context): void {
  tally.uses += 1;
  tally.isLive = true;
}

export function known(value: Value | undefined): Value {
  if (value === undefined) throw ALREADY_REPORTED;
  return value;
}

export function asNumber(value: Value, from: Node): number {
  if (typeof value === 'number') return value;
  if (value !== null) return failValue(from, value, 'a number');
  const hint = 'fill it in, give the field a `default:`, or test it first with `blank(...)`';
  return fail('formula-blank', spanOf(from), `${quoted(from)} is blank where a number is needed`, hint);
}

export function asWhole(value: Value, from: Node, least = Number.NEGATIVE_INFINITY): number {
  const number = asNumber(value, from);
  if (Number.isInteger(number) && number >= least) return number;
  return failValue(from, value, Number.isFinite(least) ? `a whole number from ${least} up` : 'a whole number');
}

/** A blank is an empty list. */
export function asList(value: Value): readonly Value[] {
  if (isList(value)) return value;
  return value === null ? [] : [value];
}

/** The values in one list, with inner lists opened and blanks left out. */
export function flattened(values: readonly Value[], budget: Budget, at: Node): Value[] {
  const flat: Value[] = [];
  openInto(flat, values, budget, at);
  return flat;
}

function openInto(flat: Value[], list: readonly Value[], budget: Budget, at: Node): void {
  budget.list(list.length, at, flat.length);
  for (const value of list) {
    if (isList(value)) openInto(flat, value, budget, at);
    else if (value !== null) flat.push(value);
  }
}

export function failValue(from: Node, value: Value, needed: string): never {
  const message = `${quoted(from)} is ${showValue(value)} where ${needed} is needed`;
  return fail('formula-value', spanOf(from), message, `make it ${needed}`);
}

export function finite(result: number, at: Node): number {
  if (Number.isFinite(result)) return result;
  return fail('formula-value', spanOf(at), `${quoted(at)} has no result that a number can hold`, 'use smaller numbers');
}
