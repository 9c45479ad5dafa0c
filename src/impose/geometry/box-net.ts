import { type Micrometres, MM, type Size } from '../../units/length.ts';
import { type Corner, edgesOf, type Rect, type Segment, segment } from './rect.ts';

type PanelName = 'left' | 'front' | 'right' | 'back' | 'lid' | 'bottom';
type FlapName = 'seam' | 'floor' | 'tuck' | 'leftTop' | 'rightTop' | 'leftBottom' | 'rightBottom';

/**
 * A tuck box, flat and seen from outside. The bottom is glued shut, which holds a heavy deck and needs less paper.
 *
 *               tuck
 *     leftTop    lid    rightTop   (notch)
 *      left     front    right      back     seam
 *   leftBottom  bottom rightBottom  floor
 */
interface BoxNet {
  readonly size: Size;
  readonly panels: Readonly<Record<PanelName, Rect>>;
  /** Each flap's corners, clockwise, from one end of its hinge to the other. */
  readonly flaps: Readonly<Record<FlapName, readonly Corner[]>>;
  /** The thumb notch is the lower half of this circle. */
  readonly notch: Rect;
  /** The whole outline, clockwise. */
  readonly outline: readonly Corner[];
  readonly folds: readonly Segment[];
}

/** Steps in a quarter circle: at these radii, each is within 0.03 mm of the curve. */
const ARC_STEPS = 12;

export function boxNet({ width, height }: Size, depth: Micrometres): BoxNet {
  const share = (length: Micrometres, part: number): Micrometres => Math.floor(length * part);
  const tuck = Math.min(15 * MM, share(height, 0.4));
  const seam = Math.min(12 * MM, share(depth, 0.9));
  const dust = Math.min(20 * MM, share(depth, 0.9), share(width, 0.45));
  const ease = Math.min(MM, share(Math.min(width, depth), 0.1));
  const radius = Math.min(9 * MM, share(width, 0.2), share(tuck, 0.65));

  const wall = (x: Micrometres, across: Micrometres): Rect => ({ x, y: tuck + depth, width: across, height });
  const panels = {
    left: wall(0, depth),
    front: wall(depth, width),
    right: wall(depth + width, depth),
    back: wall(2 * depth + width, width),
    lid: { x: depth, y: tuck, width, height: depth },
    bottom: { x: depth, y: tuck + depth + height, width, height: depth },
  };
  const [left, front, right] = [sidesOf(panels.left), sidesOf(panels.front), sidesOf(panels.right)];
  const [back, lid, bottom] = [sidesOf(panels.back), sidesOf(panels.lid), sidesOf(panels.bottom)];
  const dustTaper = Math.min(3 * MM, share(depth, 0.2));
  const flaps = {
    leftTop: taperedFlap(left.top, dust, dustTaper),
    tuck: tuckFlap(panels.lid, tuck, ease),
    rightTop: taperedFlap(right.top, dust, dustTaper),
    seam: taperedFlap(back.right, seam, Math.min(4 * MM, share(height, 0.2))),
    floor: taperedFlap(back.bottom, depth - ease, 2 * ease),
    rightBottom: taperedFlap(right.bottom, dust, dustTaper),
    leftBottom: taperedFlap(left.bottom, dust, dustTaper),
  };
  const notchCentre: Corner = [panels.back.x + share(width, 0.5), panels.back.y];
  return {
    size: { width: 2 * (width + depth) + seam, height: tuck + height + 2 * depth },
    panels,
    flaps,
    notch: { x: notchCentre[0] - radius, y: notchCentre[1] - radius, width: 2 * radius, height: 2 * radius },
    outline: [
      ...flaps.leftTop,
      ...flaps.tuck,
      ...flaps.rightTop,
      ...arc(notchCentre, radius, 180, 0),
      ...flaps.seam,
      ...flaps.floor,
      ...flaps.rightBottom,
      ...bottom.bottom,
      ...flaps.leftBottom,
    ],
    folds: [
      ...[left, front, right].flatMap((panel) => [panel.top, panel.right, panel.bottom]),
      back.right,
      back.bottom,
      lid.top,
    ],
  };
}

/** Each side runs clockwise. */
function sidesOf(rect: Rect): Record<'top' | 'right' | 'bottom', Segment> {
  const { left, top, right, bottom } = edgesOf(rect);
  return {
    top: segment(left, top, right, top),
    right: segment(right, top, right, bottom),
    bottom: segment(right, bottom, left, bottom),
  };
}

function taperedFlap([from, to]: Segment, length: Micrometres, taper: Micrometres): Corner[] {
  const [dx, dy] = [Math.sign(to[0] - from[0]), Math.sign(to[1] - from[1])];
  const tip = ([x, y]: Corner, along: Micrometres): Corner => [
    x + dy * length + dx * along,
    y - dx * length + dy * along,
  ];
  return [from, tip(from, taper), tip(to, -taper), to];
}

/** A little narrower than the lid, with round corners, so that it slides in. */
function tuckFlap(lid: Rect, length: Micrometres, ease: Micrometres): Corner[] {
  const { left, top, right } = edgesOf(lid);
  const radius = Math.floor(Math.min(length * 0.7, lid.width / 4));
  const y = top - length + radius;
  return [
    [left, top],
    ...arc([left + ease + radius, y], radius, 180, 270),
    ...arc([right - ease - radius, y], radius, 270, 360),
    [right, top],
  ];
}

function arc([x, y]: Corner, radius: Micrometres, from: number, to: number): Corner[] {
  const steps = (Math.abs(to - from) / 90) * ARC_STEPS;
  return Array.from({ length: steps + 1 }, (_, step) => {
    const angle = ((from + ((to - from) * step) / steps) * Math.PI) / 180;
    return [x + Math.round(radius * Math.cos(angle)), y + Math.round(radius * Math.sin(angle))];
  });
}
