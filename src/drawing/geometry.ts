import { thousandths } from '../units/numbers.ts';
import type { Box, Drawing, Matrix, StampNode } from './drawing.ts';

export type Point = readonly [x: number, y: number];

/** A CSS pixel is a 96th of an inch. */
export const POINTS_PER_PIXEL = 72 / 96;

export const IDENTITY: Matrix = [1, 0, 0, 1, 0, 0];

/** How far along its tangents a cubic's handles lie, to draw a quarter circle of radius 1. */
export const KAPPA = 0.5522847498;

export function translation(x: number, y: number): Matrix {
  return [1, 0, 0, 1, x, y];
}

export function scaling(x: number, y = x): Matrix {
  return [x, 0, 0, y, 0, 0];
}

/** Clockwise about a point. Quarter turns are exact. */
export function rotation(degrees: number, [x, y]: Point = [0, 0]): Matrix {
  const exact = degrees % 90 === 0 ? Math.round : Number;
  const cos = exact(Math.cos((degrees * Math.PI) / 180));
  const sin = exact(Math.sin((degrees * Math.PI) / 180));
  return [cos, sin, -sin, cos, x - cos * x + sin * y, y - sin * x - cos * y];
}

/** Outermost first, as in an SVG `transform` list. */
export function compose(...matrices: readonly Matrix[]): Matrix {
  return matrices.reduce(product, IDENTITY);
}

// Matrices and points are read by index where they are used most: taking an array apart runs an iterator, which is far slower.
function product(outer: Matrix, inner: Matrix): Matrix {
  return [
    outer[0] * inner[0] + outer[2] * inner[1],
    outer[1] * inner[0] + outer[3] * inner[1],
    outer[0] * inner[2] + outer[2] * inner[3],
    outer[1] * inner[2] + outer[3] * inner[3],
    outer[0] * inner[4] + outer[2] * inner[5] + outer[4],
    outer[1] * inner[4] + outer[3] * inner[5] + outer[5],
  ];
}

export function transformPoint(matrix: Matrix, point: Point): Point {
  return [
    matrix[0] * point[0] + matrix[2] * point[1] + matrix[4],
    matrix[1] * point[0] + matrix[3] * point[1] + matrix[5],
  ];
}

/** Absent for a matrix that flattens everything to a line. */
export function inverseOf(matrix: Matrix): Matrix | undefined {
  const { 0: a, 1: b, 2: c, 3: d, 4: e, 5: f } = matrix;
  const area = a * d - b * c;
  if (!Number.isFinite(1 / area)) return undefined;
  return [d / area, -b / area, -c / area, a / area, (c * f - d * e) / area, (b * e - a * f) / area];
}

/** How much a matrix enlarges lengths, along the axis that it stretches most. */
export function scaleOf(matrix: Matrix): number {
  return Math.max(Math.hypot(matrix[0], matrix[1]), Math.hypot(matrix[2], matrix[3]));
}

export function cornersOf({ x, y, width, height }: Box): Point[] {
  return [
    [x, y],
    [x + width, y],
    [x + width, y + height],
    [x, y + height],
  ];
}

export function boxAround(points: readonly Point[]): Box {
  let left = Infinity;
  let top = Infinity;
  let right = -Infinity;
  let bottom = -Infinity;
  for (const point of points) {
    left = Math.min(left, point[0]);
    top = Math.min(top, point[1]);
    right = Math.max(right, point[0]);
    bottom = Math.max(bottom, point[1]);
  }
  return { x: left, y: top, width: right - left, height: bottom - top };
}

export function transformBox(matrix: Matrix, { x, y, width, height }: Box): Box {
  const { 0: a, 1: b, 2: c, 3: d, 4: e, 5: f } = matrix;
  const farX = x + width;
  const farY = y + height;
  const left = Math.min(a * x, a * farX) + Math.min(c * y, c * farY) + e;
  const right = Math.max(a * x, a * farX) + Math.max(c * y, c * farY) + e;
  const top = Math.min(b * x, b * farX) + Math.min(d * y, d * farY) + f;
  const bottom = Math.max(b * x, b * farX) + Math.max(d * y, d * farY) + f;
  return { x: left, y: top, width: right - left, height: bottom - top };
}

