import { alphaOf, BLACK, CURRENT_COLOR, WHITE, withOpacity } from '../color.ts';
import type { DrawNode, Matrix, Paint, PathNode, Pattern, Stroke } from '../drawing.ts';
import { boxOf, grown, inverseOf, rectanglePath, transformBox } from '../geometry.ts';
import { pathBounds, pathCovers } from '../path.ts';
import { movedPaint, withPixel } from '../picture.ts';
import { clipped, faded, transformed } from './groups.ts';
import type { Paints } from './hooks.ts';
import { PAINT_SERVERS, serverPaint } from './paint-servers.ts';
import type { Bounds, Scope } from './scope.ts';
import { parseSvgColor } from './values.ts';

type Role = 'fill' | 'stroke';

/** `opacity` is what the paint could not take into its own colours. */
interface Coat {
  readonly paint: Paint;
  readonly opacity: number;
}

/** Gives a path the element's fill and stroke. `dashScale` is the length of one unit of its dashes. */
export function painted(scope: Scope, d: string, bounds: Bounds, dashScale = 1): DrawNode[] {
  const rule = scope.inherited(scope.around.isClip ? 'clip-rule' : 'fill-rule');
  const shape: PathNode = rule === 'evenodd' ? { kind: 'path', d, evenOdd: true } : { kind: 'path', d };
  const draw = (paints: Paints): DrawNode[] => {
    const { fill, stroke } = paints;
    const unwrapped = typeof fill === 'object' && fill.kind === 'pattern' && withinOneTile(shape, fill);
    if (!unwrapped) return [{ ...shape, fill, stroke }];
    return stroke ? [...unwrapped, { ...shape, stroke }] : unwrapped;
  };
  return paintedWith(scope, draw, bounds, dashScale);
}

/** Has `draw` make a path or letters with the element's fill and stroke, in the element's order. */
export function paintedWith(
  scope: Scope,
  draw: (paints: Paints) => DrawNode[],
  bounds: Bounds,
  dashScale = 1,
): DrawNode[] {
  const visibility = scope.inherited('visibility');
  if (visibility === 'hidden' || visibility === 'collapse') return [];
  if (scope.around.isClip) return draw({ fill: WHITE });
  const [fill, line] = [coatOf(scope, 'fill', bounds), coatOf(scope, 'stroke', bounds)];
  const stroke = line && strokeOf(scope, line.paint, dashScale);
  // A shape with no paint stays too, for it counts towards its group's bounding box.
  const filled = (): DrawNode[] => (fill ? faded(draw({ fill: fill.paint }), fill.opacity) : draw({}));
  if (!line || !stroke) return filled();
  const isUnder = /^(?:markers\s+)?stroke/.test(scope.inherited('paint-order') ?? '');
  if (!isUnder && line.opacity === 1 && (fill?.opacity ?? 1) === 1) return draw({ fill: fill?.paint, stroke });
  if (!fill) return faded(draw({ stroke }), line.opacity);
  const stroked = faded(draw({ stroke, isEcho: true }), line.opacity);
  return isUnder ? [...stroked, ...filled()] : [...filled(), ...stroked];
}

/** For what is drawn under `matrix`, while its gradients and patterns stay where they are. */
export function paintsWithin(matrix: Matrix, paints: Paints): Paints {
  const { fill, stroke } = paints;
  const inverse = inverseOf(matrix);
  if (!inverse) return paints;
  return {
    ...paints,
    fill: fill && movedPaint(inverse, fill),
    stroke: stroke && { ...stroke, paint: movedPaint(inverse, stroke.paint) },
  };
}

