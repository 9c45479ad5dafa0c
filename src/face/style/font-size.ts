import { arithmetic } from '../css/arithmetic.ts';
import { InvalidValue } from '../css/invalid-value.ts';
import { UNITS_PER_POINT } from '../layout/job.ts';

const LARGEST_FONT = 2_000 * UNITS_PER_POINT;

/** A checked `font-size` as a number, which `data-fit` needs. Throws `InvalidValue`. */
export function fontSizeOf(value: string | undefined, outer: number): number {
  if (value === undefined) return outer;
  if (value === 'smaller' || value === 'larger') return value === 'larger' ? outer * 1.2 : outer / 1.2;
  const size = arithmetic(value, { px: 1, em: outer, percent: outer / 100 });
  if (!(size >= 0 && size <= LARGEST_FONT))
    throw new InvalidValue('give it a size between 0 and the limit of 2,000 pt');
  return Math.round(size * 100) / 100;
}
