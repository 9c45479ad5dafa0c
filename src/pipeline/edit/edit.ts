import { type EditOptions, type EditResult, guardedEdit } from './guard.ts';
import { type Edit, planEdits } from './plan.ts';

/** Makes all the edits or none, changing no other byte of the game's files. */
export function editGame(path: string | undefined, edits: readonly Edit[], options: EditOptions): Promise<EditResult> {
  return guardedEdit(path, options, (game, problems) => planEdits(game, edits, problems));
}
