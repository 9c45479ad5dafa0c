import { promisify } from 'node:util';
import { deflate, inflate } from 'node:zlib';
import { jpegFrame } from '../jpeg.ts';
import { chunksOf } from '../png/chunks.ts';
import type { Dictionary } from './kit.ts';

interface ImageStream {
  readonly entries: Dictionary;
  readonly bytes: Uint8Array;
}

export interface EncodedImage extends ImageStream {
  readonly alpha?: ImageStream;
}

const JPEG_SPACES = new Map([
  [1, 'DeviceGray'],
  [4, 'DeviceCMYK'],
]);

/** A JPEG goes in as it is. */
export function encodeJpeg(bytes: Uint8Array): EncodedImage {
  const frame = jpegFrame(bytes);
  if (!frame) throw new Error('it is of a kind of JPEG that PDF cannot hold');
  const entries = {
    Width: frame.width,
    Height: frame.height,
    BitsPerComponent: 8,
    ColorSpace: JPEG_SPACES.get(frame.channels) ?? 'DeviceRGB',
    Decode: frame.isInverted ? [1, 0, 1, 0, 1, 0, 1, 0] : undefined,
    Filter: 'DCTDecode',
  };
  return { entries, bytes };
}

/** Rows of samples, each row led by the byte that names its PNG filter. */
interface Layout {
  readonly width: number;
  readonly height: number;
  readonly bits: number;
  readonly colors: number;
}

const [HAS_PALETTE, HAS_COLOR, HAS_ALPHA] = [1, 2, 4];

/** PDF understands PNG's row filters, so most PNGs go in without being decoded. */
export async function encodePng(bytes: Uint8Array): Promise<EncodedImage> {
  const chunks = chunksOf(bytes);
  const named = (type: string): Buffer[] => chunks.filter((chunk) => chunk.type === type).map((chunk) => chunk.data);
  const [[header = Buffer.alloc(0)], [palette]] = [named('IHDR'), named('PLTE')];
  const [bits, type, isInterlaced] = [header.readUInt8(8), header.readUInt8(9), header.readUInt8(12) !== 0];
  if (isInterlaced || bits === 16 || named('tRNS').length > 0) return encodeDecoded(bytes);
  const colors = type & HAS_COLOR && !(type & HAS_PALETTE) ? 3 : 1;
  const layout = { width: header.readUInt32BE(0), height: header.readUInt32BE(4), bits, colors };
  const data = Buffer.concat(named('IDAT'));
  if (type & HAS_ALPHA) {
    const size = (layout.width * (colors + 1) + 1) * layout.height;
    const rows = await promisify(inflate)(data, { maxOutputLength: size + 65_536, chunkSize: 1 << 20 });
    return splitAlpha(rows, layout, true);
  }
  const entries = entriesOf(layout);
  if (type & HAS_PALETTE && palette) entries.ColorSpace = ['Indexed', 'DeviceRGB', palette.length / 3 - 1, palette];
  return { entries, bytes: data };
}

async function encodeDecoded(bytes: Uint8Array): Promise<EncodedImage> {
  const { PNG } = (await import('pngjs')).default;
  const { width, height, data } = PNG.sync.read(Buffer.from(bytes));
  return splitAlpha(data, { width, height, bits: 8, colors: 3 }, false);
}

/** PNG filters each channel by itself, so filtered rows can be parted without undoing it. */
async function splitAlpha(rows: Uint8Array, layout: Layout, isFiltered: boolean): Promise<EncodedImage> {
  const { width, height, colors } = layout;
  const color = new Uint8Array((width * colors + 1) * height);
  const alpha = new Uint8Array((width + 1) * height);
  let [from, toColor, toAlpha] = [0, 0, 0];
  for (let y = 0; y < height; y += 1) {
    const filter = isFiltered ? (rows[from++] ?? 0) : 0;
    color[toColor++] = filter;
    alpha[toAlpha++] = filter;
    for (let x = 0; x < width; x += 1) {
      for (let channel = 0; channel < colors; channel += 1) color[toColor++] = rows[from++] ?? 0;
      alpha[toAlpha++] = rows[from++] ?? 0;
    }
  }
  const [colorBytes, alphaBytes] = await Promise.all([packed(color), packed(alpha)]);
  const mask = { entries: entriesOf({ ...layout, colors: 1 }), bytes: alphaBytes };
  return { entries: entriesOf(layout), bytes: colorBytes, alpha: mask };
}

/** On a large picture, the higher levels cost several times as much and gain a few per cent. */
function packed(samples: Uint8Array): Promise<Buffer> {
  return promisify(deflate)(samples, { level: samples.length > 500_000 ? 2 : 6, chunkSize: 1 << 20 });
}

function entriesOf({ width, height, bits, colors }: Layout): Dictionary {
  return {
    Width: width,
    Height: height,
    BitsPerComponent: bits,
    ColorSpace: colors === 3 ? 'DeviceRGB' : 'DeviceGray',
    Filter: 'FlateDecode',
    DecodeParms: { Predictor: 15, Colors: colors, BitsPerComponent: bits, Columns: width },
  };
}
