import type { DrawNode } from '../../drawing/drawing.ts';
import { discPath } from '../../drawing/geometry.ts';
import { tagged } from '../../drawing/structure.ts';
import { textLine } from '../../text/label.ts';
import type { BookBlock } from '../book.ts';
import { atStart, bodyStyle, inset, type Layout, taggedAs, withRoomFor } from './context.ts';
import { type Column, changeFirst, endingWith, type Strip, strip, together } from './strip.ts';
import { baselineOf, upright } from './text.ts';

type List = Extract<BookBlock, { kind: 'list' }>;

export function setList({ start, items }: List, column: Column, layout: Layout): Strip[] {
  const { size, colors } = layout.theme;
  const style = { ...bodyStyle(layout), weight: 700, color: colors.accentText };
  const widest = start === undefined ? 0 : textLine(layout.fonts, `${start + items.length - 1}.`, style).width;
  const inner = inset(column, layout, Math.max(size * 1.25, widest + size * 0.6));
  const inside = { ...layout, isNested: true, listDepth: (layout.listDepth ?? 0) + 1 };

  function marker(index: number): DrawNode[] {
    const [first] = items[index] ?? [];
    const own = first?.kind === 'paragraph' ? withRoomFor(first.content, style) : style;
    const before = (ems: number): number => atStart(inner, layout, -ems * size).x;
    const { direction, isVertical } = layout;
    if (start === undefined) return [bullet(before(0.75), own.leading / 2 + size * 0.04, layout)];
    const [x, y] = [before(isVertical ? 0.9 : 0.45), baselineOf(own)];
    const align = isVertical ? 'center' : direction === 'rtl' ? 'left' : 'right';
    const { nodes } = textLine(layout.fonts, `${start + index}${isVertical ? '' : '.'}`, {
      ...own,
      x,
      y,
      align,
      direction,
    });
    return upright(nodes, [x, own.leading / 2], layout);
  }

  return items.flatMap((item, index) => {
    const inItem = taggedAs(inside, 'LI');
    const content = layout.flow(item, inner, taggedAs(inItem, 'LBody'));
    const lines = content.length > 0 ? content : [strip(style.leading)];
    const strips = [
      { ...strip(0, tagged(taggedAs(inItem, 'Lbl').tag, marker(index)), 'never'), gap: size * 0.25 },
      ...changeFirst(lines, () => ({ gap: 0 })),
    ];
    const kept = lines.length <= 4 ? together(strips, 'avoid') : strips;
    // One short item alone on a page is as stranded as one line of a paragraph.
    const isLoneLine = (at: number): boolean => index === at && items.length > 2;
    return isLoneLine(0) || isLoneLine(items.length - 2) ? endingWith(kept, 'avoid') : kept;
  });
}

function bullet(x: number, y: number, { theme, listDepth = 0 }: Layout): DrawNode {
  const d = discPath([x, y], theme.size * 0.16);
  const paint = theme.colors.accent;
  return listDepth % 2 === 0 ? { kind: 'path', d, fill: paint } : { kind: 'path', d, stroke: { paint, width: 0.7 } };
}
