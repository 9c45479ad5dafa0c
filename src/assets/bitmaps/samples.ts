import { promisify } from 'node:util';
import { deflate } from 'node:zlib';

/** Four bytes to a pixel, or three where there is no alpha. */
export interface Pixels {
  readonly width: number;
  readonly height: number;
  readonly data: Uint8Array;
}

/** Lossless pixels as a PDF holds them: each sample less the one to its left (predictor 2), deflated. */
export interface Samples {
  readonly format: 'samples';
  readonly bytes: Uint8Array;
  readonly isGrey: boolean;
  readonly isCmyk?: boolean;
  /** Absent where all is opaque. */
  readonly alpha?: Uint8Array;
}

export function channelsIn({ width, height, data }: Pixels): 3 | 4 {
  return data.length === 3 * width * height ? 3 : 4;
}

export function isOpaque(pixels: Pixels): boolean {
  const { data } = pixels;
  if (channelsIn(pixels) === 3) return true;
  for (let at = 3; at < data.length; at += 4) if (data[at] !== 255) return false;
  return true;
}

/** Grey is stored as grey, so that a printer uses only its black ink. */
export function isGrey(pixels: Pixels): boolean {
  const [{ data }, step] = [pixels, channelsIn(pixels)];
  for (let at = 0; at < data.length; at += step)
    if (data[at] !== data[at + 1] || data[at] !== data[at + 2]) return false;
  return true;
}

export async function samplesOf(pixels: Pixels): Promise<Samples> {
  const grey = isGrey(pixels);
  const [bytes, alpha] = await Promise.all([
    packed(pixels, 0, grey ? 1 : 3),
    isOpaque(pixels) ? undefined : packed(pixels, 3, 1),
  ]);
  return { format: 'samples', bytes, isGrey: grey, alpha };
}

/** `count` channels of each pixel from the `first`, as `Samples` holds them. */
export function packed(pixels: Pixels, first: number, count: number): Promise<Buffer> {
  const [{ width, height, data }, step] = [pixels, channelsIn(pixels)];
  const samples = new Uint8Array(width * height * count);
  for (let y = 0; y < height; y += 1) {
    for (let channel = 0; channel < count; channel += 1) {
      let [from, to, left] = [y * width * step + first + channel, y * width * count + channel, 0];
      for (let x = 0; x < width; x += 1, from += step, to += count) {
        const sample = data[from] ?? 0;
        samples[to] = sample - left;
        left = sample;
      }
    }
  }
  // On a large picture, the higher levels cost several times as much and gain a few per cent.
  return promisify(deflate)(samples, { level: samples.length > 500_000 ? 2 : 6, chunkSize: 1 << 20 });
}
