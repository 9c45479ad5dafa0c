// A book's text goes through the paragraph pipeline like any other. inlines.ts makes its items; this makes its lines.
import type { DrawNode } from '../../drawing/drawing.ts';
import { type Tag, tagged } from '../../drawing/structure.ts';
import { BREAK } from '../../text/breaks.ts';
import { breakEvenly } from '../../text/justify.ts';
import { breakLines, type Line, narrowestOf, nextLine, type Wrapping, widestOf } from '../../text/lines.ts';
import { type Paragraph, prepare } from '../../text/paragraph.ts';
import { type Alignment, type Fragment, placeLine, STRETCHES } from '../../text/place.ts';
import { allInlines, type BookText, directionOf } from '../book.ts';
import type { Part } from '../design/part.ts';
import { OPEN_LEADING } from '../theme.ts';
import type { Typography } from './context.ts';
import { CAPITAL_MIDDLE, type InlineOptions, inked, lineItemsOf, type Marking, type Target } from './inlines.ts';
import { type Column, clearOf, type Mark, type Strip, strip } from './strip.ts';

/** Where a text departs from its part's style. */
interface TextOptions extends Pick<InlineOptions, 'lead'> {
  readonly align?: Alignment;
  readonly leading?: number;
}

/** In ems. */
const SHORT_WORD = 2.4;
/** Text with a ragged edge is hyphenated only to fill a gap wider than this. */
const HYPHEN_ZONE = 2.5;
/** A justified line whose spaces would each grow by more than this is left short. */
const LOOSEST = 1;

/** `add-on` and `e-mail` read badly when broken, as one half is so short. */
const WEAK_HYPHEN = /(?<!\p{L}{3})-(?=\S)|-(?!\p{L}{4}|\s|$)/gu;
const SLASH = /(?<=\S)\/(?=\p{L})/gu;

/** Text as lines, in the style of `layout.part`. Neither its first line nor its last is left alone on a page. */
export function setText(text: BookText, column: Column, layout: Typography, options: TextOptions = {}): Strip[] {
  const { part } = layout;
  if (part.isHidden || (text.length === 0 && !options.lead)) return [];
  const { leading = leadingOf(text, part), lead, align: given = part.style.textAlign as Alignment } = options;
  const align = given === 'start' && layout.direction === 'rtl' ? 'right' : given;
  const paragraph = paragraphOf(text, layout, { lead, room: clearOf(column).width, isHyphenated: align !== 'center' });
  const indent = part.length('textIndent', column.width) ?? 0;
  function roomOf(line: number): Column {
    const { x, width } = clearOf(column, line * leading);
    return line > 0 ? { x, width } : { x: layout.direction === 'rtl' ? x : x + indent, width: width - indent };
  }
  const lines = linesOf(paragraph, (line) => roomOf(line).width, align, column, part);
  const usualBaseline = layout.isVertical ? leading / 2 : baselineOf(leading, part);
  const links = new Map<Target, Tag>();
  const gapsIn = ({ start, printedEnd }: Line): number =>
    paragraph.text.slice(start, printedEnd).split(STRETCHES).length - 1;
  const wouldGape = (line: Line, { width }: Column): boolean =>
    align === 'justify' && !line.isLast && width - line.width > gapsIn(line) * part.style.fontSize * LOOSEST;

  return lines.map((line, index) => {
    const room = roomOf(index);
    const fragments = placeLine(paragraph, line, room.width, wouldGape(line, room) ? 'start' : align);
    // A picture that is taller than the line is centred on it, and pushes its neighbours away.
    const height = fragments.reduce((most, { item }) => Math.max(most, item.tag.height ?? 0), leading);
    const baseline = usualBaseline + (height - leading) / 2;
    const marks: Mark[] = [];
    const nodes = fragments.flatMap((fragment) => {
      const { target, description, draw } = fragment.item.tag;
      if (target && !links.has(target)) links.set(target, { role: 'Link', parent: layout.tag });
      const link = target && links.get(target);
      const box = { x: room.x + fragment.x, y: 0, width: fragment.width, height };
      if (target?.kind === 'link') marks.push({ kind: 'url', url: target.url, box, tag: link });
      else if (target) marks.push({ kind: 'reference', anchor: target.anchor, mention: target, box, tag: link });
      const drawn = draw ? draw(box, baseline, marks) : inked(fragment, room.x, baseline, layout);
      if (drawn.length === 0) return [];
      return tagged(
        description === undefined ? link : { role: 'Figure', parent: link ?? layout.tag, description },
        drawn,
      );
    });
    const isByAnEnd = index < lines.length - 1 && (index === 0 || index === lines.length - 2);
    const breakAfter = isByAnEnd ? 'never' : line.isHyphenated ? 'avoid' : 'free';
    return {
      ...strip(height, [...groundsOf(fragments, room.x, baseline), ...tagged(layout.tag, nodes)], breakAfter),
      marks,
    };
  });
}

