import type { Box } from '../../drawing/drawing.ts';
import { Memo } from '../../drawing/memo.ts';
import { draw, placeholder, type SatoriElement, withPlaceholders } from './engine.ts';
import { type ArtOutline, type LayoutJob, type LayoutNode, UNITS_PER_MM } from './job.ts';
import { borderWidth, type Placed, SIDES } from './tree.ts';

/** How far a box grows on each side, from the top clockwise. */
type Growth = readonly [top: number, right: number, bottom: number, left: number];

const TOUCHING = 0.15 * UNITS_PER_MM;
const CORNERS = [
  ['TopLeft', 0, 3],
  ['TopRight', 0, 1],
  ['BottomRight', 2, 1],
  ['BottomLeft', 2, 3],
] as const;

const drawn = new Memo<Promise<string>>(2_000_000);

/** On each side where the box touches the trim, what it lacks to reach the edge of the bleed. */
export function growthOf({ x, y, width, height }: Box, { trim, bleed }: LayoutJob): Growth {
  const grow = (gap: number): number => (gap <= TOUCHING ? Math.max(0, gap + bleed) : 0);
  return [grow(y), grow(trim.width - x - width), grow(trim.height - y - height), grow(x)];
}

export function grownBy({ x, y, width, height }: Box, [top, right, bottom, left]: Growth): Box {
  return { x: x - left, y: y - top, width: width + left + right, height: height + top + bottom };
}

function backdropStyle(node: LayoutNode, box: Placed, growth: Growth): Record<string, string | number> {
  const style: Record<string, string | number> = {};
  for (const [name, value] of Object.entries(node.style)) {
    const isShape = node.id > 0 && /Radius$|^cornerShape$|^clipPath$/.test(name);
    if (name.startsWith('background') || isShape || (node.art?.kind === 'picture' && name.startsWith('object')))
      style[name] = value;
  }
  for (const [index, side] of SIDES.entries()) {
    const width = borderWidth(node, side, box.fontSize);
    const grows = growth[index] ?? 0;
    // A solid frame widens into the bleed. A broken line stays where it is, over the background.
    if (width === 0 || node.style[`border${side}Style`] !== 'solid') continue;
    style[`border${side}Width`] = width + grows;
    style[`border${side}Style`] = 'solid';
    style[`border${side}Color`] = node.style[`border${side}Color`] ?? 'currentColor';
  }
  if (Object.keys(style).some((name) => name.endsWith('Radius'))) {
    for (const [corner, a, b] of CORNERS) if (growth[a] > 0 && growth[b] > 0) style[`border${corner}Radius`] = '0px';
  }
  return style;
}

/** SVG for the background, frame and picture of a node that bleeds, drawn at its grown size. */
export async function backdropOf(node: LayoutNode, box: Placed, color: string, job: LayoutJob): Promise<string> {
  const growth = growthOf(box, job);
  const { x, y, width, height } = grownBy(box, growth);
  const style = withPlaceholders(backdropStyle(node, box, growth), job);
  const picture =
    node.art?.kind === 'picture'
      ? placeholder(job.art[node.art.name] as ArtOutline, `art:${node.art.name}`)
      : undefined;
  const [fill, ...others] = Object.values(style);
  if (!(width > 0 && height > 0) || (fill === undefined && !picture)) return '';
  if (!picture && others.length === 0 && /^#\w+$/.test(String(fill))) {
    return `<rect x="${x}" y="${y}" width="${width}" height="${height}" fill="${fill}"/>`;
  }
  const element: SatoriElement = {
    type: picture ? 'img' : 'div',
    props: {
      src: picture,
      style: { ...style, display: 'block', boxSizing: 'border-box', width, height, color, fontSize: box.fontSize },
    },
  };
  const svg = await drawn.get(JSON.stringify(element), () => draw(element, { width, height }));
  // Its ids are made unlike those of the face that it joins.
  const content = svg.slice(svg.indexOf('>') + 1, -'</svg>'.length).replace(/( id="|url\(#|href="#)/g, `$1b${node.id}`);
  return `<g transform="translate(${x} ${y})">${content}</g>`;
}
