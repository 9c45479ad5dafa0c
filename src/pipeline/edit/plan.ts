import type { Problems } from '../../diagnostics/problems.ts';
import { didYouMean, nearest } from '../../diagnostics/suggest.ts';
import { joined } from '../../diagnostics/wording.ts';
import { collectionsOf } from '../../game/collections.ts';
import type { Collection, Field, Game, Row } from '../../game/game.ts';
import { defaultId } from '../../game/names.ts';
import { PLAY } from '../../game/play-files.ts';
import { matchingRows } from '../../game/references.ts';
import { COPIES_SPELLINGS } from '../../game/rows/copies.ts';
import { fieldFor } from '../../game/rows/keys.ts';
import { type Draft, draftScalar, isBlankDraft, isSame, type Path, pathOf, valueAt } from '../../source/edit/draft.ts';
import type { FieldChange } from '../../source/edit/row-edit.ts';
import { isCopiesHeader } from '../../source/header-words.ts';
import type { PlainValue } from '../../source/plain.ts';
import { isPrivate } from '../../source/reading.ts';
import { EditBatch, type EditPlan } from './batch.ts';
import { isComponent } from './typed-rows.ts';
import { draftOfPlain, innerField, recordField, typedFor } from './values.ts';

/**
 * By field, or by a path such as `perks.1.price`. Text is read as the field's type says, so `'3'` serves for a number.
 * `null` and `''` clear a field.
 */
export type FieldValues = Readonly<Record<string, PlainValue>>;

/** `component` may be a table too. `id` may be a name or an alias, and means the row as it is before any of the edits. */
export type Edit =
  | { readonly action: 'set'; readonly component: string; readonly id: string; readonly values: FieldValues }
  | { readonly action: 'duplicate'; readonly component: string; readonly id: string; readonly values?: FieldValues }
  | { readonly action: 'add'; readonly component: string; readonly values: FieldValues }
  | { readonly action: 'remove'; readonly component: string; readonly id: string };

/**
 * Works out the files that some edits would give, and writes nothing. Give it a fresh `problems`: the game's own
 * errors do not stand in the way of an edit, which may be what mends them.
 */
export async function planEdits(game: Game, edits: readonly Edit[], problems: Problems): Promise<EditPlan | undefined> {
  const batch = new EditBatch(game, problems);
  const takenIds = new Set<string>();
  for (const edit of edits) {
    const collection = collectionNamed(game, edit.component, problems);
    if (!collection) continue;
    const changes = changesOf(game, collection, edit.action === 'remove' ? {} : (edit.values ?? {}), problems);
    if (edit.action === 'add') {
      await batch.add(collection, changes);
      continue;
    }
    const row = rowNamed(collection, edit.id, problems);
    if (!row) continue;
    const typed = await batch.typed.fieldsOf(row, collection);
    const renaming = edit.action === 'duplicate' ? renamedCopy(row, typed, collection, takenIds) : [];
    await batch.change(edit.action, collection, row, [...renaming, ...against(typed, collection, changes, renaming)]);
  }
  return batch.plan();
}

export function collectionNamed(game: Game, typed: string, problems: Problems): Collection | undefined {
  const collections = collectionsOf(game);
  const found = collections.find(({ key }) => key === typed);
  if (found) return found;
  const hint = didYouMean(
    typed,
    collections.map(({ key }) => key),
  );
  return problems.error('option-invalid', undefined, `the game has no component or table called \`${typed}\``, {
    hint,
  });
}

export function rowNamed(collection: Collection, typed: string, problems: Problems): Row | undefined {
  const rows = matchingRows([collection], typed);
  if (rows.length === 1) return rows[0];
  if (rows.length > 1) {
    const hint = `give its id: ${joined(
      rows.slice(0, 5).map(({ id }) => `\`${id}\``),
      'or',
    )}`;
    return problems.error('option-invalid', undefined, `\`${typed}\` fits several rows of \`${collection.key}\``, {
      hint,
    });
  }
  if (collection.incomplete) {
    return problems.error(
      'edit-refused',
      collection.span,
      `some rows of \`${collection.key}\` cannot be read, and \`${typed}\` is not among the rest`,
      {
        hint: 'run `cutsheet check`, and mend the file first',
      },
    );
  }
  const hint = didYouMean(
    typed,
    collection.rows.map(({ id }) => id),
  );
  return problems.error('option-invalid', undefined, `\`${collection.key}\` has no row called \`${typed}\``, { hint });
}

