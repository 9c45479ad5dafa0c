import namedColors from 'color-name';
import type { Color } from './drawing.ts';

export type Channels = readonly [red: number, green: number, blue: number];

export const BLACK: Color = '#000000';
export const WHITE: Color = '#ffffff';
export const CURRENT_COLOR: Color = 'currentColor';

const NAMED = new Map<string, Color>([
  ...Object.entries(namedColors).map(([name, channels]): [string, Color] => [name, colorFrom(channels)]),
  ['transparent', '#00000000'],
  ['currentcolor', CURRENT_COLOR],
]);

export const COLOR_NAMES: readonly string[] = [...NAMED.keys()];

const HEX = /^#(?:[\da-f]{3,4}|[\da-f]{6}|[\da-f]{8})$/;
const FUNCTION = /^(rgb|hsl)a?\(([^()]{1,120})\)$/;
const AMOUNT = /^([+-]?(?:\d+(?:\.\d*)?|\.\d+)(?:e[+-]?\d{1,2})?)(%|deg|turn|rad)?$/;
const DEGREES = new Map([
  ['turn', 360],
  ['rad', 180 / Math.PI],
]);

/** Reads a CSS colour: a name, hex digits, `rgb()` or `hsl()`. */
export function parseColor(text: string): Color | undefined {
  const color = text.trim().toLowerCase();
  if (!HEX.test(color)) return NAMED.get(color) ?? parseFunction(color);
  const full = color.length > 5 ? color : color.replace(/\w/g, '$&$&');
  return full.length === 9 && full.endsWith('ff') ? full.slice(0, 7) : full;
}

function parseFunction(text: string): Color | undefined {
  const [, model, list = ''] = FUNCTION.exec(text) ?? [];
  const amounts = list
    .trim()
    .split(/[\s,/]+/)
    .map((part) => AMOUNT.exec(part));
  if (amounts.length < 3 || amounts.length > 4 || amounts.includes(null)) return undefined;
  const share = (index: number, whole: number): number => {
    const [, amount = whole, unit] = amounts[index] ?? [];
    return Math.min(1, Math.max(0, Number(amount) / (unit === '%' ? 100 : whole)));
  };
  if (model === 'rgb') return colorFrom([share(0, 255) * 255, share(1, 255) * 255, share(2, 255) * 255], share(3, 1));
  const hue = Number(amounts[0]?.[1]) * (DEGREES.get(amounts[0]?.[2] ?? '') ?? 1);
  return colorFrom(fromHsl(((hue % 360) + 360) % 360, share(1, 100), share(2, 100)), share(3, 1));
}

function fromHsl(hue: number, saturation: number, lightness: number): Channels {
  const reach = saturation * Math.min(lightness, 1 - lightness);
  const channel = (phase: number): number => {
    const sector = (phase + hue / 30) % 12;
    return 255 * (lightness - reach * Math.max(-1, Math.min(sector - 3, 9 - sector, 1)));
  };
  return [channel(0), channel(8), channel(4)];
}

function colorFrom(channels: Channels, alpha = 1): Color {
  const opacity = Math.round(alpha * 255);
  const bytes = opacity < 255 ? [...channels, opacity] : channels;
  return `#${bytes.map((byte) => Math.round(byte).toString(16).padStart(2, '0')).join('')}`;
}

/** From 0 to 255. `currentColor` counts as black. */
export function channelsOf(color: Color): Channels {
  const value = color === CURRENT_COLOR ? 0 : Number.parseInt(color.slice(1, 7), 16);
  return [value >> 16, (value >> 8) & 255, value & 255];
}

export function alphaOf(color: Color): number {
  return color.length === 9 ? Number.parseInt(color.slice(7), 16) / 255 : 1;
}

/** Multiplies the colour's alpha. `currentColor` has none to multiply: fade its group instead. */
export function withOpacity(color: Color, factor: number): Color {
  return factor === 1 || color === CURRENT_COLOR ? color : colorFrom(channelsOf(color), alphaOf(color) * factor);
}

/** Relative luminance as WCAG defines it, from 0 for black to 1 for white. Alpha is ignored. */
export function luminanceOf(color: Color): number {
  const linear = (byte: number): number => (byte <= 10 ? byte / 255 / 12.92 : ((byte / 255 + 0.055) / 1.055) ** 2.4);
  const [red, green, blue] = channelsOf(color);
  return 0.2126 * linear(red) + 0.7152 * linear(green) + 0.0722 * linear(blue);
}

/** The WCAG contrast ratio, from 1 to 21. */
export function contrastOf(first: Color, second: Color): number {
  const [a, b] = [luminanceOf(first) + 0.05, luminanceOf(second) + 0.05];
  return Math.max(a, b) / Math.min(a, b);
}

/** The colour itself, or `current` in place of `currentColor`. */
export function resolveColor(color: Color | undefined, current: Color): Color {
  return color === undefined || color === CURRENT_COLOR ? current : color;
}

export function mixColors(first: Color, second: Color, shareOfSecond: number): Color {
  const mix = (a: number, b: number): number => a + (b - a) * shareOfSecond;
  const [a, b] = [channelsOf(first), channelsOf(second)];
  return colorFrom([mix(a[0], b[0]), mix(a[1], b[1]), mix(a[2], b[2])], mix(alphaOf(first), alphaOf(second)));
}
