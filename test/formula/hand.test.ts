import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { runFormula } from '../../src/formula/formula.ts';
import { BOOLEAN, listOf, NUMBER, TEXT } from '../../src/formula/value.ts';
import { evaluate } from '../../src/index.ts';
import { folderWith } from '../support/folder.ts';
import { office, rowsOf, run, typed } from './office.ts';

const FIELDS = { coins: NUMBER, cost: NUMBER, bonus: NUMBER, kind: TEXT, rare: BOOLEAN, tags: listOf(TEXT) };
const HELPERS = {
  'lands(h)': 'h where kind = "a"',
  'above(h, n)': 'h where cost > n',
  'same(h, k)': 'count(h where kind = k)',
  'cost_of(card)': 'card.cost',
};
/** Each is asked of `h`. Those that name it once are also asked of `hand(...)` itself. */
const QUESTIONS = [
  'sum(h.coins)',
  'sum(h, coins * cost)',
  'sum(h.coins + h.cost)',
  'sum(h.bonus) / 2',
  'sum(h.coins) >= 3',
  '2 < sum(h.cost) and sum(h.coins) = 1',
  'sum(h.cost, 2) > 4',
  'count(h where cost > 1 and not rare)',
  'count(h.tags) = 2',
  'count(h where "x" in tags)',
  'any(h.rare)',
  'all(h, rare)',
  'all(h.cost <= 2)',
  'any(h.cost in [1, 3])',
  'max(h.bonus, -9)',
  'min(h.cost) + max(h.cost)',
  'mean(h.coins)',
  'blank(h where rare)',
  '"C0" in h.name and "C1" in h',
  'all(["x", "y"] in h.tags)',
  'all(["a", "b"], it in h.kind) and count(h) > 0',
  'count(deck where name in h.name) - count(h)',
  'count(unique(h))',
  'count(unique(h.tags)) * 10 + count(repeated(h.cost))',
  'count(unique(h where cost < max(h.cost)))',
  'sum(unique(h.cost))',
  'at(sort(h.cost), -1)',
  'at(sort(h, cost, coins), 1).coins',
  'cost_of(at(sort(h, -cost), 1))',
  'join(sort(h.kind))',
  'join(sort(h))',
  'at(sort(h, name), 1) = "C0"',
  'count(h where cost <= count(lands(h)))',
  'sum(above(h, count(lands(h))).coins)',
  'sum(above(h, 1).coins) - count(lands(h))',
  'max(unique(h.kind), same(h, it))',
  'max(h, same(h, kind))',
  'text(at(sort(["a", "b"], same(h, it)), 1), count(h))',
  'if(all(h, not blank(bonus)), sum(h, bonus * 2), 0)',
  'sum(if(any(h.rare), h.coins, h.cost))',
  'sum([h.coins, h.cost])',
  'sum(each(h, at([5, 7, 9, 11], cost + 1)))',
  'sum(copies(h).cost)',
];

const card = fc.record({
  copies: fc.integer({ min: 0, max: 3 }),
  coins: fc.constantFrom(-1, 0, 0.1, 1, 2),
  cost: fc.integer({ min: 0, max: 3 }),
  bonus: fc.option(fc.integer({ min: 1, max: 2 }), { freq: 2 }),
  kind: fc.constantFrom('a', 'b', 'c'),
  rare: fc.option(fc.boolean()),
  tags: fc.subarray(['x', 'y', 'z']),
});

function subsets(items, size) {
  if (size === 0) return [[]];
  return items.flatMap((item, index) => subsets(items.slice(index + 1), size - 1).map((rest) => [item, ...rest]));
}

it('gives what listing every hand gives', () => {
  const property = fc.property(
    fc.array(card, { minLength: 4, maxLength: 5 }),
    fc.integer({ min: 1, max: 4 }),
    (cards, size) => {
      const rows = cards.map((each, index) => ({ ...each, name: `C${index}`, ...(index < 2 && { copies: 2 }) }));
      const deck = rowsOf('deck', FIELDS, rows);
      const hands = subsets(
        deck.value.flatMap((row) => Array(row.get('copies')).fill(row)),
        size,
      );
      const held = { type: { ...deck.type, isOfCopies: true }, value: [] };
      const asks = Object.fromEntries(QUESTIONS.map((question, index) => [`q${index}(h)`, question]));
      const { scope, problems } = office({ ...HELPERS, ...asks }, { deck, held });
      for (const [index, question] of QUESTIONS.entries()) {
        const expected = new Map();
        for (const hand of hands) {
          held.value = hand;
          const answer = runFormula(typed(`q${index}(held)`), scope, problems);
          expected.set(answer, (expected.get(answer) ?? 0n) + 1n);
        }
        const drawn = `hand(deck, ${size})`;
        const direct = question.match(/\bh\b/g).length === 1 ? [question.replace(/\bh\b/, drawn)] : [];
        for (const formula of [`q${index}(${drawn})`, ...direct])
          expect(runFormula(typed(formula), scope, problems)?.ways, question).toEqual(expected);
      }
      expect(problems.list).toEqual([]);
    },
  );
  fc.assert(property, { numRuns: Number(process.env.FUZZ_RUNS ?? 5), endOnFailure: true });
});

