// Between a deck's file and the values that the log holds for it. Both ways go through the command line's own reading.
import { basename, dirname, join, parse, relative } from 'node:path';
import { Problems } from '../../diagnostics/problems.ts';
import { usualCopies } from '../../game/deck/card.ts';
import { CardNames } from '../../game/deck/card-names.ts';
import { lineReadingOf } from '../../game/deck/cards.ts';
import { checkDeck, chooseRules } from '../../game/deck/check.ts';
import { type DeckLine, type DeckSource, readDeck } from '../../game/deck/source.ts';
import { deckText, listed } from '../../game/deck/write.ts';
import { lineageOf } from '../../game/expansion/lineage.ts';
import type { DeckRules, Field, Game } from '../../game/game.ts';
import { isExpansionFile, isGameFile, slugOf } from '../../game/game-file.ts';
import type { Json } from '../../game/json.ts';
import { DECKS_FOLDER, foldersOf, headOf, isDeckFile } from '../../pipeline/deck/file.ts';
import { readDeckOf } from '../../pipeline/deck/open.ts';
import { rewrittenDeck, type WantedDeck, type WantedLine } from '../../pipeline/deck/rewrite.ts';
import { Pairing } from '../../pipeline/diff/pairing.ts';
import { draftOfPlain, innerField, recordField, typedFor } from '../../pipeline/edit/values.ts';
import type { Draft } from '../../source/edit/draft.ts';
import { decode, encode } from '../../source/encoding.ts';
import { openFiles } from '../../source/open-files.ts';
import type { DeckDraft, DeckFile, DeckValues } from '../api.ts';
import { asDeck, isItems, isSameValue, pruned, spellingOf, textAt, type Value, type Values } from '../values.ts';
import type { Edited, Place } from './changes.ts';
import { freeFileName, isBundled } from './new-files.ts';
import { valuesOfDraft } from './row-values.ts';

/** Stands in a deck's list for a home-made card that has no name yet, so that it is counted. */
export const NAMELESS = 'Unnamed card';

/** Where new decks go. Nothing is ever added to a bundled game's own folder. */
export function deckFolderOf(game: Game, { workingFolder }: Place): string {
  return isBundled(game) ? join(workingFolder, `${game.slug}-decks`) : join(game.files.folder, DECKS_FOLDER);
}

export function deckPathsOf(game: Game, place: Place): string[] {
  if (game.decks.length === 0) return [];
  const inGames = foldersOf(game.files, game.span.file).flatMap((folder) =>
    openFiles(folder)
      .list(DECKS_FOLDER)
      .filter((name) => isDeckFile(name.slice(DECKS_FOLDER.length + 1)))
      .map((name) => join(folder, name)),
  );
  const own = isBundled(game) ? openFiles(deckFolderOf(game, place)).list('') : [];
  return [...inGames, ...own.filter(isDeckFile).map((name) => join(deckFolderOf(game, place), name))];
}

/** A deck keeps its key when its file is moved or renamed, and its last values while the file cannot be read. */
export function readDeckFiles(place: Place, saved: Edited, before: readonly DeckFile[]): DeckFile[] {
  const { game } = saved;
  if (!game) return [];
  // A base and its expansions may share one folder of decks.
  const isOwn = (path: string): boolean => {
    const named = readDeck(game.files, game.files.admit(path), new Problems())?.game?.value ?? '';
    return lineageOf(game).some(({ span }) => span.file === named) || !isExpansionFile(game.files, named);
  };
  const found = deckPathsOf(game, place)
    .filter(isOwn)
    .map((path): DeckFile => {
      const name = game.files.admit(path);
      const kind = before.find((deck) => deck.path === path)?.home ?? game.decks[0]?.key;
      const read = readDeckOf(game, name, undefined, new Problems()) ?? readDeckOf(game, name, kind, new Problems());
      // A base's deck is copied and not changed, or it might come to hold cards that the base lacks.
      const isOfBase = !!game.base && !isGameFile(game.span.file) && read?.source.game?.value !== game.span.file;
      const isReadyMade = isOfBase || dirname(path) !== deckFolderOf(game, place);
      const values = read ? valuesOf(saved, read.deck.rules, read.source) : asDeck({ name: parse(path).name });
      const fromGame = (picture: string): string => {
        const file = game.files.find(picture, name);
        return file === undefined
          ? picture
          : relative(game.files.folder, game.files.absolutePath(file)).replaceAll('\\', '/');
      };
      // Its copy will be in another folder, from which only the game's own paths lead to its pictures.
      const custom = values.custom.map((card) => ({
        ...card,
        values: withPictures(card.values, read && recordField(read.deck.rules.from.columns), fromGame),
      }));
      return {
        key: `deck ${basename(path)}${isReadyMade ? ' ready-made' : ''}`,
        home: read?.deck.rules.key ?? kind ?? '',
        values: isReadyMade ? { ...values, custom } : values,
        path,
        isReadyMade,
        isDamaged: !read || read.source.incomplete,
      };
    });
  const { pairs } = new Pairing(before, found)
    .unique(({ path }) => path)
    .unique(({ path }) => basename(path))
    .unique(({ values }) => spellingOf({ ...values, name: '' }));
  const origins = new Map([...pairs].map(([old, index]) => [index, before[old]]));
  return found.map((deck, index) => {
    const origin = origins.get(index);
    if (origin) return { ...deck, key: origin.key, values: deck.isDamaged ? origin.values : deck.values };
    let { key } = deck;
    while (before.some((other) => other.key === key && [...origins.values()].includes(other))) key += '+';
    return { ...deck, key };
  });
}

