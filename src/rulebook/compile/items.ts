import type { Located, Span } from '../../diagnostics/diagnostic.ts';
import { Problems } from '../../diagnostics/problems.ts';
import { showValue } from '../../formula/format.ts';
import {
  compileFormula,
  evaluate,
  type FormulaSource,
  rowScope,
  rowTypeScope,
  withNames,
} from '../../formula/formula.ts';
import { isList, isRecord, type Type, type Value } from '../../formula/value.ts';
import { isRow } from '../../game/collections.ts';
import type { Row } from '../../game/game.ts';
import type { Block } from '../../markup/tree.ts';
import type { Context } from './context.ts';
import { inRow } from './text.ts';

interface Items {
  readonly values: readonly Value[];
  readonly type: Type;
  readonly formula: string;
  readonly span: Span;
}

/** What a formula gives, as a list: one value is a list of one, and a blank is an empty list. */
export function formulaItemsOf(source: FormulaSource, { scope, problems, allowance }: Context): Items | undefined {
  const formula = compileFormula(source, scope, problems);
  const value = formula && evaluate(formula, scope, problems);
  if (!formula || value === undefined) return undefined;
  const values = value === null ? [] : isList(value) ? value : [value];
  if (!allowance.spend(values.length, formula.span, problems)) return undefined;
  const type = formula.type.kind === 'list' ? formula.type.of : formula.type;
  return { values, type, formula: formula.text.trim(), span: formula.span };
}

/** One context for each item, in which formulas see its fields, and the item as `this`. */
export function contextsOf({ values, type, formula }: Items, context: Context): Context[] {
  return values.flatMap((value, index) => {
    if (isRow(value)) return value.broken ? [] : [inRow(value, context)];
    const scope = isRecord(value)
      ? rowScope(value, context.scope)
      : withNames(new Map([['this', { type, value }]]), context.scope);
    return [{ ...context, scope, path: [...(context.path ?? []), formula, index] }];
  });
}

/** A body that prints nothing today still has names in it, which a rename must find. */
export function observeSkipped(blocks: readonly Block[], context: Context, item?: Type): void {
  if (!context.scope.shared.observer) return;
  const scope = item?.kind === 'record' ? rowTypeScope(item, context.scope) : context.scope;
  context.compile(blocks, { ...context, scope, problems: new Problems() });
}

/** The rows that a formula gives, but for those already reported as faulty. */
export function rowsOf(source: Located | FormulaSource, context: Context): Row[] | undefined {
  const items = formulaItemsOf(source, context);
  if (!items) return undefined;
  const stray = items.values.find((value) => !isRow(value));
  if (stray !== undefined) {
    return context.problems.error('directive-invalid', items.span, `this gives ${showValue(stray)}, not a row`, {
      hint: 'name a component or table, or pick from one, as in `cards where cost > 2`',
    });
  }
  if (items.values.length === 0) reportEmpty(items.span, context);
  return items.values.filter(isRow).filter((row) => !row.broken);
}

/** Inside an entry or `:::each`, it is natural for some turns to have nothing to show. */
export function reportEmpty(span: Span, { path, problems }: Context): void {
  if (path || problems.hasErrors) return;
  problems.warning('directive-empty', span, 'there is nothing to show here', {
    hint: 'change the formula so that it matches something, or remove the directive',
  });
}
