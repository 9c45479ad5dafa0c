/** Functions that make one value from many. Each takes a list, several values, or a list and a formula for its items. */
import { meanOf, overOutcomes } from '../dice.ts';
import { fail } from '../fault.ts';
import { add, tidy } from '../numbers.ts';
import { allAre, rollsApart } from '../spread.ts';
import { childrenOf, type Node, quoted, spanOf } from '../syntax.ts';
import { asList, asNumber, type Frame, faulty, finite, flattened, mistyped, type Term } from '../term.ts';
import { diceOf, flatItem, single } from '../types.ts';
import { BOOLEAN, type Dice, isDice, NUMBER, type Type, UNKNOWN, type Value } from '../value.ts';
import { allInputs, applied, type Builtin, type Call, listInput, MANY, mapped, ofOne } from './builtin.ts';

type Reduce = (values: readonly Value[], at: Node) => Value;

export const TOTAL_FUNCTIONS: Record<string, Builtin> = {
  sum: total('sum(staff.copies)', NUMBER, sum),
  min: total('min(staff.cost)', NUMBER, least, (dice, at) => least([...dice.ways.keys()], at)),
  max: total('max(staff.cost)', NUMBER, greatest, (dice, at) => greatest([...dice.ways.keys()], at)),
  mean: total('mean(2d6)', NUMBER, (values, at) => tidy(sum(values, at) / some(values, at).length), meanOf),
  all: total(
    'all(staff.cost <= 5)',
    BOOLEAN,
    (values) => values.every(isTrue),
    (dice) => !dice.ways.has(false),
  ),
  any: total(
    'any(staff.cost = 0)',
    BOOLEAN,
    (values) => values.some(isTrue),
    (dice) => dice.ways.has(true),
  ),
  count: { usage: 'count(staff where power > 2)', inputs: [1, 1], check: checkCount },
};

/** `ofRoll` is what the function makes of a lone roll. Among other inputs, a roll makes the result a roll. */
function total(usage: string, type: Type, reduce: Reduce, ofRoll?: (dice: Dice, at: Node) => Value): Builtin {
  const check = (call: Call): Term => {
    const { node, context } = call;
    const parts = inputsOf(call);
    const hint = single(call.first.type).kind === 'record' ? `name a field, as in \`${usage}\`` : undefined;
    if (!allAre(parts, type, node.name, context, hint) || !rollsApart(node, parts, context))
      return faulty(node, context);
    const rolls = parts.filter((part) => flatItem(part.type).kind === 'dice');
    const numbers = [...parts.keys()].filter((index) => parts[index]?.type.kind === 'number');
    const isLoneRoll = ofRoll && node.inputs.length === 1 && call.first.type.kind === 'dice';
    const mayRoll = !isLoneRoll && parts.some((part) => part.type.kind === 'unknown');
    const result = rolls.length > 0 && !isLoneRoll ? diceOf(type) : type;

    return applied(call, parts, mayRoll ? UNKNOWN : result, (inputs, { budget }: Frame) => {
      const first = inputs[0];
      if (isLoneRoll && isDice(first)) {
        budget.spend(first.ways.size, node);
        return ofRoll(first, node);
      }
      // A blank is left out of a list, but is an error as one of several inputs, as it is in `a + b`.
      for (const index of numbers) asNumber(inputs[index] ?? null, (parts[index] as Term).node);
      const values = numbers.length === inputs.length ? inputs : flattened(inputs, budget, node);
      if (rolls.length === 0) return reduce(values, node);
      const apply = (fallen: readonly Value[]): Value => {
        budget.spend(fallen.length, node);
        return reduce(fallen, node);
      };
      return overOutcomes(values, apply, budget, node);
    });
  };
  return { usage, inputs: [1, MANY], check };
}

/** In `sum(staff, copies * cost)` and `sum(range(1, 4), it * it)` the second input runs once for each item. */
function inputsOf(call: Call): Term[] {
  const { first, rest } = call;
  const [formula] = rest;
  const isRows =
    first.type.kind === 'unknown' ||
    (first.type.kind === 'list' && first.type.of.kind !== 'number' && first.type.of.kind !== 'boolean');
  if (!formula || rest.length > 1 || !(isRows || (first.type.kind === 'list' && mentionsItem(formula))))
    return allInputs(call);
  if (first.type.kind === 'unknown') return [first, { ...mapped(call, formula), type: UNKNOWN }];
  const each = mapped(call, formula);
  // A blank condition is false, and must not be left out as a blank number is.
  const run = (frame: Frame): Value => asList(each.run(frame)).map((value) => value ?? false);
  return [each.perItem?.type.kind === 'boolean' ? { ...each, run } : each];
}

function mentionsItem(node: Node): boolean {
  if (node.kind === 'where') return mentionsItem(node.list);
  return node.kind === 'name' ? node.name === 'it' : childrenOf(node).some(mentionsItem);
}

function checkCount(call: Call): Term {
  const { first, node, context } = call;
  if (first.type.kind === 'list' && first.type.of.kind === 'boolean' && first.node.kind === 'binary') {
    const hint = 'it would count the false ones too; write it as in `count(staff where power > 2)`';
    return mistyped(context, first, node.name, 'the things to count', hint);
  }
  return ofOne(call, listInput(call).list, NUMBER, (list) => asList(list).length);
}

function isTrue(value: Value): boolean {
  return value === true;
}

function sum(values: readonly Value[], at: Node): number {
  return finite(
    values.reduce<number>((soFar, value) => add(soFar, asNumber(value, at)), 0),
    at,
  );
}

function least(values: readonly Value[], at: Node): number {
  return some(values, at).reduce<number>((soFar, value) => Math.min(soFar, asNumber(value, at)), Infinity);
}

function greatest(values: readonly Value[], at: Node): number {
  return some(values, at).reduce<number>((soFar, value) => Math.max(soFar, asNumber(value, at)), -Infinity);
}

function some(values: readonly Value[], at: Node): readonly Value[] {
  if (values.length > 0) return values;
  const hint = 'test the list first with `count(...) > 0`, or add a value to fall back on, as in `max(staff.cost, 0)`';
  return fail('formula-value', spanOf(at), `${quoted(at)} has no result, because the list is empty`, hint);
}
