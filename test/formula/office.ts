import { Problems } from '../../src/diagnostics/problems.ts';
import { formatValue } from '../../src/formula/format.ts';
import { checkNamedFormulas, gameScope, runFormula } from '../../src/formula/formula.ts';
import { listOf, NUMBER, type RecordType, recordOf, TEXT, type Type, type Value } from '../../src/formula/value.ts';

export const typed = (value: string, line = 1) => ({ value, span: { file: 'game.yaml', line, column: 1 } });

export function rowsOf(collection: string, fields: Record<string, Type>, rows: Record<string, Value>[]) {
  const all = { id: TEXT, name: TEXT, copies: NUMBER, aliases: listOf(TEXT), ...fields };
  const type: RecordType = { kind: 'record', collection, fields: new Map(Object.entries(all)) };
  const value = rows.map((row) =>
    recordOf(type, new Map(Object.entries({ id: String(row.name).toLowerCase(), copies: 1, ...row }))),
  );
  return { type: listOf(type), rowType: type, value };
}

const teams = rowsOf('teams', { color: TEXT }, [
  { name: 'Sales', color: 'red' },
  { name: 'Legal', color: 'blue' },
]);
const perk: RecordType = { kind: 'record', fields: new Map([['price', NUMBER]]) };
const perks = (...prices: number[]) => prices.map((price) => recordOf(perk, new Map([['price', price]])));

export const staff = rowsOf(
  'staff',
  {
    power: NUMBER,
    bonus: NUMBER,
    role: { kind: 'text', choices: ['clerk', 'boss'] },
    team: teams.rowType,
    perks: listOf(perk),
  },
  [
    { name: 'Intern', aliases: ['Temp'], role: 'clerk', power: 1, copies: 8, team: teams.value[0], perks: perks(1, 2) },
    { name: 'Typist', aliases: ['Temp', 'Clerk'], role: 'clerk', power: 2, copies: 4, bonus: 1, perks: [] },
    { name: 'Director', role: 'boss', power: 5, copies: 2, team: teams.value[1], perks: perks(6) },
  ],
);

type Entries = Record<string, { type: Type; value: Value }>;

export function office(formulas: Record<string, string> = {}, more: Entries = {}) {
  const problems = new Problems();
  const names = new Map(
    Object.entries<Entries[string]>({
      staff,
      teams,
      hand_size: { type: NUMBER, value: 3 },
      power: { type: NUMBER, value: 100 },
      ...more,
    }),
  );
  const definitions = Object.entries({ 'price(power)': '2 * (power + 1)', ...formulas }).map(([key, body], index) => ({
    signature: typed(key, 10 + index),
    body: typed(body, 10 + index),
  }));
  const scope = gameScope(
    { names: () => names.keys(), typeOf: (name) => names.get(name)?.type, get: (name) => names.get(name)?.value },
    definitions,
    problems,
  );
  checkNamedFormulas(scope, problems);
  return { scope, problems };
}

/** What a formula prints, or else its faults. */
export function run(formula: string, formulas?: Record<string, string>, more?: Entries) {
  const { scope, problems } = office(formulas, more);
  const value = runFormula(typed(formula), scope, problems);
  return { printed: value === undefined ? undefined : formatValue(value), faults: problems.list };
}
