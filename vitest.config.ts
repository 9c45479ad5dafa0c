import { defineConfig, type Plugin } from 'vitest/config';
import { BUSY_FLAGS } from './test/support/node-flags.ts';

/** These replace a module, which would last into the next file. */
const MOCKING = ['test/face/cache.test.ts', 'test/pipeline/failures.test.ts'];

const each = {
  setupFiles: 'test/support/each-file.ts',
  testTimeout: 180_000,
  hookTimeout: 180_000,
  execArgv: [...BUSY_FLAGS, '--min-semi-space-size=32', '--max-semi-space-size=64', '--initial-old-space-size=600'],
  experimental: { fsModuleCache: true },
};

/** Vite adds the condition `development`, which picks slower builds of the Markdown parser than users get. */
const asShipped: Plugin = {
  name: 'as-shipped',
  configResolved({ ssr, environments }) {
    for (const { resolve } of [ssr, ...Object.values(environments)]) if (resolve) resolve.conditions = ['node'];
  },
};

export default defineConfig({
  test: {
    globalSetup: 'test/support/bundle.ts',
    maxWorkers: '100%',
    projects: [
      // Loading and warming the engine afresh for every file would double the time.
      {
        plugins: [asShipped],
        test: { ...each, name: 'shared', include: ['test/**/*.test.ts'], exclude: MOCKING, isolate: false },
      },
      { plugins: [asShipped], test: { ...each, name: 'alone', include: MOCKING } },
    ],
  },
});
