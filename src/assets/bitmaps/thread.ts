// sharp is asynchronous, but templates, SVGs and rulebooks ask for a picture's size as they are read. So sharp has a
// thread of its own, which can be waited for just as a file is. It starts when the first bitmap is met.
import { MessageChannel, type MessagePort, receiveMessageOnPort, Worker } from 'node:worker_threads';
import { LIMITS } from '../../diagnostics/limits.ts';
import { workerScript } from '../../source/package.ts';
import type { OPERATIONS } from './pixels.ts';

type Operations = typeof OPERATIONS;
export type Operation = keyof Operations;
export type ArgumentsOf<Name extends Operation> = Parameters<Operations[Name]>;
export type ValueOf<Name extends Operation> = Awaited<ReturnType<Operations[Name]>>;

export interface Failure {
  /** `unavailable` is no fault of the picture's: sharp could not run. */
  readonly fault: 'damaged' | 'unavailable';
  readonly reason: string;
}

export type Outcome<Value> = { readonly value: Value } | Failure;
export type Reply = Outcome<unknown> & { readonly id: number };

export interface Request {
  readonly id: number;
  readonly operation: Operation;
  readonly args: readonly unknown[];
}

/** It makes much garbage outside its heap, which is freed only as often as the young generation fills. */
const YOUNG_MEBIBYTES = 4;

let running: BitmapThread | undefined;

export function bitmapThread(): BitmapThread {
  running ??= new BitmapThread();
  return running;
}

class BitmapThread {
  readonly #port: MessagePort;
  readonly #waitedPort: MessagePort;
  /** The id of the last request that was waited for and answered. */
  readonly #signal = new Int32Array(new SharedArrayBuffer(4));
  readonly #waiting = new Map<number, (outcome: Outcome<unknown>) => void>();
  readonly #worker: Worker;
  #lastId = 0;

  constructor() {
    const [later, waited] = [new MessageChannel(), new MessageChannel()];
    [this.#port, this.#waitedPort] = [later.port1, waited.port1];
    this.#worker = new Worker(workerScript('bitmaps'), {
      workerData: { port: later.port2, waitedPort: waited.port2, signal: this.#signal },
      transferList: [later.port2, waited.port2],
      resourceLimits: { maxYoungGenerationSizeMb: YOUNG_MEBIBYTES },
      execArgv: [],
    });
    this.#worker.on('error', ({ message }: Error) => this.#giveUp(message)).unref();
    this.#port.on('message', (reply: Reply) => this.#settle(reply.id, reply)).unref();
  }

  /** Blocks until it is answered. */
  now<Name extends Operation>(operation: Name, ...args: ArgumentsOf<Name>): Outcome<ValueOf<Name>> {
    const answered = Atomics.load(this.#signal, 0);
    this.#waitedPort.postMessage({ id: ++this.#lastId, operation, args } satisfies Request);
    const deadline = performance.now() + LIMITS.drawingSeconds.most * 1000;
    // The notice of the answer before may come late.
    while (Atomics.load(this.#signal, 0) === answered && performance.now() < deadline)
      Atomics.wait(this.#signal, 0, answered, deadline - performance.now());
    return receiveMessageOnPort(this.#waitedPort)?.message ?? this.#giveUp('it gave no answer');
  }

  later<Name extends Operation>(operation: Name, ...args: ArgumentsOf<Name>): Promise<Outcome<ValueOf<Name>>> {
    const id = ++this.#lastId;
    this.#worker.ref();
    this.#port.postMessage({ id, operation, args } satisfies Request);
    return new Promise((resolve) => this.#waiting.set(id, resolve as (outcome: Outcome<unknown>) => void));
  }

  #settle(id: number, outcome: Outcome<unknown>): void {
    this.#waiting.get(id)?.(outcome);
    this.#waiting.delete(id);
    if (this.#waiting.size === 0) this.#worker.unref();
  }

  #giveUp(reason: string): Failure {
    const failure = { fault: 'unavailable', reason } as const;
    if (running === this) running = undefined;
    for (const id of this.#waiting.keys()) this.#settle(id, failure);
    void this.#worker.terminate();
    return failure;
  }
}
