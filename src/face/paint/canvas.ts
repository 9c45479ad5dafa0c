import type { Box, Drawing, DrawNode } from '../../drawing/drawing.ts';
import type { PlacedBox, PlacedFragment } from '../layout/place.ts';
import type { Sides } from '../layout/used-style.ts';
import type { Trim } from '../trim.ts';
import type { Decoration } from './satori.ts';

/** What painting one face needs. */
export interface Canvas {
  readonly trim: Trim;
  readonly bleed: number;
  /** The picture that a `url()` names. */
  picture(url: string): Drawing;
  /** What to stamp for a picture: a copy that goes into the cache as its key alone. */
  standIn(drawing: Drawing): Drawing;
  /** satori's drawing of a decoration, with the box's corner at the origin. */
  decoration(wanted: Decoration, placed: PlacedBox): readonly DrawNode[];
  /** Which box or text each node is of, for the check that nothing is hidden. */
  readonly owners: Map<DrawNode, PlacedBox | PlacedFragment>;
}

/** Whether low ink prints it as it is. */
export function isKept(placed: PlacedBox | undefined): boolean {
  return placed !== undefined && (placed.styled.keepsInk || isKept(placed.parent));
}

export function inside({ x, y, width, height }: Box, by: Sides): Box {
  return {
    x: x + by[3],
    y: y + by[0],
    width: Math.max(0, width - by[3] - by[1]),
    height: Math.max(0, height - by[0] - by[2]),
  };
}

export function outside({ x, y, width, height }: Box, [top, right, bottom, left]: Sides): Box {
  return { x: x - left, y: y - top, width: width + left + right, height: height + top + bottom };
}

export function mapSides<From, To>(sides: Sides<From>, change: (side: From, index: 0 | 1 | 2 | 3) => To): Sides<To> {
  return [change(sides[0], 0), change(sides[1], 1), change(sides[2], 2), change(sides[3], 3)];
}
