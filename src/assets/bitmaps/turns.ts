import { availableParallelism } from 'node:os';
import { LIMITS } from '../../diagnostics/limits.ts';

/** Node runs four native jobs at once. One beyond the cores keeps them busy while a file is being read. */
export const MOST_AT_ONCE = Math.min(4, availableParallelism() + 1);

const queue: { readonly pixels: number; readonly start: () => void }[] = [];
const inHand = { jobs: 0, pixels: 0 };

/** Runs jobs in order, a few at once, and together never on more pixels than the largest picture may have. */
export async function inTurn<T>(pixels: number, job: () => Promise<T>): Promise<T> {
  await new Promise<void>((start) => {
    queue.push({ pixels, start });
    startNext();
  });
  try {
    return await job();
  } finally {
    inHand.jobs -= 1;
    inHand.pixels -= pixels;
    startNext();
  }
}

function startNext(): void {
  for (let [next] = queue; next; [next] = queue) {
    if (inHand.jobs >= MOST_AT_ONCE || inHand.pixels + next.pixels > LIMITS.imagePixels.most) return;
    queue.shift();
    inHand.jobs += 1;
    inHand.pixels += next.pixels;
    next.start();
  }
}
