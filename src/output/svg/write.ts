import type { Assets } from '../../assets/assets.ts';
import type { Fineness } from '../../assets/bitmaps/uses.ts';
import { Problems } from '../../diagnostics/problems.ts';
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
  /** For resvg: stretches the drawing and its bleed over this many pixels, and keeps its pictures lossless. */
  readonly pixels?: { readonly width: number; readonly height: number };
}

export interface LoneSvgOptions extends SvgOptions {
  /** The most that its pictures keep, where `pixels` does not decide. */
  readonly dpi?: number;
  /** Told of a damaged picture, which is left out. */
  readonly problems?: Problems;
}

/** Enough for a screen of double density, with a little to spare. */
export const SCREEN_DPI = 220;

/** An SVG that stands alone. Text becomes glyph outlines, so it needs no fonts and agrees with the PDF. */
export async function toSvg(
  drawing: Drawing,
  assets: Pick<Assets, 'fonts' | 'bitmaps'>,
  options: LoneSvgOptions = {},
): Promise<string> {
  const { bleed = 0, clip, color = BLACK, pixels, dpi = SCREEN_DPI, problems = new Problems() } = options;
  // Ids differ between drawings, so that several of these can stand in one page.
  const prefix = `d${hashOf(drawing.key, color, `${bleed} ${dpi}`, clip?.d ?? '').slice(0, 8)}-`;
  const defs = new SharedDefs(assets.bitmaps, prefix);
  const { root, body } = partsOf(drawing, assets, defs, options);
  const fineness: Fineness = pixels
    ? { dpi: (72 * pixels.width) / (drawing.width + 2 * bleed), lossless: 'png', lossy: 'none' }
    : { dpi, lossless: 'png', lossy: 'all' };
  const definitions: string[] = [];
  await defs.write((text) => definitions.push(text), fineness, problems);
  return `${root}${definitions.join('')}${body}</svg>`;
}

/** One of the many SVGs of a web page, which must also hold `defs`. */
export function toSvgAmong(
  defs: SharedDefs,
  drawing: Drawing,
  assets: Pick<Assets, 'fonts' | 'bitmaps'>,
  options: SvgOptions = {},
): string {
  const { root, body } = partsOf(drawing, assets, defs, options);
  return `${root}${body}</svg>`;
}

function partsOf(
  drawing: Drawing,
  assets: Pick<Assets, 'fonts' | 'bitmaps'>,
  defs: SharedDefs,
  { label, bleed = 0, clip, color = BLACK, pixels }: SvgOptions,
): { root: string; body: string } {
  const view = grown(boxOf(drawing), bleed);
  const nodes: readonly DrawNode[] = clip ? [{ kind: 'group', clip, children: drawing.nodes }] : drawing.nodes;
  defs.uses.add(nodes, view);
  const body = new SvgPainter(assets, defs).paint(nodes, color, view);
  const size = pixels
    ? `width="${pixels.width}" height="${pixels.height}" preserveAspectRatio="none"`
    : `width="${decimal(view.width)}pt" height="${decimal(view.height)}pt"`;
  const viewBox = decimals([view.x, view.y, view.width, view.height]);
  const role = label ? `role="img" aria-label="${escapeXml(label)}"` : 'aria-hidden="true"';
  return { root: `<svg xmlns="http://www.w3.org/2000/svg" ${size} viewBox="${viewBox}" ${role}>`, body };
}
