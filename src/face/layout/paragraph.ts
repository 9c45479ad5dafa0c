// Sets a box's text with src/text, and stacks the lines as CSS does.
import type { Item } from '../../text/items.ts';
import { breakLines, type Line, narrowestOf, nextLine, widestOf } from '../../text/lines.ts';
import { type Paragraph, type ParagraphOptions, prepare } from '../../text/paragraph.ts';
import { type Alignment, placeLine } from '../../text/place.ts';
import { type RubyBox, setRuby } from '../../text/ruby.ts';
import { resolved } from '../css/parts.ts';
import type { InlinePiece, LayoutBox } from './boxes.ts';
import { clearanceBelow, openingAt, placeFloat, solveFloat } from './floats.ts';
import type { Content, Edges, Frame, FramePart, Room, Whole, Widths } from './frame.ts';
import { type Atoms, stackLine, withEdgesOutside } from './line-box.ts';
import { contributionOf, edgesOf, marginsAcross } from './sizes.ts';
import { standsAlone } from './solve.ts';
import { isVertical } from './used-style.ts';

const ROUNDING = 0.002;

const rubies = new WeakMap<InlinePiece, RubyBox<InlinePiece>>();

function optionsOf({ style }: LayoutBox): ParagraphOptions {
  return { direction: style.direction as ParagraphOptions['direction'], isVertical: isVertical(style) };
}

function rubyOf(inline: Extract<InlinePiece, { kind: 'ruby' }>, box: LayoutBox): RubyBox<InlinePiece> {
  const items = (inlines: readonly InlinePiece[]): Item<InlinePiece>[] => itemsOf(inlines, box, 0, () => 0);
  const ruby = rubies.get(inline) ?? setRuby(items(inline.base), items(inline.reading), box.fonts, optionsOf(box));
  rubies.set(inline, ruby);
  return ruby;
}

function itemsOf(
  inlines: readonly InlinePiece[],
  box: LayoutBox,
  whole: number,
  widthOf: (atom: LayoutBox) => number,
): Item<InlinePiece>[] {
  const items: Item<InlinePiece>[] = [];
  for (const tag of inlines) {
    const owner = tag.span ?? box;
    const { text: style, direction } = owner.style;
    if (tag.kind === 'text') items.push({ kind: 'text', text: tag.text, style, tag });
    else if (tag.kind === 'ruby') items.push({ kind: 'icon', width: rubyOf(tag, box).width, style, tag });
    else if (tag.kind === 'box') {
      const kind = tag.box.styled.art?.kind === 'icon' ? 'icon' : 'box';
      // A float or a positioned box takes no room in the line, but has a place in it.
      items.push(
        tag.box.role === 'atom'
          ? { kind, width: widthOf(tag.box), style, tag }
          : { kind: 'open', width: 0, style, tag },
      );
    } else {
      const { margin, border, padding } = edgesOf(owner.style.geometry, whole);
      const side = (tag.kind === 'open') === (direction === 'rtl') ? 1 : 3;
      const isIsolated = owner.styled.element.attributes.has('dir');
      if (isIsolated && tag.kind === 'open')
        items.push({ kind: 'text', text: direction === 'rtl' ? '\u2067' : '\u2066', style, tag });
      items.push({ kind: tag.kind, width: margin[side] + border[side] + padding[side], style, tag });
      if (isIsolated && tag.kind === 'close') items.push({ kind: 'text', text: '\u2069', style, tag });
    }
  }
  return items;
}

function paragraphOf(box: LayoutBox, whole: number, widthOf: (atom: LayoutBox) => number): Paragraph<InlinePiece> {
  const items = itemsOf(box.inlines, box, whole, widthOf);
  const { known } = box;
  const isAlike = known.shaped?.stretches.every(({ item }, index) => widthOfItem(item) === widthOfItem(items[index]));
  if (!known.shaped || !isAlike) known.shaped = prepare(items, box.fonts, optionsOf(box));
  return known.shaped;
}

