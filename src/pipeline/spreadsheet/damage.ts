/** Tells what a spreadsheet has made of a value from what a person has changed it to. */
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

/** Whether a cell is a date, and not a row of numbers such as `2-4-6`. */
export function isDate({ text, look }: DraftScalar): boolean {
  if (look?.date !== undefined) return !look.date.includes(':');
  const numbers = look?.isText ? undefined : dateNumbers(text);
  if (!numbers || /\p{L}/u.test(text)) return numbers !== undefined;
  const [first = 0, second = 0, third = 0] = numbers;
  const fits = (year: number, ...rest: number[]): boolean =>
    ((year >= 20 && year < 100) || (year >= 1900 && year < 2100)) &&
    Math.min(...rest) >= 1 &&
    Math.min(...rest) <= 12 &&
    Math.max(...rest) <= 31;
  return fits(third, first, second) || fits(first, second, third);
}

/** Finds, among many texts, one that a cell is the damaged form of. */
export class Originals {
  readonly #byKey = new Map<string, string[]>();

  constructor(texts: Iterable<string>) {
    for (const text of texts) {
      const isOther =
        TWO_NUMBERS.test(text) || /[:\P{ASCII}]/u.test(text) || dateNumbers(text) || booleanOf(text) !== undefined;
      for (const key of [...keysOf(text), ...(isOther ? ['other'] : [])]) {
        const alike = this.#byKey.get(key) ?? [];
        this.#byKey.set(key, alike);
        alike.push(text);
      }
    }
  }

  of(cell: DraftScalar): string | undefined {
    const { text } = cell;
    const mayBeOther = isDate(cell) || /[:?]|^\d{5}$|^\d[.,]\d{5}/.test(text) || booleanOf(text) !== undefined;
    const keys = [...keysOf(text), ...(mayBeOther ? ['other'] : [])];
    const alike = keys.flatMap((key) => this.#byKey.get(key) ?? []);
    const parts = dateNumbers(text) ?? [];
    const isSameDay = (old: string): boolean => numbersIn(old).every((number) => parts.includes(number));
    return alike.find((old) => isSameDay(old) && damageTo(old, cell)) ?? alike.find((old) => damageTo(old, cell));
  }
}

/** Three digits are all that `1.23E+18` keeps. */
function keysOf(text: string): string[] {
  return text.length > LONGEST ? [] : readingsOf(text).map((number) => number.toPrecision(3));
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

function isDateOf(old: string, cell: DraftScalar): boolean {
  const isPair = TWO_NUMBERS.test(old);
  const spaced = old.replace(/^(\p{L}+)(\d)/u, '$1 $2').replace(/^(\d+)(\p{L})/u, '$1 $2');
  const wanted = isPair ? numbersIn(old) : dateNumbers(spaced);
  if (!wanted) return false;
  const holdsAll = (parts: readonly number[]): boolean =>
    wanted.every((number) => parts.some((part) => part % 100 === number % 100));
  const iso = cell.look?.date;
  const parts = iso === undefined ? dateNumbers(cell.text) : numbersIn(iso);
  if (parts) {
    // Whatever range was typed over the old one, a date is not it.
    if (isPair) return isDate(cell);
    const shapeOf = (text: string): string => text.replace(/\d/g, '0').replace(/\p{L}+/gu, 'a');
    const isReordered = shapeOf(old) === shapeOf(cell.text) && `${wanted}` !== `${dateNumbers(cell.text)}`;
    return holdsAll(parts) && !isReordered && (isDate(cell) || /(?<!\d)0\d/.test(cell.text));
  }
  if (!/^\d{5}$/.test(cell.text)) return false;
  return FIRST_DAYS.some((first) => {
    const day = new Date(first + Number(cell.text) * DAY_MILLISECONDS);
    const year = day.getUTCFullYear();
    return (
      (RANGE.test(old) && year >= 2020 && year < 2060) || holdsAll([year, day.getUTCMonth() + 1, day.getUTCDate()])
    );
  });
}

function isTimeOf(old: string, cell: DraftScalar): boolean {
  const [, hour, minute = 0, half] = HOUR.exec(old) ?? [];
  const wanted = half
    ? [(Number(hour) % 12) + (/p/i.test(half) ? 12 : 0), Number(minute)]
    : RATIO.test(old) && numbersIn(old);
  if (!wanted) return false;
  const secondsIn = ([hours = 0, minutes = 0, seconds = 0]: readonly number[]): number =>
    (hours * 60 + minutes) * 60 + seconds;
  const parts = cell.text.includes(':') ? timeNumbers(cell.text) : undefined;
  if (!parts) {
    const days = /^\d+[.,]\d+$/.test(cell.text) ? Number(cell.text.replace(',', '.')) : Number.NaN;
    return Math.abs(days * 86_400 - secondsIn(wanted)) < 1;
  }
  // Whatever ratio was typed over the old one, it had no seconds and no zero before its second number.
  const isRespelt = /:\d$/.test(old) ? /:0\d/.test(cell.text) : /^\d+:\d+$/.test(old) && /:\d\d:00/.test(cell.text);
  return isRespelt || secondsIn(parts) === secondsIn(wanted);
}

/** Whether the cell is the same number as `old`, spelt as a spreadsheet does, and perhaps with fewer digits. */
function isNumberOf(old: string, { text, value, look }: DraftScalar): boolean {
  const [, bracket, sign, before, , digits = '', exponent, after] = NUMERAL.exec(text) ?? [];
  const isAdorned = Boolean(before || after);
  // A spreadsheet adds no sign, unit or zero that was not there, except decimals to a price or a percentage.
  if (digits === '' || bracket || sign === '+' || /^0\d/.test(digits)) return false;
  if (isAdorned ? !/[%\p{Sc}]/u.test(old) : exponent === undefined && !/^\d+$/.test(digits) && isPadded(old, digits))
    return false;
  const figures = digits.replace(/\D/g, '').replace(/^0+/, '');
  const significant = figures.replace(/0+$/, '').length;
  if (significant > MOST_DIGITS) return false;
  // A narrow column rounds a long number to `1.23457E+18` or `0.333333333`.
  const isRounded = exponent !== undefined || figures.length >= 9;
  const precision = isRounded ? Math.min(Math.max(figures.length, 1), 15) : MOST_DIGITS;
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
