// One reading of a game and of the expansions beside it, with every use of a name.
import { join } from 'node:path';
import { loadAssets } from '../../assets/load.ts';
import { Problems } from '../../diagnostics/problems.ts';
import { collectionsOf } from '../../game/collections.ts';
import { lineageOf } from '../../game/expansion/lineage.ts';
import type { Game } from '../../game/game.ts';
import { isExpansionFile } from '../../game/game-file.ts';
import { scalarAt } from '../../game/nodes.ts';
import type { ReadingOptions } from '../../game/rows/reading-keys.ts';
import type { Files, FilesOptions } from '../../source/files.ts';
import { readYaml } from '../../source/yaml.ts';
import { checkGame } from '../check.ts';
import { DECKS_FOLDER, isDeckFile } from '../deck/file.ts';
import { readDeckOf } from '../deck/open.ts';
import { openGame } from '../open.ts';
import { DataUses } from './data-uses.ts';
import { FaceUses, type FilledFace, markThing } from './face-uses.ts';
import { Flows } from './flows.ts';
import { FormulaUses, Listener } from './formula-uses.ts';
import { Passages } from './passages.ts';
import { Finder, type ThingKey, Uses } from './uses.ts';

export type SurveyOptions = FilesOptions & ReadingOptions;

export interface Surveyed {
  readonly game: Game;
  readonly faces: readonly FilledFace[];
  /** The parts of faces that its rulebooks point at, and that no face has. */
  readonly lostParts: readonly string[];
}

export interface UseSurvey {
  readonly files?: Files;
  /** The game that was asked for, then its expansions. Empty if it cannot be read. */
  readonly games: readonly Surveyed[];
  readonly passages: Passages;
  readonly uses: Uses;
  /** All that checking finds without laying anything out. */
  readonly problems: Problems;
  /** Apart, since a deck that is not legal stops no rename. */
  readonly deckProblems: Problems;
}

export async function survey(path: string | undefined, options: SurveyOptions): Promise<UseSurvey> {
  const found = { passages: new Passages(), uses: new Uses(), problems: new Problems(), deckProblems: new Problems() };
  const observer = new Listener(found.passages);
  const { files, game } = await openGame(path, { ...options, observer }, found.problems);
  if (!files || !game) return { ...found, files, games: [] };
  const games = [await read(game, observer, found)];
  for (const name of game.isLoneFile ? [] : filesBeside(files)) {
    if (name === game.span.file || !isExpansionFile(files, name)) continue;
    const [heard, problems] = [new Listener(found.passages), new Problems()];
    const other = (await openGame(join(files.folder, name), { ...options, observer: heard }, problems)).game;
    if (other && !lineageOf(other).some(({ span }) => span.file === game.span.file)) continue;
    for (const diagnostic of problems.list) found.problems.add(diagnostic);
    if (other) games.push(await read(other, heard, found));
  }
  return { ...found, files, games };
}

function filesBeside(files: Files): string[] {
  return files.list('').filter((name) => !name.includes('/'));
}

async function read(game: Game, heard: Listener, found: Omit<UseSurvey, 'games'>): Promise<Surveyed> {
  const { passages, uses, problems } = found;
  passages.readFrom(game.files);
  for (const { file, reading } of collectionsOf(game).flatMap(({ sources }) => sources))
    passages.declare(file, reading);
  const [finder, flows] = [new Finder(game, passages, uses), new Flows()];
  const formulas = new FormulaUses(heard, finder, flows);
  const [data, faces] = [new DataUses(finder, formulas, flows, heard), new FaceUses(finder, formulas, flows)];

  faces.read(await loadAssets(game, problems), problems);
  await checkGame(game, { dataOnly: true }, problems);
  for (const use of heard.bookUses) if (use.kind === 'yaml') passages.file(use.span.file)?.addYaml(use);
  for (const { source } of game.rulebooks) {
    const book = passages.file(source.value);
    if (book) uses.prose.add(book.whole);
  }
  for (const collection of collectionsOf(game)) await data.inRows(collection);
  for (const { span } of game.isLoneFile ? [] : lineageOf(game)) {
    const root = readYaml(game.files, span.file, undefined, new Problems());
    if (root) data.inGameFile(root);
  }
  const decks = decksOf(game);
  for (const deck of decks) data.inDeck(deck);
  formulas.settle();
  faces.settle();
  flows.settle(finder);

  const parts = new Set<ThingKey>();
  for (const { marks } of faces.faces)
    for (const [name, values] of marks)
      if (name === 'data-part') for (const value of values) parts.add(markThing('', name, value));
  const lostParts = heard.bookUses.flatMap(({ kind, value, span }) => {
    const thing = markThing('', 'data-part', value);
    if (kind === 'part' && parts.has(thing)) uses.add(thing, finder.word(span, value));
    return kind === 'part' && !parts.has(thing) ? [value] : [];
  });
  for (const deck of decks) readDeckOf(game, deck, undefined, found.deckProblems);
  return { game, faces: faces.faces, lostParts };
}

/** Those in its `decks` folder, and those beside an expansion that name it. */
function decksOf({ files, decks, span, base }: Game): string[] {
  if (decks.length === 0) return [];
  const gameOf = (name: string): string | undefined =>
    /\.ya?ml$/i.test(name) ? scalarAt(readYaml(files, name, undefined, new Problems()), 'game')?.text : undefined;
  const isAnother = (named: string | undefined): boolean =>
    named !== undefined && named !== span.file && isExpansionFile(files, named);
  return [
    ...files
      .list(DECKS_FOLDER)
      .filter((name) => isDeckFile(name.slice(DECKS_FOLDER.length + 1)) && !isAnother(gameOf(name))),
    ...(base ? filesBeside(files).filter((name) => gameOf(name) === span.file) : []),
  ];
}
