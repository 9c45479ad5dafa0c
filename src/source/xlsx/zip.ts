import { Buffer } from 'node:buffer';
import { inflateRawSync } from 'node:zlib';
import { LIMITS } from '../../diagnostics/limits.ts';

/** Ends the reading of a workbook. It never leaves this folder's entry point. */
export class WorkbookFault extends Error {
  constructor(readonly reason: 'damaged' | 'unpackedBytes' | 'nesting' | 'reported') {
    super(reason);
  }
}

interface Entry {
  readonly isDeflated: boolean;
  readonly packedSize: number;
  readonly offset: number;
}

const DIRECTORY_END = Buffer.from('PK\x05\x06', 'latin1');
const DIRECTORY_END_64 = Buffer.from('PK\x06\x06', 'latin1');
const DIRECTORY_ENTRY = 0x02014b50;
/** Stands in a 32-bit field whose value is in the ZIP64 extra field. */
const WIDE = 0xffffffff;

/** Unpacks a ZIP's parts on demand. The limit is on what really comes out, because declared sizes can lie. */
export class Zip {
  readonly #bytes: Buffer;
  readonly #entries = new Map<string, Entry>();
  #room: number = LIMITS.unpackedBytes.most;

  constructor(
    bytes: Uint8Array,
    private readonly onUnpack?: (bytes: number) => void,
  ) {
    this.#bytes = Buffer.from(bytes.buffer, bytes.byteOffset, bytes.length);
    try {
      this.#readDirectory();
    } catch {
      throw new WorkbookFault('damaged');
    }
  }

  read(name: string): Uint8Array | undefined {
    const entry = this.#entries.get(name.toLowerCase());
    if (!entry) return undefined;
    if (this.#room <= 0) throw new WorkbookFault('unpackedBytes');
    // A part that fails to unpack uses up all the room, so that many such parts cannot each take their time.
    const room = this.#room;
    this.#room = 0;
    const part = this.#unpack(entry, room);
    this.#room = room - Math.max(part.length, entry.packedSize);
    this.onUnpack?.(part.length);
    if (this.#room < 0) throw new WorkbookFault('unpackedBytes');
    return part;
  }

  #unpack({ isDeflated, packedSize, offset }: Entry, room: number): Uint8Array {
    try {
      const start = offset + 30 + this.#bytes.readUInt16LE(offset + 26) + this.#bytes.readUInt16LE(offset + 28);
      const packed = this.#bytes.subarray(start, start + packedSize);
      return isDeflated ? inflateRawSync(packed, { maxOutputLength: room + 1 }) : packed;
    } catch (error) {
      throw new WorkbookFault(
        (error as NodeJS.ErrnoException).code === 'ERR_BUFFER_TOO_LARGE' ? 'unpackedBytes' : 'damaged',
      );
    }
  }

  #readDirectory(): void {
    const bytes = this.#bytes;
    const end = bytes.lastIndexOf(DIRECTORY_END);
    if (end === -1) throw new RangeError('no directory');
    let at = bytes.readUInt32LE(end + 16);
    if (at === WIDE) at = Number(bytes.readBigUInt64LE(bytes.lastIndexOf(DIRECTORY_END_64) + 48));
    for (let count = 0; count < 0xffff && bytes.readUInt32LE(at) === DIRECTORY_ENTRY; count++) {
      const nameEnd = at + 46 + bytes.readUInt16LE(at + 28);
      const extraEnd = nameEnd + bytes.readUInt16LE(at + 30);
      const wide = wideValues(bytes.subarray(nameEnd, extraEnd));
      const [, packedSize = 0, offset = 0] = [24, 20, 42]
        .map((field) => bytes.readUInt32LE(at + field))
        .map((value) => (value === WIDE ? wide.shift() : value));
      const name = bytes
        .toString('utf8', at + 46, nameEnd)
        .replaceAll('\\', '/')
        .toLowerCase();
      this.#entries.set(name, { isDeflated: bytes.readUInt16LE(at + 10) !== 0, packedSize, offset });
      at = extraEnd + bytes.readUInt16LE(at + 32);
    }
  }
}

function wideValues(extra: Buffer): number[] {
  for (let at = 0; at + 4 <= extra.length; at += 4 + extra.readUInt16LE(at + 2)) {
    if (extra.readUInt16LE(at) !== 1) continue;
    const length = Math.min(3, extra.readUInt16LE(at + 2) >> 3);
    return Array.from({ length }, (_, index) => Number(extra.readBigUInt64LE(at + 4 + index * 8)));
  }
  return [];
}
