import { availableParallelism } from 'node:os';
import { setImmediate } from 'node:timers/promises';
import { Cache } from '../../source/cache.ts';
import type { FaceOptions } from '../face.ts';
import type { FontBytes } from './job.ts';
import { type Death, layOutOnThreads, type Task } from './pool.ts';
import { resultText } from './result-text.ts';

export interface KeyedTask extends Task {
  /** The hash of the job. */
  readonly key: string;
}

/** Fewer faces than this are laid out sooner on the main thread. */
const FACES_PER_THREAD = 150;
/** While a thread warms up, V8's compiler keeps a second core busy. Only a long job pays for doing without that one. */
const FACES_PER_CROWDED_THREAD = 300;
const MOST_THREADS = 4;

function threadsFor(faces: number, cores: number): number {
  const roomy = Math.min(Math.ceil(cores / 2), Math.floor(faces / FACES_PER_THREAD));
  const crowded = Math.min(cores, Math.floor(faces / FACES_PER_CROWDED_THREAD));
  return Math.min(MOST_THREADS, Math.max(roomy, crowded));
}

/** Gets each task's `resultText`: from the cache, this thread or workers, which all give the same text. */
export class LayoutQueue<T extends KeyedTask> {
  readonly #fontBytes: FontBytes;
  readonly #onResult: (task: T, result: string) => void;
  readonly #onProgress: FaceOptions['onProgress'];
  readonly #cache?: Cache;
  /** The tasks that the cache does not hold. */
  readonly #missed: T[] = [];
  #added = 0;
  #done = 0;

  constructor(fontBytes: FontBytes, { cache, onProgress }: FaceOptions, onResult: (task: T, result: string) => void) {
    this.#fontBytes = fontBytes;
    this.#onResult = onResult;
    this.#onProgress = onProgress;
    this.#cache = cache ? new Cache() : undefined;
  }

  add(task: T): void {
    this.#added += 1;
    const known = this.#cache?.read(task.key);
    if (known !== undefined) {
      this.#done += 1;
      this.#onResult(task, known);
      return;
    }
    this.#missed.push(task);
  }

  async finish(): Promise<Death<T> | undefined> {
    if (this.#done > 0) this.#onProgress?.(this.#done, this.#added);
    const threadCount = threadsFor(this.#missed.length, availableParallelism());
    if (threadCount > 0) {
      return layOutOnThreads(this.#missed, threadCount, this.#fontBytes, (task, result) => this.#keep(task, result));
    }
    for (const task of this.#missed) {
      const { layOut } = await import('./lay-out.ts');
      this.#keep(task, resultText(await layOut(JSON.parse(task.job), this.#fontBytes)));
      // Lets a signal be handled, and a server answer, between faces.
      await setImmediate();
    }
    return undefined;
  }

  close(): void {
    this.#cache?.close();
  }

  #keep(task: T, result: string): void {
    this.#cache?.write(task.key, result);
    this.#onResult(task, result);
    this.#done += 1;
    this.#onProgress?.(this.#done, this.#added);
  }
}
