import { boundsOf } from '../../drawing/bounds.ts';
import { alphaOf, channelsOf, resolveColor } from '../../drawing/color.ts';
import type { Color, Drawing, DrawNode, Paint } from '../../drawing/drawing.ts';
import { hashOf } from '../../source/hash.ts';
import { colorFrom } from '../../units/color.ts';

const DESATURATE = '<feColorMatrix type="saturate" values="0" color-interpolation-filters="sRGB"/>';

/**
 * A mask's nodes in the greys that a browser takes them for. PDF viewers weigh red, green and blue otherwise, but
 * agree on a grey.
 */
export function inGreys(nodes: readonly DrawNode[], current: Color): DrawNode[] {
  // A blend mixes colours with those under it, so they cannot be made grey one by one.
  if (nodes.some(blends)) return desaturated(nodes);
  return nodes.flatMap((node): DrawNode | DrawNode[] => {
    if (node.kind === 'image' || (node.kind === 'group' && node.filter)) return desaturated([node]);
    if (node.kind === 'group') return { ...node, children: inGreys(node.children, current) };
    if (node.kind === 'stamp')
      return { ...node, drawing: greyDrawing(node.drawing, resolveColor(node.color, current)) };
    const { fill, stroke } = node;
    return {
      ...node,
      fill: fill && greyPaint(fill, current),
      stroke: stroke && { ...stroke, paint: greyPaint(stroke.paint, current) },
    };
  });
}

function blends(node: DrawNode): boolean {
  return node.kind === 'group' && (node.blend !== undefined || node.children.some(blends));
}

function desaturated(children: readonly DrawNode[]): DrawNode[] {
  const region = boundsOf(children);
  return region ? [{ kind: 'group', filter: { region, markup: DESATURATE, shadow: true }, children }] : [];
}

function greyDrawing({ key, width, height, bleed, nodes }: Drawing, current: Color): Drawing {
  return { key: hashOf('grey', key, current), width, height, bleed, nodes: inGreys(nodes, current) };
}

function greyPaint(paint: Paint, current: Color): Paint {
  if (typeof paint === 'string') return greyOf(resolveColor(paint, current));
  if (paint.kind === 'pattern') return { ...paint, tile: greyDrawing(paint.tile, current) };
  const stops = paint.stops.map(({ offset, color }) => ({ offset, color: greyOf(resolveColor(color, current)) }));
  return { ...paint, stops };
}

function greyOf(color: Color): Color {
  const [red, green, blue] = channelsOf(color);
  const grey = 0.2125 * red + 0.7154 * green + 0.0721 * blue;
  return colorFrom([grey, grey, grey], alphaOf(color));
}
