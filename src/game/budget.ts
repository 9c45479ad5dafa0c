import type { Span } from '../diagnostics/diagnostic.ts';
import { LIMITS, reportLimit } from '../diagnostics/limits.ts';
import type { Problems } from '../diagnostics/problems.ts';
import type { SourceNode } from '../source/node.ts';

const HINTS = {
  rows: 'use fewer rows; `copies` repeats a row at no cost',
  cells: 'use fewer rows, fields or checks, or shorter lists',
};

/** A diagnostic takes about as much memory as this many values. */
export const FAULT_WEIGHT = 10;
const CHARACTERS_PER_VALUE = 200;
const MOST_SUGGESTIONS = 40;

/** Counts rows or values against their limit. Generators, defaults and anchors can make many of either from a small file. */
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
  if (node?.kind === 'scalar') return 1 + Math.floor(node.text.length / CHARACTERS_PER_VALUE);
  return node?.kind === 'map' ? Math.max(1, node.entries.length) : 1;
}

export function valuesIn(node: SourceNode): number {
  if (node.kind === 'scalar') return weightOf(node);
  const inner = node.kind === 'list' ? node.items : node.entries.map(({ value }) => value);
  return inner.reduce((sum, part) => sum + valuesIn(part), 1);
}

const suggestions = new WeakMap<Problems, Map<string, Map<string, string | undefined>>>();

/** A hint that takes a search. Each `kind` of fault gets only so many, since thousands of rows may each have their own slip. */
export function suggestion(
  kind: string,
  typed: string,
  problems: Problems,
  search: () => string | undefined,
): string | undefined {
  const kinds = suggestions.get(problems) ?? new Map<string, Map<string, string | undefined>>();
  const made = kinds.get(kind) ?? new Map<string, string | undefined>();
  suggestions.set(problems, kinds.set(kind, made));
  if (!made.has(typed) && made.size < MOST_SUGGESTIONS) made.set(typed, search());
  return made.get(typed);
}
