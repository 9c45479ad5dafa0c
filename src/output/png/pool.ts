import { availableParallelism } from 'node:os';
import type { Tinypool } from 'tinypool';
import { workerScript } from '../../source/package.ts';
import type { RasterJob, RasterReply } from './job.ts';

/** Longer than the pause between two drawings of one run. */
const IDLE_MILLISECONDS = 60_000;

/** Child processes that draw SVGs, one to a core, each started when first needed. They end when this process does. */
export class RasterPool {
  readonly size: number;
  readonly #script: string;
  #pool?: Promise<Tinypool>;

  constructor(size = availableParallelism(), script = workerScript('raster')) {
    this.size = size;
    this.#script = script;
  }

  /** Rejects with a reason fit to show where the drawing fails or its process dies. Other jobs carry on. */
  async draw(job: RasterJob): Promise<Uint8Array> {
    this.#pool ??= this.#start();
    const pool = await this.#pool;
    const reply: RasterReply = await pool.run(job).catch(() => {
      this.#onDeath(pool);
      throw new Error('the process that drew it died');
    });
    if (reply.isSpent) await held(pool).recycleWorkers();
    if ('fault' in reply) throw new Error(reply.fault);
    return reply.bytes;
  }

  /** Resolves once no child is left. */
  async close(): Promise<void> {
    const pool = await this.#pool;
    this.#pool = undefined;
    if (!pool) return;
    // Otherwise a spent child would still be replaced.
    pool.options.minThreads = 0;
    await held(pool).destroy();
  }

  async #start(): Promise<Tinypool> {
    const { Tinypool } = await import('tinypool');
    const pool = new Tinypool({
      runtime: 'child_process',
      filename: this.#script,
      minThreads: 1,
      maxThreads: this.size,
      idleTimeout: IDLE_MILLISECONDS,
      serialization: 'advanced',
      env: process.env as Record<string, string>,
      execArgv: [],
    });
    return pool.on('error', () => this.#onDeath(pool));
  }

  /** tinypool replaces a dead child, unless children die as they start. Then the waiting jobs would wait for ever. */
  #onDeath(pool: Tinypool): void {
    if (pool.threads.length > 0) return;
    this.#pool = undefined;
    pool.cancelPendingTasks();
  }
}

/** An idle child does not keep Node running, which would otherwise exit in mid-run while a slow one is ending. */
function held(pool: Tinypool): Tinypool {
  for (const child of pool.threads) child.ref?.();
  return pool;
}
