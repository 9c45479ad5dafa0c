import { describeSpan, type Severity, type Span } from '../diagnostics/diagnostic.ts';
import { Problems } from '../diagnostics/problems.ts';
import { didYouMean } from '../diagnostics/suggest.ts';
import { compileFormula, evaluate, explainFailure, type Formula, rowScope, rowTypeScope } from '../formula/formula.ts';
import type { Scope } from '../formula/scope.ts';
import { BOOLEAN, describeType, isList, isRecord, type RecordValue } from '../formula/value.ts';
import type { SourceNode, SourceScalar } from '../source/node.ts';
import { Budget, FAULT_WEIGHT, weightOf } from './budget.ts';
import { isRow } from './collections.ts';
import { evaluateAt } from './evaluate-at.ts';
import type { Check, Game, Ruling } from './game.ts';
import { fillLiveValues, livesIn, parseScalar } from './live-values.ts';
import { child, isFaulty, mapsOf, quoted, scalarAt } from './nodes.ts';

const LEVELS: readonly Severity[] = ['error', 'warning', 'note'];
const INHERITED = 'this check is the base’s; an expansion that breaks it on purpose lists its rule under `waive`';

/** Reads a `checks:` list, leaving out each check whose formulas are faulty. */
export function readChecks(
  node: SourceNode | undefined,
  scope: Scope,
  rulings: readonly Ruling[],
  problems: Problems,
): Check[] {
  return mapsOf(node).flatMap((item) => readCheck(item, scope, rulings, problems) ?? []);
}

function readCheck(node: SourceNode, scope: Scope, rulings: readonly Ruling[], problems: Problems): Check | undefined {
  const [ruleSource, eachSource, rulingId] = [scalarAt(node, 'rule'), scalarAt(node, 'each'), scalarAt(node, 'ruling')];
  const ruling = rulings.find(({ id }) => id === rulingId?.text);
  if (rulingId && !ruling) {
    problems.error('ruling-unknown', rulingId.span, `there is no ruling ${quoted(rulingId.text)}`, {
      hint: didYouMean(
        rulingId.text,
        rulings.map(({ id }) => id),
        'add it under `rulings`, with this id, a title and a text',
      ),
    });
  }
  const each = eachSource && compileFormula(eachSource, scope, problems);
  const inner = child(node, 'each') ? each && scopeOfEach(each, scope, problems) : scope;
  const rule = inner && ruleSource && compileFormula(ruleSource, inner, problems, BOOLEAN);
  const [message, hint] = [scalarAt(node, 'message'), scalarAt(node, 'hint')];
  if (inner) checkLiveValues([message, hint], inner, problems);
  if (!rule || (rulingId && !ruling) || isFaulty(child(node, 'level'))) return undefined;
  const level = ruling ? 'note' : (LEVELS.find((known) => known === scalarAt(node, 'level')?.text) ?? 'error');
  return { rule, each, message, hint, level, ruling };
}

function scopeOfEach({ type, span }: Formula, scope: Scope, problems: Problems): Scope | undefined {
  const item = type.kind === 'list' ? type.of : undefined;
  if (item?.kind === 'record') return rowTypeScope(item, scope);
  if (type.kind === 'unknown' || item?.kind === 'unknown') return undefined;
  return problems.error('check-invalid', span, `\`each\` needs rows, but this is ${describeType(type)}`, {
    hint: 'name a component or table, such as `each: cards`',
  });
}

/** A message is filled in only when its check fails, but a misspelt name in it should not wait until then. */
function checkLiveValues(texts: readonly (SourceScalar | undefined)[], scope: Scope, problems: Problems): void {
  for (const text of texts) {
    if (!text?.text.includes('`')) continue;
    for (const live of livesIn(parseScalar(text, new Problems()))) compileFormula(live.formula, scope, problems);
  }
}

