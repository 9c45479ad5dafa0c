// Shows a picture in a box of any size and shape, as a browser does.
import { hashOf } from '../source/hash.ts';
import { thousandths } from '../units/numbers.ts';
import { boundsOf } from './bounds.ts';
import type { Box, Color, Drawing, DrawNode, Matrix, Paint, PathNode, Stroke, TextNode } from './drawing.ts';
import {
  boxOf,
  compose,
  IDENTITY,
  inverseOf,
  POINTS_PER_PIXEL,
  rectanglePath,
  scaling,
  transformBox,
} from './geometry.ts';
import { transformPath } from './path.ts';
import { fitting } from './svg/coordinates.ts';
import { clipped } from './svg/groups.ts';

/** A reflection lies under its picture by more than a printed pixel, or their soft edges would leave a pale line. */
export const REFLECTION_OVERLAP = 0.3;

interface Showing {
  /** What `currentColor` means in it. */
  readonly color?: Color;
  /** A `preserveAspectRatio` in place of the picture's own. */
  readonly aspect?: string;
  /** Gives what to stamp in place of a drawing. */
  readonly standIn?: (drawing: Drawing) => Drawing;
}

/** Sizes that differ by less than this share show alike. */
const SAME = 1e-4;
const UNCUT = 'uncut';

const variants = new WeakMap<Drawing, Map<string, Drawing>>();

/**
 * `box` is what `object-fit` or `background-size` gave the picture. A bitmap is stretched over it, and so is an SVG
 * with no `viewBox`. Any other SVG is fitted into it by its `preserveAspectRatio`.
 */
export function placePicture(picture: Drawing, box: Box, { color, aspect, standIn }: Showing = {}): DrawNode[] {
  if (!(box.width > 0 && box.height > 0)) return [];
  const stamp = (drawing: Drawing, [a, b, c, d, x, y]: Matrix): DrawNode[] => [
    {
      kind: 'stamp',
      drawing: standIn?.(drawing) ?? drawing,
      transform: [a, b, c, d, thousandths(x), thousandths(y)],
      color,
    },
  ];
  const { view } = picture;
  const stretched = fitting(boxOf(picture), box, 'none');
  const transform = view?.box ? fitting(view.box, box, aspect ?? view.aspect) : stretched;
  const covered = transformBox(transform, boxOf(picture));
  const isOff = (side: keyof Box): boolean => Math.abs(covered[side] - box[side]) > SAME * (box.width + box.height);
  const isRefitted = (['x', 'y', 'width', 'height'] as const).some(isOff);
  if (!view || !(isRefitted || view.hasFixedStrokes)) return stamp(picture, stretched);

  const scale = [transform[0], transform[3]].map((factor) => (factor / POINTS_PER_PIXEL).toPrecision(5)).join();
  const name = view.hasFixedStrokes ? scale : view.uncut && UNCUT;
  const nodes = stamp(name ? variantOf(picture, name) : picture, transform);
  const d = rectanglePath(box);
  const ground: DrawNode[] = view.background ? [{ kind: 'path', d, fill: view.background }] : [];
  return [...ground, ...(view.clips ? clipped(nodes, { d }) : nodes)];
}

/**
 * An SVG with nothing cut off. For one with non-scaling strokes, `name` says how many CSS pixels each of its points
 * covers, across and down.
 */
export function variantOf(picture: Drawing, name: string): Drawing {
  const known = variants.get(picture) ?? new Map<string, Drawing>();
  const variant = known.get(name) ?? madeVariant(picture, name);
  variants.set(picture, known.set(name, variant));
  return variant;
}

function madeVariant({ key, width, height, nodes: shown, view }: Drawing, name: string): Drawing {
  const [across = 1, down = 1] = name.split(',').map(Number);
  const uncut = view?.uncut ?? shown;
  const nodes = name === UNCUT ? uncut : restroked(uncut, scaling(across, down));
  const reach = boundsOf(nodes) ?? boxOf({ width, height });
  const bleed = Math.max(0, -reach.x, -reach.y, reach.x + reach.width - width, reach.y + reach.height - height);
  return { key: hashOf(key, name), width, height, bleed, nodes, variant: { key, name } };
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

/** Where a picture lies when it covers an area, with its focus as near the middle as leaves no gap. */
export function coveringBox({ width, height, framing }: Drawing, area: Box): Box {
  const { focus: [across, down] = [0.5, 0.5], zoom = 1 } = framing ?? {};
  const scale = zoom * Math.max(area.width / width, area.height / height);
  const offset = (room: number, length: number, share: number): number =>
    Math.min(0, Math.max(room - length, room / 2 - share * length));
  const size = { width: width * scale, height: height * scale };
  return {
    x: area.x + offset(area.width, size.width, across),
    y: area.y + offset(area.height, size.height, down),
    ...size,
  };
}
