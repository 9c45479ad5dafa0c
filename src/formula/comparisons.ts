import { didYouMean } from '../diagnostics/suggest.ts';
import { NAMING_FIELDS, namesIn, sameValue } from './compare.ts';
import { shortened } from './format.ts';
import { sameNumber } from './numbers.ts';
import { allAre, spreadTerm } from './spread.ts';
import { type NodeOf, quoted, spanOf } from './syntax.ts';
import { asList, asNumber, type Context, type Frame, faulty, flattened, mistyped, reject, type Term } from './term.ts';
import { isRowType, single } from './types.ts';
import { BOOLEAN, describeType, isList, isRecord, NUMBER, type Type, type Value } from './value.ts';

/** Whether each holds where the left side is less, the same, and more. */
const ORDERINGS = new Map<string, readonly [boolean, boolean, boolean]>([
  ['<', [true, false, false]],
  ['<=', [true, true, false]],
  ['>', [false, false, true]],
  ['>=', [false, true, true]],
]);

export function checkComparison(node: NodeOf<'binary'>, left: Term, right: Term, context: Context): Term {
  const holds = ORDERINGS.get(node.operator);
  if (holds) {
    const hint = 'compare numbers, or use `=` or `!=`';
    if (![left, right].every((side) => allAre([side], NUMBER, node.operator, context, hint)))
      return faulty(node, context);
    const [less, same, more] = holds;
    const work = (a: Value, b: Value): boolean => {
      const first = asNumber(a, node.left);
      const second = asNumber(b, node.right);
      return sameNumber(first, second) ? same : first < second ? less : more;
    };
    return spreadTerm(node, [left, right], BOOLEAN, work, context);
  }
  const isMembership = node.operator === 'in' || node.operator === 'not in';
  if (isMembership && right.type.kind !== 'list' && right.type.kind !== 'unknown') {
    const hint =
      right.type.kind === 'text' ? 'to look inside text, write `contains(text, part)`' : 'write it as in `[1, 2]`';
    return mistyped(context, right, node.operator, 'a list', hint);
  }
  if (!checkComparable(node, left, right, context)) return faulty(node, context);
  const wanted = node.operator === '=' || node.operator === 'in';
  return isMembership ? membership(node, left, right, wanted, context) : equality(node, left, right, wanted, context);
}

/** Two lists are equal or not as wholes; a list and a value are compared item by item. */
function equality(node: NodeOf<'binary'>, left: Term, right: Term, wanted: boolean, context: Context): Term {
  const work = (a: Value, b: Value, frame: Frame): boolean => {
    if (typeof a === 'object' || typeof a === 'string') frame.budget.spend(weightOf(a), node);
    return sameValue(a, b) === wanted;
  };
  if (left.type.kind !== 'list' || right.type.kind !== 'list')
    return spreadTerm(node, [left, right], BOOLEAN, work, context);
  const run = (frame: Frame): boolean => work(asList(left.run(frame)), asList(right.run(frame)), frame);
  return { node, type: BOOLEAN, parts: [left, right], run };
}

function membership(node: NodeOf<'binary'>, left: Term, right: Term, wanted: boolean, context: Context): Term {
  const { run: runRight } = right;
  const isNested = right.type.kind === 'list' && right.type.of.kind === 'list';
  const work = (value: Value, _: Value, frame: Frame): boolean => {
    const list = asList(runRight(frame));
    const items = isNested ? flattened(list, frame.budget, node) : list;
    // Most items are dismissed at a glance, so several of them make one step.
    frame.budget.spend(items.length * (0.125 + weightOf(value)), node);
    for (let index = 0; index < items.length; index++) if (sameValue(value, items[index] as Value)) return wanted;
    return !wanted;
  };
  return { ...spreadTerm(node, [left], BOOLEAN, work, context), parts: [left, right] };
}

/** The steps that it takes to compare a value, beyond the first. */
export function weightOf(value: Value): number {
  if (typeof value === 'string') return value.length >> 8;
  if (isList(value)) return value.reduce<number>((sum, item) => sum + 1 + weightOf(item), 0);
  if (!isRecord(value)) return 0;
  const { collection, fields } = value.type;
  return collection === undefined ? weightOf([...fields.keys()].map((name) => value.get(name) ?? null)) : 1;
}

function checkComparable(node: NodeOf<'binary'>, left: Term, right: Term, context: Context): boolean {
  const [a, b] = [single(left.type), single(right.type)];
  if (comparable(a, b) || comparable(b, a))
    return checkSpelling(left, right, context) && checkSpelling(right, left, context);
  const message = `${quoted(left.node)} is ${describeType(left.type)} and ${quoted(right.node)} is ${describeType(right.type)}, so they are never equal`;
  const hint = [a, b].some(isRowType)
    ? 'compare one of the row’s fields, such as `.name`'
    : 'compare like with like: text is in quotes, while numbers, `true` and `false` are not';
  reject(context, 'formula-type', node, message, hint);
  return false;
}

function comparable(a: Type, b: Type): boolean {
  if (a.kind === 'unknown' || (isRowType(a) && b.kind === 'text')) return true;
  if (!isRowType(a) || !isRowType(b)) return a.kind === b.kind;
  return [a, ...(a.mixes ?? [])].some(({ collection }) => collection === b.collection);
}

/** A misspelt choice or row would make a comparison quietly false, and its opposite quietly true. */
function checkSpelling(subject: Term, other: Term, context: Context): boolean {
  const texts = (other.node.kind === 'list' ? other.node.items : [other.node]).flatMap((node) =>
    node.kind === 'literal' && typeof node.value === 'string' && node.value !== '' ? { node, text: node.value } : [],
  );
  const type = single(subject.type);
  const choices = texts.length > 0 ? choicesOf(type, subject, context) : undefined;
  if (!choices) return true;
  const wrong = texts.filter(({ text }) => !choices.includes(text));
  for (const { node, text } of wrong) {
    const message = isRowType(type)
      ? `no row of \`${type.collection}\` is called \`${shortened(text)}\``
      : `${quoted(subject.node)} is never \`${shortened(text)}\``;
    reject(
      context,
      isRowType(type) ? 'formula-row-unknown' : 'formula-choice-unknown',
      node,
      message,
      didYouMean(text, choices),
    );
  }
  return wrong.length === 0;
}

function choicesOf(type: Type, subject: Term, { scope }: Context): readonly string[] | undefined {
  if (type.kind === 'text') return type.choices;
  if (type.kind !== 'record' || type.collection === undefined) return undefined;
  if (type.live) return namesOfAll(type.live.named);
  // A variable such as a custom deck may hold rows that the game's own list lacks.
  const locals = [...scope.names()].filter((name) => scope.isLocal(name) && !scope.row?.type.fields.has(name));
  if (locals.some((name) => name !== 'this' && scope.typeOf(name)?.kind === 'list')) return undefined;
  const rows = scope.shared.root.get(type.collection, spanOf(subject.node));
  if (!isList(rows)) return undefined;
  scope.shared.budget.spend(rows.length, subject.node);
  return namesOfAll(rows);
}

function namesOfAll(rows: readonly Value[]): string[] {
  return NAMING_FIELDS.flatMap((field) => rows.filter(isRecord).flatMap((row) => namesIn(row, field)));
}
