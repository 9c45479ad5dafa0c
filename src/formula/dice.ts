import { LIMITS } from '../diagnostics/limits.ts';
import type { Budget } from './budget.ts';
import { order } from './compare.ts';
import { failLimit } from './fault.ts';
import { ratio, tidy } from './numbers.ts';
import { type Node, spanOf } from './syntax.ts';
import { asNumber, failValue } from './term.ts';
import { type Dice, isDice, type Value } from './value.ts';

type Result = number | boolean | string;

/** Counting with big integers is slower than other steps. */
const STEPS_PER_OUTCOME = 4;
/** More ways than the most dice of the most sides have, which only rolls built from other rolls can reach. */
const MOST_WAYS = BigInt(LIMITS.diceOutcomes.most) ** BigInt(LIMITS.diceCount.most);

export function checkDiceSize(count: number, outcomes: number, at: Node): void {
  if (count > LIMITS.diceCount.most) failLimit('diceCount', spanOf(at), 'this roll', 'roll fewer dice');
  if (outcomes > LIMITS.diceOutcomes.most) {
    failLimit('diceOutcomes', spanOf(at), 'this roll', 'use fewer or smaller dice');
  }
}

/** The total of `count` dice numbered from 1 to `sides`. */
export function standardDice(count: number, sides: number, budget: Budget, at: Node): Dice {
  let ways = [1n];
  for (let die = 0; die < count; die++) {
    budget.spend(ways.length + sides, at);
    const before = ways;
    let window = 0n;
    ways = Array.from({ length: before.length + sides - 1 }, (_, total) => {
      window += (before[total] ?? 0n) - (before[total - sides] ?? 0n);
      return window;
    });
  }
  return { kind: 'dice', ways: new Map(ways.map((number, index) => [count + index, number])) };
}

/** Gathers outcomes into a roll. An outcome may itself be a roll, which then shares that outcome's chance. */
export class Outcomes {
  readonly #ways = new Map<Result, bigint>();
  /** What each weight is multiplied by, so that the ways of inner rolls stay whole. */
  #scale = 1n;

  constructor(
    private readonly budget: Budget,
    private readonly at: Node,
  ) {}

  add(outcome: Value, weight: bigint): void {
    if (!isDice(outcome)) {
      this.#count(outcome, weight * this.#scale);
      return;
    }
    const total = totalWays(outcome);
    if (this.#scale % total !== 0n) this.#rescale(total / greatestDivisor(this.#scale, total));
    const share = (weight * this.#scale) / total;
    for (const [result, ways] of outcome.ways) this.#count(result, ways * share);
  }

  get dice(): Dice {
    const dice: Dice = { kind: 'dice', ways: new Map([...this.#ways].sort(([a], [b]) => order(a, b))) };
    this.#limitWays(totalWays(dice));
    return dice;
  }

  #count(result: Value, ways: bigint): void {
    if (typeof result === 'object') failValue(this.at, result, 'a number, text, or true or false');
    this.budget.spend(STEPS_PER_OUTCOME, this.at);
    this.#ways.set(result, (this.#ways.get(result) ?? 0n) + ways);
    checkDiceSize(1, this.#ways.size, this.at);
  }

  #rescale(factor: bigint): void {
    this.budget.spend(STEPS_PER_OUTCOME * this.#ways.size, this.at);
    this.#scale *= factor;
    this.#limitWays(this.#scale);
    for (const [result, ways] of this.#ways) this.#ways.set(result, ways * factor);
  }

  #limitWays(ways: bigint): void {
    if (ways > MOST_WAYS) checkDiceSize(Number.POSITIVE_INFINITY, 1, this.at);
  }
}

/** Applies `work` to every way that the rolls among `values` can fall, each apart from the others. */
export function overOutcomes(
  values: readonly Value[],
  work: (values: readonly Value[]) => Value,
  budget: Budget,
  at: Node,
): Dice {
  const rolls = values.flatMap((value, index) => (isDice(value) ? [{ index, ways: value.ways }] : []));
  checkDiceSize(rolls.length, 1, at);
  const outcomes = new Outcomes(budget, at);
  const fallen = [...values];
  const fall = (next: number, weight: bigint): void => {
    const roll = rolls[next];
    if (!roll) {
      outcomes.add(work(fallen), weight);
      return;
    }
    budget.spend(roll.ways.size, at);
    for (const [result, ways] of roll.ways) {
      fallen[roll.index] = result;
      fall(next + 1, weight * ways);
    }
  };
  fall(0, 1n);
  return outcomes.dice;
}

export function meanOf(dice: Dice, at: Node): number {
  const total = totalWays(dice);
  let wholes = 0n;
  let fractions = 0;
  for (const [result, ways] of dice.ways) {
    const number = asNumber(result, at);
    if (Number.isInteger(number)) wholes += BigInt(number) * ways;
    else fractions += number * ratio(ways, total);
  }
  return tidy(ratio(wholes, total) + fractions);
}

export function chanceOf(dice: Dice): number {
  return ratio(dice.ways.get(true) ?? 0n, totalWays(dice));
}

function totalWays(dice: Dice): bigint {
  let total = 0n;
  for (const ways of dice.ways.values()) total += ways;
  return total;
}

function greatestDivisor(first: bigint, second: bigint): bigint {
  let [a, b] = [first, second];
  while (b !== 0n) [a, b] = [b, a % b];
  return a;
}
