import type { DrawNode } from '../../drawing/drawing.ts';
import { compose, rectanglePath, translation } from '../../drawing/geometry.ts';
import type { Fonts } from '../../fonts/fonts.ts';
import { type TextLine, textLine } from '../../text/label.ts';
import { toPoints } from '../../units/length.ts';
import type { Rect } from '../geometry/rect.ts';
import { PAPER_COLOR, placement } from './marks.ts';

const SIZE = 6.5;
const COLOR = '#333333';
const PADDING = 2.5;
const PATCH_HEIGHT = 8;
/** From the middle of a line of capitals and small letters down to its baseline. */
const BASELINE_DROP = SIZE * 0.3;

export function smallPrint(text: string, fonts: Fonts, maxWidth?: number): TextLine {
  return textLine(fonts, text, { size: SIZE, color: COLOR, y: BASELINE_DROP, maxWidth });
}

/** How long a line may be, in points. */
export function roomIn(strip: Rect): number {
  return toPoints(Math.max(strip.width, strip.height)) - 2 * PADDING;
}

/** Small print in the middle of a strip, if the strip can hold it. */
export function labelIn(strip: Rect, text: string, fonts: Fonts): DrawNode[] {
  if (toPoints(Math.min(strip.width, strip.height)) < SIZE || roomIn(strip) < 2 * SIZE) return [];
  return [centredIn(strip, smallPrint(text, fonts, roomIn(strip)))];
}

/** Sets a line along a strip. With `onPatch` it gets a white ground, which hides guides and bleed. */
export function centredIn(strip: Rect, { nodes, width }: TextLine, onPatch = false): DrawNode {
  const [length, depth] = [Math.max(strip.width, strip.height), Math.min(strip.width, strip.height)];
  const ground = { x: -PADDING, y: -PATCH_HEIGHT / 2, width: width + 2 * PADDING, height: PATCH_HEIGHT };
  const patch: DrawNode[] = onPatch ? [{ kind: 'path', d: rectanglePath(ground), fill: PAPER_COLOR }] : [];
  const transform = compose(
    placement(strip, strip.width >= strip.height ? 0 : 270),
    translation((toPoints(length) - width) / 2, toPoints(depth) / 2),
  );
  return { kind: 'group', transform, children: [...patch, ...nodes] };
}
