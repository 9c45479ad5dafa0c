import { type MessagePort, workerData } from 'node:worker_threads';
import type { Reply, Request } from './thread.ts';

const { port, waitedPort, signal }: { port: MessagePort; waitedPort: MessagePort; signal: Int32Array } = workerData;

async function answer({ id, operation, args }: Request): Promise<Reply> {
  // Imported here, so that a missing binary is an answer too, and nobody waits for ever.
  const loaded = await import('./pixels.ts').catch((error: Error) => error);
  if (loaded instanceof Error) return { id, fault: 'unavailable', reason: loaded.message };
  try {
    return { id, value: await Reflect.apply(loaded.OPERATIONS[operation], undefined, args) };
  } catch (error) {
    return { id, fault: 'damaged', reason: (error as Error).message };
  }
}

port.on('message', async (request: Request) => port.postMessage(await answer(request)));
waitedPort.on('message', async (request: Request) => {
  waitedPort.postMessage(await answer(request));
  Atomics.store(signal, 0, request.id);
  Atomics.notify(signal, 0);
});
