// Which CSS properties stand in each other's way, and how to change one value inside a shorthand as it was typed.
import valueParser from 'postcss-value-parser';

const SIDES = ['top', 'right', 'bottom', 'left'];
const LINE = ['width', 'style', 'color'];

const LONGHANDS = new Map(
  Object.entries({
    inset: SIDES,
    'inset-inline': ['left', 'right'],
    'inset-block': ['top', 'bottom'],
    'inset-inline-start': ['left'],
    'inset-inline-end': ['right'],
    'inset-block-start': ['top'],
    'inset-block-end': ['bottom'],
    font: ['font-family', 'font-size', 'font-weight', 'font-style', 'line-height'],
    background: ['background-color', 'background-image', 'background-position', 'background-size'],
    flex: ['flex-grow', 'flex-shrink', 'flex-basis'],
    'flex-flow': ['flex-direction', 'flex-wrap'],
    gap: ['row-gap', 'column-gap'],
    'place-items': ['align-items', 'justify-items'],
    'place-content': ['align-content', 'justify-content'],
    'border-radius': ['top-left', 'top-right', 'bottom-right', 'bottom-left'].map((at) => `border-${at}-radius`),
    '-webkit-text-stroke': ['-webkit-text-stroke-width', '-webkit-text-stroke-color'],
  }),
);

function longhandsOf(property: string): readonly string[] {
  const [, box, side, aspect] =
    /^(margin|padding|border)(?:-(top|right|bottom|left|inline|block))?(?:-(width|style|color))?$/.exec(property) ?? [];
  if (!box) return LONGHANDS.get(property) ?? [property];
  const sides = side ? (LONGHANDS.get(`inset-${side}`) ?? [side]) : SIDES;
  const aspects = aspect ? [aspect] : LINE;
  return sides.flatMap((at) => (box === 'border' ? aspects.map((each) => `border-${at}-${each}`) : `${box}-${at}`));
}

export function sharesLonghand(a: string, b: string): boolean {
  return longhandsOf(a).some((name) => longhandsOf(b).includes(name));
}

export function covers(wider: string, property: string): boolean {
  return longhandsOf(property).every((name) => longhandsOf(wider).includes(name));
}

const FONT = /^((?:(?:italic|oblique|normal|bold|small-caps|\d{3})\s+)*)([\d.]+[a-z%]+)(\s*\/\s*[\w.%]+)?\s+([^{]+)$/di;
const IS_WIDTH = /^(?:[\d.]|calc\(|thin$|medium$|thick$)/;
const IS_LINE_STYLE = /^(?:none|hidden|solid|dashed|dotted|double|groove|ridge|inset|outset)$/;

/** Where a longhand's value stands in a shorthand's, if that spells it out. */
export function longhandRangeIn(
  shorthand: string,
  typed: string,
  longhand: string,
): [start: number, end: number] | undefined {
  if (shorthand === longhand) return [0, typed.length];
  if (shorthand === 'font') {
    const found = FONT.exec(typed);
    const weight = /bold|\d{3}/d.exec(found?.[1] ?? '');
    const places = {
      'font-weight': weight?.indices?.[0],
      'font-size': found?.indices?.[2],
      'font-family': found?.indices?.[4],
    };
    return places[longhand as keyof typeof places];
  }
  const parts = valueParser(typed).nodes.filter(({ type }) => type !== 'space');
  const [comma, last] = parts.slice(-2);
  const isUnderLayers = shorthand === 'background' && comma?.value === ',' && last?.value.startsWith('#');
  if (last && isUnderLayers && longhand === 'background-color') return [last.sourceIndex, last.sourceEndIndex];
  const isLine = /^(?:border|-webkit-text-stroke)$/.test(shorthand) && longhand.startsWith(shorthand);
  const found = parts.filter(({ sourceIndex, sourceEndIndex }) => {
    const part = typed.slice(sourceIndex, sourceEndIndex);
    if (longhand === 'background-color') return parts.length === 1 && !/gradient\(|url\(/.test(part);
    const aspect = IS_WIDTH.test(part) ? 'width' : IS_LINE_STYLE.test(part) ? 'style' : 'color';
    return isLine && longhand === `${shorthand}-${aspect}`;
  });
  return found[0] && found.length === 1 ? [found[0].sourceIndex, found[0].sourceEndIndex] : undefined;
}
