// All that is done to a picture's pixels. It runs on the thread of `bitmaps.worker.ts`.
import type { Sharp } from 'sharp';
import type { Box } from '../../drawing/drawing.ts';
import type { BitmapFormat } from './formats.ts';
import { channelsIn, isGrey, isOpaque, type Pixels, type Samples, samplesOf } from './samples.ts';
import { loadSharp } from './sharp.ts';

export interface Encoded {
  readonly bytes: Uint8Array;
  readonly format: BitmapFormat;
}

/** What a file says of itself, read without decoding it. */
export interface Header {
  /** In pixels, upright. */
  readonly width: number;
  readonly height: number;
  readonly hasAlpha: boolean;
  /** Its orientation tag turns or mirrors it. */
  readonly isTurned: boolean;
}

/** All that a rendition depends on, besides its picture. */
export interface Recipe {
  /** What the whole picture is resampled to. */
  readonly width: number;
  readonly height: number;
  /** The part of that to keep, in whole pixels. */
  readonly crop: Box;
  /** What holds pixels that must stay as they are. */
  readonly lossless: 'png' | 'samples' | 'raw';
  /** Which files become a JPEG, if they turn out to be opaque and no line art. */
  readonly lossy: 'all' | 'jpeg' | 'none';
  /** A JPEG's quality is lowered until it is no larger than this. */
  readonly budget: number;
}

/** A picture as an output holds it: upright, in sRGB, and with no metadata. */
export type Rendition =
  Samples | { readonly format: 'jpeg' | 'png' | 'raw'; readonly bytes: Uint8Array; readonly isGrey: boolean };

const FINEST_JPEG = { quality: 92, chromaSubsampling: '4:4:4' };
const SMALLER_JPEGS = [85, 75, 60].map((quality) => ({ quality, chromaSubsampling: '4:2:0' }));
/** With fewer bytes to spend on a pixel, the finest JPEG is not worth trying. */
const FINEST_BYTES_PER_PIXEL = 0.5;

/** A picture is line art if this share of it is flat colour, or if it has no more colours than this. */
const FLAT_SHARE = 0.25;
const FEW_COLOURS = 4_096;

/** What libjpeg says of sound photos from some cameras and phones. Its other warnings mean lost pixels. */
const HARMLESS = /\b\d{1,2} extraneous bytes|Invalid SOS|JFIF revision|Adobe color transform|bad ICC|profile/i;

const sharp = loadSharp();

async function decoded({ bytes, format }: Encoded, shape: (image: Sharp) => Sharp): Promise<Pixels> {
  const { space } = await sharp(bytes, { failOn: 'error' }).metadata();
  async function decode(failOn: 'warning' | 'error'): Promise<Pixels> {
    const image = shape(sharp(bytes, { failOn, autoOrient: true })).withIccProfile('srgb', { attach: false });
    // sharp takes 16 bits for Display P3, whatever the file says.
    if (space === 'rgb16') image.pipelineColourspace('srgb');
    const { data, info } = await image.toColourspace('srgb').raw().toBuffer({ resolveWithObject: true });
    return { data, width: info.width, height: info.height };
  }
  if (format !== 'JPEG') return decode('error');
  return decode('warning').catch((error: Error) => {
    if (HARMLESS.test(error.message)) return decode('error');
    throw error;
  });
}

function imageOf(pixels: Pixels): Sharp {
  return sharp(pixels.data, { raw: { width: pixels.width, height: pixels.height, channels: channelsIn(pixels) } });
}

function cropped(whole: Pixels, { x, y, width, height }: Box): Pixels {
  const step = channelsIn(whole);
  // Rows only ever move towards the start, so the buffer can be used again.
  for (let row = 0; row < height; row += 1) {
    const from = ((y + row) * whole.width + x) * step;
    whole.data.copyWithin(row * width * step, from, from + width * step);
  }
  return { width, height, data: whole.data.subarray(0, width * height * step) };
}

function isLineArt(pixels: Pixels): boolean {
  const [{ width, height, data }, step] = [pixels, channelsIn(pixels)];
  const colorAt = (at: number): number => ((data[at] ?? 0) << 16) | ((data[at + 1] ?? 0) << 8) | (data[at + 2] ?? 0);
  const colors = new Set<number>();
  let flat = 0;
  for (let at = 0; at < data.length; at += step) {
    const color = colorAt(at);
    if (at > width * step && color === colorAt(at - step) && color === colorAt(at - width * step)) flat += 1;
    else if (colors.size <= FEW_COLOURS) colors.add(color);
  }
  return colors.size <= FEW_COLOURS || flat >= FLAT_SHARE * width * height;
}

async function jpegOf(pixels: Pixels, budget: number): Promise<Rendition> {
  const grey = isGrey(pixels);
  const hasRoom = budget >= FINEST_BYTES_PER_PIXEL * pixels.width * pixels.height;
  let bytes = new Uint8Array();
  for (const options of hasRoom ? [FINEST_JPEG, ...SMALLER_JPEGS] : SMALLER_JPEGS) {
    const image = imageOf(pixels).removeAlpha();
    bytes = await (grey ? image.toColourspace('b-w') : image).jpeg(options).toBuffer();
    if (bytes.length <= budget) break;
  }
  return { format: 'jpeg', bytes, isGrey: grey };
}

/** Each rejects where the file is damaged. */
export const OPERATIONS = {
  async header({ bytes }: Encoded): Promise<Header> {
    const options = { failOn: 'error', limitInputPixels: false } as const;
    const { autoOrient, hasAlpha, orientation = 1 } = await sharp(bytes, options).metadata();
    return { width: autoOrient.width, height: autoOrient.height, hasAlpha, isTurned: orientation > 1 };
  },

  /** The alpha at a square grid of points. Every pixel is read on the way, so this also finds any damage. */
  async opacity(source: Encoded, side: number): Promise<Uint8Array> {
    const { data } = await decoded(source, (image) => image.resize(side, side, { fit: 'fill' }).ensureAlpha());
    return new Uint8Array(side * side).map((_, index) => data[4 * index + 3] ?? 0);
  },

  async rendition(source: Encoded, { width, height, crop, lossless, lossy, budget }: Recipe): Promise<Rendition> {
    // Cropping comes last: a JPEG can then shrink as it loads, and damage outside the crop is still found.
    const pixels = cropped(await decoded(source, (image) => image.resize(width, height, { fit: 'fill' })), crop);
    const opaque = isOpaque(pixels);
    const isPhoto = source.format === 'JPEG' ? lossy !== 'none' : lossy === 'all' && opaque && !isLineArt(pixels);
    if (isPhoto) return jpegOf(pixels, budget);
    if (lossless === 'raw') return { format: 'raw', bytes: Uint8Array.from(pixels.data), isGrey: false };
    if (lossless === 'samples') return samplesOf(pixels);
    const image = opaque ? imageOf(pixels).removeAlpha() : imageOf(pixels);
    // A PNG that only resvg will read need not be small.
    const packing = lossy === 'none' ? { compressionLevel: 1 } : { adaptiveFiltering: true };
    return { format: 'png', bytes: await image.png(packing).toBuffer(), isGrey: false };
  },
};
