import { LIMITS, reportLimit } from '../../diagnostics/limits.ts';
import type { Problems } from '../../diagnostics/problems.ts';
import { collectionsOf } from '../../game/collections.ts';
import type { Collection, Field, Game, Row } from '../../game/game.ts';
import { PLAY } from '../../game/play-files.ts';
import type { Sheet, SheetCell } from '../../output/spreadsheet.ts';
import { type Draft, type Path, spelt, valueAt, withValue } from '../../source/edit/draft.ts';
import { effectAsText } from '../edit/effects.ts';
import type { TypedRows } from '../edit/typed-rows.ts';
import { recordField, shownDraft } from '../edit/values.ts';
import { FileNames } from '../export/names.ts';

/** A worksheet's name has at most 31 characters, and may need a number after it. */
const LONGEST_STEM = 26;
/** Excel keeps this name for a sheet of its own. */
const RESERVED = /^history$/i;

/** The name of each component's and table's worksheet or CSV file. No two differ only in case. */
export function sheetNames(game: Game): Map<Collection, string> {
  const names = new FileNames();
  const stemOf = (key: string): string => key.normalize('NFKC').slice(0, LONGEST_STEM).replace(RESERVED, '$&_');
  return new Map(collectionsOf(game).map((collection) => [collection, names.claim(stemOf(collection.key))]));
}

/** A row as it is exported: typed values as they are typed, the rest as they are worked out. */
export function shownRow(typed: Draft, row: Row, collection: Collection): Draft {
  const shown = shownDraft(typed, row, recordField(collection.columns));
  return (row.play && withValue(shown, [PLAY], effectAsText(row.play))) ?? shown;
}

export async function sheetOf(
  collection: Collection,
  name: string,
  typedRows: TypedRows,
  problems: Problems,
): Promise<Sheet | undefined> {
  const rows: Draft[] = [];
  for (const row of collection.rows) rows.push(shownRow(await typedRows.fieldsOf(row, collection), row, collection));
  const hasStandIns = collection.rows.some(({ provenance }) => provenance !== 'published');
  const isWanted = (key: string): boolean =>
    key === 'aliases' ? collection.rows.some(({ aliases }) => aliases.length > 0) : key !== 'provenance' || hasStandIns;
  const fields = new Map([...collection.columns].filter(([key]) => isWanted(key)));
  if (collection.rows.some(({ play }) => play)) fields.set(PLAY, { type: 'text', optional: true });
  const paths: Path[] = [];
  for (const path of columnPaths(recordField(fields), rows, [])) {
    const isTooWide = paths.push(path) > LIMITS.columns.most;
    if (!isTooWide && paths.length * rows.length <= LIMITS.cells.most) continue;
    const hint = 'each item of a list takes a column: shorten the longest, or keep this one in YAML';
    return reportLimit(
      problems,
      isTooWide ? 'columns' : 'cells',
      collection.span,
      `a sheet of \`${collection.key}\``,
      hint,
    );
  }
  return { name, headers: paths.map(spelt), rows: rows.map((row) => paths.map((path) => cellOf(valueAt(row, path)))) };
}

/** A list gets columns for as many items as its longest has, and for one at least. */
function* columnPaths(field: Field, values: readonly Draft[], path: Path): Generator<Path> {
  const within = (inner: Field, step: string | number): Generator<Path> =>
    columnPaths(
      inner,
      values.map((value) => valueAt(value, [step])),
      [...path, step],
    );
  if (field.type === 'record') {
    for (const [key, inner] of field.fields) yield* within(inner, key);
  } else if (field.type === 'list') {
    const length = values.reduce((most, value) => Math.max(most, value.kind === 'list' ? value.items.length : 0), 1);
    for (let index = 0; index < length; index++) yield* within(field.of, index);
  } else yield path;
}

function cellOf(draft: Draft): SheetCell {
  return draft.kind === 'scalar' ? draft.value : null;
}
