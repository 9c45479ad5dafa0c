import { groupBy } from '../../diagnostics/group-by.ts';
import { type Micrometres, MM, type Size } from '../../units/length.ts';
import type { PrintSettings } from '../../units/print-settings.ts';
import { type Frame, framesFor, reachOf } from './frames.ts';
import { type Block, capacityOf, extentOf, footprintOf, type Grid, gridsIn } from './grid.ts';
import { type Axis, areaOf, between, boundsOf, edgesOf, type Rect } from './rect.ts';

interface Packable {
  readonly size: Size;
  /** Between it and its neighbours. Items of one size and gutter share a grid. */
  readonly gutter: Micrometres;
  readonly back?: unknown;
  /** Set on a part of a tiled piece. Those are often printed on other stock, so their pages hold nothing else. */
  readonly part?: unknown;
  /** Items of different sections share no page. */
  readonly section?: number;
}

/** One side of a sheet: its fronts. The backs are their mirror image. */
export interface PackedPage<Item> {
  readonly blocks: readonly Block<Item>[];
  readonly fold?: Axis;
}

interface Draft<Item> {
  readonly frame: Frame;
  /** The full grid that the page was opened for. */
  readonly grid: Grid;
  readonly blocks: Block<Item>[];
  free: Rect[];
}

interface Batch<Item> extends Pick<Packable, 'size' | 'gutter'> {
  readonly isFolded: boolean;
  readonly isTiled: boolean;
  /** Set where its items must lie the same way as others, so that a deck has one grain. */
  readonly isTurned?: boolean;
  readonly items: Item[];
}

/** A page fuller than this takes no guests: a sliver of tokens beside nine cards is not worth its extra cuts. */
const FULL_ENOUGH = 0.7;

/** Between blocks: the reach of each, and a white lane for the cut that parts them. */
export function blockGap(bleed: Micrometres): Micrometres {
  return 2 * reachOf(bleed) + MM;
}

/**
 * Lays out items, each of which must fit a page. Each size fills whole pages of its own; what is left over moves
 * into the room on another page, if it all fits there. Straight cuts always part the blocks of a page. Pages keep the
 * order of their first items, but those with no back come last, where they need the fewest blank backs.
 */
export function pack<Item extends Packable>(items: readonly Item[], settings: PrintSettings): PackedPage<Item>[] {
  const drafts = [...groupBy(items, ({ section }) => section).values()].flatMap((own) => {
    const batches = batchesOf(own, settings.backs === 'fold');
    const [tidy, tight] = [draftPages(batches, settings, false), draftPages(batches, settings, true)];
    return tight.length < tidy.length ? tight : tidy;
  });
  const order = new Map(items.map((item, index) => [item, index]));
  const rankOf = (draft: Draft<Item>): number => {
    const first = draft.blocks[0]?.items[0];
    return ((first && order.get(first)) ?? 0) + (hasBacks(draft) ? 0 : items.length);
  };
  return drafts
    .map((draft) => ({ draft, rank: rankOf(draft) }))
    .sort((a, b) => a.rank - b.rank)
    .map(({ draft }) => positioned(draft, settings.paper));
}

export function hasBacks(page: PackedPage<Packable>): boolean {
  return page.blocks.some((block) => block.items.some(hasBack));
}

function hasBack(item: Packable): boolean {
  return item.back !== undefined;
}

/** With `maySplit`, leftovers may fill several gaps of a page, which is harder to cut but can save a sheet. */
function draftPages<Item extends Packable>(
  batches: readonly Batch<Item>[],
  settings: PrintSettings,
  maySplit: boolean,
): Draft<Item>[] {
  const gap = blockGap(settings.bleed);
  const drafts: Draft<Item>[] = [];
  for (const batch of batches) {
    const { frame, grid } = bestGrid(batch, settings);
    const perPage = capacityOf(grid);
    const leftOver = batch.items.slice(batch.items.length - (batch.items.length % perPage));
    const isTurned = batch.items.length > perPage ? grid.isTurned : undefined;
    const isLodged = !batch.isTiled && lodge({ ...batch, items: leftOver, isTurned }, drafts, gap, maySplit);
    const ownCount = batch.items.length - (isLodged ? leftOver.length : 0);
    for (let first = 0; first < ownCount; first += perPage) {
      const draft = openPage(frame, grid, batch.items.slice(first, first + perPage), gap);
      drafts.push(batch.isTiled ? { ...draft, free: [] } : draft);
    }
  }
  return drafts;
}

/** Large pieces go first, and small ones fill their gaps. Folded pages go before all: any piece may join them. */
function batchesOf<Item extends Packable>(items: readonly Item[], folds: boolean): Batch<Item>[] {
  const batches = new Map<string, Batch<Item>>();
  for (const item of [...items.filter(hasBack), ...items.filter((each) => !hasBack(each))]) {
    const { size, gutter } = item;
    const isFolded = folds && hasBack(item);
    const isTiled = item.part !== undefined;
    const key = `${size.width} ${size.height} ${gutter} ${isFolded} ${isTiled}`;
    const batch = batches.get(key) ?? { size, gutter, isFolded, isTiled, items: [] };
    batches.set(key, batch);
    batch.items.push(item);
  }
  return [...batches.values()].sort(
    (a, b) => Number(b.isFolded) - Number(a.isFolded) || areaOf(b.size) - areaOf(a.size),
  );
}

