import { Problems } from '../diagnostics/problems.ts';
import { sameValue } from '../formula/compare.ts';
import { isLiteral } from '../formula/explain.ts';
import { formatValue, shortened, showValue } from '../formula/format.ts';
import { compileFormula, describeInputs, evaluate, type Formula, printed } from '../formula/formula.ts';
import { round } from '../formula/numbers.ts';
import type { Scope } from '../formula/scope.ts';
import { isDice, type Value } from '../formula/value.ts';
import type { Live } from './tree.ts';

export function liveText(live: Live, scope: Scope, problems: Problems): string | undefined {
  return liveResult(live, scope, problems)?.text;
}

/** A live value, and what it prints. A worked example prints its stated result, once the formula is found to agree. */
export function liveResult(live: Live, scope: Scope, problems: Problems): { value: Value; text: string } | undefined {
  const formula = compileFormula(live.formula, scope, problems);
  const value = formula && evaluate(formula, scope, problems);
  const stated = live.stated && readStated(live.stated, formula, scope, problems);
  if (!formula || value === undefined) return undefined;
  if (isDice(value)) {
    const hint = 'print a figure, such as `mean(2d6)` or `chance(2d6 >= 7)`, or write the roll as plain text';
    return problems.error('formula-type', formula.span, 'a dice roll has no one value to print', { hint });
  }
  if (!live.stated) {
    const text = printed(formula, value, scope, problems);
    return text === undefined ? undefined : { value, text };
  }
  if (stated === undefined) return undefined;
  // A number keeps its spelling, as in `+4` and `2.50`.
  if (sameValue(value, stated))
    return { value, text: typeof stated === 'number' ? live.stated.value : formatValue(stated) };

  const inputs = describeInputs(formula, scope);
  const message = `the example says ${showValue(stated)}, but \`${shortened(formula.text)}\` gives ${showValue(value)}`;
  const hint = hintForMismatch(value, stated, live.stated.value);
  problems.error('example-mismatch', live.stated.span, message, { notes: inputs ? [inputs] : undefined, hint });
  // Where this is only a warning, as in a book that an expansion outdates, the true result is printed.
  const text = printed(formula, value, scope, problems);
  return text === undefined ? undefined : { value, text };
}

function readStated(
  stated: NonNullable<Live['stated']>,
  formula: Formula | undefined,
  scope: Scope,
  problems: Problems,
): Value | undefined {
  const literal = compileFormula(stated, scope, new Problems());
  if (formula && literal) scope.shared.observer?.example(formula.term, literal.term);
  if (literal && isLiteral(literal.term.node)) return evaluate(literal, scope, problems);
  const hint = 'write a number such as `6`, text in straight quotes, `true`, `false`, or a list of those';
  return problems.error('example-invalid', stated.span, 'a plain result must follow `->`', { hint });
}

function hintForMismatch(value: Value, stated: Value, typed: string): string {
  const digits = typed.split('.')[1]?.length ?? 0;
  if (typeof value === 'number' && sameValue(round(value, digits), stated)) {
    return `to state a rounded result, write \`round(..., ${digits})\``;
  }
  return `change it to ${showValue(value)}, or mend the formula or the data`;
}
