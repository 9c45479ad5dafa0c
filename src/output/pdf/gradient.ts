import { alphaOf, mixColors, resolveColor } from '../../drawing/color.ts';
import type { Box, Color, Gradient, PathNode } from '../../drawing/drawing.ts';
import { cornersOf, ellipsePath, grown, type Point, polygonPath } from '../../drawing/geometry.ts';
import { hashOf } from '../../source/hash.ts';
import type { ContentStream } from './content.ts';
import type { Dictionary } from './kit.ts';
import type { Resource } from './store.ts';

/** A part of a gradient between two neighbouring stops. */
export interface Band {
  readonly from: number;
  readonly to: number;
  readonly colors: readonly [Color, Color];
}

/** More repeats than this are too fine to see, and print as their average. */
const MOST_BANDS = 4_000;
/** A straight line between two colours is a curve between their inks, which this many steps follow. */
const INK_STEPS = 8;

/** PDF cannot repeat a gradient, so its bands are listed, end to end, across all of `box` (in its own coordinates). */
export function bandsOf(gradient: Gradient, box: Box, current: Color): Band[] {
  const stops = gradient.stops.map(({ offset, color }) => ({ offset, color: resolveColor(color, current) }));
  const [first = '#00000000', last = first] = [stops[0]?.color, stops.at(-1)?.color];
  const period = [...stops, { offset: 1, color: last }]
    .map((stop, index): Band => {
      const before = stops[index - 1] ?? { offset: 0, color: first };
      return { from: before.offset, to: stop.offset, colors: [before.color, stop.color] };
    })
    .filter((band) => band.to > band.from);
  const [start, end] = reachOf(gradient, box);
  if (!gradient.spread) {
    const before: Band[] = start < 0 ? [{ from: start, to: 0, colors: [first, first] }] : [];
    const after: Band[] = end > 1 ? [{ from: 1, to: end, colors: [last, last] }] : [];
    // Beyond a smooth end, PDF extends the colour by itself, and viewers keep their precision for the rest.
    const isFlat = period.every(({ colors }) => colors[0] === colors[1]);
    return [
      ...(isFlat || period[0]?.colors[0] !== first ? before : []),
      ...period,
      ...(isFlat || period.at(-1)?.colors[1] !== last ? after : []),
    ];
  }
  if (!((end - start) * period.length <= MOST_BANDS)) {
    const average = averageOf(period);
    return [{ from: start, to: end, colors: [average, average] }];
  }
  const mirrored = period
    .map(({ from, to, colors: [a, b] }): Band => ({ from: 1 - to, to: 1 - from, colors: [b, a] }))
    .reverse();
  return Array.from({ length: end - start }, (_, index) => start + index).flatMap((turn) =>
    (gradient.spread === 'reflect' && turn % 2 !== 0 ? mirrored : period).map((band) => ({
      ...band,
      from: band.from + turn,
      to: band.to + turn,
    })),
  );
}

function averageOf(period: readonly Band[]): Color {
  return period.reduce(
    (sum, { from, to, colors }) => mixColors(sum, mixColors(...colors, 0.5), (to - from) / to),
    '#00000000',
  );
}

/** The whole turns of the gradient that the box touches. */
function reachOf(gradient: Gradient, box: Box): [start: number, end: number] {
  const positions = cornersOf(box).map(([x, y]) => {
    if (gradient.kind === 'linear') {
      const [dx, dy] = [gradient.x2 - gradient.x1, gradient.y2 - gradient.y1];
      return ((x - gradient.x1) * dx + (y - gradient.y1) * dy) / (dx * dx + dy * dy) || 0;
    }
    const { cx, cy, r, fx = cx, fy = cy } = gradient;
    return Math.hypot(x - fx, y - fy) / Math.max(r - Math.hypot(cx - fx, cy - fy), r / 100) || 0;
  });
  const start = gradient.kind === 'radial' ? 0 : Math.floor(Math.max(-1e6, Math.min(1e6, ...positions)));
  return [start, Math.max(start + 1, Math.ceil(Math.min(1e6, Math.max(...positions))))];
}

