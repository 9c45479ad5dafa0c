import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { Problems } from '../../src/diagnostics/problems.ts';
import {
  compileFormula,
  evaluate,
  explainFailure,
  gameScope,
  rowScope,
  rowTypeScope,
  runFormula,
} from '../../src/formula/formula.ts';
import { BUILTINS } from '../../src/formula/functions/call.ts';
import type { Scope } from '../../src/formula/scope.ts';
import { BOOLEAN, isDice, isList, isRecord, NUMBER, TEXT } from '../../src/formula/value.ts';
import { office, rowsOf, run, staff, typed } from './office.ts';

// `§` marks the column of the fault.
it.each([
  ['power §== 1', 'syntax', 'single `=`'],
  ['true §&& true', 'syntax', '`and`'],
  ['7 §% 2', 'syntax', 'mod('],
  ['§!true', 'syntax', '`not`'],
  ['true §AND true', 'syntax', 'lower case'],
  ['power = §“boss”', 'syntax', 'straight quotes'],
  ['§"boss', 'syntax', 'add a "'],
  ['2 * §(1 + 2', 'syntax', 'add `)`'],
  ['1 §+', 'syntax', 'add a number'],
  ['1 < power §< 3', 'syntax', '`and`'],
  ['hand §size', 'syntax', 'hand_size'],
  ['1§,5', 'syntax', 'point'],
  ['§SUM(staff.copies)', 'function-unknown', '`sum`'],
  ['§average(staff.copies)', 'function-unknown', 'mean('],
  ['§prise(1)', 'function-unknown', '`price`'],
  ['1 + §hand_sise', 'name-unknown', '`hand_size`'],
  ['false and §hand_sise = 1', 'name-unknown', '`hand_size`'],
  ['staff where §powr > 1', 'name-unknown', '`power`'],
  ['staff where role = §boss', 'name-unknown', '"boss"'],
  ['count(§staf where role = "x" and cost > 1)', 'name-unknown', '`staff`'],
  ['sum(§staf, copies * cost)', 'name-unknown', '`staff`'],
  ['§this.power', 'name-unknown', '`each`'],
  ['game.§hand_sise', 'name-unknown', '`hand_size`'],
  ['§constructor', 'name-unknown', 'quotes'],
  ['sum(staff.§powr) > 1', 'field-unknown', '`power`'],
  ['staff.§__proto__', 'field-unknown', 'one of'],
  ['§price(1, 2)', 'inputs', 'price(power)'],
  ['§if(true, 1)', 'inputs', 'otherwise'],
  ['§price("a")', 'type', ''],
  ['§"a" + "b"', 'type', 'text('],
  ['sum(§staff)', 'type', 'name a field'],
  ['count(§staff.power > 1)', 'type', 'where'],
  ['§power = "1"', 'type', 'quotes'],
  ['staff where role = "boss" or §"clerk"', 'type', 'whole comparison'],
  ['staff where §perks.price > 1', 'type', 'all('],
  ['[1, §"a"]', 'type', 'one kind'],
  ['staff where role = §"bos"', 'choice-unknown', '`boss`'],
  ['staff.role in ["boss", §"Clerk"]', 'choice-unknown', '`clerk`'],
  ['staff where team != §"Sails"', 'row-unknown', 'ales`'],
  ['item(staff, §"Intren")', 'row-unknown', '`Intern`'],
  ['item(staff, §"Temp")', 'row-ambiguous', '`intern`'],
  ['staff where §bonus > 0', 'blank', 'blank('],
  ['1 / (§hand_size - 3)', 'value', 'if('],
  ['§max((staff where power > 9).power)', 'value', 'fall back'],
  ['at(staff, §4)', 'value', 'first item'],
  ['§staff.bonus * staff.power', 'value', 'row by row'],
  ['§pow(10, 400)', 'value', 'smaller'],
])('%s', (marked, code, hint) => {
  const { printed, faults } = run(marked.replace('§', ''));
  expect(printed).toBeUndefined();
  expect(faults).toMatchObject([
    { code: `formula-${code}`, column: marked.indexOf('§') + 1, hint: expect.stringContaining(hint) },
  ]);
});

it('reports each fault of a formula', () => {
  expect(run('powr + sum(staff.copis)').faults.map(({ column }) => column)).toEqual([1, 18]);
});

it('needs a check to end as one true or false', () => {
  const { scope, problems } = office();
  expect(compileFormula(typed('staff.power > 0'), scope, problems, BOOLEAN)).toBeUndefined();
  expect(problems.list[0].hint).toContain('all(');
});

it('does not guess whether a named roll is rolled once or twice', () => {
  const { scope, problems } = office();
  const roll = {
    type: { kind: 'dice', of: NUMBER } as const,
    value: runFormula(typed('2d6'), scope, problems) ?? null,
  };
  expect(run('chance(roll > 4 and roll < 10)', {}, { roll }).faults).toMatchObject([{ code: 'formula-roll-reused' }]);
  expect(run('max(roll) - min(roll)', {}, { roll }).printed).toBe('10');
});

it.each([
  [{ 'f(x)': 'f(x - 1)' }, 'recursive', 11],
  [{ 'f(x)': 'g(x)', 'g(x)': 'f(x)' }, 'recursive', 12],
  [{ 'f(x)': 'x + typo' }, 'name-unknown', 11],
  [{ 'f(x)': 'x +' }, 'syntax', 11],
  [{ f: '1' }, 'definition', 11],
  [{ 'f(x, x)': '1' }, 'definition', 11],
  [{ 'f(d6)': '1' }, 'definition', 11],
  [{ 'f(x)': '1', 'f(y)': '2' }, 'definition', 12],
])('reports the named formulas %j once', (formulas, code, line) => {
  expect(run('f(1) + f(2)', formulas).faults).toMatchObject([{ code: `formula-${code}`, line }]);
});

