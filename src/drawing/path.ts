import { Memo } from '../units/memo.ts';
import { clamp } from '../units/numbers.ts';
import type { Box, Matrix, Outline } from './drawing.ts';
import { boxAround, cornersOf, type Point, transformPoint } from './geometry.ts';

interface Segment {
  readonly command: string;
  /** One for `M` and `L`, three for `C`, none for `Z`. */
  readonly points: readonly Point[];
}

const SEGMENT = /([MLCZ])([^MLCZ]*)/g;
const NUMBER = /[+-]?(?:\d+(?:\.\d*)?|\.\d+)(?:e[+-]?\d+)?/gi;
const LARGEST = 1e9;

export function numbersIn(text: string): number[] {
  return (text.match(NUMBER) ?? []).map(Number);
}

/** Short, finite and without an exponent, as PDF requires. Small values keep more decimals, for they get scaled up. */
export function decimal(value: number): string {
  const size = Math.abs(value);
  if (!(size >= 1e-9)) return '0';
  if (size < 1e-3) return value.toFixed(9);
  const precision = size < 2 ? 1e6 : 1e3;
  return String(Math.round(clamp(value, -LARGEST, LARGEST) * precision) / precision);
}

export function decimals(values: readonly number[]): string {
  return values.map(decimal).join(' ');
}

export function segmentsOf(d: string): Segment[] {
  const segments: Segment[] = [];
  for (const [, command = '', list = ''] of d.matchAll(SEGMENT)) {
    const numbers = numbersIn(list);
    const points: Point[] = [];
    for (let at = 0; at + 1 < numbers.length; at += 2) points.push([numbers[at] ?? 0, numbers[at + 1] ?? 0]);
    segments.push({ command, points });
  }
  return segments;
}

export function transformPath(matrix: Matrix, d: string): string {
  const moved = ({ command, points }: Segment): string =>
    command + decimals(points.flatMap((point) => transformPoint(matrix, point)));
  return segmentsOf(d).map(moved).join('');
}

/** Points along the path, close enough together to stand for it. */
export function pointsAlong(d: string): Point[] {
  const along: Point[] = [];
  for (const { points } of segmentsOf(d)) {
    const [from, [first, second, to]] = [along.at(-1), points];
    if (from && first && second && to) {
      for (let step = 1; step <= 8; step += 1) along.push(pointOnCurve([from, first, second, to], step / 8));
    } else if (first) along.push(first);
  }
  return along;
}

/** About how wide a filled shape is across its limbs: twice its area over its outline's length. A second part counts as a hole. */
export function thicknessOf(d: string): number {
  let length = 0;
  const areas = polygonsOf(d).map(({ points }) => {
    let [area, from] = [0, points.at(-1) ?? [0, 0]];
    for (const to of points) {
      area += (from[0] * to[1] - to[0] * from[1]) / 2;
      length += Math.hypot(to[0] - from[0], to[1] - from[1]);
      from = to;
    }
    return Math.abs(area);
  });
  const [largest = 0, second = 0] = areas.sort((a, b) => b - a);
  return (2 * (largest - second)) / length || 0;
}

export function pointOnCurve([a, b, c, d]: readonly [Point, Point, Point, Point], t: number): Point {
  const s = 1 - t;
  const at = (axis: 0 | 1): number => s * s * (s * a[axis] + 3 * t * b[axis]) + t * t * (3 * s * c[axis] + t * d[axis]);
  return [at(0), at(1)];
}

const boxes = new Memo<Box | null>(500_000);

export function pathBounds(d: string): Box | undefined {
  const measure = (): Box | null => {
    const points = pointsAlong(d);
    return points.length > 0 ? boxAround(points) : null;
  };
  return boxes.get(d, measure) ?? undefined;
}

const hulls = new Memo<Point[]>(200_000);
const TOLERANCE = 0.002;

/** True only where the path is one convex shape that holds the whole box. */
export function pathCovers(d: string, box: Box): boolean {
  const hull = hullOf(d);
  return hull.length > 0 && cornersOf(box).every((corner) => isInside(hull, corner));
}

export function isConvex(d: string): boolean {
  return hullOf(d).length > 0;
}

function hullOf(d: string): Point[] {
  return hulls.get(d, () => clockwiseIfConvex(d));
}

function clockwiseIfConvex(d: string): Point[] {
  if (d.length > 1000 || d.lastIndexOf('M') > 0) return [];
  const points = pointsAlong(d);
  const { width, height } = boxAround(points);
  if (points.length < 3 || width <= 0 || height <= 0) return [];
  return [points, points.toReversed()].find((hull) => points.every((point) => isInside(hull, point))) ?? [];
}

function isInside(clockwise: readonly Point[], point: Point): boolean {
  let from = clockwise.at(-1) ?? point;
  for (const to of clockwise) {
    const dx = to[0] - from[0];
    const dy = to[1] - from[1];
    const length = Math.abs(dx) + Math.abs(dy);
    const side = dx * (point[1] - from[1]) - dy * (point[0] - from[0]);
    if (length > TOLERANCE && side < -TOLERANCE * length) return false;
    from = to;
  }
  return true;
}

/** One of a path's separate strokes, as straight steps. */
interface Polygon {
  readonly points: readonly Point[];
  readonly isClosed: boolean;
}

const polygons = new Memo<readonly Polygon[]>(500_000);

function polygonsOf(d: string): readonly Polygon[] {
  return polygons.get(d, () =>
    d.split(/(?=M)/).map((part) => ({ points: pointsAlong(part), isClosed: part.includes('Z') })),
  );
}

/** Whether a fill of the path would cover the point. */
export function pathHolds({ d, evenOdd }: Outline, point: Point): boolean {
  const x = point[0];
  const y = point[1];
  let winding = 0;
  for (const { points } of polygonsOf(d)) {
    let from = points.at(-1) ?? point;
    for (const to of points) {
      const crosses =
        from[1] <= y !== to[1] <= y && x < from[0] + ((y - from[1]) * (to[0] - from[0])) / (to[1] - from[1]);
      if (crosses) winding += Math.sign(to[1] - from[1]);
      from = to;
    }
  }
  return evenOdd ? winding % 2 !== 0 : winding !== 0;
}

/** How near the path comes to a point. */
export function distanceTo(d: string, point: Point): number {
  let nearestSquared = Number.POSITIVE_INFINITY;
  for (const { points, isClosed } of polygonsOf(d)) {
    let from = points.at(isClosed ? -1 : 0) ?? point;
    for (const to of points) {
      const x = point[0] - from[0];
      const y = point[1] - from[1];
      const across = to[0] - from[0];
      const down = to[1] - from[1];
      const share = clamp((x * across + y * down) / (across * across + down * down || 1), 0, 1);
      nearestSquared = Math.min(nearestSquared, (share * across - x) ** 2 + (share * down - y) ** 2);
      from = to;
    }
  }
  return Math.sqrt(nearestSquared);
}
