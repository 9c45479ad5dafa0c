// The characters of SVG text, gathered into spans with their styles.
import type { ChosenFont, FontWish, SvgTextRun } from './hooks.ts';
import type { Scope } from './scope.ts';
import { isElement, type SvgText } from './tree.ts';

export interface Character {
  readonly scope: Scope;
  readonly text: string;
  /** Where its stretch of text starts in the picture's. */
  readonly offset: number;
  x?: number;
  y?: number;
  dx?: number;
  dy?: number;
  rotate?: number;
  /** The `<textPath>` that it lies in. */
  path?: Scope;
  /** The nearest element around it that has a `textLength`. */
  stretcher?: Scope;
}

/** Characters in one style that are placed together. It has the place of its first. */
export interface TextSpan extends Character, SvgTextRun {
  readonly metrics: ChosenFont['metrics'];
}

const POSITIONS = [
  ['x', 'width'],
  ['y', 'height'],
  ['dx', 'width'],
  ['dy', 'height'],
] as const;
const LETTERS_PER_SHAPE = 2;
/** The work of setting a line grows with the square of its spans. */
const SPAN_PAIRS_PER_SHAPE = 500;
/** The first one takes 10 ms to make, and most games have no text in an SVG. */
let segmenter: Intl.Segmenter | undefined;
const letterSegmenter = (): Intl.Segmenter => (segmenter ??= new Intl.Segmenter('en'));
const WEIGHTS = new Map(Object.entries({ normal: 400, bold: 700, bolder: 700, lighter: 300 }));
const NO_LIGATURES = '-liga,-clig';
/** The OpenType features that CSS has words for. */
const FEATURES = new Map(
  Object.entries({
    'no-common-ligatures': NO_LIGATURES,
    'discretionary-ligatures': 'dlig',
    'no-contextual': '-calt',
    'lining-nums': 'lnum',
    'oldstyle-nums': 'onum',
    'proportional-nums': 'pnum',
    'tabular-nums': 'tnum',
    'diagonal-fractions': 'frac',
    'slashed-zero': 'zero',
  }),
);

/** The content of a `<text>`, each character with the places that its elements give it. */
export function charactersOf(scope: Scope, characters: Character[] = []): Character[] {
  const { element, reader } = scope;
  const start = characters.length;
  for (const part of element.content ?? []) {
    if (!isElement(part)) addText(scope, part, characters);
    else {
      reader.spend(element, 1);
      const child = scope.child(part);
      if (part.content && part.name !== 'style' && child.own('display') !== 'none') charactersOf(child, characters);
    }
  }
  const own = characters.slice(start);
  const listOf = (name: string): string[] => element.attributes[name]?.match(/[^\s,]+/g)?.slice(0, own.length) ?? [];
  for (const [name, axis] of element.name === 'textPath' ? [] : POSITIONS) {
    for (const [index, value] of listOf(name).entries()) {
      const character = own[index];
      if (character) character[name] ??= scope.measure(name, value, axis);
    }
  }
  const angles = listOf('rotate').map((angle) => scope.measure('rotate', angle, 1));
  const stretches = (scope.length('textLength', 'width') ?? 0) > 0;
  for (const [index, character] of own.entries()) {
    character.rotate ??= angles[index] ?? angles.at(-1);
    if (element.name === 'textPath') character.path ??= scope;
    if (stretches) character.stretcher ??= scope;
  }
  return characters;
}

