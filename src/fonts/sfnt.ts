/** A font file as its tables, by their four-letter tags. */
export interface Sfnt {
  readonly flavor: number;
  readonly tables: ReadonlyMap<string, Buffer>;
}

export const SFNT_HEADER = 12;
export const SFNT_ENTRY = 16;

/** Reads a TTF or OTF file. The tables are views of `bytes`. */
export function readSfnt(bytes: Buffer): Sfnt {
  const tables = new Map<string, Buffer>();
  for (let index = 0; index < bytes.readUInt16BE(4); index++) {
    const at = SFNT_HEADER + index * SFNT_ENTRY;
    const offset = bytes.readUInt32BE(at + 8);
    tables.set(bytes.toString('latin1', at, at + 4), bytes.subarray(offset, offset + bytes.readUInt32BE(at + 12)));
  }
  return { flavor: bytes.readUInt32BE(0), tables };
}

/** The ascent and descent in the font's `hhea` table, at a size of 1. */
export function lineExtentOf(bytes: Buffer): { ascent: number; descent: number } {
  const { tables } = readSfnt(bytes);
  const field = (tag: string, at: number): number =>
    Buffer.concat([tables.get(tag) ?? Buffer.alloc(0)], at + 2).readInt16BE(at);
  const unitsPerEm = field('head', 18);
  return { ascent: field('hhea', 4) / unitsPerEm, descent: -field('hhea', 6) / unitsPerEm };
}
