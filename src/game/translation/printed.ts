// The one step from a value to its printed words. Formulas have run on the source by now, so no translation can alter them.

import type { Located, Span } from '../../diagnostics/diagnostic.ts';
import { Problems } from '../../diagnostics/problems.ts';
import type { Composition } from '../../formula/composition.ts';
import { formatValue } from '../../formula/format.ts';
import { isList, type Value } from '../../formula/value.ts';
import type { Path } from '../../source/edit/draft.ts';
import { spelt } from '../../source/edit/draft.ts';
import { collectionsOf, isRow } from '../collections.ts';
import type { Collection, Game, Row } from '../game.ts';
import { readable } from '../names.ts';
import { matchingRows } from '../references.ts';
import { isPlural, withPluralForms } from './marks.ts';
import {
  fieldTextsOf,
  headingCalled,
  placeHolding,
  placeInBook,
  placeInFile,
  placeOfFormula,
  placeOfLabel,
} from './places.ts';
import type { TextHome, Translation } from './translation.ts';

export interface Printing {
  /** Where it is printed, or typed. */
  readonly span: Span;
  /** The row that it most likely comes from, and the field if that is known. */
  readonly row?: Row;
  readonly path?: Path;
  /** The formula that gave it. */
  readonly formula?: Located;
  /** In a book no red label tells of a gap, so a draft marks the text itself. */
  readonly marksGaps?: boolean;
}

/** A value in the game's language, with its markup. The span is its line in the PO file, if it has one. */
export function printed(game: Game, value: Value, at: Printing, problems?: Problems): Located {
  const { translation, words } = game;
  const { span } = at;
  if (typeof value === 'number') return { value: words.figures(formatValue(value)), span };
  if (isList(value)) {
    const items = value.map((item, index) =>
      printed(game, item, { ...at, path: at.path && [...at.path, index] }, problems),
    );
    return { value: items.map((item) => item.value).join(words.comma), span: items[0]?.span ?? span };
  }
  if (translation && isRow(value))
    return printed(game, value.get('name') ?? null, { ...at, row: value, path: ['name'] }, problems);
  if (!translation || typeof value !== 'string') return { value: formatValue(value), span };
  const isTranslators = at.formula && isPlural(at.formula.value) && translation.owns(at.formula.span);
  return (!isTranslators && translated(game, translation, value, at, problems)) || { value, span };
}

function translated(
  game: Game,
  translation: Translation,
  text: string,
  at: Printing,
  problems?: Problems,
): Located | undefined {
  const { row, path, span, marksGaps } = at;
  const look = (place: TextHome): Located | undefined =>
    marksGaps ? { span, ...translation.orMarked(text, place, problems) } : translation.text(text, place, problems);
  if (row && path?.[0] === 'id') return undefined;
  const own = row ? fieldTextsOf(game, row).filter((each) => each.text === text) : [];
  const field = own.find((each) => path && spelt(each.path) === spelt(path)) ?? own[0];
  // A home-made card is in its maker's own words.
  if (field) return row?.isHomeMade && !field.isShared ? undefined : look(field);
  const place = placeHolding(game, text);
  if (place) return look(place);
  const composition = game.scope.shared.compositions?.get(text);
  if (composition) return recomposed(game, translation, composition, { ...at, path: undefined }, problems);
  return translation.isSettled(text) ? undefined : look(at.formula ? placeOfFormula(span) : placeInFile(span));
}

/** A text that was put together is translated as a pattern, so that its parts keep their own translations. */
function recomposed(
  game: Game,
  translation: Translation,
  composition: Composition,
  at: Printing,
  problems?: Problems,
): Located {
  const place = {
    ...placeOfFormula(composition.span ?? at.span),
    notes: 'Each number in braces stands for a value.',
  };
  const parts = composition.values.map((value) => printed(game, value, at, problems));
  let span = parts.find((part) => translation.owns(part.span))?.span ?? at.span;
  const fill = (pattern: string, texts: readonly string[]): string => {
    const found = at.marksGaps
      ? translation.orMarked(pattern, place, problems)
      : translation.text(pattern, place, problems);
    span = found?.span ?? span;
    return withPluralForms(found?.value ?? pattern, (index) => Number(composition.values[index]), game.words).replace(
      /\{(\d+)\}/g,
      (typed, number: string) => texts[Number(number) - 1] ?? typed,
    );
  };
  const texts = parts.map(({ value }) => value);
  if (composition.kind === 'pattern') return { value: fill(composition.pattern, texts), span };
  const value = texts.reduce((list, text, index) => {
    const separator = index === texts.length - 1 ? composition.beforeLast : composition.between;
    return separator === ', ' ? list + game.words.comma + text : fill(`{1}${separator}{2}`, [list, text]);
  });
  return { value, span };
}

/** The words for a field or a column, such as `Cost`. */
export function printedLabel({ translation, span }: Game, label: string, problems?: Problems): string {
  return translation?.orMarked(label, placeOfLabel(span), problems).value ?? label;
}

export function fieldLabel(game: Game, { headers }: Collection, field: string): string {
  return printedLabel(game, headers.get(field) ?? readable(field));
}

/** Words typed in a rulebook outside its paragraphs, such as a caption. Any other text is given back. */
export function printedPassage(game: Game, typed: Located, problems: Problems): Located {
  const place = game.translation && placeInBook(game, typed.span);
  return place ? { span: typed.span, ...(game.translation?.orMarked(typed.value, place, problems) ?? typed) } : typed;
}

/** How a card names a heading of a rulebook. */
export function printedHeading(game: Game, target: string, problems: Problems): string {
  const heading = game.translation && headingCalled(game, target);
  return (heading && game.translation?.text(heading.words, heading.place, problems)?.value) ?? target;
}

/** A field's text for a list or a data file. One that is never printed has no entry, and stays as it is. */
export function listedText(game: Game, row: Row, path: Path, text: string, problems = new Problems()): string {
  const { translation } = game;
  const field =
    translation && !row.isHomeMade && fieldTextsOf(game, row).find((each) => spelt(each.path) === spelt(path));
  const shown = field && translation?.knows(field.context) && translation.text(text, field, problems)?.value;
  if (!shown) return text;
  return shown.replace(/\[\[([^[\]|]+)\]\]/g, (typed, target: string) => {
    const [named] = matchingRows(collectionsOf(game), target);
    return named ? `[[${target}|${named.name}]]` : typed;
  });
}

/** Checks the entries of all fields, for commands that draw no face. */
export function checkListedTexts(game: Game, problems: Problems): void {
  if (!game.translation) return;
  for (const row of game.components.flatMap(({ rows }) => rows))
    for (const { path, text } of fieldTextsOf(game, row)) listedText(game, row, path, text, problems);
}
