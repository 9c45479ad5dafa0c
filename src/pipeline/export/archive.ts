import { Zip, ZipDeflate } from 'fflate';
import type { AddFile, OpenFile, Write } from '../publish.ts';

/** Sites limit what they take in one upload, so a large export becomes several archives. */
const MOST_BYTES = 150_000_000;
const MOST_FILES = 60_000;

/** Streams files into `NAME.zip`, then `NAME-2.zip` and so on. A file ends when the next is begun. */
export class Archive {
  readonly #name: string;
  readonly #openPart: OpenFile;
  readonly #mostBytes: number;
  #part?: { readonly zip: Zip; files: number; bytes: number; last?: ZipDeflate };
  #parts = 0;

  /** With `isWhole`, there is one archive however large it grows. */
  constructor(name: string, open: OpenFile, { isWhole = false } = {}) {
    this.#mostBytes = isWhole ? Number.POSITIVE_INFINITY : MOST_BYTES;
    this.#name = name;
    this.#openPart = open;
  }

  readonly add: AddFile = (name, content) => this.#begin(name, content.length)(content);

  readonly open: OpenFile = (name) => this.#begin(name, 0);

  close(): void {
    this.#part?.last?.push(new Uint8Array(), true);
    this.#part?.zip.end();
    this.#part = undefined;
  }

  #begin(name: string, knownBytes: number): Write {
    if (this.#part && (this.#part.bytes + knownBytes > this.#mostBytes || this.#part.files === MOST_FILES))
      this.close();
    this.#part ??= { zip: this.#newZip(), files: 0, bytes: 0 };
    const part = this.#part;
    part.last?.push(new Uint8Array(), true);
    // PNGs and PDFs are compressed already, but some programs cannot unpack a stored file whose size comes after it.
    const entry = new ZipDeflate(name, { level: 0 });
    // ZIP keeps local time, so this date is the same bytes in every time zone.
    entry.mtime = new Date(2000, 0, 1, 12);
    part.zip.add(entry);
    part.last = entry;
    part.files += 1;
    return (piece) => {
      part.bytes += piece.length;
      entry.push(typeof piece === 'string' ? Buffer.from(piece) : piece);
    };
  }

  #newZip(): Zip {
    this.#parts += 1;
    const write = this.#openPart(`${this.#name}${this.#parts > 1 ? `-${this.#parts}` : ''}.zip`);
    return new Zip((error, bytes) => {
      if (error) throw error;
      write(bytes);
    });
  }
}
