import { Problems } from '../../diagnostics/problems.ts';
import { BLACK } from '../../drawing/color.ts';
import type { Drawing, DrawNode } from '../../drawing/drawing.ts';
import { boxOf, rectanglePath } from '../../drawing/geometry.ts';
import type { Typesetter } from '../../drawing/svg/hooks.ts';
import { readSvg } from '../../drawing/svg/read.ts';
import { UNSHAPED } from '../../text/interim.ts';
import { backdropOf, grownBy, growthOf } from './backdrop.ts';
import { KEEP_INK_BLEND, labelOf } from './engine.ts';
import { type ArtOutline, type LayoutJob, type LayoutNode, UNITS_PER_POINT } from './job.ts';
import type { SvgLine } from './lines.ts';
import { clips, type Placed, type Tree } from './tree.ts';

const BACKDROP_MARK = /<(?:rect|path) [^>]*?fill="rgb\(1, ?(\d+), ?(\d+)\)"[^>]*\/>/g;
const IMAGE = /<image [^>]*?href="(data:[^"]*)"[^>]*\/>/g;
const KEEP_INK_MARK = new RegExp(` style="mix-blend-mode:${KEEP_INK_BLEND}[^"]*"`, 'g');
export const SLANT = 0.2;
export const THICKENING = 0.03;
/** A mirrored picture overlaps its original by this much, so that no seam shows. */
const SEAM = 1;

/** A face as satori laid it out. */
export interface Laid {
  /** Its SVG, cut at each line of text. */
  readonly parts: readonly (string | SvgLine)[];
  readonly boxes: readonly (Placed | undefined)[];
}

/** A plain box of the art's shape. The renderer puts the real drawing in its place. */
export function standInFor(outline: ArtOutline): Drawing {
  return { ...outline, nodes: [{ kind: 'path', d: rectanglePath(boxOf(outline)), fill: BLACK }] };
}

/** The nodes of the finished face, with plain boxes where its art goes. Throws if it cannot be drawn. */
export async function paint({ parts, boxes }: Laid, job: LayoutJob, tree: Tree): Promise<readonly DrawNode[]> {
  const runs: SvgRun[] = [];
  let svg = parts.map((part) => (typeof part === 'string' ? part : textElement(part, runs))).join('');
  svg = svg.slice(svg.indexOf('>') + 1).replace(KEEP_INK_MARK, ' data-ink="keep"');
  svg = await withBackdrops(svg, boxes, job, tree);
  svg = svg.replace(IMAGE, (image, address: string) => {
    const [kind, name] = labelOf(address).split(':');
    const node = kind === 'node' ? tree.nodes[Number(name)] : undefined;
    return node ? imageElement(image, address, node, boxes[node.id], job, tree) : image.replace(address, `art:${name}`);
  });

  svg = withoutUnusedClips(svg);

  const { width, height } = job.trim;
  const pixels = (units: number): number => units / UNITS_PER_POINT / 0.75;
  const problems = new Problems();
  const drawing = readSvg(
    `<svg viewBox="0 0 ${width} ${height}" width="${pixels(width)}" height="${pixels(height)}">${svg}`,
    {
      locate: () => ({ file: '', line: 1, column: 1 }),
      typesetter: alreadySet(runs),
      image: (href): Drawing | undefined => {
        const outline = job.art[href.slice('art:'.length)];
        return outline && standInFor(outline);
      },
    },
    problems,
  );
  if (!drawing) throw new Error(problems.list[0]?.message);
  return drawing.nodes;
}

type SvgRun = { readonly text: string; readonly font: string; readonly width: number };

function alreadySet(runs: readonly SvgRun[]): Typesetter {
  return {
    fontFor: () => ({ family: '', ids: [], metrics: { ascent: 0.95, descent: 0.3, lineGap: 0, xHeight: 0.5 } }),
    lines: (spans) =>
      spans.map(({ text: index, style: { size, letterSpacing } }) =>
        runs.slice(Number(index), Number(index) + 1).map((run) => {
          const width = run.width * size + (letterSpacing ?? 0) * [...run.text].length;
          const node = { ...run, kind: 'text', width, size, letterSpacing, glyphs: UNSHAPED } as const;
          return { span: 0, text: run.text, x: 0, width, draw: (x, y, paints) => [{ ...node, x, y, ...paints }] };
        }),
      ),
  };
}

