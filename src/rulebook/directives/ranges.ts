import { formatValue } from '../../formula/format.ts';
import { runFormula, withNames } from '../../formula/formula.ts';
import { NUMBER, TEXT, type Type, type Value } from '../../formula/value.ts';
import { readable } from '../../game/names.ts';
import { printed, printedLabel } from '../../game/translation/printed.ts';
import type { SourceNode, SourceScalar } from '../../source/node.ts';
import { type BookText, plain } from '../book.ts';
import type { Context } from '../compile/context.ts';
import { formulaItemsOf } from '../compile/items.ts';
import { invalid, isFormula, type Options, scalarOf, sliceOf } from '../compile/options.ts';
import { valueText } from '../compile/text.ts';

/** One side of a table of a formula. */
export interface TableRange {
  readonly heading: string;
  readonly steps: readonly Step[];
}

interface Step {
  readonly label: BookText;
  /** The context with the range's name standing for this step's value. */
  within(context: Context): Context;
}

type Values = { readonly values: readonly Value[]; readonly type: Type };

export function rangeOf(options: Options, key: string): TableRange | undefined {
  const { context } = options;
  const [entry, extra] = options.entries(key, 'players: 1..4');
  if (extra)
    return invalid(extra.keySpan, `\`${key}\` takes one range`, 'put the other under `down` or `across`', context);
  const found = entry && valuesOf(entry.value, context);
  if (!entry || !found) return undefined;
  const steps = found.values.map((value): Step => {
    const names = new Map([[entry.key, { type: found.type, value }]]);
    return {
      label:
        typeof value === 'string' || typeof value === 'number'
          ? valueText(value, entry.value.span, context)
          : plain(printed(context.game, value, { span: entry.keySpan, marksGaps: true }, context.problems).value),
      within: (outer) => ({ ...outer, scope: withNames(names, outer.scope) }),
    };
  });
  return { heading: printedLabel(context.game, readable(entry.key), context.problems), steps };
}

function valuesOf(node: SourceNode, context: Context): Values | undefined {
  if (node.kind === 'list') {
    const scalars = node.items.flatMap((item) => scalarOf(item, context) ?? []);
    const values = scalars.map((item) =>
      isFormula(item) ? runFormula(item, context.scope, context.problems) : item.value,
    );
    if (values.includes(undefined)) return undefined;
    if (values.every((value) => typeof value === 'number')) return { values, type: NUMBER };
    return {
      values: scalars.map((item, index) => (isFormula(item) ? formatValue(values[index] ?? null) : item.text)),
      type: TEXT,
    };
  }
  const scalar = scalarOf(node, context);
  if (!scalar) return undefined;
  const dots = scalar.text.indexOf('..');
  return dots < 0
    ? formulaItemsOf(scalar, context)
    : countedFrom(sliceOf(scalar, 0, dots), sliceOf(scalar, dots + 2), context);
}

function countedFrom(first: SourceScalar, last: SourceScalar, context: Context): Values | undefined {
  const [from, to] = [first, last].map((end) => runFormula(end, context.scope, context.problems, NUMBER));
  if (from === undefined || to === undefined) return undefined;
  if (typeof from !== 'number' || typeof to !== 'number' || !Number.isInteger(to - from)) {
    const hint = 'use whole numbers, or a list such as `[0.5, 1, 2]`';
    return invalid(first.span, 'a range counts in steps of 1', hint, context);
  }
  const length = Math.abs(to - from) + 1;
  if (!context.allowance.spend(length, first.span, context.problems)) return undefined;
  return { values: Array.from({ length }, (_, index) => from + index * Math.sign(to - from)), type: NUMBER };
}
