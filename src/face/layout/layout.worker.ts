import { parentPort } from 'node:worker_threads';
import { layOut } from './lay-out.ts';
import type { WorkerRequest } from './pool.ts';
import { resultText } from './result-text.ts';
import { speedUpSegmenter } from './segmenter.ts';

const fonts = new Map<string, Buffer>();
let turn = Promise.resolve();

speedUpSegmenter();

parentPort?.on('message', (request: WorkerRequest) => {
  for (const [id, bytes] of request.fonts) fonts.set(id, Buffer.from(bytes));
  // One face at a time, so that answers come back in the order asked.
  turn = turn.then(async () => {
    const result = await layOut(JSON.parse(request.job), (id) => fonts.get(id) as Buffer);
    parentPort?.postMessage(resultText(result));
  });
});
