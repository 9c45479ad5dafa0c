import { BREAK } from './breaks.ts';
import { countBefore, stretchAt } from './items.ts';
import type { Paragraph } from './paragraph.ts';
import { advanceOf, type Run, wordAt } from './shape.ts';

/** A range of a paragraph's text. */
export interface Line {
  readonly start: number;
  /** Where the next line starts. */
  readonly end: number;
  /** `end`, less the spaces and the line feed that print nothing. */
  readonly printedEnd: number;
  readonly width: number;
  readonly isHyphenated: boolean;
  /** How much blank its closing bracket gave up, to fit. */
  readonly trimmed?: number;
  /** It is a little too long, and its spaces are to be narrowed where it is justified. */
  readonly isTight?: boolean;
  /** It ends the paragraph, or a line feed ends it. */
  readonly isLast: boolean;
}

/** How the lines share the words: `balance` evens out a few, and `pretty` leaves no short word alone on the last. */
export type Wrapping = 'wrap' | 'balance' | 'pretty';

export const HYPHEN = '-';

/** In points. Sums of advances are not exact. */
const ROUNDING = 0.002;
const MOST_BALANCED = 6;
const BALANCE_STEP = 0.05;
/** How many characters on either side of a cut may be shaped otherwise because of it. */
const CUT_REACH = 4;
const WIDE_CLOSING = /[）］｝〉》」』】〕]/;
const LAST_WORD = /\S{0,100} *(?:\n|$)/y;

/** The run that gives a hyphen at this offset its font. */
export function runBefore<Tag>({ runs }: Paragraph<Tag>, offset: number): Run | undefined {
  return runs[countBefore(runs, ({ run }) => run.start < offset) - 1]?.run;
}

function hyphenWidth<Tag>(paragraph: Paragraph<Tag>, offset: number): number {
  const run = runBefore(paragraph, offset);
  const [glyph] = run?.shaper.glyphs(HYPHEN) ?? [];
  return run && glyph ? advanceOf(glyph, { start: 0, end: 1, glyphs: [], kerning: 0 }, run) : 0;
}

/** How much one side of a word grows when the word is cut, and loses a ligature, a kern or a trimmed bracket. */
function growthAt<Tag>({ runs, text }: Paragraph<Tag>, cut: number, side: 'before' | 'after'): number {
  if (cut === 0 || cut === text.length || text[cut - 1] === ' ') return 0;
  const { run, words = [] } = runs[countBefore(runs, (each) => each.run.end <= cut)] ?? {};
  const word = words[countBefore(words, ({ end }) => end <= cut)];
  if (!run || !word || word.start >= cut) return 0;
  const from = Math.max(word.start, cut - CUT_REACH);
  const to = Math.min(word.end, cut + CUT_REACH);
  const widthOf = (start: number, end: number): number => {
    const part = wordAt(run, start, end, text);
    const own = part.glyphs.filter(({ cluster }) => start + cluster < cut === (side === 'before'));
    return own.reduce((sum, glyph) => sum + advanceOf(glyph, part, run), 0);
  };
  return (side === 'before' ? widthOf(from, cut) : widthOf(cut, to)) - widthOf(from, to);
}

/** With the width that it has once it is shaped by itself. */
export function lineOf<Tag>(paragraph: Paragraph<Tag>, start: number, end: number): Line {
  const line = uncutLineOf(paragraph, start, end);
  const growth = growthAt(paragraph, start, 'after') + growthAt(paragraph, end, 'before');
  return growth === 0 ? line : { ...line, width: line.width + growth };
}

function uncutLineOf<Tag>(paragraph: Paragraph<Tag>, start: number, end: number): Line {
  const { text, positions, breaks } = paragraph;
  const kind = breaks[end];
  const isLast = kind === BREAK.forced;
  const isHyphenated = kind === BREAK.softHyphen || kind === BREAK.syllable;
  let printedEnd = text[end - 1] === '\n' ? end - 1 : end;
  const keepsSpaces =
    isLast && text[printedEnd - 1] === ' ' && stretchAt(paragraph, printedEnd - 1)?.item.style.keepsSpaces;
  while (!keepsSpaces && printedEnd > start && text[printedEnd - 1] === ' ') printedEnd--;
  const width = (positions[text === '' ? 1 : printedEnd] ?? 0) - (positions[start] ?? 0);
  return {
    start,
    end,
    printedEnd,
    width: width + (isHyphenated ? hyphenWidth(paragraph, end) : 0),
    isHyphenated,
    isLast,
  };
}

