import { existsSync, lstatSync, readdirSync } from 'node:fs';
import { basename, dirname, join, parse, resolve } from 'node:path';
import type { Located } from '../../diagnostics/diagnostic.ts';
import { Problems } from '../../diagnostics/problems.ts';
import { didYouMean } from '../../diagnostics/suggest.ts';
import { joined } from '../../diagnostics/wording.ts';
import { checkDeck, chooseRules, type Deck } from '../../game/deck/check.ts';
import { type DeckSource, readDeck } from '../../game/deck/source.ts';
import type { Game } from '../../game/game.ts';
import { isExpansionFile, readGameFile } from '../../game/game-file.ts';
import { child, quoted, scalarAt } from '../../game/nodes.ts';
import type { Files, FilesOptions } from '../../source/files.ts';
import { openFiles, pathOnDisk } from '../../source/open-files.ts';
import { readYaml } from '../../source/yaml.ts';
import { bundledGames, CONTENT, GAME_FILE, locateGame } from '../locate.ts';
import { type GameOptions, inChosenLanguage, type LanguageOptions, type OpenedGame, openGame } from '../open.ts';
import { type Result, resultOf } from '../result.ts';
import { DECKS_FOLDER, foldersOf, isDeckFile } from './file.ts';

export interface DeckGameOptions extends Pick<GameOptions, 'root' | 'onSources' | 'lang'> {
  /** As the command line takes it. Default: the game whose `decks` folder holds it, else its own `game:`, else the bundled game that has decks. */
  readonly game?: string;
  /** Which entry of the game's `decks:`. Default: the deck's own `deck:`, else the only one. */
  readonly deck?: string;
}

export interface DeckOptions extends DeckGameOptions {
  /** Unsaved contents to read in place of the file's, which then need not exist. */
  readonly text?: string;
}

export function defaultDeckGame(): string {
  return scalarAt(readYaml(openFiles(CONTENT), 'bundled.yaml', undefined, new Problems()), 'deck_game')?.text ?? '';
}

/** Opens a deck's game. Its warnings and notes are its designer's business, so a player is told only of errors. */
export async function openDeckGame(
  path: string,
  options: FilesOptions & LanguageOptions,
  problems: Problems,
): Promise<OpenedGame> {
  const found = new Problems();
  const { files, game } = await openGame(
    path,
    { ...options, lang: undefined, keepsCompositions: options.lang !== undefined },
    found,
  );
  for (const diagnostic of found.list) if (diagnostic.severity === 'error') problems.add(diagnostic);
  return { files, game: game && !found.hasErrors ? await inChosenLanguage(game, options, problems) : undefined };
}

/** The frame of a deck command: reads the deck and its game, checks it, and runs `work` even if it has faults. */
export async function withDeck<Extra extends object>(
  typedPath: string,
  options: DeckOptions & FilesOptions & LanguageOptions,
  work: (deck: Deck, path: string, problems: Problems) => Promise<Extra | undefined>,
): Promise<Result & Partial<Extra>> {
  const problems = new Problems();
  const none: Partial<Extra> = {};
  const path = options.text === undefined ? await locateDeck(typedPath, options, problems) : typedPath;
  if (path === undefined) return { ...none, ...resultOf(problems) };
  const overlay = new Map(options.overlay);
  const admit = (files: Files): string => {
    const name = files.admit(path);
    if (options.text !== undefined) overlay.set(name, Buffer.from(options.text));
    return name;
  };

  // The deck says which game it is for, so it is read once alone, and again as one of that game's files.
  const alone = openFiles(dirname(resolve(path)), { overlay });
  const early = new Problems();
  const aloneName = admit(alone);
  const peeked = readDeck(alone, aloneName, early);
  const gamePath =
    peeked &&
    (options.game ?? namedExpansion(path, peeked.game) ?? enclosingGame(path) ?? bundledGame(peeked.game, early));
  if (gamePath === undefined) {
    options.onSources?.([resolve(path)]);
    return { ...none, ...resultOf(early, alone) };
  }
  if (!options.overlay?.has(aloneName)) overlay.delete(aloneName);

  const { files, game } = await openDeckGame(
    gamePath,
    { root: options.root, lang: options.lang, draft: options.draft, overlay },
    problems,
  );
  const read = game && readDeckOf(game, admit(game.files), options.deck, problems);
  const extra = read && (await work(read.deck, path, problems));
  if (files) options.onSources?.(files.touched().map((name) => files.absolutePath(name)));
  return { ...(extra ?? none), ...resultOf(problems, files) };
}

