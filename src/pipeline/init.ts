import { existsSync, readdirSync, readFileSync, statSync } from 'node:fs';
import { basename, join, resolve, sep } from 'node:path';
import { Problems } from '../diagnostics/problems.ts';
import { didYouMean } from '../diagnostics/suggest.ts';
import { counted } from '../diagnostics/wording.ts';
import type { ReadingOptions } from '../game/rows/reading-keys.ts';
import { isTaken } from '../source/disk.ts';
import { PACKAGE_ROOT } from '../source/package.ts';
import { bundledGames, CONTENT, GAME_FILE } from './locate.ts';
import { type AddFile, publish } from './publish.ts';
import { type Result, resultOf, type Written } from './result.ts';
import { abandonedStaging } from './swap.ts';

export interface InitOptions extends ReadingOptions {
  /** A bundled game to copy, in place of the small starter game. */
  readonly from?: string;
  /** A spreadsheet, or any other data file, to take the rows from. */
  readonly sheet?: string;
  /** Which sheet of that workbook. */
  readonly worksheet?: string;
  /** A folder of pictures, which are matched to the rows. */
  readonly pictures?: string;
  /** Layouts of the gallery: the first for those rows, and each other for one more component. */
  readonly layout?: readonly string[];
}

const TEMPLATES = join(PACKAGE_ROOT, 'templates');

export async function init(folder: string, options: InitOptions): Promise<Result & Written> {
  const problems = new Problems();
  return writeNewGame(folder, (await contentsOf(folder, options, problems)) ?? new Map(), problems);
}

type Contents = ReadonlyMap<string, Uint8Array | string>;

async function contentsOf(folder: string, options: InitOptions, problems: Problems): Promise<Contents | undefined> {
  const { from, sheet, pictures, layout } = options;
  if ((sheet ?? pictures ?? layout) === undefined)
    return from === undefined ? starterGame(folder) : bundledCopy(from, problems);
  if (from !== undefined) {
    return problems.error('option-invalid', undefined, 'a copy of a bundled game has its own rows and layouts', {
      hint: 'leave out `--from`, or else `--sheet`, `--pictures` and `--layout`',
    });
  }
  const { gameFromDisk } = await import('./gallery/from-disk.ts');
  return gameFromDisk(nameAfter(folder) ?? 'My Game', options, problems);
}

/** Writes all of a new game's files, or none if any of them is there already. */
export async function writeNewGame(folder: string, contents: Contents, problems: Problems): Promise<Result & Written> {
  const [taken, ...moreTaken] = [...contents.keys()].map((name) => join(folder, name)).filter(isTaken);
  // What a killed run wrote may stay, and `publish` still refuses any file that differs.
  if (taken !== undefined && abandonedStaging(folder).length === 0) {
    const more =
      moreTaken.length > 0 ? `, along with ${counted(moreTaken.length, 'other file')} that it would write` : '';
    problems.error('output-occupied', undefined, `\`${taken}\` already exists${more}`, {
      hint: '`init` never overwrites anything: name a new folder',
    });
  }
  const addAll = (add: AddFile): void => {
    for (const [name, bytes] of contents) add(name, bytes);
  };
  const files = problems.hasErrors ? undefined : await publish({ folder }, addAll, problems);
  return { ...resultOf(problems), files: files ?? [] };
}

function nameAfter(folder: string): string | undefined {
  const words = basename(resolve(folder)).match(/[\p{sc=Latin}\d]+/gu) ?? [];
  const name = words.map((word) => word.charAt(0).toUpperCase() + word.slice(1)).join(' ');
  return /^\p{L}.{0,39}$/u.test(name) ? name : undefined;
}

/** The starter game, named after its folder. */
function starterGame(folder: string): Map<string, Buffer> {
  const contents = filesUnder(join(TEMPLATES, 'starter'), '');
  const [name, text] = [nameAfter(folder), String(contents.get(GAME_FILE))];
  if (name) contents.set(GAME_FILE, Buffer.from(text.replace(/^name: .*$/m, `name: ${name}`)));
  return contents;
}

function bundledCopy(game: string, problems: Problems): Map<string, Buffer> {
  if (!bundledGames().includes(game)) {
    problems.error('option-invalid', undefined, `\`--from\` takes a bundled game, and none is called \`${game}\``, {
      hint: didYouMean(game, bundledGames()),
    });
    return new Map();
  }
  return new Map([...filesUnder(join(CONTENT, game), ''), ...filesUnder(join(TEMPLATES, game), 'templates/')]);
}

function filesUnder(folder: string, prefix: string): Map<string, Buffer> {
  const paths = existsSync(folder) ? readdirSync(folder, { recursive: true, encoding: 'utf8' }).sort() : [];
  return new Map(
    paths
      .map((path) => path.split(sep).join('/'))
      .filter((name) => !name.startsWith('out/') && statSync(join(folder, name)).isFile())
      .map((name) => [prefix + name, readFileSync(join(folder, name))]),
  );
}
