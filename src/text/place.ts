import type { DrawNode, Glyphs, Paint, Stroke, TextNode } from '../drawing/drawing.ts';
import { inColour } from '../fonts/colour-glyphs.ts';
import type { FontFace } from '../fonts/fonts.ts';
import { thousandths } from '../units/numbers.ts';
import { inVisualOrder } from './direction.ts';
import { countBefore, type Item } from './items.ts';
import { HYPHEN, type Line, runBefore } from './lines.ts';
import { anchorOf, type Paragraph } from './paragraph.ts';
import { advanceOf, type Run, type Word, wordAt } from './shape.ts';

export type Alignment = 'start' | 'end' | 'left' | 'center' | 'right' | 'justify';

/** The part of an item that lies on one line, in one font and one direction. */
export interface Fragment<Tag> {
  readonly item: Item<Tag>;
  /** From the left of the room that the line was given. */
  x: number;
  readonly width: number;
  readonly level: number;
  /** Absent for an icon, a box, an `open` or a `close`. */
  readonly lettering?: Lettering;
}

export interface Lettering {
  readonly text: string;
  /** Where the text starts within its item's. */
  readonly offset: number;
  readonly face: FontFace;
  readonly size: number;
  readonly glyphs: Glyphs;
  /** Set in vertical text, where `y` is the middle of the line and not its baseline. */
  readonly turn?: 'upright' | 'sideways';
}

/** How letters are painted, and what they are marked with. */
export type Ink = Pick<TextNode, 'fill' | 'stroke' | 'source' | 'isEcho'>;

/** Justification widens spaces, and the gaps between the characters of scripts that have none. */
export const STRETCHES = /[ \u00a0\u3000-\u30ff\u3400-\u9fff\uff01-\uff60]/;
const BOLD_FROM = 600;
/** Both as browsers imitate them, in ems. */
const SLANT = 0.25;
const THICKENING = 1 / 32;

/** A line's fragments from left to right, within `width`. A line that is too long starts where its text does. */
export function placeLine<Tag>(
  paragraph: Paragraph<Tag>,
  line: Line,
  width = 0,
  alignment: Alignment = 'left',
): Fragment<Tag>[] {
  const isRightToLeft = paragraph.levels.baseAt(line.start) % 2 === 1;
  const isJustified = alignment === 'justify' && (line.isTight || (!line.isLast && line.width < width));
  const gaps = isJustified ? paragraph.text.slice(line.start, line.printedEnd - 1).split(STRETCHES).length - 1 : 0;
  const fragments = inVisualOrder(fragmentsOf(paragraph, line, gaps > 0 ? (width - line.width) / gaps : 0));
  const spare = fragments.reduce((left, fragment) => left - fragment.width, width);
  const start = Number(isRightToLeft);
  const share = { start, justify: start, end: 1 - start, left: 0, center: 0.5, right: 1 }[alignment];
  let x = spare * (spare < 0 && width > 0 ? start : share);
  for (const fragment of fragments) {
    fragment.x = x;
    x += fragment.width;
  }
  return fragments;
}

/** In the order of the text. */
function fragmentsOf<Tag>(paragraph: Paragraph<Tag>, line: Line, stretching: number): Fragment<Tag>[] {
  const { stretches, runs, levels, text } = paragraph;
  const fragments: Fragment<Tag>[] = [];
  let runIndex = countBefore(runs, ({ run }) => run.end <= line.start);
  let index = countBefore(stretches, ({ end }) => end < line.start);
  for (let stretch = stretches[index]; stretch && stretch.start <= line.end; stretch = stretches[++index]) {
    const { item, start, end } = stretch;
    if (item.kind !== 'text') {
      const at = end > start ? start : anchorOf(paragraph, index);
      const level = at < line.printedEnd ? levels.at(at) : levels.baseAt(line.start);
      if (at >= line.start && (at < line.end || text === '')) fragments.push({ item, x: 0, width: item.width, level });
      continue;
    }
    const from = Math.max(start, line.start);
    const to = Math.min(end, line.printedEnd);
    while ((runs[runIndex]?.run.end ?? Number.POSITIVE_INFINITY) <= from) runIndex++;
    for (let at = runIndex, each = runs[at]; each && each.run.start < to && from < to; each = runs[++at]) {
      const range = { from: Math.max(from, each.run.start), to: Math.min(to, each.run.end) };
      fragments.push(lettered(paragraph, line, each, range, stretch, stretching));
    }
  }
  return fragments;
}

/** The words in a range. One that the line cuts is shaped afresh, for a ligature may have spanned the cut. */
function wordsIn(run: Run, words: readonly Word[], from: number, to: number, line: Line, text: string): Word[] {
  const first = countBefore(words, ({ end }) => end <= from);
  const last = countBefore(words, ({ start }) => start < to);
  return words.slice(first, last).map((word) => {
    const start = Math.max(word.start, line.start);
    const end = Math.min(word.end, line.end);
    return start === word.start && end === word.end ? word : wordAt(run, start, end, text);
  });
}

