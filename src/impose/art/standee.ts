import type { DrawNode } from '../../drawing/drawing.ts';
import type { Piece } from '../../face/face.ts';
import type { Fonts } from '../../fonts/fonts.ts';
import { MM } from '../../units/length.ts';
import type { PrintSettings } from '../../units/print-settings.ts';
import { reachOf } from '../geometry/frames.ts';
import { outset, type Rect, segment } from '../geometry/rect.ts';
import type { Net } from './art.ts';
import { labelIn } from './labels.ts';
import { foldLines, GLUE_COLOR, placed, rectPath, segmentsPath, stamp } from './marks.ts';

/**
 * A strip that folds into a tent: glue flap, back (head down), front, base. The two figures meet head to head at
 * the ridge, and the base is glued over the flap.
 */
export function standeeNet(piece: Piece, settings: PrintSettings, fonts: Fonts): Net {
  const { width, height } = piece.component.size;
  const baseDepth = Math.min(30 * MM, Math.round(height * 0.45));
  const flap: Rect = { x: 0, y: 0, width, height: Math.round(baseDepth * 0.8) };
  const back: Rect = { x: 0, y: flap.height, width, height };
  const front: Rect = { ...back, y: back.y + height };
  const base: Rect = { x: 0, y: front.y + height, width, height: baseDepth };

  const reach = reachOf(settings.bleed);
  const sideways = { left: reach, right: reach };
  const baseColor = settings.ink === 'full' ? piece.front.background : undefined;
  const baseFill: DrawNode[] = baseColor
    ? [{ kind: 'path', d: rectPath(outset(base, { ...sideways, bottom: reach })), fill: baseColor }]
    : [];
  return {
    size: { width, height: base.y + base.height },
    art: [
      { kind: 'path', d: rectPath(flap), fill: GLUE_COLOR },
      ...labelIn(flap, 'glue', fonts),
      ...baseFill,
      placed([stamp((piece.back ?? piece.front).drawing)], back, 180, outset(back, sideways)),
      placed([stamp(piece.front.drawing)], front, 0, outset(front, sideways)),
      ...foldLines(segmentsPath([back, front, base].map(({ y }) => segment(0, y, width, y)))),
    ],
  };
}
