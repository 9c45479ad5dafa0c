import type { Span } from '../diagnostics/diagnostic.ts';
import { LIMITS, reportLimit } from '../diagnostics/limits.ts';
import type { Problems } from '../diagnostics/problems.ts';
import type { SourceNode } from '../source/node.ts';

const HINTS = {
  rows: 'use fewer rows; `copies` repeats a row at no cost',
  dataBytes: 'name each file once, and remove the sheets and columns that the game does not need',
  cells: 'use fewer rows, fields or checks, or shorter lists and texts',
};

/** A diagnostic takes about as much memory as this many values. */
export const FAULT_WEIGHT = 10;
const CHARACTERS_PER_VALUE = 50;

/** Counts something against its limit. Generators, defaults and anchors can make a great deal from a small file. */
export class Budget {
  #left: number;

  constructor(
    private readonly limit: keyof typeof HINTS,
    private readonly problems: Problems,
  ) {
    this.#left = LIMITS[limit].most;
  }

  get isSpent(): boolean {
    return this.#left < 0;
  }

  /** False once the limit is passed, which is reported the first time. */
  take(amount: number, span: Span): boolean {
    if (this.isSpent) return false;
    this.#left -= amount;
    if (this.isSpent) reportLimit(this.problems, this.limit, span, 'the game', HINTS[this.limit]);
    return !this.isSpent;
  }

  /** Refuses work that is sure to pass the limit, before any of it is done. */
  allows(amount: number, span: Span): boolean {
    return amount <= this.#left || this.take(amount, span);
  }
}

/** How many values a node counts as, without those inside it. */
export function weightOf(node: SourceNode | undefined): number {
  if (node?.kind === 'scalar') return weightOfText(node.text);
  return node?.kind === 'map' ? Math.max(1, node.entries.length) : 1;
}

export function weightOfText(text: string): number {
  return 1 + Math.floor(text.length / CHARACTERS_PER_VALUE);
}

export function valuesIn(node: SourceNode): number {
  if (node.kind === 'scalar') return weightOf(node);
  const inner = node.kind === 'list' ? node.items : node.entries.map(({ value }) => value);
  return inner.reduce((sum, part) => sum + valuesIn(part), 1);
}
