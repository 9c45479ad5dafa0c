import type { Box, Matrix } from '../../drawing/drawing.ts';
import { compose, grown, transformBox } from '../../drawing/geometry.ts';
import { isPlacedBox, type PlacedBox, type PlacedFragment } from '../layout/place.ts';
import { POINTS_PER_MM } from '../trim.ts';

/** Something to be read: a run of text, or an icon the size of a letter. */
export interface Legible {
  /** The box that it lies in. */
  readonly parent: PlacedBox;
  /** The id of the text's element, or of the icon. */
  readonly node: number;
  /** Before any transform. */
  readonly box: Box;
  readonly matrix?: Matrix;
  readonly text?: PlacedFragment;
}

/** In ems. */
const TALL_LETTERS = 0.7;
const TAILS = 0.2;
const LARGEST_SYMBOL = 8 * POINTS_PER_MM;

/** Roughly what the letters cover, and never more than the line's own height. */
export function inkOf({ fragment, x, y, style, turn }: PlacedFragment): Box {
  const { text = '', size = 0, face } = fragment.lettering ?? {};
  const { above, below } = style.line;
  const [tall, tails] = turn
    ? [size / 2, size / 2]
    : [TALL_LETTERS * size, /[gjpqy,;()]/.test(text) ? TAILS * size : 0];
  const top = y - Math.min(above, tall);
  const bottom = y + Math.min(below, tails);
  const [first = 0, last = 0] = [fragment.lettering?.glyphs.xs[0], style.letterSpacing];
  const left = face && !turn ? Math.max(0, (first * size) / face.unitsPerEm) : 0;
  const box = {
    x: x + fragment.x + left,
    y: top,
    width: fragment.width - left - Math.max(0, last),
    height: Math.max(0, bottom - top),
  };
  return turn ? transformBox(turn, box) : box;
}

/** Whether the template has moved a box on purpose, so that it may overhang those around it. */
export function isPlacedByHand({ style, transform, isAnonymous }: PlacedBox): boolean {
  const { margin, inset } = style.geometry;
  if (isAnonymous) return false;
  if (transform || style.position === 'absolute') return true;
  if (style.position === 'relative' && inset.some((length) => length !== undefined)) return true;
  return margin.some(
    (length) => (typeof length === 'function' ? Math.min(length(0), length(1_000)) : (length ?? 0)) < 0,
  );
}

export function legiblesOf(root: PlacedBox): Legible[] {
  const found: Legible[] = [];
  function visit(parent: PlacedBox, outer: Matrix | undefined): void {
    const { transform, styled, style } = parent;
    if (styled.isDecor) return;
    const matrix = transform && outer ? compose(outer, transform) : (transform ?? outer);
    if (
      styled.art?.kind === 'icon' &&
      parent.parent &&
      parent.height <= LARGEST_SYMBOL &&
      !matrix &&
      !isPlacedByHand(parent)
    )
      found.push({
        parent: parent.parent,
        node: styled.id,
        box: grown(parent, -0.2 * Math.min(parent.width, parent.height)),
      });
    for (const node of parent.content) {
      if (isPlacedBox(node)) visit(node, matrix);
      else if (
        style.visibility !== 'hidden' &&
        node.style.fontSize > 0 &&
        /[^\s\p{DI}]/u.test(node.fragment.lettering?.text ?? '')
      )
        found.push({ parent, node: node.styled.id, box: inkOf(node), matrix, text: node });
    }
  }
  visit(root, undefined);
  return found;
}
