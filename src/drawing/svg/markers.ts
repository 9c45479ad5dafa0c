import type { DrawNode } from '../drawing.ts';
import {
  boxOf,
  compose,
  IDENTITY,
  type Point,
  rectanglePath,
  rotation,
  scaling,
  transformPoint,
  translation,
} from '../geometry.ts';
import { segmentsOf } from '../path.ts';
import { fitting, viewBoxOf } from './coordinates.ts';
import { clipped, drawAll, transformed } from './groups.ts';
import { strokeWidthOf } from './painting.ts';
import type { Scope } from './scope.ts';

/** A corner of a path, with the directions in which the path reaches and leaves it, in radians. */
interface Vertex {
  readonly at: Point;
  readonly arriving?: number;
  leaving?: number;
}

const MARKED_SHAPES = ['path', 'line', 'polyline', 'polygon'];

/** Arrowheads and the like. */
export function markersOn(scope: Scope, d: string): DrawNode[] {
  if (scope.around.isClip || !MARKED_SHAPES.includes(scope.element.name)) return [];
  const [start, middle, end] = ['marker-start', 'marker-mid', 'marker-end'].map((name) => {
    const value = scope.inherited(name) ?? scope.inherited('marker');
    return value?.startsWith('url(') ? scope.target(value, ['marker']) : undefined;
  });
  if (!start && !middle && !end) return [];
  const vertices = verticesOf(d);
  return vertices.flatMap((vertex, index) => {
    const marker = index === 0 ? start : index === vertices.length - 1 ? end : middle;
    return marker ? drawMarker(scope, scope.definition(marker).changed({ marked: scope }), vertex, index === 0) : [];
  });
}

function direction(from: Point, candidates: readonly Point[]): number | undefined {
  const to = candidates.find(([x, y]) => x !== from[0] || y !== from[1]);
  return to && Math.atan2(to[1] - from[1], to[0] - from[0]);
}

function verticesOf(d: string): Vertex[] {
  const vertices: Vertex[] = [];
  let start: Point = [0, 0];
  for (const segment of segmentsOf(d)) {
    const points = segment.command === 'Z' ? [start] : segment.points;
    const [from, at = start] = [vertices.at(-1), points.at(-1)];
    if (segment.command === 'M' || !from) {
      start = at;
      vertices.push({ at });
      continue;
    }
    from.leaving = direction(from.at, points);
    const back = direction(at, [from.at, ...points].reverse());
    vertices.push({ at, arriving: back === undefined ? undefined : back + Math.PI });
  }
  return vertices;
}

function degreesAt({ arriving, leaving }: Vertex, orient: string, isStart: boolean): number {
  if (!orient.startsWith('auto')) return Number.parseFloat(orient) || 0;
  const [a, b] = [arriving ?? leaving ?? 0, leaving ?? arriving ?? 0];
  const halfway = Math.atan2(Math.sin(a) + Math.sin(b), Math.cos(a) + Math.cos(b));
  return (halfway * 180) / Math.PI + (isStart && orient === 'auto-start-reverse' ? 180 : 0);
}

function drawMarker(shape: Scope, marker: Scope, vertex: Vertex, isStart: boolean): DrawNode[] {
  shape.reader.spend(shape.element, 1);
  const box = boxOf({
    width: marker.length('markerWidth', 'width') ?? 3,
    height: marker.length('markerHeight', 'height') ?? 3,
  });
  const viewBox = viewBoxOf(marker);
  const fit = viewBox ? fitting(viewBox, box, marker.own('preserveAspectRatio')) : IDENTITY;
  const [x, y] = transformPoint(fit, [marker.length('refX', 'width') ?? 0, marker.length('refY', 'height') ?? 0]);
  const content = transformed(drawAll(marker.children), fit);
  const placing = compose(
    translation(...vertex.at),
    rotation(degreesAt(vertex, marker.own('orient') ?? '0', isStart)),
    scaling(marker.own('markerUnits') === 'userSpaceOnUse' ? 1 : strokeWidthOf(shape)),
    translation(-x, -y),
  );
  return transformed(
    marker.own('overflow') === 'visible' ? content : clipped(content, { d: rectanglePath(box) }),
    placing,
  );
}
