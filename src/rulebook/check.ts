import type { Problems } from '../diagnostics/problems.ts';
import type { Game, RulebookSource } from '../game/game.ts';
import { compileBook } from './compile/book.ts';

/** Finds every problem in a book that needs no font or face: directives, formulas, examples and references. */
export function checkBook(game: Game, source: RulebookSource, problems: Problems): void {
  compileBook(game, source, undefined, problems);
}
