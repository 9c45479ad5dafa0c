// The wrappings that fonts are downloaded in: WOFF, WOFF2 and collections.
import { inflateSync } from 'node:zlib';
import { readSfnt, SFNT_ENTRY, SFNT_HEADER, type Sfnt } from './sfnt.ts';

const SIGNATURES = ['\0\x01\0\0', 'true', 'OTTO', 'ttcf', 'wOFF', 'wOF2'];
const WOFF_HEADER = 44;
const WOFF_ENTRY = 20;
const WOFF2_HEADER = 48;
/** In a WOFF2 directory: the numbers of `glyf` and `loca`, and the one after which a tag is spelt out. */
const WOFF2_OUTLINES = [10, 11];
const WOFF2_OTHER_TAG = 63;
/** The largest real collections have about 200. */
const MOST_MEMBERS = 500;

const signatureOf = (file: Buffer): string => file.toString('latin1', 0, 4);

export function isFontFile(file: Buffer): boolean {
  return SIGNATURES.includes(signatureOf(file));
}

/** How many bytes unpacking would make, told without unpacking. Throws if the file is damaged. */
export function unpackedSize(file: Buffer): number {
  if (signatureOf(file) === 'wOF2') return woff2Size(file);
  if (signatureOf(file) !== 'wOFF') return file.length;
  return woffEntries(file).reduce((sum, { length }) => sum + length, 0);
}

/** The TTF, OTF or collection inside a web font, or else the file itself. Throws if it is damaged. */
export async function unpacked(file: Buffer): Promise<Buffer> {
  if (signatureOf(file) === 'wOFF') return unpackWoff(file);
  if (signatureOf(file) !== 'wOF2') return file;
  const { default: decompress } = await import('woff2-encoder/decompress');
  return Buffer.from(await decompress(file));
}

export function isCollection(bytes: Buffer): boolean {
  return signatureOf(bytes) === 'ttcf';
}

/** The fonts in an unpacked file. Throws if it is damaged. */
export function membersOf(bytes: Buffer): Sfnt[] {
  if (!isCollection(bytes)) return [readSfnt(bytes)];
  const count = bytes.readUInt32BE(8);
  if (count === 0 || count > MOST_MEMBERS) throw new RangeError('a collection has no fonts, or too many');
  return Array.from({ length: count }, (_, index) => readSfnt(bytes, bytes.readUInt32BE(12 + 4 * index)));
}

function woffEntries(woff: Buffer): Record<'tag' | 'offset' | 'storedLength' | 'length' | 'checksum', number>[] {
  return Array.from({ length: woff.readUInt16BE(12) }, (_, index) => {
    const field = (place: number): number => woff.readUInt32BE(WOFF_HEADER + index * WOFF_ENTRY + 4 * place);
    return { tag: field(0), offset: field(1), storedLength: field(2), length: field(3), checksum: field(4) };
  });
}

/** A font's id, which stored manifests hash, is made from these very bytes. A library would lay them out otherwise. */
function unpackWoff(woff: Buffer): Buffer {
  const entries = woffEntries(woff);
  const directory = Buffer.alloc(SFNT_HEADER + entries.length * SFNT_ENTRY);
  woff.copy(directory, 0, 4, 8);
  directory.writeUInt16BE(entries.length, 4);
  let end = directory.length;
  const parts = entries.flatMap(({ tag, offset, storedLength, length, checksum }, index) => {
    if (offset + storedLength > woff.length) throw new RangeError('a font table runs past the end of the file');
    const stored = woff.subarray(offset, offset + storedLength);
    const table = storedLength < length ? inflateSync(stored, { maxOutputLength: length }) : stored.subarray(0, length);
    const padding = Buffer.alloc(-table.length & 3);
    for (const [place, value] of [tag, checksum, end, table.length].entries()) {
      directory.writeUInt32BE(value, SFNT_HEADER + index * SFNT_ENTRY + 4 * place);
    }
    end += table.length + padding.length;
    return [table, padding];
  });
  return Buffer.concat([directory, ...parts]);
}

/** The header states a size too, but the decoder goes by the directory. */
function woff2Size(woff2: Buffer): number {
  let at = WOFF2_HEADER;
  const length = (high = 0): number => {
    const byte = woff2.readUInt8(at++);
    return byte < 128 ? high * 128 + byte : length(high * 128 + byte - 128);
  };
  let size = 0;
  for (let left = woff2.readUInt16BE(12); left > 0; left--) {
    const flags = woff2.readUInt8(at++);
    const tag = flags & 63;
    if (tag === WOFF2_OTHER_TAG) at += 4;
    const isTransformed = WOFF2_OUTLINES.includes(tag) === (flags >> 6 === 0);
    size += Math.max(length(), isTransformed ? length() : 0);
  }
  return size;
}
