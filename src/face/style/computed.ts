import { BLACK, CURRENT_COLOR } from '../../drawing/color.ts';
import type { Drawing } from '../../drawing/drawing.ts';
import { TEXT_FAMILY } from '../../fonts/bundled-fonts.ts';
import { hyphenatorFor } from '../../text/hyphenation.ts';
import { arithmetic } from '../css/arithmetic.ts';
import { type Applied, type Cascade, cascade } from '../css/cascade.ts';
import { withMixedColors } from '../css/color.ts';
import { InvalidValue } from '../css/invalid-value.ts';
import { SVG_PROPERTIES } from '../css/properties.ts';
import type { Resolved } from '../css/resolver.ts';
import type { Setting } from '../css/shorthands.ts';
import { UNITS_PER_POINT } from '../css/value.ts';
import type { Element } from '../html/element.ts';
import { MARKUP_PRESETS, PRESETS } from '../html/tags.ts';
import { Declared, type Inherited } from './styled.ts';

const INITIAL: Inherited = {
  id: 0,
  variables: new Map(),
  color: BLACK,
  family: TEXT_FAMILY,
  weight: 400,
  italic: false,
  fontSize: 9 * UNITS_PER_POINT,
  textTransform: 'none',
  textAlign: 'start',
  whiteSpace: 'normal',
  svgStyle: new Map(),
};

/** What `initial` means for the properties that are settled here. */
const INITIAL_VALUES = new Map(
  Object.entries({
    color: BLACK,
    fontFamily: TEXT_FAMILY,
    fontWeight: 'normal',
    fontStyle: 'normal',
    fontSize: `${12 * UNITS_PER_POINT}px`,
    textTransform: 'none',
    textAlign: 'start',
    whiteSpace: 'normal',
    direction: 'ltr',
  }),
);
const LARGEST_FONT = 2_000 * UNITS_PER_POINT;
const SIZED_TAGS = new Set(['img', 'svg', 'table', 'td', 'th']);
const MOST_KEPT = 20_000;

export interface Computed {
  readonly declared: Declared;
  readonly inherited: Inherited;
  /** The pictures that its style names. */
  readonly art: readonly Drawing[];
}

/** A declaration that applies, with its value read. */
interface Read {
  readonly property: string;
  readonly value: string;
  readonly resolved: Resolved;
}

/** Works out elements' styles, for one resolver. Most come out the same on every card, and those are worked out once. */
export class ComputedStyles {
  /** What the outermost element inherits. */
  readonly outermost: Inherited;
  readonly #known = new Map<string, Computed>();
  #count = 0;

  constructor(language: string | undefined) {
    this.outermost = { ...INITIAL, language };
  }

