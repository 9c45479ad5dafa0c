import valueParser from 'postcss-value-parser';
import { checkSettings } from './box-style.ts';
import { InvalidValue } from './invalid-value.ts';
import { isColor } from './parts.ts';
import { type Grammar, LINE_STYLES, PROPERTIES, SIDES } from './properties.ts';
import { KEYWORDS, type Setting } from './shorthands.ts';
import { joinParts, readValue, UNITS_PER_PIXEL, type ValueContext } from './value.ts';

interface DeclarationContext extends ValueContext {
  /** The first known family of a `font-family` list. */
  family(names: readonly string[]): string;
}

const LINE_WIDTHS = new Map([
  ['thin', `${UNITS_PER_PIXEL}px`],
  ['medium', `${3 * UNITS_PER_PIXEL}px`],
  ['thick', `${5 * UNITS_PER_PIXEL}px`],
]);
const SIDES_OF = new Map<string | undefined, readonly string[]>([
  [undefined, SIDES],
  ['inline', ['inline-start', 'inline-end']],
  ['block', ['block-start', 'block-end']],
]);
const FONT_PARTS = ['font-style', 'font-weight', 'font-size', 'line-height', 'font-family'];
const BOX_PROPERTY =
  /^(margin|padding|inset|border)(?:-(top|right|bottom|left|(?:inline|block)(?:-start|-end)?))?(?:-(width|style|color))?$/;

function camelCase(property: string): string {
  return property.replace(/-(\w)/g, (_, letter: string) => letter.toUpperCase());
}

/** What one declaration sets. The shorthands that the styler must see into are spelt out. Throws `InvalidValue`. */
export function settingsOf(property: string, value: string, context: DeclarationContext): Setting[] {
  const keyword = value.toLowerCase();
  if (KEYWORDS.has(keyword)) {
    const names = property === 'font' ? FONT_PARTS : boxSettings(property, ['0px'])?.map(([name]) => name);
    return (names ?? [property]).map((name) => [camelCase(name), keyword]);
  }
  if (property === 'font') return fontSettings(value, context);
  if (property === 'font-family') return [['fontFamily', context.family(familiesIn(value))]];
  const parts = readValue(value, PROPERTIES.get(property) as Grammar, context);
  const whole: Setting = [camelCase(property), joinParts(parts.map((part) => LINE_WIDTHS.get(part) ?? part))];
  const settings = property === 'flex' ? flexSettings(parts) : (boxSettings(property, parts) ?? [whole]);
  // Reading it now finds parts in the wrong order, while there is still a line to blame.
  checkSettings(settings);
  // A gradient in `content` is painted as a background, so it must stand alone.
  if (property === 'content' && parts.some((part) => /^[a-z-]+-gradient\(/.test(part)))
    checkSettings([['backgroundImage', whole[1]]]);
  return settings;
}

function boxSettings(property: string, parts: readonly string[]): Setting[] | undefined {
  const [, box, side, aspect] = BOX_PROPERTY.exec(property) ?? [];
  if (box === undefined) return undefined;
  const sides = SIDES_OF.get(side) ?? [String(side)];
  const values = parts.map((part) => LINE_WIDTHS.get(part) ?? part);
  if (box === 'border' && aspect === undefined) {
    const style = values.find((part) => LINE_STYLES.split(' ').includes(part));
    const color = values.find(isColor);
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
    box === 'inset' && !name.includes('-') ? name : camelCase([box, name, aspect].filter(Boolean).join('-')),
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

/** `italic 600 14pt/1.2 Oswald`: the size and the family are required. Unlike a browser's, it keeps the line height. */
function fontSettings(value: string, context: DeclarationContext): Setting[] {
  const nodes = valueParser(value).nodes.filter(({ type }) => type !== 'space');
  const texts = nodes.map((node) => valueParser.stringify(node).trim());
  const sizeAt = texts.findIndex((text) => /^([\d.]+[a-z%]|(calc|min|max|clamp)\()/i.test(text));
  const hasLineHeight = texts[sizeAt + 1] === '/';
  const family = nodes[sizeAt + (hasLineHeight ? 3 : 1)];
  if (sizeAt < 0 || !family) throw new InvalidValue('give it a size and then a family, as in `bold 12pt Oswald`');
  const words = texts.slice(0, sizeAt).filter((text) => text !== 'normal' && text !== 'small-caps');
  const slant = words.find((text) => /^(italic|oblique)$/i.test(text));
  const values = [
    slant ?? 'normal',
    words.filter((text) => text !== slant).join(' ') || 'normal',
    texts[sizeAt],
    hasLineHeight ? texts[sizeAt + 2] : 'inherit',
    value.slice(family.sourceIndex),
  ];
  const settings = FONT_PARTS.flatMap((property, index) => settingsOf(property, values[index] ?? '', context));
  return texts.includes('small-caps') ? [...settings, ['fontVariantCaps', 'small-caps']] : settings;
}
