import { crc32, inflateSync } from 'node:zlib';
import { addToGroup } from '../diagnostics/group-by.ts';
import type { BitmapHeader } from './bitmap-header.ts';

const SIGNATURE = '\x89PNG\r\n\x1a\n';
const PALETTE_COLOR = 3;
const LAST_FILTER = 4;
const COLOR_TYPES = new Map([
  [0, { channels: 1, depths: [1, 2, 4, 8, 16] }],
  [2, { channels: 3, depths: [8, 16] }],
  [PALETTE_COLOR, { channels: 1, depths: [1, 2, 4, 8] }],
  [4, { channels: 2, depths: [8, 16] }],
  [6, { channels: 4, depths: [8, 16] }],
]);

type Pass = readonly [left: number, top: number, stepX: number, stepY: number];
const ONE_PASS: readonly Pass[] = [[0, 0, 1, 1]];
const ADAM7: readonly Pass[] = [
  [0, 0, 8, 8],
  [4, 0, 8, 8],
  [0, 4, 4, 8],
  [2, 0, 4, 4],
  [0, 2, 2, 4],
  [1, 0, 2, 2],
  [0, 1, 1, 2],
];

export function isPng(bytes: Buffer): boolean {
  return bytes.toString('latin1', 0, SIGNATURE.length) === SIGNATURE;
}

export function readPngHeader(bytes: Buffer): BitmapHeader | undefined {
  const chunks = chunksOf(bytes);
  const header = chunks?.get('IHDR')?.[0];
  if (!chunks || header?.length !== 13) return undefined;
  const [width, height] = [header.readUInt32BE(0), header.readUInt32BE(4)];
  const [depth = 0, colorType = 0, , , interlaced] = header.subarray(8);
  const color = COLOR_TYPES.get(colorType);
  if (!color?.depths.includes(depth) || (colorType === PALETTE_COLOR && !chunks.has('PLTE'))) return undefined;

  function isWhole(bitsPerPixel: number, packed: Buffer): boolean {
    const passes = (interlaced ? ADAM7 : ONE_PASS).map(([left, top, stepX, stepY]) => {
      const columns = Math.ceil((width - left) / stepX);
      const rows = columns > 0 ? Math.max(0, Math.ceil((height - top) / stepY)) : 0;
      return { rows, rowBytes: 1 + Math.ceil((columns * bitsPerPixel) / 8) };
    });
    const expected = passes.reduce((sum, { rows, rowBytes }) => sum + rows * rowBytes, 0);
    const pixels = inflated(packed, expected);
    let at = 0;
    for (const { rows, rowBytes } of passes) {
      for (let row = 0; row < rows; row++, at += rowBytes) {
        if ((pixels?.[at] ?? Number.POSITIVE_INFINITY) > LAST_FILTER) return false;
      }
    }
    return pixels?.length === expected;
  }

  return {
    width,
    height,
    orientation: 1,
    isWhole: () => isWhole(color.channels * depth, Buffer.concat(chunks.get('IDAT') ?? [])),
  };
}

function inflated(packed: Buffer, expectedBytes: number): Buffer | undefined {
  try {
    return inflateSync(packed, { maxOutputLength: expectedBytes, chunkSize: Math.max(expectedBytes + 1, 1024) });
  } catch {
    return undefined;
  }
}

/** Each chunk's data by its type, or nothing where a checksum fails or the file stops before its end mark. */
function chunksOf(bytes: Buffer): Map<string, Buffer[]> | undefined {
  const chunks = new Map<string, Buffer[]>();
  for (let at = SIGNATURE.length; at + 12 <= bytes.length; ) {
    const end = at + 8 + bytes.readUInt32BE(at);
    if (end + 4 > bytes.length || crc32(bytes.subarray(at + 4, end)) !== bytes.readUInt32BE(end)) return undefined;
    const type = bytes.toString('latin1', at + 4, at + 8);
    if (type === 'IEND') return chunks;
    addToGroup(chunks, type, bytes.subarray(at + 8, end));
    at = end + 4;
  }
  return undefined;
}
