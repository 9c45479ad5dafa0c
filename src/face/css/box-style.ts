import { BLACK, CURRENT_COLOR } from '../../drawing/color.ts';
import type { Color } from '../../drawing/drawing.ts';
import { withMixedColors } from './color.ts';
import { fourOf, partsOf } from './parts.ts';
import * as read from './readers.ts';
import { KEYWORDS, longhandsOf, type Setting } from './shorthands.ts';
import { UNITS_PER_POINT } from './value.ts';

interface Longhand<T> {
  readonly read: (parts: readonly string[]) => T;
  readonly initial: string;
  readonly inherits?: boolean;
}

function own<T>(reader: Longhand<T>['read'], initial: string): Longhand<T> {
  return { read: reader, initial };
}

function inherited<T>(reader: Longhand<T>['read'], initial: string): Longhand<T> {
  return { read: reader, initial, inherits: true };
}

const { word, number, length, distance, optional, listOf } = read;
const SIZE = own(read.size, 'auto');
const MARGIN = own(optional(length), '0px');
const INSET = own(optional(length), 'auto');
const LENGTH = own(length, '0px');
const PLACE = own(word, 'normal');
const LINE_WIDTH = own(distance, '22.5px');
const LINE_STYLE = own(word, 'none');
const COLOR = own(word, CURRENT_COLOR);
const RADIUS = own(read.pair, '0px');
const GRID_LINE = own(read.gridLine, 'auto');
const IMAGES = own(listOf(optional(read.image)), 'none');
const POSITIONS = own(listOf(read.position), '0% 0%');
const PICTURE_SIZES = own(listOf(read.pictureSize), 'auto');
const REPETITIONS = own(listOf(read.repetition), 'repeat');
const BOXES = own(listOf(word), 'border-box');
const words = (parts: readonly string[]): readonly string[] => parts;

