import type { Page, PagedDocument } from '../drawing/document.ts';
import type { DrawNode } from '../drawing/drawing.ts';
import type { Fonts } from '../fonts/fonts.ts';
import { type LineStyle, textLine } from '../text/label.ts';
import { INCH, type Micrometres, MM, type Size, toPoints } from '../units/length.ts';
import { segmentsPath } from './art/marks.ts';
import { type Corner, type Segment, segment } from './geometry/rect.ts';

export const SMALLEST_CALIBRATION_PAPER: Size = { width: 135 * MM, height: 195 * MM };

const INK = '#000000';
const HEADING_COLOR = '#1f3a5f';
const MARGIN = 10 * MM;
const RULER = 100 * MM;
const LINE_PITCH = 4.6 * MM;
/** The offsets that can be read: half millimetres, up to 6 each way. */
const OFFSETS = Array.from({ length: 25 }, (_, index) => (index - 12) * 0.5 * MM);
const WIDEST_OFFSET = 6 * MM;

const SCALE_STEPS = [
  'Print both pages on one sheet, at actual size (100%), flipping on the edge',
  'that you will use for the game. Then lay a real ruler on the ones below.',
  'If they differ, turn off “fit to page” and print again.',
];
const OFFSET_STEPS = [
  'Hold the sheet up to a light, with this side towards you and this text upright.',
  'The two long lines on the other side show through. On each scale below,',
  'find the mark that lies on a line, and read its number, with its sign.',
];

/**
 * The front's two lines cross at the centre of the sheet, which no flip moves. Each mark on the back is drawn as far
 * from the centre as its number says, so the one that lands on a line is the shift that undoes the printer's.
 */
export function calibrationSheet(paper: Size, fonts: Fonts): PagedDocument {
  const page = (nodes: DrawNode[]): Page => ({ width: toPoints(paper.width), height: toPoints(paper.height), nodes });
  const [x, y] = [paper.width / 2, paper.height / 2];
  const left = x - 58 * MM;
  const top = Math.max(MARGIN + 6 * MM, y - 125 * MM);
  // The upright line runs as far up as down, so that it lies behind the X scale after either flip.
  const reach = y - top - 20 * MM;
  const front = [
    ...instructions('1. Check the scale', SCALE_STEPS, [left, top], fonts),
    ...rulerAcross([x - RULER / 2, y + reach + 10 * MM], fonts),
    ...rulerDown([x + 30 * MM, y + 8 * MM], Math.min(RULER, reach - 10 * MM), fonts),
    lines([segment(x, y - reach, x, y + reach), segment(MARGIN, y, paper.width - MARGIN, y)], 1),
  ];
  const back = [
    ...instructions('2. Read the back offset', OFFSET_STEPS, [left, top], fonts),
    ...text('cutsheet build --back-offset=Xmm,Ymm', [left, top + 30 * MM], fonts, {
      size: 11,
      family: 'Courier Prime',
    }),
    ...text('For X = 1.5 and Y = -2, type --back-offset=1.5mm,-2mm', [left, top + 36 * MM], fonts, { size: 9.5 }),
    ...scaleY(paper, fonts),
    ...scaleX(paper, reach, fonts),
  ];
  return { title: 'Printer calibration', pages: [page(front), page(back)], actualSize: true, duplex: 'long-edge' };
}

function instructions(title: string, steps: readonly string[], [x, y]: Corner, fonts: Fonts): DrawNode[] {
  return [
    ...text(title, [x, y], fonts, { size: 18, family: 'Zilla Slab', weight: 700, color: HEADING_COLOR }),
    ...steps.flatMap((step, index) => text(step, [x, y + (index + 1.8) * LINE_PITCH], fonts, { size: 9.5 })),
  ];
}

/** Millimetres above the line, and inches below it. */
function rulerAcross([x, y]: Corner, fonts: Fonts): DrawNode[] {
  const number = (label: string, at: Corner): DrawNode[] => text(label, at, fonts, { size: 7, align: 'center' });
  const eighths = stepsTo(4 * INCH, INCH / 8);
  const eighthLength = (at: Micrometres): Micrometres => (at % INCH === 0 ? 4 : at % (INCH / 2) === 0 ? 3 : 1.8) * MM;
  const ticks = [
    ...stepsTo(RULER, MM).map((at) => segment(x + at, y, x + at, y - tickLength(at))),
    ...eighths.map((at) => segment(x + at, y, x + at, y + eighthLength(at))),
  ];
  return [
    lines([segment(x, y, x + 4 * INCH, y), ...ticks], 0.35),
    ...stepsTo(RULER, 10 * MM).flatMap((at) => number(`${at / MM}${at === RULER ? ' mm' : ''}`, [x + at, y - 5 * MM])),
    ...stepsTo(4 * INCH, INCH).flatMap((at) => number(`${at / INCH} in`, [x + at, y + 7 * MM])),
  ];
}

