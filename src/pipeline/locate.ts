import { existsSync, statSync } from 'node:fs';
import { basename, dirname, join, resolve } from 'node:path';
import type { Problems } from '../diagnostics/problems.ts';
import { didYouMean } from '../diagnostics/suggest.ts';
import { joined } from '../diagnostics/wording.ts';
import { PICTURE_FOLDER } from '../game/picture-game.ts';
import { namesInFolder } from '../source/disk.ts';
import { pathOnDisk } from '../source/open-files.ts';
import { PACKAGE_ROOT } from '../source/package.ts';
import { PICTURE_FILE } from '../source/picture-names.ts';

export const GAME_FILE = 'game.yaml';

export const CONTENT = join(PACKAGE_ROOT, 'content');
const DATA_FILE = /\.(csv|tsv|xls[xm]|f?ods|ya?ml|jsonl?)$/i;
const NEVER_DATA = /\.(md|hbs|css)$/i;
const MOST_NAMED = 4;

export interface GameLocation {
  /** An absolute path. */
  readonly folder: string;
  /** game.yaml, the name of a lone data file, or `PICTURE_FOLDER`. */
  readonly entry: string;
}

export function bundledGames(): string[] {
  return namesInFolder(CONTENT).filter((name) => existsSync(join(CONTENT, name, GAME_FILE)));
}

/** A game on disk wins over a bundled one of the same name, so an edited copy is never passed over. */
export function locateGame(typed: string, problems: Problems): GameLocation | undefined {
  const path = resolve(pathOnDisk(typed));
  if (isFile(path) && NEVER_DATA.test(path) && isFile(join(dirname(path), GAME_FILE))) {
    return problems.error('game-not-found', undefined, `\`${typed}\` is only a part of a game`, {
      hint: `name the game’s folder: \`${dirname(typed)}\``,
    });
  }
  if (isFile(path)) return { folder: dirname(path), entry: basename(path) };
  if (isFile(join(path, GAME_FILE))) return { folder: path, entry: GAME_FILE };
  if (bundledGames().includes(typed)) return { folder: join(CONTENT, typed), entry: GAME_FILE };

  if (/^https?:\/\//i.test(typed)) {
    return problems.error('game-not-found', undefined, 'this is a web address, and only `pull` uses the network', {
      hint: 'for a Google sheet, run `cutsheet pull "ADDRESS" cards.csv`, and then name `cards.csv`',
    });
  }
  const bundled = `name a bundled game: ${joined(bundledGames(), 'or')}`;
  if (!existsSync(path)) {
    const neighbours = namesInFolder(dirname(path)).map((name) => join(dirname(typed), name));
    return problems.error('game-not-found', undefined, `there is no folder, file or bundled game called \`${typed}\``, {
      hint: didYouMean(typed, [...bundledGames(), ...neighbours], `check the path, or ${bundled}`),
    });
  }
  const data = namesInFolder(path).find((name) => DATA_FILE.test(name) && !/^(package|tsconfig|biome)\b/.test(name));
  const where = typed === '.' ? 'this folder' : `\`${typed}\``;
  let hint = `start a game with \`cutsheet init my-game\`, or ${bundled}`;
  if (data) hint = `to use a data file alone, name it: \`${join(typed, data)}\`; or ${hint}`;
  const games = namesInFolder(path).filter((name) => existsSync(join(path, name, GAME_FILE)));
  const named = games.slice(0, MOST_NAMED).map((name) => `\`${join(typed, name)}\``);
  if (named.length > 0) hint = `name the game’s folder: ${joined(named, 'or')}`;
  const misnamed = namesInFolder(path).find((name) => /^game\.ya?ml(\.txt)?$/i.test(name));
  if (misnamed) hint = `rename \`${misnamed}\` to \`${GAME_FILE}\``;
  if (!data && !misnamed && games.length === 0 && holdsCardPictures(path))
    return { folder: path, entry: PICTURE_FOLDER };
  return problems.error('game-not-found', undefined, `${where} has no ${GAME_FILE}`, { hint });
}

/** Pictures, here or one folder down, and more of them than of anything else: not a home folder, nor a game's art. */
function holdsCardPictures(folder: string): boolean {
  const names = namesInFolder(folder).filter((name) => !name.startsWith('.') && name !== 'out');
  const all = names.flatMap((name) => (isFile(join(folder, name)) ? name : namesInFolder(join(folder, name))));
  const files = all.filter((name) => /^[^.].*\.\w+$/.test(name));
  const isPartOfGame = files.some((name) => name.endsWith('.hbs'));
  return !isPartOfGame && 2 * files.filter((name) => PICTURE_FILE.test(name)).length > files.length;
}

function isFile(path: string): boolean {
  return existsSync(path) && statSync(path).isFile();
}
