import { groupBy } from '../../diagnostics/group-by.ts';
import { type Micrometres, MM, type Size } from '../../units/length.ts';
import { sum } from '../../units/numbers.ts';
import type { PrintSettings } from '../../units/print-settings.ts';
import { DRIFT, framesFor, type PageFrame, printableArea, reachOf } from './frames.ts';
import { capacityOf, extentOf, footprintOf, type Grid, gridsIn, type PieceBlock } from './grid.ts';
import { type Axis, areaOf, between, boundsOf, edgesOf, intersection, outset, type Rect } from './rect.ts';

interface Packable {
  readonly size: Size;
  /** Between it and its neighbours. Items of one size and gutter share a grid. */
  readonly gutter: Micrometres;
  readonly back?: unknown;
  /** Set on a part of a tiled piece. Those are often printed on other stock, so their pages hold nothing else. */
  readonly part?: unknown;
  /** Items of different sections share no page. */
  readonly section?: number;
  /** Only items with the same one lie in one block. */
  readonly company?: string;
  /** It lies this far inside the printable area, if it fits there. */
  readonly margin?: Micrometres;
  /** Items with the same one lie the same way, and on one page if one can hold them all. */
  readonly deck?: string;
  /** A bit for each first game that needs it, that with the fewest players lowest. */
  readonly needs?: number;
}

/** One side of a sheet: its fronts. The backs are their mirror image. */
export interface PackedPage<Item> {
  readonly blocks: readonly PieceBlock<Item>[];
  readonly fold?: Axis;
  /** How far art reaches beyond each block. */
  readonly reach: Micrometres;
}

interface Draft<Item> {
  readonly frame: PageFrame;
  /** The full grid that the page was opened for. */
  readonly grid: Grid;
  readonly blocks: PieceBlock<Item>[];
  free: Rect[];
  needs: number;
}

interface Batch<Item> extends Pick<Packable, 'size' | 'gutter' | 'margin'> {
  /** All of a page that its margin leaves. */
  readonly bounds: Rect;
  readonly isFolded: boolean;
  readonly isTiled: boolean;
  /** Set where its items must lie the same way as others, so that a deck has one grain. */
  readonly isTurned?: boolean;
  /** Each lies on one page. Most hold one item. */
  readonly bundles: Item[][];
}

/** One way to fill the pages. */
interface Method {
  /** Leftovers may fill several gaps of a page, which is harder to cut. */
  readonly maySplit?: boolean;
  /** They may fill the gaps of several pages, and blocks have only the bleed that drift needs. */
  readonly isTight?: boolean;
}

/** The tidiest first. A later one is used only where it saves paper. */
const METHODS: readonly Method[] = [{}, { maySplit: true }, { maySplit: true, isTight: true }];
/** Bundles of a lower stage are all placed first. */
const STAGINGS = [(needs: number): number => Number(needs === 0), rankOfNeeds];
/** A sheet of a first game is printed by everyone, and one of the whole kit by few. */
const FIRST_GAME_WEIGHT = 3;

/** A page fuller than this takes no guests: a sliver of tokens beside nine cards is not worth its extra cuts. */
const FULL_ENOUGH = 0.7;
/** Fewer of a deck on one sheet would be known by that sheet's drift. */
const FEWEST_OF_A_DECK = 3;
const MOST_HOSTS_OF_A_BATCH = 50;
/** Leftovers that are spread wider than this are too hard to find. */
const MOST_PAGES_FOR_LEFTOVERS = 3;

/** Between blocks: the reach of each, and a white lane for the cut that parts them. */
export function blockGap(bleed: Micrometres): Micrometres {
  return gapFor(reachOf(bleed));
}

function gapFor(reach: Micrometres): Micrometres {
  return 2 * reach + MM;
}

