import { type BreakRule, type Column, heightOf, overlaid, type Strip, stacked } from './strip.ts';

/** What each blemish costs. A page ends wherever the sum is least. */
const COST = {
  /** For an empty foot of a fifth of the page; it grows with the square. */
  hole: 100,
  /** For any tightening of a page, and more for as much as it can bear. */
  squeeze: 14,
  fullSqueeze: 70,
  insideBlock: 8,
  avoidedBreak: 170,
  float: 35,
  /** Reaching a forced break or the end saves a nearly empty page. */
  finished: -150,
  beforeChapter: -12,
};
/** The share of a space that a tight page may take back. */
const GAP_SHRINK = 0.3;
/** How much further than usual a picture shrinks when it is too tall even for an empty page. */
const LAST_RESORT = 2;
const ROUNDING = 0.01;

/** Strips that no page break may part. */
export type Chunk = readonly Strip[];

/** The height that is left to fill, and that of an empty page. */
interface Room {
  readonly left: number;
  readonly whole: number;
}

interface Plan {
  /** How many of the waiting chunks it uses up, the floated one included. */
  readonly count: number;
  readonly cost: number;
  /** The first chunk that could not fit. */
  readonly blockedAt?: number;
}

/** Shares the strips among columns of this height, each exactly once. */
export function paginate(strips: readonly Strip[], height: number): Strip[][] {
  const waiting = stackOf(strips);
  const columns: Strip[][] = [];
  while (waiting.length > 0) columns.push(fillColumn(waiting, height, height, 'must'));
  return columns;
}

/** The next chunk is the last, so that taking some and putting one back are both cheap. */
export function stackOf(strips: readonly Strip[]): Chunk[] {
  const chunks: Strip[][] = [];
  for (const [index, each] of strips.entries()) {
    const previous = strips[index - 1];
    if (previous?.breakAfter === 'never' && previous.columns === each.columns) chunks.at(-1)?.push(each);
    else chunks.push([each]);
  }
  return chunks.reverse();
}

/**
 * Takes what one column should hold, of `space` on a page whose text is `height` high. Only a figure changes its place
 * in the order. A column that `must` hold something cuts a chunk wherever it has to; one that `may` is left empty if
 * that looks better; and one that `should` is left empty only if nothing fits.
 */
export function fillColumn(waiting: Chunk[], space: number, height: number, need: 'must' | 'should' | 'may'): Strip[] {
  const header = waiting.at(-1)?.[0]?.repeated ?? [];
  const room = { left: space - heightOf(header), whole: height - heightOf(header) };
  const upcoming = (index: number): Chunk | undefined => waiting[waiting.length - 1 - index];
  const plain = bestPlan(upcoming, room);
  if (plain.count === 0) return need === 'must' ? [...header, ...forced(waiting, room.left)] : [];

  const { blockedAt } = plain;
  const floating =
    blockedAt !== undefined && mayFloat(upcoming, blockedAt) ? bestPlan(upcoming, room, blockedAt) : plain;
  const floats = floating.cost + COST.float < plain.cost;
  const plan = floats ? floating : plain;
  if (need === 'may' && fitCost(0, 0, room, false) < plan.cost) return [];
  const chunks = waiting.splice(-plan.count).reverse();
  if (floats) waiting.push(...chunks.splice(blockedAt ?? 0, 1));
  return [...header, ...squeezed(chunks, room.left)];
}

/** The best place to end the page, with the chunk at `floated` held over for the next. */
function bestPlan(upcoming: (index: number) => Chunk | undefined, room: Room, floated?: number): Plan {
  const figure = floated === undefined ? undefined : upcoming(floated);
  let best: Plan = { count: 0, cost: Number.POSITIVE_INFINITY };
  let [used, spare] = [0, 0];
  for (let index = 0, chunk = upcoming(0); chunk; chunk = upcoming(++index)) {
    if (index === floated) continue;
    const isPastFigure = floated !== undefined && index > floated;
    if (figure && isPastFigure && !mayPass(chunk, figure)) break;
    const gap = index > 0 ? (chunk[0]?.gap ?? 0) : 0;
    used += gap + heightOf(chunk);
    spare += gap * GAP_SHRINK + spareIn(chunk);
    if (used - spare > room.left + ROUNDING) return { ...best, blockedAt: index };

    const [rule, next] = [chunk.at(-1)?.breakAfter, upcoming(index + 1)?.[0]];
    // A floated figure starts the next page, so this one must end between blocks.
    if (figure && !(isPastFigure && (!next || (next.startsBlock && rule === 'free')))) continue;
    const isFinished = !figure && (!next || isForced(rule));
    const cost =
      fitCost(used, spare, room, isFinished) + (isFinished ? COST.finished : breakCost(rule === 'avoid', next));
    if (cost <= best.cost) best = { count: index + 1, cost };
    if (isForced(rule)) break;
  }
  return best;
}

