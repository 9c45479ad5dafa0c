import type { ErrorObject } from 'ajv';
import { counted, joined } from '../../diagnostics/wording.ts';

const TYPE_WORDS = new Map([
  ['string', 'text'],
  ['number', 'a number'],
  ['integer', 'a whole number'],
  ['boolean', '`true` or `false`'],
  ['array', 'a list'],
  ['object', 'a map of `key: value` lines'],
]);

const BOUND_WORDS = new Map<string, (limit: number) => string>([
  ['minimum', (limit) => `be at least ${limit}`],
  ['maximum', (limit) => `be at most ${limit}`],
  ['exclusiveMinimum', (limit) => `be more than ${limit}`],
  ['exclusiveMaximum', (limit) => `be less than ${limit}`],
  ['multipleOf', (limit) => `be a multiple of ${limit}`],
  ['minLength', (limit) => `have at least ${counted(limit, 'character')}`],
  ['maxLength', (limit) => `have at most ${counted(limit, 'character')}`],
  ['minItems', (limit) => `have at least ${counted(limit, 'entry', 'entries')}`],
  ['maxItems', (limit) => `have at most ${counted(limit, 'entry', 'entries')}`],
  ['uniqueItems', () => 'have no entry twice'],
]);

/** What a failed keyword asks for, to follow "must": `be at most 5`. */
export function demandOf({ keyword, schema }: ErrorObject): string {
  const bound = BOUND_WORDS.get(keyword);
  if (bound) return bound(Number(schema));
  if (keyword !== 'type') return 'be one of its choices';
  const types = [schema].flat().map(String);
  // Where any scalar serves as text, "text" says it all.
  const told = types.includes('boolean') && types.includes('string') ? types.filter(isTextOrBigger) : types;
  const words = told.flatMap((type) => TYPE_WORDS.get(type) ?? []);
  return `be ${joined(words, 'or')}`;
}

function isTextOrBigger(type: string): boolean {
  return type !== 'number' && type !== 'boolean';
}

/** A value as one line of YAML. */
export function flowYaml(value: unknown): string {
  if (Array.isArray(value)) return `[${value.map(flowYaml).join(', ')}]`;
  if (typeof value !== 'object' || value === null) return String(value);
  const pairs = Object.entries(value).map(([key, inner]) => `${key}: ${flowYaml(inner)}`);
  return `{ ${pairs.join(', ')} }`;
}
