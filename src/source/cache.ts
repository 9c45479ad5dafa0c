import {
  appendFileSync,
  mkdirSync,
  readdirSync,
  readFileSync,
  renameSync,
  rmSync,
  statSync,
  writeFileSync,
} from 'node:fs';
import { join, sep } from 'node:path';
import { threadId } from 'node:worker_threads';
import { crc32 } from 'node:zlib';
import { hashOf } from './hash.ts';
import { PACKAGE_ROOT, VERSION } from './package.ts';
import { ifPossible } from './system-errors.ts';

const MOST_BYTES = 200_000_000;
/** A file takes at least this much of a disk. */
const BLOCK = 4_096;
/** It grows by a byte for each block written since the folder was last measured. */
const TALLY = 'tally';
const ENTRY = /^[\da-f]{32}\.entry/;
const [TAB, LINE_FEED] = [0x09, 0x0a];
const LINE_END = Buffer.of(LINE_FEED);
/** New entries are written once they add up to this many bytes. */
const BATCH = 500_000;
/** A file keeps this many versions of each thing, so that undoing an edit costs nothing. */
const VERSIONS = 3;
const SPARE_ENTRIES = 100;
const CHECKSUM_BYTES = 8;

/** env-paths throws as it loads if the user has no home folder, as in some containers. */
const envPaths = await import('env-paths').catch(() => undefined);

/** The user's own folder for what cutsheet can make again (`cache`), or cannot (`data`). */
export function userFolder(kind: 'cache' | 'data'): string | undefined {
  return process.env[`CUTSHEET_${kind.toUpperCase()}_DIR`] || envPaths?.default('cutsheet', { suffix: '' })[kind];
}

function entriesFolder(): string | undefined {
  const folder = userFolder('cache');
  return folder && join(folder, 'entries');
}

/** Things that a run wants together, such as the fronts of a deck, and roughly how many they are. */
export interface Series {
  readonly name: string;
  readonly count: number;
}

let build: string | undefined;

/** The bundle's scripts name their chunks by their content, so a changed build never reads old entries. */
function buildKey(): string {
  build ??= hashOf(
    VERSION,
    `${process.versions.icu} ${process.versions.zlib}`,
    ifPossible(() => readFileSync(join(PACKAGE_ROOT, 'dist', 'index.js'))) ?? '',
  );
  return build;
}

/** Each key's last line. */
function linesByKey(file: Buffer): Map<string, Buffer> {
  const lines = new Map<string, Buffer>();
  for (let start = 0, end = file.indexOf(LINE_FEED); end >= 0; start = end + 1, end = file.indexOf(LINE_FEED, start)) {
    const line = file.subarray(start, end + 1);
    const keyStart = line.indexOf(TAB) + 1;
    if (keyStart > 0) lines.set(line.toString('utf8', keyStart, line.indexOf(TAB, keyStart)), line);
  }
  return lines;
}

/**
 * Laid-out faces or painted pages on disk, by a hash of all that each depends on. A series is one file, with a line for
 * each entry: its checksum, key and text. Runs add to its end, and a line that is torn or mixed with another's fails its
 * checksum. A cache only saves time, so a disk that is full, read-only or changing under us is never an error.
 */
export class Cache {
  readonly #folder = entriesFolder();
  readonly #name: string;
  readonly #mostLines: number;
  readonly #mostBytes: number;
  readonly #stored: Map<string, Buffer>;
  readonly #used = new Set<string>();
  #unwritten: Buffer[] = [];
  #unwrittenBytes = 0;
  #added = 0;
  #blocksWritten = 0;

  constructor({ name, count }: Series, mostBytes = MOST_BYTES) {
    this.#name = `${hashOf(buildKey(), name)}.entry`;
    this.#mostLines = VERSIONS * count + SPARE_ENTRIES;
    this.#mostBytes = mostBytes;
    this.#stored = this.#readLines();
  }

  /** What an earlier run wrote. */
  read(key: string): Buffer | undefined {
    const line = this.#stored.get(key);
    if (!line) return undefined;
    const start = line.indexOf(TAB) + 1;
    if (line.toString('latin1', 0, start - 1) !== `${crc32(line.subarray(start, -1))}`) return undefined;
    this.#used.add(key);
    return line.subarray(line.indexOf(TAB, start) + 1, -1);
  }

