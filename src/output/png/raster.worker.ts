// resvg can abort its whole process, so it runs only here, in a child.
import { renderAsync } from '@resvg/resvg-js';
import { encodePixels } from './encode.ts';
import type { RasterJob, RasterReply } from './job.ts';

const MOST_RESIDENT_BYTES = 300 * 2 ** 20;

/** Drawing runs on another thread, so that this one hears at once when the parent is gone. */
async function draw({ svg, opaque, dpi, raw }: RasterJob): Promise<Uint8Array> {
  const background = opaque ? 'white' : undefined;
  const { width, height, pixels } = await renderAsync(svg, {
    font: { loadSystemFonts: false },
    logLevel: 'off',
    background,
  });
  return raw ? pixels : encodePixels({ width, height, data: pixels }, !opaque, dpi);
}

// A plain exit would wait for the drawing thread.
process.on('disconnect', () => process.kill(process.pid, 'SIGKILL'));

process.on('message', async (job: RasterJob) => {
  const outcome = await draw(job).then(
    (bytes) => ({ bytes }),
    (error: Error) => ({ fault: error.message }),
  );
  const reply: RasterReply = { ...outcome, isBloated: process.memoryUsage.rss() > MOST_RESIDENT_BYTES };
  process.send?.(reply);
});