/** The fewest pages; of equals, upright pieces; then the most to a page. */
function bestGrid(batch: Batch<unknown>, { paper, bleed }: PrintSettings): { frame: Frame; grid: Grid } {
  const pagesOf = (grid: Grid): number => Math.ceil(batch.items.length / capacityOf(grid));
  const [best] = framesFor(batch.size, paper, bleed, batch.isFolded)
    .flatMap((frame) => gridsIn(frame.area, batch.size, batch.gutter).map((grid) => ({ frame, grid })))
    .filter(({ grid }) => capacityOf(grid) > 0)
    .sort(
      ({ grid: a }, { grid: b }) =>
        pagesOf(a) - pagesOf(b) || Number(a.isTurned) - Number(b.isTurned) || capacityOf(b) - capacityOf(a),
    );
  if (!best) throw new Error('a piece larger than the page was not tiled');
  return best;
}

function openPage<Item>(frame: Frame, grid: Grid, items: readonly Item[], gap: Micrometres): Draft<Item> {
  const block = { grid, x: frame.area.x, y: frame.area.y, items };
  const isFull = items.length === capacityOf(grid) && areaOf(extentOf(grid)) > FULL_ENOUGH * areaOf(frame.area);
  return { frame, grid, blocks: [block], free: isFull ? [] : roomAround(block, frame.area, gap) };
}

/** Puts all of a batch into the free room of one page, if any has enough. */
function lodge<Item extends Packable>(
  batch: Batch<Item>,
  drafts: readonly Draft<Item>[],
  gap: Micrometres,
  maySplit: boolean,
): boolean {
  const wanted = batch.items.length;
  const roomOn = ({ free }: Draft<Item>): number =>
    free
      .map((area) => capacityOf(gridFor(batch, area, wanted)))
      .reduce((a, b) => (maySplit ? a + b : Math.max(a, b)), 0);
  const hosts = drafts.filter((draft) => roomOn(draft) >= wanted);
  const needsBacks = batch.items.some(hasBack);
  const host = hosts.find((draft) => hasBacks(draft) === needsBacks) ?? hosts[0];
  if (host) fill(host, batch, gap);
  return host !== undefined;
}

/** Puts a batch on a page, in as few blocks as it can. */
function fill<Item>(draft: Draft<Item>, batch: Batch<Item>, gap: Micrometres): void {
  const waiting = [...batch.items];
  const heldBy = (area: Rect): number => Math.min(waiting.length, capacityOf(gridFor(batch, area, waiting.length)));
  const roomiestFirst = draft.free.toSorted((a, b) => heldBy(b) - heldBy(a) || a.y - b.y);
  draft.free = roomiestFirst.flatMap((area) => {
    if (heldBy(area) === 0) return [area];
    const grid = gridFor(batch, area, waiting.length);
    const block = { grid, x: area.x, y: area.y, items: waiting.splice(0, capacityOf(grid)) };
    draft.blocks.push(block);
    return roomAround(block, area, gap);
  });
}

function gridFor(batch: Batch<unknown>, area: Rect, wanted: number): Grid {
  const [upright, turned] = gridsIn(area, batch.size, batch.gutter);
  if (batch.isTurned !== undefined) return batch.isTurned ? turned : upright;
  return capacityOf(upright) >= Math.min(wanted, capacityOf(turned)) ? upright : turned;
}

/** What stays free of an area with a block in its corner: the ends of the block's rows, and all below it. */
function roomAround(block: Block<unknown>, area: Rect, gap: Micrometres): Rect[] {
  const whole = edgesOf(area);
  const room: Rect[] = [];
  let top = whole.top;
  for (const { right, bottom } of footprintOf(block).map(edgesOf)) {
    room.push(between({ left: right + gap, top, right: whole.right, bottom }));
    top = bottom + gap;
  }
  room.push(between({ ...whole, top }));
  return room.filter(({ width, height }) => width > 0 && height > 0);
}

/** Centres a page as if its grid were full, so that slots never move. On a folded page it lies against the fold. */
function positioned<Item>({ frame, grid, blocks }: Draft<Item>, paper: Size): PackedPage<Item> {
  const { area, fold } = frame;
  const used = boundsOf([{ ...area, ...extentOf(grid) }, ...blocks.flatMap(footprintOf)]);
  const shift = (along: 'x' | 'y', side: keyof Size, isToFold: boolean): Micrometres => {
    const slack = area[side] - used[side];
    const toCentre = Math.floor((paper[side] - used[side]) / 2) - area[along];
    return isToFold ? slack : Math.min(slack, Math.max(0, toCentre));
  };
  const [dx, dy] = [shift('x', 'width', fold === 'vertical'), shift('y', 'height', fold === 'horizontal')];
  return { fold, blocks: blocks.map((block) => ({ ...block, x: block.x + dx, y: block.y + dy })) };
}
