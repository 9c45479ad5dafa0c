import type { Box, Matrix } from '../drawing/drawing.ts';
import { cornersOf, hexagonPoints, IDENTITY, overlapOf, transformBox, transformPoint } from '../drawing/geometry.ts';
import { distanceTo, pathHolds, transformPath } from '../drawing/path.ts';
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
  /** Of a `custom` shape, as this side shows it. */
  readonly outline?: string;
  readonly outlinePage?: Box;
}

export const POINTS_PER_MM = toPoints(MM);

/** Small pieces have no 3 mm to spare, so their margin is this share of the shorter side. */
export const SAFE_SHARE = 0.06;
const SAFE_MARGIN = 3 * POINTS_PER_MM;
const SMALL_PIECE = 40 * MM;
const ROOM_STEPS = 40;

type Cut = Pick<Component, 'shape' | 'cornerRadius' | 'outline' | 'outlinePage'>;

/** Seen from the back, an outline is its own mirror image. */
export function trimOf(size: Size, { shape, cornerRadius, outline, outlinePage }: Cut, isBack = false): Trim {
  const view: Matrix = isBack ? [-1, 0, 0, 1, toPoints(size.width), 0] : IDENTITY;
  const shorter = Math.min(size.width, size.height);
  return {
    width: toPoints(size.width),
    height: toPoints(size.height),
    shape,
    cornerRadius: toPoints(cornerRadius),
    safeMargin: shorter < SMALL_PIECE ? toPoints(shorter) * SAFE_SHARE : SAFE_MARGIN,
    ...(outline !== undefined && {
      outline: isBack ? transformPath(view, outline) : outline,
      outlinePage: outlinePage && transformBox(view, outlinePage),
    }),
  };
}

/** The largest upright box within a piece's safe zone, to within a fortieth of its size. */
export function roomWithin(trim: Trim): Box {
  const [across, down] = [trim.width / ROOM_STEPS, trim.height / ROOM_STEPS];
  // For each column of points, how many safe ones lie in a line up from the row in hand.
  const heights = Array.from({ length: ROOM_STEPS + 1 }, () => 0);
  let best = { x: trim.width / 2, y: trim.height / 2, width: 0, height: 0 };
  // A squat box holds words better than a strip of the same area.
  const worth = ({ width, height }: Box): number => width * height * Math.sqrt(Math.min(width, height));
  for (let row = 0; row <= ROOM_STEPS; row++) {
    for (const [column, height] of heights.entries())
      heights[column] = depthOf(column * across, row * down, trim) >= trim.safeMargin ? height + 1 : 0;
    for (let left = 0; left < ROOM_STEPS; left++) {
      for (let right = left + 1; right <= ROOM_STEPS; right++) {
        const steps = Math.min(...heights.slice(left, right + 1)) - 1;
        if (steps <= 0) break;
        const box = { x: left * across, y: (row - steps) * down, width: (right - left) * across, height: steps * down };
        if (worth(box) > worth(best)) best = box;
      }
    }
  }
  return best;
}

/** How far inside the cut a point is; below zero, it is outside. */
function depthOf(x: number, y: number, { width, height, shape, cornerRadius, outline }: Trim): number {
  if (outline !== undefined)
    return distanceTo(outline, [x, y]) * (pathHolds({ d: outline, evenOdd: true }, [x, y]) ? 1 : -1);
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
