import type { Problems } from '../diagnostics/problems.ts';
import { checkDiceSize, standardDice } from './dice.ts';
import { attempt } from './fault.ts';
import { checkCall } from './functions/call.ts';
import { asked, drawn } from './hand/question.ts';
import { checkBinary, checkUnary } from './operators.ts';
import { checkField, checkName } from './paths.ts';
import type { Scope } from './scope.ts';
import { type Node, type NodeOf, quoted } from './syntax.ts';
import { type Context, type Frame, flattened, refuseUnasked, reject, type Term } from './term.ts';
import { commonType, diceOf, flatItem } from './types.ts';
import { BOOLEAN, describeType, listOf, NUMBER, TEXT, type Type, UNKNOWN, type Value } from './value.ts';
import { checkWhere } from './where.ts';

/** Checks the names and types of a whole formula, or of a named formula's body given the types of its inputs. */
export function checkWhole(
  node: Node,
  scope: Scope,
  inputs: ReadonlyMap<string, Type>,
  problems: Problems,
): Term | undefined {
  const tally = { uses: 0, failed: false, isLive: false, hands: [] };
  const context: Context = { scope, problems, inputs, items: [], tally, check };
  const checked = attempt(() => scope.shared.budget.inside(node, (within) => check(node, within), context), problems);
  // A whole hand can be given a name, as a roll can.
  const term = checked && (checked.hand ?? refuseUnasked(checked, 0, context));
  return tally.failed || !term ? undefined : { ...term, isLive: tally.isLive };
}

function check(node: Node, context: Context): Term {
  const innermost = context.items.at(-1);
  const [usesBefore, itemUsesBefore] = [usesIn(context), innermost?.uses];
  const hands = context.tally.hands.length;
  const checked = checkKind(node, context);
  context.scope.shared.observer?.term(checked);
  const term = asked(drawn(checked, hands, context), hands, context);
  const isConstant = usesIn(context) === usesBefore && node.kind !== 'literal';
  const run = isConstant ? once(term) : term.run;
  return { ...term, run, ignoresItem: innermost?.uses === itemUsesBefore };
}

function usesIn({ items, tally }: Context): number {
  return items.reduce((sum, item) => sum + item.uses, tally.uses);
}

/** A part that depends on no row, such as `sum(staff.copies)`, is worked out once however many rows use it. */
function once(term: Term): Term['run'] {
  let last: { readonly budget: Frame['budget']; readonly value: Value } | undefined;
  return (frame) => {
    if (last?.budget !== frame.budget) last = { budget: frame.budget, value: term.run(frame) };
    return last.value;
  };
}

function checkKind(node: Node, context: Context): Term {
  switch (node.kind) {
    case 'literal': {
      const type = typeof node.value === 'number' ? NUMBER : typeof node.value === 'string' ? TEXT : BOOLEAN;
      return { node, type, parts: [], run: () => node.value };
    }
    case 'dice': {
      const { count, sides } = node;
      checkDiceSize(count, count * (sides - 1) + 1, node);
      return { node, type: diceOf(NUMBER), parts: [], run: (frame) => standardDice(count, sides, frame.budget, node) };
    }
    case 'name':
      return checkName(node, context);
    case 'field':
      return checkField(node, context);
    case 'list':
      return checkList(node, context);
    case 'call':
      return checkCall(node, context);
    case 'unary':
      return checkUnary(node, context);
    case 'binary':
      return checkBinary(node, context);
    case 'where':
      return checkWhere(node, context);
  }
}

/** Lists inside a list are opened, so `[staff.name, badges.name]` is all the names. */
function checkList(node: NodeOf<'list'>, context: Context): Term {
  const parts = node.items.map((item) => context.check(item, context));
  let item = UNKNOWN;
  for (const part of parts) {
    const type = flatItem(part.type);
    if (type.kind === 'dice') {
      return reject(
        context,
        'formula-type',
        part.node,
        'a list cannot hold a dice roll',
        'add rolls with `+`, or compare them with `max(d6, d6)`',
      );
    }
    const common = commonType(item, type);
    if (!common) {
      const message = `${quoted(part.node)} is ${describeType(part.type)}, in a list of ${describeType(item, true)}`;
      return reject(context, 'formula-type', part.node, message, 'keep to one kind of value in a list');
    }
    item = common;
  }
  const run = (frame: Frame): Value =>
    flattened(
      parts.map((part) => part.run(frame)),
      frame.budget,
      node,
    );
  return { node, type: listOf(item), parts, run };
}
