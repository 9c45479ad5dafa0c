import { inflateSync } from 'node:zlib';
import { SFNT_ENTRY, SFNT_HEADER } from './sfnt.ts';

const WOFF_HEADER = 44;
const WOFF_ENTRY = 20;

/** The TTF or OTF file inside a WOFF, so that nothing later needs to know the format. Throws if it is damaged. */
export function unpackWoff(woff: Buffer): Buffer {
  const count = woff.readUInt16BE(12);
  const directory = Buffer.alloc(SFNT_HEADER + count * SFNT_ENTRY);
  woff.copy(directory, 0, 4, 8);
  directory.writeUInt16BE(count, 4);
  const parts: Buffer[] = [directory];
  let end = directory.length;
  for (let index = 0; index < count; index++) {
    const field = (place: number): number => woff.readUInt32BE(WOFF_HEADER + index * WOFF_ENTRY + 4 * place);
    const [tag, offset, storedLength, length, checksum] = [field(0), field(1), field(2), field(3), field(4)];
    const stored = woff.subarray(offset, offset + storedLength);
    const table = storedLength < length ? inflateSync(stored, { maxOutputLength: length }) : stored.subarray(0, length);
    const padding = Buffer.alloc(-table.length & 3);
    for (const [place, value] of [tag, checksum, end, table.length].entries()) {
      directory.writeUInt32BE(value, SFNT_HEADER + index * SFNT_ENTRY + 4 * place);
    }
    parts.push(table, padding);
    end += table.length + padding.length;
  }
  return Buffer.concat(parts);
}
