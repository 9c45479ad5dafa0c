import { type Zippable, zipSync } from 'fflate';
import type { AddFile } from '../publish.ts';

/** An archive is built in memory, so a large export becomes several. */
const MOST_BYTES = 150_000_000;
const MOST_FILES = 60_000;

/** Gathers files into `NAME.zip`, then `NAME-2.zip` and so on. */
export class Archive {
  readonly #name: string;
  readonly #write: AddFile;
  #files: [string, Uint8Array][] = [];
  #bytes = 0;
  #parts = 0;

  constructor(name: string, write: AddFile) {
    this.#name = name;
    this.#write = write;
  }

  readonly add: AddFile = (name, content) => {
    const bytes = typeof content === 'string' ? Buffer.from(content) : content;
    if (this.#bytes + bytes.length > MOST_BYTES || this.#files.length === MOST_FILES) this.flush();
    this.#files.push([name, bytes]);
    this.#bytes += bytes.length;
  };

  flush(): void {
    if (this.#files.length === 0) return;
    const files: Zippable = Object.fromEntries(this.#files);
    this.#parts += 1;
    // PNGs and PDFs are compressed already. ZIP keeps local time, so this date is the same bytes in every time zone.
    const zip = zipSync(files, { level: 0, mtime: new Date(2000, 0, 1, 12) });
    this.#write(`${this.#name}${this.#parts > 1 ? `-${this.#parts}` : ''}.zip`, zip);
    this.#files = [];
    this.#bytes = 0;
  }
}
