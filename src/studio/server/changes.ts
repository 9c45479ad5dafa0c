// The game as it would be with its unsaved changes, and the files that would make it so.

import { groupBy } from '../../diagnostics/group-by.ts';
import { Problems } from '../../diagnostics/problems.ts';
import { collectionsOf } from '../../game/collections.ts';
import type { Collection, Game, Row } from '../../game/game.ts';
import type { ReadingOptions } from '../../game/rows/reading-keys.ts';
import { Pairing } from '../../pipeline/diff/pairing.ts';
import { type Edit, type FieldValues, planEdits } from '../../pipeline/edit/plan.ts';
import { TypedRows } from '../../pipeline/edit/typed-rows.ts';
import { type OpenedGame, openGame } from '../../pipeline/open.ts';
import { type DraftMap, valueAt as draftAt } from '../../source/edit/draft.ts';
import { openFiles } from '../../source/open-files.ts';
import type { DeckFile, Problem } from '../api.ts';
import { type Change, isUnsaved } from '../log/log.ts';
import { differingFields, isItems, pruned, spellingOf, type Values, valueAt } from '../values.ts';
import { readOnlyOf } from './new-files.ts';
import { type Removal, withRowsRestored } from './removals.ts';
import { labelOf, namingFieldOf, typedValuesOf } from './row-values.ts';
import { fileChangesIn, isData, overlayOf } from './text-files.ts';

/** All that a thread needs in order to open the game as the studio knows it. */
export interface Place extends ReadingOptions {
  /** As typed on the command line, but absolute. */
  readonly path: string;
  readonly root?: string;
  /** Where a copy of a bundled game goes, and the decks that are made for one. */
  readonly workingFolder: string;
  /** Each row's key, by its label. */
  readonly keys?: ReadonlyMap<string, string>;
  readonly decks?: readonly DeckFile[];
  readonly removals?: readonly Removal[];
  /** Unsaved data files, and new files. The game is read with these as if they were saved. */
  readonly overlay?: ReadonlyMap<string, Uint8Array>;
}

export interface RowInCollection {
  readonly collection: Collection;
  readonly row: Row;
}

/** A game with unsaved changes laid over its files. */
export interface Edited extends OpenedGame {
  /** By their keys, in order. */
  readonly rows: ReadonlyMap<string, RowInCollection>;
  /** The files that differ from the disk's. One that is put here before it is first read is read from here. */
  readonly overlay: Map<string, Uint8Array>;
  readonly problems: Problems;
  /** Why some of the changes are left out. These are among the problems too. */
  readonly refusals?: readonly Problem[];
}

async function open({ path, root, header, encoding }: Place, overlay: Edited['overlay']): Promise<Edited> {
  const problems = new Problems();
  return {
    ...(await openGame(path, { root, header, encoding, overlay, keepsCompositions: true }, problems)),
    rows: new Map(),
    overlay,
    problems,
  };
}

export async function openSaved(place: Place): Promise<Edited> {
  return withKeys(await open(place, new Map(place.overlay)), place.keys);
}

export function withKeys(opened: Edited, keys: Place['keys']): Edited {
  const rows = (opened.game ? collectionsOf(opened.game) : []).flatMap((collection) =>
    collection.rows.map((row) => [keys?.get(labelOf(row)) ?? labelOf(row), { collection, row }] as const),
  );
  return { ...opened, rows: new Map(rows) };
}

export async function withChanges(place: Place, saved: Edited, changes: readonly Change[]): Promise<Edited> {
  // The game is read again, since its checks look at which names the templates use, and at the rules' headings.
  const { overlay } = withTexts(place, saved, changes);
  const start = overlay === saved.overlay ? saved : withKeys(await open(place, overlay), place.keys);
  return withRows(place, start, changes);
}

/** The same game, to be drawn with its unsaved templates, styles and rules. */
export function withTexts({ root }: Place, edited: Edited, changes: readonly Change[]): Edited {
  const own = fileChangesIn(changes).filter(({ home }) => !isData(home));
  if (!edited.game || own.length === 0) return edited;
  const { folder } = edited.game.files;
  const overlay = new Map([...edited.overlay, ...overlayOf(folder, own)]);
  const files = openFiles(folder, { root, overlay });
  const problems = new Problems();
  for (const problem of edited.problems.list) problems.add(problem);
  return { ...edited, game: { ...edited.game, files }, files, overlay, problems };
}