  /** `text` must be one line. */
  write(key: string, text: Buffer): void {
    this.#unwritten.push(Buffer.from(`${crc32(text, crc32(`${key}\t`))}\t${key}\t`), text, LINE_END);
    this.#unwrittenBytes += text.length;
    this.#used.add(key);
    this.#added += 1;
    if (this.#unwrittenBytes > BATCH) this.#flush();
  }

  /** What an earlier run wrote, or else what `make` gives, which is written. */
  readOrMake(key: string, make: () => Buffer | undefined): Buffer | undefined {
    const known = this.read(key);
    if (known) return Buffer.from(known.toString('latin1'), 'base64');
    const made = make();
    if (made) this.write(key, Buffer.from(made.toString('base64')));
    return made;
  }

  close(): void {
    if (this.#added === 0) return;
    this.#flush();
    if (this.#stored.size + this.#added > this.#mostLines) this.#dropOldLines();
    if (this.#folder !== undefined) dropOldFiles(this.#folder, this.#blocksWritten, this.#mostBytes);
  }

  #readLines(): Map<string, Buffer> {
    return linesByKey(ifPossible(() => readFileSync(this.#path(this.#name))) ?? Buffer.alloc(0));
  }

  #flush(): void {
    // The line feed ends any line that a killed run left unfinished.
    const text = Buffer.concat([LINE_END, ...this.#unwritten]);
    this.#unwritten = [];
    this.#unwrittenBytes = 0;
    ifPossible(() => {
      mkdirSync(this.#path(''), { recursive: true });
      this.#blocksWritten += Math.ceil(text.length / BLOCK);
      appendFileSync(this.#path(this.#name), text);
    });
  }

  /** Keeps this run's entries, and the newest of the others. */
  #dropOldLines(): void {
    const lines = [...this.#readLines()];
    const firstKept = lines.length - this.#mostLines / 2;
    const kept = lines.filter(([key], index) => index >= firstKept || this.#used.has(key));
    ifPossible(() => {
      const draft = this.#path(`${this.#name}.${process.pid}`);
      writeFileSync(draft, Buffer.concat(kept.map(([, line]) => line)));
      renameSync(draft, this.#path(this.#name));
    });
  }

  #path(name: string): string {
    if (this.#folder === undefined) throw new Error('this user has no home folder');
    return this.#folder + sep + name;
  }
}

/** Large things on disk, such as pictures, each in a file of its own. Their folder has a bound of its own. */
export class FileCache {
  readonly #folder: string | undefined;
  readonly #version: string;
  readonly #mostBytes: number;

  /** `version` names the code that makes the entries. */
  constructor(name: string, version: string, mostBytes: number) {
    const folder = userFolder('cache');
    this.#folder = folder && join(folder, name);
    this.#version = version;
    this.#mostBytes = mostBytes;
  }

  read(key: string): Buffer | undefined {
    const folder = this.#folder;
    const entry = folder === undefined ? undefined : ifPossible(() => readFileSync(this.#pathOf(folder, key)));
    const bytes = entry?.subarray(CHECKSUM_BYTES);
    return bytes && checksumOf(bytes) === entry?.toString('latin1', 0, CHECKSUM_BYTES) ? bytes : undefined;
  }

  write(key: string, bytes: Uint8Array): void {
    const folder = this.#folder;
    if (folder === undefined) return;
    ifPossible(() => {
      const path = this.#pathOf(folder, key);
      const draft = `${path}.${process.pid}-${threadId}`;
      mkdirSync(folder, { recursive: true });
      writeFileSync(draft, Buffer.concat([Buffer.from(checksumOf(bytes)), bytes]));
      renameSync(draft, path);
    });
    dropOldFiles(folder, Math.ceil(bytes.length / BLOCK), this.#mostBytes);
  }

  #pathOf(folder: string, key: string): string {
    return join(folder, `${hashOf(this.#version, key)}.entry`);
  }
}

function checksumOf(bytes: Uint8Array): string {
  return crc32(bytes).toString(16).padStart(CHECKSUM_BYTES, '0');
}

/** Only where the folder may have outgrown its bound. */
function dropOldFiles(folder: string, blocksWritten: number, mostBytes: number): void {
  ifPossible(() => {
    const tally = join(folder, TALLY);
    appendFileSync(tally, Buffer.alloc(blocksWritten));
    if (statSync(tally).size * BLOCK < mostBytes / 4) return;
    rmSync(tally, { force: true });
    const entries = readdirSync(folder)
      .filter((name) => ENTRY.test(name))
      .flatMap((name) => ifPossible(() => ({ name, stats: statSync(join(folder, name)) })) ?? []);
    let bytes = 0;
    for (const { name, stats } of entries.sort((a, b) => b.stats.mtimeMs - a.stats.mtimeMs)) {
      bytes += Math.ceil(stats.size / BLOCK) * BLOCK;
      if (bytes > mostBytes * 0.75) ifPossible(() => rmSync(join(folder, name)));
    }
  });
}
