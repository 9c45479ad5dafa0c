import type { Severity } from '../../diagnostics/diagnostic.ts';
import type { Problems } from '../../diagnostics/problems.ts';
import { markupOfRuns } from '../../markup/runs.ts';
import type { SourceScalar } from '../../source/node.ts';
import { bothSpellings, numberWith, TWO_WAYS } from '../../source/numerals.ts';
import type { Field } from '../game.ts';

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

/** The scalar's text, if it is this number with a workbook's format or with marks between its thousands. */
export function shownNumber(scalar: SourceScalar, value: number): string | undefined {
  const isGrouped = Math.abs(value) >= 1000 && /^-?\d{1,3}\D\d{3}\b/.test(scalar.text);
  const isShown = scalar.look?.isFormatted || isGrouped || readsTwoWays(scalar);
  return isShown && numberIn(scalar) === value ? scalar.text : undefined;
}

function numberIn({ text, value, isCell }: SourceScalar): number | undefined {
  if (typeof value === 'number') return Number.isFinite(value) ? value : undefined;
  // In YAML, `1,5` is more likely a list that lacks its brackets.
  if (/^[+-]?\d+,\d+$/.test(text) && (!isCell || TWO_WAYS.test(text))) return undefined;
  return numberWith('.', text) ?? numberWith(',', text);
}

/** Whether nothing shows if the mark in a number such as `8.000` parts its thousands. JSON's own numbers are clear. */
export function readsTwoWays({ text, value, isCell, span }: SourceScalar): boolean {
  if (!TWO_WAYS.test(text)) return false;
  return typeof value === 'string' || (!isCell && text.endsWith('.000') && /\.ya?ml$/i.test(span.file));
}

export function reportTwoWays(
  { text, span }: SourceScalar,
  severity: Severity,
  outcome: string,
  problems: Problems,
): undefined {
  return problems.report(severity, 'number-unsure', span, `\`${text}\` could be thousands or decimals${outcome}`, {
    hint: bothSpellings(text),
  });
}

function choiceIn(scalar: SourceScalar, choices: readonly (string | number)[]): string | number | undefined {
  if (typeof choices[0] === 'number') return numberIn(scalar);
  if (!scalar.isCell || choices.includes(scalar.text)) return scalar.text;
  const alike = choices.filter((choice) => String(choice).toLowerCase() === scalar.text.toLowerCase());
  return alike.length === 1 ? alike[0] : undefined;
}
