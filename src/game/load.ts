import { Problems } from '../diagnostics/problems.ts';
import { Compositions } from '../formula/composition.ts';
import { checkNamedFormulas } from '../formula/formula.ts';
import type { Observer } from '../formula/observer.ts';
import type { Files } from '../source/files.ts';
import type { SourceNode } from '../source/node.ts';
import { Budget } from './budget.ts';
import { readChecks, runGameChecks } from './checks.ts';
import type { PendingCollection } from './collection.ts';
import { openContents, settleContents } from './contents.ts';
import type { Context } from './context.ts';
import { readDeckRules } from './deck/rules.ts';
import { Declarations, type Facts } from './declarations.ts';
import { readFirstGame } from './first-game.ts';
import type { Game, MarkedText } from './game.ts';
import { type GameFile, readGameFile, slugOf } from './game-file.ts';
import { KEYWORDS } from './keywords.ts';
import { readable } from './names.ts';
import { child, entriesOf, isFaulty, located, mapsOf, scalarAt, scalarsOf } from './nodes.ts';
import { PLAY, readPlayFiles } from './play-files.ts';
import { type ReadingOptions, readingOfOptions } from './rows/reading-keys.ts';
import { readRulebooks } from './rulebooks.ts';
import { readFonts, readIcons, readLanguage, readOwnWords, readPrint, readRange, readRulings } from './settings.ts';
import { checkTexts, hasMarkup } from './text.ts';
import { readTranslations } from './translation/declared.ts';
import { checkValueSize } from './value-size.ts';
import { constant, declareValue, FAULTY } from './values.ts';

const NAMING_SECTIONS = ['values', 'components', 'tables'];

export interface LoadOptions extends ReadingOptions {
  readonly observer?: Observer;
  /** Changes the tree of game.yaml before it is given its meaning. */
  readonly revise?: (file: GameFile) => GameFile;
  /** For a game that is to be translated. */
  readonly keepsCompositions?: boolean;
}

/**
 * Reads and checks the game whose game.yaml, or lone data file, is `entry`. Whatever has an error is left out or marked
 * broken, so that later phases can still check the rest. `undefined` only if game.yaml itself cannot be read.
 */
export async function loadGame(
  files: Files,
  entry: string | GameFile,
  problems: Problems,
  options: LoadOptions = {},
): Promise<Game | undefined> {
  const typed = typeof entry === 'string' ? await readGameFile(files, entry, problems) : entry;
  const file = typed && (options.revise?.(typed) ?? typed);
  const reading = file && readingOfOptions(options, file.isLoneFile, problems);
  if (!file || !reading) return undefined;
  const { root, span, isLoneFile } = file;
  const base = file.base && (await loadBase(files, file.base, options, problems));
  const waived = entriesOf(root).find(({ key }) => key === 'waive');
  if (waived && !file.base) {
    const hint = 'remove it, or say which game this one `extends`';
    problems.error('key-misplaced', waived.keySpan, '`waive` is only for an expansion', { hint });
  }
  const facts = readFacts(file, problems);
  const declarations = new Declarations(root, facts, problems);
  const scope = declarations.scope(
    child(root, 'formulas'),
    NAMING_SECTIONS.some((key) => isFaulty(child(root, key))),
    options.observer,
  );
  const language = readLanguage(root, problems);
  const words = readOwnWords(child(root, 'words'), language, problems);
  Object.assign(scope.shared, { words, compositions: options.keepsCompositions ? new Compositions() : undefined });
  const pending = new Map<string, PendingCollection>();
  const context: Context = {
    ...{ files, problems, isLoneFile, scope },
    icons: readIcons(child(root, 'icons'), problems),
    isPlayable: child(root, PLAY) !== undefined,
    open: [],
    values: new Budget('cells', problems),
    formulas: new Map(),
    rowTypes: (key) => pending.get(key)?.rowType,
    rowsOf: (key) => pending.get(key)?.rowSet ?? { key, rows: [], incomplete: true },
  };

  // A value or component of this name comes first.
  if (base) declarations.set('base', constant(base.record.type, base.record));
  const values = entriesOf(child(root, 'values')).filter((value) => declarations.claim(value));
  for (const value of values) declarations.set(value.key, declareValue(value, context));
  const contents = await openContents(file, reading, declarations, context);
  for (const collection of [...contents.components, ...contents.tables]) pending.set(collection.key, collection);

  const record = declarations.record();
  for (const { key, keySpan } of values) {
    if (!checkValueSize(record.get(key), keySpan, context)) declarations.set(key, FAULTY);
  }
  checkNamedFormulas(scope, problems);
  const { components, tables } = settleContents(contents, file, base, context);
  const rulings = readRulings(child(root, 'rulings'), problems);
  const game: Game = {
    ...facts,
    ...{ isLoneFile, base, files, span, components, tables, rulings, record, scope },
    slug: slugOf(file.stem, 'game'),
    language,
    words,
    translations: readTranslations(child(root, 'translations'), files, problems),
    credits: scalarsOf(child(root, 'credits')).map(located),
    fonts: readFonts(child(root, 'fonts'), files, problems),
    icons: context.icons,
    keywords: child(root, KEYWORDS) && tables.find(({ key }) => key === KEYWORDS),
    checks: readChecks(child(root, 'checks'), scope, rulings, problems),
    decks: readDeckRules(child(root, 'decks'), { components, rulings, scope }, problems),
    firstGame: readFirstGame(child(root, 'first_game'), { components, players: facts.players, scope }, problems),
    rulebooks: readRulebooks(child(root, 'rulebooks'), files, problems),
    play: readPlayFiles(file, files, problems),
    print: readPrint(child(root, 'print'), problems),
    valueNames: values.map(({ key }) => key),
    texts: markedTexts(root, context),
  };

  checkTexts(game, game.texts, problems);
  for (const row of [...pending.values()].flatMap(({ rows }) => rows)) {
    if (!checkTexts(game, row.texts, problems)) row.broken = true;
  }
  runGameChecks(game, problems);
  return game;
}

/** A base must be sound by itself. Its warnings come again when it is read as part of the expansion. */
async function loadBase(
  files: Files,
  file: GameFile,
  { keepsCompositions }: LoadOptions,
  problems: Problems,
): Promise<Game | undefined> {
  const found = new Problems();
  const base = await loadGame(files, file, found, { keepsCompositions });
  for (const diagnostic of found.list) if (diagnostic.severity === 'error') problems.add(diagnostic);
  return base;
}

function readFacts({ root, stem }: GameFile, problems: Problems): Facts {
  return {
    name: scalarAt(root, 'name')?.text ?? readable(stem),
    version: scalarAt(root, 'version')?.text,
    designer: scalarAt(root, 'designer')?.text,
    tagline: scalarAt(root, 'tagline')?.text,
    players: readRange(root, 'players', problems),
    minutes: readRange(root, 'minutes', problems),
  };
}

function markedTexts(root: SourceNode, { scope }: Context): MarkedText[] {
  const sources = [
    ...scalarsOf(child(root, 'credits')),
    ...entriesOf(child(root, 'components')).flatMap(({ value }) => scalarAt(value, 'note') ?? []),
    ...mapsOf(child(root, 'rulings')).flatMap((ruling) => scalarAt(ruling, 'text') ?? []),
  ];
  return sources.filter(({ text }) => hasMarkup(text)).map((source) => ({ source, scope }));
}
