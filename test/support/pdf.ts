import { createCanvas } from '@napi-rs/canvas';
import { afterThisFile } from './cleanup.ts';
import { getDocument, OPS, Util } from './pdfjs.ts';

/** All positions are points from the page's top left corner, as in a `Page`. */
export interface Box {
  x: number;
  y: number;
  width: number;
  height: number;
}

/** `x` and `y` are the start of the baseline; `angle` is clockwise, from 0 to 359. */
export interface PdfText {
  text: string;
  x: number;
  y: number;
  width: number;
  size: number;
  angle: number;
}

/** A stamped drawing: the box around its width and height on the page. `depth` is 0 where the page itself stamps it. */
export interface PlacedForm extends Box {
  matrix: number[];
  angle: number;
  depth: number;
}

export interface Picture {
  width: number;
  height: number;
  /** RGBA. */
  data: Uint8Array | Uint8ClampedArray;
}

const angleOf = ([a, b]: number[]) => (Math.round((Math.atan2(b, a) * 180) / Math.PI) + 360) % 360;

function boxOnPage([left, bottom, right, top]: number[], pageHeight: number): Box {
  return { x: left, y: pageHeight - top, width: right - left, height: top - bottom };
}

let isLuminosityNext = false;

/** pdf.js leaves soft masks to a browser's SVG filters. Here the mask's light becomes its alpha as it is drawn. */
class FilterFactory {
  addFilter = () => 'none';
  addHCMFilter = () => 'none';
  addAlphaFilter = () => 'none';
  destroy() {}
  addLuminosityFilter() {
    isLuminosityNext = true;
    return 'none';
  }
}

const contextPrototype = Object.getPrototypeOf(createCanvas(1, 1).getContext('2d'));
const { drawImage } = contextPrototype;
contextPrototype.drawImage = function (source, ...placing) {
  if (!isLuminosityNext) return drawImage.call(this, source, ...placing);
  isLuminosityNext = false;
  const image = source.getContext('2d').getImageData(0, 0, source.width, source.height);
  const { data } = image;
  for (let at = 0; at < data.length; at += 4)
    data[at + 3] *= (0.3 * data[at] + 0.59 * data[at + 1] + 0.11 * data[at + 2]) / 255;
  const mask = createCanvas(source.width, source.height);
  mask.getContext('2d').putImageData(image, 0, 0);
  return drawImage.call(this, mask, ...placing);
};

/** Reads a PDF back with pdf.js. Pages count from 0. */
export async function readPdf(bytes: Uint8Array) {
  const document = await getDocument({ data: new Uint8Array(bytes), verbosity: 0, stopAtErrors: true, FilterFactory })
    .promise;
  afterThisFile(() => document.destroy());
  const raw = Buffer.from(bytes).toString('latin1');
  const destination = async (dest) => {
    const page = await document.getPageIndex(dest[0]);
    return { page, y: (await document.getPage(page + 1)).view[3] - dest[3] };
  };
  const entries = (items) =>
    Promise.all(
      items.map(async (item) => ({
        title: item.title,
        to: await destination(item.dest),
        children: await entries(item.items),
      })),
    );
  const pages = [];
  for (let number = 1; number <= document.numPages; number += 1) {
    pages.push(await readPage(await document.getPage(number), raw, destination));
  }
  return {
    pages: pages as Awaited<ReturnType<typeof readPage>>[],
    text: pages.map((page) => page.text).join('\n'),
    info: (await document.getMetadata()).info as Record<string, string>,
    outline: await entries((await document.getOutline()) ?? []),
    /** Such as `{ PrintScaling: 'None', Duplex: 'DuplexFlipLongEdge' }`. */
    preferences: (await document.getViewerPreferences()) as Record<string, unknown>,
    /** How many of each the file stores, however often they are placed. An image's alpha is not counted. */
    stored: {
      forms: raw.split('/Subtype /Form').length - 1,
      images: raw.split('/Type /XObject\n/Subtype /Image').length - 1,
      fonts: [...raw.matchAll(/\/FontName \/(\S+)/g)].map((match) => match[1]),
    },
  };
}

async function readPage(page, raw: string, destination) {
  const { width, height, transform } = page.getViewport({ scale: 1 });
  const items = (await page.getTextContent()).items;
  const texts: PdfText[] = items
    .filter((item) => item.str.trim() !== '')
    .map((item) => {
      const matrix = Util.transform(transform, item.transform);
      const size = Math.hypot(matrix[2], matrix[3]);
      return { text: item.str, x: matrix[4], y: matrix[5], width: item.width, size, angle: angleOf(matrix) };
    });
  const links: { box: Box; to: string | { page: number; y: number } }[] = [];
  for (const link of await page.getAnnotations()) {
    links.push({ box: boxOnPage(link.rect, height), to: link.url ?? (await destination(link.dest)) });
  }
  const start = raw.indexOf(`\n${page.ref.num} 0 obj\n`);
  const dictionary = raw.slice(start, raw.indexOf('endobj', start));
  const boxNamed = (name: string) => {
    const numbers = new RegExp(`/${name} \\[(.*?)\\]`).exec(dictionary)?.[1];
    return numbers === undefined ? undefined : boxOnPage(numbers.split(' ').map(Number), height);
  };
  return {
    width: width as number,
    height: height as number,
    texts,
    /** All the page's words, with single spaces between them. */
    text: joined(items),
    links,
    trimBox: boxNamed('TrimBox'),
    bleedBox: boxNamed('BleedBox'),
    forms: () => formsOn(page, transform),
    pixels: (dpi = 72) => pixelsOf(page, dpi),
  };
}