interface CheckOptions {
  /** Shared by a list of checks, since each may look at every row. */
  readonly budget: Budget;
  /** It is a check of the game that this one extends. */
  readonly isInherited?: boolean;
  /** Which rows an `each` check looks at. */
  readonly only?: (row: RecordValue) => boolean;
  /** Where a failure is reported, if not at the row or the rule. */
  readonly place?: (row: RecordValue | undefined) => Span | undefined;
  /** Words for a failure, used where the check has none of its own. */
  readonly advise?: (scope: Scope) => { readonly message: string; readonly hint: string } | undefined;
}

/** Runs a check and reports each failure. `undefined` if it could not be run in full, for a reason already reported. */
export function runCheck(check: Check, scope: Scope, problems: Problems, options: CheckOptions): boolean | undefined {
  if (options.budget.isSpent) return undefined;
  if (!check.each) return runOnce(check, scope, undefined, problems, options);
  const rows = evaluate(check.each, scope, problems);
  if (rows === undefined || !isList(rows)) return undefined;
  const results = rows
    .filter(isRecord)
    .filter((row) => options.only?.(row) ?? true)
    .map((row) => runOnce(check, rowScope(row, scope), row, problems, options));
  return results.includes(false) ? false : results.includes(undefined) ? undefined : true;
}

function runOnce(
  check: Check,
  scope: Scope,
  row: RecordValue | undefined,
  problems: Problems,
  options: CheckOptions,
): boolean | undefined {
  const { rule, ruling } = check;
  if (!options.budget.take(1, rule.span)) return undefined;
  const place = options.place?.(row) ?? (row && 'span' in row ? (row.span as Span) : undefined);
  const result = place ? evaluateAt(rule, scope, place, problems) : evaluate(rule, scope, problems);
  if (result === undefined || result === true) return result;
  options.budget.take(FAULT_WEIGHT * weightOf(check.message), rule.span);
  const { message, hint } = wordsOfFailure(check, scope, row, options);
  const notes = [
    ...explainFailure(rule, scope),
    ...(place ? [`the check is \`${rule.text}\`, at ${describeSpan(rule.span)}`] : []),
    ...(options.isInherited && !ruling ? [INHERITED] : []),
    ...(ruling ? [`kept on purpose: see the ruling “${ruling.title}”`] : []),
  ];
  problems.report(check.level, ruling ? 'check-ruled' : 'check-failed', place ?? rule.span, message, { notes, hint });
  return false;
}

/** The check's own words come first, then the caller's advice, then general ones. */
function wordsOfFailure(
  check: Check,
  scope: Scope,
  row: RecordValue | undefined,
  options: CheckOptions,
): { message: string; hint: string | undefined } {
  const fill = (text: SourceScalar | undefined): string | undefined =>
    text && (fillLiveValues(text, scope, new Problems()) ?? text.text).trim();
  const advice = options.advise?.(scope);
  const general = `change ${row ? 'this row' : 'the data'} so that the rule holds, or change the rule`;
  const given = [advice?.hint, fill(check.hint)].filter((part) => part !== undefined).join('; ');
  const hint = given || (check.ruling ? undefined : general);

  const stated = fill(check.message) ?? advice?.message;
  if (stated === undefined) {
    const theCheck = `the check \`${check.rule.text}\``;
    return { message: isRow(row) ? `${quoted(row.name)} fails ${theCheck}` : `${theCheck} fails`, hint };
  }
  // Generated rows share one place, so only their names tell their failures apart.
  const needsName = isRow(row) && !row.address && !options.place;
  return { message: needsName ? `${quoted(row.name)}: ${stated}` : stated, hint };
}

/** Runs the game's own checks. One that names a ruling is expected to fail. */
export function runGameChecks({ checks, scope, span }: Game, problems: Problems): void {
  const budget = new Budget('cells', problems);
  for (const check of checks) {
    const isInherited = check.rule.span.file !== span.file;
    if (runCheck(check, scope, problems, { budget, isInherited }) !== true || !check.ruling || isInherited) continue;
    problems.warning(
      'ruling-stale',
      check.rule.span,
      `this check names the ruling \`${check.ruling.id}\`, but it no longer fails`,
      {
        hint: 'the flaw is gone: remove `ruling` from the check, and update or remove the ruling',
      },
    );
  }
}
