import { Worker } from 'node:worker_threads';
import { workerScript } from '../../source/package.ts';
import type { FontBytes } from './job.ts';

export interface WorkerRequest {
  /** A `LayoutJob` as JSON. The answer is its `LayoutResult` as JSON. */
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

/** Enough that a worker never waits while the main thread is busy. */
const TASKS_AHEAD = 6;
const HEAP_LIMITS = { maxOldGenerationSizeMb: 400, maxYoungGenerationSizeMb: 24 };

/** Lays tasks out on threads, which are gone when it returns. It stops at the first thread that dies. */
export async function layOutOnThreads<T extends Task>(
  tasks: readonly T[],
  threadCount: number,
  fontBytes: FontBytes,
  onResult: (task: T, result: string) => void,
  script = workerScript('layout'),
): Promise<Death<T> | undefined> {
  const waiting = tasks.values();
  let death: Death<T> | undefined;

  async function work(): Promise<void> {
    const worker = new Worker(script, { resourceLimits: HEAP_LIMITS, execArgv: [] });
    const inHand: T[] = [];
    const sentFonts = new Set<string>();
    function sendNext(): void {
      const task = death ? undefined : waiting.next().value;
      if (!task) return;
      const fonts = task.fontIds.filter((id) => !sentFonts.has(id)).map((id) => [id, fontBytes(id)] as const);
      for (const [id] of fonts) sentFonts.add(id);
      inHand.push(task);
      worker.postMessage({ job: task.job, fonts } satisfies WorkerRequest);
    }
    await new Promise<void>((resolve) => {
      const die = (reason: string): void => {
        if (inHand[0]) death ??= { task: inHand[0], reason };
        resolve();
      };
      worker.on('error', (error: Error) => die(error.message));
      worker.on('exit', (code) => die(`it exited with status ${code}`));
      worker.on('message', (result: string) => {
        const task = inHand.shift();
        sendNext();
        if (task) onResult(task, result);
        if (inHand.length === 0) resolve();
      });
      for (let count = 0; count < TASKS_AHEAD; count++) sendNext();
      if (inHand.length === 0) resolve();
    });
    await worker.terminate();
  }

  await Promise.all(Array.from({ length: threadCount }, work));
  return death;
}
