import { WHITE } from '../../drawing/color.ts';
import type { DrawNode, Stroke } from '../../drawing/drawing.ts';
import { centreOf, lineBetween, linePath, type Point, polygonPath } from '../../drawing/geometry.ts';
import { clamp } from '../../units/numbers.ts';
import { scaledBox } from './canvas.ts';
import { numberedMark, type Pen } from './marks.ts';
import type { Arrow } from './scene.ts';

/** The paths of an arrow, and where its label goes. */
interface ArrowShape {
  readonly thickness: number;
  readonly shaft: string;
  readonly heads: readonly string[];
  readonly crosses: readonly string[];
  readonly labelPoint: Point;
}

const HALO = 1.6;
const CROSS_COLOR = '#c62828';

/** An arrow with a white edge, so that it shows on any art. */
export function arrowNodes(arrow: Arrow, scale: number, pen: Pen): DrawNode[] {
  const { size, colors } = pen.theme;
  const { style, label, color = style === 'blocked' ? colors.text : colors.accent } = arrow;
  const shape = shapeOf(arrow, scale, size);
  if (!shape) return [];
  const { thickness, shaft, heads, crosses, labelPoint } = shape;
  const dash = style === 'dashed' || style === 'blocked' ? [thickness * 1.2, thickness * 1.9] : undefined;
  return [
    ...[shaft, ...crosses].map((d) => stroked(d, { paint: WHITE, width: thickness + HALO })),
    ...heads.map((d) => stroked(d, { paint: WHITE, width: HALO })),
    stroked(shaft, { paint: color, width: thickness, dash }),
    ...heads.map((d): DrawNode => ({ kind: 'path', d, fill: color })),
    ...crosses.map((d) => stroked(d, { paint: CROSS_COLOR, width: thickness })),
    ...(label ? numberedMark(label, labelPoint, size * 0.5, pen, color) : []),
  ];
}

function stroked(d: string, stroke: Stroke): DrawNode {
  return { kind: 'path', d, stroke: { ...stroke, cap: 'round', join: 'round' } };
}

/** It stops short of the middles of its end cells. `size` is that of the book's type. */
function shapeOf(arrow: Arrow, scale: number, size: number): ArrowShape | undefined {
  const { style } = arrow;
  const stops = arrow.stops.map((box) => scaledBox(box, scale));
  const points = stops.map(centreOf);
  const [first, second, beforeLast, last] = [points[0], points[1], points.at(-2), points.at(-1)];
  if (!first || !second || !beforeLast || !last) return undefined;
  const cell = Math.min(stops[0]?.width ?? 0, stops[0]?.height ?? 0);
  const thickness = clamp(cell * 0.06 || size * 0.2, 1.2, size * 0.22);
  const head = thickness * 3.4;
  const start = toward(first, second, Math.min(cell * 0.2, distance(first, second) * 0.2));
  const end = toward(last, beforeLast, Math.min(cell * 0.12, distance(last, beforeLast) * 0.12));
  const heads = [
    ...(style === 'line' ? [] : [headAt(end, beforeLast, head)]),
    ...(style === 'both' ? [headAt(start, second, head)] : []),
  ];
  const shaft = linePath([
    style === 'both' ? toward(start, second, head * 0.8) : start,
    ...points.slice(1, -1),
    style === 'line' ? end : toward(end, beforeLast, head * 0.8),
  ]);
  const middle =
    points.length > 2
      ? toward(beforeLast, end, distance(beforeLast, end) * 0.4)
      : toward(start, end, (distance(start, end) - head * 0.6) / 2);
  const crosses = style === 'blocked' ? [crossAt(middle, head * 0.55)] : [];
  // On a short or crossed arrow, the label would hide what it labels.
  const isCramped =
    style === 'blocked' || (points.length === 2 && distance(start, end) < size * 2 + head * heads.length);
  const labelPoint = isCramped ? aside(middle, beforeLast, last, size * 0.55 + head * 0.6) : middle;
  return { thickness, shaft, heads, crosses, labelPoint };
}

function distance(a: Point, b: Point): number {
  return Math.hypot(b[0] - a[0], b[1] - a[1]);
}

function toward(from: Point, to: Point, length: number): Point {
  const share = length / (distance(from, to) || 1);
  return [from[0] + (to[0] - from[0]) * share, from[1] + (to[1] - from[1]) * share];
}

/** A point moved square to the line from `a` to `b`: upward, or rightward where the line is upright. */
function aside([x, y]: Point, a: Point, b: Point, length: number): Point {
  const [dx, dy] = [b[0] - a[0], b[1] - a[1]];
  const side = dx === 0 ? Math.sign(dy) : Math.sign(dx);
  return toward([x, y], [x + dy * side, y - dx * side], length);
}

function headAt(tip: Point, from: Point, length: number): string {
  const [x, y] = toward(tip, from, length);
  const [dx, dy] = [(tip[1] - y) * 0.55, (x - tip[0]) * 0.55];
  return polygonPath([tip, [x + dx, y + dy], [x - dx, y - dy]]);
}

function crossAt([x, y]: Point, reach: number): string {
  return [reach, -reach].map((rise) => lineBetween([x - reach, y - rise], [x + reach, y + rise])).join('');
}
