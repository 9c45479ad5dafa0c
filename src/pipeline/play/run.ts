// Shares a run's games between this thread and others. Each game has its own seed, so the sharing changes nothing.
import { availableParallelism } from 'node:os';
import { setImmediate } from 'node:timers/promises';
import type { Tinypool } from 'tinypool';
import type { Problems } from '../../diagnostics/problems.ts';
import { type Batch, type PlayedBatch, playBatch } from '../../play/batch.ts';
import { addTally, emptyTally, type Tally } from '../../play/report/tally.ts';
import type { Rules } from '../../play/rules.ts';
import { workerScript } from '../../source/package.ts';
import type { OnProgress } from '../progress.ts';
import type { Trial } from './trial.ts';

export interface RunOptions {
  /** Default: one for each core, once the run is seen to be long. */
  readonly threads?: number;
  readonly onProgress?: OnProgress;
  /** Stops the run, which then rejects with the signal's reason. */
  readonly signal?: AbortSignal;
}

const BATCH_MILLISECONDS = 40;
/** What is left must take longer than starting a thread does. */
const WORTH_THREADS_MILLISECONDS = 3_000;
const WARMING_MILLISECONDS = 500;

export async function runGames(
  rules: Rules,
  trial: Trial,
  { games, step, ...run }: Pick<Batch, 'bots' | 'seed'> & { readonly games: number; readonly step: string },
  { threads, onProgress, signal }: RunOptions,
  problems: Problems,
): Promise<Tally | undefined> {
  const total = emptyTally(rules);
  let fault: PlayedBatch['fault'];
  let [next, size] = [0, 1];
  const take = (): Batch | undefined => {
    if (next >= games || fault || signal?.aborted) return undefined;
    const batch = { ...run, from: next, count: Math.min(size, games - next) };
    next += batch.count;
    return batch;
  };
  const gather = (played: PlayedBatch): void => {
    addTally(total, played.tally);
    if (played.fault && played.fault.index < (fault?.index ?? Infinity)) fault = played.fault;
    onProgress?.({ step, done: total.sums.games, total: games });
  };
  const others = (threads ?? availableParallelism()) - 1;
  const helping = new Set<Promise<void>>();
  let pool: Tinypool | undefined;
  /** This thread hears a reply only between its own batches, so each other one is kept a batch ahead. */
  const help = async (workers: Tinypool): Promise<void> => {
    for (let batch = take(); batch; batch = take()) gather((await workers.run(batch)) ?? playBatch(rules, batch));
  };
  const start = performance.now();
  try {
    for (let batch = take(); batch; batch = take()) {
      const before = performance.now();
      gather(playBatch(rules, batch));
      const now = performance.now();
      size = Math.max(1, Math.min(4 * size, Math.round((batch.count * BATCH_MILLISECONDS) / (now - before + 0.01))));
      const left = ((now - before) / batch.count) * (games - next);
      const isLong = now - start > WARMING_MILLISECONDS && left > WORTH_THREADS_MILLISECONDS;
      if (!pool && others > 0 && (isLong || threads !== undefined)) {
        const { Tinypool } = await import('tinypool');
        pool = new Tinypool({
          filename: workerScript('play'),
          minThreads: others,
          maxThreads: others,
          workerData: trial,
          execArgv: [],
        });
        for (let lane = 0; lane < 2 * others; lane++) helping.add(help(pool));
      }
      await setImmediate();
    }
    await Promise.all(helping);
  } finally {
    await pool?.destroy();
  }
  signal?.throwIfAborted();
  for (const diagnostic of fault?.diagnostics ?? []) problems.add(diagnostic);
  return fault ? undefined : total;
}
