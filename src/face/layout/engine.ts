import type { Font, SatoriNode } from 'satori';
import type { ArtOutline, FontBytes, LayoutJob, LayoutNode, Style } from './job.ts';
import { ROOT_DEFAULTS, UNITS_PER_POINT } from './job.ts';
import { type Adjustments, type Placed, SIDES, type Tree } from './tree.ts';

/** What satori takes for an element. */
export interface SatoriElement {
  readonly type: string;
  readonly key?: number;
  readonly props: Record<string, unknown>;
}

interface SvgPass {
  readonly svg: string;
  /** By node id. */
  readonly boxes: readonly (Placed | undefined)[];
}

/** The blend mode that stands for `data-ink="keep"`, since it is the one way to have satori draw a group. */
export const KEEP_INK_BLEND = 'luminosity';

const PLACEHOLDER_START = 'data:image/svg+xml;base64,';
const HAS_EDGES = /^(padding|border)/;
const TAKES_NUMBER = /^(width|height|top|right|bottom|left|(margin|padding)\w+)$/;
/** The root is the trim box whatever it says, and whoever places the face clips it. */
const NOT_FOR_ROOT = /^(margin|overflow|(min|max)(Width|Height)$|(top|right|bottom|left|float|aspectRatio)$)/;

/** An empty picture of the art's shape, which carries a label through satori. satori is never given a real address. */
export function placeholder({ width, height }: ArtOutline, label: string): string {
  const [w, h] = [width, height].map((side) => (side * UNITS_PER_POINT).toFixed(3));
  return PLACEHOLDER_START + btoa(`<svg viewBox="0 0 ${w} ${h}" width="${w}" height="${h}">${label}</svg>`);
}

export function labelOf(address: string): string {
  return />(.*)</.exec(atob(address.slice(PLACEHOLDER_START.length)))?.[1] ?? '';
}

/** The colour that marks where a bleeding node's background belongs. No template's colour is written so. */
function backdropColor({ id }: LayoutNode): string {
  return `rgb(1,${id >> 8},${id & 255})`;
}

export function withPlaceholders(style: Style, job: LayoutJob): Record<string, string | number> {
  const result: Record<string, string | number> = {};
  for (const name in style) {
    const value = style[name] as string | number;
    const hasArt = typeof value === 'string' && value.includes('url(');
    result[name] = hasArt
      ? value.replace(/art:(\w+)/g, (label, art: string) => placeholder(job.art[art] as ArtOutline, label))
      : value;
  }
  return result;
}

/** satori spends long on each property, and longer on text than on numbers, so it is given the least that will do. */
function simplified({ id, tag, style: own, isInline }: LayoutNode, job: LayoutJob): Record<string, string | number> {
  const style: Record<string, string | number> = id === 0 ? { ...ROOT_DEFAULTS } : {};
  for (const [name, value] of Object.entries(withPlaceholders(own, job))) {
    const isDefault =
      (name === 'display' && value === 'inline') ||
      (value === '0px' && tag === 'div' && /^(margin|padding)/.test(name));
    if (isDefault) continue;
    if (!isInline && HAS_EDGES.test(name)) style.boxSizing ??= 'border-box';
    style[name] =
      TAKES_NUMBER.test(name) && /^[-\d.]+px$/.test(String(value)) ? Number.parseFloat(String(value)) : value;
  }
  return style;
}

function styleOf(node: LayoutNode, job: LayoutJob): Record<string, string | number> {
  const style = simplified(node, job);
  // The second family is no font: it comes back on each piece of text, and says whose it is.
  if (node.text) style.fontFamily = `f${node.text.font},n${node.id}`;
  if (node.keepsInk) style.mixBlendMode = KEEP_INK_BLEND;
  if (node.bleeds && (node.art || !node.isInline)) {
    for (const name in style) if (name.startsWith('background')) delete style[name];
    style.backgroundColor = backdropColor(node);
    // The backdrop draws a solid frame too. The root keeps its own, whose corners may be round on the inside.
    for (const side of node.id > 0 ? SIDES : [])
      if (style[`border${side}Style`] === 'solid') style[`border${side}Color`] = 'transparent';
  }
  if (node.id > 0) return style;
  for (const name in style) if (NOT_FOR_ROOT.test(name)) delete style[name];
  const display = String(node.style.display)
    .replace(/^inline-/, '')
    .replace(/^(inline|contents)$/, 'block');
  return {
    ...style,
    display,
    position: 'relative',
    boxSizing: 'border-box',
    width: job.trim.width,
    height: job.trim.height,
  };
}

