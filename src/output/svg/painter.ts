import type { Assets } from '../../assets/assets.ts';
import { boundsOf, roomyBounds } from '../../drawing/bounds.ts';
import { alphaOf, resolveColor } from '../../drawing/color.ts';
import type {
  Box,
  Color,
  Drawing,
  DrawNode,
  GroupNode,
  ImageNode,
  Outline,
  Paint,
  PathNode,
  StampNode,
  TextNode,
} from '../../drawing/drawing.ts';
import { boxOf, grown, inverseOf, overlapOf, transformBox } from '../../drawing/geometry.ts';
import { pathBounds, pathCovers } from '../../drawing/path.ts';
import { traitsOf } from '../../drawing/traits.ts';
import { glyphsOf, runPathOf, strokeIn } from '../glyphs.ts';
import type { SharedDefs } from './defs.ts';
import { attributes, boxAttributes, colorAttributes, gradientId, matrixText, strokeAttributes } from './paint.ts';

/** Turns nodes into SVG elements. */
export class SvgPainter {
  readonly #assets: Pick<Assets, 'fonts' | 'bitmaps'>;
  readonly #defs: SharedDefs;

  constructor(assets: Pick<Assets, 'fonts' | 'bitmaps'>, defs: SharedDefs) {
    this.#assets = assets;
    this.#defs = defs;
  }

  /** Groups and stamps outside `view` are left out: resvg aborts on a layer that lies far off its canvas. */
  paint(nodes: readonly DrawNode[], color: Color, view?: Box): string {
    return nodes.map((node) => this.#node(node, color, view)).join('');
  }

  #node(node: DrawNode, color: Color, view: Box | undefined): string {
    if (node.kind === 'path') return this.#path(node, color);
    if (node.kind === 'text') return this.#text(node, color);
    if (node.kind === 'image') return this.#image(node);
    const box = view && boundsOf([node]);
    if (view && !(box && overlapOf(box, view))) return '';
    const inverse = node.transform && inverseOf(node.transform);
    if (node.transform && !inverse) return '';
    const inner = view && inverse ? transformBox(inverse, view) : view;
    return node.kind === 'group' ? this.#group(node, color, inner) : this.#stamp(node, color, inner);
  }

