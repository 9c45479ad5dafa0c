/**
 * Counts hands without listing them. Cards that add the same to every tally form a pile. The piles are dealt from one by
 * one, and part-made hands with the same size and the same counts are merged, keeping one of them as a sample.
 */
import { groupBy } from '../../diagnostics/group-by.ts';
import { LIMITS } from '../../diagnostics/limits.ts';
import { sum } from '../../units/numbers.ts';
import type { Budget } from '../budget.ts';
import { failLimit } from '../fault.ts';
import { choose } from '../odds.ts';
import { type Node, spanOf } from '../syntax.ts';
import type { Hand, Value } from '../value.ts';
import type { Count, Tally } from './tallies.ts';

/** One hand, and how many hands the tallies cannot tell from it. */
export interface Sample {
  readonly cards: readonly Value[];
  readonly ways: bigint;
}

interface Pile {
  /** Where one of its cards is in the deck, and so in each tally's shares. */
  readonly place: number;
  readonly copies: number;
  /** As many of its cards as a hand can hold. */
  readonly cards: readonly Value[];
}

/** A hand, or the start of one. */
interface Deal {
  /** For each tally, the number that its `Register` has given to this count. */
  readonly counts: readonly number[];
  ways: bigint;
  readonly taken: Taken;
}

interface Taken {
  readonly cards: readonly Value[];
  readonly before?: Taken;
}

/** Beside one step for each way to extend a deal. */
const STEPS = { perNewDeal: 8, perNewCount: 12, perSample: 30 };

export function samplesOf(hand: Hand, all: readonly Tally[], budget: Budget, at: Node): Sample[] {
  let left: number = LIMITS.handSteps.most;
  const spend = (steps: number): void => {
    left -= steps;
    const hint = 'draw fewer cards, or ask about totals and counts of a few fields rather than about each card';
    if (left < 0) failLimit('handSteps', spanOf(at), 'this hand is too large to count: it', hint);
    budget.spend(steps, at);
  };
  const tallies = differentOnes(all);
  const piles = pilesOf(hand, tallies);
  const registers = tallies.map((tally) => new Register(tally, piles, spend));
  if (tallies.some((tally) => tally.keepsAll && STEPS.perSample * mixesOf(hand, tally) > left)) spend(Infinity);
  const bySize = Array.from({ length: hand.size + 1 }, () => new Deals());
  const counts = tallies.map(() => 0);
  bySize[0]?.add(counts, 1n, undefined, []);
  let remaining = sum(piles.map(({ copies }) => copies));
  for (const [index, pile] of piles.entries()) {
    remaining -= pile.copies;
    const takes = pile.cards.map((_, last) => ({
      cards: pile.cards.slice(0, last + 1),
      ways: choose(pile.copies, last + 1),
      steps: registers.map((register) => register.stepFor(index, last + 1)),
    }));
    // The larger deals go first, so that none is dealt from one pile twice.
    for (let size = hand.size - 1; size >= 0; size--) {
      for (const { cards, ways, steps } of takes) {
        const [from, to] = [bySize[size]?.list ?? [], bySize[size + cards.length]];
        if (!to || size + cards.length + remaining < hand.size) continue;
        const before = to.list.length;
        for (const deal of from) {
          for (let tally = 0; tally < steps.length; tally++)
            counts[tally] = steps[tally]?.(deal.counts[tally] ?? 0) ?? 0;
          to.add(counts, deal.ways * ways, deal.taken, cards);
        }
        const made =
          (to.list.length - before) * (size + cards.length === hand.size ? STEPS.perSample : STEPS.perNewDeal);
        spend(made + (1 + from.length) * Math.max(1, tallies.length / 4));
      }
    }
  }
  return (bySize[hand.size]?.list ?? []).map(({ taken, ways }) => ({ cards: cardsIn(taken), ways }));
}

