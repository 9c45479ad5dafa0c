import { deflateSync } from 'node:zlib';
import { headerChunk, pngFrom, resolutionChunk } from './chunks.ts';

/** Four bytes to a pixel, with colours multiplied by alpha, as resvg gives them. */
export interface Pixels {
  readonly width: number;
  readonly height: number;
  readonly data: Uint8Array;
}

/** Each byte is stored as its difference from the one above, which flat colour and smooth art both suit. */
const FILTER_UP = 2;

export function encodePixels(pixels: Pixels, hasAlpha: boolean, dpi?: number): Buffer {
  if (hasAlpha) unmultiply(pixels.data);
  return pngFrom([
    headerChunk(pixels.width, pixels.height, hasAlpha),
    ...(dpi ? [resolutionChunk(dpi)] : []),
    { type: 'IDAT', data: deflateSync(filteredRows(pixels, hasAlpha), { level: 4, chunkSize: 1 << 18 }) },
    { type: 'IEND', data: Buffer.alloc(0) },
  ]);
}

function unmultiply(data: Uint8Array): void {
  for (let at = 0; at < data.length; at += 4) {
    const alpha = data[at + 3] ?? 0;
    if (alpha === 0 || alpha === 255) continue;
    for (let channel = at; channel < at + 3; channel += 1) {
      data[channel] = Math.min(255, Math.round(((data[channel] ?? 0) * 255) / alpha));
    }
  }
}

function filteredRows({ width, height, data }: Pixels, hasAlpha: boolean): Uint8Array {
  const rows = new Uint8Array((width * (hasAlpha ? 4 : 3) + 1) * height);
  const stride = width * 4;
  let to = 0;
  for (let y = 0; y < height; y += 1) {
    const row = data.subarray(y * stride, (y + 1) * stride);
    const above = y > 0 ? data.subarray((y - 1) * stride, y * stride) : new Uint8Array(stride);
    rows[to++] = FILTER_UP;
    for (let at = 0; at < stride; at += 4) {
      rows[to++] = (row[at] ?? 0) - (above[at] ?? 0);
      rows[to++] = (row[at + 1] ?? 0) - (above[at + 1] ?? 0);
      rows[to++] = (row[at + 2] ?? 0) - (above[at + 2] ?? 0);
      if (hasAlpha) rows[to++] = (row[at + 3] ?? 0) - (above[at + 3] ?? 0);
    }
  }
  return rows;
}
