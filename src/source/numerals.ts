export type DecimalMark = '.' | ',';

/** One and a bit, or a thousand and more? */
export const TWO_WAYS = /^[+-]?[1-9]\d{0,2}[.,]\d{3}$/;

const SPELLINGS: Record<DecimalMark, RegExp> = {
  '.': /^[+-]?(?:(?:\d{1,15}|[1-9]\d{0,2}([, '’])\d{3}(?:\1\d{3}){0,3})(?:\.\d{0,17})?|\.\d{1,17})(?:e[+-]?\d\d?)?$/i,
  ',': /^[+-]?(?:\d{1,15}|[1-9]\d{0,2}([. '’])\d{3}(?:\1\d{3}){0,3})(?:,\d{1,17})?(?:e[+-]?\d\d?)?$/i,
};

/** Full-width digits, the minus sign and every kind of space become their plain forms. */
function plainDigits(text: string): string {
  return text
    .replace(/[\uFF0B-\uFF19]/g, (wide) => wide.normalize('NFKC'))
    .replace(/\s/g, ' ')
    .replace('−', '-')
    .trim();
}

/** The number that a text spells with this decimal mark, with or without separators between its thousands. */
export function numberWith(mark: DecimalMark, text: string): number | undefined {
  const typed = plainDigits(text);
  if (!SPELLINGS[mark].test(typed)) return undefined;
  return Number(typed.replace(mark === '.' ? /[, '’]/g : /[. '’]/g, '').replace(',', '.'));
}

/** The decimal mark that a text must have been written with, if it is a number under only one of them. */
export function markOf(text: string): DecimalMark | undefined {
  const [hasPoint, hasComma] = [numberWith('.', text) !== undefined, numberWith(',', text) !== undefined];
  return hasPoint === hasComma ? undefined : hasPoint ? '.' : ',';
}

/** What to type in place of a number that reads two ways. */
export function bothSpellings(text: string): string {
  const decimal = String(Number(text.replace(',', '.')));
  return `write \`${text.replace(/[.,]/, '')}\` or \`${TWO_WAYS.test(decimal) ? `${decimal}0` : decimal}\``;
}
