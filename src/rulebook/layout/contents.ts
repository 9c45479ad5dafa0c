import { lineBetween } from '../../drawing/geometry.ts';
import { tagged } from '../../drawing/structure.ts';
import { textLine } from '../../text/label.ts';
import { type ContentsEntry, directionOf, plain } from '../book.ts';
import { atStart, bodyStyle, displayStyle, inset, type Layout, taggedAs, withRoomFor } from './context.ts';
import { inTwoColumns } from './paginate.ts';
import { type Column, endingWith, type Mark, pageNumberSlot, type Strip, together, withGap } from './strip.ts';
import { baselineOf, extentOf, setText } from './text.ts';

const MOST_IN_ONE_COLUMN = 12;

export function setContents(depth: number, hasHeading: boolean, column: Column, around: Layout): Strip[] {
  const { size, body } = around.theme;
  const entries = around.contents.filter((entry) => entry.level <= depth);
  const titles = entries.map(({ title }) => title);
  const layout = { ...around, direction: directionOf(titles, around.direction) };
  if (entries.length === 0) return [];
  const heading = hasHeading
    ? []
    : setText(plain('Contents'), displayStyle(layout, 1.6), column, taggedAs(layout, 'P'));
  const inList = taggedAs(layout, 'TOC');
  const linesIn = (within: Column): Strip[] =>
    entries.flatMap((entry, index) => {
      const lines = setLine(entry, within, taggedAs(taggedAs(inList, 'TOCI'), 'Link'));
      return (entries[index + 1]?.level ?? 0) > entry.level ? endingWith(lines, 'never') : lines;
    });

  let lines = linesIn(column);
  if (entries.length > MOST_IN_ONE_COLUMN) {
    const half = atStart(column, layout, 0, (column.width - size * 1.8) / 2);
    lines = inTwoColumns(linesIn(half), half, column, body.height * 0.85) ?? lines;
  }
  return [...endingWith(heading, 'never'), ...withGap(lines, size * 0.5)];
}

function setLine({ level, title, anchor }: ContentsEntry, column: Column, layout: Layout): Strip[] {
  const { size, colors } = layout.theme;
  const own = level === 1 ? { ...bodyStyle(layout), weight: 700, color: colors.headingText } : bodyStyle(layout, 0.92);
  const style = withRoomFor(title, { ...own, isHyphenated: false });
  const text = inset(column, layout, (level - 1) * size * 0.9, size * 2);
  const unlinked = { ...layout, anchors: new Set<string>() };
  const lines = setText(title, style, text, unlinked);
  const y = baselineOf(style);
  const at = (offset: number): number => atStart(column, layout, offset).x;
  const indent = Math.abs(atStart(text, layout, 0).x - at(0));
  const textEnd = lines.length === 1 ? indent + extentOf(title, style, unlinked).most : column.width;
  const [slot, number] = pageNumberSlot(anchor, (page) => {
    const align = layout.direction === 'rtl' ? 'left' : 'right';
    const { nodes, width } = textLine(layout.fonts, String(page), { ...style, x: at(column.width), y, align });
    const [from, to] = [column.width - width - size * 0.4, textEnd + size * 0.4];
    const stroke = { paint: colors.muted, width: 0.7, dash: [0.01, 3], cap: 'round' } as const;
    return from > to ? [{ kind: 'path', d: lineBetween([at(from), y], [at(to), y]), stroke }, ...nodes] : nodes;
  });
  const link: Mark = { kind: 'reference', anchor, tag: layout.tag, box: { ...column, y: 0, height: style.leading } };
  const marked = lines.map((line, index) =>
    index < lines.length - 1
      ? { ...line, marks: [link] }
      : { ...line, nodes: [...line.nodes, ...tagged(layout.tag, [slot])], marks: [link, number] },
  );
  return withGap(together(marked, 'never'), level === 1 ? size * 0.3 : 0);
}
