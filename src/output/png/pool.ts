import { type ChildProcess, fork } from 'node:child_process';
import { availableParallelism } from 'node:os';
import { LIMITS, overLimit } from '../../diagnostics/limits.ts';
import { workerScript } from '../../source/package.ts';
import type { RasterJob, RasterReply } from './job.ts';

interface Task {
  readonly job: RasterJob;
  readonly resolve: (bytes: Uint8Array) => void;
  readonly reject: (error: Error) => void;
}

/** Child processes that draw SVGs, one to a core, each started when first needed. They end when this process does. */
export class RasterPool {
  readonly size: number;
  readonly #waiting: Task[] = [];
  readonly #idle: ChildProcess[] = [];
  /** Each living child, and its end. */
  readonly #children = new Map<ChildProcess, Promise<void>>();

  constructor(size = availableParallelism()) {
    this.size = size;
  }

  /** Rejects with a reason fit to show where the drawing fails or its process dies. Other jobs carry on. */
  draw(job: RasterJob): Promise<Uint8Array> {
    return new Promise((resolve, reject) => {
      this.#waiting.push({ job, resolve, reject });
      this.#dispatch();
    });
  }

  /** Resolves once no child is left. */
  async close(): Promise<void> {
    for (const task of this.#waiting.splice(0)) task.reject(new Error('the work was stopped'));
    for (const child of this.#children.keys()) child.kill('SIGKILL');
    await Promise.all(this.#children.values());
  }

  #dispatch(): void {
    while (this.#idle.length > 0 || this.#children.size < this.size) {
      const task = this.#waiting.shift();
      if (!task) return;
      this.#run(this.#idle.pop() ?? this.#start(), task);
    }
  }

  #start(): ChildProcess {
    const child = fork(workerScript('raster'), {
      execArgv: [],
      serialization: 'advanced',
      stdio: ['ignore', 'ignore', 'ignore', 'ipc'],
    });
    const ended = new Promise<void>((resolve) => {
      const forget = (): void => {
        if (this.#idle.includes(child)) this.#idle.splice(this.#idle.indexOf(child), 1);
        this.#children.delete(child);
        resolve();
        this.#dispatch();
      };
      child.on('exit', forget).on('error', forget);
    });
    this.#children.set(child, ended);
    return child;
  }

  #run(child: ChildProcess, { job, resolve, reject }: Task): void {
    const fail = (reason: string): void => {
      release();
      child.kill('SIGKILL');
      reject(new Error(reason));
    };
    const onExit = (code: number | null, signal: string | null): void =>
      fail(`the process that drew it died (${signal ?? `exit status ${code}`})`);
    const onError = (error: Error): void => fail(`the process that draws it could not run (${error.message})`);
    const onReply = (reply: RasterReply): void => {
      release();
      if (reply.isBloated) child.kill('SIGKILL');
      else this.#idle.push(child);
      this.#dispatch();
      if ('bytes' in reply) resolve(reply.bytes);
      else reject(new Error(reply.fault));
    };
    const timer = setTimeout(() => fail(overLimit('it', 'drawingSeconds')), LIMITS.drawingSeconds.most * 1000);
    const release = (): void => {
      clearTimeout(timer);
      child.off('exit', onExit).off('error', onError).off('message', onReply);
    };
    child.on('exit', onExit).on('error', onError).on('message', onReply);
    // A child that cannot take the job has died, which its exit reports.
    child.send?.(job, () => {});
  }
}
