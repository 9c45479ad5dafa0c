import { counted } from '../diagnostics/wording.ts';
import { WHITE } from '../drawing/color.ts';
import type { Drawing, DrawNode } from '../drawing/drawing.ts';
import { boxOf, rectanglePath, stampInside } from '../drawing/geometry.ts';
import { drawingOf } from '../drawing/key.ts';
import type { Fonts } from '../fonts/fonts.ts';
import type { OwnWords } from '../language/own-words.ts';
import { textLine } from '../text/label.ts';
import { INCH, toPoints } from '../units/length.ts';
import type { Face } from './face.ts';
import { POINTS_PER_MM, placeMark, type Trim } from './trim.ts';

/** Dark enough to carry white letters on a printer with no colour. */
export const DRAFT_COLOR = '#b3141c';

const SIZE = 6;
const LINE = 7.2;
const PADDING = 2.4;
const MOST_LINES = 4;
const WIDEST = 70 * POINTS_PER_MM;
/** A narrower piece has room for the word `DRAFT` alone. */
const ROOM_FOR_FAULTS = 38 * POINTS_PER_MM;

/** The red label that a draft puts on a faulty piece. */
export function faultLabel(faults: readonly string[], trim: Trim, fonts: Fonts, words: OwnWords): Drawing {
  const draft = words.say('draft');
  const across =
    (trim.width - 2 * trim.safeMargin) * (trim.shape === 'rectangle' || trim.shape === 'rounded' ? 1 : 0.75);
  const room = Math.min(WIDEST, across) - 2 * PADDING - 0.01;
  const style = { size: SIZE, weight: 600, color: WHITE, x: PADDING };
  const widthOf = (text: string): number => textLine(fonts, text, style).width;
  const told = faults.flatMap((fault, index) => wrapped(index === 0 ? `${draft}: ${fault}` : fault, room, widthOf));
  const more = faults.length > 1 ? `… ${counted(faults.length, 'fault')} in all` : '…';
  const cut = told.length > MOST_LINES ? [...told.slice(0, MOST_LINES - 1), more] : told;
  const lines = (Math.min(trim.width, trim.height) < ROOM_FOR_FAULTS ? [draft] : cut).map((text, index) =>
    textLine(fonts, text, { ...style, y: PADDING / 2 + LINE * index + 5.5, maxWidth: room }),
  );
  const width = Math.max(...lines.map((line) => line.width)) + 2 * PADDING;
  const height = lines.length * LINE + PADDING;
  const ground: DrawNode = {
    kind: 'path',
    d: rectanglePath({ x: 0, y: 0, width, height }, 1.5),
    fill: DRAFT_COLOR,
    stroke: { paint: WHITE, width: 0.5 },
  };
  return drawingOf(width, height, [ground, ...lines.flatMap(({ nodes }) => nodes)]);
}

/** Stands for a face that cannot be laid out at all: white, with a name and any label. */
export function blankFace(name: string, label: Drawing | undefined, trim: Trim, fonts: Fonts): Omit<Face, 'sourceAt'> {
  const { width, height, safeMargin } = trim;
  const size = Math.min(12, width / 7);
  const line = { size, weight: 700, x: width / 2, y: height * 0.4, maxWidth: width - 2 * safeMargin };
  const nodes = [
    ...textLine(fonts, name, { ...line, align: 'center' }).nodes,
    ...(label ? [stampInside(label, placeMark(boxOf(label), trim, []))] : []),
  ];
  const drawing = { ...drawingOf(width, height, nodes), bleed: toPoints(INCH / 8) };
  return { drawing, contentHash: drawing.key, parts: {} };
}

function wrapped(text: string, room: number, widthOf: (text: string) => number): string[] {
  const lines: string[] = [];
  for (const word of text.split(/\s+/)) {
    if (lines.length > MOST_LINES) break;
    const longer = `${lines.at(-1)} ${word}`;
    if (lines.length > 0 && widthOf(longer) <= room) lines[lines.length - 1] = longer;
    else lines.push(word);
  }
  return lines;
}
