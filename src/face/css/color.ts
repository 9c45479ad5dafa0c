import valueParser, { type FunctionNode, type Node } from 'postcss-value-parser';
import { alphaOf, CURRENT_COLOR, mixColors, parseColor, withOpacity } from '../../drawing/color.ts';
import type { Color } from '../../drawing/drawing.ts';
import { InvalidValue } from './invalid-value.ts';

const DEEPEST_MIX = 12;

/** What stands between the commas of a function, without its spaces. */
export function argumentsOf({ nodes }: FunctionNode): Node[][] {
  const groups: Node[][] = [[]];
  for (const node of nodes) {
    if (node.type === 'div') groups.push([]);
    else if (node.type !== 'space') groups.at(-1)?.push(node);
  }
  return groups;
}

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
  const given = second?.share ?? 1 - (first?.share ?? 0.5);
  const total = second?.share === undefined || first?.share === undefined ? 1 : given + first.share;
  const share = given / total;
  const space = groups[0]?.map(({ value }) => value).join(' ');
  if (space !== 'in srgb' || !first?.color || !second?.color || !(share >= 0 && share <= 1)) {
    throw new InvalidValue('write it like `color-mix(in srgb, navy 20%, white)`');
  }
  // The colour in force is not known until the element is.
  if ((first.color + second.color).includes(CURRENT_COLOR)) {
    const percent = (amount: number): string => ` ${Math.round(amount * 100)}%`;
    return `color-mix(in srgb, ${first.color}${total === 1 ? '' : percent(total - given)}, ${second.color}${percent(given)})`;
  }
  // Shares that add up to less than the whole leave the rest transparent.
  return withOpacity(mixed(first.color, second.color, share), Math.min(1, total));
}

/** A colour counts for as much as it is opaque. */
function mixed(first: Color, second: Color, share: number): Color {
  const [a, b] = [alphaOf(first) * (1 - share), alphaOf(second) * share];
  const weight = alphaOf(first) === alphaOf(second) || a + b === 0 ? share : b / (a + b);
  return withOpacity(mixColors(first.slice(0, 7), second.slice(0, 7), weight), a + b);
}

/** A whole value with each `color-mix()` in it worked out. */
export function withMixedColors(value: string): string {
  if (!value.includes('color-mix(')) return value;
  const worked = (node: Node): string | undefined => (node.value === 'color-mix' ? colorOf(node) : undefined);
  return valueParser.stringify(valueParser(value).nodes, worked);
}
