// Sums, differences and offsets of closed paths. Results are straight steps, with holes wound against their outlines.
import { Clipper, EndType, FillRule, JoinType, type Path64, type Paths64 } from 'clipper2-ts';
import { Memo } from '../units/memo.ts';
import type { Box, Outline } from './drawing.ts';
import { linePath, type Point, polygonPath } from './geometry.ts';
import { pointOnCurve, segmentsOf } from './path.ts';

/** Clipper counts in whole numbers: these to a point. */
const SCALE = 1000;
/** How far a step may stray from its curve: 0.007 mm. */
const TOLERANCE = 0.02;
const MOST_STEPS = 100;

/** Each part of a path, with its curves as straight steps. */
export function polylinesOf(d: string): { points: Point[]; isClosed: boolean }[] {
  const lines: ReturnType<typeof polylinesOf> = [];
  for (const { command, points } of segmentsOf(d)) {
    if (command === 'M') lines.push({ points: [], isClosed: false });
    const line = lines.at(-1) ?? { points: [], isClosed: false };
    const [from, [first, second, to]] = [line.points.at(-1), points];
    if (from && first && second && to) {
      const bend = (a: Point, b: Point, c: Point): number => Math.hypot(a[0] - 2 * b[0] + c[0], a[1] - 2 * b[1] + c[1]);
      const sharpest = Math.max(bend(from, first, second), bend(first, second, to));
      const steps = Math.min(MOST_STEPS, 1 + Math.floor(Math.sqrt((0.75 * sharpest) / TOLERANCE)));
      for (let step = 1; step <= steps; step++) line.points.push(pointOnCurve([from, first, second, to], step / steps));
    } else if (first) line.points.push(first);
    else line.isClosed = true;
  }
  return lines;
}

function stepsOf(d: string): Paths64 {
  return polylinesOf(d).map(({ points }) =>
    points.map(([x, y]) => ({ x: Math.round(x * SCALE), y: Math.round(y * SCALE) })),
  );
}

function regionOf({ d, evenOdd }: Outline): Paths64 {
  return Clipper.union(stepsOf(d), evenOdd ? FillRule.EvenOdd : FillRule.NonZero);
}

function pointsOf(path: Path64): Point[] {
  return path.map(({ x, y }) => [x / SCALE, y / SCALE]);
}

function pathOf(region: Paths64): string {
  return Clipper.simplifyPaths(region, (TOLERANCE * SCALE) / 4)
    .filter((path) => path.length >= 3)
    .map((path) => polygonPath(pointsOf(path)))
    .join('');
}

export function unitedPath(outlines: readonly Outline[]): string {
  return pathOf(Clipper.union(outlines.flatMap(regionOf), FillRule.NonZero));
}

export function intersectionOf(first: Outline, second: Outline): string {
  return pathOf(Clipper.intersect(regionOf(first), regionOf(second), FillRule.NonZero));
}

export function differenceOf(first: Outline, second: Outline): string {
  return pathOf(Clipper.difference(regionOf(first), regionOf(second), FillRule.NonZero));
}

/** What a line of this width covers, with sharp corners and square ends. */
export function strokedPath(d: string, width: number): string {
  const grownBy = (part: string): Paths64 =>
    Clipper.inflatePaths(
      stepsOf(part),
      (width * SCALE) / 2,
      JoinType.Miter,
      part.includes('Z') ? EndType.Joined : EndType.Square,
    );
  return pathOf(Clipper.union(d.split(/(?=M)/).flatMap(grownBy), FillRule.NonZero));
}

const offsets = new Memo<string>(2_000_000);

/** The edge that lies this far outside a path or, below zero, inside it. */
export function offsetPath(d: string, by: number): string {
  if (by === 0) return d;
  return offsets.get(`${by} ${d}`, () =>
    pathOf(
      Clipper.inflatePaths(
        regionOf({ d, evenOdd: true }),
        by * SCALE,
        JoinType.Round,
        EndType.Polygon,
        2,
        TOLERANCE * SCALE,
      ),
    ),
  );
}

/** The separate loops of a result of this file, each with its area, which is below zero for a hole. */
export function loopsOf(d: string): { d: string; area: number }[] {
  return stepsOf(d).map((path) => ({ d: polygonPath(pointsOf(path)), area: Clipper.area(path) / SCALE ** 2 }));
}

/** What lies in a box of some open lines. */
export function linesWithin(d: string, { x, y, width, height }: Box): string {
  const [left = 0, top = 0, right = 0, bottom = 0] = [x, y, x + width, y + height].map((at) => Math.round(at * SCALE));
  return Clipper.rectClipLines({ left, top, right, bottom }, stepsOf(d))
    .map((path) => linePath(pointsOf(path)))
    .join('');
}