/** Adds a stretch of text, with its spaces collapsed and its case changed. */
export function addText(scope: Scope, { text: typed, offset }: SvgText, characters: Character[]): void {
  scope.reader.spend(scope.element, typed.length / LETTERS_PER_SHAPE);
  const keeps = keepsSpaces(scope);
  const transform = scope.inherited('text-transform');
  for (const letter of typed.replace(/[\t\r\n]/g, ' ')) {
    const before = characters.at(-1)?.text ?? ' ';
    if (letter === ' ' && before === ' ' && !keeps) continue;
    const isCapital = transform === 'uppercase' || (transform === 'capitalize' && !/[\p{L}\p{M}\d'’]/u.test(before));
    const cased = isCapital ? letter.toUpperCase() : transform === 'lowercase' ? letter.toLowerCase() : letter;
    for (const text of cased) characters.push({ scope, text, offset });
  }
}

function keepsSpaces(scope: Scope): boolean {
  return scope.inherited('xml:space') === 'preserve' || scope.inherited('white-space')?.startsWith('pre') === true;
}

/** Cuts the characters wherever the style changes or a place is given. Where letters move apart, each is a span. */
export function spansOf(characters: readonly Character[]): TextSpan[] {
  const last = characters.at(-1);
  const groups: [Character, ...Character[]][] = [];
  for (const character of last?.text === ' ' && !keepsSpaces(last.scope) ? characters.slice(0, -1) : characters) {
    const group = groups.at(-1);
    const isPlaced = POSITIONS.some(([name]) => character[name] !== undefined);
    if (group?.[0].scope === character.scope && !isPlaced) group.push(character);
    else groups.push([character]);
  }
  const isNudged = ({ x, y, dx, dy }: Character, index: number): boolean =>
    index > 0 && x === undefined && y === undefined && Boolean(dx || dy);
  const joinsLetters = !characters.some(standsAlone) && !characters.some(isNudged);
  const count = groups.length + characters.filter(standsAlone).length;
  last?.scope.reader.spend(last.scope.element, count ** 2 / SPAN_PAIRS_PER_SHAPE);
  return groups.flatMap((group) => {
    const span = styled(group, joinsLetters);
    return !span ? [] : group.some(standsAlone) ? lettersOf(span, group) : span;
  });
}

export function standsAlone({ path, rotate, stretcher }: Character): boolean {
  return Boolean(path || rotate || (stretcher && !stretchesGlyphs(stretcher)));
}

export function stretchesGlyphs(stretcher: Scope): boolean {
  return stretcher.own('lengthAdjust') === 'spacingAndGlyphs';
}

function lettersOf({ style, metrics, text }: TextSpan, characters: readonly Character[]): TextSpan[] {
  let next = 0;
  return [...letterSegmenter().segment(text)].flatMap(({ segment }) => {
    const first = characters[next];
    next += [...segment].length;
    return first ? { ...first, text: segment, style, metrics } : [];
  });
}

function styled(characters: readonly [Character, ...Character[]], joinsLetters: boolean): TextSpan | undefined {
  const [first] = characters;
  const { scope } = first;
  const { reader, element, fontSize: size } = scope;
  const { typesetter } = reader.hooks;
  if (!typesetter) return reader.unsupported(element, 'text', 'turn the text into paths');
  if (!(size > 0)) return undefined;
  const text = characters.map((character) => character.text).join('');
  const wish = fontWishOf(scope);
  const font = typesetter.fontFor(text, wish, reader.placeOfWords(characters), reader.problems);
  if (!font) return reader.fail();
  for (const id of font.ids) reader.dependencies.add(id);
  const spacing = (name: string): number | undefined => scope.measure(name, scope.inherited(name), size) || undefined;
  const capitals = scope.inherited('font-variant-caps') ?? scope.inherited('font-variant') ?? '';
  const style: TextSpan['style'] = {
    family: font.family,
    weight: wish.weight,
    italic: wish.italic,
    size,
    letterSpacing: spacing('letter-spacing'),
    wordSpacing: spacing('word-spacing'),
    smallCaps: capitals.includes('all-small-caps') ? 'all' : capitals.includes('small-caps') ? 'lower' : undefined,
    features: featuresOf(scope, joinsLetters),
    language: scope.inherited('xml:lang') ?? scope.inherited('lang'),
    orientation: (['upright', 'sideways'] as const).find((way) => way === scope.inherited('text-orientation')),
    keepsSpaces: true,
  };
  return { ...first, text, style, metrics: font.metrics };
}

function fontWishOf(scope: Scope): FontWish {
  const weight = scope.inherited('font-weight') ?? 'normal';
  return {
    families: (scope.inherited('font-family') ?? '')
      .split(',')
      .map((family) => family.replace(/["']/g, '').trim())
      .filter((family) => family !== ''),
    weight: WEIGHTS.get(weight) ?? (Number(weight) || 400),
    italic: /^(?:italic|oblique)/.test(scope.inherited('font-style') ?? ''),
  };
}

function featuresOf(scope: Scope, joinsLetters: boolean): string | undefined {
  const ligatures = scope.inherited('font-variant-ligatures');
  const words = [ligatures, scope.inherited('font-variant-numeric'), scope.inherited('font-variant')].join(' ');
  const settings = scope.inherited('font-feature-settings')?.matchAll(/["'](\w{4})["']\s*(\d{1,2}|off)?/g) ?? [];
  const features = [
    (!joinsLetters || ligatures === 'none') && NO_LIGATURES,
    scope.inherited('font-kerning') === 'none' && '-kern',
    ...words.split(/\s+/).map((word) => FEATURES.get(word)),
    ...[...settings].map(([, tag, value = '1']) => `${tag}=${value === 'off' ? 0 : value}`),
  ];
  return features.filter(Boolean).join() || undefined;
}
