import type { Box, Drawing, DrawNode, GroupNode, Matrix, PathNode } from '../../drawing/drawing.ts';
import { compose, IDENTITY, linePath, rectanglePath, rotation, translation } from '../../drawing/geometry.ts';
import { toPoints } from '../../units/length.ts';
import { type Corner, edgesOf, type Rect, type Segment } from '../geometry/rect.ts';
import type { Turn } from '../geometry/slots.ts';

export const PAPER_COLOR = '#ffffff';
export const GLUE_COLOR = '#ececec';

const MARK_COLOR = '#222222';
const LINE_WIDTH = 0.3;
const HALO_WIDTH = 0.9;

export function inPoints({ x, y, width, height }: Rect): Box {
  return { x: toPoints(x), y: toPoints(y), width: toPoints(width), height: toPoints(height) };
}

export function rectPath(rect: Rect): string {
  return rectanglePath(inPoints(rect));
}

export function cornersPath(corners: readonly Corner[]): string {
  return linePath(corners.map(([x, y]) => [toPoints(x), toPoints(y)]));
}

export function segmentsPath(segments: readonly Segment[]): string {
  return segments.map(cornersPath).join('');
}

/** Solid means cut. */
export function cutLines(d: string): PathNode[] {
  return haloed(d);
}

/** Dashed means fold. */
export function foldLines(d: string): PathNode[] {
  return haloed(d, [3, 2.5]);
}

/** A dark line on a white one shows on art of any colour. */
function haloed(d: string, dash?: readonly number[]): PathNode[] {
  if (d === '') return [];
  return [
    { kind: 'path', d, stroke: { paint: PAPER_COLOR, width: HALO_WIDTH, dash, join: 'round' } },
    { kind: 'path', d, stroke: { paint: MARK_COLOR, width: LINE_WIDTH, dash, join: 'round' } },
  ];
}

export function stamp(drawing: Drawing): DrawNode {
  return { kind: 'stamp', drawing, transform: IDENTITY };
}

/** From the coordinates of something upright to those in which it lies turned, filling `trim`. */
export function placement(trim: Rect, turn: Turn): Matrix {
  const { left, top, right, bottom } = edgesOf(trim);
  const x = turn === 90 || turn === 180 ? right : left;
  const y = turn === 180 || turn === 270 ? bottom : top;
  return compose(translation(toPoints(x), toPoints(y)), rotation(turn));
}

/** Art turned to fill `trim`, and shown only within `clip`. */
export function placed(art: readonly DrawNode[], trim: Rect, turn: Turn, clip: Rect): GroupNode {
  const turnedArt: GroupNode = { kind: 'group', transform: placement(trim, turn), children: art };
  return { kind: 'group', clip: { d: rectPath(clip) }, children: [turnedArt] };
}
