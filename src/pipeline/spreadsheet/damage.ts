/** Tells what a spreadsheet has made of a value from what a person has changed it to. */
import { groupBy } from '../../diagnostics/group-by.ts';
import type { DraftScalar } from '../../source/edit/draft.ts';
import { booleanOf, dateNumbers, timeNumbers } from '../../source/sheet/spellings.ts';

export type Damage = 'number' | 'date' | 'time' | 'boolean' | 'formula' | 'characters';

const NUMERAL =
  /^(\(?)([-+−]?)\s?(\p{Sc}?)\s?([-+−]?)([\d.,'’\s]*\d[.,]?)(?:e([-+]?\d{1,3}))?\s?([%\p{Sc}]?)(\)|-)?$/iu;
const GROUPED = /^[1-9]\d{0,2}([.,'’\s])\d{3}(?:\1\d{3})*(?:(?!\1)[.,](\d*))?$/;
const MIXED_FRACTION = /^(\d+) (\d+)\/(\d+)$/;
/** `2-6`, `1/2` and `1.10`, of which a spreadsheet makes a day of this year, or the first of a month. */
const TWO_NUMBERS = /^\d{1,4} ?[-–/.] ?\d{1,4}\.?$/;
const RANGE = /^\d{1,2} ?[-–/] ?\d{1,2}$/;
/** `2 marks` and `Deck 3` only start like months. Spreadsheets write `2-Mar`, `02. Mrz` or `Dez 03`. */
const COUNTED_THINGS = /^\d+ \p{L}+$|^\p{L}+ \d$|^\p{L}{4,} |\p{L}{6}/u;
const RATIO = /^(\d{1,4}):(\d{1,4})(?::(\d{1,2}))?$/;
const HOUR = /^(\d\d?)(?::(\d\d))? ?([ap])m?$/i;
const LONGEST = 60;
/** No program writes more digits of a number. */
const MOST_DIGITS = 17;
const DAY_MILLISECONDS = 86_400_000;
const FIRST_DAYS = [Date.UTC(1899, 11, 30), Date.UTC(1904, 0, 1)];

/** How a spreadsheet would have made `cell` of the text `was` by itself, if it could have. */
export function damageTo(was: string, cell: DraftScalar): Damage | undefined {
  const [old, now] = [was.trim(), cell.text];
  if (old === now || old === '' || now === '') return undefined;
  if (hasLostCharacters(old, now)) return 'characters';
  if (cell.look?.isText || old.length > LONGEST || now.length > LONGEST) return undefined;
  if (isDateOf(old, cell)) return 'date';
  if (isTimeOf(old, cell)) return 'time';
  if (booleanOf(old) !== undefined && booleanOf(old) === booleanOf(now) && now === now.toUpperCase()) return 'boolean';
  if (isNumberOf(old, cell)) return 'number';
  const isSum = old.startsWith('=') || /^[-+][\d .]+[-+*/][-+*/\d .]+$/.test(old);
  return isSum && /^-?[\d.,]+$/.test(now) ? 'formula' : undefined;
}

export function isRange(text: string): boolean {
  return RANGE.test(text);
}

/** Whether a cell is a date, and not a row of numbers such as `2-4-6` or a count of things. */
export function isDate({ text, look }: DraftScalar): boolean {
  if (look?.date !== undefined) return !look.date.includes(':');
  const numbers = look?.isText ? undefined : dateNumbers(text);
  if (!numbers) return false;
  if (/\p{L}/u.test(text)) return numbers.length === 3 || !COUNTED_THINGS.test(text);
  const [first = 0, second = 0, third = 0] = numbers;
  const fits = (year: number, ...rest: number[]): boolean =>
    ((year >= 20 && year < 100) || (year >= 1900 && year < 2100)) &&
    Math.min(...rest) >= 1 &&
    Math.min(...rest) <= 12 &&
    Math.max(...rest) <= 31;
  return fits(third, first, second) || fits(first, second, third);
}

/** Finds, among many texts, one that a cell is the damaged form of, without comparing it with each. */
export class Originals {
  /** By how many digits of a number are compared. */
  readonly #indexes = new Map<number, Map<string, { text: string }[]>>();

  constructor(private readonly texts: readonly string[]) {}

  of(cell: DraftScalar): string | undefined {
    const { text } = cell;
    // Excel cuts a long number short where others round it, so its last digits are no guide.
    const digits = Math.min(precisionOf(text), 12);
    const days = daysIn(cell).flatMap((parts) => [parts, ...parts.map((_, at) => parts.toSpliced(at, 1))]);
    const index = this.#index(digits);
    const alike = keysOf(text, digits, days, secondsShown(text)).flatMap((key) => index.get(key) ?? []);
    return alike.find((old) => damageTo(old.text, cell))?.text;
  }

  #index(digits: number): Map<string, { text: string }[]> {
    const known = this.#indexes.get(digits);
    if (known) return known;
    const entries = this.texts.flatMap((text) => {
      const day = dayTyped(text);
      return keysOf(text, digits, day ? [day] : [], secondsTyped(text)).map((key) => ({ key, text }));
    });
    const index = groupBy(entries, ({ key }) => key);
    this.#indexes.set(digits, index);
    return index;
  }
}

/** What a text has in common with its damaged forms. */
function keysOf(text: string, digits: number, days: readonly number[][], seconds: number | undefined): string[] {
  return [
    `text ${booleanOf(text) ?? text.replace(/[?\P{ASCII}]/gu, '')}`,
    ...(text.length > LONGEST ? [] : readingsOf(text)).map((number) => `number ${number.toPrecision(digits)}`),
    ...days.map((parts) => `day ${parts.map((part) => part % 100).sort()}`),
    ...(seconds === undefined ? [] : [`time ${seconds}`]),
  ];
}

function hasLostCharacters(old: string, now: string): boolean {
  if (!now.includes('?') && !now.includes('\uFFFD')) return false;
  // A character outside the basic plane leaves one mark or two.
  return [old.split(''), [...old]].some(
    (characters) =>
      characters.length === now.length &&
      characters.every(
        (character, at) => character === now[at] || (character > '\x7f' && /[?\uFFFD]/.test(now.charAt(at))),
      ),
  );
}

function numbersIn(text: string): number[] {
  return text.match(/\d+/g)?.map(Number) ?? [];
}

/** The numbers of a text that a spreadsheet may take for a date. Of two, one must serve as the month. */
function dayTyped(text: string): number[] | undefined {
  if (!TWO_NUMBERS.test(text)) return dateNumbers(text.replace(/^(\p{L}+)(\d)|^(\d+)(\p{L})/u, '$1$3 $2$4'));
  const numbers = numbersIn(text);
  return numbers.some((number) => number >= 1 && number <= 12) ? numbers : undefined;
}

/** The numbers of each date that a cell may be. A count of days starts in 1900, or on an old Mac in 1904. */
function daysIn({ text, look }: DraftScalar): number[][] {
  const parts = look?.date === undefined ? dateNumbers(text) : numbersIn(look.date);
  if (parts || !/^\d{5}$/.test(text)) return parts ? [parts] : [];
  return FIRST_DAYS.map((first) => new Date(first + Number(text) * DAY_MILLISECONDS))
    .map((day) => [day.getUTCFullYear(), day.getUTCMonth() + 1, day.getUTCDate()])
    .filter(([year = 0]) => year < 2100);
}

function isDateOf(old: string, cell: DraftScalar): boolean {
  const isPair = TWO_NUMBERS.test(old);
  // Whatever range was typed over the old one, a date is not it.
  if (isPair && isDate(cell)) return true;
  const isCount = /^\d{5}$/.test(cell.text);
  const days = daysIn(cell);
  if (isCount && RANGE.test(old) && days.some(([year = 0]) => year >= 2020 && year < 2060)) return true;
  const wanted = dayTyped(old);
  const holdsAll = (parts: readonly number[]): boolean => {
    const free = parts.map((part) => part % 100);
    return (
      wanted?.every((number) => free.includes(number % 100) && free.splice(free.indexOf(number % 100), 1)) === true
    );
  };
  if (!days.some(holdsAll)) return false;
  if (isCount || isPair) return isCount;
  const shapeOf = (text: string): string => text.replace(/\d/g, '0').replace(/\p{L}+/gu, 'a');
  const isReordered = shapeOf(old) === shapeOf(cell.text) && `${wanted}` !== `${dateNumbers(cell.text)}`;
  return !isReordered && (isDate(cell) || /(?<!\d)0\d/.test(cell.text));
}

function secondsIn([hours = 0, minutes = 0, seconds = 0]: readonly number[]): number {
  return (hours * 60 + minutes) * 60 + seconds;
}

/** The time that a spreadsheet takes `3:1` or `5 pm` for. */
function secondsTyped(text: string): number | undefined {
  const [, hour, minute = 0, half] = HOUR.exec(text) ?? [];
  if (half) return secondsIn([(Number(hour) % 12) + (/p/i.test(half) ? 12 : 0), Number(minute)]);
  return RATIO.test(text) ? secondsIn(numbersIn(text)) : undefined;
}

/** The time that a cell shows on a clock, or as a part of a day. */
function secondsShown(text: string): number | undefined {
  const parts = text.includes(':') ? timeNumbers(text) : undefined;
  if (parts) return secondsIn(parts);
  return /^\d+[.,]\d+$/.test(text) ? Math.round(Number(text.replace(',', '.')) * 86_400) : undefined;
}

function isTimeOf(old: string, { text }: DraftScalar): boolean {
  const [typed, shown] = [secondsTyped(old), secondsShown(text)];
  if (typed === undefined || shown === undefined) return false;
  // Whatever ratio was typed over the old one, it had no seconds and no zero before its second number.
  const isRespelt = /:\d$/.test(old) ? /:0\d/.test(text) : /^\d+:\d+$/.test(old) && /:\d\d:00/.test(text);
  return isRespelt || typed === shown;
}

/** How many digits of a number to believe. A narrow column rounds a long one to `1.23457E+18` or `0.333333333`. */
function precisionOf(text: string): number {
  const [mantissa = '', exponent] = text.split(/e/i);
  const { length } = mantissa.replace(/\D/g, '').replace(/^0+/, '');
  return exponent !== undefined || length >= 9 ? Math.min(Math.max(length, 1), 15) : MOST_DIGITS;
}

/** Whether the cell is the same number as `old`, spelt as a spreadsheet does, and perhaps with fewer digits. */
function isNumberOf(old: string, { text, value, look }: DraftScalar): boolean {
  const [, bracket, sign, before, , digits = '', exponent, after] = NUMERAL.exec(text) ?? [];
  const isAdorned = Boolean(before || after);
  // A spreadsheet adds no sign, unit or zero that was not there, except decimals to a price or a percentage.
  if (digits === '' || bracket || sign === '+' || /^0\d/.test(digits)) return false;
  if (isAdorned ? !/[%\p{Sc}]/u.test(old) : exponent === undefined && !/^\d+$/.test(digits) && isPadded(old, digits))
    return false;
  const significant = digits.replace(/\D/g, '').replace(/^0+|0+$/g, '').length;
  if (significant > MOST_DIGITS) return false;
  const precision = precisionOf(text);
  const nows = look && typeof value === 'number' ? [value] : readingsOf(text);
  const isSame = (was: number, now: number): boolean =>
    was.toPrecision(precision) === now.toPrecision(precision) ||
    // Excel cuts off the digits after the fifteenth.
    (Math.abs(was) >= 1e15 && significant <= 15 && Math.abs(was - now) < Math.abs(was) * 1e-14);
  return readingsOf(old).some((was) => nows.some((now) => isSame(was, now)));
}

/** As when someone changes `1.1` to `1.10`, or `1000` to `1,000`. */
function isPadded(old: string, digits: string): boolean {
  return /^-?[\d.,]+$/.test(old) && !/^-?[.,]/.test(old) && digits.length > old.replace('-', '').length;
}

/** Each number that a text is in some country: `1.500` is one and a half, or fifteen hundred. */
function readingsOf(text: string): number[] {
  const [, whole, above, below] = MIXED_FRACTION.exec(text) ?? [];
  if (below) return [Number((Number(whole) + Number(above) / Number(below)).toPrecision(15))];
  const [, bracket, sign, , laterSign, typed, exponent = 0, after, last] = NUMERAL.exec(text) ?? [];
  if (typed === undefined) return [];
  const digits = typed.trim();
  const grouped = GROUPED.exec(digits);
  const spellings = [
    ...(/^\d*[.,]?\d*$/.test(digits) ? [digits.replace(',', '.')] : []),
    ...(grouped ? [digits.replaceAll(grouped[1] ?? '', '').replace(',', '.')] : []),
  ];
  const isNegative = Boolean(bracket || last) || /[-−]/.test(`${sign}${laterSign}`);
  const power = Number(exponent) - (after === '%' ? 2 : 0);
  return spellings.map((spelling) => Number(`${isNegative ? '-' : ''}${spelling}e${power}`));
}
