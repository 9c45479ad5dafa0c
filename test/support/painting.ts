import { PNG } from 'pngjs';
import { Bitmaps } from '../../src/assets/bitmaps/bitmaps.ts';
import { spanWithin } from '../../src/diagnostics/diagnostic.ts';
import { Problems } from '../../src/diagnostics/problems.ts';
import type { Drawing } from '../../src/drawing/drawing.ts';
import type { SvgHooks } from '../../src/drawing/svg/hooks.ts';
import { readSvg } from '../../src/drawing/svg/read.ts';
import { bundledFonts } from '../../src/fonts/families.ts';
import { writePdf } from '../../src/output/pdf/write.ts';
import { RasterPool } from '../../src/output/png/pool.ts';
import { toSvg } from '../../src/output/svg/write.ts';
import { svgTypesetter } from '../../src/text/svg.ts';
import { readPdf } from './pdf.ts';

const start = { file: 'art.svg', line: 1, column: 1 };
const bitmaps = new Bitmaps();
const pool = new RasterPool(1);

/** The bundled fonts, and every bitmap given to `pictureOf`. */
export const assets = { fonts: bundledFonts(), bitmaps };

export function pictureOf(bytes: Uint8Array) {
  const problems = new Problems();
  const read = bitmaps.read({ file: 'art', at: start, read: () => bytes }, problems);
  if (!read) throw new Error(JSON.stringify(problems.list));
  return read;
}

export function tryReading(svg: string, hooks: Partial<SvgHooks> = {}) {
  const problems = new Problems();
  const typesetter = svgTypesetter(
    assets.fonts,
    (families) => families.map(assets.fonts.familyNamed).find(Boolean) ?? 'Source Sans 3',
  );
  const drawing = readSvg(
    svg,
    { locate: (offset) => spanWithin(start, svg, offset), typesetter, bitmap: pictureOf, ...hooks },
    problems,
  );
  return { drawing, diagnostics: problems.list };
}

export function drawingFrom(svg: string, hooks: Partial<SvgHooks> = {}) {
  const { drawing, diagnostics } = tryReading(svg, hooks);
  if (!drawing) throw new Error(JSON.stringify(diagnostics));
  return drawing;
}

/** A picture of 120 × 120 pixels. */
export const svgOf = (body: string) =>
  `<svg xmlns="http://www.w3.org/2000/svg" xmlns:xlink="http://www.w3.org/1999/xlink" width="120" height="120">${body}</svg>`;

export async function pdfOf(...drawings: Drawing[]) {
  const problems = new Problems();
  const pages = drawings.map((drawing) => ({
    width: drawing.width,
    height: drawing.height,
    nodes: [{ kind: 'stamp' as const, drawing, transform: [1, 0, 0, 1, 0, 0] as const }],
  }));
  const bytes = await writePdf({ title: 'Test', pages }, assets, problems);
  if (problems.hasErrors) throw new Error(JSON.stringify(problems.list));
  return bytes;
}

/** At two pixels to an SVG pixel, like `svgPixels`. */
export async function pdfPixels(drawing: Drawing) {
  return (await readPdf(await pdfOf(drawing))).pages[0].pixels(192);
}

export function svgPixels(drawing: Drawing) {
  const [width, height] = [drawing.width, drawing.height].map((side) => Math.round((side * 192) / 72));
  return resvgPixels(toSvg(drawing, assets, { pixels: { width, height } }));
}

export async function resvgPixels(svg: string | Promise<string>) {
  return PNG.sync.read(Buffer.from(await pool.draw({ svg: await svg, opaque: true })));
}

/** resvg's own picture of an SVG of 120 × 120 pixels, which no code of ours has touched. */
export function referencePixels(svg: string) {
  const inner = svg.slice(svg.indexOf('<svg'));
  return resvgPixels(
    `<svg xmlns="http://www.w3.org/2000/svg" width="240" height="240" viewBox="0 0 120 120">${inner}</svg>`,
  );
}
