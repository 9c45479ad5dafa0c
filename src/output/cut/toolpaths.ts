// From the outlines on a sheet to the strokes of a blade: none is made twice, and what holds a piece is cut last.
import type { Point } from '../../drawing/geometry.ts';
import { polylinesOf } from '../../drawing/regions.ts';
import type { DieLines } from '../../impose/forms.ts';
import { INCH } from '../../units/length.ts';

/** In whole micrometres, with y down. A closed one does not repeat its first point. */
export interface Polyline {
  readonly points: readonly Point[];
  readonly isClosed: boolean;
}

export interface Toolpaths {
  readonly scores: readonly Polyline[];
  /** Slits and shared edges, then closed outlines from the smallest up, so that a hole comes before its piece. */
  readonly cuts: readonly Polyline[];
}

type Edge = readonly [Point, Point];

const PER_POINT = INCH / 72;
/** In micrometres: how near two coordinates are the same. */
const ROUNDING = [0, 1, -1, 2, -2];

export function toolpathsOf(things: readonly DieLines[]): Toolpaths {
  const [snapX, snapY] = [snapper(), snapper()];
  const read = (part: keyof DieLines): Polyline[] =>
    things
      .flatMap((lines) => polylinesOf(lines[part]))
      .map(({ points, isClosed }) => ({
        isClosed,
        points: withoutRepeats(
          points.map(([x, y]) => [snapX(x), snapY(y)]),
          isClosed,
        ),
      }))
      .filter(({ points }) => points.length > 1);
  const { outlines, shared } = joined(read('cut'));
  // Equal pieces differ by rounding, and should keep their order.
  const sized = outlines.map((outline) => ({ outline, size: Number(areaOf(outline).toPrecision(3)) }));
  const smallestFirst = sized.sort((a, b) => a.size - b.size).map(({ outline }) => outline);
  return { scores: read('scores'), cuts: [...read('slits'), ...shared, ...smallestFirst] };
}

/** Neighbours reach one edge by different sums, so a coordinate takes the value of one that is all but equal. */
function snapper(): (points: number) => number {
  const known = new Set<number>();
  return (points) => {
    const rounded = Math.round(points * PER_POINT);
    const snapped = rounded + (ROUNDING.find((by) => known.has(rounded + by)) ?? 0);
    known.add(snapped);
    return snapped;
  };
}

function withoutRepeats(points: readonly Point[], isClosed: boolean): Point[] {
  return points.filter((point, index) => `${point}` !== `${points[index + 1] ?? (isClosed && points[0])}`);
}

/** Pieces that touch get one closed outline round them all, and the edges between them once. */
function joined(loops: readonly Polyline[]): { outlines: Polyline[]; shared: Polyline[] } {
  const split = splitter(loops.flatMap(({ points }) => points));
  const edges = new Map<string, { edge: Edge; uses: number }>();
  for (const { points } of loops) {
    for (const [index, from] of points.entries()) {
      for (const edge of split([from, points[(index + 1) % points.length] ?? from])) {
        const key = edge.map(String).sort().join(' ');
        edges.set(key, { edge, uses: (edges.get(key)?.uses ?? 0) + 1 });
      }
    }
  }
  const used = (isWanted: (uses: number) => boolean): Edge[] =>
    [...edges.values()].filter(({ uses }) => isWanted(uses)).map(({ edge }) => edge);
  return {
    outlines: chained(
      used((uses) => uses === 1),
      true,
    ),
    shared: chained(
      used((uses) => uses > 1),
      false,
    ),
  };
}

/** Cuts a level or upright edge at every corner that lies on it, so that edges which overlap become equal. */
function splitter(corners: readonly Point[]): (edge: Edge) => Edge[] {
  const [rows, columns] = [new Map<number, Set<number>>(), new Map<number, Set<number>>()];
  for (const [x, y] of corners) {
    rows.set(y, (rows.get(y) ?? new Set<number>()).add(x));
    columns.set(x, (columns.get(x) ?? new Set<number>()).add(y));
  }
  const stops = (known: Set<number> | undefined, from: number, to: number): number[] =>
    [...(known ?? [])].filter((at) => (at - from) * (at - to) <= 0).sort((a, b) => (a - b) * (to - from));
  return (edge) => {
    const [[x, y], [toX, toY]] = edge;
    if (x !== toX && y !== toY) return [edge];
    const points =
      y === toY
        ? stops(rows.get(y), x, toX).map((at): Point => [at, y])
        : stops(columns.get(x), y, toY).map((at): Point => [x, at]);
    return points.slice(1).map((to, index): Edge => [points[index] ?? to, to]);
  };
}

/** Joins edges end to end: into loops, since an even number meet at each corner, or else into straight runs. */
function chained(edges: readonly Edge[], isClosed: boolean): Polyline[] {
  const left = new Set(edges);
  const meeting = new Map<string, Edge[]>();
  for (const edge of edges) for (const end of edge) meeting.set(`${end}`, [...(meeting.get(`${end}`) ?? []), edge]);
  const extend = (points: Point[]): Point[] => {
    for (;;) {
      const [before, last] = points.slice(-2) as [Point, Point];
      if (`${last}` === `${points[0]}`) return points;
      const farEnd = ([from, to]: Edge): Point => (`${from}` === `${last}` ? to : from);
      const next = meeting
        .get(`${last}`)
        ?.find((edge) => left.has(edge) && (isClosed || isStraight(before, last, farEnd(edge))));
      if (!next) return points;
      left.delete(next);
      if (isStraight(before, last, farEnd(next))) points.pop();
      points.push(farEnd(next));
    }
  };
  const lines: Polyline[] = [];
  for (const edge of left) {
    left.delete(edge);
    const points = extend([...edge]);
    lines.push({ isClosed, points: isClosed ? points.slice(0, -1) : extend(points.reverse()).reverse() });
  }
  return lines;
}

function isStraight([ax, ay]: Point, [bx, by]: Point, [cx, cy]: Point): boolean {
  return (bx - ax) * (cy - by) === (by - ay) * (cx - bx);
}

function areaOf({ points }: Polyline): number {
  const twice = points.reduce((sum, [x, y], index) => {
    const [nextX, nextY] = points[(index + 1) % points.length] ?? [x, y];
    return sum + x * nextY - nextX * y;
  }, 0);
  return Math.abs(twice) / 2;
}
