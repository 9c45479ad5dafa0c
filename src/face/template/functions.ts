import { LIMITS } from '../../diagnostics/limits.ts';
import { sameValue } from '../../formula/compare.ts';
import { formatValue } from '../../formula/format.ts';
import {
  BOOLEAN,
  isList,
  isRecord,
  listOf,
  NUMBER,
  TEXT,
  type Type,
  UNKNOWN,
  type Value,
} from '../../formula/value.ts';
import { BLANK_DATUM, type Datum, isYes, partOf } from './datum.ts';

/** How a helper is called. `takes` gives the kind of each value, where it matters. */
export interface Signature {
  readonly usage: string;
  readonly least: number;
  readonly most: number;
  readonly takes?: readonly (Type['kind'] | readonly Type['kind'][])[];
  /** Its `name=value` arguments, or `any`. */
  readonly options?: readonly string[] | 'any';
}

/** A helper that gives a value, and so can stand in brackets. */
interface ValueHelper extends Signature {
  type(types: readonly Type[]): Type;
  apply(data: readonly Datum[], options: ReadonlyMap<string, Datum>): Datum;
}

const MANY = 1_000;

export function sharedType(types: readonly Type[]): Type {
  const [first = UNKNOWN] = types;
  if (types.some((type) => type.kind !== first.kind)) return UNKNOWN;
  return first.kind === 'text' ? TEXT : first;
}

function test(usage: string, least: number, most: number, holds: (values: Value[]) => boolean): ValueHelper {
  return {
    usage,
    least,
    most,
    type: () => BOOLEAN,
    apply: (data) => ({ value: holds(data.map(({ value }) => value)) }),
  };
}

function ordering(name: string, holds: (a: number, b: number) => boolean): [string, ValueHelper] {
  const compare = ([a, b]: Value[]): boolean => typeof a === 'number' && typeof b === 'number' && holds(a, b);
  return [name, { ...test(`(${name} cost 3)`, 2, 2, compare), takes: ['number', 'number'] }];
}

function areEqual([a = null, b = null]: readonly Value[]): boolean {
  return isYes(a) || isYes(b) ? sameValue(a, b) : true;
}

/** One more number than any loop may take, at most, so that a huge range is refused without being built. */
function range([from, to]: readonly Datum[], options: ReadonlyMap<string, Datum>): Datum {
  const [first, last, step = 1] = [from?.value, to?.value, options.get('step')?.value];
  if (typeof first !== 'number' || typeof last !== 'number' || typeof step !== 'number' || step === 0)
    return { value: [] };
  const length = Math.min(Math.floor((last - first) / step + 1e-9) + 1, LIMITS.templateLoops.most + 1);
  return { value: Array.from({ length }, (_, index) => Number((first + index * step).toPrecision(12))) };
}

function joinedText(values: readonly Value[], separator: string): string {
  let text = '';
  for (const [index, value] of values.entries()) {
    text += (index > 0 ? separator : '') + formatValue(value);
    // Longer text is over the limit for a face, and is refused when it is printed.
    if (text.length > LIMITS.faceText.most) return text.slice(0, LIMITS.faceText.most + 1);
  }
  return text;
}

export const VALUE_HELPERS: ReadonlyMap<string, ValueHelper> = new Map<string, ValueHelper>([
  ['eq', test('(eq role "boss")', 2, 2, areEqual)],
  ['ne', test('(ne role "boss")', 2, 2, (values) => !areEqual(values))],
  ordering('lt', (a, b) => a < b),
  ordering('le', (a, b) => a <= b),
  ordering('gt', (a, b) => a > b),
  ordering('ge', (a, b) => a >= b),
  ['and', test('(and cost text)', 2, MANY, (values) => values.every(isYes))],
  ['or', test('(or cost text)', 2, MANY, (values) => values.some(isYes))],
  ['not', test('(not cost)', 1, 1, (values) => !values.some(isYes))],
  [
    'includes',
    {
      ...test('(includes tags "rare")', 2, 2, ([list = null, wanted = null]) =>
        isList(list) ? list.some((entry) => sameValue(entry, wanted)) : false,
      ),
      takes: ['list'],
    },
  ],
  [
    'if',
    {
      usage: '(if test "a" "b")',
      least: 2,
      most: 3,
      type: (types) => sharedType(types.slice(1)),
      apply: ([condition = BLANK_DATUM, yes = BLANK_DATUM, no = BLANK_DATUM]) => (isYes(condition.value) ? yes : no),
    },
  ],
  [
    'default',
    {
      usage: '(default value "else")',
      least: 2,
      most: MANY,
      type: sharedType,
      apply: (data) => data.find(({ value }) => value !== null && value !== '') ?? BLANK_DATUM,
    },
  ],
  [
    'range',
    {
      usage: '(range 1 10)',
      least: 2,
      most: 2,
      takes: ['number', 'number'],
      options: ['step'],
      type: () => listOf(NUMBER),
      apply: range,
    },
  ],
  [
    'list',
    {
      usage: '(list "a" "b")',
      least: 0,
      most: MANY,
      type: (types) => listOf(sharedType(types)),
      apply: (data) => ({ value: data.map(({ value }) => value) }),
    },
  ],
  [
    'lookup',
    {
      usage: '(lookup list 0)',
      least: 2,
      most: 2,
      type: ([whole, key]) => (whole?.kind === 'list' && key?.kind !== 'text' ? whole.of : UNKNOWN),
      apply: ([whole = BLANK_DATUM, key = BLANK_DATUM]) =>
        partOf(whole, formatValue(isRecord(key.value) ? (key.value.get('id') ?? null) : key.value)) ?? BLANK_DATUM,
    },
  ],
  [
    'concat',
    {
      usage: '(concat "art/" id)',
      least: 1,
      most: MANY,
      type: () => TEXT,
      apply: (data) => ({
        value: joinedText(
          data.map(({ value }) => value),
          '',
        ),
        origin: data.find(({ origin }) => origin)?.origin,
      }),
    },
  ],
  [
    'join',
    {
      usage: '(join list ", ")',
      least: 1,
      most: 2,
      takes: ['list', 'text'],
      type: () => TEXT,
      apply: ([{ value, origin } = BLANK_DATUM, separator]) => ({
        value: joinedText(isList(value) ? value : [value], formatValue(separator?.value ?? ', ')),
        origin,
      }),
    },
  ],
]);
