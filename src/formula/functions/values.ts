/** Functions of single numbers and texts, and `if`. */
import { ENGLISH } from '../../language/own-words.ts';
import { weightOf } from '../comparisons.ts';
import { overOutcomes } from '../dice.ts';
import { formatValue } from '../format.ts';
import { ceil, floor, modulo, round, tidy } from '../numbers.ts';
import { divisor } from '../operators.ts';
import { allAre, rollsApart, spreadTerm } from '../spread.ts';
import { type Node, quoted, spanOf } from '../syntax.ts';
import { asList, asNumber, asWhole, type Frame, faulty, finite, mistyped, reject, type Term } from '../term.ts';
import { commonType, diceOf, single } from '../types.ts';
import { BOOLEAN, describeType, isList, NUMBER, TEXT, type Type, UNKNOWN, type Value } from '../value.ts';
import { allInputs, applied, type Builtin, type Call, expect, listInput, MANY, ofOne } from './builtin.ts';

export const VALUE_FUNCTIONS: Record<string, Builtin> = {
  round: numeric('round(7 / 2)', [1, 2], (value, digits, from) => round(value, asWhole(digits, from))),
  floor: numeric('floor(7 / 2)', [1, 1], floor),
  ceil: numeric('ceil(7 / 2)', [1, 1], ceil),
  abs: numeric('abs(-2)', [1, 1], Math.abs),
  mod: numeric('mod(7, 2)', [2, 2], (value, by, from) => modulo(value, divisor(by, from))),
  pow: numeric('pow(2, 3)', [2, 2], (value, power) => tidy(value ** power)),
  if: { usage: 'if(condition, then, otherwise)', inputs: [3, 3], check: checkIf },
  blank: { usage: 'blank(field)', inputs: [1, 1], check: checkBlank },
  contains: textual('contains(text, "draw")', 2, BOOLEAN, (text, part) =>
    text.toLowerCase().includes(part.toLowerCase()),
  ),
  length: textual('length(name)', 1, NUMBER, (text) => [...text].length),
  text: { usage: 'text("Level ", rank)', inputs: [1, MANY], check: checkText },
  plural: { usage: 'plural(count, "card", "cards")', inputs: [2, 7], check: checkPlural },
  join: { usage: 'join(staff.name, ", ", " and ")', inputs: [1, 3], check: checkJoin },
};

function numeric(
  usage: string,
  inputs: Builtin['inputs'],
  work: (first: number, second: number, secondFrom: Node) => number,
): Builtin {
  const check = (call: Call): Term => {
    const { node, first, rest, context } = call;
    const parts = allInputs(call);
    if (!allAre(parts, NUMBER, node.name, context)) return faulty(node, context);
    const [second = node] = rest;
    const apply = (a: Value, b: Value): number =>
      finite(work(asNumber(a, first.node), rest.length > 0 ? asNumber(b, second) : 0, second), node);
    return spreadTerm(node, parts, NUMBER, apply, context);
  };
  return { usage, inputs, check };
}

function textual(usage: string, count: number, result: Type, work: (first: string, second: string) => Value): Builtin {
  const check = (call: Call): Term => {
    const { node, context } = call;
    const parts = allInputs(call);
    const hint = 'give it text; for a list, write `count(list)` or `value in list`';
    if (!allAre(parts, TEXT, node.name, context, hint)) return faulty(node, context);
    const apply = (a: Value, b: Value, { budget }: Frame): Value => {
      const [first, second] = [formatValue(a), formatValue(b)];
      budget.spend((first.length + second.length) >> 4, node);
      return work(first, second);
    };
    return spreadTerm(node, parts, result, apply, context);
  };
  return { usage, inputs: [count, count], check };
}

function checkBlank(call: Call): Term {
  const isBlank = (value: Value): boolean => value === null || value === '' || (isList(value) && value.length === 0);
  return ofOne(call, call.first, BOOLEAN, isBlank);
}

