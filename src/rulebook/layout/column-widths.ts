import { clamp, sum } from '../../units/numbers.ts';

export interface Demand {
  /** The longest word. */
  readonly least: number;
  /** The longest cell, unwrapped. */
  readonly most: number;
  /** The average cell, unwrapped. */
  readonly usual: number;
}

/** Widths that add up to `width`. Short columns stay unwrapped, and the rest goes where there is most text. */
export function columnWidths(demands: readonly Demand[], width: number): number[] {
  const most = sum(demands.map((demand) => demand.most));
  if (most <= width) {
    const spare = width - most;
    return demands.map((demand) => demand.most + (spare / demands.length + (spare * demand.most) / most) / 2);
  }
  const least = sum(demands.map((demand) => demand.least));
  if (least >= width) return demands.map((demand) => (demand.least * width) / least);

  // Sharing by the square root of the text's length is what makes the rows shortest.
  const widthsAt = (level: number): number[] =>
    demands.map((demand) => clamp(level * Math.sqrt(demand.usual), demand.least, demand.most));
  let [low, high] = [0, width];
  for (let step = 0; step < 40; step++) {
    const middle = (low + high) / 2;
    if (sum(widthsAt(middle)) > width) high = middle;
    else low = middle;
  }
  return widthsAt(low);
}

/** The columns in groups that each fit the width. Every group starts with the first column, which names the rows. */
export function columnGroups(demands: readonly Demand[], width: number): number[][] {
  const first = demands[0]?.least ?? 0;
  const groups = [[0]];
  let used = first;
  for (const [index, { least }] of demands.entries()) {
    if (index === 0) continue;
    if (used + least > width && used > first) {
      groups.push([0]);
      used = first;
    }
    groups.at(-1)?.push(index);
    used += least;
  }
  return groups;
}
