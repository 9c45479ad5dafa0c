// V8 is tuned for programs that run for hours. On other threads it would spend as long optimising a build's code as
// the build itself takes, and on a machine with few cores the build waits for that.

import { setFlagsFromString } from 'node:v8';

/** Each with the last major version of V8 that is known to have it and to gain by it. An unknown flag prints an error. */
const FLAGS = [
  { flag: '--wasm-tiering-budget=200000000', until: 13 },
  { flag: '--max-inlined-bytecode-size=100', until: 11 },
  { flag: '--max-inlined-bytecode-size-cumulative=150', until: 11 },
  // Once inlined, `map` makes another kind of array, and all the optimised code that reads its results is thrown away.
  { flag: '--no-turbo-inline-array-builtins', until: 11 },
];

/** V8's own values, for work that repeats a little code for long. */
export function tuneForLongRun(): void {
  if (Number.parseInt(process.versions.v8, 10) > 11) return;
  setFlagsFromString('--max-inlined-bytecode-size=460');
  setFlagsFromString('--max-inlined-bytecode-size-cumulative=920');
  setFlagsFromString('--turbo-inline-array-builtins');
}

export async function tuneEngine(): Promise<void> {
  // Node's own modules load from a cache that holds only until a flag changes.
  for (const name of ['node:crypto', 'node:os', 'node:perf_hooks', 'node:worker_threads', 'node:zlib'])
    await import(name);
  const version = Number.parseInt(process.versions.v8, 10);
  for (const { flag, until } of FLAGS) if (version <= until) setFlagsFromString(flag);
}
