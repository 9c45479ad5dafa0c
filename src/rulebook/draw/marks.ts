import { WHITE } from '../../drawing/color.ts';
import type { Color, DrawNode } from '../../drawing/drawing.ts';
import { type Point, rectanglePath } from '../../drawing/geometry.ts';
import type { Fonts } from '../../fonts/fonts.ts';
import { textLine } from '../../text/label.ts';
import { inkOn, type Theme } from '../theme.ts';

/** What is needed to write on a picture. */
export interface Pen {
  readonly fonts: Fonts;
  readonly theme: Theme;
}

/** In ems: of a callout's mark, on a picture and in its legend. */
export const MARK_RADIUS = 0.62;

/** A disc with a number or a few letters in it, which widens to hold more. */
export function numberedMark(text: string, [x, y]: Point, radius: number, pen: Pen, color?: Color): DrawNode[] {
  const fill = color ?? pen.theme.colors.accent;
  const size = radius * 1.35;
  const style = { size, weight: 700, color: inkOn(fill), x, y: y + size * 0.33, align: 'center' } as const;
  const line = textLine(pen.fonts, text, style);
  const width = Math.max(radius * 2, line.width + radius * (text.length > 2 ? 0.9 : 0.5));
  const d = rectanglePath({ x: x - width / 2, y: y - radius, width, height: radius * 2 }, radius);
  return [{ kind: 'path', d, fill, stroke: { paint: WHITE, width: radius * 0.14 } }, ...line.nodes];
}
