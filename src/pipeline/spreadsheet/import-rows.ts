import type { Diagnostic, Span } from '../../diagnostics/diagnostic.ts';
import { groupBy } from '../../diagnostics/group-by.ts';
import type { Problems } from '../../diagnostics/problems.ts';
import { counted, joined } from '../../diagnostics/wording.ts';
import { setOf } from '../../game/expansion/lineage.ts';
import type { Collection, Field, Game, Row } from '../../game/game.ts';
import { defaultId } from '../../game/names.ts';
import { scalarAt } from '../../game/nodes.ts';
import { fieldFor } from '../../game/rows/keys.ts';
import {
  BLANK,
  type Draft,
  draftScalar,
  isBlankDraft,
  isSame,
  type Path,
  spelt,
  valueAt,
} from '../../source/edit/draft.ts';
import type { FieldChange } from '../../source/edit/row-edit.ts';
import { fieldName } from '../../source/field-name.ts';
import type { DataFile, SourceMap } from '../../source/node.ts';
import type { EditBatch } from '../edit/batch.ts';
import { columnKey, warnOfNewField } from '../edit/plan.ts';
import { innerField, typedFor } from '../edit/values.ts';
import { DamageCheck, type Imported } from './damage-check.ts';
import { isUnchanged, mergedRow } from './merge.ts';
import { shownRow } from './sheet.ts';

export interface RowImport {
  readonly game: Game;
  readonly collection: Collection;
  readonly batch: EditBatch;
  /** Removes the rows that the sheet lacks. */
  readonly prune?: boolean;
  /** Takes cells that look damaged as they are. */
  readonly force?: boolean;
  /** Why the sheet may have been misread. */
  readonly doubt?: Diagnostic;
  /** By id, the rows that its generators will make once the other sheets are in. */
  readonly foreseen?: ReadonlyMap<string, Draft>;
}

const MOST_NAMED = 5;

/** Adds the edits that bring a component or table into line with a sheet. */
export async function importRows(data: DataFile, task: RowImport, problems: Problems): Promise<void> {
  const { game, collection, batch } = task;
  const keyOf = (key: string): string => fieldFor(columnKey(game, collection, key), collection.columns) ?? key;
  for (const { key } of data.columns) warnOfNewField(collection, keyOf(key), problems);
  const matches = matchRows(data.rows, collection, problems);
  const nameKeys = nameKeysOf(collection);
  const matched = new Set(matches.values());
  const damage = new DamageCheck(collection, matched, task.force === true, problems);
  for (const source of data.rows) {
    const cells = source.entries.map(({ key, value }) => ({
      key: keyOf(key),
      isName: nameKeys.includes(key),
      value: typedFor(value, collection.columns.get(keyOf(key)), nameKeys.includes(key) ? 'name' : keyOf(key)),
      source: value,
    }));
    const row = matches.get(source);
    const foreseen = row?.address ? undefined : task.foreseen?.get(scalarAt(source, 'id')?.text ?? '');
    if (foreseen && cells.every(({ key, value }) => isUnchanged(valueAt(foreseen, [key]), value))) continue;
    if (row) await updateRow(row, cells, task, damage, problems);
    else if (damage.allowsNewRow(cells)) await batch.add(collection, newFields(cells, collection));
  }
  const absent = collection.rows.filter((row) => row.address && !matched.has(row) && setOf(game, row) === game);
  if (task.prune) {
    if (mayPrune(absent, data, task, problems))
      for (const row of absent) await batch.change('remove', collection, row, []);
  } else if (absent.length > 0) {
    const names = absent.slice(0, MOST_NAMED).map(({ id }) => `\`${id}\``);
    const more = absent.length - names.length;
    const message = `the sheet lacks ${counted(absent.length, 'row')} of \`${collection.key}\`, which the game keeps`;
    problems.note('import-rows-kept', undefined, message, {
      notes: [joined(more > 0 ? [...names, `${more} more`] : names)],
      hint: 'add `--prune` to remove rows that are not in the sheet',
    });
  }
}

/** A row is removed only where the sheet, beyond doubt, lacks it. */
function mayPrune(
  absent: readonly Row[],
  data: DataFile,
  { collection, doubt }: RowImport,
  problems: Problems,
): boolean {
  if (absent.length === 0) return true;
  const refuse = (reason: string, hint: string | undefined): false => {
    problems.error('edit-refused', undefined, `\`--prune\` removes nothing from \`${collection.key}\`, as ${reason}`, {
      hint,
    });
    return false;
  };
  if (doubt) return refuse('the sheet may have been misread', doubt.hint);
  const keys = ['id', ...nameKeysOf(collection)];
  if (!data.columns.some(({ key }) => keys.includes(key)))
    return refuse('no column says which row is which', `give the sheet a column \`${keys.at(-1)}\`, or \`id\``);
  const passedOver = new Set(data.passedOver);
  const present = absent.find(({ id, name }) => passedOver.has(id) || passedOver.has(name));
  return (
    !present ||
    refuse(
      `\`${present.name}\` is in a row of the sheet that is passed over`,
      'move that row among the others, or delete it',
    )
  );
}

