import { fork } from 'node:child_process';
import { once } from 'node:events';
import { join } from 'node:path';
import { setImmediate } from 'node:timers/promises';
import { pathToFileURL } from 'node:url';
import { PNG } from 'pngjs';
import { expect, test, vi } from 'vitest';
import { RasterPool } from '../../../src/output/png/pool.ts';
import { workerScript } from '../../../src/source/package.ts';
import { folderWith } from '../../support/folder.ts';

const svg = (body: string, side = 4) =>
  `<svg xmlns="http://www.w3.org/2000/svg" width="${side}" height="${side}">${body}</svg>`;
const HALF_RED = svg('<rect width="4" height="4" fill="red" fill-opacity=".5"/>');
const SLOW = svg(
  '<filter id="f"><feTurbulence baseFrequency=".1" numOctaves="100000"/></filter><rect width="900" height="900" filter="url(#f)"/>',
  900,
);

test('a PNG keeps straight alpha or lies on white, and records its resolution', async () => {
  const pool = new RasterPool(1);
  const [clear, opaque] = await Promise.all([
    pool.draw({ svg: HALF_RED }),
    pool.draw({ svg: HALF_RED, opaque: true, dpi: 300 }),
  ]);
  await pool.close();
  expect([...PNG.sync.read(Buffer.from(clear)).data.subarray(-4)]).toEqual([255, 0, 0, 128]);
  expect(PNG.sync.read(Buffer.from(opaque))).toMatchObject({ alpha: false, width: 4 });
  expect(Buffer.from(opaque).toString('hex')).toContain(`${Buffer.from('pHYs').toString('hex')}00002e2300002e2301`);
});

/** A stand-in for the worker, which answers with its process id. */
const standIn = (start = '') =>
  join(
    folderWith({
      'worker.mjs': `${start}; export default ({ svg }) => svg === 'fatal'
        ? process.kill(process.pid, 'SIGKILL')
        : { bytes: Uint32Array.of(process.pid), isSpent: svg === 'large' };`,
    }),
    'worker.mjs',
  );

function isAlive(pid: number) {
  try {
    return process.kill(pid, 0);
  } catch {
    return false;
  }
}

test('a drawing that fails gives the reason, and the next is drawn', async () => {
  const pool = new RasterPool(1);
  await expect(pool.draw({ svg: '<svg' })).rejects.toThrow(/SVG/);
  expect(await pool.draw({ svg: HALF_RED, raw: true })).toHaveLength(64);
  await pool.close();
});

test('a dead process fails its own job only, a grown one is replaced, and closing leaves none', async () => {
  const pool = new RasterPool(1, standIn());
  const [dead, next] = await Promise.allSettled(['fatal', 'small'].map((text) => pool.draw({ svg: text })));
  expect([dead.reason.message, next.status]).toEqual([expect.stringContaining('died'), 'fulfilled']);
  const [grown] = await pool.draw({ svg: 'large' });
  const [fresh] = await pool.draw({ svg: 'small' });
  expect([grown, fresh].map(isAlive)).toEqual([false, true]);
  await pool.close();
  expect(isAlive(fresh)).toBe(false);
});

test('Node is kept running while a child is ending', async () => {
  const holding = () => process.getActiveResourcesInfo().filter((name) => name === 'ProcessWrap').length;
  const pool = new RasterPool(1, standIn(`process.on('SIGTERM', () => setTimeout(process.exit, 50))`));
  await pool.draw({ svg: 'small' });
  const [idle, closed] = [holding(), pool.close()];
  await setImmediate();
  expect(holding()).toBe(idle + 1);
  await closed;
});

test('resvg aborts in silence, and the next job is drawn', async () => {
  const written = vi.spyOn(process.stderr, 'write');
  const pool = new RasterPool(1);
  const outside = svg('<g opacity=".5"><rect x="5000" y="5000" width="10" height="10"/></g>');
  await expect(pool.draw({ svg: outside })).rejects.toThrow('died');
  expect(await pool.draw({ svg: HALF_RED, raw: true })).toHaveLength(64);
  await pool.close();
  if (process.platform !== 'win32') expect(written).not.toHaveBeenCalled();
});

test('every job fails, and none waits for ever, where no process can start', async () => {
  const pool = new RasterPool(2, standIn('process.exit(1)'));
  const outcomes = await Promise.allSettled([1, 2, 3, 4, 5].map(() => pool.draw({ svg: 'small' })));
  expect(outcomes.map(({ status }) => status)).toEqual(Array(5).fill('rejected'));
  await pool.close();
});

test('a process ends in the middle of a drawing once its parent is gone', async () => {
  const script = `import draw from ${JSON.stringify(pathToFileURL(workerScript('raster')))};
    draw(${JSON.stringify({ svg: SLOW })}); process.send('begun');`;
  const child = fork(join(folderWith({ 'child.mjs': script }), 'child.mjs'), { execArgv: [] });
  await once(child, 'message');
  child.disconnect();
  await once(child, 'exit');
  expect(child.signalCode ?? child.exitCode).toBeTruthy();
});
