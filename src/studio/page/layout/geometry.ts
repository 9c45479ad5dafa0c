// Where a drag puts a thing: resizing a turned box, snapping, and lining up. All in millimetres.
import type { Box } from '../../../drawing/drawing.ts';
import {
  boxAround,
  centreOf,
  compose,
  cornersOf,
  IDENTITY,
  inverseOf,
  type Point,
  rotation,
  transformPoint,
} from '../../../drawing/geometry.ts';
import type { LayoutEdit, Thing, ThingFrame } from '../../../sketch/sketch.ts';

export type Framed = Thing & { readonly frame: ThingFrame };

/** The lines to snap to, across and down. */
export type Lines = readonly [xs: readonly number[], ys: readonly number[]];

/** Which edges a handle holds, across and down: -1, 0 or 1. */
export type Grip = readonly [x: number, y: number];

const LEAST_SIZE = 0.5;

export function isFramed(thing: Thing | undefined): thing is Framed {
  return thing?.frame !== undefined;
}

export function isMovable(thing: Thing): thing is Framed {
  return isFramed(thing) && !thing.locks.all && !thing.locks.box;
}

export function rounded(amount: number, step: number): number {
  return Math.round(Math.round(amount / step) * step * 100) / 100;
}

export function cornersOnFace(frame: ThingFrame): Point[] {
  const matrix = compose(frame.matrix, rotation(frame.angle, centreOf(frame)));
  return cornersOf(frame).map((corner) => transformPoint(matrix, corner));
}

export function boundsOf(frames: readonly ThingFrame[]): Box {
  return boxAround(frames.flatMap(cornersOnFace));
}

export function holds(corners: readonly Point[], [x, y]: Point, slack: number): boolean {
  const depths = corners.map(([ax, ay], index) => {
    const [bx, by] = corners[(index + 1) % corners.length] ?? [ax, ay];
    return ((bx - ax) * (y - ay) - (by - ay) * (x - ax)) / (Math.hypot(bx - ax, by - ay) || 1);
  });
  const { x: left, y: top, width, height } = boxAround(corners);
  const isNear = x >= left - slack && x <= left + width + slack && y >= top - slack && y <= top + height + slack;
  return isNear && (depths.every((depth) => depth >= -slack) || depths.every((depth) => depth <= slack));
}

/** Later things lie in front of earlier ones, and free ones in front of all that are in line. */
export function depthOf(things: readonly Thing[], thing: Thing): number {
  const outer = things.find(({ id }) => id === thing.parent);
  const base = outer ? depthOf(things, outer) - things.indexOf(outer) : 0;
  const layer = Number(thing.style['z-index']) || Number(thing.isFree) / 2;
  return things.indexOf(thing) + (layer ? 2 * layer * things.length : base);
}

function isSolid({ parent, style, shows, kind }: Thing): boolean {
  return (
    !!parent &&
    style.opacity === '1' &&
    (style['background-color']?.length === 7 || (kind === 'picture' && !!shows && 'field' in shows))
  );
}

/** The smallest thing at a point that nothing solid covers. So a frame laid over the whole face hides nothing. */
export function thingAt(things: readonly Thing[], point: Point, slack: number): Thing | undefined {
  const areaOf = ({ frame }: Thing): number => Math.round((frame?.width ?? 0) * (frame?.height ?? 0));
  const under = things.filter(({ outlines }) => outlines.some((corners) => holds(corners, point, slack)));
  const floor = Math.max(...under.filter(isSolid).map((thing) => depthOf(things, thing)));
  const found = under
    .filter((thing) => depthOf(things, thing) >= floor)
    .reverse()
    .sort((a, b) => areaOf(a) - areaOf(b))[0];
  const outer = things.find(({ id }) => id === found?.parent);
  // A picture that fills its frame is moved by the frame.
  return found && outer?.parent && pictureIn(things, outer) === found && areaOf(found) > 0.8 * areaOf(outer)
    ? outer
    : found;
}

/** The picture that is all that a group shows. */
export function pictureIn(things: readonly Thing[], { id }: Thing): Thing | undefined {
  const inside = things.filter(({ parent, frame }) => parent === id && frame);
  return inside.length === 1 && inside[0]?.kind === 'picture' && !inside[0].isFree ? inside[0] : undefined;
}

