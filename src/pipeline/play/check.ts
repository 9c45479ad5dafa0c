import type { Problems } from '../../diagnostics/problems.ts';
import type { Game } from '../../game/game.ts';

/** Checks the rules that run. A game that has none loads nothing. */
export async function checkPlay(game: Game, problems: Problems): Promise<void> {
  if (game.play.length === 0) return;
  const { compileRules, usualPlayers } = await import('../../play/rules.ts');
  compileRules(game, { players: usualPlayers(game) }, problems);
}
