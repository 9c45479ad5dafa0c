import type { Font, Glyph } from 'fontkit';
import type { Fonts } from '../assets/assets.ts';
import type { Matrix, TextNode } from '../drawing/drawing.ts';
import { compose, translation } from '../drawing/geometry.ts';
import { Memo } from '../drawing/memo.ts';
import { transformPath } from '../drawing/path.ts';
import { normalPath } from '../drawing/svg/path-data.ts';

/** The OpenType features for a run. As in CSS, spaced letters form no ligatures. */
export function featuresOf(node: TextNode): Record<string, boolean> {
  return node.letterSpacing ? { liga: false, clig: false } : {};
}

/** Equal for runs that shape alike in one font. */
export function shapingKey(node: TextNode): string {
  return (node.letterSpacing ? 's' : 'l') + node.text;
}

/** In the font's units, with y up. */
export interface PlacedGlyph {
  readonly id: number;
  readonly d: string;
  readonly x: number;
  readonly y: number;
}

const shapedRuns = new WeakMap<Font, Memo<PlacedGlyph[]>>();
const glyphPaths = new WeakMap<Glyph, string>();

/** The run's visible glyphs, and the matrix from the font's units to the node's coordinates. */
export function glyphsOf(node: TextNode, fonts: Fonts): { glyphs: PlacedGlyph[]; matrix: Matrix } {
  const { font } = fonts.byId(node.font);
  const runs = shapedRuns.get(font) ?? new Memo<PlacedGlyph[]>(200_000);
  shapedRuns.set(font, runs);
  const scale = node.size / font.unitsPerEm;
  const spacing = (node.letterSpacing ?? 0) / scale;
  const glyphs = runs
    .get(shapingKey(node), () => shape(font, node))
    .map((glyph, index) => ({ ...glyph, x: glyph.x + index * spacing }))
    .filter((glyph) => glyph.d !== '');
  return { glyphs, matrix: [scale, 0, 0, -scale, node.x, node.y] };
}

function shape(font: Font, node: TextNode): PlacedGlyph[] {
  const { glyphs, positions } = font.layout(node.text, featuresOf(node));
  let pen = 0;
  return glyphs.map((glyph, index) => {
    const { xAdvance = 0, xOffset = 0, yOffset = 0 } = positions[index] ?? {};
    const d = glyphPaths.get(glyph) ?? glyph.path.toSVG();
    glyphPaths.set(glyph, d);
    pen += xAdvance;
    return { id: glyph.id, d, x: pen - xAdvance + xOffset, y: yOffset };
  });
}

/** The whole run as one path in the node's coordinates. */
export function outlineOf(node: TextNode, fonts: Fonts): string {
  const { glyphs, matrix } = glyphsOf(node, fonts);
  const placed = ({ d, x, y }: PlacedGlyph): string =>
    transformPath(compose(matrix, translation(x, y)), normalPath(d) ?? '');
  return glyphs.map(placed).join('');
}
