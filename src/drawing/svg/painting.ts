import { alphaOf, BLACK, CURRENT_COLOR, WHITE, withOpacity } from '../color.ts';
import type { DrawNode, Paint, PathNode, Pattern, Stroke, TextNode } from '../drawing.ts';
import { boxOf, compose, grown, IDENTITY, inverseOf, rectanglePath, transformBox } from '../geometry.ts';
import { pathBounds, pathCovers } from '../path.ts';
import { clipped, faded, transformed } from './groups.ts';
import { PAINT_SERVERS, serverPaint } from './paint-servers.ts';
import type { Bounds, Scope } from './scope.ts';

type Role = 'fill' | 'stroke';

/** `opacity` is what the paint could not take into its own colours. */
interface Layer {
  readonly paint: Paint;
  readonly opacity: number;
}

/** Text with no paint is kept, so that it can still be found and copied. */
const INVISIBLE = '#00000000';

/** Gives a bare path or run of text the element's fill and stroke. */
export function painted(scope: Scope, bare: PathNode | TextNode, bounds: Bounds): DrawNode[] {
  const visibility = scope.inherited('visibility');
  if (visibility === 'hidden' || visibility === 'collapse') return [];
  const rule = scope.inherited(scope.around.isClip ? 'clip-rule' : 'fill-rule');
  const shape = bare.kind === 'path' && rule === 'evenodd' ? { ...bare, evenOdd: true } : bare;
  if (scope.around.isClip) return [{ ...shape, fill: WHITE }];
  const [fill, line] = [layerOf(scope, 'fill', bounds), layerOf(scope, 'stroke', bounds)];
  const stroke = line && strokeOf(scope, line.paint);
  // A shape with no paint stays too, for it counts towards its group's bounding box.
  const blank = shape.kind === 'text' ? { ...shape, fill: INVISIBLE } : shape;
  const filled = fill ? faded(filledWith(shape, fill.paint), fill.opacity) : [blank];
  if (!line || !stroke) return filled;
  const stroked = faded([{ ...shape, stroke }], line.opacity);
  if (/^(?:markers\s+)?stroke/.test(scope.inherited('paint-order') ?? '')) return [...stroked, ...filled];
  const [only] = filled;
  return filled.length === 1 && only?.kind === shape.kind && line.opacity === 1
    ? [{ ...only, stroke }]
    : [...filled, ...stroked];
}

function layerOf(scope: Scope, role: Role, bounds: Bounds): Layer | undefined {
  const paint = paintOf(scope, role, scope.inherited(role) ?? (role === 'fill' ? BLACK : 'none'), bounds);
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
    return marked && layerOf(marked, value === 'context-fill' ? 'fill' : 'stroke', bounds)?.paint;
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
  const width = scope.measure('stroke-width', scope.inherited('stroke-width'), 'both') ?? 1;
  return scope.own('vector-effect') === 'non-scaling-stroke' ? width / scope.around.scale : width;
}

function strokeOf(scope: Scope, paint: Paint): Stroke | undefined {
  const width = strokeWidthOf(scope);
  if (!(width > 0 && Number.isFinite(width))) return undefined;
  const miterLimit = scope.measure('stroke-miterlimit', scope.inherited('stroke-miterlimit'), 1);
  return {
    paint,
    width,
    ...dashesOf(scope),
    cap: (['round', 'square'] as const).find((cap) => cap === scope.inherited('stroke-linecap')),
    join: (['round', 'bevel'] as const).find((join) => join === scope.inherited('stroke-linejoin')),
    miterLimit: miterLimit === undefined ? undefined : Math.max(1, miterLimit),
  };
}

function dashesOf(scope: Scope): Pick<Stroke, 'dash' | 'dashOffset'> {
  const list = scope.inherited('stroke-dasharray');
  if (list === undefined || list === 'none') return {};
  if (scope.own('pathLength'))
    scope.reader.unsupported(scope.element, '`pathLength`', 'give the dashes in the picture’s own units');
  const dash = list.split(/[\s,]+/).map((length) => scope.measure('stroke-dasharray', length, 'both') ?? 0);
  scope.reader.spend(scope.element, dash.length / 10);
  if (dash.some((length) => length < 0) || dash.every((length) => length < 1e-6)) return {};
  return { dash, dashOffset: scope.measure('stroke-dashoffset', scope.inherited('stroke-dashoffset'), 'both') };
}

function filledWith(shape: PathNode | TextNode, fill: Paint): DrawNode[] {
  const isPattern = typeof fill === 'object' && fill.kind === 'pattern';
  return (isPattern && shape.kind === 'path' && withinOneTile(shape, fill)) || [{ ...shape, fill }];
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
    const { fill } = only;
    return [
      {
        ...shape,
        fill: typeof fill === 'string' ? fill : { ...fill, transform: compose(transform, fill.transform ?? IDENTITY) },
      },
    ];
  }
  return clipped(transformed([...tile.nodes], transform), { d: shape.d, evenOdd: shape.evenOdd });
}
