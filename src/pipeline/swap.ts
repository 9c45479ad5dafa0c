import { lstatSync, mkdirSync, readdirSync, readFileSync, renameSync, rmSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';

/** A staging folder's name goes on with its process id, which tells a live run's from a killed one's. */
export const STAGING_PREFIX = '.cutsheet-staging-';

const LOCK = '.cutsheet-lock';
const LOCK_TRIES = 50;
const LOCK_WAIT_MS = 100;

/**
 * Moves `staging/new/NAME` over each name and takes away the stale ones. It never yields, so no signal handler runs
 * halfway; if one move fails, those before it are undone.
 */
export function swapIn(folder: string, staging: string, names: readonly string[], stale: readonly string[]): void {
  const moves: [from: string, to: string][] = [];
  const move = (from: string, to: string): void => {
    mkdirSync(dirname(to), { recursive: true });
    renameSync(from, to);
    moves.push([from, to]);
  };
  const setAside = (name: string): void => {
    const existing = lstatSync(join(folder, name), { throwIfNoEntry: false });
    if (existing && !existing.isDirectory()) move(join(folder, name), join(staging, 'old', name));
  };
  try {
    for (const name of names) {
      setAside(name);
      move(join(staging, 'new', name), join(folder, name));
    }
    for (const name of stale) setAside(name);
  } catch (error) {
    for (const [from, to] of moves.reverse()) renameSync(to, from);
    throw error;
  }
}

/** Runs `work` while no other process swaps files in this folder. False if the wait was too long. */
export async function whileLocked(folder: string, work: () => void): Promise<boolean> {
  const lock = join(folder, LOCK);
  for (let attempt = 1; !takeLock(lock); attempt++) {
    if (attempt === LOCK_TRIES) return false;
    await sleep(LOCK_WAIT_MS);
    if (!isRunning(ownerOf(lock))) rmSync(lock, { force: true });
  }
  try {
    work();
    return true;
  } finally {
    rmSync(lock, { force: true });
  }
}

/** Removes what a killed run left behind. */
export function clearAbandoned(folder: string): void {
  for (const name of readdirSync(folder)) {
    const isAbandoned =
      name.startsWith(STAGING_PREFIX) && !isRunning(Number.parseInt(name.slice(STAGING_PREFIX.length), 10));
    if (isAbandoned) rmSync(join(folder, name), { recursive: true, force: true });
  }
}

function takeLock(lock: string): boolean {
  try {
    writeFileSync(lock, String(process.pid), { flag: 'wx' });
    return true;
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code === 'EEXIST') return false;
    throw error;
  }
}

function ownerOf(lock: string): number {
  const isFile = lstatSync(lock, { throwIfNoEntry: false })?.isFile();
  return isFile ? Number(readFileSync(lock, 'utf8')) : 0;
}

function isRunning(pid: number): boolean {
  try {
    return pid > 0 && process.kill(pid, 0);
  } catch (error) {
    return (error as NodeJS.ErrnoException).code === 'EPERM';
  }
}
