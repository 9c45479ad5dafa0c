import { LIMITS } from '../diagnostics/limits.ts';
import { ALREADY_REPORTED, failLimit, limitSize } from './fault.ts';
import { type Extent, type Node, spanOf } from './syntax.ts';

/** What entering a formula takes of the call stack, beyond its own height. */
const DEPTH_OF_ENTRY = 4;

/** What all the formulas of one game may spend between them. */
export class Budget {
  /** Steps can be fractions, which a plain field would allocate at every step. */
  readonly #left = Float64Array.of(LIMITS.formulaSteps.most);
  #depth = 0;

  /** Each turn of a game that is played has a budget of its own. */
  refill(): void {
    this.#left[0] = LIMITS.formulaSteps.most;
  }

  /** Only the formula that uses up the budget is reported. */
  spend(steps: number, at: Extent): void {
    const left = this.#left;
    const before = left[0] as number;
    left[0] = before - steps;
    if (before < steps) this.#runOut(before, at);
  }

  #runOut(before: number, at: Extent): never {
    if (before < 0) throw ALREADY_REPORTED;
    const hint = 'work on fewer rows or smaller dice, or put a part that many rows share under `values`';
    failLimit('formulaSteps', spanOf(at), 'the work up to this formula', hint);
  }

  /** Pays for `length` more items of a list, before they are added. */
  list(length: number, at: Node, already = 0): void {
    if (already + length > LIMITS.listItems.most) limitSize('listItems', already + length, at);
    this.spend(length, at);
  }

  /** Pays for `length` more characters of a text, before they are added. */
  text(length: number, at: Node, already: number): void {
    limitSize('formulaText', already + length, at);
    this.spend(length, at);
  }

  /** Does the work of a formula that another may be waiting on. */
  inside<T, Given>(formula: Node, work: (given: Given) => T, given: Given): T {
    const depth = formula.height + DEPTH_OF_ENTRY;
    if (this.#depth + depth > LIMITS.formulaDepth.most) {
      const hint = 'shorten the chain, or write each value or row after the ones that it uses';
      failLimit('formulaDepth', spanOf(formula), 'this chain of formulas', hint);
    }
    this.#depth += depth;
    try {
      return work(given);
    } finally {
      this.#depth -= depth;
    }
  }
}
