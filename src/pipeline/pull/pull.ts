import { existsSync, readFileSync, statSync } from 'node:fs';
import { basename, dirname, join, relative, resolve, sep } from 'node:path';
import { groupBy } from '../../diagnostics/group-by.ts';
import { Problems } from '../../diagnostics/problems.ts';
import { collectionsOf } from '../../game/collections.ts';
import type { Game } from '../../game/game.ts';
import { readGameFile } from '../../game/game-file.ts';
import { gameJson } from '../../game/json.ts';
import { loadGame } from '../../game/load.ts';
import { PICTURE_FOLDER } from '../../game/picture-game.ts';
import { isInside } from '../../source/disk.ts';
import type { Files } from '../../source/files.ts';
import { openFiles, pathOnDisk } from '../../source/open-files.ts';
import { FileError, onFile } from '../../source/system-errors.ts';
import { type CheckOptions, checkGame } from '../check.ts';
import { type GameChange, withoutTopic } from '../diff/change.ts';
import { compareData, type GameData, gameDataOf } from '../diff/compare-data.ts';
import type { FileChange } from '../edit/batch.ts';
import { commitChanges } from '../edit/commit.ts';
import { CONTENT, GAME_FILE, type GameLocation, locateGame } from '../locate.ts';
import { type Result, resultOf, type Written } from '../result.ts';
import { addressIn, isGoogleSheet } from './address.ts';
import { download, empty, refusePull } from './download.ts';
import { type LinkedSheet, linkedSheets, type NamedFile, namedFiles } from './links.ts';
import { hashOfSheet, lastPulled, recordChange } from './record.ts';

export interface PullOptions extends Omit<CheckOptions, 'strict'> {
  /** The address to fetch, in place of those that the game gives. The game is then the file to save it as. */
  readonly from?: string;
  /** Replaces files that have been edited since they were pulled. */
  readonly force?: boolean;
  readonly dryRun?: boolean;
  /** For each sheet, in seconds. Default 30. */
  readonly timeout?: number | string;
}

export interface PullResult extends Result, Written {
  /** From the local files to the sheets, as `diff` gives them. Also where they are not saved. */
  readonly changes: readonly GameChange[];
}

type Pull = Omit<PullResult, keyof Result>;

const NOTHING: Pull = { files: [], changes: [] };
const USUAL_SECONDS = 30;
const MOST_SECONDS = 3_600;
/** How far above a file its game.yaml is looked for. */
const MOST_LEVELS = 3;
const NO_GAME: GameData = { details: {}, values: {}, rulings: {}, collections: [] };
const UNREADABLE = ['sheet-damaged', 'sheet-unknown', 'file-not-text', 'data-format', 'limit-exceeded'];

/** `files` are saved even where the check that follows finds errors, since those are to be mended in the sheet. */
export async function pull(path: string | undefined, options: PullOptions): Promise<PullResult> {
  const { from } = options;
  const problems = new Problems();
  if (from === undefined && path !== undefined && addressIn(path)) {
    problems.error('option-invalid', undefined, 'an address needs a file to be saved as', {
      hint: 'add its name, as in `cutsheet pull "URL" cards.csv`',
    });
    return { ...NOTHING, ...resultOf(problems) };
  }
  const target = resolve(pathOnDisk(path ?? '.'));
  const location = from === undefined ? locateGame(path ?? '.', problems) : await gameWithFile(target, options);
  if (!location) return { ...NOTHING, ...resultOf(problems) };
  const name = relative(location.folder, target).split(sep).join('/');
  return pullInto(location, from === undefined ? undefined : { name, from, isTrusted: true }, options);
}