/**
 * Lays out items, each of which must fit a page. Each size fills whole pages of its own; what is left over moves
 * into the room on other pages, if it all fits there. Straight cuts always part the blocks of a page. Pages with no
 * back come last. Before and among those, what a first game needs comes first, and then the items' own order.
 */
export function pack<Item extends Packable>(items: readonly Item[], settings: PrintSettings): PackedPage<Item>[] {
  const order = new Map(items.map((item, index) => [item, index]));
  const grains = grainsOf(items, settings);
  const stagings = items.some(({ needs }) => needs !== items[0]?.needs) ? [undefined, ...STAGINGS] : [undefined];
  const pages = [...groupBy(items, ({ section }) => section).values()].flatMap((own) => {
    const bundles = bundlesOf(own, grains);
    const orders = stagings.map((stageOf) =>
      [...groupBy(bundles, (bundle) => stageOf?.(needsOf(bundle))).values()].flatMap((stage) =>
        batchesOf(stage, grains, settings),
      ),
    );
    const attempts = METHODS.flatMap((method) =>
      orders.map((batches) => {
        const reach = method.isTight ? Math.max(DRIFT, settings.bleed) : reachOf(settings.bleed);
        const drafts = draftPages(batches, settings, method, gapFor(reach));
        return { drafts, reach, cost: costOf(drafts) };
      }),
    );
    const { drafts, reach } = attempts.reduce((best, other) => (other.cost < best.cost ? other : best));
    return drafts.map((draft) => {
      const first = draft.blocks[0]?.items[0];
      const page = positioned(draft, settings.paper, draft.blocks.length > 1 ? reach : reachOf(settings.bleed));
      return {
        page,
        isBare: Number(!hasBacks(page)),
        rank: rankOfNeeds(draft.needs),
        at: (first && order.get(first)) ?? 0,
      };
    });
  });
  return pages.sort((a, b) => a.isBare - b.isBare || a.rank - b.rank || a.at - b.at).map(({ page }) => page);
}

/** Lower where fewer players need it, and of those where more games do. What no first game needs is last. */
function rankOfNeeds(needs: number): number {
  return needs === 0 ? Number.MAX_SAFE_INTEGER : 32 * Math.log2(needs & -needs) - bitsIn(needs);
}

function bitsIn(mask: number): number {
  return mask === 0 ? 0 : 1 + bitsIn(mask & (mask - 1));
}

function needsOf(items: readonly Packable[]): number {
  return items.reduce((mask, { needs = 0 }) => mask | needs, 0);
}

/** In sheets: those of the whole, and the mean of the first games. */
function costOf(drafts: readonly Draft<Packable>[]): number {
  const games = bitsIn(drafts.reduce((mask, { needs }) => mask | needs, 0));
  return drafts.length + (FIRST_GAME_WEIGHT * sum(drafts.map(({ needs }) => bitsIn(needs)))) / Math.max(1, games);
}

export function hasBacks(page: Pick<PackedPage<Packable>, 'blocks'>): boolean {
  return page.blocks.some((block) => block.items.some(hasBack));
}

function hasBack(item: Packable): boolean {
  return item.back !== undefined;
}

function shapeOf(item: Packable, { backs, paper }: PrintSettings): Omit<Batch<never>, 'bundles'> {
  const { size, gutter, margin = 0, part } = item;
  const isFolded = backs === 'fold' && hasBack(item);
  return { size, gutter, margin, bounds: boundsFor(item, paper), isFolded, isTiled: part !== undefined };
}

/** Equal for items that can share a grid. */
function gridKeyOf(item: Packable, { backs }: PrintSettings): string {
  const { size, gutter, part } = item;
  return `${size.width} ${size.height} ${gutter} ${backs === 'fold' && hasBack(item)} ${part !== undefined}`;
}

function boundsFor({ margin = 0 }: Packable, paper: Size): Rect {
  return outset(printableArea(paper), -margin);
}

