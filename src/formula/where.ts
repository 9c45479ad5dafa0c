import { keyOf } from './compare.ts';
import { weightOf } from './comparisons.ts';
import type { NodeOf } from './syntax.ts';
import {
  asList,
  type Context,
  checkPerItem,
  type Frame,
  frameWithin,
  mistyped,
  runPerItem,
  type Term,
} from './term.ts';
import { fits, isRowType } from './types.ts';
import { BOOLEAN, type Type, UNKNOWN, type Value } from './value.ts';

type Narrow = (items: readonly Value[], frame: Frame) => readonly Value[];

export const MANY_HINT = 'wrap it in `all(...)` or `any(...)`';

export function checkWhere(node: NodeOf<'where'>, context: Context): Term {
  let list = context.check(node.list, context);
  if (list.type.kind !== 'list' && list.type.kind !== 'unknown') {
    const hint = '`where` takes everything to its left, so put brackets around the list and its condition';
    list = mistyped(context, list, 'where', 'a list', hint);
  }
  const item = list.type.kind === 'list' ? list.type.of : UNKNOWN;
  const condition = checkPerItem(node.condition, item, context);
  if (!fits(condition.type, BOOLEAN)) {
    const hint = condition.type.kind === 'list' ? MANY_HINT : 'compare it with something, as in `power > 0`';
    return mistyped(context, condition, 'where', 'true or false', hint);
  }
  const narrow = narrowing(condition, item);
  const { run: runList } = list;
  const { run: holds, node: at } = condition;
  const run = (frame: Frame): Value => {
    const all = asList(runList(frame));
    const items = narrow && all.length > 0 ? narrow(all, frame) : all;
    if (narrow && !isConjunction(condition)) return items;
    frame.budget.spend(items.length, at);
    const inner = frameWithin(frame);
    const kept: Value[] = [];
    for (const each of items) {
      inner.items[frame.items.length] = each;
      if (holds(inner) === true) kept.push(each);
    }
    return kept;
  };
  return { node, type: list.type, parts: [list], perItem: condition, run };
}

function isConjunction({ node }: Term): boolean {
  return node.kind === 'binary' && node.operator === 'and';
}

/**
 * Where a condition starts with `FIELD = VALUE`, the rows are grouped by that field once. A formula such as
 * `count(staff where role = this.role)` then costs each row one look-up, and not a pass over all the others.
 */
function narrowing(condition: Term, item: Type): Narrow | undefined {
  const [left, right] = condition.parts;
  if (condition.node.kind !== 'binary' || !left || !right || item.kind !== 'record' || item.live) return undefined;
  if (isConjunction(condition)) return narrowing(left, item);
  const [field, wanted] = left.ignoresItem ? [right, left] : [left, right];
  const isField = field.node.kind === 'name' && item.fields.has(field.node.name);
  const isPlain = ['text', 'number'].includes(field.type.kind) || isRowType(field.type);
  const isAlike = field.type.kind === wanted.type.kind && !(wanted.type.kind === 'record' && wanted.type.live);
  if (condition.node.operator !== '=' || !isField || !isPlain || !isAlike || !wanted.ignoresItem) return undefined;

  const groupings = new WeakMap<readonly Value[], Map<string, Value[]>>();
  return (items, frame) => {
    const groups = groupings.get(items) ?? group(items, runPerItem(field, items, frame), field, frame);
    groupings.set(items, groups);
    const [value = null] = runPerItem(wanted, [null], frame);
    return groups.get(keyOf(value)) ?? [];
  };
}

function group(items: readonly Value[], keys: readonly Value[], field: Term, frame: Frame): Map<string, Value[]> {
  frame.budget.spend(2 * weightOf(keys), field.node);
  const groups = new Map<string, Value[]>();
  items.forEach((item, index) => {
    const key = keyOf(keys[index] ?? null);
    const members = groups.get(key) ?? [];
    members.push(item);
    groups.set(key, members);
  });
  return groups;
}
