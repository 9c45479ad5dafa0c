// What a face looks like close to its cut.
import { hashOf } from '../source/hash.ts';
import { boundsOf, shapeBounds } from './bounds.ts';
import { alphaOf, WHITE } from './color.ts';
import type { Box, Color, Drawing, DrawNode, Matrix, Outline, Paint } from './drawing.ts';
import { boxOf, compose, grown, IDENTITY, rectanglePath, scaleOf, transformBox } from './geometry.ts';
import { transformPath } from './path.ts';
import { differenceOf, intersectionOf, loopsOf, strokedPath } from './regions.ts';

/** In square points: less is a rounding error. */
const SPECK = 0.05;
/** A rim with more things on it than this is not plain, or not worth proving so. */
const MOST_LAYERS = 40;

/** The drawing without what lies more than `depth` inside its edge. */
export function rimDrawing(drawing: Drawing, depth: number): Drawing {
  const nodes = nearEdge(drawing.nodes, IDENTITY, grown(boxOf(drawing), -depth));
  return {
    key: hashOf('rim', drawing.key, `${depth}`),
    width: drawing.width,
    height: drawing.height,
    bleed: drawing.bleed,
    nodes,
  };
}

function nearEdge(nodes: readonly DrawNode[], matrix: Matrix, inner: Box): DrawNode[] {
  return nodes.flatMap((node): DrawNode[] => {
    const own = boundsOf([node]);
    if (!own) return [];
    const { x, y, width, height } = transformBox(matrix, own);
    if (x >= inner.x && y >= inner.y && x + width <= inner.x + inner.width && y + height <= inner.y + inner.height)
      return [];
    if (node.kind !== 'group' || node.filter) return [node];
    return [{ ...node, children: nearEdge(node.children, compose(matrix, node.transform ?? IDENTITY), inner) }];
  });
}

/** Something painted. It has no colour unless that is one opaque colour all over. */
interface Layer {
  readonly color?: Color;
  readonly outline: () => Outline;
  readonly clips: readonly Outline[];
}

/** The one colour that the drawing has within `depth` of its edge, inside and out. Absent where it has more. */
export function rimColor(drawing: Drawing, depth: number): Color | undefined {
  const layers = layersOf(rimDrawing(drawing, depth).nodes, IDENTITY, []);
  if (layers.length > MOST_LAYERS) return undefined;
  const isSpeck = (d: string): boolean => loopsOf(d).reduce((total, { area }) => total + area, 0) < SPECK;
  const frame = (by: number): Outline => ({ d: rectanglePath(grown(boxOf(drawing), by)) });
  let unseen = differenceOf(frame(depth), frame(-depth));
  let found: Color | undefined;
  for (const { color, outline, clips } of layers.toReversed()) {
    const shown = [outline(), ...clips].reduce((d, limit) => intersectionOf({ d }, limit), unseen);
    if (isSpeck(shown)) continue;
    if (color === undefined || color !== (found ?? color)) return undefined;
    found = color;
    unseen = differenceOf({ d: unseen }, { d: shown });
  }
  if (isSpeck(unseen)) return found;
  return (found ?? WHITE) === WHITE ? WHITE : undefined;
}

function layersOf(nodes: readonly DrawNode[], matrix: Matrix, clips: readonly Outline[]): Layer[] {
  const placed = (outline: Outline, by = matrix): Outline => ({
    evenOdd: outline.evenOdd,
    d: transformPath(by, outline.d),
  });
  const blot = (box: Box | undefined): Layer[] =>
    box ? [{ clips, outline: () => placed({ d: rectanglePath(box) }) }] : [];
  const opaque = (paint: Paint): Color | undefined =>
    typeof paint === 'string' && paint.startsWith('#') && alphaOf(paint) === 1 ? paint.slice(0, 7) : undefined;
  return nodes.flatMap((node): Layer[] => {
    if (node.kind === 'stamp') return layersOf(node.drawing.nodes, compose(matrix, node.transform), clips);
    if (node.kind === 'group') {
      if (node.mask || node.filter || node.blend || (node.opacity ?? 1) < 1) return blot(boundsOf([node]));
      const inner = compose(matrix, node.transform ?? IDENTITY);
      return layersOf(node.children, inner, node.clip ? [...clips, placed(node.clip, inner)] : clips);
    }
    if (node.kind !== 'path') return blot(shapeBounds(node));
    const { fill, stroke } = node;
    const line = (width: number): Outline => ({ d: strokedPath(placed(node).d, width * scaleOf(matrix)) });
    return [
      ...(fill ? [{ color: opaque(fill), outline: () => placed(node), clips }] : []),
      ...(stroke
        ? [{ color: stroke.dash ? undefined : opaque(stroke.paint), outline: () => line(stroke.width), clips }]
        : []),
    ];
  });
}
