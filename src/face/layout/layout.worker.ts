import { setImmediate } from 'node:timers/promises';
import { layOut } from './lay-out.ts';
import type { WorkerRequest } from './pool.ts';
import { resultText } from './result-text.ts';
import { speedUpSegmenter } from './segmenter.ts';

const fonts = new Map<string, Buffer>();
let turn: Promise<unknown> = Promise.resolve();

speedUpSegmenter();

export default function layOutInTurn(request: WorkerRequest): Promise<string> {
  for (const [id, bytes] of request.fonts) if (!fonts.has(id)) fonts.set(id, Buffer.from(new Uint8Array(bytes)));
  const result = turn.then(() => layOut(JSON.parse(request.job), (id) => fonts.get(id) as Buffer)).then(resultText);
  // Each answer is sent before the next face is begun, so if this thread dies, the first face unanswered is to blame.
  turn = Promise.allSettled([result]).then(() => setImmediate());
  return result;
}
