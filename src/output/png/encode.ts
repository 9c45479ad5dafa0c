import { constants, deflateSync } from 'node:zlib';
import { headerChunk, pngFrom, resolutionChunk } from './chunks.ts';

/** Four bytes to a pixel, with colours multiplied by alpha, as resvg gives them. */
interface Pixels {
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
    {
      type: 'IDAT',
      data: deflateSync(filteredRows(pixels, hasAlpha), { strategy: constants.Z_RLE, chunkSize: 1 << 18 }),
    },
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
  const channels = hasAlpha ? 4 : 3;
  const rows = new Uint8Array((width * channels + 1) * height);
  const whole = new Uint32Array(data.buffer, data.byteOffset, width * height);
  let to = 0;
  for (let y = 0; y < height; y += 1) {
    rows[to++] = FILTER_UP;
    for (let pixel = y * width; pixel < (y + 1) * width; pixel += 1, to += channels) {
      // Most pixels of a card equal the one above, and their zeros are there already.
      if (y > 0 && whole[pixel] === whole[pixel - width]) continue;
      for (let channel = 0; channel < channels; channel += 1) {
        const above = y > 0 ? (data[4 * (pixel - width) + channel] ?? 0) : 0;
        rows[to + channel] = (data[4 * pixel + channel] ?? 0) - above;
      }
    }
  }
  return rows;
}
