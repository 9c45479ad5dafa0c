import namedColors from 'color-name';
import { clamp } from './numbers.ts';

/** `#rrggbb` or `#rrggbbaa`; inside an icon also `currentColor`, which is the colour of the stamp that places it. */
export type Color = string;

export type Channels = readonly [red: number, green: number, blue: number];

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
    return clamp(Number(amount) / (unit === '%' ? 100 : whole), 0, 1);
  };
  if (model === 'rgb') return colorFrom([share(0, 255) * 255, share(1, 255) * 255, share(2, 255) * 255], share(3, 1));
  const hue = Number(amounts[0]?.[1]) * (DEGREES.get(amounts[0]?.[2] ?? '') ?? 1);
  return colorFrom(fromHsl(((hue % 360) + 360) % 360, share(1, 100), share(2, 100)), share(3, 1));
}

function fromHsl(hue: number, saturation: number, lightness: number): Channels {
  const reach = saturation * Math.min(lightness, 1 - lightness);
  const channel = (phase: number): number => {
    const sector = (phase + hue / 30) % 12;
    return 255 * (lightness - reach * clamp(Math.min(sector - 3, 9 - sector), -1, 1));
  };
  return [channel(0), channel(8), channel(4)];
}

export function colorFrom(channels: Channels, alpha = 1): Color {
  const opacity = Math.round(alpha * 255);
  const bytes = opacity < 255 ? [...channels, opacity] : channels;
  return `#${bytes.map((byte) => Math.round(byte).toString(16).padStart(2, '0')).join('')}`;
}
