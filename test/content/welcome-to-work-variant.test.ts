import { expect, it } from 'vitest';
import { evaluate, list } from '../../src/index.ts';

const GAME = 'welcome-to-work';
const MONTHS = 2000;
const { events, roles } = (await list(GAME)).components;

async function numbers(formula) {
  const { text } = await evaluate(GAME, formula);
  return text.split(', ').map(Number);
}

const [days, dailyCubes, cubeWage, blockCubes, blocksEach, mostBudget, rowLimit, shiftCubes, ...rest] = await numbers(
  `[days, daily_cubes, cube_wage, block_cubes, blocks_each, most_budget, opening_row_limit, shift_cubes,
    lockdown.days, lockdown.cap, lockdown.later_cap, variant.blocks, variant.most_blocks, variant.budget, variant.freeze_day,
    efficiency]`,
);
const [lockdownDays, lockdownCap, laterCap, variantBlocks, variantMost, variantBudget, freezeDay, ...efficiency] = rest;
const shiftNumbers = await numbers('each(shifts, [pay, cubes, pandemic_cubes])');
const shifts = [shiftNumbers.slice(0, 13), shiftNumbers.slice(13)].map(([pay, ...faces]) => ({
  pay,
  cubes: faces.slice(0, 6),
  pandemicCubes: faces.slice(6),
}));
const deck = events.flatMap((event) => Array(event.copies).fill(event));
const areas = [...new Set(events.flatMap((event) => event.area ?? []))];
const sum = (values) => values.reduce((total, value) => total + value, 0);

let seed = 1;
function below(limit) {
  seed = (seed * 48_271) % 2_147_483_647;
  return seed % limit;
}
const dealt = (cards, count) => {
  const pile = [...cards];
  return Array.from({ length: count }, () => pile.splice(below(pile.length), 1)[0]);
};

function openMonth(employees, rules) {
  const budget = rules === 'published' ? mostBudget : variantBudget * employees;
  const blocks = areas.map(() => 0);
  const planned = employees * (rules === 'published' ? blocksEach : variantBlocks);
  for (let block = 0; block < planned; block++) blocks[block % areas.length]++;
  expect(Math.max(...blocks)).toBeLessThanOrEqual(rowLimit);
  const hired = dealt(
    roles.filter((role) => role.least_employees <= employees),
    employees,
  );
  return {
    budget,
    balance: budget,
    blocks,
    mostBlocks: rules === 'published' ? Infinity : variantMost * employees,
    lastCreepDay: rules === 'published' ? days : freezeDay,
    done: areas.map(() => 0),
    staff: hired.map((role) => ({ slacks: rules === 'sabotaged' && role.wants === 'failure', total: 0, sick: false })),
    manager: { sick: false },
    pandemicDay: undefined,
  };
}

function resolveEvent(month, event, day) {
  if (event.type === 'budget') {
    month.balance = Math.max(0, month.balance + Math.trunc((month.budget * event.change) / 100));
  } else if (event.type === 'scope') {
    if (event.change > 0 && (day > month.lastCreepDay || sum(month.blocks) >= month.mostBlocks)) return;
    const area = areas.indexOf(event.area);
    month.blocks[area] = Math.max(0, month.blocks[area] + event.change);
  } else if (event.type === 'pandemic') {
    month.pandemicDay = day;
  } else if (event.type === 'sickness') {
    const healthy = (event.id.startsWith('manager') ? [month.manager] : month.staff).filter(({ sick }) => !sick);
    if (healthy.length > 0) healthy[below(healthy.length)].sick = true;
  }
}

/** Pays for as many of the cubes as the balance covers, and says how many that is. */
function buy(month, cubes, wage) {
  const bought = Math.min(cubes, Math.floor(month.balance / wage));
  month.balance -= bought * wage;
  return bought;
}

const missing = (month) => month.blocks.map((blocks, area) => blocks * blockCubes - month.done[area]);

function place(month, employee, cubes) {
  month.done[employee.area] += cubes;
  employee.total += cubes;
}

function work(month, employee, day) {
  const paid = buy(month, dailyCubes, cubeWage);
  if (employee.sick) return;
  const gaps = missing(month);
  employee.area = gaps.indexOf(Math.max(...gaps));
  const pandemicCap = day < month.pandemicDay + lockdownDays ? lockdownCap : laterCap;
  const allowance = Math.min(efficiency[below(6)], month.pandemicDay ? pandemicCap : dailyCubes);
  // An allowance of 1 comes from the roll that forces a cube.
  place(month, employee, Math.min(paid, employee.slacks ? Math.max(1, Math.floor(allowance / 2)) : allowance));
}

function workLate(month, employee, day) {
  for (const shift of shifts) {
    const useful = Math.min(shiftCubes, day * dailyCubes - employee.total, missing(month)[employee.area]);
    if (useful <= 0) return;
    const allowance = (month.pandemicDay ? shift.pandemicCubes : shift.cubes)[below(6)];
    place(month, employee, Math.min(allowance, buy(month, useful, shift.pay)));
  }
}

function projectSucceeds(employees, rules) {
  const month = openMonth(employees, rules);
  for (const [index, event] of dealt(deck, days).entries()) {
    const day = index + 1;
    resolveEvent(month, event, day);
    for (const employee of month.staff) work(month, employee, day);
    if (event.type === 'overtime' && !month.manager.sick) {
      for (const employee of month.staff.filter(({ sick, slacks }) => !sick && !slacks)) workLate(month, employee, day);
    }
    for (const player of [month.manager, ...month.staff]) player.sick &&= below(2) === 0;
  }
  return missing(month).every((cubes) => cubes <= 0);
}

const percent = (employees, rules) =>
  (100 * Array.from({ length: MONTHS }).filter(() => projectSucceeds(employees, rules)).length) / MONTHS;

const trials = await numbers('each(trials, [employees, published, realistic, sabotaged])');

it.each([0, 4, 8, 12].map((start) => trials.slice(start, start + 4)))(
  'with %i employees, succeeds as often as the rulebook says',
  { timeout: 60_000 },
  (employees, ...printed) => {
    seed = 2026 + employees;
    const found = ['published', 'realistic', 'sabotaged'].map((rules) => Math.round(percent(employees, rules)));
    expect(found).toEqual(printed);
    const [published, realistic] = found;
    expect(realistic).toBeGreaterThan(50);
    expect(realistic).toBeGreaterThan(2 * published);
  },
);

it('gives exact odds for a month with no events', async () => {
  const [published, realistic] = await numbers('[chance_of(quota) * 1000000, chance_of(variant.blocks * block_cubes)]');
  expect(published).toBeCloseTo(0.65, 2);
  expect(realistic).toBeGreaterThan(0.99);
});