/** A change that cannot be made is left out, so that it hides nothing about the others. */
export async function withRows(place: Place, saved: Edited, all: readonly Change[]): Promise<Edited> {
  const changes = all.filter((change) => change.kind === 'row' && isUnsaved(change));
  if (!saved.game || changes.length === 0) return saved;
  let start = saved;
  const removalOf = ({ key, base, values }: Change): Removal | undefined =>
    values && !base ? place.removals?.findLast(({ rows }) => rows.some((row) => row.key === key)) : undefined;
  const byRemoval = groupBy(changes, removalOf);
  for (const removal of place.removals?.toReversed() ?? []) {
    for (const [home, group] of groupBy(byRemoval.get(removal) ?? [], (change) => change.home))
      start = (await restored(place, start, removal, home, group)) ?? start;
  }
  const refusals: Problem[] = [];
  const { made, files } = await planned(start, changes, refusals);
  const opened = await open(place, new Map([...start.overlay, ...files]));
  for (const refusal of refusals) opened.problems.add(refusal);
  return { ...inOrder(opened, start, (home) => keysAfter(start, home, made)), refusals };
}

/** The changes that the files can take, and those files. Halving finds the others in few tries. */
async function planned(
  start: Edited,
  changes: readonly Change[],
  refusals: Problem[],
): Promise<{ made: readonly Change[]; files: [string, Uint8Array][] }> {
  let [made, files]: [readonly Change[], [string, Uint8Array][]] = [[], []];
  const waiting = [changes];
  for (let some = waiting.pop(); some && start.game; some = waiting.pop()) {
    const problems = new Problems();
    const edits = await editsOf(start.game, start.rows, [...made, ...some], problems);
    const plan = problems.hasErrors ? undefined : await planEdits(start.game, edits, problems);
    const [first, second] = some;
    if (plan) [made, files] = [[...made, ...some], plan.files.map(({ name, after }) => [name, after])];
    else if (second) waiting.push(some.slice(some.length >> 1), some.slice(0, some.length >> 1));
    else if (first) refusals.push(...refusalsOf(first, start, problems));
  }
  return { made, files };
}

function refusalsOf({ key, home, base, values }: Change, { rows }: Edited, problems: Problems): Problem[] {
  const [field, other] = base && values ? differingFields(base, values) : [];
  const name = rows.get(key)?.row.name ?? (values ?? base)?.name;
  const subject = typeof name === 'string' ? `“${name}”` : `a row of \`${home}\``;
  return problems.list
    .filter(({ severity }) => severity === 'error')
    .map((problem) => ({
      ...problem,
      message: `the change to ${subject} cannot be saved: ${problem.message}`,
      row: key,
      path: field === undefined || other !== undefined ? [] : [field],
    }));
}

function typedKeysOf({ rows }: Edited, home: string): string[] {
  return [...rows].flatMap(([key, { row }]) => (row.collection === home && row.address ? key : []));
}

/** Edits keep the order of typed rows: a copy follows its original, and any other new row comes last. */
function keysAfter(before: Edited, home: string, changes: readonly Change[]): string[] {
  const typed = typedKeysOf(before, home);
  const removed = new Set(changes.flatMap(({ key, values }) => (values ? [] : key)));
  const added = changes.filter((change) => change.home === home && !before.rows.has(change.key));
  const copies = added.filter(({ isCopy, after = '' }) => isCopy && typed.includes(after));
  return [
    ...typed.flatMap((key) => [key, ...copies.filter(({ after }) => after === key).map((copy) => copy.key)]),
    ...added.filter((change) => !copies.includes(change)).map(({ key }) => key),
  ].filter((key) => !removed.has(key));
}

