import { fourOf, isAmount, isColor, malformed, partsOf, splitAt } from './parts.ts';
import { DECORATION_STYLES, FRAME_REPEATS, LINE_STYLES, REPEATS } from './properties.ts';

/** A property by its camel-case name, with its checked value or one of `KEYWORDS`. */
export type Setting = readonly [name: string, value: string];

export const KEYWORDS: ReadonlySet<string> = new Set(['inherit', 'initial', 'unset']);

/** The longhands that it sets, and their values in that order. One that it leaves out is reset. */
type Shorthand = readonly [names: string, split: (parts: string[]) => readonly (string | undefined)[]];

const isAmong = (words: string) => (part: string) => words.split(' ').includes(part);
const isImage = (part: string): boolean => /^(?:none$|url\(|[a-z-]+gradient\()/.test(part);
const joined = (parts: readonly string[] | undefined): string | undefined => parts?.join(' ') || undefined;
const both = ([first, second = first]: string[]): (string | undefined)[] => [first, second];

/** For each test, the parts that pass it and no earlier one. */
function sorted(parts: readonly string[], ...tests: ((part: string) => boolean)[]): (string | undefined)[] {
  const kinds = parts.map((part) => tests.findIndex((test) => test(part)));
  if (kinds.includes(-1)) malformed();
  return tests.map((_, kind) => joined(parts.filter((_part, index) => kinds[index] === kind)));
}

/** Image, position, size, repeat, origin and clip, each as a list with an entry for every layer; then the colour. */
function layers(parts: string[], origin: string): (string | undefined)[] {
  let color: string | undefined;
  const rows = splitAt(parts, ',').map((layer) => {
    const slash = layer.indexOf('/');
    const isSize = (part: string): boolean => isAmount(part) || /^(?:auto|cover|contain)$/.test(part);
    const length = slash < 0 ? 0 : [...layer.slice(slash + 1), ''].findIndex((part) => !isSize(part));
    const size = slash < 0 ? undefined : joined(layer.splice(slash, length + 1).slice(1));
    const isBox = (part: string): boolean => /-box$|^text$/.test(part);
    const [image, repeat, boxes, own, position] = sorted(layer, isImage, isAmong(REPEATS), isBox, isColor, () => true);
    const [first, second = first] = boxes?.split(' ') ?? [];
    color = color === undefined ? own : malformed();
    const area = first === 'text' ? undefined : first;
    return [
      image ?? 'none',
      position ?? '0% 0%',
      size ?? 'auto',
      repeat ?? 'repeat',
      area ?? origin,
      second ?? 'border-box',
    ];
  });
  return [...Array.from({ length: 6 }, (_, column) => rows.map((row) => row[column]).join(', ')), color];
}

/** A line that is left out repeats a name, and is otherwise `auto`. */
function gridLines(parts: string[], from: readonly number[]): (string | undefined)[] {
  const lines = splitAt(parts, '/').map(joined);
  if (lines.length > from.length) malformed();
  for (const [index, source] of from.entries())
    lines[index] ??= /^(?:span |-?\d)/.test(lines[source] ?? '') ? undefined : lines[source];
  return lines;
}

function radii(parts: string[]): string[] {
  const [across = [], down = across] = splitAt(parts, '/');
  return fourOf(across).map((radius, corner) => `${radius} ${fourOf(down)[corner]}`);
}

function borderImage(parts: string[]): (string | undefined)[] {
  const [source, repeat, sizes = ''] = sorted(parts, isImage, isAmong(FRAME_REPEATS), () => true);
  return [source, repeat, ...splitAt(partsOf(sizes), '/').map(joined)];
}

const SHORTHANDS = new Map<string, Shorthand>(
  Object.entries({
    overflow: ['overflowX overflowY', both],
    gap: ['rowGap columnGap', both],
    flex: ['flexGrow flexShrink flexBasis', malformed],
    flexFlow: [
      'flexWrap flexDirection',
      (parts) =>
        sorted(
          parts,
          (part) => part.includes('wrap'),
          () => true,
        ),
    ],
    placeItems: ['alignItems justifyItems', both],
    placeSelf: ['alignSelf justifySelf', both],
    placeContent: ['alignContent justifyContent', both],
    gridTemplate: ['gridTemplateRows gridTemplateColumns', (parts) => splitAt(parts, '/').map(joined)],
    gridArea: ['gridRowStart gridColumnStart gridRowEnd gridColumnEnd', (parts) => gridLines(parts, [0, 0, 0, 1])],
    gridRow: ['gridRowStart gridRowEnd', (parts) => gridLines(parts, [0, 0])],
    gridColumn: ['gridColumnStart gridColumnEnd', (parts) => gridLines(parts, [0, 0])],
    outline: [
      'outlineStyle outlineColor outlineWidth',
      (parts) => sorted(parts, isAmong(LINE_STYLES), isColor, isAmount),
    ],
    borderRadius: ['borderTopLeftRadius borderTopRightRadius borderBottomRightRadius borderBottomLeftRadius', radii],
    borderImage: [
      'borderImageSource borderImageRepeat borderImageSlice borderImageWidth borderImageOutset',
      borderImage,
    ],
    background: [
      'backgroundImage backgroundPosition backgroundSize backgroundRepeat backgroundOrigin backgroundClip backgroundColor',
      (parts) => layers(parts, 'padding-box'),
    ],
    mask: ['maskImage maskPosition maskSize maskRepeat maskOrigin maskClip', (parts) => layers(parts, 'border-box')],
    fontVariant: [
      'fontVariantCaps fontVariantLigatures fontVariantNumeric',
      (parts) =>
        sorted(
          parts,
          (part) => part.endsWith('caps'),
          (part) => /^no|ligatures/.test(part),
          () => true,
        ),
    ],
    textDecoration: [
      'textDecorationStyle textDecorationColor textDecorationThickness textDecorationLine',
      (parts) => sorted(parts, isAmong(DECORATION_STYLES), isColor, isAmount, () => true),
    ],
    WebkitTextStroke: ['WebkitTextStrokeColor WebkitTextStrokeWidth', (parts) => sorted(parts, isColor, isAmount)],
    wordWrap: ['overflowWrap', (parts) => parts],
    listStyle: [
      'listStylePosition listStyleType',
      (parts) =>
        sorted(
          parts,
          (part) => part.endsWith('side'),
          () => true,
        ),
    ],
  } satisfies Record<string, Shorthand>),
);

/** The longhands that a setting stands for. Throws `InvalidValue`. */
export function longhandsOf(setting: Setting): Setting[] {
  const [name, value] = setting;
  const [names, split] = SHORTHANDS.get(name) ?? [];
  if (!names || !split) return [setting];
  const values = KEYWORDS.has(value) ? undefined : split(partsOf(value));
  return names.split(' ').map((longhand, index) => [longhand, values ? (values[index] ?? 'initial') : value]);
}
