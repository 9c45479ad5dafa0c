import { mixColors, WHITE } from '../drawing/color.ts';

/** The marks of a movement diagram. Each differs from the others in shape, so none needs colour. */
import type { Color, DrawNode, Stroke } from '../drawing/drawing.ts';
import { discPath, linePath, type Point, polygonPath } from '../drawing/geometry.ts';
import type { Move } from './moves.ts';

/** The side of a square, in the diagram's own units. */
export const CELL = 10;
export const PAPER = '#ffffff';

/** The colour `share` of the way from white to `color`. */
export function tint(color: Color, share: number): Color {
  return mixColors(WHITE, color.slice(0, 7), share);
}

export function pen(paint: Color, width: number): Stroke {
  return { paint, width, cap: 'round', join: 'round' };
}

function around([x, y]: Point, ...offsets: readonly Point[]): Point[] {
  return offsets.map(([right, down]) => [x + right, y + down]);
}

function outline(at: Point, over: Move['over']): string {
  switch (over) {
    case 'nothing':
      return discPath(at, 2.5);
    case 'friends':
      return polygonPath(around(at, [-2.3, -2.3], [2.3, -2.3], [2.3, 2.3], [-2.3, 2.3]));
    case 'enemies':
      return polygonPath(around(at, [0, -3.2], [3.1, 2.3], [-3.1, 2.3]));
    case 'all':
      return polygonPath(around(at, [0, -3.3], [3.3, 0], [0, 3.3], [-3.3, 0]));
  }
}

/** Where a move may end. The shape says what it passes over; it is solid if it may capture there. */
export function landing(
  at: Point,
  move: Pick<Move, 'over' | 'removesFriends'>,
  captures: boolean,
  color: Color,
): DrawNode[] {
  const shape: DrawNode = {
    kind: 'path',
    d: outline(at, move.over),
    fill: captures ? color : PAPER,
    stroke: pen(color, 0.9),
  };
  const bar = linePath(around(at, [-1.3, 0], [1.3, 0]));
  return move.removesFriends ? [shape, { kind: 'path', d: bar, stroke: pen(captures ? PAPER : color, 1.2) }] : [shape];
}

/** Where a piece goes only to capture. */
export function cross(at: Point, color: Color, scale = 1): DrawNode[] {
  const arm = 2 * scale;
  const d = linePath(around(at, [-arm, -arm], [arm, arm])) + linePath(around(at, [arm, -arm], [-arm, arm]));
  return [pen(PAPER, 2.6), pen(color, 1.4 * scale)].map((stroke) => ({ kind: 'path', d, stroke }));
}

export function trail(points: readonly Point[], move: Pick<Move, 'over'>, color: Color, reach = 0): DrawNode {
  // A wide board is printed at a smaller scale, where a fine line would fade.
  const solid = pen(color, Math.min(2, Math.max(0.8, reach / 5)));
  const stroke: Stroke = move.over === 'nothing' ? solid : { ...solid, dash: [1.25 * solid.width, 2 * solid.width] };
  return { kind: 'path', d: linePath(points), stroke };
}

/** Under a trail, where every enemy on the way is taken. */
export function band(points: readonly Point[], color: Color): DrawNode {
  return { kind: 'path', d: linePath(points), stroke: pen(tint(color, 0.36), 4.4) };
}

/** Points from `from` through `tip`: the line goes on. */
export function arrowhead(from: Point, tip: Point, color: Color): DrawNode {
  const length = Math.hypot(tip[0] - from[0], tip[1] - from[1]);
  const [x, y] = [(tip[0] - from[0]) / length, (tip[1] - from[1]) / length];
  const wing = (side: number): Point => [-2.6 * (x + side * y), -2.6 * (y - side * x)];
  return { kind: 'path', d: linePath(around(tip, wing(1), [0, 0], wing(-1))), stroke: pen(color, 1.3) };
}

/** A pointer to the far side of the board, for a piece that has no icon. */
export function pointer(at: Point): DrawNode {
  return { kind: 'path', d: polygonPath(around(at, [0, -3], [2.4, 2.2], [0, 1], [-2.4, 2.2])), fill: PAPER };
}
