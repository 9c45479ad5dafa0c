// Bundles src/ into dist/: the library, the command, each `*.worker.ts`, and the studio's page.
import { existsSync, readdirSync, rmSync } from 'node:fs';
import { basename, join } from 'node:path';
import { build } from 'esbuild';

const workers = readdirSync('src', { recursive: true })
  .filter((file) => file.endsWith('.worker.ts'))
  .map((file) => ({ in: join('src', file), out: basename(file, '.ts') }));

for (const file of existsSync('dist') ? readdirSync('dist') : []) {
  if (file !== 'types') rmSync(join('dist', file), { recursive: true });
}

// Splitting keeps each `import()` lazy, so a command loads only the phases it runs.
await build({
  entryPoints: [{ in: 'src/index.ts', out: 'index' }, { in: 'src/cli/main.ts', out: 'cli' }, ...workers],
  outdir: 'dist',
  bundle: true,
  splitting: true,
  packages: 'external',
  platform: 'node',
  format: 'esm',
  target: 'node20',
  logLevel: 'warning',
});
