import type { Fonts } from '../../fonts/fonts.ts';
import type { TextStyle } from '../../text/items.ts';
import { type BoxStyle, boxStyleOf, OUTERMOST } from '../css/box-style.ts';
import type { Length } from '../css/parts.ts';
import type { Size } from '../css/readers.ts';
import type { Setting } from '../css/shorthands.ts';
import { UNITS_PER_POINT } from '../css/value.ts';
import type { Declared, StyledElement } from '../style/styled.ts';

export type Sides<T = number> = readonly [top: T, right: T, bottom: T, left: T];

/** What sizes and places a box. Among vertical lines it is turned, so that the solver sees only horizontal ones. */
export interface Geometry {
  readonly width: Size;
  readonly minWidth: Size;
  readonly maxWidth: Size;
  readonly height: Size;
  readonly minHeight: Size;
  readonly maxHeight: Size;
  /** Width over height. */
  readonly ratio: number | undefined;
  /** `undefined` is `auto`. */
  readonly margin: Sides<Length | undefined>;
  readonly inset: Sides<Length | undefined>;
  readonly padding: Sides<Length>;
  readonly border: Sides;
  /** Some length in it is a percentage of its container's height. */
  readonly hasShareOfHeight: boolean;
}

/** Distances from the baseline, which in vertical text is the middle of the line. */
export interface LineMetrics {
  readonly ascent: number;
  readonly descent: number;
  /** The same, with the leading that the line height adds. */
  readonly above: number;
  readonly below: number;
  readonly xHeight: number;
}

export type UsedStyle = BoxStyle & {
  readonly geometry: Geometry;
  readonly text: TextStyle;
  readonly line: LineMetrics;
  /** It lies somewhere inside a flex box or a grid. */
  readonly isAmongItems: boolean;
};

export const SIDE_NAMES = ['Top', 'Right', 'Bottom', 'Left'] as const;

export const NO_SIDES: Sides = [0, 0, 0, 0];

/** These are not among the elements' presets, since those are in every stored manifest's hashes. */
const usedStyles = new WeakMap<Declared, Map<BoxStyle, Map<number, UsedStyle>>>();
const anonymousStyles = new WeakMap<UsedStyle, UsedStyle>();

export function isVertical({ writingMode }: BoxStyle): boolean {
  return writingMode !== 'horizontal-tb';
}

function holdsItems({ display, isAmongItems = false }: BoxStyle & Partial<UsedStyle>): boolean {
  return isAmongItems || /flex|grid/.test(display);
}

const BLANK = { ...OUTERMOST, geometry: undefined, text: undefined, line: undefined, isAmongItems: undefined };

/** Copies of one object share a shape in V8, unless keys are added. All the code that reads styles is faster for it. */
function usedOf(style: BoxStyle, more: Omit<UsedStyle, keyof BoxStyle>): UsedStyle {
  return Object.assign({ ...BLANK } as object, style, more);
}

/** `scale` is how far `data-fit` has shrunk the element's text. */
/** As in a browser, bullets change with their depth among lists. */
function listTypeOf({ tag, parent }: StyledElement['element']): string | undefined {
  if (tag !== 'ul') return tag === 'ol' ? 'decimal' : undefined;
  let depth = 0;
  for (let outer = parent; outer; outer = outer.parent) depth += Number(outer.tag === 'ul' || outer.tag === 'ol');
  return ['disc', 'circle'][depth] ?? 'square';
}

export function usedStyleOf(
  styled: StyledElement,
  outer: BoxStyle & Partial<UsedStyle> = OUTERMOST,
  scale: number,
  fonts: Fonts,
): UsedStyle {
  const { declared, inherited } = styled;
  const byOuter = usedStyles.get(declared) ?? new Map<BoxStyle, Map<number, UsedStyle>>();
  const byScale = byOuter.get(outer) ?? new Map<number, UsedStyle>();
  let used = byScale.get(scale);
  if (!used) {
    const { fontSize, color, family, weight, italic, language } = inherited;
    const list = listTypeOf(styled.element);
    const settings: readonly Setting[] = list ? [['listStyleType', list], ...declared.settings] : declared.settings;
    const own = boxStyleOf(settings, outer, (fontSize * scale) / UNITS_PER_POINT, color);
    // Horizontal lines cannot lie within vertical ones; the styler has said so.
    const style = isVertical(outer) ? { ...own, writingMode: outer.writingMode } : own;
    const text = { family, weight, italic, language, ...typesetting(style) };
    const line = lineMetricsOf(style, fonts.pick(text).metrics, style.fontSize);

    used = usedOf(style, {
      geometry: geometryOf(style, isVertical(outer)),
      text,
      line,
      isAmongItems: holdsItems(outer),
    });
    usedStyles.set(declared, byOuter.set(outer, byScale.set(scale, used)));
  }
  return used;
}

