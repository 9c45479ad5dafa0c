// Every paragraph, on a face, in a book, in a label or in an SVG, is set in the same five steps:
// collect its items, find its direction, shape it (`prepare`), break it (lines.ts) and place its glyphs (place.ts).

import type { Fonts } from '../fonts/fonts.ts';
import { isRightToLeft } from '../language/own-words.ts';
import { breaksOf } from './breaks.ts';
import { type Direction, hasRightToLeft, type Levels, levelsOf } from './direction.ts';
import { type Collected, collect, type Item } from './items.ts';
import { advanceOf, type Run, runsOf, type Word, wordsOf } from './shape.ts';

export interface ParagraphOptions {
  /** Omitted: the first letter decides. */
  readonly direction?: Direction;
  /** Its lines run down the page. They are still set from left to right, and the caller turns them clockwise. */
  readonly isVertical?: boolean;
  /** In points. A line that ends this near its edge is full enough, so the next word is not hyphenated to fill it. */
  readonly hyphenZone?: number;
}

/** Shaped text, ready to be broken at any width. */
export interface Paragraph<Tag> extends Collected<Tag> {
  readonly fonts: Fonts;
  readonly isVertical: boolean;
  readonly hyphenZone: number;
  readonly levels: Levels;
  readonly runs: readonly { readonly run: Run; readonly words: readonly Word[] }[];
  /** For each offset, the width of all that comes before it. */
  readonly positions: readonly number[];
  /** For each offset, one of `BREAK`. */
  readonly breaks: Uint8Array;
}

/** In Arabic, a sentence that opens with a Latin name still runs from the right. */
function directionOfLanguage<Tag>(items: readonly Item<Tag>[], text: string): Direction | undefined {
  const first = items.find((item) => item.kind === 'text');
  return first?.style.language && hasRightToLeft(text) && isRightToLeft(first.style.language) ? 'rtl' : undefined;
}

export function prepare<Tag>(
  items: readonly Item<Tag>[],
  fonts: Fonts,
  options: ParagraphOptions = {},
): Paragraph<Tag> {
  const { direction, isVertical = false, hyphenZone = 0 } = options;
  const collected = collect(items);
  const { text, stretches, softHyphens } = collected;
  const levels = levelsOf(text, direction ?? directionOfLanguage(items, text));
  const runs = runsOf(collected, levels, fonts, isVertical).map((run) => ({ run, words: wordsOf(run, text) }));
  const positions = positionsOf(collected, runs);
  const breaks = breaksOf(collected);
  return { text, stretches, softHyphens, fonts, isVertical, hyphenZone, levels, runs, positions, breaks };
}

/** The offset of the character that an `open` or a `close` stays with, whichever line that falls on. */
export function anchorOf<Tag>({ text, stretches }: Collected<Tag>, index: number): number {
  const { item, start = 0 } = stretches[index] ?? {};
  let before = index - 1;
  while (stretches[before]?.item.kind === 'close') before--;
  const followsText = item?.kind === 'close' && stretches[before]?.item.kind !== 'open';
  return Math.max(0, Math.min(text.length - 1, followsText ? start - 1 : start));
}

function positionsOf<Tag>(collected: Collected<Tag>, runs: Paragraph<Tag>['runs']): number[] {
  const positions: number[] = new Array(collected.text.length + 1).fill(0);
  const add = (offset: number, width: number): void => {
    positions[offset + 1] = (positions[offset + 1] ?? 0) + width;
  };
  for (const { run, words } of runs)
    for (const word of words)
      for (const glyph of word.glyphs) add(word.start + glyph.cluster, advanceOf(glyph, word, run));
  collected.stretches.forEach(({ item, start, end }, index) => {
    if (item.kind !== 'text') add(end > start ? start : anchorOf(collected, index), item.width);
  });
  for (let offset = 1; offset < positions.length - 1; offset++) add(offset, positions[offset] ?? 0);
  return positions;
}
