/** What can be kept count of as a hand's cards are added, in any order, without keeping the cards. */
import { add } from '../numbers.ts';

export type Count = number | string;

export interface Tally {
  /** Equal for two tallies that keep the same count of the same shares. */
  readonly method: string;
  /** What each card of the deck brings. */
  readonly shares: readonly (readonly number[])[];
  readonly start: Count;
  /** Its count is the cards' shares themselves. */
  readonly keepsAll?: boolean;
  /** It can forget a value that no later card has, so cards that share a value should come together. */
  readonly forgets?: boolean;
  /** The count with `added` too. `isOver` tells whether a value is in none of the cards that are still to come. */
  next(count: Count, added: readonly number[], isOver: (value: number) => boolean): Count;
}

type Shares = Tally['shares'];

/** Totals that pass `enough` are all alike, unless a card could bring them down again. */
export function totalOf(shares: Shares, enough = Infinity): Tally {
  const most = shares.some((share) => share.some((value) => value < 0)) ? Infinity : enough;
  return {
    method: `total ${most}`,
    shares,
    start: 0,
    next: (count, added) => Math.min(most, added.reduce(add, Number(count))),
  };
}

export function greatestOf(shares: Shares): Tally {
  return {
    method: 'greatest',
    shares,
    start: -Infinity,
    next: (count, added) => added.reduce((most, value) => Math.max(most, value), Number(count)),
  };
}

/** The values themselves. Each share numbers the different values that a card has. */
export function bagOf(shares: Shares): Tally {
  return {
    method: 'bag',
    keepsAll: true,
    shares,
    start: '',
    next: (count, added) => (added.length === 0 ? count : inOrder([...numbersIn(count), ...added]).join()),
  };
}

/** How many different values occur at least `times` times. The count is that, then the values that may yet recur. */
export function recurringOf(shares: Shares, times: number): Tally {
  const next: Tally['next'] = (count, added, isOver) => {
    let [found = 0, ...open] = numbersIn(count);
    for (const value of added) {
      const seen = open.filter((other) => other === value).length;
      if (seen < times) open.push(value);
      if (seen === times - 1) found += 1;
    }
    return [found, ...inOrder(open.filter((value) => !isOver(value)))].join();
  };
  return { method: `recurring ${times}`, shares, start: '0', forgets: true, next };
}

function numbersIn(count: Count): number[] {
  return count === '' ? [] : String(count).split(',').map(Number);
}

function inOrder(values: number[]): number[] {
  return values.sort((a, b) => a - b);
}
