import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { formatNumber } from '../../src/formula/format.ts';
import {
  compileFormula,
  describeInputs,
  evaluate,
  explainFailure,
  rowScope,
  rowTypeScope,
  runFormula,
} from '../../src/formula/formula.ts';
import { chanceOfEach, drawChance } from '../../src/formula/odds.ts';
import { BOOLEAN } from '../../src/formula/value.ts';
import { office, run, staff, typed } from './office.ts';

const FORMULAS = {
  'twice(x)': 'x + x',
  'again(x)': 'if(x = 6, 6 + d6, x)',
  'strong(rows)': 'count(rows where power > 1)',
  'cheap(row)': 'row.power <= hand_size',
  'cubes(x)': 'at([4, 3, 4, 2, 4, 1], x)',
};

it.each([
  ['= 1 + 2 * 3 - -1', '8'],
  ['10 - 3 - 2', '5'],
  ['1 / 3 * 3 = 1', 'true'],
  ['100.1 - 100', '0.1'],
  ['1 / 3 + 1 / 3 + 1 / 3 - 1', '0'],
  ['[round(-2.5), round(1.005, 2), round(1250, -2), ceil(0.1 * 3 * 10), ceil(-0.5)]', '-3, 1.01, 1300, 3, 0'],
  ['[mod(-1, 3), mod(0.3, 0.1), mod(5, -3)]', '2, 0, -1'],
  ['not 1 = 2 and 2 not in [1, 3]', 'true'],
  ['false and 1 / 0 = 1', 'false'],
  ['if(true, 1, 1 / 0)', '1'],
  ['"say ""hi"""', 'say "hi"'],
  ['sum(staff.perks.price)', '9'],
  ['staff where all(perks.price <= 5)', 'Intern, Typist'],
  ['staff where power > 1 where role = "clerk"', 'Typist'],
  ['staff where role = "clerk" and power > 1', 'Typist'],
  ['staff where "boss" = role or power = 1', 'Intern, Director'],
  ['staff where power = copies - 2', 'Typist'],
  ['count(staff where power < game.power)', '3'],
  ['staff where team = "Sales"', 'Intern'],
  ['staff where team != "sales"', 'Typist, Director'],
  ['staff where team = item(teams, "Legal")', 'Director'],
  ['staff where team in ["Legal"]', 'Director'],
  ['staff where team.color = ""', 'Typist'],
  ['teams where count(staff where team.color = color) = 1', 'Sales, Legal'],
  ['staff.team.color', 'red, blue'],
  ['item(staff, "Clerk").power', '2'],
  ['[all([]), any([]), sum([]) = 0, blank([])]', 'true, false, true, true'],
  ['sum(staff.copies * staff.power)', '26'],
  ['sum(range(1, 3), it * it)', '14'],
  ['max((staff where power > 9).power, 0)', '0'],
  ['sort(staff, -bonus, -name)', 'Typist, Intern, Director'],
  ['sort([10, 9, 1])', '1, 9, 10'],
  ['count([staff, teams].name)', '5'],
  ['repeated(staff.aliases)', 'Temp'],
  ['price(staff.power)', '4, 6, 12'],
  ['strong(staff)', '2'],
  ['staff where cheap(it)', 'Intern, Typist'],
  ['chance(2d6 >= 7) = 21 / 36', 'true'],
  ['[min(3d6), max(3d6 - d4), mean(100d100)]', '3, 17, 5050'],
  ['chance(twice(d6) = 3)', '0'],
  ['chance(d6 + d6 = 3) * 36', '2'],
  ['mean(again(d6)) * 12', '49'],
  ['chance(d6 > 3 and d6 > 3)', '0.25'],
  ['mean(if(d6 > 3, d4, 0))', '1.25'],
  ['mean(if(hand_size > 9, d4, 7))', '7'],
  ['mean(floor(d6 / 2))', '1.5'],
  ['mean(rolls(31, cubes(d6)))', '93'],
  ['round(chance(rolls(31, cubes(d6)) >= 120) * 10000000, 1)', '6.5'],
  ['chance(die(["hit", "hit", "miss", "miss"]) = "hit")', '0.5'],
])('%s is %s', (formula, printed) => {
  expect(run(formula, FORMULAS)).toEqual({ printed, faults: [] });
});

