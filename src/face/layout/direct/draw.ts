import type { DrawNode, Outline } from '../../../drawing/drawing.ts';
import { rectanglePath, scaling } from '../../../drawing/geometry.ts';
import { clipped, faded, transformed } from '../../../drawing/svg/groups.ts';
import { type LayoutJob, UNITS_PER_POINT } from '../job.ts';
import { drawAlone } from './alone.ts';
import { amountOf } from './lengths.ts';
import { type Element, inside } from './place.ts';
import { plainShapes, radiiOf, textNode } from './shapes.ts';
import { decline } from './unsupported.ts';

/** An element that CSS paints over those in the flow, in the order of the template. */
interface Layer {
  readonly id: number;
  nodes: DrawNode[];
}

function clipOf(element: Element): Outline {
  const { place, style } = element;
  const [x, y] = radiiOf(element) ?? decline('a clip with unlike corners');
  const [width] = style.border;
  if (x > 0 && style.border.some((other) => other !== width)) decline('a clip with unlike borders');
  return { d: rectanglePath(inside(place, style.border), x - width, y - width) };
}

function isText(node: DrawNode): boolean {
  return node.kind === 'text' || (node.kind === 'group' && node.children.every(isText));
}

/** Text that a box would cut has been refused by now, and its accents and tails may overhang. */
function withShapesClipped(nodes: readonly DrawNode[], clip: Outline): DrawNode[] {
  return nodes.flatMap((node) => (isText(node) ? node : clipped([node], clip)));
}

/** The nodes of a face, with plain boxes where its art goes. Throws `Unsupported`. */
export async function drawAll(root: Element, job: LayoutJob): Promise<DrawNode[]> {
  const shapes = new Map<Element, readonly DrawNode[]>();
  const elements = [root];
  for (const element of elements) {
    shapes.set(element, plainShapes(element, job) ?? (await drawAlone(element, job)));
    for (const part of element.content) if ('content' in part) elements.push(part);
  }

  function draw(element: Element, outerLayers: Layer[]): DrawNode[] {
    const { node, style, transform } = element;
    const opacity = amountOf(node.style.opacity, 1);
    const isLayer = node.id === 0 || style.position !== 'static' || transform || opacity < 1 || node.keepsInk;
    const layers: Layer[] = [];
    let content = element.content.flatMap((part) => ('content' in part ? draw(part, layers) : textNode(part)));
    if (isLayer)
      content = content.concat(
        ...layers
          .splice(0)
          .sort((a, b) => a.id - b.id)
          .map(({ nodes }) => nodes),
      );
    if (style.clips && element.content.length > 0) {
      const clip = clipOf(element);
      content = withShapesClipped(content, clip);
      for (const layer of layers) layer.nodes = withShapesClipped(layer.nodes, clip);
    }
    for (const layer of layers) outerLayers.push(layer);
    const nodes = [...(shapes.get(element) ?? []), ...content];
    if (!isLayer) return nodes;
    const children = faded(transformed(nodes, transform), opacity);
    outerLayers.push({ id: node.id, nodes: node.keepsInk ? [{ kind: 'group', ink: 'keep', children }] : children });
    return [];
  }

  const face: Layer[] = [];
  draw(root, face);
  return transformed(face[0]?.nodes ?? [], scaling(1 / UNITS_PER_POINT));
}
