import type { Fonts } from '../../assets/assets.ts';
import { textLine } from '../../assets/text.ts';
import type { DrawNode } from '../../drawing/drawing.ts';
import { rectanglePath } from '../../drawing/geometry.ts';
import { toPoints, turned } from '../../units/length.ts';
import type { Rect } from '../geometry/rect.ts';
import { LABEL_COLOR, LABEL_SIZE, PAPER_COLOR, placement } from './marks.ts';

export const LABEL_PADDING = 2.5;
const PATCH_HEIGHT = 8;
/** From the middle of a line of capitals and small letters down to its baseline. */
const BASELINE_DROP = LABEL_SIZE * 0.3;

/** Small print in the middle of a strip, along its length. With `onPatch` it gets a white ground. */
export function labelIn(strip: Rect, text: string, fonts: Fonts, onPatch = false): DrawNode[] {
  const isUpright = strip.width >= strip.height;
  const size = isUpright ? strip : turned(strip);
  const [length, depth] = [toPoints(size.width), toPoints(size.height)];
  if (depth < LABEL_SIZE || length < 3 * LABEL_SIZE) return [];
  const [x, y] = [length / 2, depth / 2];
  const { nodes, width } = textLine(fonts, text, {
    size: LABEL_SIZE,
    color: LABEL_COLOR,
    x,
    y: y + BASELINE_DROP,
    align: 'center',
    maxWidth: length - 2 * LABEL_PADDING,
  });
  const ground = { x: x - width / 2 - LABEL_PADDING, y: y - PATCH_HEIGHT / 2, width: width + 2 * LABEL_PADDING };
  const patch: DrawNode = { kind: 'path', d: rectanglePath({ ...ground, height: PATCH_HEIGHT }), fill: PAPER_COLOR };
  const children = onPatch ? [patch, ...nodes] : nodes;
  return [{ kind: 'group', transform: placement(strip, isUpright ? 0 : 270), children }];
}
