import { unionOf } from '../../drawing/bounds.ts';
import type { Box, Drawing, DrawNode } from '../../drawing/drawing.ts';
import { stampInside, translation } from '../../drawing/geometry.ts';
import { drawingOf } from '../../drawing/key.ts';

/** Part of a picture, and the room that it takes. */
export interface Layer {
  readonly nodes: readonly DrawNode[];
  readonly box: Box;
}

/** The layers as one, the last on top. */
export function flattened(layers: readonly Layer[]): Layer {
  return { nodes: layers.flatMap((layer) => layer.nodes), box: enclosing(layers.map((layer) => layer.box)) };
}

/** A drawing that just holds the layer. */
export function drawingAround({ nodes, box }: Layer, margin = 1): Drawing {
  const transform = translation(margin - box.x, margin - box.y);
  return drawingOf(box.width + 2 * margin, box.height + 2 * margin, [{ kind: 'group', transform, children: nodes }]);
}

export function enclosing(boxes: readonly Box[]): Box {
  return unionOf(boxes) ?? { x: 0, y: 0, width: 0, height: 0 };
}

/** The upright box around one of this size, turned about its centre at `x`, `y`. */
export function turnedBox(x: number, y: number, size: { width: number; height: number }, degrees: number): Box {
  const [cos, sin] = [Math.abs(Math.cos((degrees * Math.PI) / 180)), Math.abs(Math.sin((degrees * Math.PI) / 180))];
  const [width, height] = [size.width * cos + size.height * sin, size.width * sin + size.height * cos];
  return { x: x - width / 2, y: y - height / 2, width, height };
}

export function resized(drawing: Drawing, width: number): Drawing {
  const box = { x: 0, y: 0, width, height: (drawing.height * width) / drawing.width };
  return drawingAround({ nodes: [stampInside(drawing, box)], box }, 0);
}

/** Smaller if need be, never larger. */
export function fittedWithin(drawing: Drawing, width: number, height: number): Drawing {
  return resized(drawing, drawing.width * Math.min(1, width / drawing.width, height / drawing.height));
}

export function scaledBox({ x, y, width, height }: Box, scale: number): Box {
  return { x: x * scale, y: y * scale, width: width * scale, height: height * scale };
}
