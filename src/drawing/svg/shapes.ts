import type { DrawNode } from '../drawing.ts';
import { decimals, numbersIn, pathBounds } from '../path.ts';
import { markersOn } from './markers.ts';
import { painted } from './painting.ts';
import { MeasuredPath, normalPath, pathBeforeFault } from './path-data.ts';
import type { Scope } from './scope.ts';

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
