import { describeSpan, type Span } from '../diagnostics/diagnostic.ts';
import { Problems } from '../diagnostics/problems.ts';
import { evaluate, type Formula } from '../formula/formula.ts';
import type { Scope } from '../formula/scope.ts';
import type { Value } from '../formula/value.ts';

/** Runs a formula that many rows share. A fault such as a blank in a sum is the row's, so it is reported at `place`. */
export function evaluateAt(formula: Formula, scope: Scope, place: Span, problems: Problems): Value | undefined {
  const found = new Problems();
  const value = evaluate(formula, scope, found);
  for (const fault of found.list) {
    if (fault.code === 'limit-exceeded') problems.add(fault);
    else {
      const notes = [...(fault.notes ?? []), `in \`${formula.text}\`, at ${describeSpan(formula.span)}`];
      problems.add({ ...fault, length: undefined, ...place, notes });
    }
  }
  return value;
}
