import { statSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { picturesByDeck } from '../game/rows/picture-folder.ts';
import { openFiles } from '../source/open-files.ts';

const POLL_MS = 150;
/** Keeps a game of thousands of pictures from using a core just to be watched. */
const POLL_MS_PER_FILE = 0.5;

/**
 * Resolves once one of these files has been changed, made or removed since `since`, and has then been left alone for
 * a moment. Asking the disk about just the files that a run read is proof against rename-style saves, missing folders
 * and network drives, and cannot be set off by the run's own output.
 */
export async function changeIn(paths: readonly string[], since: number, signal?: AbortSignal): Promise<void> {
  const pause = (): Promise<void> => sleep(POLL_MS + POLL_MS_PER_FILE * paths.length, undefined, { signal });
  const snapshot = (): string => JSON.stringify(paths.map(stateOf));
  let seen = snapshot();
  let hasChanged = paths.some((path) => {
    const changedAt = stateOf(path)?.changedAt ?? 0;
    return changedAt >= since && changedAt <= Date.now() + 1;
  });
  for (;;) {
    await pause();
    const now = snapshot();
    if (hasChanged && now === seen) return;
    hasChanged ||= now !== seen;
    seen = now;
  }
}

type State = { changedAt: number } & ({ size: number; inode: number } | { names: string[] });

function stateOf(path: string): State | undefined {
  try {
    const stats = statSync(path);
    if (stats.isDirectory()) return picturesIn(path);
    return stats.isFile() ? { changedAt: stats.ctimeMs, size: stats.size, inode: stats.ino } : undefined;
  } catch {
    return undefined;
  }
}

/** A folder is read only for its pictures, so what a run writes into it is no change. */
function picturesIn(folder: string): State {
  const names = [...picturesByDeck(openFiles(folder), '').values()].flat();
  const changedAt = names.reduce((last, name) => Math.max(last, statSync(join(folder, name)).ctimeMs), 0);
  return { changedAt, names };
}
