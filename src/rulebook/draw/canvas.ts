import type { Box, Drawing, DrawNode } from '../../drawing/drawing.ts';
import { type Point, stampInside, translation } from '../../drawing/geometry.ts';
import { hashOf } from '../../source/hash.ts';

/** The nodes as a drawing that just holds these boxes. */
export function drawingAround(boxes: readonly Box[], nodes: readonly DrawNode[], margin = 1): Drawing {
  const { x, y, width, height } = unionOf(boxes);
  const transform = translation(margin - x, margin - y);
  const content = JSON.stringify([x, y, width, height, margin, nodes], (name, value) =>
    name === 'drawing' ? (value as Drawing).key : value,
  );
  return {
    key: hashOf(content),
    width: width + 2 * margin,
    height: height + 2 * margin,
    nodes: [{ kind: 'group', transform, children: nodes }],
  };
}

export function unionOf(boxes: readonly Box[]): Box {
  const least = (values: number[]): number => values.reduce((a, b) => Math.min(a, b), values[0] ?? 0);
  const [x, y] = [least(boxes.map((box) => box.x)), least(boxes.map((box) => box.y))];
  const right = -least(boxes.map((box) => -box.x - box.width));
  const bottom = -least(boxes.map((box) => -box.y - box.height));
  return { x, y, width: right - x, height: bottom - y };
}

/** The upright box around one of this size, turned about its centre at `x`, `y`. */
export function turnedBox(x: number, y: number, size: { width: number; height: number }, degrees: number): Box {
  const [cos, sin] = [Math.abs(Math.cos((degrees * Math.PI) / 180)), Math.abs(Math.sin((degrees * Math.PI) / 180))];
  const [width, height] = [size.width * cos + size.height * sin, size.width * sin + size.height * cos];
  return { x: x - width / 2, y: y - height / 2, width, height };
}

export function resized(drawing: Drawing, width: number): Drawing {
  const box = { x: 0, y: 0, width, height: (drawing.height * width) / drawing.width };
  return drawingAround([box], [stampInside(drawing, box)], 0);
}

/** Smaller if need be, never larger. */
export function fittedWithin(drawing: Drawing, width: number, height: number): Drawing {
  return resized(drawing, drawing.width * Math.min(1, width / drawing.width, height / drawing.height));
}

export function centreOf({ x, y, width, height }: Box): Point {
  return [x + width / 2, y + height / 2];
}

export function scaledBox({ x, y, width, height }: Box, scale: number): Box {
  return { x: x * scale, y: y * scale, width: width * scale, height: height * scale };
}