/** Pulls the one `chosen` file, or else all that have an address. */
export async function pullInto(
  location: GameLocation,
  chosen: { readonly name: string; readonly from: string; readonly isTrusted: boolean } | undefined,
  options: PullOptions,
): Promise<PullResult> {
  const problems = new Problems();
  const overlay = new Map<string, Uint8Array>();
  let files = filesAt(location, options);
  let pulled: Pull | undefined;
  try {
    const named = await filesNamedAt(location, options, problems);
    const wanted = chosen
      ? [{ ...chosen, isFixed: true, tab: named.find(({ name }) => name === chosen.name)?.tab }]
      : named;
    const sheets = linkedSheets(wanted, files, chosen?.isTrusted === true, problems);
    const seconds = secondsOf(options, problems);
    if (!problems.hasErrors) checkPullable(location, sheets, problems);
    for (const [done, sheet] of problems.hasErrors ? [] : sheets.entries()) {
      options.onProgress?.({ step: `pulling ${sheet.name}`, done, total: sheets.length });
      const bytes = await download(sheet, seconds, problems);
      if (!bytes) break;
      overlay.set(sheet.name, bytes);
    }
    if (!problems.hasErrors) {
      files = filesAt(location, options, overlay);
      pulled = await takeIn(location, sheets, files, options, problems);
    }
  } catch (error) {
    if (!(error instanceof FileError)) throw error;
    problems.error('file-unreadable', undefined, `cannot read \`${error.path}\`: ${error.message}`, {
      hint: 'name an ordinary file that you may read and write',
    });
  }
  return { ...NOTHING, ...pulled, ...resultOf(problems, files) };
}

/** Only an error that leaves game.yaml unread is reported. The check after the pull finds the rest. */
export async function filesNamedAt(
  location: GameLocation,
  options: PullOptions,
  problems: Problems,
): Promise<NamedFile[]> {
  if (location.entry === PICTURE_FOLDER) return [];
  const [files, found] = [filesAt(location, options), new Problems()];
  const file = await readGameFile(files, location.entry, found);
  if (!file) for (const error of found.errors) problems.add(error);
  return file ? namedFiles(file, files) : [];
}

function filesAt({ folder }: GameLocation, { root }: PullOptions, overlay?: Map<string, Uint8Array>): Files {
  return openFiles(folder, { root: root && resolve(root), overlay });
}

/** The game that names this file, or else the file alone. */
async function gameWithFile(path: string, options: PullOptions): Promise<GameLocation> {
  for (let [folder, level] = [dirname(path), 0]; level < MOST_LEVELS; [folder, level] = [dirname(folder), level + 1]) {
    const location = { folder, entry: GAME_FILE };
    const named = existsSync(join(folder, GAME_FILE)) ? await filesNamedAt(location, options, new Problems()) : [];
    if (named.some(({ name }) => resolve(folder, name) === path)) return location;
  }
  return { folder: dirname(path), entry: basename(path) };
}

function secondsOf({ timeout = USUAL_SECONDS }: PullOptions, problems: Problems): number {
  const seconds = Number(timeout);
  if (!(seconds > 0 && seconds <= MOST_SECONDS)) {
    problems.error('option-invalid', undefined, `\`--timeout\` cannot be \`${timeout}\``, {
      hint: `give a number of seconds, up to ${MOST_SECONDS}`,
    });
  }
  return seconds;
}

function checkPullable({ folder }: GameLocation, sheets: readonly LinkedSheet[], problems: Problems): void {
  if (isInside(CONTENT, folder)) {
    problems.error('pull-address', undefined, 'nothing is pulled into a bundled game', {
      hint: 'make a copy of your own with `cutsheet init DIR --from GAME`',
    });
  } else if (sheets.length === 0) {
    problems.error('pull-address', undefined, 'this game names no sheet to pull', {
      hint: 'write `items: { file: cards.csv, from: ADDRESS }` in game.yaml, or run `cutsheet pull "ADDRESS" cards.csv`',
      notes: ['an address that you typed before is remembered only if it is a Google sheet’s'],
    });
  }
}

