import { LIMITS } from '../../diagnostics/limits.ts';
import { clamp } from '../../units/numbers.ts';
import { BLACK, CURRENT_COLOR, mixColors, withOpacity } from '../color.ts';
import type { Box, Gradient, Paint, Pattern } from '../drawing.ts';
import { boxOf, compose, IDENTITY, inverseOf, scaling, translation } from '../geometry.ts';
import { drawingOf } from '../key.ts';
import { boxUnits, fitting, parseTransform, regionOf, viewBoxOf } from './coordinates.ts';
import { drawAll, transformed } from './groups.ts';
import type { Axis, Scope } from './scope.ts';
import type { SvgElement } from './tree.ts';

export const PAINT_SERVERS = ['linearGradient', 'radialGradient', 'pattern'];

/** A gradient or pattern with those that it inherits from through `href`. */
class Chain {
  readonly first: Scope;
  readonly #scopes: Scope[] = [];

  constructor(user: Scope, element: SvgElement) {
    this.first = user.definition(element);
    for (let link: Scope | undefined = this.first; link; ) {
      if (this.#scopes.push(link) > LIMITS.nesting.most)
        user.reader.refuse(element, 'nesting', 'check that no gradient or pattern refers to itself');
      user.reader.spend(element, 1);
      const next: SvgElement | undefined = link.linked(PAINT_SERVERS);
      link = next && user.definition(next);
    }
  }

  value(name: string): string | undefined {
    return this.#scopes.find((scope) => scope.own(name) !== undefined)?.own(name);
  }

  get content(): Scope[] {
    const holder = this.#scopes.find((scope) => scope.element.children.length > 0);
    return holder?.children ?? [];
  }
}

/** Absent where it paints nothing. `bounds` is that of the shape to paint. */
export function serverPaint(user: Scope, element: SvgElement, bounds: Box): Paint | undefined {
  const chain = new Chain(user, element);
  return element.name === 'pattern' ? patternOf(chain, bounds) : gradientOf(chain, bounds);
}

function stopsOf(chain: Chain): Gradient['stops'] {
  let offset = 0;
  const { content, first } = chain;
  first.reader.spend(first.element, content.length / 4);
  const hasOuterStops = first.reader.hooks.hasOuterStops && chain.value('spreadMethod') !== 'repeat';
  const stops = content
    .filter((stop) => stop.element.name === 'stop')
    .map((stop) => {
      const typed = stop.own('offset') ?? '0';
      offset = hasOuterStops
        ? Number.parseFloat(typed) / (typed.endsWith('%') ? 100 : 1) || 0
        : Math.max(offset, stop.share('offset') ?? 0);
      const color = stop.color('stop-color', stop.own('stop-color') ?? BLACK) ?? BLACK;
      const opacity = stop.share('stop-opacity') ?? 1;
      if (color === CURRENT_COLOR && opacity < 1) {
        stop.reader.unsupported(
          stop.element,
          'a gradient that fades `currentColor`',
          'give the stop a colour of its own',
        );
      }
      return { offset, color: withOpacity(color, opacity) };
    });
  return hasOuterStops ? cutAtEnds(stops) : stops;
}

/** A stop beyond an end gives way to the colour that the gradient has at that end. */
function cutAtEnds(stops: Gradient['stops']): Gradient['stops'] {
  let reached = 0;
  return stops
    .map(({ offset, color }, index) => {
      reached = clamp(offset, reached, 1);
      const inner = offset < 0 ? stops[index + 1] : offset > 1 ? stops[index - 1] : undefined;
      if (!inner || (offset < 0 ? inner.offset < 0 : inner.offset > 1)) return { offset: reached, color };
      return { offset: reached, color: mixColors(color, inner.color, (reached - offset) / (inner.offset - offset)) };
    })
    .filter((_, index) => (stops[index - 1]?.offset ?? 0) <= 1 && (stops[index + 1]?.offset ?? 0) >= 0);
}

function gradientOf(chain: Chain, bounds: Box): Paint | undefined {
  const scope = chain.first;
  const stops = stopsOf(chain);
  const last = stops.at(-1)?.color;
  if (stops.every((stop) => stop.color === last)) return last;
  const inUnits = chain.value('gradientUnits') === 'userSpaceOnUse';
  const own = parseTransform(scope, 'gradientTransform', chain.value('gradientTransform') ?? 'none') ?? IDENTITY;
  const transform = inUnits ? own : compose(boxUnits(bounds), own);
  if (!inverseOf(transform)) return undefined;
  const at = (name: string, fallback: string, axis: Axis): number =>
    scope.measure(name, chain.value(name) ?? fallback, inUnits ? axis : 1) ?? 0;
  const spread = (['repeat', 'reflect'] as const).find((method) => method === chain.value('spreadMethod'));
  if (scope.element.name === 'linearGradient') {
    const [x1, y1] = [at('x1', '0', 'width'), at('y1', '0', 'height')];
    const [x2, y2] = [at('x2', '100%', 'width'), at('y2', '0', 'height')];
    return Math.hypot(x2 - x1, y2 - y1) < 1e-9 ? last : { kind: 'linear', stops, transform, spread, x1, y1, x2, y2 };
  }
  const [cx, cy, r] = [at('cx', '50%', 'width'), at('cy', '50%', 'height'), at('r', '50%', 'both')];
  if (r < 1e-9) return last;
  const [dx, dy] = [at('fx', `${cx}`, 'width') - cx, at('fy', `${cy}`, 'height') - cy];
  // A focus outside the circle is drawn in to its edge.
  const reach = Math.min(1, (0.99 * r) / Math.hypot(dx, dy));
  const inner = clamp(at('fr', '0', 'both') / r, 0, 1);
  const moved = stops.map(({ offset, color }) => ({ offset: inner + offset * (1 - inner), color }));
  return { kind: 'radial', stops: moved, transform, spread, cx, cy, r, fx: cx + dx * reach, fy: cy + dy * reach };
}

function patternOf(chain: Chain, bounds: Box): Pattern | undefined {
  const scope = chain.first;
  const inUnits = chain.value('patternUnits') === 'userSpaceOnUse';
  const cell = regionOf(scope, (name) => chain.value(name) ?? '0', inUnits ? undefined : bounds);
  if (!(cell.width > 1e-6 && cell.height > 1e-6)) return undefined;
  const viewBox = viewBoxOf(scope, chain.value('viewBox'));
  const inShares = chain.value('patternContentUnits') === 'objectBoundingBox';
  const unfitted = inShares ? scaling(bounds.width, bounds.height) : IDENTITY;
  const nodes = drawAll(chain.content);
  const content = transformed(
    nodes,
    viewBox ? fitting(viewBox, boxOf(cell), chain.value('preserveAspectRatio')) : unfitted,
  );
  const own = parseTransform(scope, 'patternTransform', chain.value('patternTransform') ?? 'none') ?? IDENTITY;
  if (content.length === 0 || !inverseOf(own)) return undefined;
  return {
    kind: 'pattern',
    tile: drawingOf(cell.width, cell.height, content),
    transform: compose(own, translation(cell.x, cell.y)),
  };
}
