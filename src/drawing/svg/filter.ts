import { boundsOf } from '../bounds.ts';
import { BLACK } from '../color.ts';
import type { Box, DrawNode, GroupNode } from '../drawing.ts';
import { grown, rectanglePath } from '../geometry.ts';
import { numbersIn } from '../path.ts';
import { effectRegion } from './coordinates.ts';
import { markupOf, type Primitive, primitivesOf } from './filter-primitives.ts';
import { faded } from './groups.ts';
import { effectNamed } from './masking.ts';
import type { Bounds, Scope } from './scope.ts';

/** Each filter is drawn as pixels, which takes as long as this many shapes. */
const SHAPES_PER_FILTER = 200;

/** `cost` is how many shapes the nodes count for. A shadow holds them a second time. */
export function withFilter(scope: Scope, nodes: DrawNode[], bounds: Bounds, cost: number): DrawNode[] {
  const element = effectNamed(scope, 'filter', 'filter');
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

/** The reader adds to a group's children in place, which must not add to the shadow's. */
function unshared(node: DrawNode): DrawNode {
  return node.kind === 'group' ? { ...node, children: node.children.map(unshared) } : node;
}

/** satori's own region cuts a blur off while it still shows. */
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
  const step = (kind: string, own: Primitive['values']): Primitive => {
    return { name: kind, values: { ...own, 'color-interpolation-filters': 'sRGB' }, children: [] };
  };
  if (name === 'feMerge') {
    const isOnTop = children.length > 1 && children.at(-1)?.values.in === 'SourceGraphic';
    return isOnTop ? [...earlier, { ...last, children: children.slice(0, -1) }] : undefined;
  }
  if ((values.in ?? (earlier.length === 0 ? 'SourceGraphic' : '')) !== 'SourceGraphic') return undefined;
  if (name === 'feDropShadow') {
    return [
      step('feGaussianBlur', { in: 'SourceAlpha', stdDeviation: values.stdDeviation ?? '2' }),
      step('feOffset', { dx: values.dx ?? '2', dy: values.dy ?? '2', result: 'shape' }),
      step('feFlood', { 'flood-color': values['flood-color'], 'flood-opacity': values['flood-opacity'] }),
      step('feComposite', { in2: 'shape', operator: 'in' }),
    ];
  }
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
