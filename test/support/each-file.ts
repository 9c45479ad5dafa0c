import fc from 'fast-check';
import { afterAll, vi } from 'vitest';
import { tuneEngine } from '../../src/cli/engine.ts';
import { cleanUp } from './cleanup.ts';

await tuneEngine();
fc.configureGlobal({ seed: Number(process.env.FUZZ_SEED ?? 20_26), numRuns: Number(process.env.FUZZ_RUNS ?? 50) });

afterAll(async () => {
  await cleanUp();
  vi.restoreAllMocks();
  vi.unstubAllEnvs();
});
