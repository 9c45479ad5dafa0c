import type { Box, Matrix } from '../drawing/drawing.ts';
import { cornersOf, hexagonPoints, IDENTITY, overlapOf, transformPoint } from '../drawing/geometry.ts';
import type { Component, Shape } from '../game/game.ts';
import { MM, type Size, toPoints } from '../units/length.ts';

/** The line that a face is cut along, in points. */
export interface Trim {
  readonly width: number;
  readonly height: number;
  readonly shape: Shape;
  readonly cornerRadius: number;
  /** How far text should keep from the cut. */
  readonly safeMargin: number;
}

export const POINTS_PER_MM = toPoints(MM);

/** Small pieces have no 3 mm to spare, so their margin is this share of the shorter side. */
export const SAFE_SHARE = 0.06;
const SAFE_MARGIN = 3 * POINTS_PER_MM;
const SMALL_PIECE = 40 * MM;

export function trimOf(size: Size, { shape, cornerRadius }: Pick<Component, 'shape' | 'cornerRadius'>): Trim {
  const shorter = Math.min(size.width, size.height);
  return {
    width: toPoints(size.width),
    height: toPoints(size.height),
    shape,
    cornerRadius: toPoints(cornerRadius),
    safeMargin: shorter < SMALL_PIECE ? toPoints(shorter) * SAFE_SHARE : SAFE_MARGIN,
  };
}

/** How far inside the cut a point is; below zero, it is outside. */
function depthOf(x: number, y: number, { width, height, shape, cornerRadius }: Trim): number {
  const fromCentreX = Math.abs(x - width / 2);
  const fromCentreY = Math.abs(y - height / 2);
  if (shape === 'round') {
    const share = Math.hypot((2 * fromCentreX) / width, (2 * fromCentreY) / height);
    return ((1 - share) * Math.min(width, height)) / 2;
  }
  if (shape === 'hex') {
    const corners = hexagonPoints({ x: 0, y: 0, width, height });
    return Math.min(
      ...corners.map(([ax, ay], index) => {
        const [bx, by] = corners[(index + 1) % corners.length] ?? [0, 0];
        const side = (px: number, py: number): number =>
          ((bx - ax) * (py - ay) - (by - ay) * (px - ax)) / Math.hypot(bx - ax, by - ay);
        return side(x, y) * Math.sign(side(width / 2, height / 2));
      }),
    );
  }
  const radius = shape === 'rounded' ? cornerRadius : 0;
  const pastX = fromCentreX - width / 2 + radius;
  const pastY = fromCentreY - height / 2 + radius;
  return radius - (pastX > 0 && pastY > 0 ? Math.hypot(pastX, pastY) : Math.max(pastX, pastY));
}

/** The distance from the cut to the nearest corner of a box; below zero, that corner is off the piece. */
export function clearanceOf(box: Box, trim: Trim, matrix: Matrix = IDENTITY): number {
  let least = Number.POSITIVE_INFINITY;
  for (const corner of cornersOf(box)) {
    const point = transformPoint(matrix, corner);
    least = Math.min(least, depthOf(point[0], point[1], trim));
  }
  return least;
}

function sharedArea(a: Box, b: Box): number {
  const shared = overlapOf(a, b);
  return shared ? shared.width * shared.height : 0;
}

/** A place for a mark: inside the safe zone, as low as can be, and clear of the text wherever there is room. */
export function placeMark(size: Pick<Box, 'width' | 'height'>, trim: Trim, taken: readonly Box[]): Box {
  const { width, height, safeMargin } = trim;
  const step = Math.max(size.height / 2, height / 200);
  const columns = [0.5, 1, 0, 0.75, 0.25].map((share) => safeMargin + share * (width - 2 * safeMargin - size.width));
  let best = {
    box: { ...size, x: (width - size.width) / 2, y: (height - size.height) / 2 },
    covered: Number.POSITIVE_INFINITY,
  };
  for (let y = height - safeMargin - size.height; y >= safeMargin; y -= step) {
    for (const x of columns) {
      const box = { ...size, x, y };
      if (clearanceOf(box, trim) < safeMargin - 0.001) continue;
      const covered = taken.reduce((sum, other) => sum + sharedArea(box, other), 0);
      if (covered === 0) return box;
      if (covered < best.covered) best = { box, covered };
    }
  }
  return best.box;
}
