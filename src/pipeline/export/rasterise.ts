import type { Problems } from '../../diagnostics/problems.ts';
import type { Piece } from '../../face/face.ts';
import type { RasterJob } from '../../output/png/job.ts';
import { RasterPool } from '../../output/png/pool.ts';
import type { OnProgress } from '../progress.ts';

/** One face to turn into pixels. */
export interface Shot {
  readonly piece: Piece;
  /** Such as `front`. */
  readonly side: string;
  /** Called only when a process is nearly free, so that few SVGs are held at once. */
  job(): Promise<RasterJob>;
  /** Called in the order of the shots. */
  keep(bytes: Uint8Array): Promise<void> | void;
}

/** Enough to keep a process busy while an earlier, slower face is awaited. */
const SHOTS_PER_PROCESS = 3;

/** Draws on every core. It stops at the first face that fails, and names it. */
export async function rasterise(
  shots: readonly Shot[],
  onProgress: OnProgress | undefined,
  problems: Problems,
): Promise<void> {
  const pool = new RasterPool();
  const running: Promise<Uint8Array | Error>[] = [];
  let isOver = false;
  async function outcomeOf(shot: Shot): Promise<Uint8Array | Error> {
    const job = await shot.job();
    // Drawing would start the closed pool again.
    return isOver ? new Uint8Array() : pool.draw(job).catch((error: Error) => error);
  }
  try {
    for (const [index, { piece, side, keep }] of shots.entries()) {
      onProgress?.({ step: 'drawing faces', done: index, total: shots.length });
      for (const shot of shots.slice(index + running.length, index + pool.size * SHOTS_PER_PROCESS)) {
        running.push(outcomeOf(shot));
      }
      const outcome = await running.shift();
      if (problems.hasErrors) return;
      if (outcome instanceof Uint8Array) await keep(outcome);
      else {
        const { component, row } = piece;
        const message = `cannot draw the ${side} of \`${row.name}\` (${component.key}/${row.id}): ${outcome?.message}`;
        const hint = 'run this again; if the same face fails, simplify its art, shadows and filters';
        return problems.error('raster-failed', row.span, message, { hint });
      }
    }
  } finally {
    isOver = true;
    await pool.close();
  }
}
