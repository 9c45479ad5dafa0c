import fc from 'fast-check';
import { expect, it } from 'vitest';
import type { FieldInfo } from '../../src/studio/api.ts';
import { barsOf, meanOf, measuresOf } from '../../src/studio/page/views/tally.ts';

const field = (key: string, type: FieldInfo['type'], more = {}) => ({
  key,
  label: key,
  type,
  isRequired: false,
  ...more,
});
const perk = field('perks', 'record', { fields: [field('price', 'integer'), field('text', 'text')] });
const [cost, role, price] = measuresOf(
  [
    field('cost', 'number'),
    field('role', 'enum', { choices: ['clerk', 'spy', 'boss'] }),
    field('perks', 'list', { of: perk }),
  ],
  [],
);
const totals = (bars) => bars.map(({ label, total }) => `${label}:${total}`).join(' ');

it('weighs by copies, and shows gaps, unused choices and each item of a list', () => {
  const rows = [
    { name: 'A', copies: 3, shown: { cost: '1', role: 'boss', perks: [{ price: '2' }, { price: '3' }] } },
    { name: 'B', copies: 1, shown: { cost: '3', role: 'clerk', perks: [] } },
  ];
  expect(totals(barsOf(rows, cost, undefined))).toBe('1:3 2:0 3:1');
  expect(totals(barsOf(rows, role, undefined))).toBe('clerk:1 spy:0 boss:3');
  expect(totals(barsOf(rows, price, undefined))).toBe('2:3 3:3 none:1');
  expect(barsOf(rows, cost, role)[0].parts).toEqual(new Map([['boss', 3]]));
  expect(meanOf(rows, cost)).toBe(1.5);
});

it('counts every copy once, in few bars, however the numbers are spread', () => {
  const pairs = fc.array(fc.tuple(fc.integer({ min: -1e6, max: 1e6 }), fc.nat(9)), { maxLength: 60, size: 'max' });
  fc.assert(
    fc.property(pairs, fc.constantFrom(1, 1000), (given, divisor) => {
      const rows = given.map(([value, copies]) => ({ name: '', copies, shown: { cost: String(value / divisor) } }));
      const bars = barsOf(rows, cost, undefined);
      expect(bars.length).toBeLessThanOrEqual(16);
      expect(bars.reduce((sum, { total }) => sum + total, 0)).toBe(given.reduce((sum, [, copies]) => sum + copies, 0));
    }),
  );
});

it('colours by every item of a list, and charts the words of a sheet that repeat', () => {
  const rows = [
    { name: 'A', copies: 2, shown: { name: 'A', cost: '1', tags: ['fire', 'ice'], text: 'Burn.' } },
    { name: 'A', copies: 1, shown: { name: 'A', cost: '1', tags: ['ice'], text: 'Freeze.' } },
  ];
  const fields = [field('name', 'text'), field('tags', 'list', { of: field('tags', 'text') }), field('text', 'text')];
  const [tags, ...others] = measuresOf(fields, rows);
  expect([tags.label, others]).toEqual(['tags', []]);
  expect(Object.fromEntries(barsOf(rows, cost, tags)[0].parts)).toEqual({ fire: 1, ice: 2 });
  expect(barsOf(rows, tags, tags).map(({ parts }) => [...parts])).toEqual([[['fire', 2]], [['ice', 3]]]);
});
