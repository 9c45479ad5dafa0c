import valueParser, { type Node } from 'postcss-value-parser';
import { alphaOf, CURRENT_COLOR, mixColors, parseColor, withOpacity } from '../../drawing/color.ts';
import type { Color } from '../../drawing/drawing.ts';
import { argumentsOf } from './arguments.ts';
import { InvalidValue } from './invalid-value.ts';

const DEEPEST_MIX = 12;

/** A colour, with any `color-mix()` worked out. Throws `InvalidValue` for a mix that is ill formed. */
export function colorOf(node: Node, depth = 0): Color | undefined {
  if (node.type !== 'function' || node.value.toLowerCase() !== 'color-mix')
    return parseColor(valueParser.stringify(node));
  const groups = argumentsOf(node);
  const [first, second] = groups.slice(1).map((group) => {
    const share = group.find(({ value }) => value.endsWith('%'));
    const color = group.find((part) => part !== share);
    return {
      color: color && depth < DEEPEST_MIX ? colorOf(color, depth + 1) : undefined,
      share: share && Number.parseFloat(share.value) / 100,
    };
  });
  const share = second?.share ?? 1 - (first?.share ?? 0.5);
  const space = groups[0]?.map(({ value }) => value).join(' ');
  if (space !== 'in srgb' || !first?.color || !second?.color || !(share >= 0 && share <= 1)) {
    throw new InvalidValue('write it like `color-mix(in srgb, navy 20%, white)`');
  }
  // satori knows the colour in force, and mixes that itself.
  if (first.color === CURRENT_COLOR || second.color === CURRENT_COLOR) {
    return `color-mix(in srgb, ${first.color}, ${second.color} ${Math.round(share * 100)}%)`;
  }
  if (alphaOf(second.color) === 0) return withOpacity(first.color, 1 - share);
  return alphaOf(first.color) === 0 ? withOpacity(second.color, share) : mixColors(first.color, second.color, share);
}

/** For inline SVG, which keeps its own units but knows nothing of `color-mix()`. */
export function withMixedColors(value: string): string {
  if (!value.includes('color-mix(')) return value;
  const mixed = (node: Node): string | undefined => (node.value === 'color-mix' ? colorOf(node) : undefined);
  return valueParser.stringify(valueParser(value).nodes, mixed);
}
