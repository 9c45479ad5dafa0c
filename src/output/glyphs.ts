import type { Matrix, Stroke, TextNode } from '../drawing/drawing.ts';
import { compose, translation } from '../drawing/geometry.ts';
import { transformPath } from '../drawing/path.ts';
import { normalPath } from '../drawing/svg/path-data.ts';
import type { Fonts } from '../fonts/fonts.ts';

/** In the font's units, with y up. */
export interface PlacedGlyph {
  readonly id: number;
  readonly d: string;
  readonly x: number;
  readonly y: number;
}

/** The run's visible glyphs, and the matrix from the font's units to the node's coordinates. */
export function glyphsOf(node: TextNode, fonts: Fonts): { glyphs: PlacedGlyph[]; matrix: Matrix } {
  const face = fonts.byId(node.font);
  const { ids, xs, ys } = node.glyphs;
  const glyphs = ids.flatMap((id, index) => {
    const d = face.outlineOf(id);
    return d === '' ? [] : { id, d, x: xs[index] ?? 0, y: ys?.[index] ?? 0 };
  });
  const scale = node.size / face.unitsPerEm;
  return { glyphs, matrix: [scale, 0, 0, -scale, node.x, node.y] };
}

/** The whole run as one path in the node's coordinates, for a paint that must run across its glyphs. */
export function runPathOf(node: TextNode, fonts: Fonts): string {
  const { glyphs, matrix } = glyphsOf(node, fonts);
  const placed = ({ d, x, y }: PlacedGlyph): string =>
    transformPath(compose(matrix, translation(x, y)), normalPath(d) ?? '');
  return glyphs.map(placed).join('');
}

/** The stroke in units that are `scale` times as large. */
export function strokeIn(stroke: Stroke, scale: number): Stroke {
  const { width, dash, dashOffset } = stroke;
  return {
    ...stroke,
    width: width / scale,
    dash: dash?.map((length) => length / scale),
    dashOffset: dashOffset && dashOffset / scale,
  };
}