/** Lays a job out once. satori leaves out text that lies beyond the canvas; `reach` widens it to that many faces. */
export async function runPass(
  job: LayoutJob,
  { sizes, shifts }: Adjustments,
  fontBytes: FontBytes,
  reach = 1,
): Promise<SvgPass> {
  const fontSizes: number[] = [];
  const boxes: Placed[] = [];

  function toElement(node: LayoutNode, outerScale: number, outerSize: number): SatoriElement {
    const fitted = sizes.get(node.id);
    const scale = fitted === undefined ? outerScale : fitted / node.fontSize;
    const fontSize = node.fontSize * scale;
    fontSizes[node.id] = fontSize;
    const style = styleOf(node, job);
    if (fontSize !== outerSize) style.fontSize = fontSize;
    if (shifts.has(node.id)) Object.assign(style, { position: 'relative', left: shifts.get(node.id) });
    if (node.art)
      return {
        type: 'img',
        key: node.id,
        props: { style, src: placeholder(job.art[node.art.name] as ArtOutline, `node:${node.id}`) },
      };
    const children = node.children.map((child) =>
      typeof child === 'string' ? child : toElement(child, scale, fontSize),
    );
    return { type: node.tag === 'div' ? 'span' : node.tag, key: node.id, props: { style, children } };
  }

  function onNodeDetected({ key, left, top, width, height }: SatoriNode): void {
    if (typeof key === 'number') boxes[key] = { x: left, y: top, width, height, fontSize: fontSizes[key] ?? 0 };
  }

  const fonts = job.fonts.map(({ id }, index) => ({ name: `f${index}`, data: fontBytes(id) }));
  const canvas = { width: job.trim.width * reach, height: job.trim.height * reach };
  return { svg: await draw(toElement(job.root, 1, 0), canvas, fonts, onNodeDetected), boxes };
}

/** The first property that satori refuses when given it alone. */
export async function refusedStyle(
  job: LayoutJob,
  tree: Tree,
): Promise<{ node: number; property: string } | undefined> {
  const tried = new Set<string>();
  for (const node of tree.nodes) {
    for (const [name, value] of Object.entries(withPlaceholders(node.style, job))) {
      if (tried.has(name + value)) continue;
      tried.add(name + value);
      const style = { display: 'grid', width: 100, height: 100, [name]: value };
      const svg = await draw({ type: 'div', props: { style } }, job.trim).catch(() => 'NaN');
      if (/NaN|Infinity/.test(svg))
        return { node: node.id, property: name.replace(/[A-Z]/g, (letter) => `-${letter.toLowerCase()}`) };
    }
  }
  return undefined;
}

/** Loading it takes longer than laying out hundreds of faces that do not need it. */
export async function loadSatori(): Promise<typeof import('satori').default> {
  return (await import('satori')).default;
}

export async function draw(
  element: SatoriElement,
  canvas: { readonly width: number; readonly height: number },
  fonts: Font[] = [],
  onNodeDetected?: (node: SatoriNode) => void,
): Promise<string> {
  // Without a listener, satori prints some faults to the console and carries on.
  const faults: Error[] = [];
  const { width, height } = canvas;
  const options = { width, height, fonts, embedFont: false, pointScaleFactor: 0, onNodeDetected };
  const satori = await loadSatori();
  const svg = await satori(element as Parameters<typeof satori>[0], {
    ...options,
    onStyleError: (error) => faults.push(error),
  });
  if (faults[0]) throw faults[0];
  return svg;
}
