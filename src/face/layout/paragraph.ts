// Sets a box's text with src/text, and stacks the lines as CSS does.
import type { Item } from '../../text/items.ts';
import { breakLines, type Line, narrowestOf, nextLine, widestOf } from '../../text/lines.ts';
import { type Paragraph, type ParagraphOptions, prepare } from '../../text/paragraph.ts';
import { type Alignment, placeLine } from '../../text/place.ts';
import { type Ruby, setRuby } from '../../text/ruby.ts';
import { resolved } from '../css/parts.ts';
import type { Inline, LayoutBox } from './boxes.ts';
import { clearanceBelow, openingAt, placeFloat, solveFloat } from './floats.ts';
import type { Content, Edges, Frame, Part, Room, Whole, Widths } from './frame.ts';
import { type Atoms, stackLine, withEdgesOutside } from './line-box.ts';
import { contributionOf, edgesOf, marginsAcross } from './sizes.ts';
import { standsAlone } from './solve.ts';
import { isVertical } from './used-style.ts';

const ROUNDING = 0.002;

/** Shaping is the costly step, and seldom depends on the width. */
const shaped = new WeakMap<LayoutBox, { readonly widths: string; readonly paragraph: Paragraph<Inline> }>();
const rubies = new WeakMap<Inline, Ruby<Inline>>();

function optionsOf({ style }: LayoutBox): ParagraphOptions {
  return { direction: style.direction as ParagraphOptions['direction'], isVertical: isVertical(style) };
}

function rubyOf(inline: Extract<Inline, { kind: 'ruby' }>, box: LayoutBox): Ruby<Inline> {
  const items = (inlines: readonly Inline[]): Item<Inline>[] => itemsOf(inlines, box, 0, () => 0);
  const ruby = rubies.get(inline) ?? setRuby(items(inline.base), items(inline.reading), box.fonts, optionsOf(box));
  rubies.set(inline, ruby);
  return ruby;
}

function itemsOf(
  inlines: readonly Inline[],
  box: LayoutBox,
  whole: number,
  widthOf: (atom: LayoutBox) => number,
): Item<Inline>[] {
  return inlines.flatMap((tag): Item<Inline> | Item<Inline>[] => {
    const owner = tag.span ?? box;
    const { text: style, direction } = owner.style;
    if (tag.kind === 'text') return { kind: 'text', text: tag.text, style, tag };
    if (tag.kind === 'ruby') return { kind: 'icon', width: rubyOf(tag, box).width, style, tag };
    if (tag.kind === 'box') {
      // A float or a positioned box takes no room in the line, but has a place in it.
      if (tag.box.role !== 'atom') return { kind: 'open', width: 0, style, tag };
      return { kind: tag.box.styled.art?.kind === 'icon' ? 'icon' : 'box', width: widthOf(tag.box), style, tag };
    }
    const { margin, border, padding } = edgesOf(owner.style.geometry, whole);
    const side = (tag.kind === 'open') === (direction === 'rtl') ? 1 : 3;
    const edge: Item<Inline> = { kind: tag.kind, width: margin[side] + border[side] + padding[side], style, tag };
    if (!owner.styled.element.attributes.has('dir')) return edge;
    const control = tag.kind === 'close' ? '\u2069' : direction === 'rtl' ? '\u2067' : '\u2066';
    const isolate: Item<Inline> = { kind: 'text', text: control, style, tag };
    return tag.kind === 'open' ? [isolate, edge] : [edge, isolate];
  });
}

function paragraphOf(box: LayoutBox, whole: number, widthOf: (atom: LayoutBox) => number): Paragraph<Inline> {
  const items = itemsOf(box.inlines, box, whole, widthOf);
  const widths = items.map((item) => (item.kind === 'text' ? '' : item.width)).join();
  const known = shaped.get(box);
  if (known?.widths === widths) return known.paragraph;
  const paragraph = prepare(items, box.fonts, optionsOf(box));
  shaped.set(box, { widths, paragraph });
  return paragraph;
}

export function paragraphWidths(box: LayoutBox, height?: number): Widths {
  if (box.inlines.length === 0) return { least: 0, most: 0 };
  const hasLines = box.inlines.some((inline) => inline.kind !== 'box' || inline.box.role === 'atom');
  const indent = hasLines ? resolved(box.style.textIndent, 0) : 0;
  const at = (end: keyof Widths): Paragraph<Inline> => paragraphOf(box, 0, (atom) => contributionOf(atom, height)[end]);
  let least = narrowestOf(at('least'), true, indent);
  let most = widestOf(at('most'), indent);
  for (const inline of box.inlines) {
    if (inline.kind !== 'box' || inline.box.role !== 'float') continue;
    const widths = contributionOf(inline.box, height);
    [least, most] = [Math.max(least, widths.least), most + widths.most];
  }
  return { least, most };
}

