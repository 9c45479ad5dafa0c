import type { Box, Drawing, DrawNode, GroupNode, LeafNode } from './drawing.ts';
import { boxAround, cornersOf, grown, overlapOf, transformBox } from './geometry.ts';
import { pathBounds } from './path.ts';

/** Few glyphs reach further above or below the baseline, as a share of the font size. */
const ASCENT = 0.95;
const DESCENT = 0.3;

/** A box around what the nodes paint, with their strokes. Absent where they paint nothing. */
export function boundsOf(nodes: readonly DrawNode[]): Box | undefined {
  return unionOf(nodes.map(nodeBounds));
}

export function unionOf(boxes: readonly (Box | undefined)[]): Box | undefined {
  if (boxes.length === 1) return boxes[0];
  const corners = boxes.flatMap((box) => (box ? cornersOf(box) : []));
  return corners.length > 0 ? boxAround(corners) : undefined;
}

/** Without the stroke. */
export function shapeBounds(node: LeafNode): Box | undefined {
  if (node.kind === 'path') return pathBounds(node.d);
  if (node.kind === 'image') return { x: node.x, y: node.y, width: node.width, height: node.height };
  if (node.isVertical) return { x: node.x - node.size / 2, y: node.y, width: node.size, height: node.width };
  return { x: node.x, y: node.y - ASCENT * node.size, width: node.width, height: (ASCENT + DESCENT) * node.size };
}

/** Like `boundsOf`, with room to spare for mitred corners, accents and swashes. */
export function roomyBounds(nodes: readonly DrawNode[]): Box | undefined {
  const box = boundsOf(nodes);
  return box && grown(box, Math.max(box.width, box.height) / 2);
}

const drawingBoxes = new WeakMap<Drawing, Box | undefined>();

function nodeBounds(node: DrawNode): Box | undefined {
  if (node.kind === 'group' || node.kind === 'stamp') {
    const box = node.kind === 'group' ? groupBounds(node) : drawingBounds(node.drawing);
    return box && node.transform ? transformBox(node.transform, box) : box;
  }
  const box = shapeBounds(node);
  return box && node.kind !== 'image' && node.stroke ? grown(box, node.stroke.width / 2) : box;
}

function drawingBounds(drawing: Drawing): Box | undefined {
  if (!drawingBoxes.has(drawing)) drawingBoxes.set(drawing, boundsOf(drawing.nodes));
  return drawingBoxes.get(drawing);
}

function groupBounds({ children, clip, filter }: GroupNode): Box | undefined {
  const box = filter?.region ?? boundsOf(children);
  if (!box || !clip) return box;
  const window = pathBounds(clip.d);
  return window && overlapOf(box, window);
}