function changesOf(game: Game, collection: Collection, values: FieldValues, problems: Problems): FieldChange[] {
  return Object.entries(values).flatMap(([header, value]) => {
    const [first = '', ...rest] = pathOf(header);
    if (isPrivate(first)) {
      problems.error(
        'edit-refused',
        undefined,
        `\`${first}\` is your own remark, which cutsheet never reads or changes`,
        {
          hint: 'change it in a text editor or a spreadsheet',
        },
      );
      return [];
    }
    let field: Field | undefined = recordField(collection.columns);
    const path: Path = [columnKey(game, collection, String(first)), ...rest].map((step) => {
      const inner = innerField(field, step);
      field = inner.field;
      return inner.step;
    });
    warnOfNewField(collection, String(path[0]), problems);
    return { path, value: typedFor(draftOfPlain(value), field) };
  });
}

/** `copies` for `qty` and its like, else the key itself. */
export function columnKey(game: Game, collection: Collection, key: string): string {
  if (!isComponent(game, collection) || fieldFor(key, collection.fields)) return key;
  return COPIES_SPELLINGS.includes(key) || collection.copiesKeys.has(key) || isCopiesHeader(key) ? 'copies' : key;
}

/** Where fields are not declared, no check would catch a misspelt one. */
export function warnOfNewField(collection: Collection, key: string, problems: Problems): void {
  if (collection.declaresFields || collection.columns.has(key) || key === PLAY) return;
  const meant = nearest(key, collection.columns.keys());
  if (meant === undefined) return;
  problems.warning('edit-new-field', undefined, `\`${key}\` is a new field of \`${collection.key}\``, {
    hint: `did you mean \`${meant}\`?`,
  });
}

/** Drops changes to what is already there, and spells out a default or a one-cell list before a part of it changes. */
function against(
  typed: Draft,
  collection: Collection,
  changes: readonly FieldChange[],
  earlier: readonly FieldChange[],
): FieldChange[] {
  const touched = new Set(earlier.map(({ path }) => path[0]));
  const spelling = new Map<string, FieldChange>();
  const kept = changes.filter(({ path, value }) => {
    const isFirst = !touched.has(path[0]);
    touched.add(path[0]);
    return !isFirst || !isSame(valueAt(typed, path), value, (a, b) => a.text === b.text);
  });
  for (const { path } of kept.filter((change) => change.path.length > 1)) {
    const key = String(path[0]);
    const [field, whole] = [collection.columns.get(key), valueAt(typed, [key])];
    const given = isBlankDraft(whole) ? field?.default : whole;
    if (given && whole.kind === 'scalar') spelling.set(key, { path: [key], value: typedFor(given, field) });
  }
  return [...spelling.values(), ...kept];
}

/** A copy needs a name and an id of its own, and none of the original's aliases. */
function renamedCopy(row: Row, typed: Draft, collection: Collection, taken: Set<string>): FieldChange[] {
  const hasId = !isBlankDraft(valueAt(typed, ['id']));
  const idOf = (suffix: string): string =>
    hasId ? `${row.id}-${defaultId(suffix)}` : defaultId(`${row.name} ${suffix}`);
  const isTaken = (id: string): boolean => taken.has(id) || collection.rows.some((other) => other.id === id);
  let suffix = 'copy';
  for (let number = 2; isTaken(idOf(suffix)); number++) suffix = `copy ${number}`;
  taken.add(idOf(suffix));
  return [
    ...(hasId ? [{ path: ['id'], value: draftScalar(idOf(suffix)) }] : []),
    ...(isBlankDraft(valueAt(typed, ['name']))
      ? []
      : [{ path: ['name'], value: draftScalar(`${row.name} ${suffix}`) }]),
    { path: ['aliases'], value: draftScalar(null) },
  ];
}
