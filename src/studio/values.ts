import type { DeckValues } from './api.ts';

/** A field as a form holds it: text as typed, a list, or a record. Blank is `''`. */
export type Value = string | readonly Value[] | Values;

export interface Values {
  readonly [field: string]: Value;
}

/** Field names, and list indexes from 0. */
export type Path = readonly (string | number)[];

export function isItems(value: Value): value is readonly Value[] {
  return Array.isArray(value);
}

export function isValues(value: Value): value is Values {
  return typeof value === 'object' && !isItems(value);
}

export function valueAt(value: Value, [step, ...rest]: Path): Value {
  if (step === undefined) return value;
  return valueAt(isBlank(value, step) ? '' : ((value as Values)[step] ?? ''), rest);
}

function isBlank(value: Value, step: string | number): boolean {
  return typeof value === 'string' || !Object.hasOwn(value, step);
}

export function textAt(value: Value, path: Path): string {
  const found = valueAt(value, path);
  return typeof found === 'string' ? found : '';
}

/** Without blanks and empty lists or records, which a file does not spell out. */
export function pruned(value: Value): Value {
  if (typeof value === 'string') return value;
  const entries = Object.entries(value)
    .map(([key, inner]) => [key, pruned(inner)] as const)
    .filter(([, inner]) => inner !== '');
  if (entries.length === 0) return '';
  return isItems(value) ? entries.map(([, inner]) => inner) : Object.fromEntries(entries);
}

/** Blanks and the order of fields do not count. */
export function isSameValue(a: Value, b: Value): boolean {
  const [first, second] = [pruned(a), pruned(b)];
  if (typeof first === 'string' || typeof second === 'string') return first === second;
  return isItems(first) === isItems(second) && differingFields(first as Values, second as Values).length === 0;
}

export function differingFields(a: Values, b: Values): string[] {
  const keys = new Set([...Object.keys(a), ...Object.keys(b)]);
  return [...keys].filter((key) => !isSameValue(valueAt(a, [key]), valueAt(b, [key])));
}

/** On one line, for a table's cell or a comparison. */
export function summaryOf(value: Value): string {
  if (typeof value === 'string') return value;
  if (isItems(value)) return value.map(summaryOf).join(value.some(isValues) ? ' | ' : ', ');
  const given = Object.entries(value).filter(([, inner]) => pruned(inner) !== '');
  return given.map(([key, inner]) => `${key}: ${summaryOf(inner)}`).join(', ');
}

/** The same for values that a form shows alike. An empty item of a list counts, since the form has a box for it. */
export function spellingOf(value: Value): string {
  if (typeof value === 'string') return value && JSON.stringify(value);
  if (isItems(value)) return value.length === 0 ? '' : `[${value.map(spellingOf).join()}]`;
  const entries = Object.entries(value).flatMap(([key, inner]) => {
    const spelling = spellingOf(inner);
    return spelling === '' ? [] : [`${JSON.stringify(key)}:${spelling}`];
  });
  return entries.length === 0 ? '' : `{${entries.sort().join()}}`;
}

/** Each text that is not blank, as `cost.gold=3`. Where an item stands in its list is left out. */
export function leavesOf(value: Value, name = ''): string[] {
  if (typeof value === 'string') return value === '' ? [] : [`${name}=${value}`];
  return Object.entries(value).flatMap(([key, inner]) => leavesOf(inner, isItems(value) ? name : `${name}.${key}`));
}

export function withValueAt(value: Value, [step, ...rest]: Path, inner: Value): Value {
  if (step === undefined) return inner;
  const part = withValueAt(valueAt(value, [step]), rest, inner);
  return isItems(value) ? value.with(Number(step), part) : { ...(isValues(value) ? value : {}), [step]: part };
}

export interface Difference {
  readonly path: Path;
  readonly from: Value;
  readonly to: Value;
}

/** The smallest values that differ. A list that has gained or lost an item is one value. */
export function differencesOf(from: Value, to: Value, path: Path = []): Difference[] {
  if (isSameValue(from, to)) return [];
  const areRecords = [from, to].every((side) => side === '' || isValues(side));
  const arePaired = isItems(from) && isItems(to) && from.length === to.length;
  const steps = arePaired ? [...from.keys()] : areRecords ? differingFields(from as Values, to as Values) : [];
  if (steps.length === 0) return [{ path, from, to }];
  return steps.flatMap((step) => differencesOf(valueAt(from, [step]), valueAt(to, [step]), [...path, step]));
}

/** With every part there, since the log drops what is blank. */
export function asDeck(deck: Value): DeckValues {
  const itemsAt = (key: string): readonly Value[] => [valueAt(deck, [key])].flat().filter((item) => item !== '');
  return {
    name: textAt(deck, ['name']),
    cards: itemsAt('cards').map((card) => ({
      name: textAt(card, ['name']),
      row: textAt(card, ['row']),
      copies: textAt(card, ['copies']),
    })),
    custom: itemsAt('custom').map((card) => {
      const values = valueAt(card, ['values']);
      return { values: isValues(values) ? values : {}, copies: textAt(card, ['copies']) };
    }),
  };
}
