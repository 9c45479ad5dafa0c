import type { Color } from '../../../drawing/drawing.ts';
import { type LayoutNode, ROOT_DEFAULTS } from '../job.ts';
import { borderWidth, type SIDES } from '../tree.ts';
import {
  amountOf,
  exactLength,
  extentOf,
  LONGEST,
  notNegative,
  resolved,
  type Size,
  sizeOf,
  type Value,
} from './lengths.ts';
import { decline } from './unsupported.ts';

/** From the top, clockwise. */
export type Sides<T> = readonly [top: T, right: T, bottom: T, left: T];

export type Alignment = 'start' | 'end' | 'center' | 'stretch' | 'baseline';
export type Distribution = 'start' | 'end' | 'center' | 'space-between' | 'space-around' | 'space-evenly';

/** What a box hands down to the text inside it. */
export interface Inherited {
  /** What `data-fit` has multiplied font sizes by. */
  readonly scale: number;
  readonly size: number;
  readonly color: Color;
  readonly lineHeight: number;
  readonly letterSpacing: number;
  readonly textAlign: 'start' | 'end' | 'center' | 'justify';
  readonly wraps: boolean;
  readonly breaksWords: boolean;
}

/** Sizes are those of the border box. */
export interface BoxStyle {
  readonly position: 'static' | 'relative' | 'absolute';
  readonly inset: Sides<Size>;
  readonly width: Size;
  readonly height: Size;
  /** Only a flex item's may be relative, and only along its line. */
  readonly minWidth: Size;
  readonly minHeight: Size;
  readonly maxWidth?: number;
  readonly maxHeight?: number;
  /** `undefined` for `auto`. */
  readonly margin: Sides<number | undefined>;
  readonly border: Sides<number>;
  /** Border and padding together. */
  readonly edge: Sides<number>;
  readonly clips: boolean;
  readonly grow: number;
  readonly shrink: number;
  readonly basis: Size;
  readonly alignSelf?: Alignment;
}

export interface FlexStyle {
  readonly isRow: boolean;
  readonly wraps: boolean;
  readonly alignItems: Alignment;
  readonly justifyContent: Distribution;
  readonly rowGap: number;
  readonly columnGap: number;
}

const NONE: Sides<number> = [0, 0, 0, 0];
const AUTO: Sides<undefined> = [undefined, undefined, undefined, undefined];

const EDGES = new Map<Value, 'start' | 'end' | 'center'>([
  ['start', 'start'],
  ['flex-start', 'start'],
  ['end', 'end'],
  ['flex-end', 'end'],
  ['center', 'center'],
]);
const TEXT_ALIGNMENTS = new Map<Value, Inherited['textAlign']>([
  ['left', 'start'],
  ['start', 'start'],
  ['right', 'end'],
  ['end', 'end'],
  ['center', 'center'],
  ['justify', 'justify'],
]);

export const ROOT_INHERITED: Inherited = {
  scale: 1,
  size: 0,
  ...ROOT_DEFAULTS,
  letterSpacing: 0,
  textAlign: 'start',
  wraps: true,
  breaksWords: false,
};

export const PLAIN_BOX: BoxStyle = boxStyleOf({ id: 0, tag: 'div', style: {}, fontSize: 0, children: [] }, 0);

export function oneOf<const T extends string>(value: Value, ...allowed: readonly [T, ...T[]]): T {
  return value === undefined ? allowed[0] : (allowed.find((word) => word === value) ?? decline(String(value)));
}

export function inheritedOf({ style, fontSize }: LayoutNode, outer: Inherited, fitted?: number): Inherited {
  const scale = fitted === undefined ? outer.scale : fitted / fontSize;
  const size = fontSize * scale;
  if (!(size > 0 && size < LONGEST)) decline('the font size');
  const { color = outer.color, lineHeight, letterSpacing, textAlign, whiteSpace, overflowWrap } = style;
  if (!String(color).startsWith('#')) decline(String(color));
  return {
    scale,
    size,
    color: String(color),
    lineHeight: /(?:px|em|%)$/.test(String(lineHeight))
      ? amountOf((resolved(sizeOf(lineHeight, size), size) ?? 0) / size, 0)
      : amountOf(lineHeight, outer.lineHeight),
    letterSpacing: letterSpacing === undefined ? outer.letterSpacing : exactLength(letterSpacing, size),
    textAlign: textAlign === undefined ? outer.textAlign : (TEXT_ALIGNMENTS.get(textAlign) ?? decline('text-align')),
    wraps: whiteSpace === undefined ? outer.wraps : oneOf(whiteSpace, 'normal', 'nowrap') === 'normal',
    breaksWords:
      overflowWrap === undefined ? outer.breaksWords : oneOf(overflowWrap, 'normal', 'break-word') !== 'normal',
  };
}

