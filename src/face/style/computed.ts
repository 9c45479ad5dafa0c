import { TEXT_FAMILY } from '../../assets/bundled-fonts.ts';
import { BLACK } from '../../drawing/color.ts';
import type { Drawing } from '../../drawing/drawing.ts';
import { type Applied, type Cascade, cascade } from '../css/cascade.ts';
import { withMixedColors } from '../css/color.ts';
import { RESET } from '../css/longhands.ts';
import { SVG_PROPERTIES } from '../css/properties.ts';
import type { Element } from '../html/element.ts';
import { PRESETS } from '../html/tags.ts';
import { UNITS_PER_POINT } from '../layout/job.ts';
import type { Inherited } from './draft.ts';
import { fontSizeOf } from './font-size.ts';

export const INITIAL: Inherited = {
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

/** Settled here, so satori is not told of them. */
const CONSUMED = new Set(['fontFamily', 'fontWeight', 'fontStyle', 'fontSize', 'textTransform']);

export interface Computed {
  readonly style: Record<string, string | number>;
  readonly inherited: Inherited;
  /** The pictures that its style names. */
  readonly art: readonly Drawing[];
}

export function computeStyle(element: Element, outer: Inherited, context: Cascade): Computed {
  const { applied, variables } = cascade(element, outer.variables, context);
  const settings = new Map(Object.entries(PRESETS.get(element.tag) ?? {}));
  const art: Drawing[] = [];
  let { svgStyle } = outer;
  const direction = element.attributes.get('dir');
  if (direction === 'rtl' || direction === 'ltr') settings.set('direction', direction);
  if (element.attributes.has('hidden')) settings.set('display', 'none');

  for (const { declaration, filled } of [...sizeAttributes(element), ...applied]) {
    const { property, value } = filled ?? declaration;
    const resolved = filled
      ? context.resolver.resolve(property, filled, declaration.span)
      : context.resolver.constant(declaration);
    if (!resolved) continue;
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

  const fontSize = context.resolver.attempt('font-size', { value: settings.get('fontSize') ?? '' }, element.span, () =>
    fontSizeOf(settings.get('fontSize'), outer.fontSize),
  );
  const color = settings.get('color');
  const inherited: Inherited = {
    variables,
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
  const style: Computed['style'] = {};
  for (const [name, value] of settings) if (!CONSUMED.has(name)) style[name] = value;
  return { style, inherited, art };
}

/** A picture's `width` and `height` attributes, which any CSS overrides. */
function sizeAttributes({ tag, attributes, span }: Element): Applied[] {
  if (tag !== 'img' && tag !== 'svg') return [];
  return ['width', 'height'].flatMap((property) => {
    const typed = attributes.get(property) ?? attributes.get('size');
    if (!typed) return [];
    const filled = { property, value: /^[\d.]+$/.test(typed) ? `${typed}px` : typed };
    return { declaration: { ...filled, isImportant: false, span }, filled };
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
