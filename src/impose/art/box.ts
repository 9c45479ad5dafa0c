import type { DrawNode } from '../../drawing/drawing.ts';
import { ellipsePath } from '../../drawing/geometry.ts';
import type { Face, Piece } from '../../face/face.ts';
import type { Fonts } from '../../fonts/fonts.ts';
import { type Micrometres, MM, toPoints } from '../../units/length.ts';
import type { PrintSettings } from '../../units/print-settings.ts';
import { boxNet } from '../geometry/box-net.ts';
import { boundsOf, type Corner, outset, pointAt, type Rect, type Sides } from '../geometry/rect.ts';
import type { Turn } from '../geometry/slots.ts';
import type { Net } from './art.ts';
import { labelIn } from './labels.ts';
import {
  cornersPath,
  cutLines,
  foldLines,
  GLUE_COLOR,
  inPoints,
  PAPER_COLOR,
  placed,
  segmentsPath,
  stamp,
} from './marks.ts';

/** How far colour runs past the outline, to forgive a wandering cut. */
const BLEED: Micrometres = 1.5 * MM;

/** A tuck box with its faces on the panels, and its cut, fold and glue marks. */
export function tuckBox(piece: Piece, depth: Micrometres, settings: PrintSettings, fonts: Fonts): Net {
  const { size, panels, flaps, notch, outline, folds } = boxNet(piece.component.size, depth);
  const outlinePath = `${cornersPath(outline)}Z`;
  const color = settings.ink === 'full' ? (piece.panels?.end.background ?? piece.front.background) : undefined;
  const stroke = { paint: color ?? PAPER_COLOR, width: toPoints(2 * BLEED), join: 'round' } as const;
  const ground: DrawNode[] = color ? [{ kind: 'path', d: outlinePath, fill: color, stroke }] : [];

  const panel = (face: Face | undefined, rect: Rect, turn: Turn, bleed: Partial<Sides> = {}): DrawNode[] =>
    face ? [placed([stamp(face.drawing)], rect, turn, outset(rect, bleed))] : [];
  const glued = (flap: readonly Corner[], text: string): DrawNode[] => [
    { kind: 'path', d: `${cornersPath(flap)}Z`, fill: GLUE_COLOR },
    ...labelIn(boundsOf(flap.map(pointAt)), text, fonts),
  ];
  const { side, end } = piece.panels ?? {};
  return {
    size,
    art: [
      ...ground,
      ...panel(side, panels.left, 270, { left: BLEED }),
      ...panel(side, panels.right, 90),
      ...panel(end, panels.lid, 0),
      ...panel(end, panels.bottom, 0, { bottom: BLEED }),
      ...panel(piece.front, panels.front, 0),
      ...panel(piece.back ?? piece.front, panels.back, 0, { top: BLEED }),
      { kind: 'path', d: ellipsePath(inPoints(outset(notch, -Math.min(BLEED, notch.width / 2)))), fill: PAPER_COLOR },
      ...glued(flaps.seam, 'glue 1: inside the far side'),
      ...glued(flaps.floor, 'glue 2: under the bottom'),
      ...foldLines(segmentsPath(folds)),
      ...cutLines(outlinePath),
    ],
  };
}
