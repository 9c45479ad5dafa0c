// What the studio remembers of a game between runs. It is kept in the user's own folder, so that a game from a stranger
// brings no edits with it, and a game that is shared takes none along.
import { readFileSync, realpathSync, renameSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { userFolder } from '../../source/cache.ts';
import { hashOf } from '../../source/hash.ts';
import { ifPossible } from '../../source/system-errors.ts';
import { writeAtomically } from '../../source/write.ts';
import type { DeckFile } from '../api.ts';
import { EMPTY_LOG, type Log } from '../log/log.ts';
import type { KnownCollection } from './identity.ts';
import type { Removal } from './removals.ts';

const FORMAT = 1;

/** The files as they last were when they could be read. */
export interface Known {
  readonly collections: readonly KnownCollection[];
  readonly decks: readonly DeckFile[];
  readonly removals: readonly Removal[];
  /** The errors of syntax that they had even then. */
  readonly faults: readonly string[];
}

/** A value with a copy on disk, through which a second studio on the same game shares it. */
export class Kept<T extends object> {
  #value: T;
  #text = '';
  #stamp = '';
  /** False while the disk refuses it. */
  isKept = true;

  constructor(
    private readonly path: string | undefined,
    initial: T,
  ) {
    this.#value = initial;
    this.refresh();
  }

  get value(): T {
    return this.#value;
  }

  set value(value: T) {
    const { path } = this;
    const text = JSON.stringify({ format: FORMAT, value });
    this.#value = value;
    if (text === this.#text && this.isKept) return;
    this.#text = text;
    this.isKept = path !== undefined && wrote(path, text);
    this.#stamp = this.#stampOnDisk();
  }

  /** Whether someone else has changed it. A file that cannot be understood is set aside, never written over. */
  refresh(): boolean {
    const [{ path }, stamp] = [this, this.#stampOnDisk()];
    if (path === undefined || stamp === '' || stamp === this.#stamp) return false;
    this.#stamp = stamp;
    const text = ifPossible(() => readFileSync(path, 'utf8')) ?? '';
    if (text === this.#text) return false;
    const stored = ifPossible(() => JSON.parse(text));
    if (stored?.format === FORMAT) [this.#text, this.#value] = [text, { ...this.#value, ...stored.value }];
    else ifPossible(() => renameSync(path, `${path}.${Date.now()}.unread`));
    return stored?.format === FORMAT;
  }

  #stampOnDisk(): string {
    const stats = ifPossible(() => statSync(this.path ?? ''));
    return stats ? `${stats.ino} ${stats.mtimeMs} ${stats.size}` : '';
  }
}

/** In two files, because the log is written at every keystroke, and what is known may be large. */
export interface Memory {
  readonly log: Kept<Log>;
  readonly known: Kept<Known>;
}

export function memoryOf(game: string): Memory {
  const folder = userFolder('data');
  const pathOf = (name: string): string | undefined =>
    folder && join(folder, 'studio', hashOf(ifPossible(() => realpathSync(game)) ?? game), name);
  return {
    log: new Kept(pathOf('log.json'), EMPTY_LOG),
    known: new Kept<Known>(pathOf('known.json'), { collections: [], decks: [], removals: [], faults: [] }),
  };
}

function wrote(path: string, text: string): boolean {
  try {
    writeAtomically(path, text);
    return true;
  } catch {
    return false;
  }
}
