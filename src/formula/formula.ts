/** The formula language: compile a formula once, then evaluate it in as many scopes as need it. */
import type { Span } from '../diagnostics/diagnostic.ts';
import { Problems } from '../diagnostics/problems.ts';
import { Budget } from './budget.ts';
import { checkWhole } from './check.ts';
import * as explanations from './explain.ts';
import { attempt } from './fault.ts';
import { formatValue, rowName, shortened } from './format.ts';
import { type FormulaDefinition, readDefinitions } from './named.ts';
import type { Observer } from './observer.ts';
import { parse } from './parse.ts';
import type { Names, Scope } from './scope.ts';
import { type FormulaSource, type Node, type PlacedText, placed, quoted, sizeOf, spanOf } from './syntax.ts';
import type { Frame, Term } from './term.ts';
import { fits } from './types.ts';
import { describeType, isList, type Type, type Value } from './value.ts';
import { MANY_HINT } from './where.ts';

export type { FormulaDefinition } from './named.ts';
export { rowScope, rowTypeScope, withNames } from './scope.ts';
export type { FormulaSource } from './syntax.ts';
export { nameFault } from './tokens.ts';

const STEPS_PER_COMPILED_NODE = 10;
const CHARACTERS_PER_STEP = 2;

/** A formula whose names and types are right. */
export interface Formula {
  /** As typed, without any leading `=`. */
  readonly text: string;
  readonly span: Span;
  readonly type: Type;
  readonly term: Term;
}

/** The scope outside any row. It holds the game's named formulas, and the step budget that all its formulas share. */
export function gameScope(
  names: Names,
  definitions: readonly FormulaDefinition[] = [],
  problems = new Problems(),
  observer?: Observer,
): Scope {
  const scope: Scope = {
    names: () => names.names(),
    typeOf: (name) => names.typeOf(name),
    get: (name, at) => names.get(name, at),
    isLocal: () => false,
    ownerOf: () => 'game',
    shared: {
      get root() {
        return scope;
      },
      formulas: readDefinitions(definitions, () => scope, problems),
      budget: new Budget(),
      observer,
    },
  };
  return scope;
}

/** Reports the faults of named formulas, also of those that nothing calls. */
export function checkNamedFormulas(scope: Scope, problems: Problems): void {
  for (const formula of scope.shared.formulas.values()) formula.checkAlone(problems);
}

/** Parses a formula, and checks its names and types. */
export function compileFormula(
  source: FormulaSource,
  scope: Scope,
  problems: Problems,
  expected?: Type,
): Formula | undefined {
  const node = attempt(() => parseAtCost(placed(source), scope.shared.budget), problems);
  const term = node && checkWhole(node, scope, new Map(), problems);
  if (!node || !term) return undefined;
  const { type } = term;
  if (expected && !fits(type, expected)) {
    const message = `${quoted(node)} gives ${describeType(type)}, but ${describeType(expected)} is needed here`;
    return problems.error('formula-type', spanOf(node), message, { hint: hintToGet(expected, type) });
  }
  const text = node.source.text.trim().replace(/^=\s*/, '');
  // A blank condition is false, here as in `and`, `if` and `where`.
  const run = expected?.kind === 'boolean' ? (frame: Frame) => term.run(frame) ?? false : term.run;
  return { text, span: spanOf(node), type, term: { ...term, run } };
}

/** One formula, in a default or a generator, may be compiled again for every row. */
function parseAtCost(source: PlacedText, budget: Budget): Node {
  budget.spend(source.text.length, { source, start: 0, end: 1 });
  const node = parse(source);
  budget.spend(STEPS_PER_COMPILED_NODE * sizeOf(node), node);
  return node;
}

/** `scope` must have the names and types of the one that the formula was compiled in. */
export function evaluate({ term }: Formula, scope: Scope, problems: Problems): Value | undefined {
  const frame = frameOf(scope);
  const row = (): string | undefined => {
    const name = scope.row && rowName(scope.row);
    return name ? shortened(name) : undefined;
  };
  const work = (): Value => {
    const value = term.run(frame);
    if (isList(value)) frame.budget.list(printedSize(value), term.node);
    return value;
  };
  return attempt(() => frame.budget.inside(term.node, work, undefined), problems, row);
}

/** A list can hold one long text many times at no cost, until it is printed. So long texts count as several items. */
function printedSize(value: Value): number {
  if (isList(value)) return value.reduce<number>((sum, item) => sum + printedSize(item), 0);
  return 1 + (typeof value === 'string' ? value.length >> 4 : 0);
}

/** A formula's result as text. Printing is paid for, since a short name can stand for a vast text. */
export function printed({ term }: Formula, value: Value, scope: Scope, problems: Problems): string | undefined {
  const print = (): string => {
    const text = formatValue(value);
    scope.shared.budget.spend(text.length / CHARACTERS_PER_STEP, term.node);
    return text;
  };
  return attempt(print, problems);
}

/** Compiles and evaluates a formula that is used once. */
export function runFormula(
  source: FormulaSource,
  scope: Scope,
  problems: Problems,
  expected?: Type,
): Value | undefined {
  const formula = compileFormula(source, scope, problems, expected);
  return formula && evaluate(formula, scope, problems);
}

/** Notes for a condition that is false: both sides of each comparison that made it so, and the values it read. */
export function explainFailure({ term }: Formula, scope: Scope): string[] {
  return explanations.explain(term, frameOf(scope));
}

/** The values that a formula reads, such as `with power = 2`. */
export function describeInputs({ term }: Formula, scope: Scope): string | undefined {
  return explanations.describeInputs(term, frameOf(scope));
}

export function frameOf(scope: Scope): Frame {
  return { scope, budget: scope.shared.budget, inputs: [], items: [], hands: undefined };
}

export function hintToGet(expected: Type, type: Type): string {
  if (expected.kind === 'boolean') {
    if (type.kind === 'dice') return 'compare its chance, as in `chance(2d6 >= 7) > 0.5`';
    if (type.kind !== 'list') return 'compare it with something, using `=`, `<` or `>`';
    return type.of.kind === 'boolean' ? MANY_HINT : 'compare its size, as in `count(...) > 0`';
  }
  if (expected.kind === 'dice') return 'write a roll, such as `2d6`';
  if (type.kind === 'dice') return 'wrap it in `mean(...)`, `min(...)` or `max(...)`';
  if (type.kind === 'list') return 'make one value of it with `sum(...)`, `count(...)`, `join(...)` or `at(..., 1)`';
  return expected.kind === 'text' ? 'wrap it in `text(...)`' : `make it give ${describeType(expected)}`;
}
