import { ratio } from './numbers.ts';

/** The chance that `drawn` cards from a shuffled deck of `total` include at least `atLeast` of the `wanted` ones. */
export function drawChance(wanted: number, total: number, drawn: number, atLeast = 1): number {
  const hand = Math.min(drawn, total);
  const hands = choose(total, hand);
  let misses = 0n;
  for (let found = 0; found < atLeast && found <= hand; found++) {
    misses += choose(wanted, found) * choose(total - wanted, hand - found);
  }
  return ratio(hands - misses, hands);
}

/** The chance that the hand holds at least one card of each group. No card is in two groups. */
export function chanceOfEach(groupSizes: readonly number[], total: number, drawn: number): number {
  const hand = Math.min(drawn, total);
  if (groupSizes.length > hand) return 0;
  // Inclusion and exclusion, with the sets of missed groups gathered by how many cards they hold.
  let signs = new Map([[0, 1n]]);
  for (const size of groupSizes) {
    const next = new Map(signs);
    for (const [missed, sign] of signs) next.set(missed + size, (next.get(missed + size) ?? 0n) - sign);
    signs = next;
  }
  let hits = 0n;
  for (const [missed, sign] of signs) hits += sign * choose(total - missed, hand);
  return ratio(hits, choose(total, hand));
}

export function choose(from: number, count: number): bigint {
  if (count < 0 || count > from) return 0n;
  let ways = 1n;
  for (let taken = 1; taken <= Math.min(count, from - count); taken++) {
    ways = (ways * BigInt(from - taken + 1)) / BigInt(taken);
  }
  return ways;
}
