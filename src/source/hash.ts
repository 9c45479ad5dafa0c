import { hash } from 'node:crypto';

/** A short name for some content, safe in file names. Parts are length-prefixed, so they cannot run together. */
export function hashOf(...parts: readonly (string | Uint8Array)[]): string {
  const text = parts.map((part) => `${part.length}:${typeof part === 'string' ? part : hash('sha256', part)}`);
  return hash('sha256', text.join('')).slice(0, 32);
}
