// Shows a picture in a box of any size and shape, as a browser does.
import { hashOf } from '../source/hash.ts';
import type { Box, Color, Drawing, DrawNode, Matrix, Paint, PathNode, Stroke, TextNode } from './drawing.ts';
import { boxOf, compose, IDENTITY, inverseOf, POINTS_PER_PIXEL, rectanglePath, scaling } from './geometry.ts';
import { transformPath } from './path.ts';
import { fitting } from './svg/coordinates.ts';
import { clipped } from './svg/groups.ts';

export interface Showing {
  /** What `currentColor` means in it. */
  readonly color?: Color;
  /** A `preserveAspectRatio` in place of the picture's own. */
  readonly aspect?: string;
  /** The size of a point in the box's units: 1 where absent. */
  readonly unitsPerPoint?: number;
}

/** Matrices that differ by less than this share show alike. */
const SAME = 1e-4;

const restrokedDrawings = new WeakMap<Drawing, Map<string, Drawing>>();

/**
 * `box` is what `object-fit` or `background-size` gave the picture. A bitmap is stretched over it, and so is an SVG
 * with no `viewBox`. Any other SVG is fitted into it by its `preserveAspectRatio`.
 */
export function placePicture(
  picture: Drawing,
  box: Box,
  { color, aspect, unitsPerPoint = 1 }: Showing = {},
): DrawNode[] {
  if (!(box.width > 0 && box.height > 0)) return [];
  const stretched = fitting(boxOf(picture), box, 'none');
  const { view } = picture;
  if (!view) return [{ kind: 'stamp', drawing: picture, transform: stretched, color }];
  const transform = view.box ? fitting(view.box, box, aspect ?? view.aspect) : stretched;
  const tolerance = SAME * Math.max(box.width, box.height);
  const reach = [picture.width, 0, 0, picture.height, 1, 1];
  const isStretched = transform.every(
    (value, index) => Math.abs(value - (stretched[index] ?? 0)) * (reach[index] ?? 0) < tolerance,
  );
  if (isStretched && !view.hasFixedStrokes) return [{ kind: 'stamp', drawing: picture, transform: stretched, color }];

  const content = view.content ?? picture;
  const pixel = unitsPerPoint * POINTS_PER_PIXEL;
  const drawing = view.hasFixedStrokes ? restrokedAt(content, transform[0] / pixel, transform[3] / pixel) : content;
  const stamp: DrawNode = { kind: 'stamp', drawing, transform, color };
  const d = rectanglePath(box);
  const ground: DrawNode[] = view.background ? [{ kind: 'path', d, fill: view.background }] : [];
  return [...ground, ...(view.clips ? clipped([stamp], { d }) : [stamp])];
}

/** `across` and `down` are the CSS pixels that one of the drawing's points covers. */
function restrokedAt(drawing: Drawing, across: number, down: number): Drawing {
  const known = restrokedDrawings.get(drawing) ?? new Map<string, Drawing>();
  const [x, y] = [across.toPrecision(5), down.toPrecision(5)];
  const scale = `${x} ${y}`;
  const result = known.get(scale) ?? {
    key: hashOf(drawing.key, scale),
    width: drawing.width,
    height: drawing.height,
    bleed: drawing.bleed,
    nodes: restroked(drawing.nodes, scaling(Number(x), Number(y))),
  };
  restrokedDrawings.set(drawing, known.set(scale, result));
  return result;
}

/** Gives non-scaling strokes their width on the page. `toPixels` leads from the nodes' coordinates to CSS pixels. */
export function restroked(nodes: readonly DrawNode[], toPixels: Matrix): DrawNode[] {
  return nodes.map((node) => {
    if (node.kind === 'path' || node.kind === 'text') return restrokedShape(node, toPixels);
    if (node.kind !== 'group') return node;
    const inner = compose(toPixels, node.transform ?? IDENTITY);
    const mask = node.mask && { ...node.mask, nodes: restroked(node.mask.nodes, inner) };
    return { ...node, mask, children: restroked(node.children, inner) };
  });
}

function restrokedShape(node: PathNode | TextNode, [a, b, c, d]: Matrix): DrawNode {
  const { stroke } = node;
  const matrix: Matrix = [a, b, c, d, 0, 0];
  const inverse = stroke?.pixel && inverseOf(matrix);
  if (!inverse) return node;
  const scale = Math.sqrt(Math.abs(a * d - b * c));
  const keepsShapes = Math.abs(Math.hypot(a, b) - scale) + Math.abs(Math.hypot(c, d) - scale) < SAME * scale;
  if (keepsShapes || node.kind === 'text') return { ...node, stroke: withPixel(stroke, 1 / scale) };
  // A pen is round in the coordinates of its path, so the path is taken to those of the page.
  const path: PathNode = {
    ...node,
    d: transformPath(matrix, node.d),
    fill: node.fill && movedPaint(matrix, node.fill),
    stroke: { ...withPixel(stroke, 1), paint: movedPaint(matrix, stroke.paint) },
  };
  return { kind: 'group', transform: inverse, children: [path] };
}

/** The same stroke in coordinates where a CSS pixel has this size. */
export function withPixel(stroke: Stroke, pixel: number): Stroke {
  const factor = pixel / (stroke.pixel ?? 1);
  const { width, dash, dashOffset } = stroke;
  return {
    ...stroke,
    pixel,
    width: width * factor,
    dash: dash?.map((length) => length * factor),
    dashOffset: dashOffset && dashOffset * factor,
  };
}

export function movedPaint(matrix: Matrix, paint: Paint): Paint {
  return typeof paint === 'string' ? paint : { ...paint, transform: compose(matrix, paint.transform ?? IDENTITY) };
}
