import { Problems } from '../../diagnostics/problems.ts';
import { collectionsOf } from '../../game/collections.ts';
import type { Collection, Game, Row } from '../../game/game.ts';
import type { ReadingOptions } from '../../game/rows/reading-keys.ts';
import { type Edit, type FieldValues, planEdits } from '../../pipeline/edit/plan.ts';
import { TypedRows } from '../../pipeline/edit/typed-rows.ts';
import { type OpenedGame, openGame } from '../../pipeline/open.ts';
import { type DraftMap, valueAt as draftAt } from '../../source/edit/draft.ts';
import type { Change } from '../api.ts';
import { differingFields, isItems, pruned, type Values, valueAt } from '../values.ts';
import { keyOf, namingFieldOf, typedValuesOf } from './row-values.ts';

/** As typed on the command line, with `path` made absolute. */
export interface Place extends ReadingOptions {
  readonly path: string;
  readonly root?: string;
}

export interface RowInCollection {
  readonly collection: Collection;
  readonly row: Row;
}

/** A game with the page's unsaved changes laid over its files. */
export interface Edited extends OpenedGame {
  /** By the keys that the page knows them by, which a change of name does not alter. */
  readonly rows: ReadonlyMap<string, RowInCollection>;
  readonly overlay?: ReadonlyMap<string, Uint8Array>;
  readonly problems: Problems;
}

export async function openSaved({ path, ...options }: Place): Promise<Edited> {
  const problems = new Problems();
  const opened = await openGame(path, options, problems);
  return { ...opened, rows: rowsByKey(opened.game), problems };
}

/** Where the changes cannot be made, it gives the saved game, with the reason among its problems. */
export async function withChanges(
  { path, ...options }: Place,
  saved: Edited,
  changes: readonly Change[],
): Promise<Edited> {
  if (!saved.game || changes.length === 0) return saved;
  const problems = new Problems();
  const plan = await planEdits(saved.game, await editsOf(saved.game, changes), problems);
  if (!plan) {
    for (const diagnostic of saved.problems.list) problems.add(diagnostic);
    return { ...saved, problems };
  }
  const overlay = new Map(plan.files.map(({ name, after }) => [name, after]));
  const opened = await openGame(path, { ...options, overlay }, problems);
  return { ...opened, rows: rowsAfter(saved.game, changes, opened.game), overlay, problems };
}

export function rowsByKey(game: Game | undefined): Map<string, RowInCollection> {
  const collections = game ? collectionsOf(game) : [];
  return new Map(collections.flatMap((collection) => collection.rows.map((row) => [keyOf(row), { collection, row }])));
}

/** Edits keep the order of typed rows, so they are matched by position. A generated row keeps its id. */
export function rowsAfter(
  before: Game,
  changes: readonly Change[],
  after: Game | undefined,
): Map<string, RowInCollection> {
  const rows = new Map<string, RowInCollection>();
  const removed = new Set(changes.filter(({ action }) => action === 'remove').map(({ key }) => key));
  for (const collection of after ? collectionsOf(after) : []) {
    const earlier = collectionsOf(before).find(({ key }) => key === collection.key)?.rows ?? [];
    const typed = earlier.filter(({ address }) => address).map(keyOf);
    const added = changes.filter((change) => change.action === 'add' && change.collection === collection.key);
    const keys = [
      ...typed.flatMap((key) => [key, ...added.filter(({ after }) => after === key).map((copy) => copy.key)]),
      ...added.filter(({ after = '' }) => !typed.includes(after)).map(({ key }) => key),
    ].filter((key) => !removed.has(key));
    let next = 0;
    for (const row of collection.rows) rows.set((row.address && keys[next++]) || keyOf(row), { collection, row });
  }
  return rows;
}

/** A change to a row that is gone is left out: the page asks what to do with it. */
export async function editsOf(game: Game, changes: readonly Change[]): Promise<Edit[]> {
  const [rows, typedRows] = [rowsByKey(game), new TypedRows(game)];
  const edits: Edit[] = [];
  // A copy starts from its original as saved, so copies come before any edit of that.
  for (const change of changes.toSorted((a, b) => Number(b.action === 'add') - Number(a.action === 'add'))) {
    const { action, collection: component, base, values } = change;
    const found = rows.get(action === 'add' ? (change.after ?? '') : change.key);
    if (!found?.row.address || found.collection.key !== component) {
      if (action === 'add') edits.push({ action, component, values: pick(values, differingFields({}, values)) });
      continue;
    }
    const { collection, row } = found;
    const typed = await typedRows.fieldsOf(row, collection);
    if (action === 'remove') edits.push({ action, component, id: row.id });
    else if (action === 'set')
      edits.push({ action, component, id: row.id, values: pick(values, differingFields(base, values), typed) });
    else {
      const original = await typedValuesOf(row, collection, typedRows);
      const own = [await namingFieldOf(collection, typedRows), 'id', 'aliases', ...differingFields(original, values)];
      edits.push({ action: 'duplicate', component, id: row.id, values: pick(values, own, typed) });
    }
  }
  return edits;
}

/** A record that is typed without its list's brackets stays so while it is the only item. */
function pick(values: Values, keys: readonly string[], typed?: DraftMap): FieldValues {
  const entries = keys.map((key) => {
    const value = pruned(valueAt(values, [key]));
    const isBare = typed && isItems(value) && value.length === 1 && draftAt(typed, [key]).kind === 'map';
    return [key, isBare ? valueAt(value, [0]) : value];
  });
  return Object.fromEntries(entries);
}