  #group(group: GroupNode, color: Color, view: Box | undefined): string {
    const { transform, mask, filter, opacity, blend, children } = group;
    // resvg cuts a layer short if the one around it reaches far off the canvas, so a needless one is left out.
    const clip = view && group.clip && pathCovers(group.clip.d, view) ? undefined : group.clip;
    const window = view && clip && pathBounds(clip.d);
    // A filter may move what is out of sight into it.
    const visible = filter ? filter.region : ((window && overlapOf(window, view)) ?? view);
    const inside = this.paint(children, color, visible);
    if (inside === '') return '';
    const region = filter && ` filterUnits="userSpaceOnUse"${boxAttributes(filter.region)}`;
    const effects = attributes({
      transform: matrixText(transform),
      filter: filter && region && `url(#${this.#defs.element('filter', region, filter.markup)})`,
      'clip-path': clip && `url(#${this.#clipId(clip)})`,
      mask: mask && `url(#${this.#maskId(group, color, view)})`,
      opacity,
      style: blend === 'normal' ? 'isolation:isolate' : blend && `mix-blend-mode:${blend}`,
    });
    return effects === '' ? inside : `<g${effects}>${inside}</g>`;
  }

  #clipId({ d, evenOdd }: Outline): string {
    return this.#defs.element('clipPath', '', `<path d="${d}"${evenOdd ? ' clip-rule="evenodd"' : ''}/>`);
  }

  #maskId({ mask, filter, children }: GroupNode, color: Color, view: Box | undefined): string {
    const whole = filter?.region ?? roomyBounds(children) ?? boxOf({ width: 0, height: 0 });
    const region = (view && overlapOf(whole, view)) ?? whole;
    const kind = ` maskUnits="userSpaceOnUse"${mask?.alpha ? ' mask-type="alpha"' : ''}`;
    return this.#defs.element('mask', kind + boxAttributes(region), this.paint(mask?.nodes ?? [], color, view));
  }

  #stamp({ drawing, transform, color }: StampNode, current: Color, view: Box | undefined): string {
    const tint = resolveColor(color, current);
    const box = view && boundsOf(drawing.nodes);
    const seen = box && overlapOf(box, view);
    const isCut = box && seen && seen.width * seen.height < 0.99 * box.width * box.height;
    if (isCut) return `<g transform="${matrixText(transform)}">${this.paint(drawing.nodes, tint, view)}</g>`;
    // Its own clips give it its bounds, so the view must be wider than those for the clips to be kept.
    const around = box && grown(box, 1);
    const define = (id: string): string => `<g id="${id}">${this.paint(drawing.nodes, tint, around)}</g>`;
    return `<use href="#${this.#defs.idOf(keyOf(drawing, tint), define)}" transform="${matrixText(transform)}"/>`;
  }

  #path({ d, evenOdd, fill, stroke }: PathNode, color: Color): string {
    const filling = this.#paintAttributes('fill', fill, color) + (evenOdd ? ' fill-rule="evenodd"' : '');
    const stroking = stroke ? this.#paintAttributes('stroke', stroke.paint, color) + strokeAttributes(stroke) : '';
    return d === '' ? '' : `<path d="${d}"${filling}${stroking}/>`;
  }

  #text(node: TextNode, color: Color): string {
    const { fill, stroke } = node;
    if (!(node.size > 0)) return '';
    if (!stroke && typeof fill === 'string' && alphaOf(fill) === 0) return '';
    // A gradient would start afresh in each glyph, and resvg draws nothing that is scaled down as far as a tiny one is.
    if (typeof fill === 'object' || typeof stroke?.paint === 'object' || node.size < 1) {
      return this.#path({ kind: 'path', d: runPathOf(node, this.#assets.fonts), fill, stroke }, color);
    }
    const { glyphs, matrix } = glyphsOf(node, this.#assets.fonts);
    const uses = glyphs.map(({ id, d, x, y }) => {
      const target = this.#defs.idOf(`glyph ${node.font} ${id}`, (name) => `<path id="${name}" d="${d}"/>`);
      return `<use href="#${target}"${attributes({ x: Math.round(x) || undefined, y: y || undefined })}/>`;
    });
    if (uses.length === 0) return '';
    const line = stroke && strokeIn(stroke, matrix[0]);
    const stroking = line ? this.#paintAttributes('stroke', line.paint, color) + strokeAttributes(line) : '';
    const paint = this.#paintAttributes('fill', fill, color) + stroking;
    return `<g transform="${matrixText(matrix)}"${paint}>${uses.join('')}</g>`;
  }

  #image({ bitmap, x, y, width, height }: ImageNode): string {
    const picture = this.#assets.bitmaps.get(bitmap);
    const id = this.#defs.bitmapId(bitmap);
    return `<use href="#${id}" transform="${matrixText([width / picture.width, 0, 0, height / picture.height, x, y])}"/>`;
  }

  #paintAttributes(name: 'fill' | 'stroke', paint: Paint | undefined, color: Color): string {
    if (paint === undefined) return ` ${name}="none"`;
    if (typeof paint === 'string') return colorAttributes(name, `${name}-opacity`, resolveColor(paint, color));
    if (paint.kind !== 'pattern') return ` ${name}="url(#${gradientId(paint, color, this.#defs)})"`;
    const { tile, transform } = paint;
    const grid = {
      width: tile.width,
      height: tile.height,
      patternUnits: 'userSpaceOnUse',
      patternTransform: matrixText(transform),
    };
    const define = (id: string): string =>
      `<pattern id="${id}"${attributes(grid)}>${this.paint(tile.nodes, color, boxOf(tile))}</pattern>`;
    return ` ${name}="url(#${this.#defs.idOf(`${keyOf(tile, color)} ${grid.patternTransform}`, define)})"`;
  }
}

function keyOf(drawing: Drawing, color: Color): string {
  return `drawing ${drawing.key} ${traitsOf(drawing).tinted ? color : ''}`;
}
