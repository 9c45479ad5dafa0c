import { zlibSync } from 'fflate';
import { SFNT_ENTRY, SFNT_HEADER, type Sfnt } from '../../fonts/sfnt.ts';

const WOFF = 'wOFF';
const WOFF_HEADER = 44;
const WOFF_ENTRY = 20;

export function writeWoff({ flavor, tables }: Sfnt): Buffer {
  const sorted = [...tables].sort(([a], [b]) => (a < b ? -1 : 1));
  const head = Buffer.alloc(WOFF_HEADER + sorted.length * WOFF_ENTRY);
  const parts: Buffer[] = [head];
  let offset = head.length;
  let unpackedSize = SFNT_HEADER + sorted.length * SFNT_ENTRY;
  for (const [index, [tag, table]] of sorted.entries()) {
    // fflate, unlike the zlib inside Node, packs to the same bytes in every version.
    const deflated = Buffer.from(zlibSync(table));
    const stored = deflated.length < table.length ? deflated : table;
    const at = WOFF_HEADER + index * WOFF_ENTRY;
    head.write(tag, at, 'latin1');
    for (const [place, value] of [offset, stored.length, table.length, checksumOf(table)].entries()) {
      head.writeUInt32BE(value, at + 4 + 4 * place);
    }
    parts.push(padded(stored));
    offset += padded(stored).length;
    unpackedSize += padded(table).length;
  }
  head.write(WOFF, 0, 'latin1');
  head.writeUInt32BE(flavor, 4);
  head.writeUInt32BE(offset, 8);
  head.writeUInt16BE(sorted.length, 12);
  head.writeUInt32BE(unpackedSize, 16);
  return Buffer.concat(parts);
}

export function padded(bytes: Buffer): Buffer {
  return bytes.length % 4 === 0 ? bytes : Buffer.concat([bytes, Buffer.alloc(4 - (bytes.length % 4))]);
}

/** Big-endian numbers of this many bytes each. */
export function packed(size: 2 | 4, values: readonly number[]): Buffer {
  const bytes = Buffer.alloc(size * values.length);
  for (const [index, value] of values.entries())
    bytes.writeUIntBE(value < 0 ? value + 2 ** (8 * size) : value, size * index, size);
  return bytes;
}

function checksumOf(table: Buffer): number {
  const words = padded(table);
  let sum = 0;
  for (let at = 0; at < words.length; at += 4) sum = (sum + words.readUInt32BE(at)) >>> 0;
  return sum;
}
