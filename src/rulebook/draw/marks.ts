import { WHITE } from '../../drawing/color.ts';
import type { Color, DrawNode } from '../../drawing/drawing.ts';
import { grown, type Point, rectanglePath } from '../../drawing/geometry.ts';
import type { Fonts } from '../../fonts/fonts.ts';
import { textLine } from '../../text/label.ts';
import { clamp } from '../../units/numbers.ts';
import type { BookText } from '../book.ts';
import type { BookDesign } from '../design/design.ts';
import type { Typography } from '../layout/context.ts';
import { heightOf, stacked } from '../layout/strip.ts';
import { extentOf, setText } from '../layout/text.ts';
import { inkOn, type Theme } from '../theme.ts';
import type { Layer } from './canvas.ts';

/** What is needed to write on a picture. */
export interface Pen {
  readonly fonts: Fonts;
  readonly theme: Theme;
  readonly design: BookDesign;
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

/** Centred, wrapped words that hang from a point or, on a pale plate, lie over it. */
export function labelAt(text: BookText, [x, y]: Point, widest: number, pen: Pen, isOverArt = false): Layer {
  const { fonts, theme, design } = pen;
  const part = design.root.child('div.picture-label');
  const layout: Typography = {
    fonts,
    theme,
    design,
    part,
    anchors: new Set(),
    numbered: new Map(),
    direction: theme.direction,
  };
  const { least, most } = extentOf(text, layout);
  const width = clamp(Math.min(least, part.style.fontSize * 12), widest, most);
  const lines = setText(text, { x: x - width / 2, width }, layout);
  const height = heightOf(lines);
  const box = { x: x - width / 2, y: isOverArt ? y - height / 2 : y, width, height };
  const { nodes } = stacked(lines, 0, box.y);
  if (!isOverArt) return { nodes, box };
  const plate = grown(box, 1.5);
  return { nodes: [{ kind: 'path', d: rectanglePath(plate, 2), fill: '#ffffffe0' }, ...nodes], box: plate };
}
