import type { Collection, Game } from './game.ts';

/** Everything that has rows: the components, then the tables. */
export function collectionsOf(game: Pick<Game, 'components' | 'tables'>): Collection[] {
  return [...game.components, ...game.tables];
}