/** As in a browser, a colour that cannot be read gives way to the attribute under it, and then to the parent's. */
function paintValueOf(scope: Scope | undefined, role: Role): string {
  if (!scope) return role === 'fill' ? BLACK : 'none';
  const own = scope.own(role);
  if (own === undefined) return paintValueOf(scope.parent, role);
  const isRead = (value = ''): boolean => /^(?:none$|url\(|context-)/.test(value) || parseSvgColor(value) !== undefined;
  if (isRead(own)) return own;
  scope.bad(role, own);
  const attribute = scope.element.attributes[role];
  return attribute && isRead(attribute) ? attribute : paintValueOf(scope.parent, role);
}

function coatOf(scope: Scope, role: Role, bounds: Bounds): Coat | undefined {
  const paint = paintOf(scope, role, paintValueOf(scope, role), bounds);
  if (paint === undefined) return undefined;
  const opacity = scope.share(`${role}-opacity`, scope.inherited(`${role}-opacity`)) ?? 1;
  if (typeof paint !== 'string' || paint === CURRENT_COLOR) return { paint, opacity };
  const color = withOpacity(paint, opacity);
  return alphaOf(color) > 0 ? { paint: color, opacity: 1 } : undefined;
}

function paintOf(scope: Scope, role: Role, value: string, bounds: Bounds): Paint | undefined {
  if (value === 'none') return undefined;
  if (value === 'context-fill' || value === 'context-stroke') {
    const { marked } = scope.around;
    return marked && coatOf(marked, value === 'context-fill' ? 'fill' : 'stroke', bounds)?.paint;
  }
  if (!value.startsWith('url(')) return scope.color(role, value);
  const end = value.indexOf(')') + 1;
  if (end === 0) return scope.bad(role, value);
  const fallback = value.slice(end).trim();
  const server = scope.target(value.slice(0, end), PAINT_SERVERS, fallback !== '');
  if (!server) return fallback === '' || fallback === 'none' ? undefined : scope.color(role, fallback);
  const box = bounds();
  return box && serverPaint(scope, server, box);
}

export function strokeWidthOf(scope: Scope): number {
  return statedWidthOf(scope) / (isFixed(scope) ? scope.around.scale : 1);
}

function statedWidthOf(scope: Scope): number {
  return scope.measure('stroke-width', scope.inherited('stroke-width'), 'both') ?? 1;
}

function isFixed(scope: Scope): boolean {
  return scope.own('vector-effect') === 'non-scaling-stroke' && Number.isFinite(1 / scope.around.scale);
}

function strokeOf(scope: Scope, paint: Paint, dashScale: number): Stroke | undefined {
  const width = statedWidthOf(scope);
  if (!(width > 0 && Number.isFinite(width))) return undefined;
  const miterLimit = scope.measure('stroke-miterlimit', scope.inherited('stroke-miterlimit'), 1);
  const stroke: Stroke = {
    paint,
    width,
    ...dashesOf(scope, dashScale),
    cap: (['round', 'square'] as const).find((cap) => cap === scope.inherited('stroke-linecap')),
    join: (['round', 'bevel'] as const).find((join) => join === scope.inherited('stroke-linejoin')),
    miterLimit: miterLimit === undefined ? undefined : Math.max(1, miterLimit),
  };
  if (!isFixed(scope)) return stroke;
  scope.reader.hasFixedStrokes = true;
  return withPixel(stroke, 1 / scope.around.scale);
}

function dashesOf(scope: Scope, scale: number): Pick<Stroke, 'dash' | 'dashOffset'> {
  const list = scope.inherited('stroke-dasharray');
  if (list === undefined || list === 'none') return {};
  const dash = list.split(/[\s,]+/).map((length) => scale * (scope.measure('stroke-dasharray', length, 'both') ?? 0));
  scope.reader.spend(scope.element, dash.length / 10);
  if (dash.some((length) => length < 0) || dash.every((length) => length < 1e-6)) return {};
  const offset = scope.measure('stroke-dashoffset', scope.inherited('stroke-dashoffset'), 'both');
  return { dash, dashOffset: offset && scale * offset };
}

/** satori and Figma wrap every gradient and picture in a pattern that never repeats. This unwraps it. */
function withinOneTile(shape: PathNode, { tile, transform }: Pattern): DrawNode[] | undefined {
  const [bounds, inverse] = [pathBounds(shape.d), inverseOf(transform)];
  const box = bounds && inverse && transformBox(inverse, bounds);
  const slack = Math.min(tile.width, tile.height) / 2_000;
  if (!box || !pathCovers(rectanglePath(grown(boxOf(tile), slack)), box)) return undefined;
  const [only] = tile.nodes;
  if (
    tile.nodes.length === 1 &&
    only?.kind === 'path' &&
    only.fill &&
    !only.stroke &&
    pathCovers(only.d, grown(box, -slack))
  ) {
    return [{ ...shape, fill: movedPaint(transform, only.fill) }];
  }
  return clipped(transformed([...tile.nodes], transform), { d: shape.d, evenOdd: shape.evenOdd });
}
