import { LIMITS } from '../diagnostics/limits.ts';
import { ALREADY_REPORTED, failLimit, limitSize } from './fault.ts';
import { type Extent, type Node, spanOf } from './syntax.ts';

/** What entering a formula takes of the call stack, beyond its own height. */
const DEPTH_OF_ENTRY = 4;

/** What all the formulas of one game may spend between them. */
export class Budget {
  #steps: number = LIMITS.formulaSteps.most;
  #depth = 0;

  /** Each turn of a game that is played has a budget of its own. */
  refill(): void {
    this.#steps = LIMITS.formulaSteps.most;
  }

  /** Only the formula that uses up the budget is reported. */
  spend(steps: number, at: Extent): void {
    if (this.#steps < 0) throw ALREADY_REPORTED;
    this.#steps -= steps;
    if (this.#steps >= 0) return;
    const hint = 'work on fewer rows or smaller dice, or put a part that many rows share under `values`';
    failLimit('formulaSteps', spanOf(at), 'the work up to this formula', hint);
  }

  /** Pays for `length` more items of a list, before they are added. */
  list(length: number, at: Node, already = 0): void {
    limitSize('listItems', already + length, at);
    this.spend(length, at);
  }

  /** Pays for `length` more characters of a text, before they are added. */
  text(length: number, at: Node, already: number): void {
    limitSize('formulaText', already + length, at);
    this.spend(length, at);
  }

  /** Does the work of a formula that another may be waiting on. */
  inside<T>(formula: Node, work: () => T): T {
    const depth = formula.height + DEPTH_OF_ENTRY;
    if (this.#depth + depth > LIMITS.formulaDepth.most) {
      const hint = 'shorten the chain, or write each value or row after the ones that it uses';
      failLimit('formulaDepth', spanOf(formula), 'this chain of formulas', hint);
    }
    this.#depth += depth;
    try {
      return work();
    } finally {
      this.#depth -= depth;
    }
  }
}
