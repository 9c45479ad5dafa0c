// What was last pulled into a folder, by which `pull` knows a file that has been edited since.
import { join } from 'node:path';
import { entryOf, isJsonRecord, type JsonRecord } from '../diff/likeness.ts';
import type { FileChange } from '../edit/batch.ts';
import { hashOfContent, jsonIn, smallFile } from '../ownership.ts';

const RECORD = '.cutsheet-pulled.json';

export interface Pulled {
  readonly hash?: string;
  /** Kept only for a Google sheet, since a record may come with a stranger's game. */
  readonly from?: string;
}

/** Git and editors change line endings and byte-order marks, which is no edit. */
export function hashOfSheet(bytes: Uint8Array): string {
  return hashOfContent(
    Buffer.from(bytes)
      .toString('latin1')
      .replace(/^\xef\xbb\xbf|[\r\n]+$|\r(?=\n)/g, ''),
  );
}

function filesIn(bytes: Buffer | undefined): JsonRecord {
  const { files } = jsonIn(bytes);
  return isJsonRecord(files) ? files : {};
}

export function lastPulled(folder: string, name: string): Pulled {
  const entry = entryOf(filesIn(smallFile(join(folder, RECORD))), name);
  const { hash, from } = isJsonRecord(entry) ? entry : ({} as JsonRecord);
  return { hash: typeof hash === 'string' ? hash : undefined, from: typeof from === 'string' ? from : undefined };
}

/** The change that records these files of a folder, if it makes any. */
export function recordChange(folder: string, pulled: readonly (readonly [name: string, Pulled])[]): FileChange[] {
  const path = join(folder, RECORD);
  const before = smallFile(path);
  const files = { ...filesIn(before), ...Object.fromEntries(pulled) };
  const after = Buffer.from(`${JSON.stringify({ format: 1, files }, null, 2)}\n`);
  return before?.equals(after)
    ? []
    : [{ name: RECORD, path, before: before ?? Buffer.alloc(0), after, isNew: !before }];
}
