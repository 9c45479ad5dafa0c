import valueParser from 'postcss-value-parser';
import { boundsOf } from '../bounds.ts';
import { alphaOf, BLACK, resolveColor } from '../color.ts';
import type { Box, DrawNode, GroupNode } from '../drawing.ts';
import { grown, rectanglePath } from '../geometry.ts';
import { numbersIn } from '../path.ts';
import { effectRegion } from './coordinates.ts';
import { faded } from './groups.ts';
import { quoted } from './reader.ts';
import type { Bounds, Scope } from './scope.ts';
import { argumentsOf } from './values.ts';

interface Primitive {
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

/** Each filter is drawn as pixels, which takes as long as this many shapes. */
const SHAPES_PER_FILTER = 200;
const CSS_FILTERS = /^(?:blur|drop-shadow)\(/;

/** `cost` is how many shapes the nodes count for. A shadow holds them a second time. */
export function withFilter(scope: Scope, nodes: DrawNode[], bounds: Bounds, cost: number): DrawNode[] {
  const value = scope.own('filter');
  if (value && CSS_FILTERS.test(value))
    return valueParser(value)
      .nodes.filter(({ type }) => type !== 'space')
      .reduce((result, call, index) => withCssFilter(scope, call, result, cost * 2 ** index), nodes);
  const element = scope.effect('filter', 'filter');
  if (!element) return nodes;
  scope.reader.spend(element, SHAPES_PER_FILTER + cost);
  const filter = scope.definition(element);
  if (filter.own('primitiveUnits') === 'objectBoundingBox')
    scope.reader.unsupported(element, 'a filter with `primitiveUnits`');
  const primitives = primitivesOf(filter);
  const isSatoriShadow = element.attributes.id?.startsWith('satori_s-') === true;
  const region = isSatoriShadow ? shadowRegion(nodes, primitives) : effectRegion(filter, 'filterUnits', bounds);
  if (!region || !(region.width > 0 && region.height > 0) || primitives.length === 0) return [];
  const filtered = (steps: readonly Primitive[], shadow?: boolean): GroupNode => {
    return { kind: 'group', filter: { region, markup: markupOf(steps), shadow }, children: nodes };
  };
  // Only what lies under the source needs pixels; the source itself stays sharp, and its text real.
  const under = underSource(primitives);
  if (under) return [filtered(under, true), ...nodes.map(unshared)];
  if (!isSatoriShadow) return [filtered(primitives)];
  return hardShadow(nodes, primitives, region) ?? [filtered(primitives, true)];
}

/** draw.io casts its shadows with CSS. */
function withCssFilter(scope: Scope, call: valueParser.Node, nodes: DrawNode[], cost: number): DrawNode[] {
  if (call.type !== 'function' || !CSS_FILTERS.test(`${call.value}(`))
    return scope.reader.unsupported(scope.element, `a \`filter\` of ${quoted(valueParser.stringify(call))}`) ?? nodes;
  scope.reader.spend(scope.element, SHAPES_PER_FILTER + cost);
  const [words = []] = argumentsOf(call);
  const isLength = (word: string): boolean => /^[\d.+-]/.test(word);
  const [dx = 0, dy = 0, blur = 0] = words.filter(isLength).map((word) => scope.measure('filter', word, 1) ?? 0);
  const color = resolveColor(scope.color('filter', words.find((word) => !isLength(word)) ?? 'currentColor'), BLACK);
  const flood = { 'flood-color': color.slice(0, 7), 'flood-opacity': alphaOf(color).toFixed(3) };
  const shadow = call.value === 'drop-shadow';
  const steps = shadow
    ? shadowSteps({ dx: `${dx}`, dy: `${dy}`, stdDeviation: `${blur}`, ...flood })
    : [step('feGaussianBlur', { stdDeviation: `${dx}` })];
  const region = shadowRegion(nodes, steps);
  if (!region) return nodes;
  const filtered: GroupNode = { kind: 'group', filter: { region, markup: markupOf(steps), shadow }, children: nodes };
  return shadow ? [filtered, ...nodes.map(unshared)] : [filtered];
}

function step(name: string, values: Primitive['values']): Primitive {
  return { name, values: { ...values, 'color-interpolation-filters': 'sRGB' }, children: [] };
}

/** The shadow alone of an `<feDropShadow>` with these values. */
function shadowSteps(values: Primitive['values']): Primitive[] {
  return [
    step('feGaussianBlur', { in: 'SourceAlpha', stdDeviation: values.stdDeviation ?? '2' }),
    step('feOffset', { dx: values.dx ?? '2', dy: values.dy ?? '2', result: 'shape' }),
    step('feFlood', { 'flood-color': values['flood-color'], 'flood-opacity': values['flood-opacity'] }),
    step('feComposite', { in2: 'shape', operator: 'in' }),
  ];
}

/** The reader adds to a group's children in place, which must not add to the shadow's. */
function unshared(node: DrawNode): DrawNode {
  return node.kind === 'group' ? { ...node, children: node.children.map(unshared) } : node;
}

/** Holds the whole of a blur. satori's own region cuts one off while it still shows. */
function shadowRegion(nodes: readonly DrawNode[], primitives: readonly Primitive[]): Box | undefined {
  const most = (name: string): number =>
    primitives.flatMap(({ values }) => numbersIn(values[name] ?? '')).reduce((a, b) => Math.max(a, Math.abs(b)), 0);
  const box = boundsOf(nodes);
  return box && grown(box, 3 * most('stdDeviation') + Math.max(most('dx'), most('dy')) + most('radius') + 1);
}

/** Where the last step lays the untouched source over the rest, gives the steps that make the rest. */
function underSource(primitives: readonly Primitive[]): Primitive[] | undefined {
  const [earlier, last] = [primitives.slice(0, -1), primitives.at(-1)];
  if (!last) return undefined;
  const { name, values, children } = last;
  if (name === 'feMerge') {
    const isOnTop = children.length > 1 && children.at(-1)?.values.in === 'SourceGraphic';
    return isOnTop ? [...earlier, { ...last, children: children.slice(0, -1) }] : undefined;
  }
  if ((values.in ?? (earlier.length === 0 ? 'SourceGraphic' : '')) !== 'SourceGraphic') return undefined;
  if (name === 'feDropShadow') return shadowSteps(values);
  const laysOver =
    name === 'feBlend'
      ? (values.mode ?? 'normal') === 'normal'
      : name === 'feComposite' && (values.operator ?? 'over') === 'over';
  return laysOver && earlier.length > 0 ? [...earlier, step('feOffset', { in: values.in2 })] : undefined;
}

/** A `box-shadow` without blur is only its box in another colour or, when inset, all but its box. */
function hardShadow(nodes: readonly DrawNode[], primitives: readonly Primitive[], region: Box): DrawNode[] | undefined {
  const [[blur, flood, composite], [first]] = [primitives, nodes];
  if (primitives.length !== 3 || Number(blur?.values.stdDeviation) !== 0 || nodes.length !== 1) return undefined;
  const isInset = composite?.values.operator === 'out';
  // An inset shadow's spread is a stroke in a mask, which eats into the box.
  const box = isInset && first?.kind === 'group' ? first.mask?.nodes[0] : first;
  if (box?.kind !== 'path' || (isInset && box === first && box.stroke)) return undefined;
  const fill = flood?.values['flood-color'] ?? BLACK;
  const opacity = Number(flood?.values['flood-opacity'] ?? 1);
  const stroke = box.stroke && { ...box.stroke, paint: fill };
  const d = isInset ? rectanglePath(grown(region, Math.max(region.width, region.height))) + box.d : box.d;
  return faded([{ kind: 'path', d, evenOdd: isInset, fill, stroke }], opacity);
}

/** The known parts of a `<filter>`. Nothing that could name a file or carry markup is kept. */
function primitivesOf(parent: Scope, results = new Map<string, string>()): Primitive[] {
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

function markupOf(primitives: readonly Primitive[]): string {
  return primitives
    .map(({ name, values, children }) => {
      const attributes = Object.entries(values).map(([key, value]) =>
        value === undefined ? '' : ` ${key}="${value}"`,
      );
      return `<${name}${attributes.join('')}>${markupOf(children)}</${name}>`;
    })
    .join('');
}
