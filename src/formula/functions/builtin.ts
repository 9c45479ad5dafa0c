import type { Node, NodeOf } from '../syntax.ts';
import { asList, type Context, checkPerItem, type Frame, mistyped, runAll, runPerItem, type Term } from '../term.ts';
import { fits } from '../types.ts';
import { describeType, listOf, type Type, UNKNOWN, type Value } from '../value.ts';

/** A call with as many inputs as its function takes, which is at least one. */
export interface Call {
  readonly node: NodeOf<'call'>;
  readonly first: Term;
  /** Not yet checked, as some functions run them once for each item of the first. */
  readonly rest: readonly Node[];
  readonly context: Context;
}

export interface Builtin {
  /** How to write it, for hints. */
  readonly usage: string;
  readonly inputs: readonly [least: number, most: number];
  check(call: Call): Term;
}

export const MANY = Number.POSITIVE_INFINITY;

export function allInputs({ first, rest, context }: Call): Term[] {
  return [first, ...rest.map((node) => context.check(node, context))];
}

/** The term, or after a report a stand-in for it. */
export function expect(term: Term, type: Type, { node, context }: Call, hint?: string): Term {
  if (fits(term.type, type)) return term;
  const needs = type.kind === 'list' && type.of.kind === 'unknown' ? 'a list' : describeType(type);
  return mistyped(context, term, node.name, needs, hint);
}

/** The first input, which must be a list, and the type of its items. */
export function listInput(call: Call): { readonly list: Term; readonly item: Type } {
  const list = expect(call.first, listOf(UNKNOWN), call);
  return { list, item: list.type.kind === 'list' ? list.type.of : UNKNOWN };
}

/** The list of what `formula` gives for each item of the first input. */
export function mapped(call: Call, formula: Node): Term {
  const { list, item } = listInput(call);
  const perItem = checkPerItem(formula, item, call.context);
  const run = (frame: Frame): Value => runPerItem(perItem, asList(list.run(frame)), frame);
  return { node: formula, type: listOf(perItem.type), parts: [list], perItem, run };
}

/** A call that runs all its inputs, and then `work`. */
export function applied(
  { node }: Call,
  parts: readonly Term[],
  type: Type,
  work: (values: readonly Value[], frame: Frame) => Value,
): Term {
  const runs = parts.map((part) => part.run);
  const run = (frame: Frame): Value => {
    frame.budget.spend(parts.length, node);
    return work(runAll(runs, frame), frame);
  };
  return { node, type, parts, run };
}

/** A call that makes something of one input, as a whole. */
export function ofOne({ node }: Call, part: Term, type: Type, work: (value: Value) => Value): Term {
  const { run: runPart } = part;
  const run = (frame: Frame): Value => {
    frame.budget.spend(1, node);
    return work(runPart(frame));
  };
  return { node, type, parts: [part], run };
}
