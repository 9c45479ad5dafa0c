/** An operation on single values spreads over lists, item by item, and over dice, outcome by outcome. */
import { counted } from '../diagnostics/wording.ts';
import { overOutcomes } from './dice.ts';
import { fail } from './fault.ts';
import { type Node, quoted, spanOf } from './syntax.ts';
import { type Context, type Frame, faulty, mistyped, reject, runAll, type Term } from './term.ts';
import { diceOf, fits, single } from './types.ts';
import { describeType, isDice, isList, listOf, type Type, UNKNOWN, type Value } from './value.ts';

/** With one part, `second` is blank. */
type Work = (first: Value, second: Value, frame: Frame) => Value;

export function spreadTerm(node: Node, parts: readonly Term[], result: Type, work: Work, context: Context): Term {
  const type = spreadType(parts, result);
  const list = parts.find((part) => part.type.kind === 'list');
  if (list && parts.some((part) => part.type.kind === 'dice')) {
    const message = `${quoted(node)} mixes a list with a dice roll`;
    return reject(
      context,
      'formula-type',
      node,
      message,
      'take the rows one at a time, as in `each(rows, mean(d6 + power))`',
    );
  }
  if (!rollsApart(node, parts, context)) return faulty(node, context);
  const spreads = type !== result || parts.some((part) => single(part.type).kind === 'unknown');
  const run = spreads ? spreading(parts, work, node) : direct(parts, work, node);
  return { node, type, parts, spreadOver: parts, run };
}

function spreading(parts: readonly Term[], work: Work, node: Node): Term['run'] {
  const runs = parts.map((part) => part.run);
  return (frame) => {
    frame.budget.spend(1, node);
    return spread(runAll(runs, frame), work, frame, node);
  };
}

function direct(parts: readonly Term[], work: Work, node: Node): Term['run'] {
  const [first, second] = parts as [Term, Term?];
  const runFirst = first.run;
  const runSecond = second?.node.kind === 'literal' ? undefined : second?.run;
  const typed = second?.node.kind === 'literal' ? second.node.value : null;
  return (frame) => {
    frame.budget.spend(1, node);
    return work(runFirst(frame), runSecond ? runSecond(frame) : typed, frame);
  };
}

/** Reports each part whose single values are not of the `expected` type. */
export function allAre(parts: readonly Term[], expected: Type, user: string, context: Context, hint?: string): boolean {
  const wrong = parts.filter((part) => !fits(single(part.type), expected));
  for (const part of wrong) mistyped(context, part, user, describeType(expected), hint);
  return wrong.length === 0;
}

/**
 * Rolls that meet are taken to fall apart from each other. That would be a silent guess for `roll > 2 and roll < 5`,
 * so a named roll may not meet itself.
 */
export function rollsApart(node: Node, parts: readonly Term[], context: Context): boolean {
  const seen = new Set<string>();
  for (const part of parts) {
    for (const name of new Set(namedRolls(part))) {
      if (seen.has(name)) {
        const hint =
          'for one roll, give it to a named formula that uses its input twice; for two, write `rolls(2, ...)`';
        reject(
          context,
          'formula-roll-reused',
          node,
          `${name} is used twice here, which could mean one roll or two`,
          hint,
        );
        return false;
      }
      seen.add(name);
    }
  }
  return true;
}

function namedRolls({ node, type, parts }: Term): string[] {
  if (type.kind !== 'dice') return [];
  return node.kind === 'name' || node.kind === 'field' ? [quoted(node)] : parts.flatMap(namedRolls);
}

function spreadType(parts: readonly Term[], result: Type): Type {
  const shaped = (type: Type): Type => {
    if (type.kind === 'list') return listOf(shaped(type.of));
    return type.kind === 'dice' ? diceOf(result) : result;
  };
  const depth = (type: Type): number => (type.kind === 'list' ? 1 + depth(type.of) : Number(type.kind === 'dice') / 2);
  if (parts.some((part) => part.type.kind === 'unknown')) return UNKNOWN;
  return shaped(parts.reduce((deepest, { type }) => (depth(type) > depth(deepest) ? type : deepest), result));
}

function spread(values: readonly Value[], work: Work, frame: Frame, node: Node): Value {
  const lists = values.filter(isList);
  const [first] = lists;
  if (!first) {
    const apply = (fallen: readonly Value[]): Value => work(fallen[0] ?? null, fallen[1] ?? null, frame);
    return values.some(isDice) ? overOutcomes(values, apply, frame.budget, node) : apply(values);
  }
  const other = lists.find((list) => list.length !== first.length);
  if (other) {
    const message = `${quoted(node)} pairs a list of ${counted(first.length, 'item')} with one of ${other.length}`;
    fail(
      'formula-value',
      spanOf(node),
      message,
      'lists leave out blanks; go row by row, as in `sum(rows, copies * cost)`',
    );
  }
  frame.budget.list(first.length, node);
  frame.budget.spend(first.length * values.length, node);
  return first.map((_, index) => {
    const across = values.map((value) => (isList(value) ? (value[index] ?? null) : value));
    return spread(across, work, frame, node);
  });
}
