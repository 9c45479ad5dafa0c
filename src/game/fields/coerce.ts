import { markupOfRuns } from '../../markup/runs.ts';
import type { SourceScalar } from '../../source/node.ts';
import type { Field } from '../game.ts';

const NUMERAL = /^[+-]?(?:\d{1,15}(?:\.\d{0,15})?|\.\d{1,15})$/;
const DECIMAL_COMMA = /^[+-]?\d{1,15},\d{1,15}$/;
/** One, or a thousand? */
export const AMBIGUOUS_COMMA = /^[+-]?[1-9]\d{0,2},\d{3}$/;

const BOOLEANS = new Map([
  ['true', true],
  ['yes', true],
  ['false', false],
  ['no', false],
]);
const CELL_BOOLEANS = new Map([...BOOLEANS, ['y', true], ['x', true], ['1', true], ['n', false], ['0', false]]);

/** What a scalar means in a field of this type. One that means nothing there stays text, for the schema to refuse. */
export function coerce(scalar: SourceScalar, field: Field): string | number | boolean {
  const { text, isCell } = scalar;
  switch (field.type) {
    case 'integer':
    case 'number':
      return numberIn(scalar) ?? text;
    case 'boolean':
      return (isCell ? CELL_BOOLEANS : BOOLEANS).get(text.toLowerCase()) ?? text;
    case 'enum':
      return choiceIn(scalar, field.choices) ?? text;
    default:
      return text;
  }
}

/** What a text field holds. A workbook's bold and italic words become markup, except in what names a row. */
export function textFor(field: string, { text, look }: Pick<SourceScalar, 'text' | 'look'>): string {
  return look?.runs && !['id', 'name', 'aliases'].includes(field) ? markupOfRuns(look.runs) : text;
}

function numberIn({ text, value, isCell }: SourceScalar): number | undefined {
  if (typeof value === 'number') return Number.isFinite(value) ? value : undefined;
  const typed = text.trim().replace('−', '-');
  if (NUMERAL.test(typed)) return Number(typed);
  return isCell && DECIMAL_COMMA.test(typed) && !AMBIGUOUS_COMMA.test(typed)
    ? Number(typed.replace(',', '.'))
    : undefined;
}

function choiceIn(scalar: SourceScalar, choices: readonly (string | number)[]): string | number | undefined {
  if (typeof choices[0] === 'number') return numberIn(scalar);
  if (!scalar.isCell || choices.includes(scalar.text)) return scalar.text;
  const alike = choices.filter((choice) => String(choice).toLowerCase() === scalar.text.toLowerCase());
  return alike.length === 1 ? alike[0] : undefined;
}
