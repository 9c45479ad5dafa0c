/** Where the bounds cross, `most` wins. */
export function clamp(value: number, least: number, most: number): number {
  return Math.min(most, Math.max(least, value));
}

export function sum(values: readonly number[]): number {
  return values.reduce((total, value) => total + value, 0);
}

/** Never a negative zero. */
export function hundredths(value: number): number {
  return Math.round(value * 100) / 100 + 0;
}

export function thousandths(value: number): number {
  return Math.round(value * 1000) / 1000;
}
