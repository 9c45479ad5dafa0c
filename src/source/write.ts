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
  statSync,
  writeFileSync,
} from 'node:fs';
import { dirname } from 'node:path';
import { abandonedIn, discard, scratchPath } from './scratch.ts';
import { onFile } from './system-errors.ts';

const DRAFT_PREFIX = '.cutsheet-draft-';

/**
 * Writes a whole file or leaves the old one as it was, making its folder if need be. An existing file keeps its
 * permissions, and a link keeps pointing at it. Throws a `FileError`, for a read-only file too.
 */
export function writeAtomically(path: string, content: Uint8Array | string): void {
  onFile(path, () => {
    const existing = statSync(path, { throwIfNoEntry: false });
    const target = existing ? realpathSync(path) : path;
    if (existing) accessSync(target, constants.W_OK);
    mkdirSync(dirname(target), { recursive: true });
    for (const left of abandonedIn(dirname(target), DRAFT_PREFIX)) discard(left);
    const draft = scratchPath(dirname(target), DRAFT_PREFIX);
    try {
      writeDurably(draft, content, existing?.mode);
      renameSync(draft, target);
    } finally {
      discard(draft);
    }
  });
}

function writeDurably(path: string, content: Uint8Array | string, mode: number | undefined): void {
  const descriptor = openSync(path, 'wx');
  try {
    if (mode !== undefined) fchmodSync(descriptor, mode);
    writeFileSync(descriptor, content);
    fsyncSync(descriptor);
  } finally {
    closeSync(descriptor);
  }
}
