import { sum } from '../../../units/numbers.ts';
import type { Distribution } from './style.ts';

/** A flex item, measured along its line. */
export interface Flexible {
  readonly basis: number;
  readonly least: number;
  readonly most: number;
  readonly grow: number;
  readonly shrink: number;
  /** Its borders and padding. */
  readonly edges: number;
  readonly margins: number;
}

export function bounded({ least, most }: Flexible, length: number): number {
  return Math.max(least, Math.min(most, length));
}

/** Shares a line out, as "Resolving Flexible Lengths" in CSS Flexible Box Layout says. `room` is without the gaps. */
export function flexedLengths(items: readonly Flexible[], room: number): number[] {
  const grows = sum(items.map((item) => bounded(item, item.basis) + item.margins)) < room;
  const states = items.map((item) => {
    const length = bounded(item, item.basis);
    const factor = grows ? item.grow : item.shrink;
    const weight = grows ? factor : factor * (item.basis - item.edges);
    const isFrozen = factor === 0 || (grows ? item.basis > length : item.basis < length);
    return { item, length, weight, isFrozen, excess: 0 };
  });
  for (let open = states.filter(isOpen); open.length > 0; open = open.filter(isOpen)) {
    const spare =
      room - sum(states.map(({ item, length, isFrozen }) => item.margins + (isFrozen ? length : item.basis)));
    const weights = sum(open.map(({ weight }) => weight));
    for (const state of open) {
      const wanted = state.item.basis + (weights > 0 ? (spare * state.weight) / weights : 0);
      state.length = bounded(state.item, wanted);
      state.excess = state.length - wanted;
    }
    const excess = Math.sign(sum(open.map((state) => state.excess)));
    for (const state of open) state.isFrozen = !excess || Math.sign(state.excess) === excess;
  }
  return states.map(({ length }) => length);
}

function isOpen({ isFrozen }: { readonly isFrozen: boolean }): boolean {
  return !isFrozen;
}

/** The room before the first of `count` items, and between each two. */
export function spacing(distribution: Distribution, spare: number, count: number): [before: number, between: number] {
  if (distribution === 'end') return [spare, 0];
  if (distribution === 'center') return [spare / 2, 0];
  if (distribution === 'start' || spare <= 0) return [0, 0];
  if (distribution === 'space-between') return [0, count > 1 ? spare / (count - 1) : 0];
  return distribution === 'space-around'
    ? [spare / count / 2, spare / count]
    : [spare / (count + 1), spare / (count + 1)];
}
