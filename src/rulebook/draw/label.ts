import { grown, type Point, rectanglePath } from '../../drawing/geometry.ts';
import { clamp } from '../../units/numbers.ts';
import type { BookText } from '../book.ts';
import { bodyStyle, type Typography } from '../layout/context.ts';
import { extentOf, setText } from '../layout/lines.ts';
import { heightOf, stacked } from '../layout/strip.ts';
import type { Layer } from './canvas.ts';
import type { Pen } from './marks.ts';

/** Centred, wrapped words that hang from a point or, on a pale plate, lie over it. */
export function labelAt(text: BookText, [x, y]: Point, widest: number, pen: Pen, isOverArt = false): Layer {
  const layout: Typography = { ...pen, anchors: new Set(), numbered: new Map() };
  const style = { ...bodyStyle(layout, 0.78), weight: 600, align: 'center' } as const;
  const { least, most } = extentOf(text, style, layout);
  const width = clamp(Math.min(least, style.size * 12), widest, most);
  const lines = setText(text, { ...style, leading: style.size * 1.15 }, { x: x - width / 2, width }, layout);
  const height = heightOf(lines);
  const box = { x: x - width / 2, y: isOverArt ? y - height / 2 : y, width, height };
  const { nodes } = stacked(lines, 0, box.y);
  if (!isOverArt) return { nodes, box };
  const plate = grown(box, 1.5);
  return { nodes: [{ kind: 'path', d: rectanglePath(plate, 2), fill: '#ffffffe0' }, ...nodes], box: plate };
}
