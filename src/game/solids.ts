// The solids that dice are, as far as paper needs them.
import type { Point } from '../drawing/geometry.ts';

type Vector = readonly [x: number, y: number, z: number];

/** One side, seen from outside. */
export interface Facet {
  /** Which corners of the solid it has, clockwise from the top or the top left. */
  readonly corners: readonly number[];
}

export interface Solid {
  /** The first and the last are opposite, and so on inwards. */
  readonly facets: readonly Facet[];
  /** The corners of any one side, upright, in the order of a facet's. It is 1 wide, and starts at 0, 0. */
  readonly polygon: readonly Point[];
}

const GOLDEN = (1 + Math.sqrt(5)) / 2;
const TINY = 1e-6;

const signed = (value: number): number[] => (value === 0 ? [0] : [value, -value]);
const allSigns = (x: number, y: number, z: number): Vector[] =>
  signed(x).flatMap((a) => signed(y).flatMap((b) => signed(z).map((c): Vector => [a, b, c])));
const cyclic = (x: number, y: number, z: number): Vector[] => [
  ...allSigns(x, y, z),
  ...allSigns(y, z, x),
  ...allSigns(z, x, y),
];

/** Two tips and a zigzag girdle, as high as keeps each kite flat. */
function kiteCorners(): Vector[] {
  const rise = Math.tan(Math.PI / 10) ** 2;
  const girdle = Array.from(
    { length: 10 },
    (_, at): Vector => [Math.cos((at * Math.PI) / 5), Math.sin((at * Math.PI) / 5), at % 2 ? rise : -rise],
  );
  return [[0, 0, 1], [0, 0, -1], ...girdle];
}

const CORNERS = new Map<number, Vector[]>([
  [4, allSigns(1, 1, 1).filter(([x, y, z]) => x * y * z > 0)],
  [6, allSigns(1, 1, 1)],
  [8, cyclic(1, 0, 0)],
  [10, kiteCorners()],
  [12, [...allSigns(1, 1, 1), ...cyclic(0, 1 / GOLDEN, GOLDEN)]],
  [20, cyclic(0, 1, GOLDEN)],
]);

export const SOLID_SIDES = [...CORNERS.keys()];

const minus = (a: Vector, b: Vector): Vector => [a[0] - b[0], a[1] - b[1], a[2] - b[2]];
const dot = (a: Vector, b: Vector): number => a[0] * b[0] + a[1] * b[1] + a[2] * b[2];
const cross = (a: Vector, b: Vector): Vector => [
  a[1] * b[2] - a[2] * b[1],
  a[2] * b[0] - a[0] * b[2],
  a[0] * b[1] - a[1] * b[0],
];
const times = ([x, y, z]: Vector, by: number): Vector => [x * by, y * by, z * by];
const unit = (vector: Vector): Vector => times(vector, 1 / Math.hypot(...vector));

export function solidOf(sides: number): Solid | undefined {
  const corners = CORNERS.get(sides);
  if (!corners) return undefined;
  const normals = inOppositePairs(normalsOf(corners));
  const flat = normals.map((normal) => flattened(corners, normal, sides === 6));
  const points = flat[0]?.map(({ point }) => point) ?? [];
  const [xs, ys] = [points.map(([x]) => x), points.map(([, y]) => y)];
  const [left, top, width] = [Math.min(...xs), Math.min(...ys), Math.max(...xs) - Math.min(...xs)];
  return {
    facets: flat.map((facet) => ({ corners: facet.map(({ index }) => index) })),
    polygon: points.map(([x, y]) => [(x - left) / width, (y - top) / width]),
  };
}

/** Each plane through three corners that has no corner beyond it is a side. */
function normalsOf(corners: readonly Vector[]): Vector[] {
  const normals: Vector[] = [];
  for (const [i, a] of corners.entries()) {
    for (const b of corners.slice(i + 1)) {
      for (const c of corners.slice(i + 1)) {
        if (b === c) continue;
        const normal = unit(cross(minus(b, a), minus(c, a)));
        const isOuter = corners.every((corner) => dot(minus(corner, a), normal) < TINY);
        if (isOuter && normals.every((known) => dot(known, normal) < 1 - TINY)) normals.push(normal);
      }
    }
  }
  return normals;
}

function inOppositePairs(normals: readonly Vector[]): Vector[] {
  const [near, far]: [Vector[], Vector[]] = [[], []];
  for (const normal of normals) {
    if (far.includes(normal)) continue;
    near.push(normal);
    far.unshift(...normals.filter((other) => dot(other, normal) < TINY - 1));
  }
  return [...near, ...far];
}

/** A square stands on a side. Every other polygon has its first corner on top, which for a kite is its tip. */
function flattened(corners: readonly Vector[], normal: Vector, isSquare: boolean): { index: number; point: Point }[] {
  const reach = Math.max(...corners.map((corner) => dot(corner, normal)));
  const own = [...corners.entries()].filter(([, corner]) => dot(corner, normal) > reach - TINY);
  const centre = times(
    own.reduce((total: Vector, [, corner]) => minus(total, corner), [0, 0, 0]),
    -1 / own.length,
  );
  const up = unit(minus(own[0]?.[1] ?? centre, centre));
  const right = cross(up, normal);
  return own
    .map(([index, corner]) => {
      const from = minus(corner, centre);
      const bearing = ((Math.atan2(dot(from, right), dot(from, up)) + 2 * Math.PI + TINY) % (2 * Math.PI)) - TINY;
      const [angle, distance] = [bearing - (isSquare ? Math.PI / 4 : 0), Math.hypot(...from)];
      return { index, bearing, point: [distance * Math.sin(angle), -distance * Math.cos(angle)] as const };
    })
    .sort((a, b) => a.bearing - b.bearing);
}