describe('7 cards from 100 of 40 designs', () => {
  const rows = Array.from({ length: 40 }, (_, index) => ({
    ...{ name: `C${index}`, copies: 2 + (index % 2), coins: index % 7, cost: (index * 5) % 9 },
    kind: 'abcde'[index % 5],
  }));
  const more = { deck: rowsOf('deck', FIELDS, rows) };
  const choose = (n, k) => (k === 0 ? 1 : (choose(n - 1, k - 1) * n) / k);
  const missing = (copies) => choose(100 - copies, 7) / choose(100, 7);
  const unlike = [0, 1, 2, 3, 4, 5, 6, 7].map((k) => choose(20, k) * 2 ** k * choose(20, 7 - k) * 3 ** (7 - k));
  const combo = 1 - missing(2) - missing(3) + missing(5);

  it.each([
    ['mean(sum(h.coins))', (7 * rows.reduce((sum, { copies, coins }) => sum + copies * coins, 0)) / 100],
    ['chance("C0" in h.name and "C1" in h.name)', combo],
    ['chance(all(["C0", "C1"], it in h))', combo],
    ['chance(blank(repeated(h.name)))', unlike.reduce((a, b) => a + b) / choose(100, 7)],
    ['chance(count(unique(h)) = 7)', unlike.reduce((a, b) => a + b) / choose(100, 7)],
  ])('%s', (formula, expected) => {
    const [, outer, question] = /^(\w+)\((.*)\)$/.exec(formula);
    expect(Number(run(`${outer}(ask(hand(deck, 7)))`, { 'ask(h)': question }, more).printed)).toBeCloseTo(expected, 9);
  });

  it('refuses a question that tells every hand apart', () => {
    expect(run('join(sort(hand(deck, 7).name))', {}, more).faults).toMatchObject([
      { code: 'limit-exceeded', column: 11, message: expect.stringContaining('too large to count') },
    ]);
  });
});

it.each([
  ['count(hand(staff, 99))', '14 (100%)'],
  ['count(hand(staff, 0))', '0 (100%)'],
  ['sum(hand([1, 2, 3], 2))', '3 (33.3%), 4 (33.3%), 5 (33.3%)'],
  ['chance(any(hand(copies(staff) where power > 1, 3).power = 5))', '0.8'],
  ['draw_chance(copies(staff) where power = 5, copies(staff) where power > 1, 3)', '0.8'],
  ['chance(sum(hand([1, 2], 1)) = sum(hand([1, 2], 1)))', '0.5'],
  ['sum(hand([1, 2], 1), hand([10, 20], 1))', '11 (25%), 12 (25%), 21 (25%), 22 (25%)'],
  ['mean(sum(hand([1, 2, 3], 2)) + d2)', '5.5'],
  ['chance(d2 in hand([1, 5], 1))', '0.25'],
  ['each(range(1, 3), mean(sum(hand([1, 2, 3], it))))', '2, 4, 6'],
  ['hand(staff, 2)', '2 of 14 cards'],
])('%s gives %s', (formula, printed) => expect(run(formula)).toEqual({ printed, faults: [] }));

it.each([
  ['hand(staff, 2).power', 'differs from one hand to the next'],
  ['each(teams, hand(staff, 2))', 'differs from one hand to the next'],
  ['all([1, 2], it in hand(staff, 2).power)', 'a new hand for each item'],
  ['at(hand(staff, 2), 1).power', 'needs an order'],
  ['hand(staff, 2).power = [1, 2]', 'needs an order'],
  ['count(hand(hand(staff, 3), 2))', 'draws from another hand'],
  ['count(hand(staff, 1.5))', 'a whole number'],
  ['count(hand(staff, d6))', 'needs a number'],
  ['count(hand(range(1, 500), 101))', 'hand size limit'],
  ['sum(hand(staff, 2).pwoer)', 'has no field'],
  ['sum(hand(staff, 2), bonus * 2)', 'is blank'],
])('%s is refused', (formula, words) => {
  expect(run(formula).faults).toMatchObject([{ message: expect.stringContaining(words) }]);
});

it('lets a value name a hand, which one formula may use once', async () => {
  const folder = folderWith({
    'game.yaml': `values:
  opening: = hand(deck, 5)
components:
  deck: { items: [{ name: Copper, copies: 7, coins: 1 }, { name: Estate, copies: 3, coins: 0 }] }
checks:
  - rule: chance(sum(opening.coins) >= 5) = 1 / 12`,
  });
  expect(await evaluate(folder, 'mean(sum(opening.coins))')).toMatchObject({ text: '3.5' });
  for (const formula of ['sum(opening.coins) > 2 and count(opening) > 2', 'sum(opening.coins, opening.coins)'])
    expect((await evaluate(folder, formula)).diagnostics).toMatchObject([{ code: 'formula-roll-reused' }]);
});
