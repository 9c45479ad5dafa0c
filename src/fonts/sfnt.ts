/** One font as its tables, by their four-letter tags. */
export interface Sfnt {
  readonly flavor: number;
  readonly tables: ReadonlyMap<string, Buffer>;
}

export const SFNT_HEADER = 12;
export const SFNT_ENTRY = 16;
/** Real fonts have up to about 30. */
const MOST_TABLES = 200;

/** Reads the font whose directory is at `start`. The tables are views of `bytes`. Throws if it is cut short. */
export function readSfnt(bytes: Buffer, start = 0): Sfnt {
  const tables = new Map<string, Buffer>();
  const count = bytes.readUInt16BE(start + 4);
  if (count > MOST_TABLES) throw new RangeError('a font has too many tables');
  for (let index = 0; index < count; index++) {
    const at = start + SFNT_HEADER + index * SFNT_ENTRY;
    const [offset, length] = [bytes.readUInt32BE(at + 8), bytes.readUInt32BE(at + 12)];
    if (offset + length > bytes.length) throw new RangeError('a font table runs past the end of the file');
    tables.set(bytes.toString('latin1', at, at + 4), bytes.subarray(offset, offset + length));
  }
  return { flavor: bytes.readUInt32BE(start), tables };
}

/** A file of this font alone. It has no checksums, which HarfBuzz does not read. */
export function writeSfnt({ flavor, tables }: Sfnt): Buffer {
  const directory = Buffer.alloc(SFNT_HEADER + tables.size * SFNT_ENTRY);
  directory.writeUInt32BE(flavor);
  directory.writeUInt16BE(tables.size, 4);
  let end = directory.length;
  const parts = [...tables]
    .sort(([a], [b]) => (a < b ? -1 : 1))
    .flatMap(([tag, table], index) => {
      const at = SFNT_HEADER + index * SFNT_ENTRY;
      const padding = Buffer.alloc(-table.length & 3);
      directory.write(tag, at, 'latin1');
      directory.writeUInt32BE(end, at + 8);
      directory.writeUInt32BE(table.length, at + 12);
      end += table.length + padding.length;
      return [table, padding];
    });
  return Buffer.concat([directory, ...parts]);
}

/** The signed 16-bit number at a place in a table, or 0 where the font has no such place. */
export function fieldOf({ tables }: Sfnt, tag: string, at: number): number {
  const table = tables.get(tag);
  return table && at + 2 <= table.length ? table.readInt16BE(at) : 0;
}
