import type { Matrix } from '../../drawing/drawing.ts';
import {
  boxAround,
  compose,
  IDENTITY,
  type Point,
  rotation,
  transformPoint,
  translation,
} from '../../drawing/geometry.ts';
import type { Solid } from '../../game/solids.ts';
import type { Size } from '../../units/length.ts';
import type { Corner, Segment } from './rect.ts';

/** A die, flat and seen from outside. Lengths are micrometres. */
interface DieNet {
  readonly size: Size;
  /** In the solid's order. `matrix` takes the upright polygon to its place. */
  readonly sides: readonly { readonly matrix: Matrix; readonly corners: readonly Corner[] }[];
  /** One for each pair of edges that are glued, from one end of its hinge to the other. */
  readonly tabs: readonly (readonly Corner[])[];
  readonly folds: readonly Segment[];
}

/** As a share of the edge that it hangs on. */
const TAB_DEPTH = 0.22;
/** In degrees: slim enough for the narrowest gap of any net, which lies between two pentagons. */
const TAB_SLOPE = 32;

export function dieNet({ facets, polygon }: Solid, width: number): DieNet {
  const upright = polygon.map(([x, y]): Point => [x * width, y * width]);
  const count = upright.length;
  const edgeOf = (matrix: Matrix, at: number): Segment =>
    [at, at + 1].map((index) => transformPoint(matrix, upright[index % count] ?? [0, 0])) as unknown as Segment;
  const matrices = new Map<number, Matrix>([[0, IDENTITY]]);
  const joined = new Set<string>();
  const [tabs, folds]: [Corner[][], Segment[]] = [[], []];
  // Breadth first, since a map visits what is added while it is walked.
  for (const [facet, matrix] of matrices) {
    const corners = facets[facet]?.corners ?? [];
    for (const [at, from] of corners.entries()) {
      const to = corners[(at + 1) % count] ?? from;
      if (joined.has(`${to} ${from}`)) continue;
      joined.add(`${from} ${to}`);
      const other = facets.findIndex(
        (each, index) => index !== facet && [from, to].every((end) => each.corners.includes(end)),
      );
      const edge = edgeOf(matrix, at);
      folds.push(edge);
      if (matrices.has(other)) tabs.push(tabOn(edge));
      else
        matrices.set(other, laidAlong(edgeOf(IDENTITY, facets[other]?.corners.indexOf(to) ?? 0), [edge[1], edge[0]]));
    }
  }
  const sides = facets.map((_, facet) => matrices.get(facet) ?? IDENTITY);
  const points = [...sides.flatMap((matrix) => upright.map((point) => transformPoint(matrix, point))), ...tabs.flat()];
  const { x, y, ...size } = boxAround(points);
  const shift = translation(-x, -y);
  const moved = (point: Point): Corner => transformPoint(shift, point);
  return {
    size: { width: Math.round(size.width), height: Math.round(size.height) },
    sides: sides.map((matrix) => ({
      matrix: compose(shift, matrix),
      corners: upright.map((point) => moved(transformPoint(matrix, point))),
    })),
    tabs: tabs.map((tab) => tab.map(moved)),
    folds: folds.map(([from, to]) => [moved(from), moved(to)]),
  };
}

/** The turn and shift that lay one edge on another. */
function laidAlong(edge: Segment, target: Segment): Matrix {
  const bearing = ([from, to]: Segment): number => (Math.atan2(to[1] - from[1], to[0] - from[0]) * 180) / Math.PI;
  return compose(
    translation(...target[0]),
    rotation(bearing(target) - bearing(edge)),
    translation(-edge[0][0], -edge[0][1]),
  );
}

/** Outside an edge that runs clockwise. */
function tabOn([from, to]: Segment): Corner[] {
  const [dx, dy] = [to[0] - from[0], to[1] - from[1]];
  const taper = TAB_DEPTH / Math.tan((TAB_SLOPE * Math.PI) / 180);
  const tip = (along: number): Corner => [from[0] + dx * along + dy * TAB_DEPTH, from[1] + dy * along - dx * TAB_DEPTH];
  return [from, tip(taper), tip(1 - taper), to];
}