/** satori makes a clip and a mask for every icon. */
function withoutUnusedClips(svg: string): string {
  const used = new Set(svg.match(/(?<=url\(#)[^)]+/g));
  return svg.replace(/<(clipPath|mask) id="([^"]*)"[^>]*>(?:<[^>]*\/>)*<\/\1>/g, (element, _name, id) =>
    used.has(id) ? element : '',
  );
}

/** The element holds only the run's number, so that its words, spaces and width arrive exactly as they were measured. */
function textElement(line: SvgLine, runs: SvgRun[]): string {
  const { node, font, x, y, size, letterSpacing, endsWithSpace } = line;
  const advance = (line.width - letterSpacing * [...line.text].length) / size;
  runs.push({
    text: line.text + (endsWithSpace ? ' ' : ''),
    font: font.id,
    width: advance + (endsWithSpace ? font.space : 0),
  });
  let { attributes } = line;
  if (node.text?.isThickened && !attributes.includes(' stroke=')) {
    attributes += ` stroke="${/ fill="([^"]*)"/.exec(attributes)?.[1]}" stroke-width="${size * THICKENING}" stroke-linejoin="round"`;
  }
  const slant = node.text?.isSlanted
    ? ` transform="${line.matrix ? `matrix(${line.matrix}) ` : ''}matrix(1 0 ${-SLANT} 1 ${SLANT * y} 0)"`
    : '';
  // Text that a box would clip has been refused by now, and satori's clip is wrong for text that is turned.
  attributes = attributes.replace(slant ? / (clip-path|transform)="[^"]*"/g : / clip-path="[^"]*"/, '');
  return `<text x="${x}" y="${y}" font-size="${size}"${attributes}${slant}>${runs.length - 1}</text>`;
}

async function withBackdrops(svg: string, boxes: Laid['boxes'], job: LayoutJob, tree: Tree): Promise<string> {
  const backdrops = new Map<number, string>();
  for (const node of tree.nodes) {
    const box = boxes[node.id];
    if (!node.bleeds || !box) continue;
    const color = tree.lineage(node).find(({ style }) => String(style.color).startsWith('#'))?.style.color ?? BLACK;
    backdrops.set(node.id, await backdropOf(node, box, String(color), job));
  }
  return svg.replace(BACKDROP_MARK, (mark, high: string, low: string) => {
    const backdrop = backdrops.get(Number(high) * 256 + Number(low)) ?? '';
    const kept = mark
      .match(/ (transform|fill-opacity)="[^"]*"/g)
      ?.join('')
      .replace('fill-opacity', 'opacity');
    return kept ? `<g${kept}>${backdrop}</g>` : backdrop;
  });
}

function isCropped(node: LayoutNode, tree: Tree): boolean {
  const hasOwnShape =
    node.style.objectFit === 'cover' || Object.keys(node.style).some((name) => name.endsWith('Radius'));
  const crops = (around: LayoutNode): boolean =>
    (around !== node && clips(around)) || Object.keys(around.style).some((name) => /^(clipPath|mask)/.test(name));
  return hasOwnShape || tree.lineage(node).some(crops);
}

function imageElement(
  image: string,
  address: string,
  node: LayoutNode,
  box: Placed | undefined,
  job: LayoutJob,
  tree: Tree,
): string {
  const { art } = node;
  // satori writes `NaN` for a picture that has been squeezed to nothing.
  if (!art || (node.bleeds && art.kind === 'picture') || image.includes('"NaN"')) return '';
  const named = image.replace(address, `art:${art.name}" color="${art.color}`);
  const element = isCropped(node, tree) ? named : named.replace(/ (clip-path|mask)="[^"]*"/g, '');
  return node.bleeds && box && node.style.overflow !== 'visible' ? mirrors(element, node, box, job) + element : element;
}

/** Scaling drawn art would move it against what lies on it, so it fills the bleed with its reflection instead. */
function mirrors(element: string, { id }: LayoutNode, box: Placed, job: LayoutJob): string {
  const growth = growthOf(box, job);
  const [top, right, bottom, left] = growth;
  const flips = (before: number, after: number, start: number, end: number): number[][] => [
    [1, 0],
    ...(before > 0 ? [[-1, 2 * start + SEAM]] : []),
    ...(after > 0 ? [[-1, 2 * end - SEAM]] : []),
  ];
  const copies = flips(left, right, box.x, box.x + box.width)
    .flatMap(([a, e]) =>
      flips(top, bottom, box.y, box.y + box.height).map(
        ([d, f]) => `<g transform="matrix(${a} 0 0 ${d} ${e} ${f})">${element}</g>`,
      ),
    )
    .slice(1);
  const { x, y, width, height } = grownBy(box, growth);
  const clip = `<clipPath id="mirror${id}"><rect x="${x}" y="${y}" width="${width}" height="${height}"/></clipPath>`;
  return copies.length === 0 ? '' : `${clip}<g data-ink="drop" clip-path="url(#mirror${id})">${copies.join('')}</g>`;
}
