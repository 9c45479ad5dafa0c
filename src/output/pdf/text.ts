// Glyphs reach a page as text, which a reader can search, or as outlines, which it cannot.
import type { TextNode } from '../../drawing/drawing.ts';
import { grown } from '../../drawing/geometry.ts';
import { decimal, decimals, pathBounds } from '../../drawing/path.ts';
import { normalPath } from '../../drawing/svg/path-data.ts';
import { hasRightToLeft } from '../../text/direction.ts';
import { glyphsOf } from '../glyphs.ts';
import { ContentStream, pathOperators } from './content.ts';
import type { Resource, Store } from './store.ts';

/** PDF's operators to fill, to stroke, and to do both. */
export type Painting = 'f' | 'S' | 'B';

/** In ems: where PDF puts the pen for a glyph in vertical text, above the middle of its baseline. */
const VERTICAL_ORIGIN = 0.88;
/** In ems: room for a stroke around a glyph, for a form clips what it draws. */
const STROKE_ROOM = 4;
/** In ems: readers take a mark that is further than this from the pen for a word of its own. */
const NEAR_PEN = 0.02;
/** pdf.js drops a glyph whose text ends in one of these. */
const TRAILING_FORMAT = /[\u200b-\u200f\u202a-\u202e\u2060-\u2069\ufeff]+$/u;
/** pdf.js gives no width to a glyph whose text holds a mark, so marks are kept apart from letters. */
const PIECES = /\p{Mn}+|\P{Mn}+/gu;
const SMALL_PIECES = /\p{Mn}+|./gsu;

/**
 * Writes a run as text, in the rendering mode that is set, so that in the order drawn its glyphs spell its words.
 * Gives back the glyphs that would spoil that, to be drawn as outlines: accents that are moved into place, and parts
 * that stand for no character, such as the dots of some Arabic fonts.
 */
export function showText(content: ContentStream, node: TextNode): TextNode | undefined {
  const { x, y, size, text, letterSpacing = 0, isVertical = false } = node;
  // The next run writes this space in its own font, which keeps a right-to-left line in one piece.
  if (!(size > 0) || text === ' ') return undefined;
  const { font, resource } = content.store.font(node.font, isVertical);
  const { face } = font;
  const block = content.text(resource, decimal(size), letterSpacing);
  const { ids, xs, ys, clusters } = node.glyphs;
  const scale = size / face.unitsPerEm;
  const isReversed = (clusters[0] ?? 0) > (clusters.at(-1) ?? 0);
  const isMark = ids.map((id) => face.advanceOf(id) === 0);
  const spare: number[] = [];
  if (!isVertical) block.startRun(x, y, size, letterSpacing, font.space);

  for (let from = 0, to = 1; from < ids.length; from = to++) {
    // pdftotext loses its way after two marks in a row, so they share one code.
    while (clusters[to] === clusters[from] || (!isReversed && isMark[from] && isMark[to])) to++;
    let letters = 0;
    for (let index = from; index < to; index++) if (!isMark[index]) letters++;
    const pieces = piecesOf(text.slice(clusters[from], isReversed ? clusters[from - 1] : clusters[to]), to - from);
    for (let index = from; index < to; index++) {
      const id = ids[index] ?? 0;
      const left = x + (xs[index] ?? 0) * scale;
      const rise = (ys?.[index] ?? 0) * scale;
      const isText = isMark[index]
        ? pieces.length > letters && rise === 0 && block.distanceTo(left) <= NEAR_PEN * size
        : letters-- > 0;
      const piece = isText ? pieces.shift() : undefined;
      if (piece === undefined) spare.push(index);
      else if (!isVertical) block.show(font.encode(id, piece), left, rise, size, letterSpacing);
      else {
        const glyph = font.encode(id, piece + pieces.splice(0).join(''));
        block.showDown(glyph, left + (glyph.advance * size) / 2, y - rise - VERTICAL_ORIGIN * size, size);
      }
    }
    if (!isVertical) for (const piece of pieces) block.append(font.blank(piece, ids[from] ?? 0), letterSpacing);
  }
  if (spare.length === 0) return undefined;
  const of = (list: readonly number[]): number[] => spare.map((index) => list[index] ?? 0);
  return { ...node, glyphs: { ids: of(ids), xs: of(xs), ys: ys && of(ys), clusters: of(clusters) } };
}

/** A cluster's text, cut up for its glyphs to share. Readers turn right-to-left text round, letter by letter. */
function piecesOf(letters: string, glyphs: number): string[] {
  if (letters.length === 1) return [letters];
  const printed = letters.replace(TRAILING_FORMAT, '');
  if (hasRightToLeft(printed)) return [...printed].reverse();
  return printed.match(glyphs > 1 ? SMALL_PIECES : PIECES) ?? [];
}

/** Draws a run's outlines in the colours that are set. Each glyph is one form, however often it is drawn. */
export function placeOutlines(content: ContentStream, node: TextNode, painting: Painting, strokeStyle = ''): void {
  const { glyphs, matrix } = glyphsOf(node, content.store.assets.fonts);
  if (glyphs.length === 0 || !(node.size > 0)) return;
  let penX = 0;
  let penY = 0;
  const placings = glyphs.map(({ id, x, y }) => {
    const move = `1 0 0 1 ${decimals([x - penX, y - penY])} cm`;
    [penX, penY] = [x, y];
    return `${move} ${content.use(glyphForm(content.store, node.font, id, painting))} Do`;
  });
  const operators = `${decimals(matrix)} cm ${strokeStyle} ${placings.join(' ')}`;
  // An echo must lie under the text that follows it.
  if (node.isEcho) content.write(`q ${operators} Q`);
  else content.writeAfterText(operators);
}

function glyphForm(store: Store, font: string, glyph: number, painting: Painting): Resource {
  return store.once('XObject', `glyph ${font} ${glyph} ${painting}`, () => {
    const face = store.assets.fonts.byId(font);
    const d = normalPath(face.outlineOf(glyph)) ?? '';
    // A thousandth of an em is finer than any printer.
    const coarse = face.unitsPerEm < 1000 ? d : d.replace(/-?\d+\.\d+/g, (number) => `${Math.round(Number(number))}`);
    const form = new ContentStream(store, { color: '#000000', scale: 1 });
    form.write(`${pathOperators(coarse)} ${painting}`);
    const { x, y, width, height } = pathBounds(d) ?? { x: 0, y: 0, width: 0, height: 0 };
    const box = { x: Math.floor(x), y: Math.floor(y), width: Math.ceil(width), height: Math.ceil(height) };
    return store.addForm(form, grown(box, STROKE_ROOM * face.unitsPerEm));
  });
}
