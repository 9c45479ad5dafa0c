import { formatValue } from './format.ts';
import { sameNumber } from './numbers.ts';
import { isDice, isList, isRecord, type RecordValue, type Value } from './value.ts';

/** What `=` means. A row equals its id, its name and each alias; a blank equals a blank and empty text. */
export function sameValue(a: Value, b: Value): boolean {
  if (a === b) return true;
  if (typeof a === 'string' && typeof b === 'string') return false;
  if (typeof a === 'number') return typeof b === 'number' && sameNumber(a, b);
  if (typeof a === 'boolean' || typeof b === 'boolean') return false;
  if (isRecord(a) && isRecord(b) && (a.type.live || b.type.live)) return a.copyOf === b || b.copyOf === a;
  if (typeof a === 'string' && isRecord(b)) return isCalled(b, a);
  if (typeof b === 'string' && isRecord(a)) return isCalled(a, b);
  if (a === null || b === null) return (a ?? b) === '';
  if (isList(a) && isList(b)) return a.length === b.length && a.every((item, at) => sameValue(item, b[at] ?? null));
  return typeof a === 'object' && typeof b === 'object' && keyOf(a) === keyOf(b);
}

/** Equal values of one type have equal keys. */
export function keyOf(value: Value): string {
  if (typeof value !== 'object' || value === null) return formatValue(value);
  if (isList(value)) return JSON.stringify(value.map(keyOf));
  if (isDice(value)) return formatValue(value);
  const { collection, fields } = value.type;
  if (collection !== undefined) return `${collection}/${keyOf(value.get('id') ?? null)}`;
  return [...fields.keys()].map((name) => `${name}=${keyOf(value.get(name) ?? null)}`).join('\0');
}

/** The ways to name a row, in the order that they are tried. */
export const NAMING_FIELDS = ['id', 'name', 'aliases'] as const;

export function namesIn(row: RecordValue, field: string): string[] {
  const value = row.type.collection !== undefined || row.type.fields.has(field) ? row.get(field) : null;
  return (isList(value) ? value : [value]).filter((name) => typeof name === 'string');
}

const knownNames = new WeakMap<RecordValue, readonly string[]>();

function isCalled(row: RecordValue, text: string): boolean {
  const named = row.copyOf ?? row;
  const known = knownNames.get(named);
  const names = known ?? NAMING_FIELDS.flatMap((field) => namesIn(named, field));
  // A row that is still being read has no id yet.
  if (!known && 'id' in named && named.id !== '') knownNames.set(named, names);
  return names.includes(text);
}

/** For sorting. Text goes by its characters whatever their case, the same in every locale; blanks come last. */
export function order(a: Value, b: Value): number {
  if (a === null || b === null) return Number(a === null) - Number(b === null);
  if (typeof a === 'number' && typeof b === 'number') return sameNumber(a, b) ? 0 : a - b;
  const [first, second] = [formatValue(a), formatValue(b)];
  return byCharacters(first.toLowerCase(), second.toLowerCase()) || byCharacters(first, second);
}

function byCharacters(a: string, b: string): number {
  return Number(a > b) - Number(a < b);
}