/** For each item of a deck, the grid that suits everything of its size. */
function grainsOf(items: readonly Packable[], settings: PrintSettings): Map<Packable, Grid> {
  const grains = new Map<Packable, Grid>();
  if (!items.some(({ deck }) => deck !== undefined)) return grains;
  for (const alike of groupBy(items, (item) => gridKeyOf(item, settings)).values()) {
    const inDecks = alike.filter(({ deck }) => deck !== undefined);
    for (const own of groupBy(inDecks, ({ margin }) => margin).values()) {
      if (!own[0]) continue;
      const { grid } = bestGrid(shapeOf(own[0], settings), alike.length, settings);
      for (const item of own) grains.set(item, grid);
    }
  }
  return grains;
}

/** In the order to place them. */
function bundlesOf<Item extends Packable>(items: readonly Item[], grains: ReadonlyMap<Packable, Grid>): Item[][] {
  const bundles: Item[][] = [];
  const decks = new Map(
    [...groupBy(items, (item) => grains.get(item))].map(([grid, own]) => [grid, groupBy(own, ({ deck }) => deck)]),
  );
  for (const item of items) {
    const grid = grains.get(item);
    const deck = grid && decks.get(grid)?.get(item.deck);
    if (!deck || deck.length > capacityOf(grid)) bundles.push([item]);
    else if (deck[0] === item) bundles.push(deck);
  }
  return bundles
    .map((bundle) => ({ bundle, rank: rankOfNeeds(needsOf(bundle)), isBare: Number(!bundle.some(hasBack)) }))
    .sort((a, b) => a.rank - b.rank || a.isBare - b.isBare)
    .map(({ bundle }) => bundle);
}

function draftPages<Item extends Packable>(
  batches: readonly Batch<Item>[],
  settings: PrintSettings,
  method: Method,
  gap: Micrometres,
): Draft<Item>[] {
  const drafts: Draft<Item>[] = [];
  const roomy: Draft<Item>[] = [];
  for (const batch of batches) {
    const count = sum(batch.bundles.map(({ length }) => length));
    const { frame, grid } = bestGrid(batch, count, settings);
    const perPage = capacityOf(grid);
    const isTurned = count > perPage ? grid.isTurned : batch.isTurned;
    const opened: Draft<Item>[] = [];
    for (const load of loadsOf(batch.bundles, perPage)) {
      const items = load.flat();
      const mayLodge = !batch.isTiled && (items.length < perPage || method.isTight);
      if (mayLodge && lodge({ ...batch, bundles: load, isTurned }, roomy, gap, method)) continue;
      opened.push(openPage(frame, grid, items, gap));
    }
    for (const draft of opened) {
      drafts.push(draft);
    }
    // A batch's pages are all alike, but for its last few.
    if (!batch.isTiled) roomy.push(...opened.filter(({ free }) => free.length > 0).slice(-MOST_HOSTS_OF_A_BATCH));
  }
  return drafts;
}

/** Large pieces go first, and small ones fill their gaps. Folded pages go before all: any piece may join them. */
function batchesOf<Item extends Packable>(
  bundles: readonly Item[][],
  grains: ReadonlyMap<Packable, Grid>,
  settings: PrintSettings,
): Batch<Item>[] {
  const keyOf = ([item]: readonly Item[]): string =>
    item ? `${gridKeyOf(item, settings)} ${item.company} ${item.margin}` : '';
  return [...groupBy(bundles, keyOf).values()]
    .flatMap((own): Batch<Item>[] => {
      const [first, ofDeck] = [own[0]?.[0], own.find(([item]) => item?.deck !== undefined)?.[0]];
      return first
        ? [{ ...shapeOf(first, settings), bundles: own, isTurned: ofDeck && grains.get(ofDeck)?.isTurned }]
        : [];
    })
    .sort((a, b) => Number(b.isFolded) - Number(a.isFolded) || areaOf(b.size) - areaOf(a.size));
}

