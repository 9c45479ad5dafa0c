// A rename as edits to the log: new texts for the files, and new values for the rows and decks that are not saved yet.
import { relative } from 'node:path';
import { Problems } from '../../diagnostics/problems.ts';
import { collectionsOf } from '../../game/collections.ts';
import type { Game, Row } from '../../game/game.ts';
import { TypedRows } from '../../pipeline/edit/typed-rows.ts';
import type { RenamePlan, RenameRequest } from '../../pipeline/rename/plan.ts';
import { decode } from '../../source/encoding.ts';
import type { RenameCommand, RenameReport } from '../api.ts';
import { type Change, isConflict, isUnsaved, type LoggedEdit } from '../log/log.ts';
import { fileEdit } from '../log/text.ts';
import { textAt, type Values } from '../values.ts';
import { type Edited, type Place, withChanges, withKeys, withTexts } from './changes.ts';
import { deckValuesIn, draftFile } from './deck-files.ts';
import { readOnlyOf } from './new-files.ts';
import { placeProblems } from './problem-places.ts';
import { labelOf, typedValuesOf } from './row-values.ts';

export interface LoggedRename {
  readonly report: RenameReport;
  readonly texts: readonly LoggedEdit[];
  /** By their keys. */
  readonly values: ReadonlyMap<string, Values>;
}

/** What a row's form says that it is to be called, where that is not what its file says. */
export function typedRename({ kind, key, base, values }: Change, { rows }: Edited): RenameRequest | undefined {
  const row = rows.get(key)?.row;
  if (kind !== 'row' || !row?.namedBy || !base || !values) return undefined;
  const [to, id] = [textAt(values, [row.namedBy]).trim(), textAt(values, ['id']).trim()];
  const isSame = to === textAt(base, [row.namedBy]) && (id === '' || id === textAt(base, ['id']));
  return isSame || to === '' ? undefined : { what: labelOf(row), to, id: id || undefined };
}

/** A rename moves no row, so each keeps the key of the row that stood in its place. */
export function keysByPlace({ rows }: Edited, game: Game | undefined): Map<string, string> | undefined {
  const [keys, now] = [[...rows.keys()], game ? rowsOf(game) : []];
  return keys.length === now.length ? new Map(now.map((row, index) => [labelOf(row), keys[index] ?? ''])) : undefined;
}

function rowsOf(game: Game): Row[] {
  return collectionsOf(game).flatMap(({ rows }) => rows);
}

export async function loggedRename(
  place: Place,
  saved: Edited,
  all: readonly Change[],
  command: Omit<RenameCommand, 'name'>,
): Promise<LoggedRename> {
  const { planRename } = await import('../../pipeline/rename/plan.ts');
  const { path, root, header, encoding } = place;
  const changes = all.filter(isUnsaved);
  const problems = new Problems();
  const readOnly = saved.game && readOnlyOf(saved.game, saved.game.span);
  if (readOnly?.reason === 'bundled')
    problems.error('edit-refused', undefined, readOnly.message, { hint: 'make an editable copy first' });
  if (changes.some(isConflict))
    problems.error('edit-refused', undefined, 'some unsaved changes are in conflict', { hint: 'settle them first' });
  const request = { what: command.what, to: command.to, id: command.id };
  const { overlay } = withTexts(place, saved, changes);
  const { plan } = problems.hasErrors
    ? {}
    : await planRename(path, request, { root, header, encoding, overlay }, problems);
  const found = problems.list.filter(({ code }) => code !== 'rename-refused');
  // A rename moves no line, so the rows as they are now tell whose each note is.
  const report = { problems: await placeProblems(saved, found), places: plan?.places };
  if (!plan || command.isDryRun) return { report, texts: [], values: new Map() };

  const texts = plan.files.map(({ name, before, after }) => fileEdit(name, decode(before).text, decode(after).text));
  const values = await renamedChanges(place, saved, changes, request, async (unsaved) => {
    const options = { root, header, encoding, overlay: unsaved, force: true };
    return (await planRename(path, request, options, new Problems())).plan;
  });
  return { report, texts, values };
}

/** Renames the game as it would be once saved, and reads each changed row and deck out of that. */
async function renamedChanges(
  place: Place,
  saved: Edited,
  changes: readonly Change[],
  { what, to }: RenameRequest,
  planWith: (overlay: ReadonlyMap<string, Uint8Array>) => Promise<RenamePlan | undefined>,
): Promise<Map<string, Values>> {
  const renamed = new Map<string, Values>();
  const namesOf = ({ key }: Change, values: Values | null): Values =>
    Object.fromEntries(
      [saved.rows.get(key)?.row.namedBy ?? 'name', 'id'].map((field) => [field, textAt(values ?? {}, [field])]),
    );
  // A name that has been typed over is put back meanwhile, so that its uses are still found.
  const asNamed = changes.map((change) =>
    typedRename(change, saved) ? { ...change, values: { ...change.values, ...namesOf(change, change.base) } } : change,
  );
  const isRetyped = changes.some((change) => {
    const typed = typedRename(change, saved);
    return typed?.what === what && typed.to !== to;
  });
  if (!isRetyped && !asNamed.some((change) => change.kind !== 'file' && change.values && isUnsaved(change)))
    return renamed;
  const edited = await withChanges(place, saved, asNamed);
  const overlay = new Map(edited.overlay);
  const decks = changes.flatMap(({ kind, key, home, values }) => {
    const file = kind === 'deck' && values && draftFile(place, edited, { key, home, values }, new Problems());
    if (!file || !edited.files) return [];
    const name = relative(edited.files.folder, file.path).replaceAll('\\', '/');
    // Two new decks of one name would be given the same file.
    const free = !file.before && overlay.has(name) ? name.replace(/\.yaml$/, `-${overlay.size}.yaml`) : name;
    overlay.set(free, file.after);
    return [{ key, home, name: free }];
  });
  const game = (await planWith(overlay))?.games[1];
  const keys = keysByPlace(edited, game);
  if (!game || !keys) return renamed;
  const after = withKeys({ ...edited, game, files: game.files }, keys);
  const typedRows = new TypedRows(game);
  for (const change of changes) {
    const found = change.kind === 'row' && change.values ? after.rows.get(change.key) : undefined;
    if (!found) continue;
    const isStillTyped = (typedRename(change, saved)?.what ?? what) !== what;
    const values = await typedValuesOf(found.row, found.collection, typedRows);
    renamed.set(change.key, isStillTyped ? { ...values, ...namesOf(change, change.values) } : values);
  }
  for (const { key, home, name } of decks) {
    const values = deckValuesIn(after, name, home);
    if (values) renamed.set(key, values);
  }
  return renamed;
}
