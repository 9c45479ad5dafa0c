import { existsSync, lstatSync, readdirSync, readFileSync, statSync } from 'node:fs';
import { basename, join, resolve, sep } from 'node:path';
import { Problems } from '../diagnostics/problems.ts';
import { didYouMean } from '../diagnostics/suggest.ts';
import { counted } from '../diagnostics/wording.ts';
import { PACKAGE_ROOT } from '../source/package.ts';
import { bundledGames, CONTENT, GAME_FILE } from './locate.ts';
import { publish } from './publish.ts';
import { type Result, resultOf, type Written } from './result.ts';
import { abandonedStaging } from './swap.ts';

export interface InitOptions {
  /** A bundled game to copy, in place of the small starter game. */
  readonly from?: string;
}

const TEMPLATES = join(PACKAGE_ROOT, 'templates');

export async function init(folder: string, options: InitOptions): Promise<Result & Written> {
  const problems = new Problems();
  const contents = options.from === undefined ? starterGame(folder) : bundledCopy(options.from, problems);
  const [taken, ...moreTaken] = [...contents.keys()].map((name) => join(folder, name)).filter(isTaken);
  // What a killed run wrote may stay, and `publish` still refuses any file that differs.
  if (taken !== undefined && abandonedStaging(folder).length === 0) {
    const more =
      moreTaken.length > 0 ? `, along with ${counted(moreTaken.length, 'other file')} that it would write` : '';
    problems.error('output-occupied', undefined, `\`${taken}\` already exists${more}`, {
      hint: '`init` never overwrites anything: name a new folder',
    });
  }
  const addAll = (add: (name: string, bytes: Uint8Array) => void): void => {
    for (const [name, bytes] of contents) add(name, bytes);
  };
  const files = problems.hasErrors ? undefined : await publish({ folder }, addAll, problems);
  return { ...resultOf(problems), files: files ?? [] };
}

function isTaken(path: string): boolean {
  try {
    return lstatSync(path) !== undefined;
  } catch {
    return false;
  }
}

/** The starter game, named after its folder. */
function starterGame(folder: string): Map<string, Buffer> {
  const contents = filesUnder(join(TEMPLATES, 'starter'), '');
  const words = basename(resolve(folder)).match(/[\p{sc=Latin}\d]+/gu) ?? [];
  const name = words.map((word) => word.charAt(0).toUpperCase() + word.slice(1)).join(' ');
  const text = String(contents.get(GAME_FILE));
  if (/^\p{L}.{0,39}$/u.test(name)) contents.set(GAME_FILE, Buffer.from(text.replace(/^name: .*$/m, `name: ${name}`)));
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