/** The columns of a sheet that may hold the names of a collection's rows. */
function nameKeysOf({ rows }: Collection): string[] {
  return [...new Set(['name', ...rows.flatMap(({ namedBy }) => (namedBy === undefined ? [] : fieldName(namedBy)))])];
}

/** By id. A row whose id is blank or unknown goes by its name, since renaming a row changes an id that was never typed. */
function matchRows(sources: readonly SourceMap[], collection: Collection, problems: Problems): Map<SourceMap, Row> {
  const byId = new Map(collection.rows.map((row) => [row.id, row]));
  const firstUses = new Map<string, Span>();
  const matches = new Map<SourceMap, Row>();
  for (const source of sources) {
    const id = scalarAt(source, 'id');
    if (!id) continue;
    const [first, row] = [firstUses.get(id.text), byId.get(id.text)];
    if (first) {
      problems.error('import-id-repeated', id.span, `the id \`${id.text}\` is also on row ${first.line}`, {
        hint: 'if this is a new row, clear its id or give it one of its own',
      });
    } else firstUses.set(id.text, id.span);
    if (row) matches.set(source, row);
  }
  const unclaimed = collection.rows.filter(({ id }) => !firstUses.has(id));
  const byName = groupBy(unclaimed, (row) => row.name);
  const nameKeys = [...nameKeysOf(collection), 'title'];
  for (const source of sources.filter((other) => !matches.has(other))) {
    const row = byName.get(nameKeys.map((key) => scalarAt(source, key)).find(Boolean)?.text ?? '')?.shift();
    if (row) matches.set(source, row);
  }
  return matches;
}

async function updateRow(
  row: Row,
  cells: readonly Imported[],
  { collection, batch }: RowImport,
  damage: DamageCheck,
  problems: Problems,
): Promise<void> {
  const typedRow = await batch.typed.fieldsOf(row, collection);
  const shown = shownRow(typedRow, row, collection);
  const changes: FieldChange[] = [];
  if (!damage.allowsMatch(row, cells)) return;
  for (const cell of cells) {
    const { key, value: imported } = cell;
    const { span } = cell.source;
    const typed = valueAt(typedRow, [key]);
    if (key === 'id' && (isBlankDraft(typed) || isBlankDraft(imported))) continue;
    const versions = { typed, shown: valueAt(shown, [key]), imported };
    if (isUnchanged(versions.shown, imported)) continue;
    const isComputed = collection.columns.get(key)?.formula !== undefined && isBlankDraft(typed);
    if (!isComputed && !damage.allowsChange(versions.shown, cell)) continue;
    if (!row.address) {
      const message = `\`${row.id}\` is a generated row, so its \`${key}\` cannot be imported`;
      return problems.error('edit-refused', span, message, {
        hint: 'change its generator in game.yaml; then export the sheet again, or delete this row from it',
      });
    }
    const onComputed = (path: Path): void =>
      problems.note('import-computed', span, `\`${spelt(path)}\` is computed, so this cell is left out`, {
        hint: 'change the fields that its formula reads, or the formula in game.yaml',
      });
    const value = mergedRow(versions, collection.columns.get(key), [key], onComputed);
    if (!isSame(value, typed)) changes.push({ path: [key], value });
  }
  if (changes.length > 0) await batch.change('set', collection, row, changes);
}

/** What a new row would have anyway is left out. */
function newFields(cells: readonly Imported[], collection: Collection): FieldChange[] {
  const name = cells.find(({ key }) => key === 'name')?.value;
  const implied = new Map<string, Draft>([
    ['id', name?.kind === 'scalar' ? draftScalar(defaultId(name.text)) : BLANK],
    ['copies', draftScalar(1)],
    ['provenance', draftScalar('published')],
  ]);
  return cells
    .map(({ key, value }) => ({
      path: [key],
      value: withoutImplied(value, collection.columns.get(key), implied.get(key)),
    }))
    .filter(({ value }) => !isBlankDraft(value));
}

function withoutImplied(value: Draft, field: Field | undefined, implied: Draft = BLANK): Draft {
  if (field?.formula || isSame(field?.default ? typedFor(field.default, field) : implied, value)) return BLANK;
  if (value.kind === 'scalar') return value;
  if (value.kind === 'list') {
    const itemField = innerField(field, 0).field;
    const items = value.items.map((item) => (item.kind === 'scalar' ? item : withoutImplied(item, itemField)));
    return { kind: 'list', items };
  }
  const entries = value.entries.map(({ key, value: inner }) => ({
    key,
    value: withoutImplied(inner, innerField(field, key).field),
  }));
  return { kind: 'map', entries };
}