/** A page's worth at a time. Each bundle joins the first that has room for all of it. */
function loadsOf<Item extends Packable>(bundles: readonly Item[][], perPage: number): Item[][][] {
  const loads: { bundles: Item[][]; room: number }[] = [];
  let open: typeof loads = [];
  for (const bundle of bundles) {
    const load = open.find(({ room }) => room >= bundle.length) ?? { bundles: [], room: perPage };
    if (load.bundles.push(bundle) === 1) {
      loads.push(load);
      open.push(load);
    }
    load.room -= bundle.length;
    if (load.room <= 0) open = open.filter((other) => other !== load);
  }
  const [before, last] = [loads.at(-2)?.bundles ?? [], loads.at(-1)?.bundles ?? []];
  const deck = last.at(-1)?.[0]?.deck;
  while (deck !== undefined && last.flat().length < perPage) {
    const [kept = [], left = []] = [before, last].map((load) => load.filter(([item]) => item?.deck === deck));
    if (left.length >= FEWEST_OF_A_DECK || kept.length <= FEWEST_OF_A_DECK) break;
    last.unshift(...before.splice(before.indexOf(kept.at(-1) ?? []), 1));
  }
  return loads.map((load) => load.bundles);
}

/** The fewest pages; of equals, upright pieces; then the most to a page. */
function bestGrid(
  batch: Omit<Batch<unknown>, 'bundles'>,
  count: number,
  { paper, bleed }: PrintSettings,
): { frame: PageFrame; grid: Grid } {
  const pagesOf = (grid: Grid): number => Math.ceil(count / capacityOf(grid));
  const [best] = framesFor(batch.size, paper, Math.max(bleed, batch.margin ?? 0), batch.isFolded)
    .flatMap((frame) => gridsIn(frame.area, batch.size, batch.gutter).map((grid) => ({ frame, grid })))
    .filter(({ grid }) => capacityOf(grid) > 0 && grid.isTurned === (batch.isTurned ?? grid.isTurned))
    .sort(
      ({ grid: a }, { grid: b }) =>
        pagesOf(a) - pagesOf(b) || Number(a.isTurned) - Number(b.isTurned) || capacityOf(b) - capacityOf(a),
    );
  if (!best) throw new Error('a piece larger than the page was not tiled');
  return best;
}

function openPage<Item extends Packable>(
  frame: PageFrame,
  grid: Grid,
  items: readonly Item[],
  gap: Micrometres,
): Draft<Item> {
  const block = { grid, x: frame.area.x, y: frame.area.y, items };
  const isFull = items.length === capacityOf(grid) && areaOf(extentOf(grid)) > FULL_ENOUGH * areaOf(frame.area);
  return {
    frame,
    grid,
    blocks: [block],
    needs: needsOf(items),
    free: isFull ? [] : roomAround(block, frame.area, gap),
  };
}

