import { execFileSync } from 'node:child_process';
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';

/** The command and the workers run from dist/, so it is rebuilt first. Tests keep out of the user's own cache. */
export default function setup() {
  // Node would read these at each of 200 starts, and no test makes a secure connection.
  delete process.env.NODE_EXTRA_CA_CERTS;
  execFileSync(process.execPath, ['esbuild.config.mjs'], { stdio: 'inherit' });
  const cache = mkdtempSync(join(tmpdir(), 'cutsheet-cache-'));
  process.env.CUTSHEET_CACHE_DIR = cache;
  process.env.CUTSHEET_DATA_DIR = join(cache, 'data');
  return () => rmSync(cache, { recursive: true, force: true });
}