/** `files` has the sheets laid over the disk. Saves all of them or none, and then checks the game. */
async function takeIn(
  location: GameLocation,
  sheets: readonly LinkedSheet[],
  files: Files,
  options: PullOptions,
  problems: Problems,
): Promise<Pull | undefined> {
  const found = new Problems();
  const game = await loadGame(files, location.entry, found, options);
  for (const error of found.errors.filter(({ code }) => code === 'option-invalid')) problems.add(error);
  for (const sheet of game ? sheets : []) refuseIfUseless(sheet, game as Game, found, problems);
  if (problems.hasErrors) return undefined;

  const saves = sheets.map((sheet) => saveOf(sheet, files, options, problems));
  const isFirst = game?.isLoneFile && saves.every(({ isNew }) => isNew);
  const former = isFirst
    ? undefined
    : await loadGame(filesAt(location, options), location.entry, new Problems(), options);
  const [before = NO_GAME, after = NO_GAME] = [former, game].map((each) => each && gameDataOf(gameJson(each)));
  const changes = compareData(before, after).changes.map(withoutTopic);
  const needed = saves.filter((save) => save.isNew || hashOfSheet(save.before) !== hashOfSheet(save.after));
  if (problems.hasErrors) return { files: [], changes };
  if (!options.dryRun && !(await commitChanges([...needed, ...recordsOf(sheets, saves)], problems))) return undefined;

  for (const diagnostic of found.list) problems.add(diagnostic);
  if (game) await checkGame(game, options, problems);
  return { files: options.dryRun ? [] : needed.map(({ path }) => path), changes };
}

/** A reply that gives no row must not take the place of a file that does. */
function refuseIfUseless(sheet: LinkedSheet, game: Game, found: Problems, problems: Problems): void {
  const own = found.errors.filter(({ file, message }) => file === sheet.name || message.includes(`\`${sheet.name}\``));
  const hasRows = collectionsOf(game).some(({ rows }) => rows.some(({ address }) => address?.file === sheet.name));
  const faults = own.filter(({ code }) => UNREADABLE.includes(code) || (!hasRows && code !== 'rows-none'));
  const wasRead = collectionsOf(game).some(({ sources }) => sources.some(({ file }) => file === sheet.name));
  for (const error of faults)
    problems.add({ ...error, notes: [...(error.notes ?? []), 'this is in the reply; no file was changed'] });
  if (faults.length === 0 && !hasRows && wasRead) refusePull(sheet, empty(), problems);
}

function saveOf({ name, path }: LinkedSheet, files: Files, { force }: PullOptions, problems: Problems): FileChange {
  const after = files.bytes(name, undefined, problems) ?? new Uint8Array();
  const entry = onFile(path, () => statSync(path, { throwIfNoEntry: false }));
  if (!entry?.isFile()) return { name, path, before: new Uint8Array(), after, isNew: true };
  const before = onFile(path, () => readFileSync(path));
  const { hash } = lastPulled(dirname(path), basename(path));
  if (!force && before.length > 0 && ![hash, hashOfSheet(after)].includes(hashOfSheet(before))) {
    const what = hash ? 'has been edited here since it was last pulled' : 'is not known to have come from this sheet';
    problems.error('pull-edited', undefined, `\`${name}\` ${what}, and would be replaced`, {
      notes: ['no file was changed'],
      hint: 'copy what you want to keep into the sheet, then pull with `--force`',
    });
  }
  return { name, path, before, after };
}

function recordsOf(sheets: readonly LinkedSheet[], saves: readonly FileChange[]): FileChange[] {
  const entries = sheets.map(({ path, address }, index) => {
    const pulled = {
      hash: hashOfSheet((saves[index] as FileChange).after),
      from: isGoogleSheet(address) ? address.href : undefined,
    };
    return { folder: dirname(path), entry: [basename(path), pulled] as const };
  });
  return [...groupBy(entries, ({ folder }) => folder)].flatMap(([folder, group]) =>
    recordChange(
      folder,
      group.map(({ entry }) => entry),
    ),
  );
}
