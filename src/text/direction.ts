import type { Bidi } from 'bidi-js';
import { requirePackage } from '../source/package.ts';
import { countBefore } from './items.ts';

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
/** The library reads UTF-16 units, so a character of two, such as an emoji, is shown to it as two of the same class. */
const STAND_INS: Record<string, string> = { L: 'a', R: '\u05d0', AL: '\u0627', EN: '0', AN: '\u0660', NSM: '\u0301' };

let bidi: Bidi | undefined;

export function hasRightToLeft(text: string): boolean {
  return RIGHT_TO_LEFT.test(text);
}

/** Few games need the algorithm, so it is loaded on first use. */
export function loadBidi(): Bidi {
  bidi ??= requirePackage('bidi-js')() as Bidi;
  return bidi;
}

/** With no `direction`, the first letter decides. */
export function levelsOf(text: string, direction: Direction | undefined): Levels {
  if (direction !== 'rtl' && !hasRightToLeft(text)) return ALL_LEFT_TO_RIGHT;
  const { getBidiCharTypeName, getEmbeddingLevels } = loadBidi();
  const units = text.replace(/[\u{10000}-\u{10ffff}]/gu, (wide) =>
    (STAND_INS[getBidiCharTypeName(wide)] ?? '*').repeat(2),
  );
  const { levels, paragraphs } = getEmbeddingLevels(units, direction);
  const changes: number[] = [];
  for (let at = 1; at < text.length; at++) if (levels[at] !== levels[at - 1]) changes.push(at);
  const baseAt = (offset: number): number =>
    paragraphs[countBefore(paragraphs, ({ start }) => start <= offset) - 1]?.level ?? Number(direction === 'rtl');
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
