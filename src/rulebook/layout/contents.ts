import { lineBetween } from '../../drawing/geometry.ts';
import { textLine } from '../../text/label.ts';
import { type ContentsEntry, plain } from '../book.ts';
import { bodyStyle, displayStyle, inset, type Layout } from './context.ts';
import { baselineOf, extentOf, setText } from './lines.ts';
import { type Column, endingWith, type Mark, pageNumberSlot, type Strip, together, withGap } from './strip.ts';
import { inTwoColumns } from './two-columns.ts';

const MOST_IN_ONE_COLUMN = 12;

export function setContents(depth: number, hasHeading: boolean, column: Column, layout: Layout): Strip[] {
  const { size, body } = layout.theme;
  const entries = layout.contents.filter((entry) => entry.level <= depth);
  if (entries.length === 0) return [];
  const heading = hasHeading ? [] : setText(plain('Contents'), displayStyle(layout, 1.6), column, layout);
  const linesIn = (within: Column): Strip[] =>
    entries.flatMap((entry, index) => {
      const lines = setLine(entry, within, layout);
      return (entries[index + 1]?.level ?? 0) > entry.level ? endingWith(lines, 'never') : lines;
    });

  let lines = linesIn(column);
  if (entries.length > MOST_IN_ONE_COLUMN) {
    const gutter = size * 1.8;
    const width = (column.width - gutter) / 2;
    lines = inTwoColumns(linesIn({ x: column.x, width }), width + gutter, body.height * 0.85) ?? lines;
  }
  return [...endingWith(heading, 'never'), ...withGap(lines, size * 0.5)];
}

function setLine({ level, title, anchor }: ContentsEntry, column: Column, layout: Layout): Strip[] {
  const { size, colors } = layout.theme;
  const style =
    level === 1 ? { ...bodyStyle(layout), weight: 700, color: colors.headingText } : bodyStyle(layout, 0.92);
  const text = inset(column, layout, (level - 1) * size * 0.9, size * 2);
  const unlinked = { ...layout, anchors: new Set<string>() };
  const lines = setText(title, style, text, unlinked);
  const y = baselineOf(style);
  const right = column.x + column.width;
  const textEnd = lines.length === 1 ? text.x + extentOf(title, style, unlinked).most : right;
  const [slot, number] = pageNumberSlot(anchor, (page) => {
    const { nodes, width } = textLine(layout.fonts, String(page), { ...style, x: right, y, align: 'right' });
    const [from, to] = [right - width - size * 0.4, textEnd + size * 0.4];
    const stroke = { paint: colors.muted, width: 0.7, dash: [0.01, 3], cap: 'round' } as const;
    return from > to ? [{ kind: 'path', d: lineBetween([from, y], [to, y]), stroke }, ...nodes] : nodes;
  });
  const link: Mark = { kind: 'reference', anchor, box: { ...column, y: 0, height: style.leading } };
  const marked = lines.map((line, index) =>
    index < lines.length - 1
      ? { ...line, marks: [link] }
      : { ...line, nodes: [...line.nodes, slot], marks: [link, number] },
  );
  return withGap(together(marked, 'never'), level === 1 ? size * 0.3 : 0);
}
