// A checked value is text with colours as hex digits and lengths as `px`. These read its parts.
import { arithmetic } from './arithmetic.ts';
import { InvalidValue } from './invalid-value.ts';
import { UNITS_PER_POINT } from './value.ts';

/** In points. Where a percentage is involved, it is a function of what that is a percentage of. */
export type Length = number | ((whole: number) => number);

const DEGREES = new Map([
  ['deg', 1],
  ['turn', 360],
  ['rad', 180 / Math.PI],
]);

export function malformed(): never {
  throw new InvalidValue('check the kind, order and number of its values');
}

/** Words, whole calls, quoted strings, commas and slashes. */
export function partsOf(value: string): string[] {
  const parts: string[] = [];
  let depth = 0;
  for (const token of value.match(/"(?:[^"\\]|\\.)*"|[^\s,/()]*\(|[^\s,/()]+|\s+|./g) ?? []) {
    if (depth > 0) parts[parts.length - 1] += token;
    else if (token.trim() !== '') parts.push(token);
    depth += Number(token.endsWith('(')) - Number(token === ')');
  }
  return parts;
}

export function splitAt(parts: readonly string[], divider: string): string[][] {
  const groups: string[][] = [[]];
  for (const part of parts) {
    if (part === divider) groups.push([]);
    else groups.at(-1)?.push(part);
  }
  return groups;
}

/** A function's name, and the parts between its brackets. */
export function callOf(part: string): [name: string, inside: string[]] {
  const open = part.indexOf('(');
  return open < 0 ? [part, []] : [part.slice(0, open), partsOf(part.slice(open + 1, -1))];
}

export function isAmount(part: string | undefined): part is string {
  return part !== undefined && /^(?:-?[\d.]|(?:calc|min|max|clamp)?\()/.test(part);
}

export function isColor(part: string): boolean {
  return /^(?:#|currentColor|color-mix)/.test(part);
}

function worked(part: string | undefined, percent: number): number {
  const amount = arithmetic(part ?? '', { px: 1 / UNITS_PER_POINT, em: 0, percent });
  return Number.isFinite(amount) ? amount : malformed();
}

/** A percentage is a share of 1. */
export function numberOf(part: string | undefined): number {
  return worked(part, 0.01);
}

export function lengthOf(part: string | undefined): Length {
  const fixed = worked(part, 0);
  if (!part?.includes('%')) return fixed;
  if (/min|max|clamp/.test(part)) return (whole) => worked(part, whole / 100);
  const share = worked(part, 0.01) - fixed;
  return (whole) => fixed + share * whole;
}

export function resolved(length: Length, whole: number): number {
  return typeof length === 'number' ? length : length(whole);
}

export function degreesOf(part: string | undefined): number {
  const inDegrees = (_: string, amount: string, unit: string): string =>
    (Number(amount) * (DEGREES.get(unit) ?? 1)).toFixed(6);
  return /px|%/.test(part ?? '') ? malformed() : numberOf(part?.replace(/([\d.]+)(deg|turn|rad)/g, inDegrees));
}

/** One to four values, as the top, right, bottom and left. */
export function fourOf<T>(values: readonly T[]): [T, T, T, T] {
  const [top = malformed(), right = top, bottom = top, left = right, extra] = values;
  return extra === undefined ? [top, right, bottom, left] : malformed();
}
