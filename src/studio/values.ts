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
