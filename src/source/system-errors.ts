/** What Windows answers while a viewer, a spreadsheet or a virus scanner holds a file. */
const LOCKED = ['EBUSY', 'EPERM', 'EACCES'];
/** About a second in all: long enough for a scanner. A viewer does not let go until it is told to. */
const PAUSES_MS = [10, 20, 50, 100, 200, 300, 400];

const REASONS = new Map([
  ['ENOSPC', 'the disk is full'],
  ['EDQUOT', 'the disk is full'],
  ['EROFS', 'the disk is read-only'],
  ['EBUSY', 'it is open in another program'],
  ['EPERM', 'it is open in another program, or locked'],
  ['EACCES', 'it is open in another program, or it or its folder is read-only'],
  ['EEXIST', 'a file stands where a folder is needed'],
  ['ENOTDIR', 'a file stands where a folder is needed'],
]);

/** The system refused some work on a file. The message is the reason, in a user's words. */
export class FileError extends Error {
  readonly path: string;
  readonly code: string;

  constructor(path: string, code: string) {
    super(REASONS.get(code) ?? `the system answered ${code}`);
    this.path = path;
    this.code = code;
  }

  get isLocked(): boolean {
    return LOCKED.includes(this.code);
  }
}

/**
 * Runs `work`, and again for a moment while the file is locked. It blocks, so that no signal is handled halfway
 * through a series of moves. A refusal is thrown as a `FileError` about `path`, the name that the user knows.
 */
export function onFile<T>(path: string, work: () => T, pauses: readonly number[] = PAUSES_MS): T {
  try {
    return work();
  } catch (error) {
    const { code } = error as NodeJS.ErrnoException;
    if (error instanceof FileError || !code || !/^(?:E[A-Z]+|UNKNOWN)$/.test(code)) throw error;
    const [pause, ...later] = pauses;
    if (pause === undefined || !LOCKED.includes(code)) throw new FileError(path, code);
    Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, pause);
    return onFile(path, work, later);
  }
}

/** For work that may be left undone, such as tidying up or caching. */
export function ifPossible<T>(work: () => T): T | undefined {
  try {
    return work();
  } catch {
    return undefined;
  }
}
