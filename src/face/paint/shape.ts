import type { Box } from '../../drawing/drawing.ts';
import type { Point } from '../../drawing/geometry.ts';
import { type Radii, radiiOf, roundedPath } from '../css/corners.ts';
import type { PlacedBox } from '../layout/place.ts';
import { NO_SIDES, type Sides } from '../layout/used-style.ts';
import { POINTS_PER_MM } from '../trim.ts';
import { type Canvas, inside, mapSides, outside } from './canvas.ts';

/** A box with its corners. */
export interface CorneredBox {
  readonly box: Box;
  readonly radii: Radii;
  readonly corners: readonly string[];
}

const TOUCHING = 0.15 * POINTS_PER_MM;
/** The two sides that meet at each corner: the upright one, then the level one. */
const SIDES_AT = [
  [3, 0],
  [1, 0],
  [1, 2],
  [3, 2],
] as const;

export function shapeOf(placed: PlacedBox): CorneredBox {
  const { style, cuts } = placed;
  const isCut = (corner: number): boolean => SIDES_AT[corner]?.some((side) => cuts?.[side]) ?? false;
  const own = radiiOf(style, placed);
  const radii = cuts ? own.map((radius, corner): Point => (isCut(corner) ? [0, 0] : radius)) : own;
  return { box: placed, radii, corners: style.cornerShape };
}

export function isRounded({ radii }: CorneredBox): boolean {
  return radii.some((radius) => radius[0] > 0);
}

export function pathOf({ box, radii, corners }: CorneredBox): string {
  return roundedPath(box, radii, corners);
}

/** The same shape, so far in on each side. Negative amounts go out. */
export function insetShape(shape: CorneredBox, by: Sides): CorneredBox {
  const { box, radii, corners } = shape;
  if (!isRounded(shape)) return { box: inside(box, by), radii, corners };
  const inner = radii.map(([x, y], corner): Point => {
    const [upright, level] = SIDES_AT[corner] ?? [0, 0];
    // A corner that is cut inward moves with the sides, and keeps its size.
    return x === 0 || /notch|scoop/.test(corners[corner] ?? '')
      ? [x, y]
      : [Math.max(0, x - by[upright]), Math.max(0, y - by[level])];
  });
  return { box: inside(box, by), radii: inner, corners };
}

/** On each side where a box that bleeds touches the trim, what it lacks to reach the edge of the bleed. */
export function growthOf({ x, y, width, height, styled, box, isAnonymous }: PlacedBox, { trim, bleed }: Canvas): Sides {
  if (!styled.bleeds || !box || isAnonymous) return NO_SIDES;
  return mapSides([y, trim.width - x - width, trim.height - y - height, x], (gap) =>
    gap <= TOUCHING ? Math.max(0, gap + bleed) : 0,
  );
}

/** A corner that lies in the bleed is square. */
export function grownShape(shape: CorneredBox, growth: Sides): CorneredBox {
  if (growth === NO_SIDES) return shape;
  const radii = shape.radii.map(
    (radius, corner): Point => (SIDES_AT[corner]?.every((side) => growth[side] > 0) ? [0, 0] : radius),
  );
  return { box: outside(shape.box, growth), radii, corners: shape.corners };
}
