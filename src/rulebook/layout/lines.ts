import type { Box, DrawNode } from '../../drawing/drawing.ts';
import { stampInside } from '../../drawing/geometry.ts';
import { UNSHAPED } from '../../text/interim.ts';
import { textLine } from '../../text/label.ts';
import type { BookText } from '../book.ts';
import type { TextStyle, Typography } from './context.ts';
import { directionOf, inVisualOrder } from './direction.ts';
import { type Column, type Mark, pageNumberSlot, type Strip } from './strip.ts';
import { type Atom, ICON_HEIGHT, lettersOf, pageNumberText, type Word, widthOf, wordsIn } from './words.ts';

const SHARE_BEFORE = { left: 0, center: 0.5, right: 1 };
/** How far the middle of a capital letter lies above the baseline, in ems. */
const CAPITAL_MIDDLE = 0.33;
/** In ems. */
const SHORT_WORD = 2.4;
const ROUNDING = 0.01;

/** Text as lines. Neither its first line nor its last is left alone on a page. */
export function setText(text: BookText, style: TextStyle, column: Column, layout: Typography): Strip[] {
  const lines = breakLines(withoutRunt(wordsIn(text, style, layout), style.size, column.width), column.width);
  const direction = directionOf(lines);
  const align = style.align ?? (direction === 'rtl' ? 'right' : 'left');
  return lines.map((atoms, index) => ({
    ...setLine(direction ? inVisualOrder(atoms, direction) : merged(atoms), { ...style, align }, column, layout),
    breakAfter: index < lines.length - 1 && (index === 0 || index === lines.length - 2) ? 'never' : 'free',
  }));
}

/** The width of the longest word, and of the longest line if none is wrapped. */
export function extentOf(text: BookText, style: TextStyle, layout: Typography): { least: number; most: number } {
  const words = wordsIn(text, style, layout);
  return {
    least: words.reduce((widest, word) => Math.max(widest, word.width), 0),
    most: breakLines(words, Number.POSITIVE_INFINITY).reduce((widest, line) => Math.max(widest, widthOf(line)), 0),
  };
}

export function baselineOf(style: TextStyle): number {
  return style.leading / 2 + style.size * (CAPITAL_MIDDLE - 0.03);
}

/** A short last word takes the one before it along, rather than make a line by itself. */
function withoutRunt(words: readonly Word[], size: number, width: number): readonly Word[] {
  const [before, last] = words.slice(-2);
  if (!before || !last || before.endsLine || last.width > size * SHORT_WORD) return words;
  const atoms = [...before.atoms, ...before.space, ...last.atoms];
  return widthOf(atoms) < width / 3 ? [...words.slice(0, -2), { ...last, atoms, width: widthOf(atoms) }] : words;
}

function breakLines(words: readonly Word[], width: number): Atom[][] {
  const lines: Atom[][] = [];
  let line: Atom[] = [];
  let space: readonly Atom[] = [];
  let used = 0;
  for (const word of words.flatMap((each) => (each.width > width + ROUNDING ? lettersOf(each) : each))) {
    if (line.length > 0 && used + widthOf(space) + word.width > width + ROUNDING) {
      lines.push(line);
      [line, space, used] = [[], [], 0];
    }
    line.push(...space, ...word.atoms);
    used += widthOf(space) + word.width;
    space = word.space;
    if (word.endsLine) {
      lines.push(line);
      [line, space, used] = [[], [], 0];
    }
  }
  return line.length > 0 ? [...lines, line] : lines;
}

function setLine(atoms: readonly Atom[], lineStyle: TextStyle, column: Column, layout: Typography): Strip {
  const nodes: DrawNode[] = [];
  const marks: Mark[] = [];
  const y = baselineOf(lineStyle);
  const height = lineStyle.leading;
  let x = column.x + Math.max(0, column.width - widthOf(atoms)) * SHARE_BEFORE[lineStyle.align ?? 'left'];
  for (const atom of atoms) {
    const { width, style, target } = atom;
    const box = { x, y: 0, width, height };
    if (atom.kind === 'text') {
      const { text, face } = atom;
      nodes.push({
        kind: 'text',
        text,
        x,
        y,
        width,
        font: face.id,
        size: style.size,
        fill: style.color,
        glyphs: UNSHAPED,
      });
    } else if (atom.kind === 'icon') {
      const side = style.size * ICON_HEIGHT;
      const top = y - style.size * CAPITAL_MIDDLE - side / 2;
      nodes.push(stampInside(atom.drawing, { x, y: top, width, height: side }, style.color));
    } else {
      const [node, mark] = pageNumberSlot(atom.anchor, (page) =>
        shrunkToFit(pageNumberText(page), style, box, y, layout),
      );
      nodes.push(node);
      marks.push(mark);
    }
    if (target?.kind === 'link') marks.push({ kind: 'url', url: target.url, box });
    else if (target) marks.push({ kind: 'reference', anchor: target.anchor, mention: target, box });
    x += width;
  }
  return { height, gap: 0, nodes, marks, breakAfter: 'free' };
}

/** A page number may turn out a digit longer than the room left for it. */
function shrunkToFit(text: string, style: TextStyle, box: Box, baseline: number, { fonts }: Typography): DrawNode[] {
  const line = { ...style, align: 'center', x: box.x + box.width / 2, y: box.y + baseline } as const;
  const scale = Math.min(1, box.width / textLine(fonts, text, line).width);
  return textLine(fonts, text, { ...line, size: style.size * scale }).nodes;
}

/** Neighbours in one font become one run, which keeps the PDF small and its text easy to copy. */
function merged(atoms: readonly Atom[]): Atom[] {
  const runs: Atom[] = [];
  for (const atom of atoms) {
    const last = runs.at(-1);
    if (last?.kind === 'text' && atom.kind === 'text' && last.face === atom.face && last.style === atom.style) {
      runs[runs.length - 1] = { ...last, text: last.text + atom.text, width: last.width + atom.width };
    } else runs.push(atom);
  }
  return runs;
}