/** Only the branch that is chosen runs. */
function checkIf(call: Call): Term {
  const { node, first, context } = call;
  const [, then = first, otherwise = first] = allInputs(call);
  const hint =
    first.type.kind === 'list'
      ? 'wrap it in `all(...)` or `any(...)`, or go row by row with `each(rows, if(...))`'
      : undefined;
  const condition =
    first.type.kind === 'dice' && first.type.of.kind === 'boolean' ? first : expect(first, BOOLEAN, call, hint);
  const isFaulty = then.type.kind === 'unknown' || otherwise.type.kind === 'unknown';
  const type = isFaulty ? UNKNOWN : commonType(then.type, otherwise.type);
  if (!type) {
    const message = `${quoted(then.node)} is ${describeType(then.type)}, but ${quoted(otherwise.node)} is ${describeType(otherwise.type)}`;
    return reject(
      context,
      'formula-type',
      otherwise.node,
      message,
      'make both results of `if` the same kind; `text(...)` turns a number into text',
    );
  }
  const isRolled = condition.type.kind === 'dice';
  if (isRolled && (type.kind === 'list' || single(type).kind === 'record')) {
    return mistyped(context, then, 'if', 'a number, text, or true or false when a roll decides');
  }
  if (![then, otherwise].every((branch) => rollsApart(node, [condition, branch], context)))
    return faulty(node, context);

  const result = isRolled ? diceOf(type) : type;
  const [test, runThen, runOtherwise, mayRoll] = [condition.run, then.run, otherwise.run, result.kind === 'dice'];
  const choose = (holds: Value, frame: Frame): Value => (holds === true ? runThen(frame) : runOtherwise(frame));
  const run = (frame: Frame): Value => {
    frame.budget.spend(1, node);
    const value = test(frame);
    // Where either branch is a roll, the other becomes a roll with one outcome.
    return mayRoll
      ? overOutcomes([value], ([holds = null]) => choose(holds, frame), frame.budget, node)
      : choose(value, frame);
  };
  return { node, type: condition.type.kind === 'unknown' ? UNKNOWN : result, parts: [condition, then, otherwise], run };
}

function checkText(call: Call): Term {
  const parts = allInputs(call);
  const { compositions } = call.context.scope.shared;
  return applied(call, parts, TEXT, (values, frame) => {
    const text = joinTexts(values, '', '', frame, call.node);
    compositions?.noteJoined(text, values, (index) => parts[index]?.node.kind === 'literal', spanOf(call.node));
    return text;
  });
}

function checkPlural(call: Call): Term {
  const parts = allInputs(call).map((part, index) => expect(part, index === 0 ? NUMBER : TEXT, call));
  return applied(call, parts, TEXT, ([count = null, ...forms]) => {
    const { words = ENGLISH } = call.context.scope.shared;
    return words.plural(asNumber(count, call.first.node), forms.map(formatValue));
  });
}

function checkJoin(call: Call): Term {
  const separators = allInputs(call)
    .slice(1)
    .map((part) => expect(part, TEXT, call));
  return applied(call, [listInput(call).list, ...separators], TEXT, ([list = null, ...given], frame) => {
    const [between = ', ', beforeLast = between] = given.map(formatValue);
    const text = joinTexts(asList(list), between, beforeLast, frame, call.node);
    call.context.scope.shared.compositions?.noteList(text, asList(list), between, beforeLast, spanOf(call.node));
    return text;
  });
}

function joinTexts(values: readonly Value[], between: string, beforeLast: string, { budget }: Frame, at: Node): string {
  let joined = '';
  const append = (value: Value, separator: string): void => {
    if (isList(value)) {
      append(null, separator);
      for (const [index, item] of value.entries()) append(item, index > 0 ? ', ' : '');
      return;
    }
    const piece = separator + formatValue(value);
    budget.text(piece.length, at, joined.length);
    joined += piece;
  };
  budget.spend(weightOf(values), at);
  for (const [index, value] of values.entries()) {
    append(value, index === 0 ? '' : index === values.length - 1 ? beforeLast : between);
  }
  return joined;
}
