import { groupBy } from '../../diagnostics/group-by.ts';

/** Comparing everything with everything is given up beyond this many pairs. */
const MOST_COMPARED = 250_000;

type Describe<T> = (item: T) => string;

/** Works out which item of an old list became which of a new one. Call its methods from the surest to the least sure. */
export class Pairing<T> {
  /** From old indexes to new. */
  readonly pairs = new Map<number, number>();
  readonly #taken = new Set<number>();

  constructor(
    private readonly olds: readonly T[],
    private readonly news: readonly T[],
  ) {}

  /** Items whose description is not empty, and is theirs alone in both lists. */
  unique(describe: Describe<T>): this {
    const [olds, news] = [indexesBy(this.olds, describe), indexesBy(this.news, describe)];
    for (const [description, [old = -1, twin]] of olds) {
      const [found, rival] = news.get(description) ?? [];
      if (description !== '' && found !== undefined && twin === undefined && rival === undefined)
        this.#pair(old, found);
    }
    return this;
  }

  /** Items that are the same. Among twins, those beside a pair or at the same end go together. */
  same(describe: Describe<T>): this {
    const [olds, news] = [this.olds.map(describe), this.news.map(describe)];
    const spread = (old: number, found: number, step: number): void => {
      let by = step;
      while (olds[old + by] !== undefined && olds[old + by] === news[found + by] && this.#pair(old + by, found + by)) {
        by += step;
      }
    };
    this.unique(describe);
    spread(-1, -1, 1);
    spread(olds.length, news.length, -1);
    for (const [old, found] of [...this.pairs]) for (const step of [1, -1]) spread(old, found, step);
    this.inPlace((old, found) => describe(old) === describe(found));
    const [left, right] = this.#unpaired();
    const waiting = groupBy(right, (index) => news[index]);
    for (const old of left) {
      const found = waiting.get(olds[old])?.shift();
      if (found !== undefined) this.#pair(old, found);
    }
    return this;
  }

  /** Items that are each other's one best match, with a score above 0. */
  alike(score: (old: T, found: T) => number): this {
    const [left, right] = this.#unpaired();
    if (left.length * right.length > MOST_COMPARED) return this;
    const scores = left.map((old) => right.map((found) => score(this.olds[old] as T, this.news[found] as T)));
    const best = (line: readonly number[]): number => {
      const highest = line.reduce((most, each) => Math.max(most, each), 0);
      return highest > 0 && line.indexOf(highest) === line.lastIndexOf(highest) ? line.indexOf(highest) : -1;
    };
    for (const [at, line] of scores.entries()) {
      const column = best(line);
      if (column >= 0 && best(scores.map((other) => other[column] ?? 0)) === at)
        this.#pair(left[at] ?? -1, right[column] ?? -1);
    }
    return this;
  }

  /** Items that stand in the same place, in a run of as many unpaired items on both sides. */
  inPlace(fits: (old: T, found: T) => boolean = () => true): this {
    const before = new Map([[-1, -1], ...this.pairs]);
    const taken = new Set(this.#taken);
    const runAfter = (start: number, length: number, paired: { has(index: number): boolean }): number => {
      let count = 0;
      while (start + count + 1 < length && !paired.has(start + count + 1)) count++;
      return count;
    };
    for (const [old, found] of before) {
      const count = runAfter(old, this.olds.length, before);
      if (count !== runAfter(found, this.news.length, taken)) continue;
      for (let by = 1; by <= count; by++) {
        if (fits(this.olds[old + by] as T, this.news[found + by] as T)) this.#pair(old + by, found + by);
      }
    }
    return this;
  }

  #pair(old: number, found: number): boolean {
    if (this.pairs.has(old) || this.#taken.has(found)) return false;
    this.pairs.set(old, found);
    this.#taken.add(found);
    return true;
  }

  #unpaired(): [number[], number[]] {
    return [
      [...this.olds.keys()].filter((index) => !this.pairs.has(index)),
      [...this.news.keys()].filter((index) => !this.#taken.has(index)),
    ];
  }
}

function indexesBy<T>(items: readonly T[], describe: Describe<T>): Map<string, number[]> {
  return groupBy([...items.keys()], (index) => describe(items[index] as T));
}
