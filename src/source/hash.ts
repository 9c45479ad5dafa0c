import { createHash } from 'node:crypto';

/** A short name for some content, safe in file names. Parts are length-prefixed, so they cannot run together. */
export function hashOf(...parts: readonly (string | Uint8Array)[]): string {
  const hash = createHash('sha256');
  for (const part of parts) hash.update(`${part.length}:`).update(part);
  return hash.digest('hex').slice(0, 32);
}
