import { existsSync, lstatSync, mkdirSync, mkdtempSync, rmdirSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { dirname, join, resolve } from 'node:path';
import type { Problems } from '../diagnostics/problems.ts';
import type { Game } from '../game/game.ts';
import { clearAbandoned, STAGING_PREFIX, swapIn, whileLocked } from './swap.ts';

export interface PublishOptions {
  /** Its source files are never replaced. */
  readonly game?: Game;
  /** Names, from the folder, of an earlier run's files. Those that this run does not write are removed. */
  readonly earlier?: () => readonly string[];
}

/** Hands over one file, by its name from the folder, with `/` between folders. It goes to disk at once. */
export type AddFile = (name: string, content: Uint8Array | string) => void;

const REMEDIES = new Map([
  ['ENOSPC', ['the disk is full', 'free some space, or choose another disk with `--out`']],
  ['EDQUOT', ['the disk is full', 'free some space, or choose another disk with `--out`']],
  ['EROFS', ['the disk is read-only', 'choose another folder with `--out`']],
  ['EACCES', ['permission was refused', 'choose a folder that you may write to with `--out`']],
  ['EBUSY', ['a file there is open in another program', 'close it in your PDF viewer, then run this again']],
  ['EPERM', ['a file there is locked or open in another program', 'close it in your PDF viewer, then run this again']],
  ['EEXIST', ['a file stands where a folder is needed', 'choose another folder with `--out`']],
  ['ENOTDIR', ['a file stands where a folder is needed', 'choose another folder with `--out`']],
]);

/**
 * Writes all the files that `produce` adds, or none: they are staged beside their places, and moved in only if no
 * error has been reported by the end. Returns their paths.
 */
export async function publish(
  folder: string,
  produce: (add: AddFile) => Promise<void> | void,
  options: PublishOptions,
  problems: Problems,
): Promise<string[] | undefined> {
  const names: string[] = [];
  let staging: string | undefined;
  let firstCreated: string | undefined;
  const tidy = (): void => {
    if (staging) rmSync(staging, { recursive: true, force: true });
    if (firstCreated) removeEmptyFolders(resolve(folder), resolve(firstCreated));
  };
  process.once('exit', tidy);
  try {
    firstCreated = mkdirSync(folder, { recursive: true });
    clearAbandoned(folder);
    const stage = mkdtempSync(join(folder, `${STAGING_PREFIX}${process.pid}-`));
    staging = stage;
    await produce((name, content) => {
      const path = join(stage, 'new', name);
      mkdirSync(dirname(path), { recursive: true });
      writeFileSync(path, content);
      names.push(name);
    });
    const sources = sourcePaths(options.game);
    for (const name of names) checkPlace(folder, name, sources, problems);
    if (problems.hasErrors) return undefined;

    const swapped = await whileLocked(folder, () => {
      const isStale = (name: string): boolean => !names.includes(name) && !sources.has(identityOf(join(folder, name)));
      swapIn(folder, stage, names, (options.earlier?.() ?? []).filter(isStale));
    });
    if (swapped) return names.map((name) => join(folder, name));
    return problems.error('output-busy', undefined, `another run of cutsheet is writing to \`${folder}\``, {
      hint: 'wait for it to end, or choose another folder with `--out`',
    });
  } catch (error) {
    const { code, syscall } = error as NodeJS.ErrnoException;
    if (code === undefined || syscall === undefined) throw error;
    const [reason, hint] = REMEDIES.get(code) ?? [`the system answered ${code}`, 'try another folder with `--out`'];
    const notes = ['what was there before is unchanged'];
    return problems.error('output-unwritable', undefined, `cannot write to \`${folder}\`: ${reason}`, { notes, hint });
  } finally {
    process.off('exit', tidy);
    tidy();
  }
}

/**
 * The folder to write to: the one typed, which is trusted, else `out/<game>/...below`. A game's folder may hold an
 * `out` of its author's making, so there a link that could lead anywhere is refused.
 */
export function outputFolder(typed: string | undefined, game: Game, below: string[], problems: Problems): string {
  if (typed !== undefined) return typed;
  const parts = ['out', game.slug, ...below];
  const link = resolve('.').startsWith(game.files.folder) ? firstLink('.', parts) : undefined;
  if (link) {
    problems.error('output-occupied', undefined, `\`${link}\` is a link to somewhere else`, {
      hint: `if it is your own link, write through it with \`--out ${join(...parts)}\``,
    });
  }
  return join(...parts);
}

function checkPlace(folder: string, name: string, sources: ReadonlySet<string | undefined>, problems: Problems): void {
  const path = join(folder, name);
  const link = firstLink(folder, name.split('/').slice(0, -1));
  const refuse = (message: string): undefined =>
    problems.error('output-occupied', undefined, message, { hint: 'choose another folder with `--out`' });
  if (link) refuse(`\`${link}\` is a link to somewhere else`);
  else if (sources.has(identityOf(path))) refuse(`\`${path}\` is one of the game’s own files, and would be replaced`);
  else if (lstatSync(path, { throwIfNoEntry: false })?.isDirectory()) refuse(`\`${path}\` is a folder, not a file`);
}

function firstLink(folder: string, parts: readonly string[]): string | undefined {
  return parts
    .map((_, index) => join(folder, ...parts.slice(0, index + 1)))
    .find((path) => existsSync(dirname(path)) && isLink(path));
}

function isLink(path: string): boolean {
  return statSync(dirname(path)).isDirectory() && lstatSync(path, { throwIfNoEntry: false })?.isSymbolicLink() === true;
}

function sourcePaths(game: Game | undefined): Set<string | undefined> {
  const identities = game?.files.touched().map((name) => identityOf(game.files.absolutePath(name))) ?? [];
  return new Set(identities.filter((identity) => identity !== undefined));
}

/** The same for two spellings of one file, through links or on a disk that ignores case. */
function identityOf(path: string): string | undefined {
  if (!existsSync(path)) return undefined;
  const { dev, ino } = statSync(path, { bigint: true });
  return `${dev}:${ino}`;
}

function removeEmptyFolders(deepest: string, highest: string): void {
  try {
    for (let folder = deepest; folder.length >= highest.length; folder = dirname(folder)) rmdirSync(folder);
  } catch {
    // It holds something, so it stays.
  }
}
