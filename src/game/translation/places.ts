// Where each of a game's texts lives, as a PO file's contexts name it.
import type { Span } from '../../diagnostics/diagnostic.ts';
import { Problems } from '../../diagnostics/problems.ts';
import { isList, isRecord, type Value } from '../../formula/value.ts';
import type { Path } from '../../source/edit/draft.ts';
import { spelt } from '../../source/edit/draft.ts';
import { collectionsOf, sourceNameOf } from '../collections.ts';
import { lineageOf } from '../expansion/lineage.ts';
import type { Field, Game, Row } from '../game.ts';
import { defaultId } from '../names.ts';
import type { TextHome } from './translation.ts';

export interface FieldText extends TextHome {
  readonly text: string;
  readonly path: Path;
}

const HEADING = /^ {0,3}#{1,6}[ \t]+(.*?)(?: +\{[:.#][^{}]*\})?[ #]*$/;
const BUILT_IN = /^cutsheet:templates\/built-in\//;

const byRow = new WeakMap<Row, FieldText[]>();
const byGame = new WeakMap<Game['components'], Map<string, TextHome>>();
const headings = new WeakMap<Game['rulebooks'], Map<string, Heading[]>>();

export function placeOfName(row: Row): TextHome {
  const field = row.namedBy ?? 'name';
  return { context: `${row.collection}/${row.id}.${field}`, span: row.spanOf([field]) };
}

/** A row's typed texts. A choice of an enum and a default are translated once for all rows. */
export function fieldTextsOf(game: Game, row: Row): FieldText[] {
  const known = byRow.get(row);
  if (known) return known;
  const texts: FieldText[] = [{ ...placeOfName(row), text: sourceNameOf(row), path: ['name'] }];
  function visit(field: Field, value: Value | undefined, path: Path): void {
    if (field.formula) return;
    if (field.type === 'list' && isList(value)) {
      for (const [index, item] of value.entries()) visit(field.of, item, [...path, index]);
    } else if (field.type === 'record' && isRecord(value)) {
      for (const [key, inner] of field.fields) visit(inner, value.get(key), [...path, key]);
    } else if (typeof value === 'string' && (field.type === 'text' || field.type === 'enum')) {
      const isShared = field.type === 'enum' || (field.default?.kind === 'scalar' && field.default.text === value);
      const context = isShared
        ? `${row.collection}.${spelt(path.filter((step) => typeof step === 'string'))}`
        : `${row.collection}/${row.id}.${spelt(path)}`;
      texts.push({ context, isShared, text: value, path, span: row.spanOf(path), notes: field.description });
    }
  }
  const fields = collectionsOf(game).find(({ key }) => key === row.collection)?.fields ?? [];
  for (const [key, field] of fields) visit(field, row.get(key), [key]);
  byRow.set(row, texts);
  return texts;
}

/** The first place that holds a text, for one that a formula gave. */
export function placeHolding(game: Game, text: string): TextHome | undefined {
  const places = byGame.get(game.components) ?? placesOf(game);
  byGame.set(game.components, places);
  return places.get(text);
}

function placesOf(game: Game): Map<string, TextHome> {
  const places = new Map<string, TextHome>();
  const add = (text: Value | undefined, place: TextHome): void => {
    if (typeof text === 'string' && !places.has(text)) places.set(text, place);
  };
  const rows = collectionsOf(game).flatMap((collection) => collection.rows);
  for (const row of rows) add(sourceNameOf(row), placeOfName(row));
  for (const { key, name, sourceName, span } of collectionsOf(game))
    add(sourceName ?? name, { context: `${key}.name`, span });
  for (const { record, span } of lineageOf(game).reverse())
    for (const fact of ['name', 'tagline']) add(record.get(fact), { context: `game.${fact}`, span });
  function visit(value: Value | undefined, path: Path): void {
    if (isList(value)) for (const [index, item] of value.entries()) visit(item, [...path, index]);
    else if (!isRecord(value)) add(value, { context: spelt(path), span: game.span });
    else if (value.type.collection === undefined)
      for (const key of value.type.fields.keys()) visit(value.get(key), [...path, key]);
  }
  for (const key of game.valueNames) visit(game.record.get(key), ['values', key]);
  for (const row of rows) for (const each of fieldTextsOf(game, row)) add(each.text, each);
  return places;
}

interface Heading {
  readonly words: string;
  readonly place: TextHome & { readonly span: Span };
}

/** Each book's headings, by its file. The first stands for whatever comes before any. */
function headingsOf({ rulebooks, files }: Game): Map<string, Heading[]> {
  const found =
    headings.get(rulebooks) ??
    new Map(
      rulebooks.map(({ key, source: { value: file, span } }) => {
        const lines = (files.text(file, span, new Problems()) ?? '').split(/\r\n?|\n/);
        const all = ['# ', ...lines].flatMap((text, line): Heading[] => {
          const words = HEADING.exec(text)?.[1];
          if (words === undefined) return [];
          const context = `${key}#${defaultId(words.replace(/`[^`]*`|\{[^{}]*\}/g, ''))}`;
          return [{ words, place: { context, span: { file, line, column: 1 }, isShared: true } }];
        });
        return [file, all];
      }),
    );
  headings.set(rulebooks, found);
  return found;
}

export function headingCalled(game: Game, target: string): Heading | undefined {
  return [...headingsOf(game).values()].flat().find(({ words }) => defaultId(words) === defaultId(target));
}

export function placeInBook(game: Game, span: Span): TextHome | undefined {
  const section = headingsOf(game)
    .get(span.file)
    ?.findLast(({ place }) => place.span.line <= span.line);
  return section && { ...section.place, span };
}

export function placeOfLabel(span: Span): TextHome {
  return { context: 'labels', span: BUILT_IN.test(span.file) ? undefined : span, isShared: true };
}

/** The place of words that no field holds. A template goes by its name alone, which stays when a game is copied. */
export function placeInFile(span: Span): TextHome {
  if (BUILT_IN.test(span.file)) return placeOfLabel(span);
  if (/\.(?:hbs|html?|css)$/i.test(span.file))
    return { context: `templates/${span.file.replace(/^.*\//, '')}`, span, isShared: true };
  return placeOfFormula(span);
}

/** Not by its file, since a translation repeats the formulas of its source. */
export function placeOfFormula(span: Span): TextHome {
  return { context: 'formulas', span, isShared: true };
}
