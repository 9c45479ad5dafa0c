import { existsSync } from 'node:fs';
import { resolve } from 'node:path';
import { Problems } from '../diagnostics/problems.ts';
import type { Game } from '../game/game.ts';
import type { GameFile } from '../game/game-file.ts';
import { type LoadOptions, loadGame } from '../game/load.ts';
import { PICTURE_FOLDER, pictureGame } from '../game/picture-game.ts';
import type { ReadingOptions } from '../game/rows/reading-keys.ts';
import type { Files, FilesOptions } from '../source/files.ts';
import { openFiles } from '../source/open-files.ts';
import { locateGame } from './locate.ts';
import { type Result, resultOf } from './result.ts';

export interface GameOptions extends ReadingOptions {
  /** A folder wider than the game's own that it may read from. */
  readonly root?: string;
  /** A language that the game is translated into, such as `de`. */
  readonly lang?: string;
  /** Told, as the run ends, the absolute path of each file that it read or looked for: what a watcher must watch. */
  readonly onSources?: (paths: readonly string[]) => void;
}

/** A draft marks what is not translated. */
export type LanguageOptions = Pick<GameOptions, 'lang'> & { readonly draft?: boolean };

export interface OpenedGame {
  /** There even where the game could not be read, so that its faults can be shown and its files watched. */
  readonly files?: Files;
  /** It may hold broken rows: see `problems`. */
  readonly game?: Game;
}

/** Finds, reads and checks the game that `path` names, as typed on the command line. */
export async function openGame(
  path: string | undefined,
  options: FilesOptions & LoadOptions & LanguageOptions,
  problems: Problems,
): Promise<OpenedGame> {
  const { root, overlay } = options;
  const location = locateGame(path ?? '.', problems);
  if (root !== undefined && !existsSync(root)) {
    problems.error('option-invalid', undefined, `the \`--root\` folder \`${root}\` does not exist`, {
      hint: 'name a folder that holds both the game and the files that it shares with others',
    });
    return {};
  }
  if (!location) return {};
  const files = openFiles(location.folder, { root: root && resolve(root), overlay });
  const entry = location.entry === PICTURE_FOLDER ? await gameOfPictures(files, problems) : location.entry;
  const game = await loadGame(files, entry, problems, { keepsCompositions: options.lang !== undefined, ...options });
  return { files, game: game && (await inChosenLanguage(game, options, problems)) };
}

export async function inChosenLanguage(
  game: Game,
  { lang, draft = false }: LanguageOptions,
  problems: Problems,
): Promise<Game | undefined> {
  if (lang === undefined) return game;
  return (await import('../game/translation/translate-game.ts')).inLanguage(game, lang, draft, problems);
}

async function gameOfPictures(files: Files, problems: Problems): Promise<GameFile> {
  const { cardSizeOf } = await import('./picture-size.ts');
  return pictureGame(files, (file) => cardSizeOf(files, file), problems);
}

/** The frame of a library function: opens the game, runs `work` on it, and adds the diagnostics to what that gives. */
export async function withGame<Extra extends object>(
  path: string | undefined,
  options: GameOptions & FilesOptions,
  work: (game: Game, problems: Problems) => Promise<Extra | undefined> | Extra | undefined,
): Promise<Result & Partial<Extra>> {
  const problems = new Problems();
  const { files, game } = await openGame(path, options, problems);
  const extra: Partial<Extra> = (game && (await work(game, problems))) ?? {};
  if (files) options.onSources?.(files.touched().map((name) => files.absolutePath(name)));
  return { ...extra, ...resultOf(problems, files) };
}
