import { Buffer } from 'node:buffer';
import { existsSync, readFileSync } from 'node:fs';
import { dirname } from 'node:path';
import type { Problems } from '../../diagnostics/problems.ts';
import { writeAtomically } from '../../source/write.ts';
import { whileLocked } from '../swap.ts';
import type { FileChange } from './batch.ts';

const REASONS = new Map([
  ['ENOSPC', 'the disk is full'],
  ['EDQUOT', 'the disk is full'],
  ['EROFS', 'the disk is read-only'],
  ['EACCES', 'it or its folder is read-only'],
  ['EPERM', 'it is locked, or open in another program'],
  ['EBUSY', 'it is open in another program'],
]);

/** Saves all the changes or none, and none unless each file still holds the bytes that were read. */
export async function commitChanges(changes: readonly FileChange[], problems: Problems): Promise<boolean> {
  const [first] = changes;
  if (!first) return true;
  const written: FileChange[] = [];
  const saveAll = (): void => {
    const stale = changes.filter(
      ({ path, before }) => !existsSync(path) || Buffer.compare(readFileSync(path), before) !== 0,
    );
    for (const { name } of stale) {
      problems.error(
        'edit-stale',
        { file: name, line: 1, column: 1 },
        `\`${name}\` has changed since it was read, so the edit is not saved`,
        {
          hint: 'make the edit again',
        },
      );
    }
    for (const change of stale.length === 0 ? changes : []) {
      writeAtomically(change.path, change.after);
      written.push(change);
    }
  };
  const refuse = (reason: string): void =>
    problems.error(
      'edit-unwritable',
      undefined,
      `cannot save \`${(changes[written.length] ?? first).name}\`: ${reason}`,
      {
        notes: undo(written),
        hint: 'close the file in other programs, check that you may write to it, and try again',
      },
    );
  try {
    if (!(await whileLocked(dirname(first.path), saveAll))) refuse('another run of cutsheet is writing there');
  } catch (error) {
    const { code, syscall } = error as NodeJS.ErrnoException;
    if (code === undefined || syscall === undefined) throw error;
    refuse(REASONS.get(code) ?? `the system answered ${code}`);
  }
  return written.length === changes.length;
}

/** Puts back the files that were already saved, and says how that went. */
function undo(written: readonly FileChange[]): string[] {
  const kept = written.filter(({ path, before }) => {
    try {
      writeAtomically(path, before);
      return false;
    } catch {
      return true;
    }
  });
  return kept.length === 0
    ? ['no file was changed']
    : kept.map(({ name }) => `\`${name}\` was saved, and could not be put back`);
}
