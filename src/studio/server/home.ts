// The games that the start page offers.
import { existsSync, readdirSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import { Problems } from '../../diagnostics/problems.ts';
import { readable } from '../../game/names.ts';
import { scalarAt } from '../../game/nodes.ts';
import { bundledGames, CONTENT, GAME_FILE } from '../../pipeline/locate.ts';
import { userFolder } from '../../source/cache.ts';
import { openFiles } from '../../source/open-files.ts';
import { ifPossible } from '../../source/system-errors.ts';
import { readYaml } from '../../source/yaml.ts';
import type { Home, KnownGame } from '../start-api.ts';
import { Kept } from './memory.ts';

const MOST_LISTED = 12;

function recentGames(): Kept<{ games: readonly KnownGame[] }> {
  const folder = userFolder('data');
  return new Kept<{ games: readonly KnownGame[] }>(folder && join(folder, 'studio', 'recent.json'), { games: [] });
}

export function rememberGame(game: KnownGame): void {
  if (dirname(game.path) === CONTENT) return;
  const recent = recentGames();
  recent.value = {
    games: [game, ...recent.value.games.filter(({ path }) => path !== game.path)].slice(0, MOST_LISTED),
  };
}

function factsOf(folder: string): { name: string; tagline?: string } {
  const root = readYaml(openFiles(folder), GAME_FILE, undefined, new Problems());
  return { name: scalarAt(root, 'name')?.text ?? readable(basename(folder)), tagline: scalarAt(root, 'tagline')?.text };
}

export function homeOf(folder: string): Home {
  const recent = recentGames().value.games.filter(({ path }) => existsSync(path));
  const nearby = (ifPossible(() => readdirSync(folder).sort()) ?? [])
    .map((name) => join(folder, name))
    .filter((path) => existsSync(join(path, GAME_FILE)) && !recent.some((game) => game.path === path))
    .slice(0, MOST_LISTED)
    .map((path) => ({ path, name: factsOf(path).name }));
  const bundled = bundledGames().map((key) => ({ key, ...factsOf(join(CONTENT, key)) }));
  return { folder, games: [...recent, ...nearby], bundled };
}