export function overlapOf(first: Box, second: Box): Box | undefined {
  const x = Math.max(first.x, second.x);
  const y = Math.max(first.y, second.y);
  const width = Math.min(first.x + first.width, second.x + second.width) - x;
  const height = Math.min(first.y + first.height, second.y + second.height) - y;
  return width >= 0 && height >= 0 ? { x, y, width, height } : undefined;
}

export function boxOf(size: { readonly width: number; readonly height: number }): Box {
  return { x: 0, y: 0, width: size.width, height: size.height };
}

export function grown(box: Box, by: number): Box {
  return { x: box.x - by, y: box.y - by, width: box.width + 2 * by, height: box.height + 2 * by };
}

export function centreOf({ x, y, width, height }: Box): Point {
  return [x + width / 2, y + height / 2];
}

/** The square that reaches this far from a point on each side. */
export function squareAround([x, y]: Point, reach: number): Box {
  return { x: x - reach, y: y - reach, width: 2 * reach, height: 2 * reach };
}

/** Places a drawing as large as fits, centred in the box. */
export function stampInside(drawing: Drawing, box: Box, color?: string): StampNode {
  const scale = Math.min(box.width / drawing.width, box.height / drawing.height);
  const x = box.x + (box.width - drawing.width * scale) / 2;
  const y = box.y + (box.height - drawing.height * scale) / 2;
  return { kind: 'stamp', drawing, transform: [scale, 0, 0, scale, x, y], color };
}

function coordinates(...values: readonly number[]): string {
  return values.map(thousandths).join(' ');
}

/** As path data spells it. */
export function pointText(point: Point): string {
  return `${thousandths(point[0])} ${thousandths(point[1])}`;
}

export function linePath(points: readonly Point[]): string {
  return points.map((point, index) => (index === 0 ? 'M' : 'L') + pointText(point)).join('');
}

export function lineBetween(from: Point, to: Point): string {
  return linePath([from, to]);
}

export function polygonPath(points: readonly Point[]): string {
  return `${linePath(points)}Z`;
}

export function rectanglePath({ x, y, width, height }: Box, radiusX = 0, radiusY = radiusX): string {
  const right = x + width;
  const bottom = y + height;
  const rx = Math.min(radiusX, width / 2);
  const ry = Math.min(radiusY, height / 2);
  if (rx <= 0 || ry <= 0) return polygonPath(cornersOf({ x, y, width, height }));
  const kx = rx * (1 - KAPPA);
  const ky = ry * (1 - KAPPA);
  return (
    `M${coordinates(x + rx, y)}L${coordinates(right - rx, y)}C${coordinates(right - kx, y, right, y + ky, right, y + ry)}` +
    `L${coordinates(right, bottom - ry)}C${coordinates(right, bottom - ky, right - kx, bottom, right - rx, bottom)}` +
    `L${coordinates(x + rx, bottom)}C${coordinates(x + kx, bottom, x, bottom - ky, x, bottom - ry)}` +
    `L${coordinates(x, y + ry)}C${coordinates(x, y + ky, x + kx, y, x + rx, y)}Z`
  );
}

export function ellipsePath(box: Box): string {
  return rectanglePath(box, box.width / 2, box.height / 2);
}

export function discPath(centre: Point, radius: number): string {
  return ellipsePath(squareAround(centre, radius));
}

/** The edge of a piece that fills the box. */
export function shapePath(
  shape: 'rectangle' | 'rounded' | 'round' | 'hex' | 'custom',
  box: Box,
  cornerRadius: number,
): string {
  if (shape === 'round') return ellipsePath(box);
  return shape === 'hex' ? polygonPath(hexagonPoints(box)) : rectanglePath(box, cornerRadius);
}

/** Touches all four sides of the box, with its points on the longer axis. */
export function hexagonPoints({ x, y, width, height }: Box): Point[] {
  const alongAndAcross: Point[] = [
    [0, 0.5],
    [0.25, 0],
    [0.75, 0],
    [1, 0.5],
    [0.75, 1],
    [0.25, 1],
  ];
  return alongAndAcross.map(([along, across]) =>
    width >= height ? [x + along * width, y + across * height] : [x + across * width, y + along * height],
  );
}
