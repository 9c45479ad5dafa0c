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
import { hashOf } from './hash.ts';
import { PACKAGE_ROOT, VERSION } from './package.ts';
import { ifPossible } from './system-errors.ts';

const MOST_BYTES = 200_000_000;
/** A file takes at least this much of a disk. */
const BLOCK = 4_096;
/** It grows by a byte for each block written since the folder was last measured. */
const TALLY = 'tally';
const ENTRY = /^[\da-f]{32}\.entry/;
const CHECKSUM_LENGTH = 32;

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

/**
 * Laid-out faces and painted pages on disk, by a hash of all that each depends on. A cache only saves time, so a disk
 * that is full, read-only or changing under us is never an error.
 */
export class Cache {
  readonly #folder = entriesFolder();
  /** The bundle's scripts name their chunks by their content, so a changed build never reads old entries. */
  readonly #build = hashOf(
    VERSION,
    `${process.versions.icu} ${process.versions.zlib}`,
    ifPossible(() => readFileSync(join(PACKAGE_ROOT, 'dist', 'index.js'))) ?? '',
  );
  readonly #mostBytes: number;
  #blocksWritten = 0;

  constructor(mostBytes = MOST_BYTES) {
    this.#mostBytes = mostBytes;
  }

  read(key: string): string | undefined {
    const entry = ifPossible(() => readFileSync(this.#pathOf(key), 'utf8')) ?? '';
    const text = entry.slice(CHECKSUM_LENGTH);
    return entry.startsWith(hashOf(key, text)) ? text : undefined;
  }

  write(key: string, text: string): void {
    ifPossible(() => {
      const path = this.#pathOf(key);
      const draft = `${path}.${process.pid}-${threadId}`;
      if (this.#blocksWritten === 0) mkdirSync(this.#path(''), { recursive: true });
      this.#blocksWritten += Math.ceil(text.length / BLOCK);
      writeFileSync(draft, hashOf(key, text) + text);
      renameSync(draft, path);
    });
  }

  /** Removes the oldest entries if the folder may have outgrown its bound. */
  close(): void {
    if (this.#blocksWritten === 0) return;
    ifPossible(() => {
      appendFileSync(this.#path(TALLY), Buffer.alloc(this.#blocksWritten));
      if (statSync(this.#path(TALLY)).size * BLOCK < this.#mostBytes / 4) return;
      rmSync(this.#path(TALLY), { force: true });
      const entries = readdirSync(this.#path(''))
        .filter((name) => ENTRY.test(name))
        .flatMap((name) => ifPossible(() => ({ name, stats: statSync(this.#path(name)) })) ?? []);
      let bytes = 0;
      for (const { name, stats } of entries.sort((a, b) => b.stats.mtimeMs - a.stats.mtimeMs)) {
        bytes += Math.ceil(stats.size / BLOCK) * BLOCK;
        if (bytes > this.#mostBytes * 0.75) ifPossible(() => rmSync(this.#path(name)));
      }
    });
  }

  #pathOf(key: string): string {
    return this.#path(`${hashOf(this.#build, key)}.entry`);
  }

  #path(name: string): string {
    if (this.#folder === undefined) throw new Error('this user has no home folder');
    return this.#folder + sep + name;
  }
}
