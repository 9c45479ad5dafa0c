import type { Cell } from '../sheet/grid.ts';

/** The formats that workbooks refer to by number alone, as far as they matter here. */
export function builtInFormat(id: number): string {
  const isWithin = (first: number, last: number): boolean => id >= first && id <= last;
  if (isWithin(18, 21) || isWithin(45, 47)) return 'h:mm';
  if (isWithin(14, 22) || isWithin(27, 36) || isWithin(50, 58)) return 'yyyy-mm-dd';
  return { 2: '0.00', 4: '0.00', 9: '0%', 10: '0.00%' }[id] ?? '';
}

/** A format's code without its quoted words, colours and padding. Spreadsheets allow 255 characters. */
export function bareFormat(code: string): string {
  const signs = code.slice(0, 255).replace(/\\\+|"\+"/g, '+');
  return signs.replace(/"[^"]*"|[\\_*].|\[(?![hms]+\])[^\]]*\]|general/gi, '');
}

const DAY_MILLISECONDS = 86_400_000;
const LAST_DAY = 2_958_465;

/**
 * A number as the designer sees it, where the format carries meaning: `10%`, `007`, `+1`, `1.50`. It is never rounded
 * beyond the 15 digits that spreadsheets keep.
 */
export function numberCell(stored: number, format: string, column: number, isFrom1904: boolean): Cell {
  const value = Number(stored.toPrecision(15));
  const asText = (text: string): Cell => ({ column, text, value: text });
  if (/[dmyhs]/i.test(format)) return { ...asText(dateText(value, format, isFrom1904)), fault: 'date' };
  const decimals = /\.(0{1,15})/.exec(format)?.[1]?.length ?? 0;
  if (format.includes('%')) return asText(`${padded(Number((value * 100).toPrecision(15)), decimals)}%`);
  if (format.startsWith('+') && value > 0) return asText(`+${padded(value, decimals)}`);
  const isShort = Number.isInteger(value) && value >= 0 && String(value).length < format.length;
  if (isShort && /^0+$/.test(format)) return asText(String(value).padStart(format.length, '0'));
  return { column, text: padded(value, decimals), value };
}

function padded(value: number, decimals: number): string {
  const fixed = value.toFixed(decimals);
  return Number(fixed) === value ? fixed : String(value);
}

function dateText(days: number, format: string, isFrom1904: boolean): string {
  if (Math.abs(days) > LAST_DAY) return String(days);
  const start = isFrom1904 ? Date.UTC(1904, 0, 1) : Date.UTC(1899, 11, 30);
  const [day = '', time = ''] = new Date(start + Math.round(days * DAY_MILLISECONDS)).toISOString().split('T');
  return /[dy]/i.test(format) ? day : time.slice(0, 5);
}
