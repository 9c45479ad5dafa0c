import { Worker } from 'node:worker_threads';
import { workerScript } from '../../source/package.ts';
import type { FontBytes } from './job.ts';

export interface WorkerRequest {
  /** A `LayoutJob` as JSON. The answer is its `resultText`. */
  readonly job: string;
  /** Those of its fonts that this worker has not had yet. */
  readonly fonts: readonly (readonly [id: string, bytes: Uint8Array])[];
}

export interface Task {
  readonly job: string;
  readonly fontIds: readonly string[];
}

/** Why the work stopped, and the task that was in hand. */
export interface Death<T> {
  readonly task: T;
  readonly reason: string;
}

interface Thread<T> {
  readonly worker: Worker;
  readonly inHand: T[];
  readonly fonts: Set<string>;
}

/** While the main thread is making tasks it hears no answers, so a thread is given plenty to go on with. */
const TASKS_AT_FIRST = 150;
/** After that it is given few, so that all threads finish together. */
const TASKS_AHEAD = 8;
const HEAP_LIMITS = { maxOldGenerationSizeMb: 400, maxYoungGenerationSizeMb: 24 };

/** Threads that lay tasks out. They all stop when one dies. */
export class Pool<T extends Task> {
  readonly #fontBytes: FontBytes;
  readonly #onResult: (task: T, result: string) => void;
  readonly #script: string;
  readonly #threads: Thread<T>[] = [];
  readonly #waiting: T[] = [];
  #death?: Death<T>;
  #onChange = (): void => {};

  constructor(fontBytes: FontBytes, onResult: (task: T, result: string) => void, script = workerScript('layout')) {
    this.#fontBytes = fontBytes;
    this.#onResult = onResult;
    this.#script = script;
  }

  add(task: T, threadCount: number): void {
    this.#waiting.push(task);
    while (this.#threads.length < threadCount) this.#start();
    const idlest = this.#threads.reduce((a, b) => (b.inHand.length < a.inHand.length ? b : a));
    this.#feed(idlest, TASKS_AT_FIRST);
  }

  /** Waits for every answer. The threads are gone when it returns. */
  async drain(): Promise<Death<T> | undefined> {
    await new Promise<void>((resolve) => {
      this.#onChange = () => {
        if (this.#death || this.#threads.every(({ inHand }) => inHand.length === 0)) resolve();
      };
      this.#onChange();
    });
    const death = this.#death;
    await this.stop();
    return death;
  }

  async stop(): Promise<void> {
    await Promise.all(this.#threads.map(({ worker }) => worker.terminate()));
  }

  #start(): void {
    const worker = new Worker(this.#script, { resourceLimits: HEAP_LIMITS, execArgv: [] });
    const thread: Thread<T> = { worker, inHand: [], fonts: new Set() };
    const die = (reason: string): void => {
      if (thread.inHand[0]) this.#death ??= { task: thread.inHand[0], reason };
      this.#onChange();
    };
    worker.on('error', (error: Error) => die(error.message));
    worker.on('exit', (code) => die(`it exited with status ${code}`));
    worker.on('message', (result: string) => {
      const task = thread.inHand.shift();
      this.#feed(thread, TASKS_AHEAD);
      if (task) this.#onResult(task, result);
      this.#onChange();
    });
    this.#threads.push(thread);
  }

  #feed({ worker, inHand, fonts }: Thread<T>, most: number): void {
    for (const task of this.#waiting.splice(0, Math.max(0, most - inHand.length))) {
      const unsent = task.fontIds.filter((id) => !fonts.has(id));
      for (const id of unsent) fonts.add(id);
      inHand.push(task);
      worker.postMessage({
        job: task.job,
        fonts: unsent.map((id) => [id, this.#fontBytes(id)]),
      } satisfies WorkerRequest);
    }
  }
}