/** Where an item ends inside a ligature, it takes all the ligature's characters, so that none is left with no glyph. */
function pastLigature(word: Word | undefined, offset: number): number {
  if (!word || offset === word.start || offset === word.end) return offset;
  let next = word.end;
  for (const { cluster } of word.glyphs)
    if (word.start + cluster >= offset) next = Math.min(next, word.start + cluster);
  return next;
}

function lettered<Tag>(
  paragraph: Paragraph<Tag>,
  line: Line,
  { run, words }: Paragraph<Tag>['runs'][number],
  range: { readonly from: number; readonly to: number },
  { item, start, removed }: Paragraph<Tag>['stretches'][number],
  stretching: number,
): Fragment<Tag> {
  const { face, size, level, shaper } = run;
  const shown = wordsIn(run, words, range.from, range.to, line, paragraph.text);
  const from = pastLigature(shown[0], range.from);
  const to = pastLigature(shown.at(-1), range.to);
  const hasHyphen = line.isHyphenated && range.to === line.end && run === runBefore(paragraph, to);
  if (hasHyphen) shown.push({ start: to, end: to + 1, glyphs: shaper.glyphs(HYPHEN), kerning: 0 });
  const text = run.text.slice(from - run.start, to - run.start) + (hasHyphen ? HYPHEN : '');
  if (shaper.options.direction === 'rtl') shown.reverse();

  const isUpright = shaper.options.direction === 'ttb';
  const units = face.unitsPerEm / size;
  const ids: number[] = [];
  const xs: number[] = [];
  const ys: number[] = [];
  const clusters: number[] = [];
  let pen = 0;
  for (const word of shown) {
    for (const glyph of word.glyphs) {
      const at = word.start + glyph.cluster;
      if (at < from || at >= from + text.length) continue;
      ids.push(glyph.id);
      xs.push(Math.round(isUpright ? glyph.x : glyph.x + pen * units));
      ys.push(Math.round(isUpright ? glyph.y - pen * units : glyph.y));
      clusters.push(at - from);
      pen += advanceOf(glyph, word, run);
      if (stretching !== 0 && at < line.printedEnd - 1 && STRETCHES.test(paragraph.text.charAt(at))) pen += stretching;
    }
  }
  if (line.trimmed && range.to === line.end) pen -= line.trimmed;
  const glyphs = { ids, xs, ys: ys.some((y) => y !== 0) ? ys : undefined, clusters };
  const turn = isUpright ? 'upright' : paragraph.isVertical ? 'sideways' : undefined;
  const offset = from - start + countBefore(removed, (at) => at <= from);
  return { item, x: 0, width: pen, level, lettering: { text, offset, face, size, glyphs, turn } };
}

/** A fragment's letters, with the line's left at `x` and its baseline at `y`. Bold and italics that a font lacks are imitated. */
export function drawLetters<Tag>(fragment: Fragment<Tag>, x: number, y: number, ink: Ink): DrawNode[] {
  const { lettering, item } = fragment;
  if (!lettering || lettering.glyphs.ids.length === 0 || lettering.size <= 0) return [];
  const { text, face, size, glyphs, turn } = lettering;
  const { weight = 400, italic, letterSpacing } = item.style;
  const left = thousandths(x + fragment.x);
  const { ascent, descent } = face.metrics;
  const baseline = thousandths(turn === 'sideways' ? y + ((ascent - descent) * size) / 2 : y);
  const isUpright = turn === 'upright';
  const isThickened = weight >= BOLD_FROM && face.weight < BOLD_FROM;
  const node: TextNode = {
    kind: 'text',
    text,
    x: isUpright ? 0 : left,
    y: isUpright ? 0 : baseline,
    width: thousandths(fragment.width),
    font: face.id,
    size,
    glyphs,
    letterSpacing: (!isUpright && letterSpacing) || undefined,
    isVertical: isUpright || undefined,
    fill: ink.fill,
    stroke: isThickened ? thickened(ink.fill, ink.stroke, size) : ink.stroke,
    source: ink.source,
    isEcho: ink.isEcho,
  };
  let nodes = inColour(node, face);
  if (isUpright) nodes = [{ kind: 'group', transform: [0, -1, 1, 0, left, baseline], children: nodes }];
  if (!italic || face.italic) return nodes;
  return [{ kind: 'group', transform: [1, 0, -SLANT, 1, thousandths(SLANT * baseline), 0], children: nodes }];
}

function thickened(fill: Paint | undefined, stroke: Stroke | undefined, size: number): Stroke | undefined {
  if (stroke) return { ...stroke, width: stroke.width + size * THICKENING };
  return fill === undefined ? undefined : { paint: fill, width: size * THICKENING, join: 'round' };
}