function linesOf(
  paragraph: Paragraph<Marking>,
  widthOf: (line: number) => number,
  align: Alignment,
  { width, notch }: Column,
  { style }: Part,
): Line[] {
  if (align === 'justify') return breakEvenly(paragraph, widthOf, style.fontSize);
  if (notch) {
    const lines: Line[] = [];
    for (let start = 0; start < paragraph.text.length; start = lines.at(-1)?.end ?? 0)
      lines.push(nextLine(paragraph, start, widthOf(lines.length)));
    return lines;
  }
  const wrapped = (wrapping: Wrapping): Line[] => breakLines(paragraph, width, wrapping, width - widthOf(0));
  const lines = wrapped(style.textWrap === 'balance' ? 'balance' : 'wrap');
  const hasRunt = lines.length > 1 && (lines.at(-1)?.width ?? 0) <= style.fontSize * SHORT_WORD;
  return hasRunt && style.textWrap !== 'balance' ? wrapped('pretty') : lines;
}

/** What lies behind each stretch of words that has a background or a border. */
function groundsOf(fragments: readonly Fragment<Marking>[], x: number, baseline: number): DrawNode[] {
  const stretches: { ground: NonNullable<Marking['ground']>; from: number; to: number }[] = [];
  for (const { item, x: from, width } of fragments) {
    const [{ ground }, last] = [item.tag, stretches.at(-1)];
    if (ground && last?.ground === ground) last.to = from + width;
    else if (ground) stretches.push({ ground, from, to: from + width });
  }
  return stretches.flatMap(({ ground: { part }, from, to }) => {
    const { padding, border, down } = part.edges(0);
    const size = part.style.fontSize;
    const y = baseline - part.rise - size * (0.55 + CAPITAL_MIDDLE) - padding[0] - border[0];
    return part.ground({ x: x + from, y, width: to - from, height: size * 1.15 + down });
  });
}

/** The width of the longest word, and of the longest line if none is wrapped. */
export function extentOf(text: BookText, layout: Typography): { least: number; most: number } {
  const paragraph = paragraphOf(text, layout, { isHyphenated: false, room: layout.theme.body.width / 3 });
  return { least: narrowestOf(paragraph), most: widestOf(paragraph) };
}

/** From one line to the next. Ruby needs room between them. */
export function leadingOf(text: BookText, { style }: Part): number {
  const own = Math.max(0, style.line.above + style.line.below);
  for (const { kind } of allInlines(text)) if (kind === 'ruby') return Math.max(own, style.fontSize * OPEN_LEADING);
  return own;
}

export function baselineOf(leading: number, { style }: Part): number {
  return leading / 2 + style.fontSize * (CAPITAL_MIDDLE - 0.03);
}

function paragraphOf(text: BookText, layout: Typography, options: InlineOptions): Paragraph<Marking> {
  const paragraph = prepare(lineItemsOf(text, layout, options), layout.fonts, {
    direction: directionOf(options.lead ? [options.lead.text, text] : [text], layout.direction),
    isVertical: layout.isVertical,
    hyphenZone: layout.part.style.fontSize * HYPHEN_ZONE,
  });
  const breakAfter = (pattern: RegExp, kind: number): void => {
    for (const { index } of paragraph.text.matchAll(pattern)) paragraph.breaks[index + 1] = kind;
  };
  breakAfter(SLASH, BREAK.allowed);
  breakAfter(WEAK_HYPHEN, BREAK.lastResort);
  // An icon stays with the word or number before it, as in `4 {coin}`.
  for (const { item, start } of paragraph.stretches) {
    if (!item.tag.isIcon) continue;
    if (/[^\s\ufffc] $/.test(paragraph.text.slice(Math.max(0, start - 2), start)))
      paragraph.breaks[start] = BREAK.lastResort;
  }
  return paragraph;
}
