import type { DrawNode } from '../../drawing/drawing.ts';
import { discPath, linePath, rectanglePath, squareAround } from '../../drawing/geometry.ts';
import { tagged } from '../../drawing/structure.ts';
import type { BookBlock, Footnote } from '../book.ts';
import type { Part } from '../design/part.ts';
import { boxed } from './boxes.ts';
import { atStart, emOf, gapBetween, inset, type Layout, taggedAs, within } from './context.ts';
import { shortLine, upright } from './inlines.ts';
import { type Column, clearOf, endingWith, heightOf, type Strip, strip, together, withGap } from './strip.ts';
import { baselineOf, leadingOf } from './text.ts';

type List = Extract<BookBlock, { kind: 'list' }>;

/** What stands before an item: words such as its number, a box that is ticked or not, or else a bullet. */
type Marker = string | boolean | undefined;

export function setList({ start, items, ticks }: List, column: Column, layout: Layout): Strip[] {
  const parts = layout.part.children(items, () => 'li');
  const markerOf = (index: number, part: Part): Marker => {
    const own = part.child('span.marker').added('::before')?.styled.children[0];
    if (ticks?.[index] !== undefined) return ticks[index];
    if (part.style.listStyleType === undefined) return '';
    if (start !== undefined) return part.numeral(start + index) + (layout.isVertical ? '' : '.');
    return own && 'text' in own ? own.text : undefined;
  };
  const last = start === undefined ? undefined : parts.at(-1);
  const widest = last
    ? shortLine(String(markerOf(items.length - 1, last)), { part: last.child('span.marker') }, layout).width
    : 0;
  const padding = layout.part.edges(column.width).padding[layout.direction === 'rtl' ? 1 : 3];
  const more = Math.max(0, last ? widest + emOf(layout) * 0.6 - padding : 0);

  return boxed(column, layout, (inner) => {
    let depth = 0;
    return parts.flatMap((part, index) => {
      const inItem = within(layout, part, 'LI');
      const room = inset(clearOf(inner, depth), layout, more);
      const strips = setItem(items[index] ?? [], markerOf(index, part), room, inItem, taggedAs(inItem, 'LBody'));
      const gap = gapBetween(parts[index - 1], part, inner);
      depth += heightOf(strips) + gap;
      // One short item alone on a page is as stranded as one line of a paragraph.
      const isLoneLine = (index === 0 || index === items.length - 2) && items.length > 2;
      return withGap(isLoneLine ? endingWith(strips, 'avoid') : strips, gap);
    });
  });
}

export function setFootnote({ number, blocks }: Footnote, column: Column, layout: Layout): Strip[] {
  const inNote = within(layout, 'div.footnote', 'Note');
  return withGap(setItem(blocks, String(number), column, inNote, inNote), gapBetween(inNote.part, inNote.part, column));
}

function setItem(
  blocks: readonly BookBlock[],
  marker: Marker,
  column: Column,
  layout: Layout,
  inBody: Layout,
): Strip[] {
  const inMarker = within(layout, 'span.marker', 'Lbl');
  const [first] = blocks;
  const leading = leadingOf(first?.kind === 'paragraph' ? first.content : [], layout.part);
  return boxed(column, layout, (inner) => {
    const content = layout.flow(blocks, inner, { ...inBody, isNested: true });
    const lines = content.length > 0 ? content : [strip(leading)];
    const nodes = inMarker.part.isHidden || marker === '' ? [] : drawMarker(marker, inner, leading, layout, inMarker);
    const strips = [strip(0, tagged(inMarker.tag, nodes), 'never'), ...withGap(lines, 0)];
    return lines.length <= 4 ? together(strips, 'avoid') : strips;
  });
}

function drawMarker(marker: Marker, column: Column, leading: number, layout: Layout, inMarker: Layout): DrawNode[] {
  const { part } = inMarker;
  const before = (ems: number): number => atStart(column, layout, -ems * emOf(layout)).x;
  if (typeof marker === 'string') {
    const { width, draw } = shortLine(marker, { part }, layout);
    const x = before(layout.isVertical ? 0.9 : 0.45);
    const left = x - width * (layout.isVertical ? 0.5 : layout.direction === 'rtl' ? 0 : 1);
    return upright(draw(left, baselineOf(leading, layout.part) - part.rise), [x, leading / 2], layout);
  }
  const { color: paint, fontSize: size, listStyleType } = part.style;
  const [x, y] = [before(0.75), leading / 2 + emOf(layout) * 0.04];
  const stroke = { paint, width: 0.7 };
  if (marker === undefined) {
    const d =
      listStyleType === 'square' ? rectanglePath(squareAround([x, y], size * 0.15)) : discPath([x, y], size * 0.16);
    return [listStyleType === 'circle' ? { kind: 'path', d, stroke } : { kind: 'path', d, fill: paint }];
  }
  const half = size * 0.34;
  const box: DrawNode = { kind: 'path', d: rectanglePath(squareAround([x, y], half), size * 0.08), stroke };
  const tick = linePath([
    [x - half * 0.55, y],
    [x - half * 0.1, y + half * 0.5],
    [x + half * 0.6, y - half * 0.55],
  ]);
  return marker
    ? [box, { kind: 'path', d: tick, stroke: { paint, width: size * 0.11, cap: 'round', join: 'round' } }]
    : [box];
}
