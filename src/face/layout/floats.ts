import type { Point } from '../../drawing/geometry.ts';
import { pointsAlong } from '../../drawing/path.ts';
import { radiiOf, roundedPath } from '../css/corners.ts';
import type { LayoutBox } from './boxes.ts';
import type { Float, Frame, FramePart, Whole } from './frame.ts';
import { edgesOf, marginsAcross, marginsDown, widthOf } from './sizes.ts';
import { solve } from './solve.ts';

/** The room that floats leave across a band. `next` is how far down to look for more, if any of them is in the way. */
export interface Opening {
  readonly left: number;
  readonly right: number;
  readonly next?: number;
}

/** In points. */
const OUTLINE_STEP = 0.25;
const SHAPE_STEP = 0.75;
const MOST_STEPS = 2_000;
const ROUNDING = 0.002;

export function shifted(floats: readonly Float[], x: number, y: number): readonly Float[] {
  return floats.length === 0 ? floats : floats.map((float) => ({ ...float, x: float.x + x, y: float.y + y }));
}

/** The bottom of the floats on these sides. */
export function clearanceBelow(floats: readonly Float[], sides: string | undefined): number {
  let lowest = Number.NEGATIVE_INFINITY;
  for (const { side, y, height } of floats)
    if (sides === 'both' || sides === side) lowest = Math.max(lowest, y + height);
  return lowest;
}

/** How far from its own side a float reaches within a band. Lines follow its shape, and boxes its margins. */
function reachOf({ outline, gap, side, width, y }: Float, top: number, bottom: number): number | undefined {
  if (!outline) return width;
  let reach: number | undefined;
  for (const [across, down] of outline) {
    const away = Math.max(0, top - y - down, y + down - bottom);
    if (away <= gap)
      reach = Math.max(reach ?? 0, (side === 'left' ? across : width - across) + Math.sqrt(gap ** 2 - away ** 2));
  }
  return reach === undefined ? undefined : Math.min(reach, width);
}

export function openingAt(
  floats: readonly Float[],
  top: number,
  height: number,
  width: number,
  isForLine = false,
): Opening {
  let left = 0;
  let right = width;
  let next = Number.POSITIVE_INFINITY;
  for (const float of floats) {
    const bottom = float.y + float.height;
    if (bottom <= top + ROUNDING || float.y >= top + Math.max(height, 2 * ROUNDING) - ROUNDING) continue;
    const reach = isForLine ? reachOf(float, top, top + height) : float.width;
    if (reach === undefined) continue;
    if (float.side === 'left') left = Math.max(left, float.x + reach);
    else right = Math.min(right, float.x + float.width - reach);
    next = Math.min(
      next,
      bottom,
      isForLine && float.outline ? top + Math.max(SHAPE_STEP, float.height / MOST_STEPS) : bottom,
    );
  }
  return { left, right, next: left > 0 || right < width ? next : undefined };
}

export function solveFloat(box: LayoutBox, whole: Whole): Frame {
  const edges = edgesOf(box.geometry, whole.width);
  return solve(box, { whole, width: widthOf(box, edges, whole, whole.width - marginsAcross(edges), false) });
}

/** Puts a float as high as it fits, from `from` down. */
export function placeFloat(
  frame: Frame,
  from: number,
  floats: readonly Float[],
  room: number,
): { part: FramePart; float: Float } {
  const { edges, owner } = frame;
  const { float: side = 'left', clear, shapeMargin } = owner.style;
  const width = frame.width + marginsAcross(edges);
  const height = frame.height + marginsDown(edges);
  let y = Math.max(from, floats.at(-1)?.y ?? from, clearanceBelow(floats, clear));
  let opening = openingAt(floats, y, height, room);
  while (opening.next !== undefined && opening.right - opening.left < width - ROUNDING) {
    y = opening.next;
    opening = openingAt(floats, y, height, room);
  }
  const x = side === 'left' ? opening.left : opening.right - width;
  return {
    part: { kind: 'frame', frame, x: x + edges.margin[3], y: y + edges.margin[0] },
    float: { x, y, width, height, side, outline: outlineOf(frame, width, height), gap: shapeMargin },
  };
}

function outlineOf(frame: Frame, width: number, height: number): Point[] | undefined {
  const { style } = frame.owner;
  if (!style.shapeOutside) return undefined;
  const { shape, isOfBorder } = style.shapeOutside;
  const [top, , , left] = frame.edges.margin;
  const border = { x: left, y: top, width: frame.width, height: frame.height };
  const box = isOfBorder ? border : { x: 0, y: 0, width, height };
  const radii = radiiOf(style, border).map(([x, y]): Point => (isOfBorder || x === 0 ? [x, y] : [x + left, y + top]));
  const corners = pointsAlong(shape ? shape(box).d : roundedPath(box, radii));
  return corners.flatMap(([x, y], index) => {
    const [toX, toY] = corners[(index + 1) % corners.length] ?? [x, y];
    const steps = Math.min(MOST_STEPS, Math.ceil(Math.hypot(toX - x, toY - y) / OUTLINE_STEP));
    return Array.from(
      { length: steps },
      (_, step): Point => [x + ((toX - x) * step) / steps, y + ((toY - y) * step) / steps],
    );
  });
}
