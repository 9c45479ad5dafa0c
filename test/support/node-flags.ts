// Every core is busy with a test file, so none is free to collect another's garbage or to optimise its code.
export const BUSY_FLAGS = [
  '--single-threaded-gc',
  // Later versions of V8 have no such flag.
  ...(Number.parseInt(process.versions.v8, 10) <= 11 ? ['--interrupt-budget=600000'] : []),
];
