import type { Box, DrawNode } from '../drawing.ts';
import { rectanglePath, scaleOf, translation } from '../geometry.ts';
import { aboutOrigin, fitting, parseTransform, viewBoxOf } from './coordinates.ts';
import { withEffects } from './effects.ts';
import { drawForeignObject, labelOrStandIn } from './foreign.ts';
import { clipped, drawAll, geometryBounds, transformed } from './groups.ts';
import type { Scope } from './scope.ts';
import { drawShape, OUTLINES } from './shapes.ts';
import { drawText } from './text.ts';
import type { SvgElement } from './tree.ts';
import { drawFlowedText, isLabel } from './wrapped-text.ts';

type DrawContent = (scope: Scope) => DrawNode[];

/** How each kind of element is drawn. Any other, such as a definition or a program's own notes, shows nothing. */
export const CONTENT: ReadonlyMap<string, DrawContent> = new Map<string, DrawContent>([
  ...[...OUTLINES].map(([name, outline]): [string, DrawContent] => [name, (scope) => drawShape(scope, outline(scope))]),
  ['g', drawChildren],
  ['a', drawChildren],
  ['svg', (scope) => drawViewport(scope, scope)],
  ['use', drawUse],
  ['switch', drawSwitch],
  ['text', drawText],
  ['foreignObject', drawForeignObject],
  ['flowRoot', drawFlowedText],
]);

/** Draws an element's content, then applies its effects and its transform. */
export function drawElement(outer: Scope, content: DrawContent | undefined): DrawNode[] {
  const { reader, element } = outer;
  reader.spend(element, content ? 0.5 : 0.05);
  if (!content || outer.own('display') === 'none') return [];
  return reader.within(element, () => {
    const transform = parseTransform(outer, 'transform');
    const scope = transform ? outer.changed({ scale: outer.around.scale * scaleOf(transform) }) : outer;
    const before = reader.shapes;
    const bare = content(scope);
    if (bare.length === 0) return bare;
    let box: Box | undefined;
    const bounds = (): Box | undefined => {
      box ??= geometryBounds(bare);
      return box;
    };
    const nodes = withEffects(scope, bare, bounds, reader.shapes - before);
    return transformed(nodes, transform && aboutOrigin(scope, transform, bounds));
  });
}

function drawChildren(scope: Scope): DrawNode[] {
  return drawAll(scope.children);
}

/** The children of an `<svg>` or a `<symbol>`, with its `viewBox` fitted into the box. */
export function drawInto(scope: Scope, box: Box, clips: boolean): DrawNode[] {
  if (box.width <= 0 || box.height <= 0) return [];
  const viewBox = viewBoxOf(scope);
  const matrix = viewBox ? fitting(viewBox, box, scope.own('preserveAspectRatio')) : translation(box.x, box.y);
  const inside = scope.changed({ viewport: viewBox ?? box, scale: scope.around.scale * scaleOf(matrix) });
  const nodes = transformed(drawChildren(inside), matrix);
  return clips ? clipped(nodes, { d: rectanglePath(box) }) : nodes;
}

function drawViewport(scope: Scope, sizer: Scope): DrawNode[] {
  const size = (axis: 'width' | 'height'): number =>
    sizer.length(axis, axis) ?? scope.length(axis, axis) ?? scope.around.viewport[axis];
  const box = {
    x: scope.length('x', 'width') ?? 0,
    y: scope.length('y', 'height') ?? 0,
    width: size('width'),
    height: size('height'),
  };
  return drawInto(scope, box, !/visible|auto/.test(scope.own('overflow') ?? ''));
}

function drawUse(scope: Scope): DrawNode[] {
  const element = scope.linked();
  if (!element) return [];
  const target = scope.child(element);
  const hasViewport = element.name === 'symbol' || element.name === 'svg';
  const nodes = hasViewport ? drawElement(target, (inner) => drawViewport(inner, scope)) : scope.document.draw(target);
  return transformed(nodes, translation(scope.length('x', 'width') ?? 0, scope.length('y', 'height') ?? 0));
}

function drawSwitch(scope: Scope): DrawNode[] {
  const suits = ({ name, attributes }: SvgElement): boolean =>
    name !== 'foreignObject' &&
    (CONTENT.has(name) || name === 'image') &&
    attributes.requiredExtensions === undefined &&
    /\ben\b/.test(attributes.systemLanguage ?? 'en');
  scope.reader.spend(scope.element, scope.element.children.length / 20);
  const chosen = scope.element.children.find(suits);
  const nodes = chosen ? scope.document.draw(scope.child(chosen)) : [];
  const [first] = scope.element.children;
  const foreign = first?.name === 'foreignObject' && chosen?.name === 'text' ? scope.child(first) : undefined;
  return foreign && !scope.around.isClip && isLabel(foreign) ? labelOrStandIn(foreign, nodes) : nodes;
}
