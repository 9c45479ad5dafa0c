import { alphaOf, BLACK, resolveColor } from '../color.ts';
import { quoted } from './reader.ts';
import type { Scope } from './scope.ts';

export interface Primitive {
  readonly name: string;
  readonly values: Readonly<Record<string, string | undefined>>;
  readonly children: readonly Primitive[];
}

const NAMES = new Set(
  `feBlend feColorMatrix feComponentTransfer feComposite feConvolveMatrix feDiffuseLighting feDisplacementMap
  feDistantLight feDropShadow feFlood feFuncA feFuncB feFuncG feFuncR feGaussianBlur feMerge feMergeNode feMorphology
  feOffset fePointLight feSpecularLighting feSpotLight feTile feTurbulence`.split(/\s+/),
);
const ATTRIBUTES = new Set(
  `amplitude azimuth baseFrequency bias diffuseConstant divisor dx dy edgeMode elevation exponent height intercept k1 k2
  k3 k4 kernelMatrix limitingConeAngle mode numOctaves offset operator order pointsAtX pointsAtY pointsAtZ preserveAlpha
  radius scale seed slope specularConstant specularExponent stdDeviation stitchTiles surfaceScale tableValues targetX
  targetY type values width x xChannelSelector y yChannelSelector z`.split(/\s+/),
);
const PLAIN_VALUE = /^[\w\s.,%+-]{0,4000}$/;

/** The known parts of a `<filter>`. Nothing that could name a file or carry markup is kept. */
export function primitivesOf(parent: Scope, results = new Map<string, string>()): Primitive[] {
  return parent.children.flatMap((scope, index) => {
    const { element } = scope;
    const { name, attributes } = element;
    scope.reader.spend(element, 10);
    if (!NAMES.has(name)) {
      if (name.startsWith('fe')) scope.reader.unsupported(element, quoted(`<${name}>`));
      return [];
    }
    const values: Record<string, string | undefined> = colorsOf(scope);
    for (const [key, value = ''] of Object.entries(attributes)) {
      if (ATTRIBUTES.has(key)) values[key] = PLAIN_VALUE.test(value) ? value : scope.bad(key, value);
      if (key === 'in' || key === 'in2')
        values[key] = results.get(value) ?? /^Source(?:Graphic|Alpha)$/.exec(value)?.[0];
    }
    if (parent.element.name === 'filter') {
      values['color-interpolation-filters'] =
        scope.inherited('color-interpolation-filters')?.toLowerCase() === 'srgb' ? 'sRGB' : undefined;
      values.result = `r${index}`;
    }
    const children = primitivesOf(scope, results);
    if (attributes.result !== undefined && values.result) results.set(attributes.result, values.result);
    return { name, values, children };
  });
}

function colorsOf(scope: Scope): Record<string, string | undefined> {
  const read = (name: string, value: string): string => resolveColor(scope.color(name, value), BLACK);
  const light = scope.own('lighting-color');
  if (light) return { 'lighting-color': read('lighting-color', light).slice(0, 7) };
  if (scope.element.name !== 'feFlood' && scope.element.name !== 'feDropShadow') return {};
  const flood = read('flood-color', scope.own('flood-color') ?? BLACK);
  return {
    'flood-color': flood.slice(0, 7),
    'flood-opacity': (alphaOf(flood) * (scope.share('flood-opacity') ?? 1)).toFixed(3),
  };
}

export function markupOf(primitives: readonly Primitive[]): string {
  return primitives
    .map(({ name, values, children }) => {
      const attributes = Object.entries(values).map(([key, value]) =>
        value === undefined ? '' : ` ${key}="${value}"`,
      );
      return `<${name}${attributes.join('')}>${markupOf(children)}</${name}>`;
    })
    .join('');
}