/** The longest line from `start` that fits, or else the shortest that there is. */
export function nextLine<Tag>(paragraph: Paragraph<Tag>, start: number, width: number): Line {
  const { text, positions, breaks, hyphenZone } = paragraph;
  const edge = (positions[start] ?? 0) - growthAt(paragraph, start, 'after') + width + ROUNDING;
  let limit = start;
  while (limit < text.length && text[limit] !== '\n' && ((positions[limit + 1] ?? 0) <= edge || text[limit] === ' '))
    limit++;
  if (limit === text.length || text[limit] === '\n') return lineOf(paragraph, start, Math.min(limit + 1, text.length));

  const tight = withEndTrimmed(paragraph, start, limit + 1);
  if (tight && tight.width <= width + ROUNDING) return tight;

  // A paragraph's last word is not cut, unless it is all that the line has.
  LAST_WORD.lastIndex = limit;
  const wordStart = start + 1 + breaks.subarray(start + 1, limit + 1).lastIndexOf(BREAK.allowed);
  const isFull = hyphenZone > 0 && edge - (positions[wordStart] ?? 0) < hyphenZone;
  const keepsWord = wordStart > start && (isFull || LAST_WORD.test(text));
  for (let end = limit; end > start; end--) {
    const kind = breaks[end];
    if (kind === BREAK.none || kind === BREAK.lastResort || (kind === BREAK.syllable && keepsWord)) continue;
    const line = lineOf(paragraph, start, end);
    if (line.width <= width + ROUNDING) return line;
  }
  for (let end = limit; end > start; end--) {
    if (breaks[end] !== BREAK.lastResort) continue;
    const line = lineOf(paragraph, start, end);
    if (line.width <= width + ROUNDING) return line;
  }
  let end = start + 1;
  while (breaks[end] === BREAK.none) end++;
  return lineOf(paragraph, start, end);
}

/** A full-width bracket is half blank. As in browsers, a font that has a narrow form may drop that half at a line's end. */
function withEndTrimmed<Tag>(paragraph: Paragraph<Tag>, start: number, end: number): Line | undefined {
  const kind = paragraph.breaks[end];
  if (!WIDE_CLOSING.test(paragraph.text.charAt(end - 1)) || (kind !== BREAK.allowed && kind !== BREAK.forced))
    return undefined;
  const run = runBefore(paragraph, end);
  if (!run?.face.hasFeature('halt')) return undefined;
  const line = lineOf(paragraph, start, end);
  return { ...line, width: line.width - run.size / 2, trimmed: run.size / 2 };
}

/** All the lines at one width. `indent` shortens the first. */
export function breakLines<Tag>(
  paragraph: Paragraph<Tag>,
  width: number,
  wrapping: Wrapping = 'wrap',
  indent = 0,
): Line[] {
  const linesAt = (room: number): Line[] => {
    const lines: Line[] = [];
    for (let start = 0; start < paragraph.text.length; start = lines.at(-1)?.end ?? 0)
      lines.push(nextLine(paragraph, start, start === 0 ? room - indent : room));
    return lines;
  };
  const lines = linesAt(width);
  if (wrapping === 'pretty') return withoutRunt(paragraph, lines, width);
  if (wrapping === 'wrap' || lines.length < 2 || lines.length > MOST_BALANCED) return lines;
  let tooNarrow = Math.min(width, narrowestOf(paragraph, false)) - BALANCE_STEP;
  let enough = width;
  while (enough - tooNarrow > BALANCE_STEP) {
    const middle = (tooNarrow + enough) / 2;
    if (linesAt(middle).length > lines.length) tooNarrow = middle;
    else enough = middle;
  }
  return linesAt(enough);
}

/** A short last word takes the one before it along, rather than make a line by itself. */
function withoutRunt<Tag>(paragraph: Paragraph<Tag>, lines: Line[], width: number): Line[] {
  const [before, last] = lines.slice(-2);
  const between = (from: number, to: number): number =>
    paragraph.breaks.subarray(from + 1, to).lastIndexOf(BREAK.allowed);
  if (!before || !last || before.isLast || last.width > width / 3 || between(last.start, last.end) >= 0) return lines;
  const cut = before.start + 1 + between(before.start, before.end);
  const shorter = lineOf(paragraph, before.start, cut);
  const longer = lineOf(paragraph, cut, last.end);
  return cut > before.start && longer.width < shorter.width ? [...lines.slice(0, -2), shorter, longer] : lines;
}

/** The width of the longest part that cannot be broken. */
export function narrowestOf<Tag>(paragraph: Paragraph<Tag>, cutsAnywhere = true, indent = 0): number {
  const { text, breaks, stretches } = paragraph;
  let widest = 0;
  let start = 0;
  for (const { item, start: from, end: to } of stretches) {
    const cuts = cutsAnywhere && item.style.overflowWrap === 'anywhere';
    for (let end = from + 1; end <= to; end++) {
      if (breaks[end] === BREAK.none || (breaks[end] === BREAK.lastResort && !cuts)) continue;
      widest = Math.max(widest, uncutLineOf(paragraph, start, end).width + (start === 0 ? indent : 0));
      start = end;
    }
  }
  return text === '' ? lineOf(paragraph, 0, 0).width : widest;
}

/** The width of the longest line if none is wrapped. */
export function widestOf<Tag>(paragraph: Paragraph<Tag>, indent = 0): number {
  const lines = paragraph.text === '' ? [lineOf(paragraph, 0, 0)] : breakLines(paragraph, Number.POSITIVE_INFINITY);
  return lines.reduce((widest, { start, width }) => Math.max(widest, width + (start === 0 ? indent : 0)), 0);
}
