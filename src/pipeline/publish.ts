import type { Hash } from 'node:crypto';
import { mkdirSync, rmdirSync } from 'node:fs';
import { dirname, join, resolve } from 'node:path';
import type { Problems } from '../diagnostics/problems.ts';
import { counted } from '../diagnostics/wording.ts';
import { discard } from '../source/scratch.ts';
import { FileError, ifPossible, onFile } from '../source/system-errors.ts';
import { type Destination, type Plan, Survey } from './destination.ts';
import { contentHasher, hashOfContent } from './ownership.ts';
import { abandonedStaging, removeEmptyFolders, Staging, type Unrestored, whileLocked } from './swap.ts';

/** Hands over one file, by its name from the folder, with `/` between folders. It goes to disk at once. */
export type AddFile = (name: string, content: Uint8Array | string) => void;

export type Write = (piece: Uint8Array | string) => void;
/** Starts a file that may not fit in memory. Each piece of it goes to disk as it is written. */
export type OpenFile = (name: string) => Write;

const MOST_NAMED = 10;

/**
 * Writes all the files that `produce` adds, or none: they are staged beside their places, and moved in only if no
 * error has been reported by the end and nothing of the user's is in the way. Returns their paths.
 */
export async function publish(
  destination: Destination,
  produce: (add: AddFile, open: OpenFile) => Promise<void> | void,
  problems: Problems,
): Promise<string[] | undefined> {
  const { folder } = destination;
  const hashes = new Map<string, string>();
  const staging = new Staging(folder);
  let firstCreated: string | undefined;
  const tidy = (): void => {
    staging.close();
    if (firstCreated) removeFoldersUpTo(resolve(folder), resolve(firstCreated));
  };
  process.once('exit', tidy);
  try {
    firstCreated = onFile(folder, () => mkdirSync(folder, { recursive: true }));
    const streamed = new Map<string, Hash>();
    const add: AddFile = (name, content) => {
      if (!staging.add(name, content)) reportTwin(join(folder, name), problems);
      hashes.set(name, hashOfContent(content));
    };
    await produce(add, (name) => {
      const hash = contentHasher();
      add(name, '');
      streamed.set(name, hash);
      return (piece) => {
        staging.add(name, piece, true);
        hash.update(piece);
      };
    });
    for (const [name, hash] of streamed) hashes.set(name, hash.digest('hex'));
    if (problems.hasErrors) return undefined;

    let plan: Plan | undefined;
    const wasFree = await whileLocked(folder, () => {
      plan = new Survey(destination).plan(hashes, problems);
      if (plan) staging.swapIn(plan);
    });
    if (!wasFree) {
      return problems.error('output-busy', undefined, `another run of cutsheet is writing to \`${folder}\``, {
        hint: 'wait for it to end, or choose another folder with `--out`',
      });
    }
    if (!plan) return undefined;
    removeEmptyFolders(folder, plan.dropped);
    // Not before now, since what a failed run set aside may have been the only copy.
    for (const path of abandonedStaging(folder)) discard(path);
    for (const { code, message, hint } of plan.warnings) problems.warning(code, undefined, message, { hint });
    return [...hashes.keys()].map((name) => join(folder, name));
  } catch (error) {
    if (!(error instanceof FileError)) throw error;
    return reportUnwritable(error, folder, staging.unrestored, problems);
  } finally {
    process.off('exit', tidy);
    tidy();
  }
}

/** Asks something of the destination before any long work. `publish` looks again when it comes to write. */
export function survey<T>(destination: Destination, ask: (survey: Survey) => T, problems: Problems): T | undefined {
  try {
    return ask(new Survey(destination));
  } catch (error) {
    if (!(error instanceof FileError)) throw error;
    const path = error.code === 'ENOTDIR' ? destination.folder : error.path;
    return reportUnwritable(new FileError(path, error.code), destination.folder, [], problems);
  }
}

/** Reports what is sure to stand in the way of these files. */
export function mayWrite(destination: Destination, names: readonly string[], problems: Problems): boolean {
  return survey(destination, (found) => found.allows(names, problems), problems) === true;
}

function reportTwin(path: string, problems: Problems): void {
  problems.error('output-occupied', undefined, `two files would both be called \`${path}\``, {
    hint: 'give your components and rulebooks keys that differ by more than letter case',
  });
}

function reportUnwritable(
  error: FileError,
  folder: string,
  unrestored: readonly Unrestored[],
  problems: Problems,
): undefined {
  const notes = unrestored.slice(0, MOST_NAMED).map(({ name, earlier }) => {
    const path = join(folder, name);
    return earlier ? `\`${path}\` could not be put back: it is kept as \`${earlier}\`` : `the new \`${path}\` is left`;
  });
  if (unrestored.length > MOST_NAMED)
    notes.push(`and likewise ${counted(unrestored.length - MOST_NAMED, 'other file')}`);
  notes.push(
    unrestored.length > 0
      ? 'the folder holds both old and new files, until a run succeeds'
      : 'what was there before is unchanged',
  );
  const elsewhere = 'choose another folder with `--out`';
  const isFull = error.code === 'ENOSPC' || error.code === 'EDQUOT';
  const hint = error.isLocked
    ? `close \`${error.path}\` wherever it is open, and run this again; if you may not write there, ${elsewhere}`
    : `${isFull ? 'free some space, or ' : ''}${elsewhere}`;
  const message = `cannot write \`${error.path}\`: ${error.message}`;
  return problems.error('output-unwritable', undefined, message, { notes, hint });
}

/** Stops at the first that holds something. */
function removeFoldersUpTo(deepest: string, highest: string): void {
  ifPossible(() => {
    for (let folder = deepest; folder.length >= highest.length; folder = dirname(folder)) rmdirSync(folder);
  });
}