it('does sums of money as whole cents would', () => {
  const cents = fc.integer({ min: 0, max: 10_000_000 });
  fc.assert(
    fc.property(cents, cents, (a, b) => {
      expect(run(`floor((${a / 100} - ${b / 100}) * 100)`).printed).toBe(String(a - b));
      expect(run(`${a / 100} + ${b / 100} = ${(a + b) / 100}`).printed).toBe('true');
    }),
  );
});

it('prints numbers without exponents', () => {
  expect([6.5e-7, -0.25, 1e21, 1 / 3].map(formatNumber)).toEqual([
    '0.00000065',
    '-0.25',
    `1${'0'.repeat(21)}`,
    '0.333333333333',
  ]);
});

it('compiles once and evaluates for each row', () => {
  const { scope, problems } = office();
  const formula = compileFormula(
    typed('price(power) + count(staff where role = this.role) + game.power'),
    rowTypeScope(staff.rowType, scope),
    problems,
  );
  expect(staff.value.map((row) => formula && evaluate(formula, rowScope(row, scope), problems))).toEqual([
    106, 108, 113,
  ]);
});

it('names the row that a formula fails for', () => {
  const { scope, problems } = office();
  for (const row of staff.value) runFormula(typed('bonus + 1'), rowScope(row, scope), problems);
  expect(problems.list.map(({ message }) => message)).toEqual([
    '`bonus` is blank where a number is needed, for `Intern`',
    '`bonus` is blank where a number is needed, for `Director`',
  ]);
});

describe('a failed check', () => {
  const { scope, problems } = office(FORMULAS);
  const inRow = rowScope(staff.value[2], scope);
  const compiled = (text: string) => compileFormula(typed(text), inRow, problems, BOOLEAN) ?? expect.fail(text);

  it.each([
    [
      'sum(staff.copies) >= hand_size * 6',
      ['`sum(staff.copies)` is 14 and `hand_size * 6` is 18', 'with staff.copies = [8, 4, 2] and hand_size = 3'],
    ],
    ['power > 1 and copies = 3', ['`copies` is 2 and the right side is 3', 'with power = 5']],
    [
      'role != "boss" or power < 3',
      ['`role` is "boss" and the right side is "boss"', '`power` is 5 and the right side is 3'],
    ],
    ['not power = 5', ['`power` is 5 and the right side is 5']],
    ['all(staff.power <= 2)', ['`staff.power` is [1, 2, 5] and the right side is 2', 'it is false for Director (5)']],
    [
      'all(staff, power < copies)',
      ['`power < copies` is false for Director', 'for Director, `power` is 5 and `copies` is 2'],
    ],
    ['cheap(this)', ['`row.power` is 5 and `hand_size` is 3', 'with this = Director']],
    [
      'count(repeated(staff.role)) = 0',
      [
        '`count(repeated(staff.role))` is 1 and the right side is 0',
        'it counts "clerk"',
        'with staff.role = ["clerk", "clerk", "boss"]',
      ],
    ],
    ['not blank(bonus) and bonus > 1', ['`bonus` is blank']],
  ])('explains %s', (text, notes) => {
    expect(evaluate(compiled(text), inRow, problems)).toBe(false);
    expect(explainFailure(compiled(text), inRow)).toEqual(notes);
  });

  it('lists the inputs', () => {
    expect(describeInputs(compiled('price(power) = 1'), inRow)).toBe('with power = 5');
  });
});

it('gives the odds that dealing every hand gives', () => {
  fc.assert(
    fc.property(fc.array(fc.nat(3), { minLength: 1, maxLength: 3 }), fc.nat(2), fc.nat(9), (groups, spare, drawn) => {
      const deck = [...groups, spare].flatMap((size, group) => Array(size).fill(group));
      const hands = Array.from({ length: 2 ** deck.length }, (_, bits) =>
        deck.filter((_, card) => bits & (1 << card)),
      ).filter((hand) => hand.length === Math.min(drawn, deck.length));
      const share = (test: (hand: number[]) => boolean) => hands.filter(test).length / hands.length;
      expect(chanceOfEach(groups, deck.length, drawn)).toBe(
        share((hand) => groups.every((_, group) => hand.includes(group))),
      );
      expect(drawChance(groups[0], deck.length, drawn, 2)).toBe(
        share((hand) => hand.filter((card) => card === 0).length >= 2),
      );
    }),
  );
});
