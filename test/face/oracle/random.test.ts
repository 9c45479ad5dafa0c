import { describe, expect, it } from 'vitest';
import { differencesIn, facesFrom, HAS_BROWSER, useChromium } from './compare.ts';
import { randomTemplate } from './random.ts';

const FIRST = Number(process.env.FUZZ_SEED ?? 0);
const COUNT = Number(process.env.FUZZ_RUNS ?? 80);
/** Corners of CSS where the two are known to part. `FUZZ_RUNS=1000` shows how rare they are. */
const KNOWN = new Map([
  [5, 'a grid item of percentage height, aligned by its baseline'],
  [61, 'a shape whose height is a percentage of a grid row that it sizes'],
  [78, 'the baseline of an inline block that holds only an empty `overflow: hidden` box'],
]);
/** A game holds no more components than this. */
const BATCH = 150;

describe.skipIf(!HAS_BROWSER)('beside Chromium', () => {
  useChromium();

  it('random templates have the same boxes and lines', async () => {
    const differences = [];
    for (let start = FIRST; start < FIRST + COUNT; start += BATCH) {
      const seeds = Array.from({ length: Math.min(BATCH, FIRST + COUNT - start) }, (_, index) => start + index);
      for (const face of await facesFrom(
        Object.fromEntries(seeds.map((seed) => [`seed ${seed}`, randomTemplate(seed)])),
      ))
        differences.push(...(await differencesIn(face)).slice(0, 1));
    }
    const seedOf = (difference) => Number(/\d+/.exec(difference)[0]);
    expect(differences.filter((difference) => !KNOWN.has(seedOf(difference)))).toEqual([]);
  });
});
