import { hash } from 'node:crypto';

/** A short name for some content, safe in file names. Parts are length-prefixed, so they cannot run together. */
export function hashOf(...parts: readonly (string | Uint8Array)[]): string {
  let text = '';
  for (const part of parts) text += `${part.length}:${typeof part === 'string' ? part : hash('sha256', part)}`;
  return hash('sha256', text).slice(0, 32);
}
