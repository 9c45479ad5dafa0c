import { createRequire } from 'node:module';
import type { Span } from '../diagnostics/diagnostic.ts';
import { LIMITS, reportLimit } from '../diagnostics/limits.ts';
import type { Problems } from '../diagnostics/problems.ts';
import type { Drawing, Matrix } from '../drawing/drawing.ts';
import { compose, IDENTITY, POINTS_PER_PIXEL, scaling } from '../drawing/geometry.ts';
import { hashOf } from '../source/hash.ts';
import type { Bitmap } from './assets.ts';
import { isJpeg, readJpegHeader } from './jpeg.ts';
import { isPng, readPngHeader } from './png.ts';

/** For each EXIF orientation but the upright one, the map of the unit square that sets the picture upright. */
const UPRIGHT = new Map<number, Matrix>([
  [2, [-1, 0, 0, 1, 1, 0]],
  [3, [-1, 0, 0, -1, 1, 1]],
  [4, [1, 0, 0, -1, 0, 1]],
  [5, [0, 1, 1, 0, 0, 0]],
  [6, [0, 1, -1, 0, 1, 0]],
  [7, [0, -1, -1, 0, 1, 1]],
  [8, [0, -1, 1, 0, 0, 1]],
]);

/** Opacity is kept at this many points each way, which is finer than a letter. */
const OPACITY_GRID = 256;
const OPAQUE = 230;

const opacities = new WeakMap<Bitmap, Uint8Array>();

/** Whether a bitmap hides what lies under it, at these shares across and down it. */
export function isOpaqueAt(bitmap: Bitmap, across: number, down: number): boolean {
  if (bitmap.format === 'jpeg') return true;
  let grid = opacities.get(bitmap);
  if (!grid) {
    const { PNG }: typeof import('pngjs') = createRequire(import.meta.url)('pngjs');
    const { width, height, data } = PNG.sync.read(Buffer.from(bitmap.bytes));
    const at = (cell: number, length: number): number => Math.floor(((cell + 0.5) * length) / OPACITY_GRID);
    grid = new Uint8Array(OPACITY_GRID ** 2).map(
      (_, index) =>
        data[4 * (at(Math.floor(index / OPACITY_GRID), height) * width + at(index % OPACITY_GRID, width)) + 3] ?? 0,
    );
    opacities.set(bitmap, grid);
  }
  return (grid[Math.floor(down * OPACITY_GRID) * OPACITY_GRID + Math.floor(across * OPACITY_GRID)] ?? 0) >= OPAQUE;
}

export function isBitmap(bytes: Buffer): boolean {
  return isPng(bytes) || isJpeg(bytes);
}

/** Checks a PNG or JPEG, and gives it with the drawing that shows it upright. */
export function readBitmap(
  bytes: Buffer,
  file: string,
  at: Span,
  problems: Problems,
): { bitmap: Bitmap; drawing: Drawing } | undefined {
  const format = isPng(bytes) ? 'png' : 'jpeg';
  const header = format === 'png' ? readPngHeader(bytes) : readJpegHeader(bytes);
  if (header && header.width * header.height > LIMITS.imagePixels.most) {
    const subject = `\`${file}\`, at ${header.width} × ${header.height},`;
    return reportLimit(
      problems,
      'imagePixels',
      at,
      subject,
      'scale it down: 300 pixels for each printed inch is enough',
    );
  }
  if (!header?.width || !header.height || !header.isWhole()) {
    return problems.error('image-unreadable', at, `\`${file}\` is damaged or cut short`, {
      hint: `open it in an image editor and save it again as an ordinary ${format.toUpperCase()}`,
    });
  }

  const bitmap: Bitmap = { id: hashOf(bytes), file, format, bytes, width: header.width, height: header.height };
  const stored = { width: header.width * POINTS_PER_PIXEL, height: header.height * POINTS_PER_PIXEL };
  const image = { kind: 'image', bitmap: bitmap.id, x: 0, y: 0, ...stored } as const;
  const turn = UPRIGHT.get(header.orientation) ?? IDENTITY;
  const [width, height] = turn[0] === 0 ? [stored.height, stored.width] : [stored.width, stored.height];
  const transform = compose(scaling(width, height), turn, scaling(1 / stored.width, 1 / stored.height));
  const node = turn === IDENTITY ? image : ({ kind: 'group', transform, children: [image] } as const);
  return { bitmap, drawing: { key: bitmap.id, width, height, nodes: [node] } };
}
