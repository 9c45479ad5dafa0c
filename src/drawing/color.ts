import { type Channels, type Color, CURRENT_COLOR, colorFrom } from '../units/color.ts';

export { COLOR_NAMES, CURRENT_COLOR, parseColor } from '../units/color.ts';

export const BLACK: Color = '#000000';
export const WHITE: Color = '#ffffff';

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