function factorOf(value: Value, otherwise: number): number {
  const factor = amountOf(value, otherwise);
  return factor === 0 || factor >= 1 ? factor : decline('a flex factor below 1');
}

function alignmentOf(value: Value): Alignment {
  return EDGES.get(value) ?? oneOf(value, 'stretch', 'baseline');
}

export function boxStyleOf(node: LayoutNode, fontSize: number): BoxStyle {
  const { style } = node;
  const size = (value: Value): Size => extentOf(value, fontSize);
  const offset = (value: Value): Size => sizeOf(value, fontSize);
  const margin = (value: Value): number | undefined => (value === 'auto' ? undefined : exactLength(value, fontSize));
  const padding = (value: Value): number => notNegative(exactLength(value, fontSize));
  const bound = (value: Value): number | undefined => (value === undefined ? undefined : padding(value));
  const line = (side: (typeof SIDES)[number]): number => {
    const width = borderWidth(node, side, fontSize);
    const isDrawn = (style[`border${side}Style`] ?? 'none') !== 'none';
    return !isDrawn || width === padding(style[`border${side}Width`] ?? 'medium') ? width : decline('a border');
  };
  const hasBorder = style.borderTopStyle ?? style.borderRightStyle ?? style.borderBottomStyle ?? style.borderLeftStyle;
  const border: Sides<number> = hasBorder ? [line('Top'), line('Right'), line('Bottom'), line('Left')] : NONE;
  const position = oneOf(style.position, 'static', 'relative', 'absolute');
  oneOf(style.boxSizing, 'border-box');
  return {
    position,
    inset:
      position === 'static' ? AUTO : [offset(style.top), offset(style.right), offset(style.bottom), offset(style.left)],
    width: size(style.width),
    height: size(style.height),
    minWidth: size(style.minWidth),
    minHeight: size(style.minHeight),
    maxWidth: bound(style.maxWidth),
    maxHeight: bound(style.maxHeight),
    margin: [margin(style.marginTop), margin(style.marginRight), margin(style.marginBottom), margin(style.marginLeft)],
    border,
    edge: [
      border[0] + padding(style.paddingTop),
      border[1] + padding(style.paddingRight),
      border[2] + padding(style.paddingBottom),
      border[3] + padding(style.paddingLeft),
    ],
    clips: oneOf(style.overflow, 'visible', 'hidden') === 'hidden',
    grow: factorOf(style.flexGrow, 0),
    shrink: factorOf(style.flexShrink, 1),
    basis: size(style.flexBasis),
    alignSelf: style.alignSelf === undefined ? undefined : alignmentOf(style.alignSelf),
  };
}

export function flexStyleOf({ style }: LayoutNode, fontSize: number): FlexStyle {
  const gapNames = [style.gap, style.rowGap, style.columnGap].filter((value) => value !== undefined);
  if (style.gap !== undefined && gapNames.length > 1) decline('`gap` beside its parts');
  const [down, across = down] = style.gap === undefined ? [] : String(style.gap).split(' ');
  return {
    isRow: oneOf(style.flexDirection, 'row', 'column') === 'row',
    wraps: oneOf(style.flexWrap, 'nowrap', 'wrap') === 'wrap',
    alignItems: alignmentOf(style.alignItems),
    justifyContent:
      EDGES.get(style.justifyContent) ??
      oneOf(style.justifyContent, 'start', 'space-between', 'space-around', 'space-evenly'),
    rowGap: notNegative(exactLength(style.rowGap ?? down, fontSize)),
    columnGap: notNegative(exactLength(style.columnGap ?? across, fontSize)),
  };
}
