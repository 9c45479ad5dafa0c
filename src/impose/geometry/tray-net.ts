import { type Micrometres, MM, type Size } from '../../units/length.ts';
import { type Corner, edgesOf, type Rect, type Segment, type Sides, segment } from './rect.ts';

/** One half of a two-piece box, flat and seen from outside: a floor, four walls, and a tab at each end of two of them. */
interface TrayNet {
  readonly size: Size;
  readonly floor: Rect;
  readonly walls: Readonly<Record<keyof Sides, Rect>>;
  /** Each from one end of its hinge to the other. */
  readonly tabs: readonly (readonly Corner[])[];
  /** Clockwise. */
  readonly outline: readonly Corner[];
  readonly folds: readonly Segment[];
}

export function trayNet({ width, height }: Size, depth: Micrometres): TrayNet {
  const floor = { x: depth, y: depth, width, height };
  const { left, top, right, bottom } = edgesOf(floor);
  const [farX, farY] = [right + depth, bottom + depth];
  const length = Math.min(20 * MM, depth, Math.floor(width * 0.45));
  // The wedge that this leaves beside the next wall lets a knife in, and keeps the tab off the floor.
  const taper = Math.min(2 * MM, Math.floor(depth / 5));
  const tab = (from: Micrometres, to: Micrometres, y: Micrometres, reach: Micrometres): Corner[] => {
    const inward = Math.sign(to - from) * taper;
    return [
      [from, y],
      [from + inward, y + reach],
      [to - inward, y + reach],
      [to, y],
    ];
  };
  const tabs = [
    tab(0, left, top, -length),
    tab(right, farX, top, -length),
    tab(farX, right, bottom, length),
    tab(left, 0, bottom, length),
  ] as const;
  return {
    size: { width: farX, height: farY },
    floor,
    walls: {
      left: { ...floor, x: 0, width: depth },
      top: { ...floor, y: 0, height: depth },
      right: { ...floor, x: right, width: depth },
      bottom: { ...floor, y: bottom, height: depth },
    },
    tabs,
    outline: [
      ...tabs[0],
      ...segment(left, 0, right, 0),
      ...tabs[1],
      ...tabs[2],
      ...segment(right, farY, left, farY),
      ...tabs[3],
    ],
    folds: [
      segment(0, top, farX, top),
      segment(0, bottom, farX, bottom),
      segment(left, top, left, bottom),
      segment(right, top, right, bottom),
    ],
  };
}
