import { Buffer } from 'node:buffer';
import { existsSync, lstatSync, readFileSync, rmSync } from 'node:fs';
import { dirname } from 'node:path';
import type { Problems } from '../../diagnostics/problems.ts';
import { FileError, onFile } from '../../source/system-errors.ts';
import { writeAtomically } from '../../source/write.ts';
import { whileLocked } from '../swap.ts';
import type { FileChange } from './batch.ts';

/** Saves all the changes or none, and none unless each file still holds the bytes that were read. */
export async function commitChanges(changes: readonly FileChange[], problems: Problems): Promise<boolean> {
  const [first] = changes;
  if (!first) return true;
  const written: FileChange[] = [];
  const saveAll = (): void => {
    const stale = changes.filter(({ path, before, isNew }) =>
      isNew
        ? lstatSync(path, { throwIfNoEntry: false })
        : !existsSync(path) ||
          Buffer.compare(
            onFile(path, () => readFileSync(path)),
            before,
          ) !== 0,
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
  const refuse = (name: string, reason: string): void =>
    problems.error('edit-unwritable', undefined, `cannot save \`${name}\`: ${reason}`, {
      notes: undo(written),
      hint: `close \`${name}\` in other programs, check that you may write to it, and try again`,
    });
  try {
    const wasFree = await whileLocked(standingFolderOf(first.path), saveAll);
    if (!wasFree) refuse(first.name, 'another run of cutsheet is writing there');
  } catch (error) {
    if (!(error instanceof FileError)) throw error;
    refuse((changes.find(({ path }) => path === error.path) ?? first).name, error.message);
  }
  return written.length === changes.length;
}

function standingFolderOf(path: string): string {
  return existsSync(dirname(path)) ? dirname(path) : standingFolderOf(dirname(path));
}

/** Puts back the files that were already saved, and says how that went. */
function undo(written: readonly FileChange[]): string[] {
  const kept = written.filter(({ path, before, isNew }) => {
    try {
      if (isNew) rmSync(path);
      else writeAtomically(path, before);
      return false;
    } catch {
      return true;
    }
  });
  return kept.length === 0
    ? ['no file was changed']
    : kept.map(({ name }) => `\`${name}\` was saved, and could not be put back`);
}
