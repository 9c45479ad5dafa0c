// The one file that reaches below pdfkit's public API, for raw objects. pdfkit's version is pinned.
import { deflateSync } from 'node:zlib';
import PDFDocument from 'pdfkit';
import type { Press } from '../press/press.ts';

/** As pdfkit writes them: a string is a name, and `pdfText` makes a text. */
export type Dictionary = Record<string, unknown>;

export interface Reference {
  readonly data: Dictionary;
  end(stream?: Uint8Array): void;
}

interface KitPage {
  readonly dictionary: Reference;
  readonly resources: Reference;
  readonly content: Reference & { buffer: Uint8Array[]; compress: boolean };
}

interface Internals {
  readonly _root: Reference;
  readonly page: KitPage;
  ref(data: Dictionary | unknown[]): Reference;
  endMetadata(): void;
  endMarkings(): void;
}

/** Most faces are this short, and setting up zlib's usual tables takes longer than packing one. */
const SMALL_STREAM = 4_096;
const SMALL_DEFLATER = { windowBits: 12, memLevel: 5, chunkSize: 2_048 };

/** In bytes. A file is opened for each write. */
const WORTH_WRITING = 100_000;

/** A fixed date, from which pdfkit also derives the file's id, keeps the bytes the same on every run. */
export const FILE_DATE = new Date(Date.UTC(2000, 0, 1));
const VERSIONS = { 'PDF/X-1a:2003': '1.4', 'PDF/X-4': '1.6' } as const;
/** pdfkit makes a text of each string in a file's information, and writes a value of an unknown kind as it is. */
const NOT_TRAPPED = { [Symbol.toStringTag]: 'Name', toString: () => '/False' };

export function pdfText(text: string): object {
  return Object(text);
}

/** A PDF being written. Each object becomes bytes as soon as it ends, and `flush` hands those on. */
export class PdfFile {
  readonly #document: PDFKit.PDFDocument;
  readonly #internals: Internals;
  readonly #write: (bytes: Uint8Array) => void;

  constructor(write: (bytes: Uint8Array) => void, title: string, author?: string, standard?: Press['standard']) {
    this.#write = write;
    const identity = standard && { ModDate: FILE_DATE, Trapped: NOT_TRAPPED, GTS_PDFXVersion: standard };
    const info = { Title: title, Creator: 'cutsheet', CreationDate: FILE_DATE, ...identity };
    this.#document = new PDFDocument({
      autoFirstPage: false,
      font: '',
      pdfVersion: standard ? VERSIONS[standard] : '1.7',
      info: author ? { ...info, Author: author } : info,
    });
    this.#internals = this.#document as unknown as Internals;
    // Its XMP would only say again, in over a kilobyte, what `info` says.
    this.#internals.endMetadata = () => undefined;
    // We write the tags ourselves.
    this.#internals.endMarkings = () => undefined;
  }

  get catalog(): Dictionary {
    return this.#internals._root.data;
  }

  /** An object to fill in and end later. */
  reserve(data: Dictionary = {}): Reference {
    return this.#internals.ref(data);
  }

  add(data: Dictionary, stream?: Uint8Array): Reference {
    const isSmall = stream !== undefined && stream.length <= SMALL_STREAM && !data.Filter;
    const reference = this.reserve(isSmall ? { ...data, Filter: 'FlateDecode' } : data);
    reference.end(isSmall ? deflateSync(stream, SMALL_DEFLATER) : stream);
    return reference;
  }

  addList(items: unknown[]): Reference {
    const reference = this.#internals.ref(items);
    reference.end();
    return reference;
  }

  /** For metadata, which programs look for without reading the PDF. */
  addUncompressed(data: Dictionary, stream: Uint8Array): Reference {
    const reference = Object.assign(this.reserve(data), { compress: false });
    reference.end(stream);
    return reference;
  }

  /** Ends the page before. `stream` is the new one's whole content, compressed. */
  addPage(width: number, height: number, stream: Uint8Array): KitPage {
    this.#document.addPage({ size: [width, height], margin: 0 });
    if (this.#document.readableLength > WORTH_WRITING) this.flush();
    const { page } = this.#internals;
    Object.assign(page.content, { buffer: [stream], compress: false });
    page.content.data.Filter = 'FlateDecode';
    // One is a default, and the other has meant nothing since PDF 1.4.
    delete page.dictionary.data.UserUnit;
    delete page.resources.data.ProcSet;
    return page;
  }

  finish(): void {
    this.#document.end();
    this.flush();
  }

  flush(): void {
    for (let chunk = this.#document.read(); chunk; chunk = this.#document.read()) this.#write(chunk as Buffer);
  }
}
