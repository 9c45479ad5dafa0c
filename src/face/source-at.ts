import { shapeBounds } from '../drawing/bounds.ts';
import type { Box, TextNode } from '../drawing/drawing.ts';
import { IDENTITY, inverseOf, type Point, transformPoint } from '../drawing/geometry.ts';
import { visitLeaves } from '../drawing/walk.ts';
import type { Fonts } from '../fonts/fonts.ts';
import type { FaceSource } from './face.ts';
import type { Painted } from './lay-out.ts';
import type { Source } from './style/styled.ts';
import { spanOfOrigin } from './template/output.ts';

function holds({ x, y, width, height }: Box, [across, down]: Point): boolean {
  return across >= x && across <= x + width && down >= y && down <= y + height;
}

/** The offset in a run's text of the glyph at a point. */
function offsetAt({ glyphs, x, y, size, isVertical }: TextNode, [across, down]: Point, unitsPerEm: number): number {
  const along = ((isVertical ? down - y : across - x) * unitsPerEm) / size;
  const starts = isVertical ? (glyphs.ys ?? []).map((start) => -start - unitsPerEm) : glyphs.xs;
  return (
    glyphs.clusters[
      Math.max(
        0,
        starts.findLastIndex((start) => start <= along),
      )
    ] ?? 0
  );
}

/** What was typed to give the topmost glyph at a point of a face, or else the innermost element there. */
export function sourceAt(
  painted: () => Painted,
  sources: readonly Source[],
  fonts: Fonts,
  point: Point,
): FaceSource | undefined {
  const { nodes, boxes } = painted();
  let id = boxes.findLast(([, x, y, width, height]) => holds({ x, y, width, height }, point))?.[0];
  let offset: number | undefined;
  visitLeaves(nodes, (node, matrix) => {
    const inside = transformPoint(inverseOf(matrix) ?? IDENTITY, point);
    if (node.kind !== 'text' || !node.source || !holds(shapeBounds(node) as Box, inside)) return;
    [id, offset] = [node.source[0], node.source[1] + offsetAt(node, inside, fonts.byId(node.font).unitsPerEm)];
  });
  const source = sources[id ?? -1];
  if (!source) return undefined;
  const { span, origin } = source;
  return { span, field: origin && { row: origin.row, path: origin.path, span: spanOfOrigin(origin) }, offset };
}
