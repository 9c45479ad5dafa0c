import type { Color, TextNode } from '../drawing/drawing.ts';
import type { FontStyle, Fonts } from './assets.ts';
import { TEXT_FAMILY } from './bundled-fonts.ts';

export interface LineStyle extends Partial<FontStyle> {
  readonly size: number;
  readonly color?: Color;
  /** The line's anchor: `y` is its baseline, and `align` says which part of it lies at `x`. */
  readonly x?: number;
  readonly y?: number;
  readonly align?: 'left' | 'center' | 'right';
  /** A longer line is cut, and ends in an ellipsis. */
  readonly maxWidth?: number;
}

export interface TextLine {
  readonly nodes: TextNode[];
  readonly width: number;
}

const SHARE_BEFORE_ANCHOR = { left: 0, center: 0.5, right: 1 };
const LONGEST_LINE = 500;

/** One line of plain text, for labels and footers. A character that no font has shows as `?`. */
export function textLine(fonts: Fonts, text: string, style: LineStyle): TextLine {
  const { maxWidth = Number.POSITIVE_INFINITY, x = 0, align = 'left' } = style;
  const characters = [...text.replace(/[\t\r\n]+/g, ' ')].slice(0, LONGEST_LINE);
  const whole = setRuns(fonts, characters.join(''), style);
  const cutTo = (length: number): TextLine =>
    setRuns(fonts, `${characters.slice(0, length).join('').trimEnd()}…`, style);
  const line =
    whole.width <= maxWidth ? whole : cutTo(longest(characters.length, (length) => cutTo(length).width <= maxWidth));
  const start = x - line.width * SHARE_BEFORE_ANCHOR[align];
  return { width: line.width, nodes: line.nodes.map((node) => ({ ...node, x: start + node.x })) };
}

function setRuns(fonts: Fonts, text: string, style: LineStyle): TextLine {
  const { family = TEXT_FAMILY, weight, italic, size, color = '#000000', y = 0 } = style;
  const nodes: TextNode[] = [];
  let x = 0;
  for (const run of fonts.runs(text, { family, weight, italic })) {
    const face = run.face ?? fonts.pick({ family: TEXT_FAMILY, weight, italic });
    const shown = run.face ? run.text : '?'.repeat([...run.text].length);
    const width = face.widthOf(shown) * size;
    nodes.push({ kind: 'text', text: shown, x, y, width, font: face.id, size, fill: color });
    x += width;
  }
  return { nodes, width: x };
}

/** The greatest length below `tooLong` that fits, or 0. */
function longest(tooLong: number, fits: (length: number) => boolean): number {
  let [low, high] = [0, tooLong];
  while (high - low > 1) {
    const middle = (low + high) >> 1;
    if (fits(middle)) low = middle;
    else high = middle;
  }
  return low;
}