describe('limits', () => {
  const ladder = (length: number, step: (next: string) => string) =>
    Object.fromEntries(Array.from({ length }, (_, n) => [`f${n}(x)`, n === 0 ? 'x' : step(`f${n - 1}`)]));

  it.each([
    ['nesting', `${'('.repeat(5000)}1${')'.repeat(5000)}`, {}],
    ['formula length', `1${' + 1'.repeat(5000)}`, {}],
    ['formula depth', 'f2999(1)', ladder(3000, (next) => `${next}(x)`)],
    ['dice count', 'mean(1000d6)', {}],
    ['dice size', 'mean(d1000000000)', {}],
    ['dice size', 'mean(d1000 * 1000 + d1000)', {}],
    ['formula list', 'range(1, 1000000000000)', {}],
    ['formula list', 'f39([1])', ladder(40, (next) => `${next}([x, x])`)],
    ['formula list', 'each(range(1, 9000), long())', { 'long()': 'join(range(1, 9000))' }],
    ['formula text', 'f39("a")', ladder(40, (next) => `${next}(text(x, x))`)],
    ['formula step', 'f59(1)', ladder(60, (next) => `${next}(x) + ${next}(x + 1)`)],
  ])('refuses beyond the %s limit', (name, formula, formulas) => {
    expect(run(formula, formulas).faults).toMatchObject([
      { code: 'limit-exceeded', message: expect.stringContaining(`${name} limit`) },
    ]);
  });

  it('refuses a chain of values that would overflow the stack', () => {
    const problems = new Problems();
    const next = (name: string) => typed(`abs(if(true, sum([v${Number(name.slice(1)) + 1}]), 0))`);
    const typeOf = (name: string) => compileFormula(next(name), scope, problems)?.type ?? { kind: 'unknown' as const };
    const scope: Scope = gameScope({ names: () => [], typeOf, get: () => undefined });
    runFormula(typed('v0'), scope, problems);
    expect(problems.list).toMatchObject([{ code: 'limit-exceeded' }]);
  });

  it('has room for each of 20,000 rows to look at the others', () => {
    const data = Array.from({ length: 20_000 }, (_, n) => ({ name: `Card ${n}`, role: `role ${n % 4}` }));
    const cards = rowsOf('cards', { role: TEXT }, data);
    const { scope, problems } = office({}, { cards });
    const text = 'count(cards where role = this.role) + sum(cards.copies) + item(cards, name).copies';
    const formula = compileFormula(typed(text), rowTypeScope(cards.rowType, scope), problems) ?? expect.fail();
    expect(new Set(cards.value.map((row) => evaluate(formula, rowScope(row, scope), problems)))).toEqual(
      new Set([25_001]),
    );
  });
});

describe('any formula gives a value of its type, or a located fault', () => {
  const atoms = [
    '0',
    '1',
    '2.5',
    'd4',
    'true',
    '"boss"',
    '[]',
    'staff',
    'teams',
    'power',
    'bonus',
    'role',
    'team',
    'perks',
    'it',
    'this',
  ];
  const operators = ['+', '-', '*', '/', '=', '!=', '<', 'in', 'and', 'or', 'where'];
  const functions = [...BUILTINS.keys(), 'price', 'same'];
  const { formula } = fc.letrec<{ formula: string }>((tie) => ({
    formula: fc.oneof(
      { maxDepth: 3, depthSize: 'small' },
      fc.constantFrom(...atoms),
      fc.tuple(tie('formula'), fc.constantFrom(...operators), tie('formula')).map((parts) => `(${parts.join(' ')})`),
      fc
        .tuple(fc.constantFrom(...functions), fc.array(tie('formula'), { minLength: 1, maxLength: 3 }))
        .map(([name, inputs]) => `${name}(${inputs})`),
      fc.tuple(tie('formula'), fc.constantFrom('power', 'team', 'price')).map(([of, field]) => `(${of}).${field}`),
      fc.array(tie('formula'), { maxLength: 2 }).map((items) => `[${items}]`),
    ),
  }));
  const soup = fc
    .array(fc.constantFrom(...atoms, ...operators, ...functions, ...'()[],."\' \n'))
    .map((parts) => parts.join(''));

  it.each([
    ['well formed', formula],
    ['jumbled', soup],
    ['random', fc.string({ unit: 'binary' })],
  ])('%s', (_, texts) => {
    fc.assert(
      fc.property(fc.array(texts, { minLength: 10 }), (batch) => {
        for (const text of batch) {
          const { scope, problems } = office({ 'same(x)': 'x' });
          const inRow = rowScope(staff.value[1], scope);
          const compiled = compileFormula(typed(text), inRow, problems);
          const value = compiled && evaluate(compiled, inRow, problems);
          expect(value === undefined, text).toBe(problems.hasErrors);
          for (const { line, column } of problems.list) expect(Math.min(line ?? 0, column ?? 0)).toBeGreaterThan(0);
          if (!compiled || value === undefined || value === null || compiled.type.kind === 'unknown') continue;
          const kind = isList(value) ? 'list' : isDice(value) || isRecord(value) ? value.kind : typeof value;
          expect(kind.replace('string', 'text'), text).toBe(compiled.type.kind);
          if (value === false) expect(explainFailure(compiled, inRow).length).toBeLessThan(20);
        }
      }),
    );
  });
});