/** Paper feed can stretch one direction alone. */
function rulerDown([x, y]: Corner, room: Micrometres, fonts: Fonts): DrawNode[] {
  const length = room - (room % (10 * MM));
  const ticks = stepsTo(length, MM).map((at) => segment(x, y + at, x + tickLength(at), y + at));
  return [
    lines([segment(x, y, x, y + length), ...ticks], 0.35),
    ...stepsTo(length, 10 * MM).flatMap((at) =>
      text(`${at / MM}${at === length ? ' mm' : ''}`, [x + 5 * MM, y + at + 0.8 * MM], fonts, { size: 7 }),
    ),
  ];
}

/** A staircase of upright marks, one to a row, so that each has room for its number. */
function scaleX(paper: Size, reach: Micrometres, fonts: Fonts): DrawNode[] {
  const [centre, top] = [paper.width / 2, paper.height / 2 + 14 * MM];
  const pitch = Math.min(4 * MM, (reach - 14 * MM) / OFFSETS.length);
  const numbers = centre + WIDEST_OFFSET + 4 * MM;
  return [
    ...caption('X: on the upright line', [centre - 32 * MM, top + 12 * pitch], fonts),
    ...OFFSETS.flatMap((offset, index) => {
      const [x, y] = [centre + offset, top + index * pitch];
      // Halves stand further out, so that numbers never touch on small paper.
      const numberX = numbers + (index % 2) * 6 * MM;
      return [
        leader(segment(x, y + pitch / 2, numberX - MM, y + pitch / 2)),
        lines([segment(x, y, x, y + pitch)], 0.8),
        ...text(`${offset / MM}`, [numberX, y + pitch / 2 + 0.8 * MM], fonts, { size: 7.5 }),
      ];
    }),
  ];
}

function scaleY(paper: Size, fonts: Fonts): DrawNode[] {
  const pitch = Math.min(7 * MM, (paper.width - 2 * MARGIN) / OFFSETS.length);
  const [left, centre] = [(paper.width - pitch * OFFSETS.length) / 2, paper.height / 2];
  const numbers = centre - WIDEST_OFFSET - 4 * MM;
  return [
    ...caption('Y: on the level line', [paper.width / 2, numbers - 6 * MM], fonts),
    ...OFFSETS.flatMap((offset, index) => {
      const [x, y] = [left + index * pitch, centre + offset];
      return [
        leader(segment(x + pitch / 2, numbers + MM, x + pitch / 2, y)),
        lines([segment(x, y, x + pitch, y)], 0.8),
        ...text(`${offset / MM}`, [x + pitch / 2, numbers], fonts, { size: 7.5, align: 'center' }),
      ];
    }),
  ];
}

function caption(words: string, at: Corner, fonts: Fonts): DrawNode[] {
  return text(words, at, fonts, { size: 11, weight: 700, color: HEADING_COLOR, align: 'center' });
}

function stepsTo(end: Micrometres, step: Micrometres): Micrometres[] {
  return Array.from({ length: Math.floor(end / step) + 1 }, (_, index) => index * step);
}

function tickLength(at: Micrometres): Micrometres {
  return (at % (10 * MM) === 0 ? 4 : at % (5 * MM) === 0 ? 3 : 1.8) * MM;
}

function lines(segments: readonly Segment[], width: number): DrawNode {
  return { kind: 'path', d: segmentsPath(segments), stroke: { paint: INK, width } };
}

function leader(line: Segment): DrawNode {
  return { kind: 'path', d: segmentsPath([line]), stroke: { paint: '#999999', width: 0.3, dash: [1, 1.5] } };
}

function text(words: string, [x, y]: Corner, fonts: Fonts, style: LineStyle): DrawNode[] {
  return textLine(fonts, words, { color: INK, ...style, x: toPoints(x), y: toPoints(y) }).nodes;
}