/** How many hands differ in the shares that their cards bring to a tally. It is found without making any. */
function mixesOf(hand: Hand, tally: Tally): number {
  let mixes = Array.from({ length: hand.size + 1 }, (_, size) => Number(size === 0));
  for (const { cards } of pilesOf(hand, [tally])) {
    const before = mixes;
    mixes = before.map((_, size) => sum(before.slice(Math.max(0, size - cards.length), size + 1)));
  }
  return mixes[hand.size] ?? 0;
}

/** Those that no card adds to say nothing. */
function differentOnes(tallies: readonly Tally[]): Tally[] {
  const telling = tallies.filter(({ shares }) => shares.some(({ length }) => length > 0));
  const different = new Map(telling.map((tally) => [`${tally.method} ${tally.shares.join(' ')}`, tally]));
  return [...different.values()].sort((a, b) => Number(b.forgets ?? false) - Number(a.forgets ?? false));
}

function pilesOf({ deck, size }: Hand, tallies: readonly Tally[]): Pile[] {
  const alike = groupBy([...deck.entries()], ([place]) => tallies.map(({ shares }) => shares[place]).join(' '));
  return [...alike]
    .sort(([a], [b]) => (a < b ? -1 : 1))
    .map(([, members]) => {
      const cards: Value[] = [];
      for (const [, { card, copies }] of members)
        for (let copy = 0; copy < copies && cards.length < size; copy++) cards.push(card);
      return { place: members[0]?.[0] ?? 0, copies: sum(members.map(([, { copies }]) => copies)), cards };
    });
}

function cardsIn(last: Taken | undefined): Value[] {
  const cards: Value[] = [];
  for (let taken = last; taken; taken = taken.before) cards.push(...taken.cards);
  return cards;
}

/** Numbers the counts of one tally, so that each is worked out once however many deals have it. */
class Register {
  readonly #counts: Count[];
  readonly #numbers: Map<Count, number>;
  readonly #lastPiles = new Map<number, number>();

  constructor(
    private readonly tally: Tally,
    private readonly piles: readonly Pile[],
    private readonly spend: (steps: number) => void,
  ) {
    this.#counts = [tally.start];
    this.#numbers = new Map([[tally.start, 0]]);
    for (const [index, { place }] of piles.entries())
      for (const value of tally.shares[place] ?? []) this.#lastPiles.set(value, index);
  }

  /** What becomes of a count when so many cards are taken from a pile. */
  stepFor(pile: number, take: number): (number: number) => number {
    const share = this.tally.shares[this.piles[pile]?.place ?? 0] ?? [];
    this.spend(take * share.length);
    const added = Array.from({ length: take }, () => share).flat();
    if (added.length === 0 && !this.tally.forgets) return (number) => number;
    const isOver = (value: number): boolean => (this.#lastPiles.get(value) ?? 0) <= pile;
    const known: number[] = [];
    return (number) => {
      known[number] ??= this.#numberOf(this.tally.next(this.#counts[number] ?? 0, added, isOver), added.length);
      return known[number];
    };
  }

  #numberOf(count: Count, work: number): number {
    this.spend(work + (typeof count === 'string' ? STEPS.perNewCount + count.length : 1));
    let number = this.#numbers.get(count);
    if (number === undefined) {
      number = this.#counts.push(count) - 1;
      this.#numbers.set(count, number);
    }
    return number;
  }
}

type Branch = (Branch | Deal | undefined)[];

/** Deals of one size by their counts, in a tree of arrays: a key of text for each would take most of the time. */
class Deals {
  readonly list: Deal[] = [];
  readonly #root: Branch = [];

  add(counts: readonly number[], ways: bigint, before: Taken | undefined, cards: readonly Value[]): void {
    let branch = this.#root;
    let key = 0;
    for (const count of counts) {
      branch[key] ??= [];
      branch = branch[key] as Branch;
      key = count;
    }
    const known = branch[key] as Deal | undefined;
    if (known) {
      known.ways += ways;
      return;
    }
    const deal = { counts: counts.slice(), ways, taken: { cards, before } };
    branch[key] = deal;
    this.list.push(deal);
  }
}
