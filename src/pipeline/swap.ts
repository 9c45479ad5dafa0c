import {
  constants,
  copyFileSync,
  lstatSync,
  mkdirSync,
  readFileSync,
  readlinkSync,
  renameSync,
  rmdirSync,
  rmSync,
  symlinkSync,
  utimesSync,
  writeFileSync,
} from 'node:fs';
import { dirname, join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { abandon, abandonedIn, discard, isAnotherLiveRun, scratchPath, THIS_THREAD } from '../source/scratch.ts';
import { FileError, ifPossible, onFile } from '../source/system-errors.ts';
import { RECORD } from './ownership.ts';

const STAGING_PREFIX = '.cutsheet-staging-';

const LOCK = '.cutsheet-lock';
const LOCK_TRIES = 50;
const LOCK_WAIT_MS = 100;
/** No swap takes this long, so the process id in an older lock has passed to some other program. */
const LOCK_LIFE_MS = 10 * 60_000;

export interface Swap {
  /** The staged files to move in. */
  readonly incoming: readonly string[];
  readonly stale: readonly string[];
  /** The folder's record of ownership: one that owns both the old files and the new, and the one to end with. */
  readonly record?: { readonly during: string; readonly after: string };
}

/** What a swap that failed could not undo. */
export interface Unrestored {
  readonly name: string;
  /** Where the earlier file is now. Absent if there was none. */
  readonly earlier?: string;
}

/** A hidden folder that holds a run's files until all are made, and the earlier ones until all are in place. */
export class Staging {
  /** Empty unless `swapIn` has thrown. */
  readonly unrestored: Unrestored[] = [];
  readonly #folder: string;
  readonly #path: string;

  constructor(folder: string) {
    this.#folder = folder;
    this.#path = scratchPath(folder, STAGING_PREFIX);
  }

  /** Starts a file, or with `isMore` adds to it. False if the disk takes the name for one that is already staged. */
  add(name: string, content: Uint8Array | string, isMore = false): boolean {
    const path = join(this.#path, 'new', name);
    return this.#on(name, () => {
      if (!isMore) mkdirSync(dirname(path), { recursive: true });
      try {
        writeFileSync(path, content, { flag: isMore ? 'a' : 'wx' });
        return true;
      } catch (error) {
        if ((error as NodeJS.ErrnoException).code === 'EEXIST') return false;
        throw error;
      }
    });
  }

  /**
   * Each file is replaced by one rename, so the old or the new is always there. It never yields, so no signal handler
   * runs halfway. If a step fails, those before it are undone and its `FileError` is thrown.
   */
  swapIn({ incoming, stale, record }: Swap): void {
    const done: Unrestored[] = [];
    const names = record ? [RECORD, ...incoming] : incoming;
    if (record) this.add(RECORD, record.during);
    const steps = names.map((name) => ({ name, earlier: this.#backUp(name) }));
    try {
      for (const step of steps) {
        this.#move(step.name, join(this.#path, 'new', step.name), join(this.#folder, step.name));
        done.push(step);
      }
      for (const name of stale) {
        const earlier = join(this.#path, 'old', name);
        this.#move(name, join(this.#folder, name), earlier);
        done.push({ name, earlier });
      }
      if (record) {
        this.add(RECORD, record.after);
        this.#move(RECORD, join(this.#path, 'new', RECORD), join(this.#folder, RECORD));
      }
    } catch (error) {
      for (const step of done.reverse()) this.#undo(step);
      removeEmptyFolders(this.#folder, incoming);
      throw error;
    }
  }

  /** Removes the staged files, unless the only copy of an earlier file is among them. */
  close(): void {
    if (this.unrestored.some(({ earlier }) => earlier)) abandon(this.#path);
    else discard(this.#path);
  }

  #backUp(name: string): string | undefined {
    const [path, copy] = [join(this.#folder, name), join(this.#path, 'old', name)];
    return this.#on(name, () => {
      const stats = lstatSync(path, { throwIfNoEntry: false });
      if (!stats) return undefined;
      mkdirSync(dirname(copy), { recursive: true });
      if (stats.isSymbolicLink()) symlinkSync(readlinkSync(path), copy);
      else {
        copyFileSync(path, copy, constants.COPYFILE_FICLONE);
        ifPossible(() => utimesSync(copy, stats.atime, stats.mtime));
      }
      return copy;
    });
  }

  #undo({ name, earlier }: Unrestored): void {
    const hasFailed = this.unrestored.length > 0;
    // While any new file stays, so must the record that owns it.
    if (name === RECORD && hasFailed) return;
    const path = join(this.#folder, name);
    try {
      // After one failure there is no more waiting, which could take a second for each of thousands of files.
      onFile(path, () => (earlier ? renameSync(earlier, path) : rmSync(path)), hasFailed ? [] : undefined);
    } catch {
      if (name !== RECORD) this.unrestored.push({ name, earlier });
    }
  }

  #move(name: string, from: string, to: string): void {
    this.#on(name, () => {
      mkdirSync(dirname(to), { recursive: true });
      renameSync(from, to);
    });
  }

  #on<T>(name: string, work: () => T): T {
    return onFile(join(this.#folder, name), work);
  }
}

/** The staging folders that killed or failed runs left here. */
export function abandonedStaging(folder: string): string[] {
  return abandonedIn(folder, STAGING_PREFIX);
}

/** Removes each folder that one of these names lies in, if it holds nothing. */
export function removeEmptyFolders(folder: string, names: readonly string[]): void {
  for (const below of new Set(names.map((name) => dirname(name)))) {
    if (below !== '.') ifPossible(() => rmdirSync(join(folder, below)));
  }
}

/** Runs `work` while no other run swaps files in this folder. False if the wait was too long. */
export async function whileLocked(folder: string, work: () => void): Promise<boolean> {
  const lock = join(folder, LOCK);
  for (let attempt = 1; !takeLock(lock); attempt++) {
    if (attempt === LOCK_TRIES) return false;
    if (onFile(lock, () => isHeld(lock, attempt))) await sleep(LOCK_WAIT_MS);
    else onFile(lock, () => rmSync(lock, { force: true }));
  }
  try {
    work();
    return true;
  } finally {
    discard(lock);
  }
}

function takeLock(lock: string): boolean {
  try {
    onFile(dirname(lock), () => writeFileSync(lock, THIS_THREAD, { flag: 'wx' }));
    return true;
  } catch (error) {
    if (error instanceof FileError && error.code === 'EEXIST') return false;
    throw error;
  }
}

function isHeld(lock: string, attempt: number): boolean {
  const stats = lstatSync(lock, { throwIfNoEntry: false });
  // One that is gone may be taken again at any moment, so it is not for us to remove.
  if (!stats) return true;
  if (!stats.isFile() || Date.now() - stats.mtimeMs > LOCK_LIFE_MS) return false;
  const holder = ifPossible(() => readFileSync(lock, 'utf8'));
  // An empty lock is given a moment, since its maker may be about to fill it.
  return holder === undefined || (holder === '' && attempt === 1) || isAnotherLiveRun(holder);
}