/** A point of a linear gradient's axis, or the centre and radius of one of a radial gradient's circles. */
function placeAt(gradient: Gradient, t: number): [x: number, y: number, radius?: number] {
  const between = (from: number, to: number): number => from + (to - from) * t;
  if (gradient.kind === 'linear') return [between(gradient.x1, gradient.x2), between(gradient.y1, gradient.y2)];
  const { cx, cy, r, fx = cx, fy = cy } = gradient;
  return [between(fx, cx), between(fy, cy), r * t];
}

/** Stripes and rings of flat colour as shapes, whose edges viewers keep sharp. Absent where any colour blends. */
export function stripesOf(gradient: Gradient, bands: readonly Band[], box: Box): PathNode[] | undefined {
  if (bands.some(({ colors }) => colors[0] !== colors[1])) return undefined;
  const end = bands.at(-1)?.to ?? 1;
  // Opaque stripes lie on one another, so that no hairline of paper shows between them.
  const stacked = bands.every(({ colors }) => alphaOf(colors[0]) === 1);
  if (gradient.kind === 'radial') {
    const disc = (t: number): string => {
      const [x, y, radius = 0] = placeAt(gradient, t);
      return ellipsePath(grown({ x, y, width: 0, height: 0 }, radius));
    };
    return bands.toReversed().map(({ from, to, colors: [fill] }) => {
      return { kind: 'path', d: disc(to) + (stacked ? '' : disc(from)), evenOdd: true, fill };
    });
  }
  const [dx, dy] = [gradient.x2 - gradient.x1, gradient.y2 - gradient.y1];
  const distances = cornersOf(box).map(([x, y]) => Math.hypot(x - gradient.x1, y - gradient.y1));
  const across = Math.max(...distances) / Math.hypot(dx, dy);
  const corner = (t: number, side: number): Point => {
    const [x, y] = placeAt(gradient, t);
    return [x - dy * across * side, y + dx * across * side];
  };
  return bands.map(({ from, to, colors: [fill] }, index) => {
    const far = stacked ? (bands[index + 1]?.to ?? end) : to;
    return { kind: 'path', d: polygonPath([corner(from, 1), corner(far, 1), corner(far, -1), corner(from, -1)]), fill };
  });
}

export function hasTransparency(bands: readonly Band[]): boolean {
  return bands.some(({ colors }) => colors.some((color) => alphaOf(color) < 1));
}

/** The gradient's colours or, for a soft mask, its alpha as shades of grey. */
export function shadingOf(
  { store, space }: ContentStream,
  gradient: Gradient,
  bands: readonly Band[],
  part: 'color' | 'alpha',
): Resource {
  const [start = 0, end = 1] = [bands[0]?.from, bands.at(-1)?.to];
  const values = (color: Color): number[] =>
    space.valuesOf(color, false).map((value) => (part === 'color' ? value : alphaOf(color)));
  const blend = (from: Color, to: Color): Dictionary => {
    return { FunctionType: 2, Domain: [0, 1], C0: values(from), C1: values(to), N: 1 };
  };
  const blends = bands.map(({ colors: [from, to] }) => {
    if (space.name !== 'DeviceCMYK' || from === to) return blend(from, to);
    const steps = Array.from({ length: INK_STEPS }, (_, step) => step / INK_STEPS);
    return {
      FunctionType: 3,
      Domain: [0, 1],
      Functions: steps.map((at) => blend(mixColors(from, to, at), mixColors(from, to, at + 1 / INK_STEPS))),
      Bounds: steps.slice(1),
      Encode: steps.flatMap(() => [0, 1]),
    };
  });
  const shading: Dictionary = {
    ShadingType: gradient.kind === 'linear' ? 2 : 3,
    ColorSpace: space.name,
    Coords: [...placeAt(gradient, start), ...placeAt(gradient, end)],
    Extend: [true, true],
    Function: {
      FunctionType: 3,
      Domain: [0, 1],
      Functions: blends,
      Bounds: bands.slice(1).map((band) => (band.from - start) / (end - start)),
      Encode: bands.flatMap(() => [0, 1]),
    },
  };
  return store.shared('Shading', hashOf(JSON.stringify(shading)), () => shading);
}