  /** `undefined` where its style has a fault, which is reported. */
  of(element: Element, outer: Inherited, context: Cascade): Computed | undefined {
    const { applied, variables } = cascade(element, outer.variables, context);
    const { tag, attributes } = element;
    const { resolver } = context;
    const reads: Read[] = [];
    // Everything that `compute` looks at is in this key.
    let key = `${outer.id} ${tag}`;
    if (attributes.has('hidden') || attributes.has('dir') || attributes.has('lang'))
      key += ` ${attributes.has('hidden')} ${attributes.get('dir')} ${attributes.get('lang')}`;
    for (const { declaration, filled } of SIZED_TAGS.has(tag) ? sizeAttributes(element).concat(applied) : applied) {
      const { property, value } = filled ?? declaration;
      const resolved = filled ? resolver.resolve(property, filled, declaration.span) : resolver.constant(declaration);
      if (!resolved) continue;
      reads.push({ property, value, resolved });
      key += ` ${resolved.id}`;
    }

    let known = this.#known.get(key);
    if (!known) {
      known = compute(element, reads, { ...outer, id: ++this.#count, variables }, context);
      if (!known) return undefined;
      if (this.#known.size >= MOST_KEPT) this.#known.clear();
      this.#known.set(key, known);
    }
    return known.inherited.variables === variables ? known : { ...known, inherited: { ...known.inherited, variables } };
  }
}

function compute(element: Element, reads: readonly Read[], outer: Inherited, context: Cascade): Computed | undefined {
  const { tag, attributes, span } = element;
  const settings: Setting[] = Object.entries(PRESETS.get(tag) ?? MARKUP_PRESETS.get(tag) ?? { display: 'inline' });
  // A heading cell is centred only where nothing around it says otherwise.
  if (tag === 'th' && outer.textAlign !== 'start') settings.push(['textAlign', 'inherit']);
  const direction = attributes.get('dir');
  if (direction === 'rtl' || direction === 'ltr') settings.push(['direction', direction]);
  if (attributes.has('hidden')) settings.push(['display', 'none']);

  const art: Drawing[] = [];
  let { svgStyle } = outer;
  for (const { property, value, resolved } of reads) {
    if (SVG_PROPERTIES.has(property)) svgStyle = new Map(svgStyle).set(property, withMixedColors(value));
    else {
      art.push(...resolved.art);
      settings.push(...resolved.settings);
    }
  }

  const own = (name: string): string | undefined => {
    const value = settings.findLast((setting) => setting[0] === name)?.[1];
    if (value === 'initial') return INITIAL_VALUES.get(name);
    return value === 'inherit' || value === 'unset' ? undefined : value;
  };
  const size = own('fontSize');
  const fontSize = context.resolver.attempt('font-size', { value: size ?? '' }, span, () =>
    fontSizeOf(size, outer.fontSize),
  );
  if (fontSize === undefined) return undefined;
  const inherited: Inherited = {
    ...outer,
    svgStyle,
    color: withMixedColors((own('color') ?? CURRENT_COLOR).replaceAll(CURRENT_COLOR, outer.color)),
    family: own('fontFamily') ?? outer.family,
    weight: weightOf(own('fontWeight'), outer.weight),
    italic: (own('fontStyle') ?? (outer.italic ? 'italic' : 'normal')) !== 'normal',
    fontSize,
    language: attributes.get('lang') || outer.language,
    textTransform: own('textTransform') ?? outer.textTransform,
    textAlign: own('textAlign') ?? outer.textAlign,
    whiteSpace: own('whiteSpace') ?? outer.whiteSpace,
    direction: own('direction') ?? outer.direction,
    writingMode: own('writingMode') ?? outer.writingMode,
  };
  if (outer.writingMode?.startsWith('vertical') && inherited.writingMode !== outer.writingMode) {
    return context.problems.error(
      'css-value-invalid',
      span,
      'this element changes `writing-mode` inside vertical text',
      {
        hint: 'stand its characters up with `text-orientation: upright`, or move it out of the vertical element',
      },
    );
  }
  if (own('hyphens') === 'auto') checkHyphenation(inherited, element, context);
  const { color, family, weight, italic, language } = inherited;
  const declared = new Declared(settings, [tag, color, family, weight, italic, fontSize, language].join());
  return { declared, inherited, art };
}

function checkHyphenation({ language }: Inherited, { span }: Element, { problems }: Cascade): void {
  if (language !== undefined && hyphenatorFor(language)) return;
  const cause =
    language === undefined ? 'the text’s language is not known' : `there are no patterns for \`${language}\``;
  problems.warning('hyphens-unavailable', span, `\`hyphens: auto\` does nothing here, because ${cause}`, {
    hint: 'add `language: en` to game.yaml or `lang="en"` to this element, or type soft hyphens where words may break',
  });
}

/** A picture's `width` and `height` attributes, which any CSS overrides. */
function sizeAttributes({ attributes, span }: Element): Applied[] {
  return ['width', 'height'].flatMap((property) => {
    const typed = attributes.get(property) ?? attributes.get('size');
    if (!typed) return [];
    const filled = { property, value: /^[\d.]+$/.test(typed) ? `${typed}px` : typed };
    return { declaration: { ...filled, isImportant: false, isConstant: false, span }, filled };
  });
}

/** Throws `InvalidValue`. */
function fontSizeOf(value: string | undefined, outer: number): number {
  if (value === undefined) return outer;
  if (value === 'smaller' || value === 'larger') return value === 'larger' ? outer * 1.2 : outer / 1.2;
  const size = arithmetic(value, { px: 1, em: outer, percent: outer / 100 });
  if (!(size >= 0 && size <= LARGEST_FONT))
    throw new InvalidValue('give it a size between 0 and the limit of 2,000 pt');
  return Math.round(size * 100) / 100;
}

function weightOf(value: string | undefined, outer: number): number {
  if (value === undefined) return outer;
  const named = new Map([
    ['normal', 400],
    ['bold', 700],
    ['bolder', outer < 550 ? 700 : 900],
    ['lighter', outer < 550 ? 300 : 400],
  ]);
  return named.get(value) ?? Number(value);
}
