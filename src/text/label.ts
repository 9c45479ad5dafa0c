import type { Color, DrawNode } from '../drawing/drawing.ts';
import { TEXT_FAMILY } from '../fonts/bundled-fonts.ts';
import type { FontStyle, Fonts } from '../fonts/fonts.ts';
import { BREAK } from './breaks.ts';
import type { Direction } from './direction.ts';
import type { TextStyle } from './items.ts';
import { nextLine, widestOf } from './lines.ts';
import { type Paragraph, prepare } from './paragraph.ts';
import { drawLetters, placeLine } from './place.ts';

export interface LineStyle extends Partial<FontStyle> {
  readonly size: number;
  readonly color?: Color;
  readonly language?: string;
  /** Omitted: the first letter decides. */
  readonly direction?: Direction;
  /** The line's anchor: `y` is its baseline, and `align` says which part of it lies at `x`. */
  readonly x?: number;
  readonly y?: number;
  readonly align?: 'left' | 'center' | 'right';
  /** A longer line is cut, and ends in an ellipsis. */
  readonly maxWidth?: number;
}

export interface TextLine {
  readonly nodes: DrawNode[];
  readonly width: number;
  /** As it prints, after any cut. */
  readonly text: string;
}

const LONGEST_LINE = 1_000;

/** One line of plain text, for labels and footers. A character that no font has shows as `?`. */
export function textLine(fonts: Fonts, text: string, line: LineStyle): TextLine {
  const { family = TEXT_FAMILY, weight, italic, size, color = '#000000', x = 0, y = 0 } = line;
  const { align, language, direction, maxWidth = Number.POSITIVE_INFINITY } = line;
  const style: TextStyle = { family, weight, italic, size, language, keepsSpaces: true, neverWraps: true };
  const set = (words: string, own = style): Paragraph<undefined> =>
    prepare([{ kind: 'text', text: words, style: own, tag: undefined }], fonts, { direction });
  let paragraph = set([...text.replace(/[\t\r\n]+/g, ' ')].slice(0, LONGEST_LINE).join(''));
  if (widestOf(paragraph) > maxWidth) {
    const { positions, breaks } = set(paragraph.text, { ...style, neverWraps: false, overflowWrap: 'anywhere' });
    const room = maxWidth - widestOf(set('…'));
    const end = positions.findLastIndex((position, at) => position <= room && breaks[at] !== BREAK.none);
    paragraph = set(`${paragraph.text.slice(0, Math.max(0, end)).trimEnd()}…`);
  }
  const whole = nextLine(paragraph, 0, Number.POSITIVE_INFINITY);
  const nodes = placeLine(paragraph, whole, 0, align).flatMap((part) => drawLetters(part, x, y, { fill: color }));
  return { nodes, width: whole.width, text: paragraph.text };
}
