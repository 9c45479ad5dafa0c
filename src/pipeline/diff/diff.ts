import { existsSync, statSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import type { Problems } from '../../diagnostics/problems.ts';
import type { Game } from '../../game/game.ts';
import { gameJson } from '../../game/json.ts';
import { pathOnDisk } from '../../source/open-files.ts';
import { wholeGame } from '../kit.ts';
import { GAME_FILE } from '../locate.ts';
import { type GameOptions, withGame } from '../open.ts';
import { drawKit } from '../print/draw.ts';
import { planJob } from '../print/job.ts';
import { checkSameGame, GAME_JSON, MANIFEST_FILE, parseManifest, pathOfPiece } from '../print/manifest.ts';
import { defaultSettings, type RenderOptions } from '../print-options.ts';
import type { Result } from '../result.ts';
import { type GameChange, withoutTopic } from './change.ts';
import { compareWith, type DrawnGame } from './compare.ts';
import { gameDataOf } from './compare-data.ts';
import { type Edition, editionOfKit, type KitReader, kitFilesIn, noteGaps } from './edition.ts';

export interface DiffOptions extends GameOptions, RenderOptions {}

export interface Diff {
  readonly changes: readonly GameChange[];
  /** The pieces, as `COMPONENT/ID`, that look different though their rows are the same: through a template, a picture or another row. */
  readonly redrawn: readonly string[];
  /** Those that differ only in `@number` or `@total`. */
  readonly renumbered: readonly string[];
}

export type DiffResult = Result & Diff;

export const NO_DIFF: Diff = { changes: [], redrawn: [], renumbered: [] };

export async function diff(old: string, path: string | undefined, options: DiffOptions): Promise<DiffResult> {
  const folder = kitFolderAt(pathOnDisk(old));
  const former = folder === undefined ? await editionOfGameAt(old, options) : undefined;
  if (former && !former.edition) return { ...NO_DIFF, ...former };
  const result = await withGame(path, options, async (game, problems) => {
    const earlier = former?.edition ?? (await readKit(kitFilesIn(folder ?? old), old, game, problems));
    return earlier && diffGame(earlier, game, options, problems);
  });
  // The game's standing warnings belong to `check`, and would bury the answer.
  const diagnostics = result.diagnostics.filter(({ severity, file }) => severity === 'error' || file === undefined);
  return { ...NO_DIFF, ...result, diagnostics };
}

export async function diffGame(
  earlier: Edition,
  game: Game,
  options: RenderOptions,
  problems: Problems,
): Promise<Diff | undefined> {
  const now = await drawnGame(game, options, problems);
  if (!now) return undefined;
  const { changes, altered, renumbered } = await compareWith(earlier, now);
  const told = new Set(changes.map(({ topic }) => topic.kind === 'row' && `${topic.home}/${topic.id}`));
  const redrawn = now.pieces.map(pathOfPiece).filter((piece) => altered.has(piece) && !told.has(piece));
  return { changes: changes.map(withoutTopic), redrawn, renumbered: [...renumbered] };
}

/** Drawn as a draft, so that a missing picture, a long text or a failed check hides no change. */
async function drawnGame(game: Game, options: RenderOptions, problems: Problems): Promise<DrawnGame | undefined> {
  const { cache, onProgress } = options;
  const failedChecks = problems.errors.filter(({ code }) => code === 'check-failed' || code === 'count-mismatch');
  problems.excuse(failedChecks, 'it does not stop a comparison');
  const contents = wholeGame(game, problems);
  const job = { cache, onProgress, draft: true, setsBooks: true };
  const drawn = await drawKit(game, contents, contents.wanted, defaultSettings(game.print), job, problems);
  return problems.hasErrors ? undefined : drawn;
}

export async function editionOfGame(
  game: Game,
  options: RenderOptions,
  problems: Problems,
): Promise<Edition | undefined> {
  const drawn = await drawnGame(game, options, problems);
  const manifest = drawn && planJob(game, drawn.pieces, {}).manifest;
  return drawn && { manifest, data: gameDataOf(gameJson(game)), books: drawn.books };
}

async function editionOfGameAt(old: string, options: DiffOptions): Promise<Result & { readonly edition?: Edition }> {
  const result = await withGame(old, options, async (game, problems) => ({
    edition: await editionOfGame(game, options, problems),
  }));
  const diagnostics = result.diagnostics
    .filter(({ severity }) => severity === 'error')
    .map((error) => ({ ...error, notes: [...(error.notes ?? []), `this is in the old game, \`${old}\``] }));
  return { ...result, diagnostics };
}

/** A folder that holds a game is taken as that, even if a kit was built into it. */
function kitFolderAt(path: string): string | undefined {
  const holds = (folder: string, name: string): boolean => existsSync(join(folder, name));
  if (!existsSync(path)) return undefined;
  if (statSync(path).isDirectory())
    return !holds(path, GAME_FILE) && (holds(path, MANIFEST_FILE) || holds(path, GAME_JSON)) ? path : undefined;
  return [MANIFEST_FILE, GAME_JSON].includes(basename(path)) ? dirname(path) : undefined;
}

/** A kit that has lost its manifest, or its game.json, is compared by what is left. */
export async function readKit(
  read: KitReader,
  label: string,
  game: Game,
  problems: Problems,
): Promise<Edition | undefined> {
  const text = read(MANIFEST_FILE);
  const manifest = text === undefined ? undefined : parseManifest(text, join(label, MANIFEST_FILE), problems);
  if (text !== undefined && !manifest) return undefined;
  if (manifest) checkSameGame(manifest, label, game, problems);
  const edition = await editionOfKit(manifest, read);
  if (!manifest && !edition.data) {
    return problems.error('manifest-unreadable', undefined, `\`${label}\` is not a kit that cutsheet wrote`, {
      hint: `name a folder that \`build\` wrote, with its ${MANIFEST_FILE} and ${GAME_JSON}, or a game’s folder`,
    });
  }
  noteGaps(edition, label, game.rulebooks.length > 0, problems);
  return edition;
}