/** How each longhand is read, where it starts, and whether it is handed down. The font itself is settled by the styler. */
const LONGHANDS = {
  display: own(word, 'inline'),
  position: own(word, 'static'),
  top: INSET,
  right: INSET,
  bottom: INSET,
  left: INSET,
  marginTop: MARGIN,
  marginRight: MARGIN,
  marginBottom: MARGIN,
  marginLeft: MARGIN,
  paddingTop: LENGTH,
  paddingRight: LENGTH,
  paddingBottom: LENGTH,
  paddingLeft: LENGTH,
  width: SIZE,
  height: SIZE,
  minWidth: SIZE,
  minHeight: SIZE,
  maxWidth: SIZE,
  maxHeight: SIZE,
  aspectRatio: own(optional(read.ratio), 'auto'),
  boxSizing: own(word, 'content-box'),
  float: own(optional(word), 'none'),
  clear: own(optional(word), 'none'),
  shapeOutside: own(optional(read.shapeOutside), 'none'),
  shapeMargin: own(distance, '0px'),
  overflowX: own(word, 'visible'),
  overflowY: own(word, 'visible'),
  visibility: inherited(word, 'visible'),
  zIndex: own(optional(number), 'auto'),

  order: own(number, '0'),
  flexGrow: own(number, '0'),
  flexShrink: own(number, '1'),
  flexBasis: SIZE,
  flexDirection: own(word, 'row'),
  flexWrap: own(word, 'nowrap'),
  alignItems: PLACE,
  justifyItems: PLACE,
  alignSelf: own(word, 'auto'),
  justifySelf: own(word, 'auto'),
  alignContent: PLACE,
  justifyContent: PLACE,
  rowGap: LENGTH,
  columnGap: LENGTH,
  gridTemplateRows: own(read.trackList, 'none'),
  gridTemplateColumns: own(read.trackList, 'none'),
  gridAutoRows: own(read.trackList, 'auto'),
  gridAutoColumns: own(read.trackList, 'auto'),
  gridTemplateAreas: own(read.gridAreas, 'none'),
  gridAutoFlow: own(words, 'row'),
  gridRowStart: GRID_LINE,
  gridRowEnd: GRID_LINE,
  gridColumnStart: GRID_LINE,
  gridColumnEnd: GRID_LINE,
  borderCollapse: inherited(word, 'separate'),
  borderSpacing: inherited(read.pair, '0px'),
  tableLayout: own(word, 'auto'),

  borderTopWidth: LINE_WIDTH,
  borderRightWidth: LINE_WIDTH,
  borderBottomWidth: LINE_WIDTH,
  borderLeftWidth: LINE_WIDTH,
  borderTopStyle: LINE_STYLE,
  borderRightStyle: LINE_STYLE,
  borderBottomStyle: LINE_STYLE,
  borderLeftStyle: LINE_STYLE,
  borderTopColor: COLOR,
  borderRightColor: COLOR,
  borderBottomColor: COLOR,
  borderLeftColor: COLOR,
  outlineWidth: LINE_WIDTH,
  outlineStyle: LINE_STYLE,
  outlineColor: COLOR,
  outlineOffset: own(distance, '0px'),
  borderTopLeftRadius: RADIUS,
  borderTopRightRadius: RADIUS,
  borderBottomRightRadius: RADIUS,
  borderBottomLeftRadius: RADIUS,
  cornerShape: own((parts): readonly string[] => fourOf(parts), 'round'),
  borderImageSource: own(optional(read.image), 'none'),
  borderImageSlice: own((parts) => ({ sizes: read.frameSizes(parts), fills: parts.includes('fill') }), '100%'),
  borderImageWidth: own(read.frameSizes, '1'),
  borderImageOutset: own(read.frameSizes, '0'),
  borderImageRepeat: own(read.repetition, 'stretch'),

  backgroundColor: own(word, '#00000000'),
  backgroundImage: IMAGES,
  backgroundPosition: POSITIONS,
  backgroundSize: PICTURE_SIZES,
  backgroundRepeat: REPETITIONS,
  backgroundOrigin: own(listOf(word), 'padding-box'),
  backgroundClip: BOXES,
  backgroundBlendMode: own(listOf(optional(word)), 'normal'),
  maskImage: IMAGES,
  maskPosition: POSITIONS,
  maskSize: PICTURE_SIZES,
  maskRepeat: REPETITIONS,
  maskOrigin: BOXES,
  maskClip: BOXES,
  mixBlendMode: own(optional(word), 'normal'),
  isolation: own(optional(word), 'auto'),
  objectFit: own(word, 'fill'),
  objectPosition: own(read.position, 'center'),
  opacity: own(number, '1'),
  boxShadow: own(optional(listOf(read.boxShadow)), 'none'),
  filter: own(optional(read.filters), 'none'),
  clipPath: own(optional(read.basicShape), 'none'),
  transform: own(optional(read.transform), 'none'),
  transformOrigin: own(read.position, 'center'),
  translate: own(optional(read.loneTransform('translate')), 'none'),
  rotate: own(optional(read.loneTransform('rotate')), 'none'),
  scale: own(optional(read.loneTransform('scale')), 'none'),

  fontVariantCaps: inherited(optional(word), 'normal'),
  fontVariantNumeric: inherited(read.variantFeatures, 'normal'),
  fontVariantLigatures: inherited(read.variantFeatures, 'normal'),
  fontFeatureSettings: inherited(optional(listOf(read.featureSetting)), 'normal'),
  fontKerning: inherited(word, 'auto'),
  lineHeight: inherited(read.lineHeight, 'normal'),
  letterSpacing: inherited(distance, 'normal'),
  wordSpacing: inherited(distance, 'normal'),
  textAlign: inherited(word, 'start'),
  textIndent: inherited(length, '0px'),
  textDecorationLine: own(optional(words), 'none'),
  textDecorationStyle: own(word, 'solid'),
  textDecorationColor: COLOR,
  textDecorationThickness: own(optional(distance), 'auto'),
  textUnderlineOffset: inherited(optional(distance), 'auto'),
  WebkitTextFillColor: inherited(word, CURRENT_COLOR),
  WebkitTextStrokeColor: inherited(word, CURRENT_COLOR),
  WebkitTextStrokeWidth: inherited(distance, '0px'),
  paintOrder: inherited(words, 'normal'),
  textShadow: inherited(optional(listOf((parts) => read.shadow(parts))), 'none'),
  textWrap: inherited(word, 'wrap'),
  whiteSpace: inherited(word, 'normal'),
  wordBreak: inherited(word, 'normal'),
  overflowWrap: inherited(word, 'normal'),
  lineBreak: inherited(word, 'auto'),
  hyphens: inherited(word, 'manual'),
  verticalAlign: own(read.verticalAlign, 'baseline'),
  // With no direction, a paragraph's first letter decides.
  direction: inherited(optional(word), 'auto'),
  writingMode: inherited(word, 'horizontal-tb'),
  textOrientation: inherited(word, 'mixed'),
  listStyleType: inherited(optional(word), 'disc'),
  listStylePosition: inherited(word, 'outside'),
};