/** The values of the deck in one of the game's files. */
export function deckValuesIn(edited: Edited, name: string, kind: string): DeckValues | undefined {
  const read = edited.game && readDeckOf(edited.game, name, kind, new Problems());
  return read && !read.source.incomplete ? valuesOf(edited, read.deck.rules, read.source) : undefined;
}

function withPictures(value: Value, field: Field | undefined, change: (path: string) => string): Value {
  if (typeof value === 'string') return field?.type === 'image' ? change(value) : value;
  if (isItems(value)) return value.map((item) => withPictures(item, innerField(field, 0).field, change));
  const entries = Object.entries(value).map(([key, inner]) => [
    key,
    withPictures(inner, innerField(field, key).field, change),
  ]);
  return Object.fromEntries(entries);
}

interface Entry {
  readonly line: DeckLine;
  readonly name: string;
  readonly copies: string;
  readonly row: string;
  /** The index of the home-made card that it lists, or -1. */
  readonly custom: number;
}

/** Every line stays, so one that names no card is still there to be seen, and still makes the deck illegal. */
function entriesOf({ game, rows }: Edited, rules: DeckRules, source: DeckSource): Entry[] {
  const all = game ? checkDeck(game, rules, source, new Problems()).component.rows : [];
  const names = new CardNames(rules.from.key, all);
  const keys = new Map([...rows].map(([key, { row }]) => [row, key]));
  const unlisted = new Map(source.custom.map((node, index) => [index, nameOf(valuesOfDraft(node, rules.from))]));
  return source.lines.map((line) => {
    const { reading, rows: found } = lineReadingOf(line, names);
    const row = found.length === 1 ? found[0] : undefined;
    const [custom = -1] =
      [...unlisted].find(([, name]) => name === reading.name || (row?.isHomeMade && name === row.name)) ?? [];
    unlisted.delete(custom);
    const copies = reading.copies ?? String(usualCopies(rules, row));
    return {
      line,
      name: reading.name,
      copies: copies.replace(/^[x×]? ?(\d+) ?[x×]?$/i, '$1'),
      row: (row && keys.get(row)) ?? '',
      custom,
    };
  });
}

function nameOf(values: Values): string {
  return textAt(values, ['name']).trim() || NAMELESS;
}

function valuesOf(edited: Edited, rules: DeckRules, source: DeckSource): DeckValues {
  const entries = entriesOf(edited, rules, source);
  return {
    name: source.name,
    cards: entries.filter(({ custom }) => custom < 0).map(({ name, row, copies }) => ({ name, row, copies })),
    custom: source.custom.map((node, index) => ({
      values: valuesOfDraft(node, rules.from),
      copies: entries.find(({ custom }) => custom === index)?.copies ?? '0',
    })),
  };
}

/** `before` is absent for a file that is not there yet. */
export interface DraftFile {
  readonly path: string;
  readonly before?: Uint8Array;
  readonly after: Uint8Array;
}

