import type { Span } from '../diagnostics/diagnostic.ts';
import { LIMITS, reportLimit } from '../diagnostics/limits.ts';
import type { Problems } from '../diagnostics/problems.ts';

/** What is being worked out, outermost first. Everything that may depend on something else shares one. */
export interface Workings {
  readonly open: Lazy<unknown>[];
  readonly problems: Problems;
}

/**
 * Something worked out on first use, so that the order of declarations never matters. One that needs itself is
 * reported once, and everything in its loop then gives `undefined`.
 */
export class Lazy<T> {
  #state: 'waiting' | 'open' | 'failed' | 'done' = 'waiting';
  #value: T | undefined;

  constructor(
    private readonly workings: Workings,
    private readonly label: string,
    private readonly span: Span,
    private readonly compute: () => T | undefined,
  ) {}

  get(): T | undefined {
    if (this.#state === 'open') this.#reportCycle();
    if (this.#state === 'waiting') this.#workOut();
    return this.#value;
  }

  #workOut(): void {
    const { open } = this.workings;
    if (open.length >= LIMITS.formulaChain.most) {
      this.#reportDepth('formulaChain');
      return;
    }
    this.#state = 'open';
    open.push(this);
    try {
      const value = this.compute();
      if (this.#state === 'open') [this.#state, this.#value] = ['done', value];
    } catch (error) {
      // Formulas that are each within the nesting limit can together still exhaust the stack.
      if (!(error instanceof RangeError && error.message.includes('call stack')) || open[0] !== this) throw error;
      this.#reportDepth('formulaDepth');
    } finally {
      if (this.#state === 'open') this.#state = 'failed';
      open.pop();
    }
  }

  #reportDepth(limit: 'formulaChain' | 'formulaDepth'): void {
    this.#state = 'failed';
    const hint = 'put each value or row before those that are worked out from it';
    reportLimit(this.workings.problems, limit, this.span, 'this chain of formulas', hint);
  }

  #reportCycle(): void {
    const { open, problems } = this.workings;
    const loop = open.slice(open.indexOf(this));
    for (const member of loop) member.#state = 'failed';
    const steps = [...new Set(loop.map((member) => member.label)), this.label];
    problems.error('value-cycle', this.span, `\`${this.label}\` depends on itself: ${steps.join(' → ')}`, {
      hint: 'give one of these a plain value, or work it out from something else',
    });
  }
}
