import { parentPort } from 'node:worker_threads';
import type { Edited } from './changes.ts';
import { TASKS } from './tasks.ts';
import type { Answer, TaskOrder } from './thread.ts';
import { sourcesOf } from './workspace.ts';

function answer(message: Answer): void {
  parentPort?.postMessage(message);
}

parentPort?.on('message', async ({ id, task, request, place, revision, dropped }: TaskOrder) => {
  const opened: Edited[] = [];
  try {
    const reply = await TASKS[task](request as never, {
      place,
      revision,
      onProgress(progress) {
        if (Atomics.load(dropped, 0)) throw new Error('a later job has taken this one’s place');
        answer({ id, progress });
      },
      onOpen: (edited) => opened.push(edited),
    });
    answer({ id, reply, sources: opened.flatMap(sourcesOf) });
  } catch (error) {
    answer({ id, error });
  }
});
