import type { Span } from '../diagnostics/diagnostic.ts';
import type { Problems } from '../diagnostics/problems.ts';
import type { TextOptions } from './encoding.ts';

/**
 * The one door to a game's files. It keeps reads inside the root folder, and reads each file at most once, so a
 * run sees one state of the disk. A file's name is what diagnostics show: its path from the game's folder with `/`
 * separators, `cutsheet:templates/...` for a bundled file, or the path as typed for an admitted one.
 */
export interface Files {
  /** The game's folder, as an absolute path. */
  readonly folder: string;
  /**
   * The name of the file at `path`, as written at `at`: looked for beside `at.file`, then in the game's folder.
   * Reports a missing file (with the nearest name), a URL, and a path that leaves the root.
   */
  resolve(path: string, at: Span, problems: Problems): string | undefined;
  /** What `resolve` would give for a path written in the file `from`. Never reports. */
  find(path: string, from: string): string | undefined;
  /** Whether a readable file has this name. Never reports. */
  has(name: string): boolean;
  /** Names of the files in a folder (`''` is the game's) and below it, sorted. */
  list(folder: string): string[];
  /**
   * Names the file of a game that this one, or the last one named, extends. A path written in a base's folder is then
   * looked for from there.
   */
  addBase(file: string): void;
  /** Where a path written in the file `from` may start: the folder of its own game, then its bases', then the rest. */
  homesOf(from: string): string[];
  /** Trusts a file typed on the command line, such as a deck. What it names must lie in its own folder. */
  admit(typedPath: string): string;
  bytes(name: string, at: Span | undefined, problems: Problems): Uint8Array | undefined;
  /** Reads the file again at each call. For pictures, which may not fit in memory together; the caller must notice a change. */
  unkeptBytes(name: string, at: Span | undefined, problems: Problems): Uint8Array | undefined;
  /** With no byte-order mark. Without `options`, a file is decoded as it was the last time. */
  text(name: string, at: Span | undefined, problems: Problems, options?: TextOptions): string | undefined;
  absolutePath(name: string): string;
  /** Every name read or looked for so far: what a watcher must watch. */
  touched(): string[];
}

export interface FilesOptions {
  /** A folder wider than the game's own that it may read from. */
  readonly root?: string;
  /** Unsaved contents by name, read in place of the disk's. */
  readonly overlay?: ReadonlyMap<string, Uint8Array>;
}

/** A folder that holds this file is one that cutsheet has written its output to. */
export const OUTPUT_RECORD = '.cutsheet-files.json';
