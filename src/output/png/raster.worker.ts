// resvg can abort its whole process, so it runs only here, in a child.
import { closeSync, openSync } from 'node:fs';
import { devNull } from 'node:os';
import { LIMITS, overLimit } from '../../diagnostics/limits.ts';
import { encodePixels } from './encode.ts';
import type { RasterJob, RasterReply } from './job.ts';

const MOST_RESIDENT_BYTES = 300 * 2 ** 20;

/** Drawing runs on another thread, so that this one hears at once when the parent is gone. */
async function draw({ svg, opaque, dpi, raw }: RasterJob): Promise<Uint8Array> {
  const { renderAsync } = await import('@resvg/resvg-js');
  const background = opaque ? 'white' : undefined;
  const { width, height, pixels } = await renderAsync(svg, {
    font: { loadSystemFonts: false },
    logLevel: 'off',
    background,
  });
  return raw ? pixels : encodePixels({ width, height, data: pixels }, !opaque, dpi);
}

// tinypool shows the user this process's standard error, where resvg writes a Rust panic as it aborts.
closeSync(2);
openSync(devNull, 'w');

// A plain exit would wait for the drawing thread.
process.on('disconnect', () => process.kill(process.pid, 'SIGKILL'));

export default async function reply(job: RasterJob): Promise<RasterReply> {
  let timer: NodeJS.Timeout | undefined;
  const tooLate = new Promise<RasterReply>((resolve) => {
    const fault = overLimit('it', 'drawingSeconds');
    timer = setTimeout(resolve, LIMITS.drawingSeconds.most * 1000, { fault, isSpent: true });
  });
  const drawn = draw(job)
    .then(
      (bytes) => ({ bytes }),
      (error: Error) => ({ fault: error.message }),
    )
    .then((outcome) => ({ ...outcome, isSpent: process.memoryUsage.rss() > MOST_RESIDENT_BYTES }));
  return Promise.race([drawn, tooLate]).finally(() => clearTimeout(timer));
}
