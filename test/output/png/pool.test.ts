import * as childProcess from 'node:child_process';
import { once } from 'node:events';
import { PNG } from 'pngjs';
import { expect, test, vi } from 'vitest';
import { chunksOf } from '../../../src/output/png/chunks.ts';
import { RasterPool } from '../../../src/output/png/pool.ts';
import { workerScript } from '../../../src/source/package.ts';

vi.mock('node:child_process', { spy: true });

const svg = (body: string, side = 4) =>
  `<svg xmlns="http://www.w3.org/2000/svg" width="${side}" height="${side}">${body}</svg>`;
const HALF_RED = svg('<rect width="4" height="4" fill="red" fill-opacity=".5"/>');
const SLOW = svg(
  '<filter id="f"><feTurbulence baseFrequency=".1" numOctaves="100000"/></filter><rect width="900" height="900" filter="url(#f)"/>',
  900,
);
const children = () =>
  vi.mocked(childProcess.fork).mock.results.map((result) => result.value as childProcess.ChildProcess);

test('a PNG keeps straight alpha or lies on white, and records its resolution', async () => {
  const pool = new RasterPool(1);
  const [clear, opaque] = await Promise.all([
    pool.draw({ svg: HALF_RED }),
    pool.draw({ svg: HALF_RED, opaque: true, dpi: 300 }),
  ]);
  await pool.close();
  expect([...PNG.sync.read(Buffer.from(clear)).data.subarray(-4)]).toEqual([255, 0, 0, 128]);
  expect(PNG.sync.read(Buffer.from(opaque))).toMatchObject({ alpha: false, width: 4 });
  expect(
    chunksOf(opaque)
      .find(({ type }) => type === 'pHYs')
      .data.toString('hex'),
  ).toBe('00002e2300002e2301');
});

test('a dead process fails its own job only, and closing leaves none', async () => {
  const pool = new RasterPool(1);
  const outcomes = Promise.allSettled([SLOW, '<svg', HALF_RED].map((text) => pool.draw({ svg: text })));
  children().at(-1).kill('SIGKILL');
  expect(await outcomes).toMatchObject([
    { reason: { message: expect.stringContaining('died') } },
    { status: 'rejected' },
    { status: 'fulfilled' },
  ]);
  await pool.close();
  expect(children().filter((child) => child.exitCode === null && child.signalCode === null)).toEqual([]);
});

test('a process ends in the middle of a drawing once its parent is gone', async () => {
  const child = childProcess.fork(workerScript('raster'), { serialization: 'advanced', execArgv: [] });
  child.send({ svg: SLOW });
  child.send({ svg: HALF_RED });
  await once(child, 'message');
  child.disconnect();
  await once(child, 'exit');
  expect(child.signalCode ?? child.exitCode).toBeTruthy();
});
