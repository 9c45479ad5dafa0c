import type { Span } from '../../diagnostics/diagnostic.ts';
import { LIMITS, type LimitName, reportLimit } from '../../diagnostics/limits.ts';
import type { Problems } from '../../diagnostics/problems.ts';

/** Unwinds a template that went over a limit, which is reported by then. */
export class OverLimit extends Error {}

export function exceed(problems: Problems, limit: LimitName, span: Span, hint: string): never {
  reportLimit(problems, limit, span, 'this face', hint);
  throw new OverLimit();
}

/** Counts loop turns and partial calls. */
export class TemplateBudget {
  #spent = 0;

  spend(amount: number, span: Span, problems: Problems): void {
    this.#spent += amount;
    if (this.#spent <= LIMITS.templateLoops.most) return;
    exceed(problems, 'templateLoops', span, 'loop over fewer things, or draw a repeating pattern as a background');
  }
}
