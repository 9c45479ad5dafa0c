import { LIMITS } from '../../diagnostics/limits.ts';
import { compileFormula, evaluate } from '../../formula/formula.ts';
import { describeType, isList } from '../../formula/value.ts';
import { fieldName } from '../../source/field-name.ts';
import type { SourceEntry, SourceMap, SourceNode } from '../../source/node.ts';
import { scalarOf } from '../../source/plain.ts';
import { isPrivate } from '../../source/reading.ts';
import { type Budget, valuesIn } from '../budget.ts';
import type { Context } from '../context.ts';
import { reportReservedKey } from '../fields/declare.ts';
import { checkName } from '../names.ts';
import { asScalar, child, entriesOf, isFaulty, nodeOf, quoted } from '../nodes.ts';
import { checkValueSize } from '../value-size.ts';
import { batchOf, type RowDraft } from './items.ts';

const RANGE = /^(-?\d{1,9}) ?\.\. ?(-?\d{1,9})$/;

interface Variable {
  readonly entry: SourceEntry;
  readonly options: readonly SourceNode[];
  /** Set where the options are the ids of rows. */
  readonly collection?: string;
}

export interface Generated {
  readonly drafts: readonly RowDraft[];
  /** Each variable's field, with the component or table that it runs over, if any. */
  readonly variables: ReadonlyMap<string, string | undefined>;
}

/** A row for each combination of a generator's variables. The first variable changes slowest. */
export function generate(generator: SourceMap, budget: Budget, context: Context): Generated | undefined {
  const loop = child(generator, 'for') ?? generator;
  if (isFaulty(loop)) return undefined;
  const declared = entriesOf(loop).map((entry) => readVariable(entry, context));
  const variables = declared.filter((variable) => variable !== undefined);
  if (declared.length === 0) {
    return context.problems.error('generator-invalid', loop.span, 'this generator has no variables', {
      hint: 'give it one, such as `for: { rank: [1, 2, 3] }`',
    });
  }
  if (variables.length < declared.length) return undefined;
  const count = variables.some(({ options }) => options.length === 0)
    ? 0
    : variables.reduce((product, { options }) => product * options.length, 1);
  if (!budget.take(count, generator.span)) return undefined;

  const shared = generator.entries.filter(({ key }) => key !== 'for');
  const perRow = valuesIn({ ...generator, entries: shared });
  const inVariables = variables.map(
    ({ options }) => valuesIn({ kind: 'list', items: options, span: loop.span }) / (options.length || 1),
  );
  if (!context.values.take(count * inVariables.reduce((sum, size) => sum + size, perRow), generator.span))
    return undefined;
  const names = variables.map(({ entry }) => fieldName(entry.key));
  const batch = batchOf([loop, { ...generator, entries: shared }]);
  const drafts = Array.from({ length: count }, (_, index): RowDraft => {
    const entries = [...combination(variables, index), ...shared];
    return { node: { kind: 'map', entries, span: generator.span }, batch, variables: names };
  });
  return { drafts, variables: new Map(variables.map(({ entry, collection }) => [fieldName(entry.key), collection])) };
}

function combination(variables: readonly Variable[], index: number): SourceEntry[] {
  let rest = index;
  const entries = variables.toReversed().map(({ entry, options }) => {
    const value = options[rest % options.length] ?? entry.value;
    rest = Math.floor(rest / options.length);
    return { ...entry, value };
  });
  return entries.reverse();
}

function readVariable(entry: SourceEntry, context: Context): Variable | undefined {
  const { scope, values, problems } = context;
  if (isPrivate(entry.key)) return reportReservedKey(entry, problems);
  if (values.isSpent || !checkName(entry, problems)) return undefined;
  if (entry.value.kind === 'list') return { entry, options: entry.value.items };
  const source = asScalar(entry.value);
  if (!source) return undefined;
  const range = RANGE.exec(source.text);
  if (range) {
    const [first, last] = [Number(range[1]), Number(range[2])];
    // One more than the limit is enough to have it refused.
    const length = Math.min(Math.abs(last - first) + 1, LIMITS.rows.most + 1);
    if (!values.take(length, source.span)) return undefined;
    const step = last < first ? -1 : 1;
    return { entry, options: Array.from({ length }, (_, index) => scalarOf(first + index * step, source.span)) };
  }
  const formula = compileFormula(source, scope, problems);
  const value = formula && evaluate(formula, scope, problems);
  if (!formula || value === undefined) return undefined;
  if (!isList(value)) {
    const message = `${quoted(entry.key)} needs a list to run over, but this is ${describeType(formula.type)}`;
    return problems.error('generator-invalid', source.span, message, {
      hint: 'give a list such as `[1, 2, 3]`, a range such as `1..6`, or a component or table',
    });
  }
  if (!checkValueSize(value, source.span, context)) return undefined;
  const item = formula.type.kind === 'list' ? formula.type.of : undefined;
  const collection = item?.kind === 'record' ? item.collection : undefined;
  return { entry, options: value.map((option) => nodeOf(option, source.span)), collection };
}
