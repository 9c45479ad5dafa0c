import { BLACK } from '../../drawing/color.ts';
import type { Drawing } from '../../drawing/drawing.ts';
import { TEXT_FAMILY } from '../../fonts/bundled-fonts.ts';
import { type Applied, type Cascade, cascade } from '../css/cascade.ts';
import { withMixedColors } from '../css/color.ts';
import { RESET } from '../css/longhands.ts';
import { SVG_PROPERTIES } from '../css/properties.ts';
import type { Resolved, Resolver } from '../css/resolver.ts';
import type { Element } from '../html/element.ts';
import { PRESETS } from '../html/tags.ts';
import { UNITS_PER_POINT } from '../layout/job.ts';
import type { Inherited } from './draft.ts';
import { fontSizeOf } from './font-size.ts';

export const INITIAL: Inherited = {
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

/** Settled here, so layout is not told of them. */
const CONSUMED = new Set(['fontFamily', 'fontWeight', 'fontStyle', 'fontSize', 'textTransform']);
const MOST_KEPT = 20_000;

export interface Computed {
  /** The element's own copy, to be changed at will. */
  readonly style: Record<string, string | number>;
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
  readonly #known = new Map<string, Computed>();
  #count = 0;

  of(element: Element, outer: Inherited, context: Cascade): Computed {
    const { applied, variables } = cascade(element, outer.variables, context);
    const { tag, attributes } = element;
    const { resolver, problems } = context;
    const reads: Read[] = [];
    // Everything that `compute` looks at is in this key.
    let key = `${outer.id} ${tag} ${attributes.has('hidden')} ${directionOf(element)}`;
    for (const { declaration, filled } of sizeAttributes(element).concat(applied)) {
      const { property, value } = filled ?? declaration;
      const resolved = filled ? resolver.resolve(property, filled, declaration.span) : resolver.constant(declaration);
      if (!resolved) continue;
      reads.push({ property, value, resolved });
      key += ` ${resolved.id}`;
    }

    let known = this.#known.get(key);
    if (!known) {
      const errorsBefore = problems.errorCount;
      this.#count += 1;
      known = compute(element, reads, { ...outer, id: this.#count, variables }, resolver);
      if (this.#known.size >= MOST_KEPT) this.#known.clear();
      if (problems.errorCount === errorsBefore) this.#known.set(key, known);
    }
    const { style, inherited, art } = known;
    return {
      style: { ...style },
      inherited: inherited.variables === variables ? inherited : { ...inherited, variables },
      art,
    };
  }
}

function directionOf({ attributes }: Element): string | undefined {
  const direction = attributes.get('dir');
  return direction === 'rtl' || direction === 'ltr' ? direction : undefined;
}

function compute(element: Element, reads: readonly Read[], outer: Inherited, resolver: Resolver): Computed {
  const settings = new Map(Object.entries(PRESETS.get(element.tag) ?? {}));
  const direction = directionOf(element);
  if (direction) settings.set('direction', direction);
  if (element.attributes.has('hidden')) settings.set('display', 'none');

  const art: Drawing[] = [];
  let { svgStyle } = outer;
  for (const { property, value, resolved } of reads) {
    if (SVG_PROPERTIES.has(property)) {
      svgStyle = new Map(svgStyle).set(property, withMixedColors(value));
      continue;
    }
    art.push(...resolved.art);
    for (const [name, setting] of resolved.settings) {
      // satori applies shorthands and their parts in the order given.
      settings.delete(name);
      if (setting !== RESET) settings.set(name, setting);
    }
  }

  const fontSize = resolver.attempt('font-size', { value: settings.get('fontSize') ?? '' }, element.span, () =>
    fontSizeOf(settings.get('fontSize'), outer.fontSize),
  );
  const color = settings.get('color');
  const inherited: Inherited = {
    ...outer,
    svgStyle,
    color: color?.startsWith('#') ? color : outer.color,
    family: settings.get('fontFamily') ?? outer.family,
    weight: weightOf(settings.get('fontWeight'), outer.weight),
    italic: settings.has('fontStyle') ? settings.get('fontStyle') !== 'normal' : outer.italic,
    fontSize: fontSize ?? outer.fontSize,
    textTransform: settings.get('textTransform') ?? outer.textTransform,
    textAlign: settings.get('textAlign') ?? outer.textAlign,
    whiteSpace: settings.get('whiteSpace') ?? outer.whiteSpace,
    direction: settings.get('direction') ?? outer.direction,
  };
  return { style: Object.fromEntries([...settings].filter(([name]) => !CONSUMED.has(name))), inherited, art };
}

/** A picture's `width` and `height` attributes, which any CSS overrides. */
function sizeAttributes({ tag, attributes, span }: Element): Applied[] {
  if (tag !== 'img' && tag !== 'svg') return [];
  return ['width', 'height'].flatMap((property) => {
    const typed = attributes.get(property) ?? attributes.get('size');
    if (!typed) return [];
    const filled = { property, value: /^[\d.]+$/.test(typed) ? `${typed}px` : typed };
    return { declaration: { ...filled, isImportant: false, isConstant: false, span }, filled };
  });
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
