import { heightOf, type Strip } from './strip.ts';

/** An empty foot of a page that is accepted rather than cut a box or an entry, as a share of the page. */
const ACCEPTABLE_HOLE = 0.2;
/** A figure floats only to fill a hole larger than this. */
const HOLE_WORTH_FILLING = 0.12;
/** How much further than usual a picture shrinks when it is too tall even for an empty page. */
const LAST_RESORT = 2.4;
const ROUNDING = 0.01;

/** Strips that no page break may part. */
type Run = readonly Strip[];

/**
 * Shares the strips among pages of this height, each exactly once. Only a figure changes its place in the order.
 * A run that cannot fit any page is cut wherever it must be.
 */
export function paginate(strips: readonly Strip[], height: number): Strip[][] {
  // The next run is the last, so that taking one and putting one back are both cheap.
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
  const placed: { run: Run; bottom: number }[] = [];
  let floated: Run | undefined;
  let used = heightOf(header);

  for (let run = waiting.pop(); run; run = waiting.pop()) {
    const gap = placed.length > 0 ? (run[0]?.gap ?? 0) : 0;
    const room = height - used - gap;
    const fitting =
      floated && !mayPass(run, floated) ? undefined : fittedInto(run, room, placed.length === 0 ? LAST_RESORT : 1);
    if (fitting) {
      used += gap + heightOf(fitting);
      placed.push({ run: fitting, bottom: used });
      if (run.at(-1)?.breakAfter === 'always') break;
    } else if (placed.length === 0) {
      return [...header, ...cutToFit(run, room, waiting)];
    } else if (!floated && mayFloat(run, placed.at(-1)?.run) && room > height * HOLE_WORTH_FILLING) {
      floated = run;
    } else {
      waiting.push(run);
      const lastFree = placed.findLastIndex((each) => each.run.at(-1)?.breakAfter === 'free');
      const hole = height - (placed[lastFree]?.bottom ?? Number.NEGATIVE_INFINITY);
      // After a float, the page must end between blocks, or the figure would land inside one.
      const keep = floated
        ? lastBlockEnd(
            placed.map((each) => each.run),
            run,
          )
        : hole <= height * ACCEPTABLE_HOLE
          ? lastFree + 1
          : placed.length;
      for (const each of placed.splice(keep).reverse()) waiting.push(each.run);
      break;
    }
  }
  if (floated) waiting.push(floated);
  return [...header, ...placed.flatMap((each) => each.run)];
}

/** How many of the runs make whole blocks. */
function lastBlockEnd(runs: readonly Run[], next: Run): number {
  const startsBlock = (index: number): boolean =>
    ((runs[index] ?? next)[0]?.startsBlock ?? false) && runs[index - 1]?.at(-1)?.breakAfter === 'free';
  let count = runs.length;
  while (count > 1 && !startsBlock(count)) count--;
  return count;
}

function mayFloat(run: Run, previous: Run | undefined): boolean {
  return (
    run.every((each) => each.floatsUntil !== undefined) &&
    run.at(-1)?.breakAfter === 'free' &&
    previous?.at(-1)?.breakAfter === 'free'
  );
}

function mayPass(run: Run, floated: Run): boolean {
  const limit = floated[0]?.floatsUntil ?? 0;
  return run.every(
    (each) =>
      each.floatsUntil === undefined && each.breakAfter !== 'always' && (each.headingLevel ?? limit + 1) > limit,
  );
}

/** The run as it is, or with its pictures a little smaller. */
function fittedInto(run: Run, room: number, strain: number): Run | undefined {
  const excess = heightOf(run) - room;
  if (excess <= ROUNDING) return run;
  const spare = run.reduce((sum, each) => sum + (each.shrink?.by ?? 0), 0);
  if (spare * strain < excess) return undefined;
  return run.map((each) => {
    if (!each.shrink) return each;
    const { height, nodes } = each.shrink.to(each.height - (excess * each.shrink.by) / spare);
    return { ...each, height, nodes, shrink: undefined };
  });
}

function cutToFit(run: Run, room: number, waiting: Run[]): Run {
  let count = 1;
  let used = run[0]?.height ?? 0;
  for (let next = run[count]; next && used + next.gap + next.height <= room; next = run[++count]) {
    used += next.gap + next.height;
  }
  if (count < run.length) waiting.push(run.slice(count));
  return run.slice(0, count);
}
