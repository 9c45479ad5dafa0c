import { counted, grouped } from '../diagnostics/wording.ts';
import { sum } from '../units/numbers.ts';
import { ratio } from './numbers.ts';
import { type Dice, isDice, isList, type RecordValue, type Value } from './value.ts';

const MOST_ITEMS_SHOWN = 10;
const MOST_CHARACTERS_SHOWN = 60;

/** As printed on a card or by `eval`. A row is its name, a list is joined with commas, and a blank is empty. */
export function formatValue(value: Value): string {
  if (value === null) return '';
  if (typeof value === 'number') return formatNumber(value);
  if (typeof value !== 'object') return String(value);
  if (isList(value)) return value.map(formatValue).join(', ');
  if (isDice(value)) return formatDice(value, Number.POSITIVE_INFINITY);
  return rowName(value) ?? formatFields(value, formatValue);
}

/** A number or a list of them, in whose text each hyphen is a minus. */
export function isFigures(value: Value): boolean {
  return isList(value) ? value.every(isFigures) : typeof value === 'number';
}

/** For print only: data, attributes and styles keep the hyphen that programs read. */
export function withTrueMinus(figures: string): string {
  return figures.replaceAll('-', '\u2212');
}

/** As quoted in a message: text is in quotes, and anything long is cut short. */
export function showValue(value: Value): string {
  if (value === null) return 'blank';
  if (typeof value === 'string') return `"${shortened(value)}"`;
  if (typeof value !== 'object') return formatValue(value);
  if (isList(value)) return `[${someOf(value, showValue)}]`;
  if (isDice(value)) return `a roll of ${formatDice(value, MOST_ITEMS_SHOWN)}`;
  return shortened(rowName(value) ?? `{${formatFields(value, showValue)}}`);
}

/** To 12 significant digits, with no exponent and no separators. */
export function formatNumber(value: number): string {
  if (Number.isSafeInteger(value) || !Number.isFinite(value)) return String(value);
  const [mantissa = '', exponent = ''] = Math.abs(value).toExponential(11).split('e');
  const digits = mantissa.replace('.', '').replace(/0+$/, '');
  const point = Number(exponent) + 1;
  const whole = point > 0 ? digits.slice(0, point).padEnd(point, '0') : '0';
  const fraction = point > 0 ? digits.slice(point) : '0'.repeat(-point) + digits;
  return `${value < 0 ? '-' : ''}${whole}${fraction && `.${fraction}`}`;
}

/** On one line, and short enough for a message. */
export function shortened(text: string): string {
  const line = text.slice(0, 4 * MOST_CHARACTERS_SHOWN).replace(/\s*\n\s*/g, ' ');
  return line.length > MOST_CHARACTERS_SHOWN ? `${line.slice(0, MOST_CHARACTERS_SHOWN - 1)}…` : line;
}

/** The first few, and how many more there are. */
export function someOf<T>(items: readonly T[], show: (item: T) => string, most = MOST_ITEMS_SHOWN): string {
  const shown = items.slice(0, most).map(show).join(', ');
  return items.length > most ? `${shown} and ${grouped(items.length - most)} more` : shown;
}

export function rowName(record: RecordValue): string | undefined {
  return record.type.collection === undefined ? undefined : formatValue(record.get('name') ?? null);
}

function formatFields(record: RecordValue, format: (value: Value) => string): string {
  const fields = [...record.type.fields.keys()].map((name) => [name, record.get(name) ?? null] as const);
  return fields.flatMap(([name, value]) => (value === null ? [] : `${name}: ${format(value)}`)).join(', ');
}

/** Each result with its chance: `1 (50%), 2 (50%)`. */
function formatDice({ ways, hand }: Dice, most: number): string {
  if (hand) return `${hand.size} of ${counted(sum(hand.deck.map(({ copies }) => copies)), 'card')}`;
  const total = [...ways.values()].reduce((all, count) => all + count, 0n);
  const percent = (count: bigint): string => formatNumber(Number((100 * ratio(count, total)).toPrecision(3)));
  return someOf([...ways], ([result, count]) => `${formatValue(result)} (${percent(count)}%)`, most);
}