export function arrangeParagraph(box: LayoutBox, room: Room): Content {
  const { style, inlines } = box;
  if (inlines.length === 0) return { height: 0, parts: [], isEmpty: true };
  const atoms = atomsOf(box, room.whole);
  const paragraph = paragraphOf(box, room.width, (atom) => {
    const frame = atoms.frameOf(atom);
    return frame.width + marginsAcross(frame.edges);
  });
  const parts: Part[] = [];
  const floats = [...room.floats];
  const waiting = paragraph.stretches.flatMap(({ item: { tag }, start }) =>
    tag.kind === 'box' && tag.box.role === 'float' ? { start, frame: atoms.frameOf(tag.box) } : [],
  );
  const indent = resolved(style.textIndent, room.width);
  const wrapping = style.textWrap === 'balance' || style.textWrap === 'pretty' ? style.textWrap : undefined;
  const planned =
    wrapping && floats.length + waiting.length === 0 ? breakLines(paragraph, room.width, wrapping, indent) : [];
  let [start, y] = [0, 0];
  let [baseline, lastBaseline]: (number | undefined)[] = [];

  function placeWaiting(isDue: (float: (typeof waiting)[number]) => boolean): boolean {
    const [first] = waiting;
    if (!first || !isDue(first)) return false;
    const { part, float } = placeFloat(first.frame, y, floats, room.width);
    parts.push(part);
    floats.push(float);
    waiting.shift();
    return true;
  }

  for (let height = style.line.above + style.line.below; ; ) {
    if (placeWaiting((float) => float.start <= start)) continue;
    const { left, right, next } = openingAt(floats, y, height, room.width, true);
    const inset = start === 0 ? indent : 0;
    const width = right - left - inset;
    const line: Line = planned.find((each) => each.start === start) ?? nextLine(paragraph, start, width);
    const widthBefore = (offset: number): number =>
      (paragraph.positions[offset] ?? 0) - (paragraph.positions[start] ?? 0);
    const fitsBeside = ({ start: at, frame }: (typeof waiting)[number]): boolean =>
      at <= line.printedEnd && widthBefore(at) + frame.width + marginsAcross(frame.edges) <= width + ROUNDING;
    if (placeWaiting(fitsBeside)) continue;
    if (next !== undefined && line.width > 0 && line.width > width + ROUNDING && !style.text.neverWraps) {
      y = next;
      continue;
    }
    const fragments = withEdgesOutside(
      placeLine(paragraph, line, Math.max(width, ROUNDING), style.textAlign as Alignment),
    );
    const isRightToLeft = paragraph.levels.baseAt(start) % 2 === 1;
    const stacked = stackLine(fragments, box, atoms, {
      x: left + (isRightToLeft ? Math.min(0, width) : inset),
      y,
      width: room.width,
      isRightToLeft,
    });
    // A line that turns out taller than its text may meet a float that was thought to lie below it.
    if (floats.length > 0 && stacked.height > height + ROUNDING) {
      height = stacked.height;
      continue;
    }
    parts.push(...stacked.parts);
    if (paragraph.text !== '' || line.width !== 0) {
      lastBaseline = stacked.baseline;
      baseline ??= lastBaseline;
      y += stacked.height;
    }
    [start, height] = [line.end, style.line.above + style.line.below];
    if (start >= paragraph.text.length) break;
  }
  while (placeWaiting(() => true));
  const own = floats.slice(room.floats.length);
  const height = Math.max(y, standsAlone(box) ? clearanceBelow(own, 'both') : 0);
  return { height, parts, baseline, lastBaseline, floats: own, isEmpty: baseline === undefined };
}

function atomsOf(box: LayoutBox, whole: Whole): Atoms {
  const frames = new Map<LayoutBox, Frame>();
  return {
    whole,
    rubyOf: (inline) => rubyOf(inline, box),
    frameOf(atom) {
      // A box in a line shrinks to fit, just as a float does.
      const frame = frames.get(atom) ?? solveFloat(atom, whole);
      frames.set(atom, frame);
      return frame;
    },
  };
}

/** A list item's bullet or number, hanging before its first line. */
export function markerPartsOf(box: LayoutBox, content: Content, room: Room, { padding, border }: Edges): Part[] {
  const { style, marker = '', fonts, styled } = box;
  const tag: Inline = { kind: 'text', text: marker, id: styled.id };
  const paragraph = prepare(
    [{ kind: 'text', text: marker, style: { ...style.text, keepsSpaces: true }, tag }],
    fonts,
    optionsOf(box),
  );
  const line = nextLine(paragraph, 0, Number.POSITIVE_INFINITY);
  const { left, right } = openingAt(room.floats, 0, 0, room.width, true);
  const x = style.direction === 'rtl' ? right + padding[1] + border[1] : left - padding[3] - border[3] - line.width;
  const y = content.baseline ?? style.line.above;
  return placeLine(paragraph, line, line.width).map((fragment) => ({
    kind: 'text',
    fragment,
    owner: box,
    x,
    y,
    isMarker: true,
  }));
}
