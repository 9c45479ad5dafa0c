import { crc32 } from 'node:zlib';

interface Chunk {
  readonly type: string;
  readonly data: Buffer;
}

const SIGNATURE = Buffer.from('89504e470d0a1a0a', 'hex');
const INCHES_IN_A_METRE = 1 / 0.0254;

export function chunksOf(png: Uint8Array): Chunk[] {
  const buffer = Buffer.from(png.buffer, png.byteOffset, png.length);
  const chunks: Chunk[] = [];
  for (let at = SIGNATURE.length; at + 12 <= buffer.length && chunks.at(-1)?.type !== 'IEND'; ) {
    const end = at + 8 + buffer.readUInt32BE(at);
    chunks.push({ type: buffer.toString('latin1', at + 4, at + 8), data: buffer.subarray(at + 8, end) });
    at = end + 4;
  }
  return chunks;
}

export function pngFrom(chunks: readonly Chunk[]): Buffer {
  const framed = chunks.flatMap(({ type, data }) => {
    const name = Buffer.from(type, 'latin1');
    return [words(data.length), name, data, words(data.length > 0 ? crc32(data, crc32(name)) : crc32(name))];
  });
  return Buffer.concat([SIGNATURE, ...framed]);
}

export function headerChunk(width: number, height: number, hasAlpha: boolean): Chunk {
  return { type: 'IHDR', data: Buffer.concat([words(width, height), Buffer.of(8, hasAlpha ? 6 : 2, 0, 0, 0)]) };
}

/** Records how large the picture prints. */
export function resolutionChunk(dpi: number): Chunk {
  const perMetre = Math.round(dpi * INCHES_IN_A_METRE);
  return { type: 'pHYs', data: Buffer.concat([words(perMetre, perMetre), Buffer.of(1)]) };
}

function words(...values: readonly number[]): Buffer {
  const buffer = Buffer.alloc(4 * values.length);
  for (const [index, value] of values.entries()) buffer.writeUInt32BE(value, 4 * index);
  return buffer;
}
