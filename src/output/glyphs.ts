import type { Font, Glyph } from 'fontkit';
import type { FontFace, Fonts } from '../assets/assets.ts';
import { wordsToShape } from '../drawing/direction.ts';
import type { Matrix, TextNode } from '../drawing/drawing.ts';
import { compose, translation } from '../drawing/geometry.ts';
import { Memo } from '../drawing/memo.ts';
import { transformPath } from '../drawing/path.ts';
import { normalPath } from '../drawing/svg/path-data.ts';

/** As in CSS, spaced letters form no ligatures. */
export function hasLigatures(node: TextNode): boolean {
  return !node.letterSpacing;
}

/** Shapes a run word by word, as it was measured, and each different word once. */
export function shapedWords<Shaped>(node: TextNode, known: Memo<Shaped>, shape: (word: string) => Shaped): Shaped[] {
  return wordsToShape(node.text).map((word) => known.get((node.letterSpacing ? 's' : 'l') + word, () => shape(word)));
}

/** In the font's units, with y up. */
interface PlacedGlyph {
  readonly id: number;
  readonly d: string;
  readonly x: number;
  readonly y: number;
}

interface ShapedWord {
  readonly glyphs: readonly PlacedGlyph[];
  readonly advance: number;
}

const shapedRuns = new WeakMap<Font, Memo<ShapedWord>>();
const glyphPaths = new WeakMap<Glyph, string>();

/** The run's visible glyphs, and the matrix from the font's units to the node's coordinates. */
export function glyphsOf(node: TextNode, fonts: Fonts): { glyphs: PlacedGlyph[]; matrix: Matrix } {
  const face = fonts.byId(node.font);
  const { font } = face;
  const runs = shapedRuns.get(font) ?? new Memo<ShapedWord>(200_000);
  shapedRuns.set(font, runs);
  const scale = node.size / font.unitsPerEm;
  const spacing = (node.letterSpacing ?? 0) / scale;
  const glyphs: PlacedGlyph[] = [];
  let pen = 0;
  for (const word of shapedWords(node, runs, (text) => shape(face, text, node))) {
    for (const [index, glyph] of word.glyphs.entries()) {
      if (glyph.d !== '') glyphs.push({ ...glyph, x: pen + glyph.x + index * spacing });
    }
    pen += word.advance + word.glyphs.length * spacing;
  }
  return { glyphs, matrix: [scale, 0, 0, -scale, node.x, node.y] };
}

function shape(face: FontFace, text: string, node: TextNode): ShapedWord {
  let pen = 0;
  const glyphs = face.shape(text, hasLigatures(node)).map(({ id, advance, x, y }) => {
    const glyph = face.font.getGlyph(id);
    const d = glyphPaths.get(glyph) ?? glyph.path.toSVG();
    glyphPaths.set(glyph, d);
    pen += advance;
    return { id, d, x: pen - advance + x, y };
  });
  return { glyphs, advance: pen };
}

/** The whole run as one path in the node's coordinates. */
export function outlineOf(node: TextNode, fonts: Fonts): string {
  const { glyphs, matrix } = glyphsOf(node, fonts);
  const placed = ({ d, x, y }: PlacedGlyph): string =>
    transformPath(compose(matrix, translation(x, y)), normalPath(d) ?? '');
  return glyphs.map(placed).join('');
}
