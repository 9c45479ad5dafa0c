import type { Micrometres, Size } from '../../units/length.ts';
import type { BackMode } from '../../units/print-settings.ts';
import { frontHalf } from './frames.ts';
import { cellOf, neighboursOf } from './grid.ts';
import type { PackedPage } from './pack.ts';
import { type Axis, intersection, mirrored, moved, outset, type Rect, rectOf } from './rect.ts';

/** Clockwise, in degrees. */
export type Turn = 0 | 90 | 180 | 270;

/** Where one side of one item lies on a page. */
export interface Slot<Item> {
  readonly item: Item;
  /** Which of its page's blocks it lies in. */
  readonly block: number;
  readonly side: 'front' | 'back';
  readonly trim: Rect;
  /** How far its art may reach: halfway to a neighbour, and the whole bleed where it has none. */
  readonly clip: Rect;
  /** Its trim and half the gutter all round. */
  readonly cell: Rect;
  readonly turn: Turn;
}

const TURN_OF_BACK: Record<Axis, Record<Turn, Turn>> = {
  vertical: { 0: 0, 90: 270, 180: 180, 270: 90 },
  horizontal: { 0: 180, 90: 90, 180: 0, 270: 270 },
};

export function frontSlots<Item>(page: PackedPage<Item>, paper: Size): Slot<Item>[] {
  const limit = page.fold ? frontHalf(paper, page.fold) : rectOf(paper);
  const outward = page.reach;
  return page.blocks.flatMap((block, at) => {
    const inward = Math.min(outward, Math.floor(block.grid.gutter / 2));
    const reach = (hasNeighbour: boolean): Micrometres => (hasNeighbour ? inward : outward);
    return block.items.map((item, index): Slot<Item> => {
      const trim = cellOf(block, index);
      const { left, top, right, bottom } = neighboursOf(block, index);
      const clip = outset(trim, { left: reach(left), top: reach(top), right: reach(right), bottom: reach(bottom) });
      return {
        item,
        block: at,
        side: 'front',
        trim,
        cell: outset(trim, block.grid.gutter / 2),
        clip: intersection(clip, limit),
        turn: block.grid.isTurned ? 90 : 0,
      };
    });
  });
}

/** The slot that lies behind a front once the paper is flipped or folded, with the same edge of the piece on top. */
export function slotBehind<Item>(front: Slot<Item>, axis: Axis, paper: Size, offset = { x: 0, y: 0 }): Slot<Item> {
  const behind = (rect: Rect): Rect => moved(mirrored(rect, axis, paper), offset.x, offset.y);
  const turn = TURN_OF_BACK[axis][front.turn];
  return {
    item: front.item,
    block: front.block,
    side: 'back',
    trim: behind(front.trim),
    cell: behind(front.cell),
    clip: behind(front.clip),
    turn,
  };
}

/** A printer flips the sheet about the edge that its setting names. */
export function flipAxis(paper: Size, backs: BackMode): Axis {
  const isPortrait = paper.height >= paper.width;
  return isPortrait === (backs === 'duplex-short') ? 'horizontal' : 'vertical';
}
