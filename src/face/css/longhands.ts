import valueParser from 'postcss-value-parser';
import { InvalidValue } from './invalid-value.ts';
import { type Grammar, LINE_STYLES, PROPERTIES, SIDES } from './properties.ts';
import { joinParts, readValue, UNITS_PER_PIXEL, type ValueContext } from './value.ts';

/** A property by its camel-case name, with its value. */
export type Setting = readonly [name: string, value: string];

interface DeclarationContext extends ValueContext {
  /** The first known family of a `font-family` list. */
  family(names: readonly string[]): string;
}

export const RESET = 'inherit';

const LINE_WIDTHS = new Map([
  ['thin', `${UNITS_PER_PIXEL}px`],
  ['medium', `${3 * UNITS_PER_PIXEL}px`],
  ['thick', `${5 * UNITS_PER_PIXEL}px`],
]);
const SIDES_OF = new Map<string | undefined, readonly string[]>([
  [undefined, SIDES],
  ['inline', ['left', 'right']],
  ['block', ['top', 'bottom']],
]);
const FONT_PARTS = ['font-style', 'font-weight', 'font-size', 'line-height', 'font-family'];
const BOX_PROPERTY =
  /^(margin|padding|inset|border)(?:-(top|right|bottom|left|inline|block))?(?:-(width|style|color))?$/;
const MOST_TRACKS = 500;

function camelCase(property: string): string {
  return property.replace(/-(\w)/g, (_, letter: string) => letter.toUpperCase());
}

/** What one declaration sets. The shorthands whose parts cutsheet itself must know are spelt out. Throws `InvalidValue`. */
export function longhandsOf(property: string, value: string, context: DeclarationContext): Setting[] {
  const grammar = PROPERTIES.get(property) as Grammar;
  if (/^(inherit|initial|unset)$/i.test(value)) {
    const names =
      property === 'font' ? FONT_PARTS : (boxSettings(property, ['0px'])?.map(([name]) => name) ?? [property]);
    return names.map((name) => [camelCase(name), RESET]);
  }
  if (property === 'font') return fontSettings(value, context);
  if (property === 'font-family') return [['fontFamily', context.family(familiesIn(value))]];
  const parts = readValue(value, grammar, context);
  if (property.startsWith('grid')) checkTrackCount(parts);
  if (property === 'flex') return flexSettings(parts);
  if (property === 'text-shadow' && parts[0] === 'none') return [['textShadow', RESET]];
  return (
    boxSettings(property, parts) ?? [
      [camelCase(property), joinParts(parts.map((part) => LINE_WIDTHS.get(part) ?? part))],
    ]
  );
}

function checkTrackCount(parts: readonly string[]): void {
  const text = parts.join(' ');
  const counts = [...text.matchAll(/(?<![\d.])\d+(?![\w.%])/g)].map(Number);
  if (counts.some((count) => count > MOST_TRACKS))
    throw new InvalidValue(`keep within the limit of ${MOST_TRACKS} rows or columns`);
}

function boxSettings(property: string, parts: readonly string[]): Setting[] | undefined {
  const [, box, side, aspect] = BOX_PROPERTY.exec(property) ?? [];
  if (box === undefined) return undefined;
  const sides = SIDES_OF.get(side) ?? [String(side)];
  const values = parts.map((part) => LINE_WIDTHS.get(part) ?? part);
  if (box === 'border' && aspect === undefined) {
    const style = values.find((part) => LINE_STYLES.split(' ').includes(part));
    const color = values.find((part) => /^(#|currentColor|color-mix)/.test(part));
    const width = values.find((part) => part !== style && part !== color) ?? String(LINE_WIDTHS.get('medium'));
    if (style === undefined && width !== '0px')
      throw new InvalidValue('say what kind of line, as in `0.3mm solid black`');
    return sides.flatMap((name): Setting[] => [
      [camelCase(`border-${name}-width`), width],
      [camelCase(`border-${name}-style`), style ?? 'none'],
      [camelCase(`border-${name}-color`), color ?? 'currentColor'],
    ]);
  }
  return sides.map((name, index) => [
    box === 'inset' ? name : camelCase([box, name, aspect].filter(Boolean).join('-')),
    values[index] ?? values[index - 2] ?? values[0] ?? '',
  ]);
}

function flexSettings(parts: readonly string[]): Setting[] {
  const [grow = '1', shrink = '1', zero] = parts.filter((part) => /^[\d.]+$/.test(part));
  const basis = parts.find((part) => !/^[\d.]+$/.test(part)) ?? (zero === undefined ? '0%' : '0px');
  const values = basis === 'none' ? ['0', '0', 'auto'] : [grow, shrink, basis];
  return ['flexGrow', 'flexShrink', 'flexBasis'].map((name, index) => [name, values[index] ?? '']);
}

function familiesIn(list: string): string[] {
  if (list.includes(':')) throw new InvalidValue('is a `;` missing before the next property?');
  return list.split(',').map((name) => name.trim().replace(/^["']|["']$/g, ''));
}

/** `italic 600 14pt/1.2 Oswald`: the size and the family are required, and the rest is reset. */
function fontSettings(value: string, context: DeclarationContext): Setting[] {
  const nodes = valueParser(value).nodes.filter(({ type }) => type !== 'space');
  const texts = nodes.map((node) => valueParser.stringify(node).trim());
  const sizeAt = texts.findIndex((text) => /^([\d.]+[a-z%]|(calc|min|max|clamp)\()/i.test(text));
  const hasLineHeight = texts[sizeAt + 1] === '/';
  const family = nodes[sizeAt + (hasLineHeight ? 3 : 1)];
  if (sizeAt < 0 || !family) throw new InvalidValue('give it a size and then a family, as in `bold 12pt Oswald`');
  const manner = texts.slice(0, sizeAt).filter((text) => text !== 'normal');
  const slant = manner.find((text) => /^(italic|oblique)$/i.test(text));
  const values = [
    slant ?? 'normal',
    manner.filter((text) => text !== slant).join(' ') || 'normal',
    texts[sizeAt],
    hasLineHeight ? texts[sizeAt + 2] : RESET,
    value.slice(family.sourceIndex),
  ];
  return FONT_PARTS.flatMap((property, index) => longhandsOf(property, values[index] ?? '', context));
}
