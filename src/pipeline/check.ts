import type { Problems } from '../diagnostics/problems.ts';
import { withBook } from '../game/expansion/lineage.ts';
import type { Game } from '../game/game.ts';
import { checkListedTexts } from '../game/translation/printed.ts';
import { type GameOptions, withGame } from './open.ts';
import { checkPictures } from './pictures.ts';
import { checkPlay } from './play/check.ts';
import type { RenderOptions } from './print-options.ts';
import type { Result } from './result.ts';

export interface CheckOptions extends GameOptions, RenderOptions {
  /** Warnings make the result not `ok`. */
  readonly strict?: boolean;
  /** Checks the data and the rulebooks' text, but lays nothing out. */
  readonly dataOnly?: boolean;
}

export async function check(path: string | undefined, options: CheckOptions): Promise<Result> {
  const { ok, diagnostics } = await withGame(path, options, async (game, problems) => {
    await checkGame(game, options, problems);
    return {};
  });
  return { ok: ok && !(options.strict && diagnostics.some(({ severity }) => severity === 'warning')), diagnostics };
}

/** What is left to check once a game has loaded. */
export async function checkGame(
  game: Game,
  { dataOnly, cache, onProgress }: CheckOptions,
  problems: Problems,
): Promise<void> {
  await checkPlay(game, problems);
  return dataOnly ? checkBooks(game, problems) : checkKit(game, { cache, onProgress }, problems);
}

async function checkBooks(game: Game, problems: Problems): Promise<void> {
  checkListedTexts(game, problems);
  for (const source of game.rulebooks) {
    const { checkBook } = await import('../rulebook/compile/book.ts');
    await withBook(game, source, problems, (titled, found) => checkBook(titled, source, found));
  }
}

async function checkKit(game: Game, options: RenderOptions, problems: Problems): Promise<void> {
  const { compileKit, wholeGame } = await import('./kit.ts');
  const kit = await compileKit(game, wholeGame(game, problems, { withBase: true }), options, problems);
  if (kit) await checkPictures(kit.assets, options.onProgress, problems);
}
