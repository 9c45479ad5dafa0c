/** Whole micrometres. In floating-point millimetres, Letter holds 2.9999999999999996 rows of poker cards. */
export type Micrometres = number;

export interface Size {
  readonly width: Micrometres;
  readonly height: Micrometres;
}

export const MM: Micrometres = 1_000;
export const INCH: Micrometres = 25_400;

const PER_UNIT = new Map([
  ['mm', MM],
  ['cm', 10 * MM],
  ['in', INCH],
  ['"', INCH],
  ['pt', INCH / 72],
]);
const LENGTH = /^([+-]?(?:\d{1,9}(?:\.\d{0,9})?|\.\d{1,9}))(?:\/([1-9]\d{0,3}))? ?(mm|cm|in|pt|")?$/;

/** Reads `3mm`, `0.125in`, `1/8in` or `9pt`. Only zero may go without a unit, unless `assumedUnit` is given. */
export function parseLength(text: string, assumedUnit?: string): Micrometres | undefined {
  const match = LENGTH.exec(text.trim().toLowerCase());
  if (!match) return undefined;
  const amount = Number(match[1]) / Number(match[2] ?? 1);
  if (amount === 0) return 0;
  const perUnit = PER_UNIT.get(match[3] ?? assumedUnit ?? '');
  return perUnit === undefined ? undefined : Math.round(amount * perUnit);
}

/** Reads `63x88mm`, `2.5 × 3.5 in` or `63mm x 3.5in`. Both sides are above zero. */
export function parseDimensions(text: string): Size | undefined {
  const [first, second, ...rest] = text.trim().toLowerCase().split(/[x×]/);
  if (first === undefined || second === undefined || rest.length > 0) return undefined;
  const width = parseLength(first, LENGTH.exec(second.trim())?.[3]);
  const height = parseLength(second);
  return width !== undefined && height !== undefined && width > 0 && height > 0 ? { width, height } : undefined;
}

export function toPoints(length: Micrometres): number {
  return (length * 72) / INCH;
}

export function fromPoints(points: number): Micrometres {
  return Math.round((points * INCH) / 72);
}

export function formatLength(length: Micrometres): string {
  return `${millimetres(length)} mm`;
}

export function formatSize(size: Size): string {
  return `${millimetres(size.width)} × ${formatLength(size.height)}`;
}

export function turned(size: Size): Size {
  return { width: size.height, height: size.width };
}

export function millimetres(length: Micrometres): number {
  return Math.round(length / 10) / 100;
}

export function fitsEitherWay({ width, height }: Size, area: Size): boolean {
  return (width <= area.width && height <= area.height) || (height <= area.width && width <= area.height);
}
