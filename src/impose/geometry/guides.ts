import { type Micrometres, MM, type Size } from '../../units/length.ts';
import { frontHalf } from './frames.ts';
import { cellOf, footprintOf, neighboursOf } from './grid.ts';
import type { PackedPage } from './pack.ts';
import {
  between,
  type Corner,
  contains,
  edgesOf,
  outset,
  overlaps,
  pointAt,
  type Rect,
  rectOf,
  type Segment,
  type Sides,
  segment,
} from './rect.ts';

const LONGEST_ARM: Micrometres = 2 * MM;
const SIDES = ['left', 'top', 'right', 'bottom'] as const;

/**
 * A cross at every corner, which survives the first cut, and a line from each outer corner to the edge of the page.
 * A line that would run into other pieces stops at the end of its own bleed.
 */
export function guidesOf(page: PackedPage<{ hasGuides: boolean }>, paper: Size): Segment[] {
  const limit = edgesOf(page.fold ? frontHalf(paper, page.fold) : rectOf(paper));
  const { reach } = page;
  const obstacles = page.blocks.flatMap(footprintOf).map((rect) => outset(rect, reach));
  const guides = new Map<string, Segment>();
  const add = (guide: Segment): unknown => guides.set(guide.join(), guide);
  for (const block of page.blocks) {
    const { width, height } = block.grid.cell;
    const arm = Math.min(LONGEST_ARM, Math.floor(Math.min(width, height) / 12));
    for (const [index, item] of block.items.entries()) {
      if (!item.hasGuides) continue;
      const trim = edgesOf(cellOf(block, index));
      const neighbours = neighboursOf(block, index);
      for (const side of SIDES) {
        for (const [x, y] of endsOf(trim, side)) {
          add(isUpOrDown(side) ? segment(x, y - arm, x, y + arm) : segment(x - arm, y, x + arm, y));
          if (!neighbours[side]) add(lineOutward([x, y], side, reach, limit, obstacles));
        }
      }
    }
  }
  return [...guides.values()].filter(([from, to]) => from !== to);
}

function isUpOrDown(side: keyof Sides): boolean {
  return side === 'top' || side === 'bottom';
}

function endsOf(trim: Sides, side: keyof Sides): Segment {
  return isUpOrDown(side)
    ? segment(trim.left, trim[side], trim.right, trim[side])
    : segment(trim[side], trim.top, trim[side], trim.bottom);
}

function lineOutward(from: Corner, side: keyof Sides, reach: Micrometres, limit: Sides, obstacles: Rect[]): Segment {
  const [x, y] = from;
  const at = (place: Micrometres): Corner => (isUpOrDown(side) ? [x, place] : [place, y]);
  const start = isUpOrDown(side) ? y : x;
  const bleedEnd =
    side === 'left' || side === 'top' ? Math.max(limit[side], start - reach) : Math.min(limit[side], start + reach);
  const [[x1, y1], [x2, y2]] = [at(bleedEnd), at(limit[side])];
  const beyond = { left: Math.min(x1, x2), top: Math.min(y1, y2), right: Math.max(x1, x2), bottom: Math.max(y1, y2) };
  if (!obstacles.some((obstacle) => overlaps(obstacle, between(beyond)))) return [from, at(limit[side])];
  // Along the foot of a fuller row, the line would lie on the edge of its pieces.
  const isOnPieces = obstacles.some((obstacle) => contains(outset(obstacle, -reach), pointAt(at(bleedEnd))));
  return [from, isOnPieces ? from : at(bleedEnd)];
}
