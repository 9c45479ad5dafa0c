import { existsSync, readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { dirname, join } from 'node:path';
import { fileURLToPath } from 'node:url';

/** Found by walking up, because this module runs from both src/source/ and dist/. */
function findPackageRoot(folder: string): string {
  return existsSync(join(folder, 'package.json')) ? folder : findPackageRoot(dirname(folder));
}

export const PACKAGE_ROOT = findPackageRoot(dirname(fileURLToPath(import.meta.url)));

export const VERSION: string = JSON.parse(readFileSync(join(PACKAGE_ROOT, 'package.json'), 'utf8')).version;

/** The bundled script of `src/.../NAME.worker.ts`, to run as a thread or a child process. */
export function workerScript(name: string): string {
  return join(PACKAGE_ROOT, 'dist', `${name}.worker.js`);
}

/** Loads or finds an installed package. `require` can wait until first use, and takes half the time of `import`. */
export const requirePackage = createRequire(import.meta.url);
