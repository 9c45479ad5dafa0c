import { availableParallelism } from 'node:os';
import { setImmediate } from 'node:timers/promises';
import type { FaceOptions } from '../face.ts';
import { LayoutCache } from './cache.ts';
import type { FontBytes } from './job.ts';
import { type Death, layOutOnThreads, type Task } from './pool.ts';

export interface KeyedTask extends Task {
  /** The hash of the job. */
  readonly key: string;
}

/** A thread takes about as long to start as this many faces take to lay out. */
const FACES_PER_THREAD = 80;
const MOST_THREADS = 4;

/** Gives each task's `LayoutResult` as JSON: from the cache, this thread or workers, which all give the same text. */
export async function runTasks<T extends KeyedTask>(
  tasks: readonly T[],
  fontBytes: FontBytes,
  { cache: usesCache, onProgress }: FaceOptions,
  onResult: (task: T, result: string) => void,
): Promise<Death<T> | undefined> {
  const cache = usesCache && tasks.length > 0 ? new LayoutCache() : undefined;
  let done = 0;
  function deliver(task: T, result: string): void {
    onResult(task, result);
    done += 1;
    onProgress?.(done, tasks.length);
  }
  function keep(task: T, result: string): void {
    cache?.write(task.key, result);
    deliver(task, result);
  }

  const missed = tasks.filter((task) => {
    const result = cache?.read(task.key);
    if (result !== undefined) deliver(task, result);
    return result === undefined;
  });
  const threadCount = Math.min(availableParallelism(), MOST_THREADS, Math.floor(missed.length / FACES_PER_THREAD));
  try {
    if (missed.length >= 2 * FACES_PER_THREAD) return await layOutOnThreads(missed, threadCount, fontBytes, keep);
    for (const task of missed) {
      const { layOut } = await import('./lay-out.ts');
      keep(task, JSON.stringify(await layOut(JSON.parse(task.job), fontBytes)));
      // Lets a signal be handled, and a server answer, between faces.
      await setImmediate();
    }
    return undefined;
  } finally {
    cache?.close();
  }
}
