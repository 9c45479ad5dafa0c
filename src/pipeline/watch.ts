import { statSync } from 'node:fs';
import { setTimeout as sleep } from 'node:timers/promises';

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

function stateOf(path: string): { changedAt: number; size: number; inode: number } | undefined {
  try {
    const stats = statSync(path);
    return stats.isFile() ? { changedAt: stats.ctimeMs, size: stats.size, inode: stats.ino } : undefined;
  } catch {
    return undefined;
  }
}
