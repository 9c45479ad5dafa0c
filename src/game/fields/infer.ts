import { fieldName } from '../../source/field-name.ts';
import type { SourceMap, SourceNode, SourceScalar } from '../../source/node.ts';
import { markOf, TWO_WAYS } from '../../source/numerals.ts';
import { isPrivate } from '../../source/reading.ts';
import type { Field, FieldShape } from '../game.ts';
import { isBlank, itemsOf } from '../nodes.ts';
import { readsTwoWays, reportTwoWays } from './coerce.ts';
import { type PictureSetting, picturesIn } from './pictures.ts';

const YES_OR_NO = /^(?:yes|no)$/i;
const HEX_COLOR = /^#(?:[\da-f]{6}|[\da-f]{8})$/i;
/** Spellings that a number would lose: `007`, `+1`, `0x1F`, `1e3`, `33%`. */
const KEEPS_SPELLING = /^\+|^-?0[\dxob]|^-?\d+e\d+$|^-?\d{16}|\.$|%/i;

export interface InferenceSetting extends PictureSetting {
  readonly isLoneFile: boolean;
}

/** A field for each key of these maps, in order of first use. `known` are keys to list even if no map has them. */
export function inferFields(
  maps: Iterable<SourceMap>,
  known: Iterable<string>,
  setting: InferenceSetting,
  isWanted: (key: string) => boolean = () => true,
): Map<string, Field> {
  const columns = new Map<string, SourceNode[]>([...known].map((key) => [key, []]));
  for (const { entries } of maps) {
    for (const { key, value } of entries) {
      const name = columns.has(key) ? key : fieldName(key);
      const column = columns.get(name);
      if (column) column.push(value);
      else columns.set(name, [value]);
    }
  }
  const wanted = [...columns].filter(([key]) => !isPrivate(key) && isWanted(key));
  return new Map(wanted.map(([key, nodes]) => [key, inferField(key, nodes, setting)]));
}

function inferField(key: string, nodes: readonly SourceNode[], setting: InferenceSetting): Field {
  const given = nodes.filter((node) => !isBlank(node));
  const shape = shapeOf(key, given, setting);
  const scalars = given.filter((node) => node.kind === 'scalar');
  const pictures = shape.type === 'text' ? picturesIn(key, scalars, setting) : undefined;
  return pictures ? { type: 'image', pictures, optional: true } : { ...shape, optional: true, isInferred: true };
}

function shapeOf(key: string, nodes: readonly SourceNode[], setting: InferenceSetting): FieldShape {
  const maps = nodes.filter((node) => node.kind === 'map');
  if (nodes.some((node) => node.kind === 'list'))
    return { type: 'list', of: inferField(key, nodes.flatMap(itemsOf), setting) };
  // Where maps and plain values are mixed, the fewer are the ones reported.
  if (maps.length * 2 > nodes.length) return { type: 'record', fields: inferFields(maps, [], setting) };
  const scalars = nodes.filter((node) => node.kind === 'scalar');
  return { type: scalars.length === 0 ? 'text' : scalarType(scalars, setting) };
}

function scalarType(
  scalars: readonly SourceScalar[],
  { isLoneFile, problems }: InferenceSetting,
): 'integer' | 'number' | 'boolean' | 'color' | 'text' {
  // A lone file has no formula that could want a number in quotes to stay text.
  const isNumber = (scalar: SourceScalar): boolean => isPlainNumber(scalar) || (isLoneFile && isQuotedNumber(scalar));
  const doubtful = scalars.filter(readsTwoWays);
  if (doubtful[0] && scalars.every((scalar) => isNumber(scalar) || readsTwoWays(scalar))) {
    // Formulas may need what is likely decimals as numbers. Either way it prints as typed.
    const hasPoints = scalars.some(({ text, isCell }) => !isCell && markOf(text) === '.');
    const isDecimal = doubtful.every(({ text }) => text.includes('.') && (hasPoints || !text.endsWith('.000')));
    const isCounted = isDecimal && !isLoneFile;
    const outcome = isCounted
      ? `, and formulas take it for ${Number(doubtful[0].text)}`
      : ', so its column is kept as text';
    reportTwoWays(doubtful[0], 'warning', outcome, problems);
    return isCounted ? 'number' : 'text';
  }
  const withComma = scalars.find(isStoredWithComma);
  if (withComma && scalars.every((scalar) => isNumber(scalar) || isStoredWithComma(scalar))) {
    const message = `\`${withComma.text}\` is stored as text, and could be a number or a list, so its column is kept as text`;
    problems.warning('number-unsure', withComma.span, message, {
      hint: 'type it again as a number, or declare the field; in a list, put a space after each comma',
    });
  }
  if (scalars.every(isNumber)) {
    // A lone file has no way to declare text, and no use for the number behind `1.10` or `$5`.
    const isSpelt = ({ text, value, look }: SourceScalar): boolean =>
      look?.isFormatted || (/\.\d*[1-9]0+$/.test(text) && Number(text) === value);
    if (isLoneFile && scalars.some(isSpelt)) return 'text';
    return scalars.every(({ value }) => Number.isInteger(Number(value))) ? 'integer' : 'number';
  }
  if (scalars.every(({ value, text, isCell }) => typeof value === 'boolean' || (isCell && YES_OR_NO.test(text)))) {
    return isLoneFile && scalars.every(({ text }) => text === 'No') ? 'text' : 'boolean';
  }
  return scalars.every(({ text }) => HEX_COLOR.test(text)) ? 'color' : 'text';
}

/** A workbook would have stored `1,5` as a number, had its own decimal mark been the comma. */
function isStoredWithComma({ text, value, look }: SourceScalar): boolean {
  return look?.isText === true && typeof value === 'string' && /^-?\d+,\d+$/.test(text);
}

function isPlainNumber({ value, text }: SourceScalar): boolean {
  return typeof value === 'number' && Number.isFinite(value) && !KEEPS_SPELLING.test(text);
}

/** Many programs write every JSON value in quotes. */
function isQuotedNumber({ value, text, isCell }: SourceScalar): boolean {
  return (
    !isCell &&
    typeof value === 'string' &&
    /^-?[\d.]{1,15}$/.test(text) &&
    String(Number(text)) === text &&
    !TWO_WAYS.test(text)
  );
}
