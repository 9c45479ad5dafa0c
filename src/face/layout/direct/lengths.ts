import { arithmetic } from '../../css/arithmetic.ts';
import type { Style } from '../job.ts';
import { decline } from './unsupported.ts';

export type Value = Style[string] | undefined;

/** A length, one that depends on the containing box's, or `undefined` for `auto`. */
export type Size = number | ((whole: number) => number) | undefined;

const LENGTH = /^(-?\d*\.?\d+)(px|em|%)$/;
const SUM = /^(?:calc|min|max|clamp)\(/;
/** Beyond this, satori's 32-bit sums drift from ours. */
export const LONGEST = 100_000;

function checked(length: number): number {
  return Math.abs(length) <= LONGEST ? length : decline('a length out of range');
}

function sumOf(text: string, fontSize: number): Size {
  const worth = (whole: number, scale = 1): number =>
    arithmetic(text, { px: scale, em: scale * fontSize, percent: (scale * whole) / 100 });
  // Only a length doubles when its units do.
  if (worth(1_000, 2) !== 2 * worth(1_000)) decline(text);
  return text.includes('%') ? (whole) => checked(worth(whole)) : checked(worth(0));
}

export function sizeOf(value: Value, fontSize: number): Size {
  if (value === undefined || value === 'auto') return undefined;
  const text = String(value);
  const [, digits, unit] = LENGTH.exec(text) ?? [];
  if (digits === undefined) return SUM.test(text) ? sumOf(text, fontSize) : decline(text);
  const amount = checked(Number(digits) * (unit === 'em' ? fontSize : 1));
  return unit === '%' ? (whole) => (amount / 100) * whole : amount;
}

export function exactLength(value: Value, fontSize: number): number {
  const size = value === undefined ? 0 : sizeOf(value, fontSize);
  return typeof size === 'number' ? size : decline(String(value));
}

export function amountOf(value: Value, otherwise: number): number {
  const amount = value === undefined ? otherwise : Number(value);
  return amount >= 0 && amount <= LONGEST ? amount : decline(String(value));
}

export function isRelative(size: Size): size is (whole: number) => number {
  return typeof size === 'function';
}

/** `undefined` where it is `auto`, or depends on something unknown. */
export function resolved(size: Size, whole: number | undefined): number | undefined {
  if (!isRelative(size)) return size;
  return whole === undefined ? undefined : size(whole);
}

export function notNegative(length: number): number {
  return length < 0 ? decline('a negative size') : length;
}

export function extentOf(value: Value, fontSize: number): Size {
  const size = sizeOf(value, fontSize);
  if (isRelative(size)) return (whole) => notNegative(size(whole));
  return size === undefined ? undefined : notNegative(size);
}
