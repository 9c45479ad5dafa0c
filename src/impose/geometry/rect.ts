import type { Micrometres, Size } from '../../units/length.ts';

/** On a page or a piece, from its top left corner. */
export interface Rect extends Size {
  readonly x: Micrometres;
  readonly y: Micrometres;
}

export interface Sides {
  readonly left: Micrometres;
  readonly top: Micrometres;
  readonly right: Micrometres;
  readonly bottom: Micrometres;
}

export type Corner = readonly [x: Micrometres, y: Micrometres];
export type Segment = readonly [from: Corner, to: Corner];

/** The direction of a line through the middle of the page, about which the paper is flipped or folded. */
export type Axis = 'vertical' | 'horizontal';

export function rectOf({ width, height }: Size): Rect {
  return { x: 0, y: 0, width, height };
}

export function edgesOf({ x, y, width, height }: Rect): Sides {
  return { left: x, top: y, right: x + width, bottom: y + height };
}

export function between({ left, top, right, bottom }: Sides): Rect {
  return { x: left, y: top, width: right - left, height: bottom - top };
}

/** Grown by one length all round, or by a length for each side. Negative lengths shrink it. */
export function outset(rect: Rect, by: Micrometres | Partial<Sides>): Rect {
  const sides = typeof by === 'number' ? { left: by, top: by, right: by, bottom: by } : by;
  const { left = 0, top = 0, right = 0, bottom = 0 } = sides;
  return { x: rect.x - left, y: rect.y - top, width: rect.width + left + right, height: rect.height + top + bottom };
}

export function moved(rect: Rect, x: Micrometres, y: Micrometres): Rect {
  return { x: rect.x + x, y: rect.y + y, width: rect.width, height: rect.height };
}

export function mirrored(rect: Rect, axis: Axis, within: Size): Rect {
  return axis === 'vertical'
    ? { ...rect, x: within.width - rect.x - rect.width }
    : { ...rect, y: within.height - rect.y - rect.height };
}

export function contains(outer: Rect, inner: Rect): boolean {
  const [a, b] = [edgesOf(outer), edgesOf(inner)];
  return b.left >= a.left && b.top >= a.top && b.right <= a.right && b.bottom <= a.bottom;
}

export function intersection(first: Rect, second: Rect): Rect {
  const [a, b] = [edgesOf(first), edgesOf(second)];
  const [left, top] = [Math.max(a.left, b.left), Math.max(a.top, b.top)];
  const right = Math.max(left, Math.min(a.right, b.right));
  return between({ left, top, right, bottom: Math.max(top, Math.min(a.bottom, b.bottom)) });
}

/** The smallest rectangle around one or more others. */
export function boundsOf(rects: readonly Rect[]): Rect {
  const edges = rects.map(edgesOf).reduce((a, b) => ({
    left: Math.min(a.left, b.left),
    top: Math.min(a.top, b.top),
    right: Math.max(a.right, b.right),
    bottom: Math.max(a.bottom, b.bottom),
  }));
  return between(edges);
}

export function areaOf(size: Size): number {
  return size.width * size.height;
}

/** Touching is not overlapping. */
export function overlaps(first: Rect, second: Rect): boolean {
  const [a, b] = [edgesOf(first), edgesOf(second)];
  return a.left < b.right && b.left < a.right && a.top < b.bottom && b.top < a.bottom;
}

export function pointAt([x, y]: Corner): Rect {
  return { x, y, width: 0, height: 0 };
}

export function segment(x1: Micrometres, y1: Micrometres, x2: Micrometres, y2: Micrometres): Segment {
  return [
    [x1, y1],
    [x2, y2],
  ];
}
