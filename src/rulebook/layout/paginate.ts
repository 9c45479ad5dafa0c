import { heightOf, type Strip } from './strip.ts';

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
type Run = readonly Strip[];

interface Plan {
  /** How many of the waiting runs it uses up, the floated one included. */
  readonly count: number;
  readonly cost: number;
  /** The first run that could not fit. */
  readonly blockedAt?: number;
}

/**
 * Shares the strips among pages of this height, each exactly once. Only a figure changes its place in the order.
 * A run that cannot fit any page is cut wherever it must be.
 */
export function paginate(strips: readonly Strip[], height: number): Strip[][] {
  // The next run is the last, so that taking some and putting one back are both cheap.
  const waiting = runsOf(strips).reverse();
  const pages: Strip[][] = [];
  while (waiting.length > 0) pages.push(fillPage(waiting, height));
  return pages;
}

function runsOf(strips: readonly Strip[]): Run[] {
  const runs: Strip[][] = [];
  for (const [index, each] of strips.entries()) {
    if (strips[index - 1]?.breakAfter === 'never') runs.at(-1)?.push(each);
    else runs.push([each]);
  }
  return runs;
}

function fillPage(waiting: Run[], height: number): Strip[] {
  const header = waiting.at(-1)?.[0]?.repeated ?? [];
  const room = height - heightOf(header);
  const upcoming = (index: number): Run | undefined => waiting[waiting.length - 1 - index];
  const plain = bestPlan(upcoming, room);
  if (plain.count === 0) return [...header, ...forced(waiting, room)];

  const { blockedAt } = plain;
  const floating =
    blockedAt !== undefined && mayFloat(upcoming, blockedAt) ? bestPlan(upcoming, room, blockedAt) : plain;
  const floats = floating.cost + COST.float < plain.cost;
  const runs = waiting.splice(-(floats ? floating : plain).count).reverse();
  if (floats) waiting.push(...runs.splice(blockedAt ?? 0, 1));
  return [...header, ...squeezed(runs, room)];
}

/** The best place to end the page, with the run at `floated` held over for the next. */
function bestPlan(upcoming: (index: number) => Run | undefined, room: number, floated?: number): Plan {
  const figure = floated === undefined ? undefined : upcoming(floated);
  let best: Plan = { count: 0, cost: Number.POSITIVE_INFINITY };
  let [used, spare] = [0, 0];
  for (let index = 0, run = upcoming(0); run; run = upcoming(++index)) {
    if (index === floated) continue;
    const isPastFigure = floated !== undefined && index > floated;
    if (figure && isPastFigure && !mayPass(run, figure)) break;
    const gap = index > 0 ? (run[0]?.gap ?? 0) : 0;
    used += gap + heightOf(run);
    spare += gap * GAP_SHRINK + spareIn(run);
    if (used - spare > room + ROUNDING) return { ...best, blockedAt: index };

    const [rule, next] = [run.at(-1)?.breakAfter, upcoming(index + 1)?.[0]];
    // A floated figure starts the next page, so this one must end between blocks.
    if (figure && !(isPastFigure && (!next || (next.startsBlock && rule === 'free')))) continue;
    const isFinished = !figure && (!next || rule === 'always');
    const cost =
      fitCost(used, spare, room, isFinished) + (isFinished ? COST.finished : breakCost(rule === 'avoid', next));
    if (cost <= best.cost) best = { count: index + 1, cost };
    if (rule === 'always') break;
  }
  return best;
}

/** `spare` is how much the page can be tightened. One that ends the text may be as short as it likes. */
function fitCost(used: number, spare: number, room: number, isFinished: boolean): number {
  if (used > room + ROUNDING) return COST.squeeze + COST.fullSqueeze * ((used - room) / spare) ** 2;
  return isFinished ? 0 : COST.hole * ((5 * (room - used)) / room) ** 2;
}

function breakCost(isAvoided: boolean, next: Strip | undefined): number {
  if (isAvoided) return COST.avoidedBreak;
  if (!next?.startsBlock) return COST.insideBlock;
  return next.headingLevel === 1 ? COST.beforeChapter : 0;
}

function mayFloat(upcoming: (index: number) => Run | undefined, index: number): boolean {
  return (
    (upcoming(index)?.every((each) => each.floatsUntil !== undefined) ?? false) &&
    [index - 1, index].every((at) => upcoming(at)?.at(-1)?.breakAfter === 'free')
  );
}

function mayPass(run: Run, floated: Run): boolean {
  const limit = floated[0]?.floatsUntil ?? 0;
  return run.every(
    (each) =>
      each.floatsUntil === undefined && each.breakAfter !== 'always' && (each.headingLevel ?? limit + 1) > limit,
  );
}

function spareIn(strips: readonly Strip[]): number {
  return strips.reduce((sum, each) => sum + (each.shrink?.by ?? 0), 0);
}

/** The runs with their pictures and the spaces between them made just small enough. */
function squeezed(runs: readonly Run[], room: number): Strip[] {
  const strips = runs.flat();
  const excess = heightOf(strips) - room;
  if (excess <= ROUNDING) return strips;
  const gaps = runs.slice(1).reduce((sum, run) => sum + (run[0]?.gap ?? 0) * GAP_SHRINK, 0);
  const share = excess / (gaps + spareIn(strips));
  return runs.flatMap((run) =>
    run.map((each, index) => {
      const { height, nodes } = each.shrink?.to(each.height - each.shrink.by * share) ?? each;
      return { ...each, height, nodes, gap: each.gap * (index === 0 ? 1 - GAP_SHRINK * share : 1), shrink: undefined };
    }),
  );
}

/** As much of the next run as an empty page can be made to hold. */
function forced(waiting: Run[], room: number): Run {
  const run = waiting.pop() ?? [];
  if (heightOf(run) - spareIn(run) * LAST_RESORT <= room) return squeezed([run], room);
  let count = 1;
  let used = run[0]?.height ?? 0;
  for (let next = run[count]; next && used + next.gap + next.height <= room; next = run[++count]) {
    used += next.gap + next.height;
  }
  if (count < run.length) waiting.push(run.slice(count));
  return run.slice(0, count);
}
