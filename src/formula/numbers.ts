/** Arithmetic that gives what a person would get on paper: binary rounding noise is removed as it arises. */

const TRUSTED_DIGITS = 13;
const NOISE = 4 * Number.EPSILON;
const TOLERANCE = 1e-12;
/** Written out, as `10 ** n` is not exact on every engine. */
const POWERS_OF_TEN = Array.from({ length: 23 }, (_, power) => Number(`1e${power}`));

/** The short decimal that `value` misses only by the noise of working with numbers as large as `scale`. */
export function tidy(value: number, scale = Math.abs(value)): number {
  if (Number.isInteger(value)) return value + 0;
  const power = POWERS_OF_TEN[TRUSTED_DIGITS - Math.ceil(Math.log10(scale))];
  if (power === undefined) return value;
  const short = Math.round(value * power) / power;
  return Math.abs(short - value) <= scale * NOISE ? short + 0 : value;
}

export function add(a: number, b: number): number {
  return tidy(a + b, Math.max(Math.abs(a), Math.abs(b)));
}

export function sameNumber(a: number, b: number): boolean {
  if (a === b) return true;
  if (Number.isInteger(a) && Number.isInteger(b)) return false;
  return Math.abs(a - b) <= TOLERANCE * Math.min(Math.abs(a), Math.abs(b), 1e6);
}

export function floor(value: number): number {
  const nearest = Math.round(value);
  return (sameNumber(value, nearest) ? nearest : Math.floor(value)) + 0;
}

export function ceil(value: number): number {
  return 0 - floor(-value);
}

/** Halves go away from zero. Negative `digits` round to tens, hundreds and so on. */
export function round(value: number, digits = 0): number {
  const power = POWERS_OF_TEN[Math.abs(digits)];
  if (power === undefined) return digits > 0 ? value : 0;
  const whole = floor((digits < 0 ? Math.abs(value) / power : Math.abs(value) * power) + 0.5);
  return Math.sign(value) * (digits < 0 ? whole * power : whole / power) + 0;
}

/** Takes the sign of the divisor, as in a spreadsheet. */
export function modulo(value: number, divisor: number): number {
  if (Number.isInteger(value) && Number.isInteger(divisor)) {
    const rest = value % divisor;
    return rest !== 0 && rest < 0 !== divisor < 0 ? rest + divisor : rest + 0;
  }
  return add(value, -tidy(divisor * floor(value / divisor)));
}

/** `part / whole`, also where both are too large for a number. */
export function ratio(part: bigint, whole: bigint): number {
  const extraBits = BigInt(Math.max(0, whole.toString(16).length * 4 - 1000));
  return Number(part >> extraBits) / Number(whole >> extraBits);
}
