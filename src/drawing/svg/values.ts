// The newer CSS that drawing programs write: variables, colours for dark screens, and wide-gamut colours.
import valueParser from 'postcss-value-parser';
import { type Color, colorFrom, parseColor } from '../../units/color.ts';
import { clamp } from '../../units/numbers.ts';

const COLOR_SPACE = /^color\(\s*(srgb|display-p3)\s+([^()]{1,120})\)$/i;
/** From linear Display P3 to linear sRGB. */
const FROM_P3 = [
  [1.2249, -0.2249, 0],
  [-0.0421, 1.0421, 0],
  [-0.0196, -0.0786, 1.0983],
];

/** A function's arguments, each as its words. */
export function argumentsOf({ nodes }: valueParser.FunctionNode): string[][] {
  const all: string[][] = [[]];
  for (const node of nodes) {
    if (node.type === 'div' && node.value === ',') all.push([]);
    else if (node.type !== 'space') all.at(-1)?.push(valueParser.stringify(node));
  }
  return all;
}

/** Puts values in place of `var()` and `light-dark()`. Paper is light. */
export function substituted(value: string, variable: (name: string) => string | undefined): string {
  return valueParser.stringify(valueParser(value).nodes, (node) => {
    if (node.type !== 'function' || (node.value !== 'var' && node.value !== 'light-dark')) return undefined;
    const [first = '', ...fallback] = argumentsOf(node).map((words) => words.join(' '));
    if (node.value === 'light-dark') return substituted(first, variable);
    return variable(first.toLowerCase()) ?? substituted(fallback.join(), variable);
  });
}

export function parseSvgColor(value: string): Color | undefined {
  // Print programs follow a colour with its exact inks.
  return parseColor(value) ?? parseColor(value.split(/\s(?:icc-color|device-cmyk)\(/)[0] ?? '') ?? inColorSpace(value);
}

function inColorSpace(value: string): Color | undefined {
  const [, space = '', list = ''] = COLOR_SPACE.exec(value) ?? [];
  const amounts = list.match(/[^\s/]+/g)?.map((part) => Number.parseFloat(part) / (part.endsWith('%') ? 100 : 1)) ?? [];
  if (amounts.length < 3 || amounts.length > 4 || !amounts.every(Number.isFinite)) return undefined;
  const given = amounts.slice(0, 3).map((amount) => clamp(amount, 0, 1));
  const channels = space.toLowerCase() === 'srgb' ? given : fromP3(given);
  const [red = 0, green = 0, blue = 0] = channels.map((channel) => 255 * channel);
  return colorFrom([red, green, blue], clamp(amounts[3] ?? 1, 0, 1));
}

function fromP3(channels: readonly number[]): number[] {
  const linear = channels.map((value) => (value <= 0.04045 ? value / 12.92 : ((value + 0.055) / 1.055) ** 2.4));
  return FROM_P3.map((row) => row.reduce((sum, factor, index) => sum + factor * (linear[index] ?? 0), 0))
    .map((light) => clamp(light, 0, 1))
    .map((light) => (light <= 0.0031308 ? 12.92 * light : 1.055 * light ** (1 / 2.4) - 0.055));
}
