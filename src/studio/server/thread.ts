import { Worker } from 'node:worker_threads';
import type { OnProgress, Progress } from '../../pipeline/progress.ts';
import { workerScript } from '../../source/package.ts';
import type { Place } from './changes.ts';
import type { TASKS } from './tasks.ts';
import type { Workspace } from './workspace.ts';

type Tasks = typeof TASKS;

export interface TaskOrder {
  readonly id: number;
  readonly task: keyof Tasks;
  readonly request: unknown;
  readonly place: Place;
  readonly revision: string;
  /** Set to 1, it ends the task at its next report of progress. Shared, since a busy thread reads no messages. */
  readonly dropped: Int32Array;
}

export type Answer = { readonly id: number } & (
  | { readonly progress: Progress }
  | { readonly reply: unknown; readonly sources: readonly string[] }
  | { readonly error: unknown }
);

interface Waiter {
  resolve(reply: unknown): void;
  reject(error: unknown): void;
  readonly onProgress?: OnProgress;
}

/** Runs tasks on a worker thread, which starts when first needed and again if it stops. */
export class Thread {
  #worker?: Worker;
  readonly #waiters = new Map<number, Waiter>();
  #nextId = 0;

  constructor(private readonly workspace: Workspace) {}

  async run<Name extends keyof Tasks>(
    task: Name,
    request: Parameters<Tasks[Name]>[0],
    { onProgress, signal }: { onProgress?: OnProgress; signal?: AbortSignal } = {},
  ): Promise<Awaited<ReturnType<Tasks[Name]>>> {
    const dropped = new Int32Array(new SharedArrayBuffer(4));
    signal?.addEventListener('abort', () => Atomics.store(dropped, 0, 1));
    const { place, snapshot } = await this.workspace.state;
    const id = this.#nextId++;
    const reply = await new Promise((resolve, reject) => {
      this.#waiters.set(id, { resolve, reject, onProgress });
      this.#worker ??= this.#start();
      this.#worker.postMessage({ id, task, request, place, revision: snapshot.revision, dropped } satisfies TaskOrder);
    });
    return reply as Awaited<ReturnType<Tasks[Name]>>;
  }

  stop(reason: unknown): void {
    this.#worker
      ?.removeAllListeners()
      .on('error', () => {})
      .terminate();
    this.#worker = undefined;
    for (const { reject } of this.#waiters.values()) reject(reason);
    this.#waiters.clear();
  }

  #start(): Worker {
    return new Worker(workerScript('studio'))
      .on('message', (answer: Answer) => this.#receive(answer))
      .on('error', (error) => this.stop(error))
      .on('exit', () => this.stop(new Error('a worker stopped; the machine may be short of memory')));
  }

  #receive(answer: Answer): void {
    const waiter = this.#waiters.get(answer.id);
    if ('progress' in answer) {
      waiter?.onProgress?.(answer.progress);
      return;
    }
    this.#waiters.delete(answer.id);
    if ('error' in answer) {
      waiter?.reject(answer.error);
      return;
    }
    this.workspace.watch(answer.sources);
    waiter?.resolve(answer.reply);
  }
}