/** `spare` is how much the page can be tightened. One that ends the text may be as short as it likes. */
function fitCost(used: number, spare: number, { left: room, whole }: Room, isFinished: boolean): number {
  if (used > room + ROUNDING) return COST.squeeze + COST.fullSqueeze * ((used - room) / spare) ** 2;
  return isFinished ? 0 : COST.hole * ((5 * (room - used)) / whole) ** 2;
}

export function isForced(rule: BreakRule | undefined): boolean {
  return rule === 'always' || rule === 'column';
}

function breakCost(isAvoided: boolean, next: Strip | undefined): number {
  if (isAvoided) return COST.avoidedBreak;
  if (!next?.startsBlock) return COST.insideBlock;
  return next.headingLevel === 1 ? COST.beforeChapter : 0;
}

function mayFloat(upcoming: (index: number) => Chunk | undefined, index: number): boolean {
  return (
    (upcoming(index)?.every((each) => each.floatsUntil !== undefined) ?? false) &&
    [index - 1, index].every((at) => upcoming(at)?.at(-1)?.breakAfter === 'free')
  );
}

export function mayPass(chunk: Chunk, floated: Chunk): boolean {
  const limit = floated[0]?.floatsUntil ?? 0;
  return chunk.every(
    (each) => each.floatsUntil === undefined && !isForced(each.breakAfter) && (each.headingLevel ?? limit + 1) > limit,
  );
}

function spareIn(strips: readonly Strip[]): number {
  return strips.reduce((sum, each) => sum + (each.shrink?.by ?? 0), 0);
}

/** The chunks with their pictures and the spaces between them made just small enough. */
function squeezed(chunks: readonly Chunk[], room: number): Strip[] {
  const strips = chunks.flat();
  const excess = heightOf(strips) - room;
  if (excess <= ROUNDING) return strips;
  const gaps = chunks.slice(1).reduce((sum, chunk) => sum + (chunk[0]?.gap ?? 0) * GAP_SHRINK, 0);
  const share = excess / (gaps + spareIn(strips));
  return chunks.flatMap((chunk) =>
    chunk.map((each, index) => {
      const { height, nodes } = each.shrink?.to(each.height - each.shrink.by * share) ?? each;
      return { ...each, height, nodes, gap: each.gap * (index === 0 ? 1 - GAP_SHRINK * share : 1), shrink: undefined };
    }),
  );
}

/** As much of the next chunk as an empty page can be made to hold. */
function forced(waiting: Chunk[], room: number): Chunk {
  const chunk = waiting.pop() ?? [];
  if (heightOf(chunk) - spareIn(chunk) * LAST_RESORT <= room) return squeezed([chunk], room);
  let count = 1;
  let used = chunk[0]?.height ?? 0;
  for (let next = chunk[count]; next && used + next.gap + next.height <= room; next = chunk[++count]) {
    used += next.gap + next.height;
  }
  if (count < chunk.length) waiting.push(chunk.slice(count));
  return chunk.slice(0, count);
}

/** Strips that were set in one half of a column, shared evenly with the other half, if they fit that height. */
export function inTwoColumns(
  strips: readonly Strip[],
  half: Column,
  column: Column,
  tallest: number,
): Strip[] | undefined {
  const offset = column.width - half.width - 2 * (half.x - column.x);
  const whole = heightOf(strips);
  if (whole > tallest * 2.5) return undefined;
  for (let height = whole / 2; ; height += tallest / 50) {
    const parts = paginate(strips, Math.min(height, tallest));
    const isWhole = parts.every((part) => part.at(-1)?.breakAfter !== 'never');
    if (parts.length <= 2 && isWhole && parts.every((part) => heightOf(part) <= tallest + 0.1)) {
      return [overlaid(parts.map((part, index) => stacked(part, index * offset)))];
    }
    if (height >= tallest) return undefined;
  }
}
