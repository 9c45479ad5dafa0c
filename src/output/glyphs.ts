import type { Glyph } from 'fontkit';
import type { Matrix, TextNode } from '../drawing/drawing.ts';
import { compose, translation } from '../drawing/geometry.ts';
import { transformPath } from '../drawing/path.ts';
import { normalPath } from '../drawing/svg/path-data.ts';
import type { Fonts } from '../fonts/fonts.ts';
import { shaped } from '../text/interim.ts';

/** In the font's units, with y up. */
interface PlacedGlyph {
  readonly id: number;
  readonly d: string;
  readonly x: number;
  readonly y: number;
}

const glyphPaths = new WeakMap<Glyph, string>();

/** The run's visible glyphs, and the matrix from the font's units to the node's coordinates. */
export function glyphsOf(node: TextNode, fonts: Fonts): { glyphs: PlacedGlyph[]; matrix: Matrix } {
  const { font, unitsPerEm } = fonts.byId(node.font);
  const { ids, xs, ys } = shaped(node, fonts.byId(node.font)).glyphs;
  const glyphs = ids.flatMap((id, index) => {
    const glyph = font.getGlyph(id);
    const d = glyphPaths.get(glyph) ?? glyph.path.toSVG();
    glyphPaths.set(glyph, d);
    return d === '' ? [] : { id, d, x: xs[index] ?? 0, y: ys?.[index] ?? 0 };
  });
  const scale = node.size / unitsPerEm;
  return { glyphs, matrix: [scale, 0, 0, -scale, node.x, node.y] };
}

/** The whole run as one path in the node's coordinates. */
export function outlineOf(node: TextNode, fonts: Fonts): string {
  const { glyphs, matrix } = glyphsOf(node, fonts);
  const placed = ({ d, x, y }: PlacedGlyph): string =>
    transformPath(compose(matrix, translation(x, y)), normalPath(d) ?? '');
  return glyphs.map(placed).join('');
}

/** What one of a run's glyphs stands for. Where several draw one character, the first has it. */
export function charactersOf({ text, glyphs: { clusters } }: TextNode, index: number): string {
  const start = clusters[index] ?? 0;
  if (clusters.indexOf(start) < index) return '';
  return text.slice(start, Math.min(text.length, ...clusters.filter((cluster) => cluster > start)));
}
