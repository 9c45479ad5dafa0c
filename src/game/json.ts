import { Problems } from '../diagnostics/problems.ts';
import { formatValue } from '../formula/format.ts';
import { isList, isRecord, type Value } from '../formula/value.ts';
import type { Path } from '../source/edit/draft.ts';
import { scalarOf } from '../source/plain.ts';
import { MM, type Size } from '../units/length.ts';
import { pieceCount } from './dice.ts';
import type { Collection, Game, MarkedText, Row } from './game.ts';
import { fillLiveValues } from './live-values.ts';
import { typedIfFaulty } from './rows/faults.ts';
import { FORMAT } from './schema/game-schema.ts';
import { listedText } from './translation/printed.ts';

export type Json = null | boolean | number | string | readonly Json[] | { readonly [key: string]: Json };

/** A row's id, name, copies and fields. A reference is the other row's id, a blank is `null`, and live values are filled in. */
export type ListedRow = { readonly id: string; readonly name: string; readonly copies: number } & {
  readonly [field: string]: Json;
};

/** Every component's rows, resolved. */
export function listRows(game: Game): Record<string, ListedRow[]> {
  return Object.fromEntries(game.components.map((component) => [component.key, rowsJson(game, component)]));
}

/** The compiled game, for other programs. It travels with the kit, so a lone file's remarks and hidden columns stay out. */
export function gameJson(game: Game): Record<string, unknown> {
  const { name, version, designer, tagline, language, players, minutes, texts } = game;
  const byKey = <T extends Collection>(collections: readonly T[], describe: (collection: T) => object): object =>
    Object.fromEntries(
      collections.map((item) => [
        item.key,
        {
          name: item.name,
          ...describe(item),
          rows: rowsJson(game, item, game.isLoneFile ? item.unprinted : undefined),
        },
      ]),
    );
  return {
    ...{ format: FORMAT, name, version, designer, tagline, language, players, minutes },
    values: Object.fromEntries(game.valueNames.map((key) => [key, jsonOf(game, game.record.get(key), [])])),
    icons: Object.fromEntries([...game.icons].map(([key, { value }]) => [key, value])),
    components: byKey(game.components, (component) => {
      const { kind, size, shape, twoSided, folds, die, box } = component;
      const style = die?.style ?? (box?.style === 'lid' ? box.style : undefined);
      return {
        kind,
        ...(kind !== 'supply' && { size_mm: millimetres(size), shape, two_sided: twoSided }),
        ...(folds && { folds }),
        ...(style && { style }),
        count: pieceCount(component),
      };
    }),
    tables: byKey(game.tables, ({ roll }) => ({ roll: roll?.value })),
    rulings: game.rulings.map(({ id, title, text }) => ({ id, title, text: jsonOf(game, text.value, [...texts]) })),
  };
}

function millimetres({ width, height }: Size): object {
  return { width: width / MM, height: height / MM };
}

function rowsJson(game: Game, { rows, fields }: Collection, withheld?: ReadonlySet<string>): ListedRow[] {
  const keys = [...fields.keys()].filter((key) => !withheld?.has(key));
  return rows.map((row) => rowJson(game, row, keys));
}

function rowJson(game: Game, row: Row, fields: readonly string[]): ListedRow {
  const { id, name, copies, aliases, provenance } = row;
  const texts = [...row.texts];
  return {
    ...{ id, name, copies },
    ...(aliases.length > 0 && { aliases }),
    ...(provenance !== 'published' && { provenance }),
    ...Object.fromEntries(
      fields.map((field) => [
        field,
        typedIfFaulty(row, field) ??
          jsonOf(game, row.get(field), texts, (text, path) => listedText(game, row, [field, ...path], text)),
      ]),
    ),
  };
}

/** Uses up `texts` in order, since equal texts in two records may give different values. */
function jsonOf(
  game: Game,
  value: Value | undefined,
  texts: MarkedText[],
  wordsOf?: (text: string, path: Path) => string,
  path: Path = [],
): Json {
  if (value === undefined || value === null) return null;
  if (typeof value === 'string') {
    const shown = wordsOf?.(value, path) ?? value;
    const index = value.includes('`') ? texts.findIndex(({ source }) => source.text === value) : -1;
    const [marked] = index < 0 ? [] : texts.splice(index, 1);
    if (!marked) return shown;
    const source = shown === value ? marked.source : scalarOf(shown, marked.source.span);
    return fillLiveValues(source, marked.scope, new Problems(), game) ?? shown;
  }
  if (typeof value !== 'object') return value;
  if (isList(value)) return value.map((item, index) => jsonOf(game, item, texts, wordsOf, [...path, index]));
  if (!isRecord(value)) return formatValue(value);
  if (value.type.collection !== undefined) return jsonOf(game, value.get('id'), texts);
  return Object.fromEntries(
    [...value.type.fields.keys()].map((key) => [key, jsonOf(game, value.get(key), texts, wordsOf, [...path, key])]),
  );
}
