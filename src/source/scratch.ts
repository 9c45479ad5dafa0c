// A temporary file or folder is named after the thread that made it, which tells a live run's from a killed one's.
import { randomBytes } from 'node:crypto';
import { readdirSync, rmSync } from 'node:fs';
import { basename, join } from 'node:path';
import { threadId } from 'node:worker_threads';
import { ifPossible, onFile } from './system-errors.ts';

export const THIS_THREAD = `${process.pid}-${threadId}-`;

const namesInUse = new Set<string>();

/** A new name in the folder. It is in use until it is given to `discard` or `abandon`. */
export function scratchPath(folder: string, prefix: string): string {
  const name = prefix + THIS_THREAD + randomBytes(4).toString('hex');
  namesInUse.add(name);
  return join(folder, name);
}

/** Leaves it for a later run to remove. */
export function abandon(path: string): void {
  namesInUse.delete(basename(path));
}

/** Removes it if that can be done. If not, a later run will. */
export function discard(path: string): void {
  abandon(path);
  ifPossible(() => onFile(path, () => rmSync(path, { recursive: true, force: true })));
}

/** The paths that earlier runs left in the folder. */
export function abandonedIn(folder: string, prefix: string): string[] {
  return (ifPossible(() => readdirSync(folder)) ?? [])
    .filter((name) => name.startsWith(prefix) && /^\d+-\w/.test(name.slice(prefix.length)))
    .filter((name) => !namesInUse.has(name) && !isAnotherLiveRun(name.slice(prefix.length)))
    .map((name) => join(folder, name));
}

/** Of text that starts as `THIS_THREAD` does. In a container, a killed run often had this very process id. */
export function isAnotherLiveRun(maker: string): boolean {
  const pid = Number.parseInt(maker, 10);
  try {
    return !maker.startsWith(THIS_THREAD) && pid > 0 && process.kill(pid, 0);
  } catch (error) {
    return (error as NodeJS.ErrnoException).code === 'EPERM';
  }
}
