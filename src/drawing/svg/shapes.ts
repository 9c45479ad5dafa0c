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
import { decimals, numbersIn, pathBounds, segmentsOf } from '../path.ts';
import { fitting, viewBoxOf } from './coordinates.ts';
import { clipped, drawAll, transformed } from './groups.ts';
import { painted, strokeWidthOf } from './painting.ts';
import { MeasuredPath, normalPath, pathBeforeFault } from './path-data.ts';
import type { Scope } from './scope.ts';

/** A corner of a path, with the directions in which the path reaches and leaves it, in radians. */
interface Vertex {
  readonly at: Point;
  readonly arriving?: number;
  leaving?: number;
}

const MARKED_SHAPES = ['path', 'line', 'polyline', 'polygon'];

/** Path data of this length counts as one more shape. */
export const CHARACTERS_PER_SHAPE = 100;
const MEASURED_CHARACTERS_PER_SHAPE = 3;

const across = (scope: Scope, name: string): number => scope.length(name, 'width') ?? 0;
const down = (scope: Scope, name: string): number => scope.length(name, 'height') ?? 0;

export const OUTLINES = new Map<string, (scope: Scope) => string>([
  ['path', pathData],
  ['rect', rectangle],
  ['circle', (scope) => ellipse(scope, scope.length('r', 'both'), undefined)],
  ['ellipse', (scope) => ellipse(scope, scope.length('rx', 'width'), scope.length('ry', 'height'))],
  [
    'line',
    (scope) =>
      `M${decimals([across(scope, 'x1'), down(scope, 'y1')])}L${decimals([across(scope, 'x2'), down(scope, 'y2')])}`,
  ],
  ['polyline', polyline],
  ['polygon', (scope) => polyline(scope).replace(/\d$/, '$&Z')],
]);

export function drawShape(scope: Scope, d: string): DrawNode[] {
  if (d === '') return [];
  scope.reader.spend(scope.element, d.length / CHARACTERS_PER_SHAPE);
  const stated = scope.length('pathLength', 1) ?? 0;
  const dashScale = stated > 1e-9 ? measured(scope, d).length / stated : 1;
  return painted(scope, d, () => pathBounds(d), dashScale).concat(markersOn(scope, d));
}

export function measured({ reader, element }: Scope, d: string, isReversed = false): MeasuredPath {
  reader.spend(element, d.length / MEASURED_CHARACTERS_PER_SHAPE);
  return new MeasuredPath(d, isReversed);
}

function pathData(scope: Scope): string {
  const data = scope.element.attributes.d ?? '';
  scope.reader.spend(scope.element, data.length / CHARACTERS_PER_SHAPE / 4);
  return data === 'none' ? '' : (normalPath(data) ?? scope.bad('d', data) ?? pathBeforeFault(data));
}

function rectangle(scope: Scope): string {
  const [x, y, width, height] = [across(scope, 'x'), down(scope, 'y'), across(scope, 'width'), down(scope, 'height')];
  if (width <= 0 || height <= 0) return '';
  const [rx, ry] = [scope.length('rx', 'width'), scope.length('ry', 'height')];
  const [radiusX, radiusY] = [Math.min(rx ?? ry ?? 0, width / 2), Math.min(ry ?? rx ?? 0, height / 2)];
  const [right, bottom] = [x + width, y + height];
  if (radiusX <= 0 || radiusY <= 0) {
    return `M${decimals([x, y])}L${decimals([right, y])}L${decimals([right, bottom])}L${decimals([x, bottom])}Z`;
  }
  const arc = `A${radiusX} ${radiusY} 0 0 1`;
  const data =
    `M${x + radiusX} ${y}H${right - radiusX}${arc} ${right} ${y + radiusY}V${bottom - radiusY}${arc} ${right - radiusX} ${bottom}` +
    `H${x + radiusX}${arc} ${x} ${bottom - radiusY}V${y + radiusY}${arc} ${x + radiusX} ${y}Z`;
  return normalPath(data) ?? '';
}

/** It starts on the right, where SVG starts its dashes. */
function ellipse(scope: Scope, radiusX: number | undefined, radiusY: number | undefined): string {
  const [x, y, rx, ry] = [across(scope, 'cx'), down(scope, 'cy'), radiusX ?? radiusY ?? 0, radiusY ?? radiusX ?? 0];
  if (rx <= 0 || ry <= 0) return '';
  const arc = `A${rx} ${ry} 0 0 1`;
  return (
    normalPath(
      `M${x + rx} ${y}${arc} ${x} ${y + ry}${arc} ${x - rx} ${y}${arc} ${x} ${y - ry}${arc} ${x + rx} ${y}Z`,
    ) ?? ''
  );
}

function polyline(scope: Scope): string {
  const values = numbersIn(scope.own('points') ?? '');
  let d = '';
  for (let at = 0; at + 1 < values.length; at += 2) d += (at === 0 ? 'M' : 'L') + decimals(values.slice(at, at + 2));
  return d;
}

/** Arrowheads and the like. */
function markersOn(scope: Scope, d: string): DrawNode[] {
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