/** Puts all of a batch into the free room of one page or, where the method is tight, of several. */
function lodge<Item extends Packable>(
  batch: Batch<Item>,
  drafts: readonly Draft<Item>[],
  gap: Micrometres,
  { maySplit, isTight }: Method,
): boolean {
  const items = batch.bundles.flat();
  const [wanted, needs, needsBacks] = [items.length, needsOf(items), items.some(hasBack)];
  const roomOn = ({ free }: Draft<Item>): number =>
    free
      .map((area) => capacityOf(gridFor(batch, area, wanted)))
      .reduce((a, b) => (maySplit ? a + b : Math.max(a, b)), 0);
  // Best is a page that the same first games need anyway, and then one that is printed on as many sides.
  const burdenOn = (draft: Draft<Item>): number =>
    2 * bitsIn(needs & ~draft.needs) + Number(hasBacks(draft) !== needsBacks);
  const hosts = drafts
    .map((draft) => ({ draft, room: roomOn(draft), guests: [] as Item[][] }))
    .filter(({ room }) => room > 0)
    .sort((a, b) => burdenOn(a.draft) - burdenOn(b.draft));
  const whole = hosts.find(({ room }) => room >= wanted);
  if (!whole && !isTight) return false;
  const chosen = whole ? [whole] : hosts.toSorted((a, b) => b.room - a.room).slice(0, MOST_PAGES_FOR_LEFTOVERS);
  for (const bundle of batch.bundles) {
    const host = chosen.find(({ room }) => room >= bundle.length);
    if (!host) return false;
    host.guests.push(bundle);
    host.room -= bundle.length;
  }
  const isStray = (own: readonly Item[]): boolean =>
    own[0]?.deck !== undefined &&
    own.length < Math.min(FEWEST_OF_A_DECK, items.filter(({ deck }) => deck === own[0]?.deck).length);
  if (chosen.some(({ guests }) => [...groupBy(guests.flat(), ({ deck }) => deck).values()].some(isStray))) return false;
  for (const { draft, guests } of chosen) if (guests.length > 0) fill(draft, { ...batch, bundles: guests }, gap);
  return true;
}

/** Puts a batch on a page, in as few blocks as it can. */
function fill<Item extends Packable>(draft: Draft<Item>, batch: Batch<Item>, gap: Micrometres): void {
  const waiting = batch.bundles.flat();
  draft.needs |= needsOf(waiting);
  const heldBy = (area: Rect): number => Math.min(waiting.length, capacityOf(gridFor(batch, area, waiting.length)));
  const roomiestFirst = draft.free.toSorted((a, b) => heldBy(b) - heldBy(a) || a.y - b.y);
  draft.free = roomiestFirst.flatMap((area) => {
    if (heldBy(area) === 0) return [area];
    const grid = gridFor(batch, area, waiting.length);
    const { x, y } = intersection(area, batch.bounds);
    const block = { grid, x, y, items: waiting.splice(0, capacityOf(grid)) };
    draft.blocks.push(block);
    return roomAround(block, between({ ...edgesOf(area), left: x, top: y }), gap);
  });
}

function gridFor(batch: Batch<unknown>, area: Rect, wanted: number): Grid {
  const [upright, turned] = gridsIn(intersection(area, batch.bounds), batch.size, batch.gutter);
  if (batch.isTurned !== undefined) return batch.isTurned ? turned : upright;
  return capacityOf(upright) >= Math.min(wanted, capacityOf(turned)) ? upright : turned;
}

/** What stays free of an area with a block in its corner: the ends of the block's rows, and all below it. */
function roomAround(block: PieceBlock<unknown>, area: Rect, gap: Micrometres): Rect[] {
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
function positioned<Item extends Packable>(
  { frame, grid, blocks }: Draft<Item>,
  paper: Size,
  reach: Micrometres,
): PackedPage<Item> {
  const { area, fold } = frame;
  const used = boundsOf([{ ...area, ...extentOf(grid) }, ...blocks.flatMap(footprintOf)]);
  const shift = (along: 'x' | 'y', side: keyof Size, isToFold: boolean): Micrometres => {
    const endOf = (rect: Rect): Micrometres => rect[along] + rect[side];
    const spare = blocks.flatMap((block) =>
      block.items[0]?.margin ? endOf(boundsFor(block.items[0], paper)) - endOf(boundsOf(footprintOf(block))) : [],
    );
    const slack = Math.max(0, Math.min(area[side] - used[side], ...spare));
    const toCentre = Math.floor((paper[side] - used[side]) / 2) - area[along];
    return isToFold ? slack : Math.min(slack, Math.max(0, toCentre));
  };
  const [dx, dy] = [shift('x', 'width', fold === 'vertical'), shift('y', 'height', fold === 'horizontal')];
  return { fold, reach, blocks: blocks.map((block) => ({ ...block, x: block.x + dx, y: block.y + dy })) };
}
