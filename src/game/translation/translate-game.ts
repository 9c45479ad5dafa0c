import type { Located, Span } from '../../diagnostics/diagnostic.ts';
import { Problems } from '../../diagnostics/problems.ts';
import { scalarOf } from '../../source/plain.ts';
import { collectionsOf } from '../collections.ts';
import { lineageOf } from '../expansion/lineage.ts';
import type { Game, MarkedText } from '../game.ts';
import { hasMarkup } from '../text.ts';
import { chosenLanguage, type DeclaredTranslation, declaredFor } from './declared.ts';
import { placeOfName } from './places.ts';
import { type PoFile, readPo } from './po-file.ts';
import { Translation, type TranslationSettings } from './translation.ts';

function poOf(
  { files }: Game,
  { file }: DeclaredTranslation,
  problems: Problems,
): (PoFile & { name: string }) | undefined {
  const name = files.resolve(file.value, file.span, problems);
  const po = name === undefined ? undefined : readPo(files, name, file.span, problems);
  return po && name !== undefined ? { ...po, name } : undefined;
}

/** The entries of the games that an expansion extends, which serve wherever it has none. */
export function inheritedEntries(game: Game, language: string, problems: Problems): TranslationSettings['entries'] {
  return lineageOf(game)
    .slice(0, -1)
    .flatMap((base) => {
      const declared = declaredFor(base, language);
      return (declared && poOf(base, declared, problems)?.entries) ?? [];
    });
}

/** The game as it prints in the language that `--lang` names. */
export function inLanguage(game: Game, typed: string, isDraft: boolean, problems: Problems): Game | undefined {
  const language = chosenLanguage(game, typed, problems);
  if (language === undefined) return undefined;
  const declared = declaredFor(game, language);
  if (!declared) return game;
  const sourceLanguage = game.language ?? 'en';
  const found = new Problems();
  const [po, inherited] = [poOf(game, declared, found), inheritedEntries(game, language, found)];
  for (const diagnostic of found.list) problems.add(diagnostic);
  if (!po || found.hasErrors) return undefined;
  const purpose = isDraft ? 'draft' : undefined;
  return translated(
    game,
    new Translation({ language, sourceLanguage, file: po.name, entries: po.entries, inherited, purpose }, problems),
  );
}

/**
 * Gives the game's names, notes and credits their translations, so that whatever prints them need know nothing of
 * languages. Formulas and references go on seeing the source. Rows are known by their identity, so they are changed in
 * place, and `game` must not be used afterwards.
 */
export function translated(game: Game, translation: Translation): Game {
  const { language, words } = translation;
  const texts: MarkedText[] = [...game.texts];
  const name = (text: string, context: string, span: Span): string => {
    const shown = translation.orMarked(text, { context, span });
    if (shown.span) translation.titles.push({ value: shown.value, span: shown.span });
    return translation.settle(shown.value);
  };
  const optional = (text: string | undefined, context: string, span: Span): string | undefined =>
    text && name(text, context, span);
  const marked = (text: Located): Located => {
    if (hasMarkup(text.value)) texts.push({ source: scalarOf(text.value, text.span), scope: game.scope });
    return text;
  };
  const line = ({ value, span }: Located, context: string): Located =>
    marked({ span, ...translation.orMarked(value, { context, span }) });

  const declared = lineageOf(game).flatMap((each) => declaredFor(each, language) ?? []);
  for (const fact of [game.designer, game.version]) if (fact) translation.settle(fact);
  const facts = {
    sourceName: game.name,
    name: name(game.name, 'game.name', game.span),
    tagline: optional(game.tagline, 'game.tagline', game.span),
    credits: [
      ...game.credits.map((credit, index) => line(credit, `game.credits.${index + 1}`)),
      ...declared.flatMap(({ credit }) => (credit ? [marked(credit)] : [])),
    ],
  };
  for (const collection of collectionsOf(game)) {
    const { key, span, rows } = collection;
    const own = name(collection.name, `${key}.name`, span);
    Object.assign(collection, { sourceName: collection.name, name: own });
    for (const row of rows) {
      const shown = translation.orMarked(row.name, placeOfName(row)).value;
      Object.assign(row, { sourceName: row.name, name: translation.settle(shown) });
    }
  }
  for (const component of game.components)
    Object.assign(component, { note: component.note && line(component.note, `${component.key}.note`) });
  for (const deck of game.decks) Object.assign(deck, { name: name(deck.name, `decks/${deck.key}.name`, deck.span) });
  const rulings = game.rulings.map(({ id, title, text }) => ({
    id,
    sourceTitle: title,
    title: name(title, `rulings/${id}.title`, text.span),
    text: line(text, `rulings/${id}.text`),
  }));
  const rulebooks = game.rulebooks.map((book) => ({
    ...book,
    title: optional(book.title, `rulebooks/${book.key}.title`, book.source.span),
    subtitle: optional(book.subtitle, `rulebooks/${book.key}.subtitle`, book.source.span),
  }));
  // The web edition is written after the last check.
  if (rulebooks.length > 0) for (const key of ['contents', 'search'] as const) words.say(key);
  game.scope.shared.words = words;
  return {
    ...game,
    ...facts,
    ...{ language, words, translation, rulings, rulebooks, texts },
    base: game.base && translated(game.base, translation),
    fonts: new Map([...game.fonts, ...declared.flatMap(({ fonts }) => [...fonts])]),
    pictures: new Map(declared.flatMap(({ pictures }) => [...pictures])),
  };
}