/** The style of a box that the template did not write. */
export function anonymousStyleIn(outer: UsedStyle): UsedStyle {
  let used = anonymousStyles.get(outer);
  if (!used) {
    const style = boxStyleOf([['display', 'block']], outer, outer.fontSize, outer.color);
    used = usedOf(style, {
      geometry: geometryOf(style, false),
      text: outer.text,
      line: outer.line,
      isAmongItems: holdsItems(outer),
    });
    anonymousStyles.set(outer, used);
  }
  return used;
}

export function lineMetricsOf(style: BoxStyle, font: ReturnType<Fonts['pick']>['metrics'], size: number): LineMetrics {
  const extent = (font.ascent + font.descent) * size;
  const { ems, points = ems === undefined ? extent + font.lineGap * size : ems * size } = style.lineHeight;
  const ascent = isVertical(style) ? extent / 2 : font.ascent * size;
  const above = ascent + (points - extent) / 2;
  return { ascent, descent: extent - ascent, above, below: points - above, xHeight: font.xHeight * size };
}

function typesetting(style: BoxStyle): Omit<TextStyle, 'family'> {
  const { fontVariantCaps, whiteSpace, wordBreak, overflowWrap, textOrientation } = style;
  const features = [
    style.fontVariantNumeric,
    style.fontVariantLigatures,
    style.fontKerning === 'none' ? '-kern' : '',
    ...(style.fontFeatureSettings ?? []),
  ];
  return {
    size: style.fontSize,
    letterSpacing: style.letterSpacing,
    wordSpacing: style.wordSpacing,
    features: features.filter(Boolean).join(),
    smallCaps: fontVariantCaps === undefined ? undefined : fontVariantCaps === 'small-caps' ? 'lower' : 'all',
    hyphens: style.hyphens as TextStyle['hyphens'],
    neverWraps: whiteSpace === 'nowrap' || whiteSpace === 'pre' || style.textWrap === 'nowrap',
    keepsSpaces: whiteSpace === 'pre' || whiteSpace === 'pre-wrap',
    wordBreak: wordBreak === 'break-all' || wordBreak === 'keep-all' ? wordBreak : undefined,
    overflowWrap:
      wordBreak === 'break-word' ? 'anywhere' : overflowWrap === 'normal' ? undefined : (overflowWrap as 'anywhere'),
    breaksStrictly: style.lineBreak === 'strict',
    orientation: textOrientation === 'mixed' ? undefined : (textOrientation as 'upright'),
  };
}

export function borderOf(style: BoxStyle): Sides {
  const shown = (line: string, width: number): number =>
    line === 'none' || line === 'hidden' ? 0 : Math.max(0, width);
  return [
    shown(style.borderTopStyle, style.borderTopWidth),
    shown(style.borderRightStyle, style.borderRightWidth),
    shown(style.borderBottomStyle, style.borderBottomWidth),
    shown(style.borderLeftStyle, style.borderLeftWidth),
  ];
}

/** From the page's sides to those of vertical lines laid flat. */
function turned<T>([top, right, bottom, left]: Sides<T>, { writingMode }: BoxStyle): Sides<T> {
  return writingMode === 'vertical-rl' ? [right, bottom, left, top] : [left, bottom, right, top];
}

export function turnedBack([top, right, bottom, left]: Sides, { writingMode }: BoxStyle): Sides {
  return writingMode === 'vertical-rl' ? [left, top, right, bottom] : [left, bottom, right, top];
}

function geometryOf(style: BoxStyle, isTurned: boolean): Geometry {
  const sides = <T>(...values: Sides<T>): Sides<T> => (isTurned ? turned(values, style) : values);
  const { aspectRatio: ratio } = style;
  const widths = [style.width, style.minWidth, style.maxWidth];
  const heights = [style.height, style.minHeight, style.maxHeight];
  const across = isTurned ? heights : widths;
  const down = isTurned ? widths : heights;
  const inset = sides(style.top, style.right, style.bottom, style.left);
  return {
    width: across[0],
    minWidth: across[1],
    maxWidth: across[2],
    height: down[0],
    minHeight: down[1],
    maxHeight: down[2],
    ratio: isTurned ? ratio && 1 / ratio : ratio,
    margin: sides(style.marginTop, style.marginRight, style.marginBottom, style.marginLeft),
    inset,
    padding: sides(style.paddingTop, style.paddingRight, style.paddingBottom, style.paddingLeft),
    border: sides(...borderOf(style)),
    hasShareOfHeight: [...down, inset[0], inset[2]].some((length) => typeof length === 'function'),
  };
}