function widthOfItem(item: Item<InlinePiece> | undefined): number | undefined {
  return item?.kind === 'text' ? undefined : item?.width;
}

export function paragraphWidths(box: LayoutBox, height?: number): Widths {
  if (box.inlines.length === 0) return { least: 0, most: 0 };
  const hasLines = box.inlines.some((inline) => inline.kind !== 'box' || inline.box.role === 'atom');
  const indent = hasLines ? resolved(box.style.textIndent, 0) : 0;
  const at = (end: keyof Widths): Paragraph<InlinePiece> =>
    paragraphOf(box, 0, (atom) => contributionOf(atom, height)[end]);
  let least = narrowestOf(at('least'), true, indent);
  let most = widestOf(at('most'), indent);
  for (const inline of box.inlines) {
    if (inline.kind !== 'box' || inline.box.role !== 'float') continue;
    const widths = contributionOf(inline.box, height);
    [least, most] = [Math.max(least, widths.least), most + widths.most];
  }
  return { least, most };
}

function hasShareOfHeight(inline: InlinePiece): boolean {
  return (inline.kind === 'box' ? inline.box.geometry : inline.span?.style.geometry)?.hasShareOfHeight === true;
}

/** A flex box or a grid measures a paragraph and then gives it a height, which seldom changes its lines. */
export function arrangeParagraph(box: LayoutBox, room: Room): Content {
  const { inlines, known } = box;
  if (inlines.length === 0) return { height: 0, parts: [], isEmpty: true };
  if (room.floats.length > 0) return setLines(box, room);
  const { whole } = room;
  if (
    known.lines?.whole.width !== whole.width ||
    (known.lines.whole.height !== whole.height && inlines.some(hasShareOfHeight))
  )
    known.lines = { whole, content: setLines(box, room) };
  return known.lines.content;
}

function setLines(box: LayoutBox, room: Room): Content {
  const { style } = box;
  const atoms = atomsOf(box, room.whole);
  const paragraph = paragraphOf(box, room.width, (atom) => {
    const frame = atoms.frameOf(atom);
    return frame.width + marginsAcross(frame.edges);
  });
  const parts: FramePart[] = [];
  const floats = [...room.floats];
  const waiting: { start: number; frame: Frame }[] = [];
  for (const {
    item: { tag },
    start,
  } of paragraph.stretches)
    if (tag.kind === 'box' && tag.box.role === 'float') waiting.push({ start, frame: atoms.frameOf(tag.box) });
  const indent = resolved(style.textIndent, room.width);
  const wrapping = style.textWrap === 'balance' || style.textWrap === 'pretty' ? style.textWrap : undefined;
  const planned =
    wrapping && floats.length + waiting.length === 0 ? breakLines(paragraph, room.width, wrapping, indent) : [];
  let start = 0;
  let y = 0;
  let baseline: number | undefined;
  let lastBaseline: number | undefined;

  function placeWaiting(isDue: (float: (typeof waiting)[number]) => boolean): boolean {
    const first = waiting[0];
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
    start = line.end;
    height = style.line.above + style.line.below;
    if (start >= paragraph.text.length) break;
  }
  while (placeWaiting(() => true));
  const own = floats.slice(room.floats.length);
  const height = Math.max(y, standsAlone(box) ? clearanceBelow(own, 'both') : 0);
  return { height, parts, baseline, lastBaseline, floats: own, isEmpty: baseline === undefined };
}

function atomsOf(box: LayoutBox, whole: Whole): Atoms {
  // A box in a line shrinks to fit, just as a float does.
  return { whole, rubyOf: (inline) => rubyOf(inline, box), frameOf: (atom) => solveFloat(atom, whole) };
}

/** A list item's bullet or number, hanging before its first line. */
export function markerPartsOf(box: LayoutBox, content: Content, room: Room, { padding, border }: Edges): FramePart[] {
  const { style, marker = '', fonts, styled } = box;
  const tag: InlinePiece = { kind: 'text', text: marker, id: styled.id };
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
