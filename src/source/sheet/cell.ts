import type { Cell } from './grid.ts';

const NUMBER = /^-?(?:0|[1-9]\d{0,14})(?:\.\d{1,17})?$/;
/** `1,000` could be one or a thousand, so three decimals count only after a zero. */
const DECIMAL_COMMA = /^-?(?:0,\d{1,17}|[1-9]\d{0,14},(?:\d{1,2}|\d{4,17}))$/;
const ERROR_VALUE =
  /^'*(?:#(?:REF!|DIV\/0!|VALUE!|NAME\?|N\/A|NUM!|NULL!|SPILL!|CALC!|ERROR!|BEZUG!|WERT!|ZAHL!|NV|VALEUR!|NOM\?)|Err:5\d\d)$/;
const FORMULA_START = /^'*[=+\-@＝＋－＠]/;

/** Text that a spreadsheet would run, or we would take for its error, gets an apostrophe, which reading removes. */
export function guarded(text: string): string {
  const trimmed = text.trim();
  return needsGuard(trimmed) ? `'${trimmed}` : trimmed;
}

function needsGuard(text: string): boolean {
  return FORMULA_START.test(text) || ERROR_VALUE.test(text);
}

/** What a cell's text means beyond doubt. `undefined` if it is blank. */
export function cellFromText(typed: string, column: number, hasDecimalCommas: boolean): Cell | undefined {
  const text = (typed.includes('\r') ? typed.replace(/\r\n?/g, '\n') : typed).trim();
  if (text === '') return undefined;
  if (NUMBER.test(text)) return { column, text, value: Number(text) };
  if (hasDecimalCommas && DECIMAL_COMMA.test(text)) return { column, text, value: Number(text.replace(',', '.')) };
  if (/^(?:true|false)$/i.test(text)) return { column, text, value: text.length === 4 };
  if (text.startsWith("'") && needsGuard(text)) return { column, text: text.slice(1), value: text.slice(1) };
  return ERROR_VALUE.test(text) ? { column, text, value: text, fault: 'error' } : { column, text, value: text };
}