/** The one reading of a deck, for the command line and the studio. `name` is one that `game.files` has admitted. */
export function readDeckOf(
  game: Game,
  name: string,
  kind: string | undefined,
  problems: Problems,
): { deck: Deck; source: DeckSource } | undefined {
  const source = readDeck(game.files, name, problems);
  const place = kind === undefined ? (source?.deck?.span ?? source?.span) : undefined;
  const rules = source && chooseRules(game, kind ?? source.deck?.value, place, problems);
  return source && rules && { deck: checkDeck(game, rules, source, problems), source };
}

/** An expansion's file has no folder of its own, so a deck names it. It lies beside the deck, or beside `decks`. */
function namedExpansion(path: string, named: Located | undefined): string | undefined {
  if (!named || /[/\\:]/.test(named.value)) return undefined;
  const own = dirname(resolve(path));
  const folders = basename(own) === DECKS_FOLDER ? [dirname(own), own] : [own];
  const folder = folders.find((each) => isExpansionFile(openFiles(each), named.value));
  return folder && join(folder, named.value);
}

/** A deck in a game's `decks` folder is that game's, even if it still names the bundled game that was copied. */
function enclosingGame(path: string): string | undefined {
  const folder = dirname(resolve(path));
  if (basename(folder) !== DECKS_FOLDER) return undefined;
  const gameFile = readYaml(openFiles(dirname(folder)), GAME_FILE, undefined, new Problems());
  const isUnreadable = !gameFile && existsSync(join(dirname(folder), GAME_FILE));
  return isUnreadable || child(gameFile, 'decks') || child(gameFile, 'extends') ? dirname(folder) : undefined;
}

/** A deck may come from a stranger, so it can name a bundled game and nothing else. */
function bundledGame(named: Located | undefined, problems: Problems): string | undefined {
  const name = named?.value ?? defaultDeckGame();
  const known = bundledGames().find((game) => game === name.trim().toLowerCase().replaceAll(' ', '-'));
  if (known !== undefined) return join(CONTENT, known);
  return problems.error('deck-game-unknown', named?.span, `there is no bundled game called ${quoted(name)}`, {
    hint: didYouMean(
      name,
      bundledGames(),
      `use ${joined(bundledGames().map(quoted), 'or')}, or name any other game with \`--game\``,
    ),
  });
}

/** A file, or else the name of one of the game's ready-made decks. */
async function locateDeck(typed: string, { game, root }: DeckOptions, problems: Problems): Promise<string | undefined> {
  if (existsSync(pathOnDisk(typed))) return pathOnDisk(typed);
  const location = locateGame(game ?? join(CONTENT, defaultDeckGame()), problems);
  if (!location) return undefined;
  // Reading the game's file finds its bases.
  const files = openFiles(location.folder, { root });
  await readGameFile(files, location.entry, new Problems());
  const readyMade = foldersOf(files, location.entry).flatMap((home) => {
    const folder = join(home, DECKS_FOLDER);
    return namesIn(folder, true)
      .filter(isDeckFile)
      .map((name) => join(folder, name));
  });
  const found = readyMade.find((name) => parse(name).name === typed);
  if (found !== undefined) return found;
  const names = readyMade.map((name) => parse(name).name);
  const neighbours = namesIn(dirname(typed), false).map((name) => join(dirname(typed), name));
  const offer = names.length > 0 ? `, or name a ready-made deck: ${joined(names.map(quoted), 'or')}` : '';
  return problems.error('option-invalid', undefined, `there is no deck file called \`${typed}\``, {
    hint: neighbours.includes(`${typed}.txt`)
      ? `did you mean \`${typed}.txt\`?`
      : didYouMean(typed, [...names, ...neighbours], `check the path${offer}`),
  });
}

/** A link in a stranger's game could lead anywhere, so among a game's decks none is followed. */
function namesIn(folder: string, refusesLinks: boolean): string[] {
  try {
    if (refusesLinks && lstatSync(folder).isSymbolicLink()) return [];
    const entries = readdirSync(folder, { withFileTypes: true });
    return entries
      .filter((entry) => entry.isFile())
      .map(({ name }) => name)
      .sort();
  } catch {
    return [];
  }
}
