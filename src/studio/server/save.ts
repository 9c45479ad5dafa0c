import { collectionsOf } from '../../game/collections.ts';
import type { Game } from '../../game/game.ts';
import { guardedEdit } from '../../pipeline/edit/guard.ts';
import { planEdits } from '../../pipeline/edit/plan.ts';
import { TypedRows } from '../../pipeline/edit/typed-rows.ts';
import type { Change, ReplyOf, RequestOf } from '../api.ts';
import { isSameValue } from '../values.ts';
import { editsOf, rowsAfter, rowsByKey } from './changes.ts';
import { keyOf, typedValuesOf } from './row-values.ts';
import type { Workspace } from './workspace.ts';

/** Saves all the changes or none, and none if one of their rows has been changed by someone else. */
export async function save(workspace: Workspace, { changes, force }: RequestOf<'save'>): Promise<ReplyOf<'save'>> {
  const { place } = await workspace.state;
  const seen: { game?: Game; hasConflict?: boolean } = {};
  const options = { ...place, force, dataOnly: true };
  const { ok, diagnostics } = await guardedEdit(place.path, options, async (game, problems) => {
    seen.game = game;
    seen.hasConflict = await hasConflict(game, changes);
    return seen.hasConflict ? undefined : planEdits(game, await editsOf(game, changes), problems);
  });
  const { saved, snapshot } = await workspace.reload();
  const problems = diagnostics.filter(({ code }) => code !== 'edit-breaks-game');
  if (seen.hasConflict) return { outcome: 'conflict', problems, keys: [], snapshot };
  if (!ok || !seen.game) {
    return {
      outcome: problems.length < diagnostics.length ? 'brings-errors' : 'refused',
      problems,
      keys: [],
      snapshot,
    };
  }
  const rows = rowsAfter(seen.game, changes, saved.game);
  const keys = changes.flatMap(({ key }) => {
    const row = rows.get(key)?.row;
    return row ? [[key, keyOf(row)] as const] : [];
  });
  return { outcome: 'saved', problems, keys, snapshot };
}

async function hasConflict(game: Game, changes: readonly Change[]): Promise<boolean> {
  const [rows, typedRows] = [rowsByKey(game), new TypedRows(game)];
  const unread = new Set(collectionsOf(game).flatMap(({ key, incomplete }) => (incomplete ? [key] : [])));
  for (const { action, collection, key, base } of changes) {
    if (action === 'add') continue;
    const found = rows.get(key);
    // Both sides have deleted it, unless it only seems gone because its file cannot be read.
    if (!found && action === 'remove' && !unread.has(collection)) continue;
    if (!found?.row.address) return true;
    if (!isSameValue(base, await typedValuesOf(found.row, found.collection, typedRows))) return true;
  }
  return false;
}
