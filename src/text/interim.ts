// For the producers of text that have not yet moved to src/text. It goes when the last of them has.
import type { Glyphs, TextNode } from '../drawing/drawing.ts';
import type { FontFace } from '../fonts/fonts.ts';
import { hasRightToLeft } from './direction.ts';

export const UNSHAPED: Glyphs = { ids: [], xs: [], clusters: [] };

export function widthIn(face: Pick<FontFace, 'shape' | 'unitsPerEm'>, text: string): number {
  return face.shape(text).reduce((sum, { advance }) => sum + advance, 0) / face.unitsPerEm;
}

export function shaped(node: TextNode, face: FontFace): TextNode {
  if (node.glyphs.ids.length > 0) return node;
  const { text, letterSpacing = 0, size } = node;
  const all = face.shape(text, {
    direction: hasRightToLeft(text) ? 'rtl' : 'ltr',
    features: letterSpacing ? '-liga,-clig' : '',
  });
  let pen = 0;
  const xs = all.map(({ x, advance }) => {
    const at = pen + x;
    pen += advance + (letterSpacing * face.unitsPerEm) / size;
    return at;
  });
  return {
    ...node,
    glyphs: {
      ids: all.map(({ id }) => id),
      xs,
      ys: all.map(({ y }) => y),
      clusters: all.map(({ cluster }) => cluster),
    },
  };
}
