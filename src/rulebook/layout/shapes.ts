import type { Box, Color, PathNode } from '../../drawing/drawing.ts';
import { lineBetween, rectanglePath } from '../../drawing/geometry.ts';
import type { Column } from './strip.ts';

export function filled(box: Box, fill: Color, radius = 0): PathNode {
  return { kind: 'path', d: rectanglePath(box, radius), fill };
}

export function ruled({ x, width }: Column, y: number, paint: Color, thickness = 0.5): PathNode {
  const d = lineBetween([x, y], [x + width, y]);
  return { kind: 'path', d, stroke: { paint, width: thickness } };
}

export function between(column: Column, top: number, bottom: number): Box {
  return { x: column.x, y: top, width: column.width, height: bottom - top };
}
