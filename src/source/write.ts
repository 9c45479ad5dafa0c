import { randomBytes } from 'node:crypto';
import {
  accessSync,
  closeSync,
  constants,
  fchmodSync,
  fsyncSync,
  mkdirSync,
  openSync,
  realpathSync,
  renameSync,
  rmSync,
  statSync,
  writeFileSync,
} from 'node:fs';
import { dirname, join } from 'node:path';

/**
 * Writes a whole file or leaves the old one as it was, making its folder if need be. An existing file keeps its
 * permissions, and a link keeps pointing at it. Throws the system's error, for a read-only file too.
 */
export function writeAtomically(path: string, content: Uint8Array | string): void {
  const existing = statSync(path, { throwIfNoEntry: false });
  const target = existing ? realpathSync(path) : path;
  if (existing) accessSync(target, constants.W_OK);
  mkdirSync(dirname(target), { recursive: true });
  const draft = join(dirname(target), `.cutsheet-${randomBytes(6).toString('hex')}.tmp`);
  const descriptor = openSync(draft, 'wx');
  try {
    try {
      if (existing) fchmodSync(descriptor, existing.mode);
      writeFileSync(descriptor, content);
      fsyncSync(descriptor);
    } finally {
      closeSync(descriptor);
    }
    renameSync(draft, target);
  } catch (error) {
    rmSync(draft, { force: true });
    throw error;
  }
}