/** What Save would write: the deck's own file with the least changed, or a new YAML file where that cannot hold it. */
export function draftFile(
  place: Place,
  edited: Edited,
  { key, home, values }: DeckDraft,
  problems: Problems,
): DraftFile | undefined {
  const { game } = edited;
  const rules = game && chooseRules(game, home, undefined, problems);
  if (!game || !rules) return undefined;
  const known = place.decks?.find((deck) => deck.key === key);
  const files = openFiles(game.files.folder, { overlay: place.overlay });
  const name = known && files.admit(known.path);
  const before = name === undefined ? undefined : files.bytes(name, undefined, problems);
  if (known && !before) return undefined;
  const source = name === undefined ? undefined : readDeck(files, name, new Problems());
  const wanted = wantedOf(edited, rules, asDeck(values), source);
  if (known && before && name !== undefined) {
    const { path } = known;
    if (isSameValue(known.values, values) || known.isDamaged || !source) return { path, before, after: before };
    const decoded = decode(before);
    const after = encode({ ...decoded, text: rewrittenDeck(decoded.text, source, wanted) ?? '' });
    if (!known.isReadyMade && readsBackAs(edited, rules, name, after, wanted)) return { path, before, after };
  }
  const folder = deckFolderOf(game, place);
  const stem = known ? parse(known.path).name : slugOf(wanted.name.toLowerCase(), 'deck');
  const taken = place.decks?.map(({ path }) => basename(path));
  const custom = wanted.custom.map((card) => jsonOf(card) as Record<string, Json>);
  const text = deckText({ ...headOf(game, rules), name: wanted.name, cards: wanted.lines, custom });
  return { path: join(folder, freeFileName(folder, stem, '.yaml', taken)), after: Buffer.from(text) };
}

function wantedOf(edited: Edited, rules: DeckRules, deck: DeckValues, source: DeckSource | undefined): WantedDeck {
  const names = new CardNames(rules.from.key, rules.from.rows);
  const official = deck.cards.map(({ name, row: key, copies }) => {
    const row = edited.rows.get(key)?.row;
    const found = names.closely(name).length > 0 ? names.closely(name) : names.loosely(name);
    const isStill = !row || (found.length === 1 && found[0] === row);
    return { was: name, name: isStill ? name : (listed(rules, [{ row, copies: 1 }])[0]?.name ?? name), copies };
  });
  const homeMade = deck.custom.map(({ values, copies }) => ({ was: nameOf(values), name: nameOf(values), copies }));
  const spare = source ? entriesOf(edited, rules, source) : [];
  const lines = [...official, ...homeMade.filter(({ copies }) => copies !== '0')].map(
    ({ was, name, copies }): WantedLine => {
      const index = spare.findIndex((entry) => entry.name === was);
      const [entry] = index < 0 ? [] : spare.splice(index, 1);
      const isKept = entry?.name === name && entry.copies === copies;
      return { name, copies: /^\d{1,9}$/.test(copies) ? Number(copies) : copies, line: entry?.line, isKept };
    },
  );
  const custom = deck.custom.map(({ values }) => {
    const typed = source?.custom.find((node) => isSameValue(valuesOfDraft(node, rules.from), values));
    return typed ?? typedFor(draftOfPlain(pruned(values) || {}), recordField(rules.from.columns));
  });
  return { name: deck.name.trim() || 'My deck', lines, custom };
}

function readsBackAs(edited: Edited, rules: DeckRules, name: string, bytes: Uint8Array, wanted: WantedDeck): boolean {
  const problems = new Problems();
  const files = openFiles(edited.files?.folder ?? '', { overlay: new Map([[name, bytes]]) });
  const source = readDeck(files, files.admit(name), problems);
  if (!source || source.incomplete || source.name !== wanted.name) return false;
  const listOf = (lines: readonly Pick<WantedLine, 'name' | 'copies'>[]): string[] =>
    lines.map((line) => `${line.copies} ${line.name}`).sort();
  const cardsOf = (cards: readonly Draft[]): Values[] => cards.map((card) => valuesOfDraft(card, rules.from));
  return (
    isSameValue(listOf(entriesOf(edited, rules, source)), listOf(wanted.lines)) &&
    isSameValue(cardsOf(source.custom), cardsOf(wanted.custom))
  );
}

function jsonOf(draft: Draft): Json {
  if (draft.kind === 'scalar') return draft.value;
  if (draft.kind === 'list') return draft.items.map(jsonOf);
  return Object.fromEntries(draft.entries.map(({ key, value }) => [key, jsonOf(value)]));
}
