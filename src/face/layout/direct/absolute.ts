import type { Box as Rectangle } from '../../../drawing/drawing.ts';
import { across, type Box, type Child, down } from './box.ts';
import { resolved } from './lengths.ts';
import { decline } from './unsupported.ts';

/** Lays out a box with `position: absolute` in the padding box that contains it. */
export function placeAbsolute(box: Box, frame: Rectangle): Child {
  const { inset, margin, width: ownWidth, height: ownHeight } = box.style;
  const [top, right, bottom, left] = inset.map((size, side) => resolved(size, side % 2 ? frame.width : frame.height));
  if ((left ?? right) === undefined || (top ?? bottom) === undefined || margin.includes(undefined))
    decline('a box that is placed by where it would have been');
  const room = Math.max(0, frame.width - across(margin) - (left ?? 0) - (right ?? 0));
  const width =
    ownWidth === undefined && left !== undefined && right !== undefined
      ? box.boundedWidth(room)
      : box.shrunkWidth(frame.width, frame.width);
  const fragment =
    ownHeight === undefined && top !== undefined && bottom !== undefined
      ? box.at(width, box.boundedHeight(frame.height - down(margin) - top - bottom))
      : box.fitted(width, frame.height);
  const [marginTop = 0, marginRight = 0, marginBottom = 0, marginLeft = 0] = margin;
  const x = left === undefined ? frame.width - (right ?? 0) - marginRight - width : left + marginLeft;
  const y = top === undefined ? frame.height - (bottom ?? 0) - marginBottom - fragment.height : top + marginTop;
  return { x: frame.x + x, y: frame.y + y, fragment };
}
