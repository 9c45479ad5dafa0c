import { Buffer } from 'node:buffer';
import { basename, dirname, relative } from 'node:path';
import { Problems } from '../../diagnostics/problems.ts';
import type { Game } from '../../game/game.ts';
import type { FileChange } from '../../pipeline/edit/batch.ts';
import { commitChanges } from '../../pipeline/edit/commit.ts';
import { guardedEdit } from '../../pipeline/edit/guard.ts';
import { publish } from '../../pipeline/publish.ts';
import { isInside } from '../../source/disk.ts';
import type { SaveReport } from '../api.ts';
import type { Change } from '../log/log.ts';
import { type Edited, openSaved, type Place, withChanges } from './changes.ts';
import { draftFile } from './deck-files.ts';
import { type Removal, removalsOf } from './removals.ts';
import { checkWritable, overlayOf } from './text-files.ts';

type Refusal = Pick<SaveReport, 'outcome' | 'problems'>;

/** Writes all the changes to rows and text files or none, and none unless each file is still as `saved` read it. */
export async function saveRows(
  place: Place,
  saved: Edited,
  changes: readonly Change[],
  force: boolean,
): Promise<Refusal | { readonly edited: Edited; readonly removals: readonly Removal[] }> {
  const { game } = saved;
  const edited = await withChanges(place, saved, changes);
  if (!game || edited.refusals?.length) return { outcome: 'refused', problems: edited.refusals ?? [] };
  const [texts, faults] = [changes.filter(({ kind }) => kind === 'file'), new Problems()];
  checkWritable(game.files.folder, texts, faults);
  if (faults.hasErrors) return { outcome: 'refused', problems: faults.list };
  const asRead = overlayOf(
    game.files.folder,
    texts.map((change) => ({ ...change, values: change.base })),
  );
  const files = [...edited.overlay].flatMap(([name, after]): FileChange[] => {
    const isText = texts.some(({ home }) => home === name);
    const found = isText ? asRead.get(name) : game.files.bytes(name, undefined, new Problems());
    if (found && Buffer.compare(found, after) === 0) return [];
    return [{ name, path: game.files.absolutePath(name), before: found ?? new Uint8Array(), after, isNew: !found }];
  });
  const options = { root: place.root, header: place.header, encoding: place.encoding, force, dataOnly: true };
  const { ok, diagnostics } = await guardedEdit(place.path, options, async () => ({ rows: [], files }));
  const problems = diagnostics.filter(({ code }) => code !== 'edit-breaks-game');
  if (!ok) return { outcome: problems.length < diagnostics.length ? 'brings-errors' : 'refused', problems };
  const removed = [...saved.rows].flatMap(([key, { row }]) =>
    changes.some((change) => change.key === key && !change.values) ? [[key, row] as const] : [],
  );
  return { edited, removals: removalsOf(game.files, removed) };
}

/** Gives the path that it was written to. A deck that is not legal yet is saved all the same. */
export async function saveDeck(
  place: Place,
  { key, home, values }: Change,
  problems: Problems,
): Promise<string | undefined> {
  const known = place.decks?.find((deck) => deck.key === key);
  if (known && (known.isDamaged || !values)) {
    const reason = values ? 'cannot be read' : 'is saved, and the studio deletes no file';
    return problems.error('edit-refused', undefined, `the deck \`${basename(known.path)}\` ${reason}`, {
      hint: `${values ? 'mend' : 'delete'} the file yourself, or discard this change`,
    });
  }
  const saved = await openSaved(place);
  const file = draftFile(place, saved, { key, home, values: values ?? {} }, problems);
  if (!saved.game || !file) return undefined;
  const { path, before, after } = file;
  if (before)
    return (await commitChanges([{ name: basename(path), path, before, after }], problems)) ? path : undefined;
  const folder = anchorOf(saved.game, path);
  const name = relative(folder, path).replaceAll('\\', '/');
  return (await publish({ folder }, (add) => add(name, after), problems)) && path;
}

/** Written from the game's folder, so that a link in place of `decks` is refused. */
function anchorOf({ files }: Game, path: string): string {
  return isInside(files.folder, path) ? files.folder : dirname(path);
}
