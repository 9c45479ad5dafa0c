import { type ListedRow, listRows } from '../game/json.ts';
import { checkListedTexts } from '../game/translation/printed.ts';
import { type GameOptions, withGame } from './open.ts';
import type { Result } from './result.ts';

export interface ListResult extends Result {
  /** Each component's rows, by its key. Absent after an error. */
  readonly components?: Readonly<Record<string, readonly ListedRow[]>>;
}

export function list(path: string | undefined, options: GameOptions): Promise<ListResult> {
  return withGame(path, options, (game, problems) => {
    checkListedTexts(game, problems);
    return problems.hasErrors ? undefined : { components: listRows(game) };
  });
}
