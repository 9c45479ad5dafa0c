// How much of a gradient or a mask there is at one point.
import { alphaOf } from '../../drawing/color.ts';
import type { DrawNode, Gradient, Matrix, Pattern } from '../../drawing/drawing.ts';
import { IDENTITY, inverseOf, type Point, transformPoint } from '../../drawing/geometry.ts';
import { pathHolds } from '../../drawing/path.ts';

const CLEAR = 0.08;

export function within(point: Point, matrix: Matrix = IDENTITY): Point {
  return transformPoint(inverseOf(matrix) ?? IDENTITY, point);
}

export function withinTile(point: Point, { tile, transform }: Pattern): Point {
  const [x, y] = within(point, transform);
  return [x - Math.floor(x / tile.width) * tile.width, y - Math.floor(y / tile.height) * tile.height];
}

function offsetAt(gradient: Gradient, point: Point): number {
  const [x, y] = within(point, gradient.transform);
  if (gradient.kind === 'radial') return Math.hypot(x - gradient.cx, y - gradient.cy) / gradient.r;
  const [across, down] = [gradient.x2 - gradient.x1, gradient.y2 - gradient.y1];
  return ((x - gradient.x1) * across + (y - gradient.y1) * down) / (across ** 2 + down ** 2);
}

export function alphaAt(gradient: Gradient, point: Point): number {
  const { stops, spread } = gradient;
  let offset = offsetAt(gradient, point);
  if (spread === 'repeat') offset -= Math.floor(offset);
  if (spread === 'reflect') offset = Math.abs(offset - 2 * Math.round(offset / 2));
  const [before, after] = [stops.findLast((stop) => stop.offset <= offset), stops.find((stop) => stop.offset > offset)];
  if (!before || !after) return alphaOf((before ?? after)?.color ?? '');
  const share = (offset - before.offset) / (after.offset - before.offset);
  return alphaOf(before.color) * (1 - share) + alphaOf(after.color) * share;
}

/** Whether these nodes, as a mask, surely let nothing through at a point. */
export function isClearAt(nodes: readonly DrawNode[], point: Point): boolean {
  return nodes.every((node) => {
    if (node.kind === 'stamp') return isClearAt(node.drawing.nodes, within(point, node.transform));
    if (node.kind === 'group') {
      const inside = within(point, node.transform);
      return (node.clip && !pathHolds(node.clip, inside)) || (!node.filter && isClearAt(node.children, inside));
    }
    if (node.kind === 'image') {
      const [x, y] = [point[0] - node.x, point[1] - node.y];
      return x < 0 || y < 0 || x > node.width || y > node.height;
    }
    const { fill } = node;
    if (node.kind === 'text' || node.stroke) return false;
    if (!fill || !pathHolds(node, point)) return true;
    if (typeof fill === 'string') return alphaOf(fill) < CLEAR;
    return fill.kind === 'pattern' ? isClearAt(fill.tile.nodes, withinTile(point, fill)) : alphaAt(fill, point) < CLEAR;
  });
}
