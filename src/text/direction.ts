import { createRequire } from 'node:module';
import type { Bidi } from 'bidi-js';

export type Direction = 'ltr' | 'rtl';

/** By Unicode's bidirectional algorithm. An odd level runs from right to left. */
export interface Levels {
  at(offset: number): number;
  /** The level of the paragraph itself. Where its direction is found from the text, each line feed starts afresh. */
  baseAt(offset: number): number;
  /** Where the level changes, in order. */
  readonly changes: readonly number[];
}

const RIGHT_TO_LEFT =
  /[\u0590-\u08ff\u200f\u202b\u202e\u2067\ufb1d-\ufdff\ufe70-\ufefc\u{10800}-\u{10fff}\u{1e800}-\u{1efff}]/u;
const ALL_LEFT_TO_RIGHT: Levels = { at: () => 0, baseAt: () => 0, changes: [] };

let bidi: Bidi | undefined;

export function hasRightToLeft(text: string): boolean {
  return RIGHT_TO_LEFT.test(text);
}

/** Few games need the algorithm, so it is loaded on first use. */
export function loadBidi(): Bidi {
  bidi ??= createRequire(import.meta.url)('bidi-js')() as Bidi;
  return bidi;
}

/** With no `direction`, the first letter decides. */
export function levelsOf(text: string, direction: Direction | undefined): Levels {
  if (direction !== 'rtl' && !hasRightToLeft(text)) return ALL_LEFT_TO_RIGHT;
  const { levels, paragraphs } = loadBidi().getEmbeddingLevels(text, direction);
  const changes: number[] = [];
  for (let at = 1; at < text.length; at++) {
    // The library reads UTF-16 units, and the two halves of a character must stay together.
    if ((text.codePointAt(at - 1) ?? 0) > 0xffff) levels[at] = levels[at - 1] ?? 0;
    else if (levels[at] !== levels[at - 1]) changes.push(at);
  }
  const baseAt = (offset: number): number =>
    paragraphs.findLast(({ start }) => start <= offset)?.level ?? Number(direction === 'rtl');
  return { at: (offset) => levels[offset] ?? baseAt(offset), baseAt, changes };
}

/** The parts of one line, from left to right. */
export function inVisualOrder<Part extends { readonly level: number }>(parts: readonly Part[]): Part[] {
  const ordered = [...parts];
  for (let level = parts.reduce((most, part) => Math.max(most, part.level), 0); level > 0; level--) {
    for (let start = 0; start < ordered.length; start++) {
      let end = start;
      while ((ordered[end]?.level ?? 0) >= level) end++;
      ordered.splice(start, end - start, ...ordered.slice(start, end).reverse());
      start = end;
    }
  }
  return ordered;
}