/** Gives the typed rows their keys in order. A generated row keeps the one that it had. */
function inOrder(opened: Edited, before: Edited, keysOf: (home: string) => readonly string[]): Edited {
  const keys = new Map(
    [...before.rows].flatMap(([key, { row }]) => (row.address ? [] : [[labelOf(row), key] as const])),
  );
  for (const { key, rows } of opened.game ? collectionsOf(opened.game) : []) {
    const typed = keysOf(key);
    for (const [index, row] of rows.filter(({ address }) => address).entries())
      keys.set(labelOf(row), typed[index] ?? labelOf(row));
  }
  return withKeys(opened, keys);
}

/** The game with some deleted rows' own lines back in their file, if that adds just those rows and alters no other. */
async function restored(
  place: Place,
  start: Edited,
  removal: Removal,
  home: string,
  changes: readonly Change[],
): Promise<Edited | undefined> {
  const wanted = removal.rows.flatMap((row) => changes.filter(({ key }) => key === row.key));
  const wantedKeys = wanted.map(({ key }) => key);
  const sources = start.game && collectionsOf(start.game).find(({ key }) => key === home)?.sources;
  const reading = sources?.find(({ file }) => file === removal.file)?.reading;
  const bytes =
    start.files && withRowsRestored(start.files, removal, reading, (key) => start.rows.has(key), wantedKeys);
  if (!bytes) return undefined;
  const opened = await open(place, new Map([...start.overlay, [removal.file, bytes]]));
  const [olds, news] = [await spellingsOf(start, home), await spellingsOf(opened, home)];
  if (news.length !== olds.length + wanted.length) return undefined;
  const keys = typedKeysOf(start, home);
  // Among twins, only the row that each followed can say which is which.
  const asBefore = wanted.reduce(
    (order, { key, after = '' }) => order.toSpliced(order.indexOf(after) + 1, 0, key),
    keys,
  );
  const origins = new Map([...new Pairing(olds, news).same(String).pairs].map(([old, found]) => [found, keys[old]]));
  const spare = [...wantedKeys];
  const asFound = news.map((_, index) => origins.get(index) ?? spare.shift() ?? '');
  const order = [asBefore, asFound].find((each) => keys.every((key, index) => news[each.indexOf(key)] === olds[index]));
  return order && inOrder(opened, start, (other) => (other === home ? order : typedKeysOf(start, other)));
}

async function spellingsOf({ game }: Edited, home: string): Promise<string[]> {
  const collection = game && collectionsOf(game).find(({ key }) => key === home);
  if (!game || !collection) return [];
  const [typedRows, spellings] = [new TypedRows(game), [] as string[]];
  for (const row of collection.rows) {
    if (row.address) spellings.push(spellingOf(await typedValuesOf(row, collection, typedRows)));
  }
  return spellings;
}

async function editsOf(
  game: Game,
  rows: Edited['rows'],
  changes: readonly Change[],
  problems: Problems,
): Promise<Edit[]> {
  const typedRows = new TypedRows(game);
  const edits: Edit[] = [];
  const readOnly = readOnlyOf(game, game.span);
  if (readOnly?.reason === 'bundled')
    problems.error('edit-refused', undefined, readOnly.message, { hint: readOnly.hint });
  // A copy starts from its original as saved, so copies come before any edit of that.
  for (const change of changes.toSorted((a, b) => Number(rows.has(a.key)) - Number(rows.has(b.key)))) {
    const { key, home: component, base, values, isCopy, after = '' } = change;
    const own = rows.get(key);
    const found = own ?? (isCopy ? rows.get(after) : undefined);
    if (!own && base) {
      problems.error('edit-refused', undefined, 'it is no longer in its file', {
        hint: 'keep it as a new row, or discard the change',
      });
    } else if (!found || (!own && !found.row.address)) {
      if (values) edits.push({ action: 'add', component, values: pick(values, differingFields({}, values)) });
    } else if (!values) edits.push({ action: 'remove', component, id: found.row.id });
    else {
      const { collection, row } = found;
      const typed = await typedRows.fieldsOf(row, collection);
      const differing = differingFields(await typedValuesOf(row, collection, typedRows), values);
      const renamed = own ? [] : [await namingFieldOf(collection, typedRows), 'id', 'aliases'].filter(Boolean);
      const action = own ? 'set' : 'duplicate';
      edits.push({ action, component, id: row.id, values: pick(values, [...renamed, ...differing], typed) });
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