/** A step on the face, in the frame's own terms. */
function within({ matrix: [a, b, c, d] }: ThingFrame, step: Point): Point {
  return transformPoint(inverseOf([a, b, c, d, 0, 0]) ?? IDENTITY, step);
}

export function moved(frame: ThingFrame, step: Point): ThingFrame {
  const [x, y] = within(frame, step);
  return { ...frame, x: frame.x + x, y: frame.y + y };
}

export function moveTo({ id }: Thing, { x, y }: ThingFrame): LayoutEdit {
  return { action: 'place', thing: id, box: { x, y } };
}

export function isUpright({ angle, matrix }: ThingFrame): boolean {
  return angle === 0 && matrix.every((entry, at) => Math.abs(entry - (IDENTITY[at] ?? 0)) < 1e-6);
}

/** The opposite edge or corner stays where it is. `step` is the least change of size. */
export function resized(
  frame: ThingFrame,
  [gripX, gripY]: Grip,
  drag: Point,
  keepsShape: boolean,
  step: number,
): ThingFrame {
  const [dx, dy] = transformPoint(rotation(-frame.angle), within(frame, drag));
  const grown = (length: number, grip: number, by: number): number =>
    grip ? Math.max(LEAST_SIZE, rounded(length + grip * by, step)) : length;
  let [width, height] = [grown(frame.width, gripX, dx), grown(frame.height, gripY, dy)];
  if (keepsShape && gripX && gripY) {
    if (width / frame.width > height / frame.height) height = rounded((width * frame.height) / frame.width, 0.01);
    else width = rounded((height * frame.width) / frame.height, 0.01);
  }
  const shift = transformPoint(rotation(frame.angle), [
    (gripX * (width - frame.width)) / 2,
    (gripY * (height - frame.height)) / 2,
  ]);
  const [x, y] = centreOf(frame);
  return { ...frame, x: x + shift[0] - width / 2, y: y + shift[1] - height / 2, width, height };
}

export function linesOf(boxes: readonly Box[]): Lines {
  return [
    boxes.flatMap(({ x, width }) => [x, x + width / 2, x + width]),
    boxes.flatMap(({ y, height }) => [y, y + height / 2, y + height]),
  ];
}

/** The line within `reach` that is nearest to one of the edges, and the step that would meet it. */
export function snap(
  edges: readonly number[],
  lines: readonly number[],
  reach: number,
): { line: number; by: number } | undefined {
  const near = edges.flatMap((edge) =>
    lines.flatMap((line) => (Math.abs(line - edge) <= reach ? { line, by: line - edge } : [])),
  );
  return near.sort((a, b) => Math.abs(a.by) - Math.abs(b.by))[0];
}

/** `share` is 0 for the left or top, 0.5 for the middle, and 1 for the right or bottom. */
export function aligned(things: readonly Framed[], to: Box, axis: 0 | 1, share: number): LayoutEdit[] {
  const along = (box: Box): number => (axis === 0 ? box.x + share * box.width : box.y + share * box.height);
  return things.map((thing) => {
    const by = along(to) - along(boundsOf([thing.frame]));
    return moveTo(thing, moved(thing.frame, axis === 0 ? [by, 0] : [0, by]));
  });
}

/** With equal gaps, between the first and the last. */
export function spread(things: readonly Framed[], axis: 0 | 1): LayoutEdit[] {
  const [at, size] = axis === 0 ? (['x', 'width'] as const) : (['y', 'height'] as const);
  const boxes = things.map((thing) => ({ thing, box: boundsOf([thing.frame]) })).sort((a, b) => a.box[at] - b.box[at]);
  const whole = boundsOf(things.map(({ frame }) => frame));
  const gap = (whole[size] - boxes.reduce((sum, { box }) => sum + box[size], 0)) / (boxes.length - 1);
  let next = whole[at];
  return boxes.map(({ thing, box }) => {
    const by = next - box[at];
    next += box[size] + gap;
    return moveTo(thing, moved(thing.frame, axis === 0 ? [by, 0] : [0, by]));
  });
}
