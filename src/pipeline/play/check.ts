import type { Problems } from '../../diagnostics/problems.ts';
import { withBook } from '../../game/expansion/lineage.ts';
import type { Game } from '../../game/game.ts';

/** Checks the rules that run, and replays the rulebooks' examples on them. A game that has none loads nothing. */
export async function checkPlay(game: Game, problems: Problems): Promise<void> {
  if (game.play.length === 0) return;
  const [{ compileRules, usualPlayers }, { checkExamples }] = await Promise.all([
    import('../../play/rules.ts'),
    import('../../play/examples.ts'),
  ]);
  const isSound = !problems.hasErrors;
  if (!compileRules(game, { players: usualPlayers(game) }, problems) || !isSound) return;
  for (const book of game.rulebooks)
    await withBook(game, book, problems, (_, found) => checkExamples(game, book, found));
}
