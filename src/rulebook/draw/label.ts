import { Problems } from '../../diagnostics/problems.ts';
import type { Box, DrawNode } from '../../drawing/drawing.ts';
import { grown, type Point, rectanglePath } from '../../drawing/geometry.ts';
import type { BookText } from '../book.ts';
import { bodyStyle, type Layout } from '../layout/context.ts';
import { extentOf, setText } from '../layout/lines.ts';
import { heightOf, stacked } from '../layout/strip.ts';
import type { Pen } from './marks.ts';

interface Label {
  readonly nodes: readonly DrawNode[];
  readonly box: Box;
}

/** Centred, wrapped words that hang from a point or, on a pale plate, lie over it. */
export function labelAt(text: BookText, [x, y]: Point, widest: number, pen: Pen, isOverArt = false): Label {
  const layout: Layout = {
    ...pen,
    problems: new Problems(),
    anchors: new Set(),
    contents: [],
    numbered: new Map(),
    isNested: true,
    flow: () => [],
  };
  const style = { ...bodyStyle(layout, 0.78), weight: 600, align: 'center' } as const;
  const { least, most } = extentOf(text, style, layout);
  const width = Math.min(most, Math.max(widest, Math.min(least, style.size * 12)));
  const lines = setText(text, { ...style, leading: style.size * 1.15 }, { x: x - width / 2, width }, layout);
  const height = heightOf(lines);
  const box = { x: x - width / 2, y: isOverArt ? y - height / 2 : y, width, height };
  const { nodes } = stacked(lines, 0, box.y);
  if (!isOverArt) return { nodes, box };
  const plate = grown(box, 1.5);
  return { nodes: [{ kind: 'path', d: rectanglePath(plate, 2), fill: '#ffffffe0' }, ...nodes], box: plate };
}
