import { workerScript } from '../../source/package.ts';
import type { FontBytes } from './job.ts';

export interface WorkerRequest {
  /** A `LayoutJob` as JSON. The answer is its `resultText`. */
  readonly job: string;
  /** Its fonts by id, in memory that all threads share. */
  readonly fonts: ReadonlyMap<string, SharedArrayBuffer>;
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

/** Enough that a thread never waits for this one, and few enough that all finish together. */
const TASKS_AHEAD = 16;
const HEAP_LIMITS = { maxOldGenerationSizeMb: 400, maxYoungGenerationSizeMb: 24 };

/** Lays the tasks out on threads, which all stop when one dies. They are gone when it returns. */
export async function layOutOnThreads<T extends Task>(
  tasks: readonly T[],
  threadCount: number,
  fontBytes: FontBytes,
  onResult: (task: T, result: string) => void,
  script = workerScript('layout'),
): Promise<Death<T> | undefined> {
  const { Tinypool } = await import('tinypool');
  const pool = new Tinypool({
    filename: script,
    minThreads: threadCount,
    maxThreads: threadCount,
    concurrentTasksPerWorker: TASKS_AHEAD,
    resourceLimits: HEAP_LIMITS,
    execArgv: [],
    useAtomics: false,
  });
  // A thread that dies with no task in hand loses nothing, and one that has any fails them.
  pool.on('error', () => {});
  // tinypool hears of a thread's error, but would wait for ever for one that just ends.
  let isOver = false;
  for (const thread of pool.threads) {
    thread.once('exit', (status) => isOver || thread.emit('error', new Error(`it exited with status ${status}`)));
  }
  const shared = new Map<string, SharedArrayBuffer>();
  for (const id of new Set(tasks.flatMap(({ fontIds }) => fontIds))) shared.set(id, sharedCopy(fontBytes(id)));
  try {
    return await new Promise((resolve, reject) => {
      const answers = tasks.map((task) => {
        const fonts = new Map([...shared].filter(([id]) => task.fontIds.includes(id)));
        return pool.run({ job: task.job, fonts } satisfies WorkerRequest).then(
          (result: string) => onResult(task, result),
          (error: Error) => resolve({ task, reason: error.message }),
        );
      });
      Promise.all(answers).then(() => resolve(undefined), reject);
    });
  } finally {
    isOver = true;
    await pool.destroy();
  }
}

function sharedCopy(bytes: Uint8Array): SharedArrayBuffer {
  const copy = new SharedArrayBuffer(bytes.length);
  new Uint8Array(copy).set(bytes);
  return copy;
}