function joined(items): string {
  let end = [0, 0];
  let text = '';
  for (const { str, transform, width, hasEOL } of items) {
    const [a, b, , , x, y] = transform;
    const size = Math.hypot(a, b);
    text += (Math.hypot(x - end[0], y - end[1]) > 0.12 * size ? ' ' : '') + str + (hasEOL ? ' ' : '');
    end = [x + (width * a) / size, y + (width * b) / size];
  }
  return text.replace(/\s+/g, ' ').trim();
}

async function formsOn(page, base: number[]) {
  const { fnArray, argsArray } = await page.getOperatorList();
  const forms: PlacedForm[] = [];
  const stack: number[][] = [];
  let matrix = base;
  let depth = 0;
  for (const [index, operator] of fnArray.entries()) {
    const args = argsArray[index];
    if (operator === OPS.save || operator === OPS.paintFormXObjectBegin) stack.push(matrix);
    if (operator === OPS.restore || operator === OPS.paintFormXObjectEnd) matrix = stack.pop() ?? base;
    if (operator === OPS.transform) matrix = Util.transform(matrix, args);
    if (operator === OPS.paintFormXObjectEnd) depth -= 1;
    if (operator !== OPS.paintFormXObjectBegin) continue;
    // A stamp's form has an equal margin on every side of its drawing.
    const [left, top, right, bottom] = args[1] ?? [0, 0, 0, 0];
    const corners = [0, left + right].flatMap((x) =>
      [0, top + bottom].map((y) => Util.transform(matrix, [1, 0, 0, 1, x, y])),
    );
    const [xs, ys] = [corners.map((corner) => corner[4]), corners.map((corner) => corner[5])];
    const [x, y] = [Math.min(...xs), Math.min(...ys)];
    const size = { width: Math.max(...xs) - x, height: Math.max(...ys) - y };
    if (left < 0) forms.push({ x, y, ...size, matrix, angle: angleOf(matrix), depth });
    depth += 1;
  }
  return forms;
}

async function pixelsOf(page, dpi: number) {
  const viewport = page.getViewport({ scale: dpi / 72 });
  const [width, height] = [Math.round(viewport.width), Math.round(viewport.height)];
  const canvas = createCanvas(width, height);
  await page.render({ canvas, viewport }).promise;
  const picture: Picture = { width, height, data: canvas.getContext('2d').getImageData(0, 0, width, height).data };
  return {
    ...picture,
    /** `#rrggbb` at a position in points. */
    colorAt: (x: number, y: number) => colorAt(picture, (x * dpi) / 72, (y * dpi) / 72),
    png: () => canvas.toBuffer('image/png'),
  };
}

/** `#rrggbb` at a position in pixels. */
export function colorAt({ width, data }: Picture, x: number, y: number) {
  const at = 4 * (Math.floor(y) * width + Math.floor(x));
  return `#${Buffer.from(data.subarray(at, at + 3)).toString('hex')}`;
}

/** The mean of the cyan, magenta and yellow that a picture needs: 0 for white paper, 1 for solid black. */
export function inkOf({ data }: Picture) {
  let ink = 0;
  for (let at = 0; at < data.length; at += 4) ink += 765 - data[at] - data[at + 1] - data[at + 2];
  return ink / 765 / (data.length / 4);
}

/** The share of pixels that clearly differ from every pixel at or beside the same place in the other picture. */
export function differenceOf(first: Picture, second: Picture, tolerance = 40) {
  const { width, height } = first;
  if (width !== second.width || height !== second.height) return 1;
  const strays = (one: Picture, other: Picture, at: number) => {
    const around = [-width, 0, width]
      .flatMap((row) => [row - 1, row, row + 1])
      .map((step) => other.data[at + 4 * step]);
    return one.data[at] < Math.min(...around) - tolerance || one.data[at] > Math.max(...around) + tolerance;
  };
  const differs = (at: number) =>
    Math.abs(first.data[at] - second.data[at]) > tolerance && (strays(first, second, at) || strays(second, first, at));
  let count = 0;
  for (let y = 1; y < height - 1; y += 1) {
    for (let x = 1; x < width - 1; x += 1) {
      const at = 4 * (y * width + x);
      if (differs(at) || differs(at + 1) || differs(at + 2)) count += 1;
    }
  }
  return count / (width * height);
}