type Name = keyof typeof LONGHANDS;
type Values = { [Key in Name]: ReturnType<(typeof LONGHANDS)[Key]['read']> };

/** Every longhand of an element, with lengths in points. A colour may be `currentColor`: see `colorIn`. */
export type BoxStyle = Readonly<Values> & { readonly color: Color; readonly fontSize: number };

const NAMES = Object.keys(LONGHANDS) as Name[];
const INHERITED = NAMES.filter((name) => LONGHANDS[name].inherits);
const INITIAL = Object.fromEntries(
  NAMES.map((name) => [name, LONGHANDS[name].read(partsOf(LONGHANDS[name].initial))]),
) as Values;
/** Where cutsheet starts from other values than a browser does. */
const UNSTYLED: Values = { ...INITIAL, boxSizing: 'border-box' };
export const OUTERMOST: BoxStyle = { ...UNSTYLED, lineHeight: { ems: 1.25 }, color: BLACK, fontSize: 0 };

const LOGICAL = /^(?:inset|(margin|padding|border))(Inline|Block)(Start|End)(.*)/;

/** The side that a name such as `marginInlineStart` means. */
export function physicalName(name: string, direction?: string, writingMode = 'horizontal-tb'): string {
  const [, box, axis, end, aspect = ''] = LOGICAL.exec(name) ?? [];
  if (!axis) return name;
  const isUpright = (axis === 'Block') === (writingMode === 'horizontal-tb');
  const isFlipped = axis === 'Inline' ? direction === 'rtl' : writingMode === 'vertical-rl';
  const side = (isUpright ? ['Top', 'Bottom'] : ['Left', 'Right'])[Number(isFlipped !== (end === 'End'))] ?? '';
  return box ? box + side + aspect : side.toLowerCase();
}

/** What depends on the element's own font size or colour is settled here, so that it is handed down settled. */
function absolute([name, value]: Setting, fontSize: number, color: Color): string {
  const units = (ems: number): string => `${(ems * fontSize * UNITS_PER_POINT).toFixed(4)}px`;
  const sized = value.replace(/(?<![\w"#:.])([\d.]+)(em|%)/g, (typed, amount: string, unit: string) =>
    unit === 'em' ? units(Number(amount)) : name === 'lineHeight' ? units(Number(amount) / 100) : typed,
  );
  return sized.includes('color-mix(') ? withMixedColors(sized.replaceAll(CURRENT_COLOR, color)) : sized;
}

/** An element's style, from its settings in cascade order. Throws `InvalidValue`. */
export function boxStyleOf(settings: readonly Setting[], outer: BoxStyle, fontSize: number, color: Color): BoxStyle {
  // V8 copies an object at once, unless a key is added.
  const style = Object.assign({ ...OUTERMOST }, { color, fontSize });
  const values: Record<string, unknown> = style;
  for (const name of INHERITED) values[name] = outer[name];
  const apply = (setting: Setting): void => {
    const name = physicalName(setting[0], style.direction, style.writingMode) as Name;
    const longhand: Longhand<unknown> | undefined = LONGHANDS[name];
    const [, value] = setting;
    if (!longhand) return;
    if (!KEYWORDS.has(value)) values[name] = longhand.read(partsOf(absolute(setting, fontSize, color)));
    else values[name] = value === 'inherit' || (value === 'unset' && longhand.inherits) ? outer[name] : INITIAL[name];
  };
  const longhands = settings.flatMap(longhandsOf);
  for (const setting of longhands) if (setting[0] === 'direction' || setting[0] === 'writingMode') apply(setting);
  for (const setting of longhands) apply(setting);
  return style;
}

/** Throws the `InvalidValue` that `boxStyleOf` would. */
export function checkSettings(settings: readonly Setting[]): void {
  for (const setting of settings.flatMap(longhandsOf)) {
    const longhand: Longhand<unknown> | undefined = LONGHANDS[physicalName(setting[0]) as Name];
    if (!KEYWORDS.has(setting[1])) longhand?.read(partsOf(absolute(setting, 1, BLACK)));
  }
}

export function colorIn(style: BoxStyle, color: Color = CURRENT_COLOR): Color {
  return color === CURRENT_COLOR ? style.color : color;
}
