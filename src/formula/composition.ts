import type { Span } from '../diagnostics/diagnostic.ts';
import { formatValue } from './format.ts';
import { isList, type Value } from './value.ts';

/** How a text was put together. In a pattern, `{1}` stands for the first value. */
export type Composition = { readonly values: readonly Value[]; readonly span?: Span } & (
  | { readonly kind: 'pattern'; readonly pattern: string }
  | { readonly kind: 'list'; readonly between: string; readonly beforeLast: string }
);

const MOST_KEPT = 100_000;

/** The texts that `text`, `join` and `concat` have made, so that a translation can make them again from its own words. */
export class Compositions {
  readonly #known = new Map<string, Composition>();

  get(text: string): Composition | undefined {
    return this.#known.get(text);
  }

  /** `isTyped` tells which of the values stand in the formula as they are. */
  noteJoined(text: string, given: readonly Value[], isTyped: (index: number) => boolean, span?: Span): void {
    const values: Value[] = [];
    const pattern = given
      .map((value, index) => (isTyped(index) ? formatValue(value) : `{${values.push(value)}}`))
      .join('');
    this.#note(text, { kind: 'pattern', pattern, values, span });
  }

  noteList(text: string, values: readonly Value[], between: string, beforeLast: string, span?: Span): void {
    if (values.length > 0) this.#note(text, { kind: 'list', values, between, beforeLast, span });
  }

  #note(text: string, composition: Composition): void {
    const isWhole = (value: Value): boolean => value === text || (isList(value) && value.some(isWhole));
    if (this.#known.size < MOST_KEPT && !composition.values.some(isWhole)) this.#known.set(text, composition);
  }
}
