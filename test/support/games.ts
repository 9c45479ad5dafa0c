import { Problems } from '../../src/diagnostics/problems.ts';
import { openGame } from '../../src/pipeline/open.ts';
import { folderWith } from './folder.ts';

/** Loads a game from these files: game.yaml if there is one, else the first as a lone data file. */
export async function gameFrom(contents: Record<string, string | Uint8Array>) {
  const folder = folderWith(contents);
  const problems = new Problems();
  const entry = 'game.yaml' in contents ? 'game.yaml' : Object.keys(contents)[0];
  const { game } = await openGame(`${folder}/${entry}`, {}, problems);
  if (!game) throw new Error(`the game did not load: ${JSON.stringify(problems.list, null, 2)}`);
  return { game, problems, folder };
}
