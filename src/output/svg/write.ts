import type { Assets } from '../../assets/assets.ts';
import { BLACK } from '../../drawing/color.ts';
import type { Color, Drawing, DrawNode, Outline } from '../../drawing/drawing.ts';
import { boxOf, grown } from '../../drawing/geometry.ts';
import { decimal, decimals } from '../../drawing/path.ts';
import { escapeXml } from '../../drawing/svg/tree.ts';
import { hashOf } from '../../source/hash.ts';
import { SharedDefs } from './defs.ts';
import { SvgPainter } from './painter.ts';

interface SvgOptions {
  /** What a screen reader says. Without it, the picture is hidden from one. */
  readonly label?: string;
  /** How many points to show beyond each side. */
  readonly bleed?: number;
  /** The shape to cut the drawing to, in its own coordinates. */
  readonly clip?: Outline;
  /** What `currentColor` means: black, where absent. */
  readonly color?: Color;
  /** For resvg: stretches the drawing and its bleed over this many pixels. It may throw `UndrawablePicture`. */
  readonly pixels?: { readonly width: number; readonly height: number };
  /** Keeps definitions here, for a page with many drawings. Without it, the SVG stands alone. */
  readonly defs?: SharedDefs;
}

/** Text becomes glyph outlines, so the SVG needs no fonts and agrees with the PDF. */
export function toSvg(drawing: Drawing, assets: Pick<Assets, 'fonts' | 'bitmap'>, options: SvgOptions = {}): string {
  const { label, bleed = 0, clip, color = BLACK, pixels } = options;
  // Ids differ between drawings, so that several of these can stand in one page.
  const defs = options.defs ?? new SharedDefs(`d${hashOf(drawing.key, color, `${bleed}`, clip?.d ?? '').slice(0, 8)}-`);
  const view = grown(boxOf(drawing), bleed);
  const nodes: readonly DrawNode[] = clip ? [{ kind: 'group', clip, children: drawing.nodes }] : drawing.nodes;
  const body = new SvgPainter(assets, defs, pixels !== undefined).paint(nodes, color, view);
  const size = pixels
    ? `width="${pixels.width}" height="${pixels.height}" preserveAspectRatio="none"`
    : `width="${decimal(view.width)}pt" height="${decimal(view.height)}pt"`;
  const viewBox = decimals([view.x, view.y, view.width, view.height]);
  const role = label ? `role="img" aria-label="${escapeXml(label)}"` : 'aria-hidden="true"';
  const root = `<svg xmlns="http://www.w3.org/2000/svg" ${size} viewBox="${viewBox}" ${role}>`;
  return `${root}${options.defs ? '' : defs.defs()}${body}</svg>`;
}
