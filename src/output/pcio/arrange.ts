// Finds the one scale at which everything lies on the table, so that cards still fit their board.
import type { Box } from '../../drawing/drawing.ts';

export type RoomSize = Pick<Box, 'width' | 'height'>;

interface Arrangement {
  readonly scale: number;
  /** In the order of the rooms. */
  readonly places: readonly Box[];
}

const STEP = 0.98;

/** The largest scale, from `most` down to `least`, at which all the rooms fit in the area. */
export function arrange(
  roomsAt: (scale: number) => readonly RoomSize[],
  areaAt: (scale: number) => Box,
  { most, least }: { readonly most: number; readonly least: number },
): Arrangement | undefined {
  for (let scale = most; scale >= least; scale *= STEP) {
    const places = packed(roomsAt(scale), areaAt(scale));
    if (places) return { scale, places };
  }
  return undefined;
}

/** Tallest first, each as far up and then as far left as it goes. Rooms of one size keep their order, and so lie together. */
function packed(rooms: readonly RoomSize[], area: Box): Box[] | undefined {
  if (rooms.reduce((sum, { width, height }) => sum + width * height, 0) > area.width * area.height) return undefined;
  /** How far down each column of pixels is taken. */
  const taken = new Uint16Array(area.width);
  const places: Box[] = [];
  for (const [index, { width, height }] of [...rooms.entries()].sort(([, a], [, b]) => b.height - a.height)) {
    let best = { x: 0, y: Number.POSITIVE_INFINITY };
    for (let x = 0; x + width <= area.width; x += 1) {
      if (x > 0 && taken[x] === taken[x - 1]) continue;
      const y = Math.max(...taken.subarray(x, x + width));
      if (y < best.y) best = { x, y };
    }
    if (best.y + height > area.height) return undefined;
    taken.fill(best.y + height, best.x, best.x + width);
    places[index] = { x: area.x + best.x, y: area.y + best.y, width, height };
  }
  return places;
}
