import { checkComparison } from './comparisons.ts';
import { fail } from './fault.ts';
import { add, tidy } from './numbers.ts';
import { allAre, spreadTerm } from './spread.ts';
import { type Node, type NodeOf, quoted, spanOf } from './syntax.ts';
import { asNumber, type Context, type Frame, faulty, finite, type Term } from './term.ts';
import { single } from './types.ts';
import { BOOLEAN, NUMBER, type Value } from './value.ts';

const CONDITION_HINT =
  'compare it with something, as in `power > 0`; each side of `and` and `or` is a whole comparison';

export function checkUnary(node: NodeOf<'unary'>, context: Context): Term {
  const parts = [context.check(node.of, context)];
  if (node.operator === 'not') {
    if (!allAre(parts, BOOLEAN, 'not', context, CONDITION_HINT)) return faulty(node, context);
    return spreadTerm(node, parts, BOOLEAN, (value) => value !== true, context);
  }
  if (!allAre(parts, NUMBER, node.operator, context)) return faulty(node, context);
  const sign = node.operator === '-' ? -1 : 1;
  return spreadTerm(node, parts, NUMBER, (value) => sign * asNumber(value, node.of) + 0, context);
}

export function checkBinary(node: NodeOf<'binary'>, context: Context): Term {
  const [left, right] = [context.check(node.left, context), context.check(node.right, context)];
  switch (node.operator) {
    case 'and':
    case 'or':
      return checkLogic(node, left, right, context);
    case '+':
      return checkArithmetic(node, [left, right], add, context);
    case '-':
      return checkArithmetic(node, [left, right], (a, b) => add(a, -b), context);
    case '*':
      return checkArithmetic(node, [left, right], (a, b) => tidy(a * b), context);
    case '/':
      return checkArithmetic(node, [left, right], (a, b) => tidy(a / divisor(b, node.right)), context);
    default:
      return checkComparison(node, left, right, context);
  }
}

export function divisor(value: number, from: Node): number {
  if (value !== 0) return value;
  const message = from.kind === 'literal' ? 'cannot divide by 0' : `cannot divide by ${quoted(from)}, which is 0`;
  return fail('formula-value', spanOf(from), message, 'deal with that case first, as in `if(b = 0, 0, a / b)`');
}

function checkArithmetic(
  node: NodeOf<'binary'>,
  parts: readonly Term[],
  work: (a: number, b: number) => number,
  context: Context,
): Term {
  const joinsText = node.operator === '+' && parts.some((part) => single(part.type).kind === 'text');
  const hint = joinsText ? 'to join text, write `text(a, b)`' : undefined;
  // One report is enough where both sides are text.
  if (!parts.every((part) => allAre([part], NUMBER, node.operator, context, hint))) return faulty(node, context);
  const apply = (a: Value, b: Value): number => finite(work(asNumber(a, node.left), asNumber(b, node.right)), node);
  return spreadTerm(node, parts, NUMBER, apply, context);
}

/** A blank counts as false. With single values the right side runs only if it matters, so the left can guard it. */
function checkLogic(node: NodeOf<'binary'>, left: Term, right: Term, context: Context): Term {
  if (!allAre([left, right], BOOLEAN, node.operator, context, CONDITION_HINT)) return faulty(node, context);
  const decisive = node.operator === 'or';
  const work = (a: Value, b: Value): boolean => (decisive ? a === true || b === true : a === true && b === true);
  const term = spreadTerm(node, [left, right], BOOLEAN, work, context);
  if (term.type !== BOOLEAN) return term;
  const [runLeft, runRight] = [left.run, right.run];
  const run = (frame: Frame): boolean => {
    frame.budget.spend(1, node);
    return (runLeft(frame) === true) === decisive ? decisive : runRight(frame) === true;
  };
  return { ...term, run };
}
