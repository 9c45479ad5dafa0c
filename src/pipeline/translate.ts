import { posix } from 'node:path';
import { groupBy } from '../diagnostics/group-by.ts';
import { Problems } from '../diagnostics/problems.ts';
import { BUILTINS } from '../formula/functions/call.ts';
import { collectionsOf, sourceNameOf } from '../game/collections.ts';
import type { Field, Game } from '../game/game.ts';
import { isHeading } from '../game/headings.ts';
import { defaultId } from '../game/names.ts';
import { readLanguageTag } from '../game/settings.ts';
import { declaredFor } from '../game/translation/declared.ts';
import { type IsInUse, mergedEntries } from '../game/translation/merge.ts';
import { keyOf, type PoEntry, type PoFile, readPo, writePo } from '../game/translation/po-file.ts';
import { fieldLabel } from '../game/translation/printed.ts';
import { inheritedEntries, translated } from '../game/translation/translate-game.ts';
import { OWN_CONTEXT, Translation, type WantedText } from '../game/translation/translation.ts';
import { catalogueLanguageOf, type OwnWords } from '../language/own-words.ts';
import { isPhraseKey, PHRASES } from '../language/phrases/index.ts';
import { resolveLeaflet } from '../rulebook/leaflet.ts';
import { draftScalar } from '../source/edit/draft.ts';
import { editTree } from '../source/edit/yaml-tree.ts';
import { decode, encode } from '../source/encoding.ts';
import type { FilesOptions } from '../source/files.ts';
import { unlinkedFolder } from './destination.ts';
import type { FileChange } from './edit/batch.ts';
import { commitChanges } from './edit/commit.ts';
import { whyReadOnly } from './edit/read-only.ts';
import { CardWords } from './export/table/words.ts';
import { wholeGame } from './kit.ts';
import { type GameOptions, openGame } from './open.ts';
import { drawKit } from './print/draw.ts';
import { allWanted } from './print/selection.ts';
import { defaultSettings, type RenderOptions } from './print-options.ts';
import { type Result, resultOf, type Written } from './result.ts';

export interface TranslateOptions extends Pick<GameOptions, 'root'>, RenderOptions {
  /** Counts what is left, and saves nothing. */
  readonly dryRun?: boolean;
}

export interface TranslationCounts {
  readonly entries: number;
  readonly translated: number;
  readonly stale: number;
  readonly missing: number;
  /** Texts that the game no longer prints, which are kept at the end of the file. */
  readonly obsolete: number;
}

export interface TranslateResult extends Result, Written {
  /** The PO file, and what it holds. Absent after an error. */
  readonly file?: string;
  readonly counts?: TranslationCounts;
}

export interface TranslationPlan {
  /** The PO file's name in the game's `Files`. */
  readonly name: string;
  readonly language: string;
  readonly entries: readonly PoEntry[];
  /** How many of the game's texts had no entry. */
  readonly added: number;
  /** Only those that differ from what is there. */
  readonly changes: readonly FileChange[];
}

/** Faults of the source that leave all its words to be gathered. */
const HARMLESS = /^(?:text-|glyph-|art-hidden)/;

export async function translate(path: string, language: string, options: TranslateOptions): Promise<TranslateResult> {
  const problems = new Problems();
  const { plan, files } = await planTranslation(path, language, options, problems);
  const changes = options.dryRun ? [] : (plan?.changes ?? []);
  const isSaved = plan !== undefined && (await commitChanges(changes, problems));
  const result = resultOf(problems, files);
  if (!isSaved) return { ...result, files: [] };
  return {
    ...result,
    file: files?.absolutePath(plan.name),
    counts: countsOf(plan.entries),
    files: changes.map((each) => each.path),
  };
}

function countsOf(all: readonly PoEntry[]): TranslationCounts {
  const entries = all.filter(({ isObsolete }) => !isObsolete);
  const missing = entries.filter(({ text }) => text.trim() === '').length;
  const stale = entries.filter(({ text, isFuzzy }) => isFuzzy && text.trim() !== '').length;
  const counts = { entries: entries.length, translated: entries.length - missing - stale };
  return { ...counts, stale, missing, obsolete: all.length - entries.length };
}

/** Works out the new PO file, and game.yaml if that must name it. Writes nothing. */
export async function planTranslation(
  path: string,
  typed: string,
  options: TranslateOptions & FilesOptions,
  problems: Problems,
): Promise<{ plan?: TranslationPlan; files?: Game['files'] }> {
  const found = new Problems();
  const { files, game } = await openGame(path, { ...options, keepsCompositions: true }, found);
  const language = readLanguageTag(typed, undefined, found);
  const plan = game && language && !found.hasErrors ? await planFor(game, language, options, found) : undefined;
  // The source's warnings are its designer's business.
  for (const error of found.errors) problems.add(error);
  return { plan: found.hasErrors ? undefined : plan, files };
}

async function planFor(
  game: Game,
  language: string,
  options: TranslateOptions,
  problems: Problems,
): Promise<TranslationPlan | undefined> {
  const { files, span } = game;
  if (game.isLoneFile || !files.has(span.file)) {
    const hint = 'make one with `cutsheet init FOLDER --sheet FILE`, and translate that';
    return problems.error('option-invalid', undefined, 'a translation belongs to a game with a game.yaml', { hint });
  }
  if (language === game.language) {
    const hint = 'name another language, or change `language` in game.yaml';
    return problems.error('option-invalid', undefined, `the game is written in \`${language}\``, { hint });
  }
  const readOnly = options.dryRun ? undefined : whyReadOnly(game, { file: span.file });
  if (readOnly?.reason === 'bundled')
    return problems.error('edit-refused', undefined, readOnly.message, { hint: readOnly.hint });
  const declared = declaredFor(game, language);
  const stem = game.base ? `${posix.parse(span.file).name}.` : '';
  const typed = declared?.file.value ?? `lang/${stem === 'game.' ? '' : stem}${language}.po`;
  const existing = files.find(typed, span.file);
  const name = existing ?? posix.normalize(typed.replaceAll('\\', '/'));
  if (existing === undefined && /^(?:\.\.\/|\/|\w+:)/.test(name)) {
    files.resolve(typed, declared?.file.span ?? span, problems);
    return undefined;
  }
  if (existing === undefined && unlinkedFolder(files.folder, posix.dirname(name).split('/'), problems) === undefined)
    return undefined;
  const old = existing === undefined ? newFile(game, language) : readPo(files, name, span, problems);
  const inherited = inheritedEntries(game, language, problems);
  if (!old) return undefined;

  const sourceLanguage = game.language ?? 'en';
  const translation = new Translation(
    { language, sourceLanguage, file: name, entries: [], inherited, purpose: 'gather' },
    problems,
  );
  await printAll(translated(game, translation), options, problems);
  const own = ownPhrases(translation.words).filter(({ context }) => !translation.knows(context));
  const column = catalogueLanguageOf(language);
  const entries = mergedEntries(
    [...inOrder([...translation.wanted.values()]), ...own],
    old.entries,
    namesInUse(game),
    ({ context }) => {
      const key = context.slice(OWN_CONTEXT.length);
      return column && context.startsWith(OWN_CONTEXT) && isPhraseKey(key) ? PHRASES[key][column] : undefined;
    },
  );

  const change = (file: string, after: Uint8Array): FileChange[] => {
    const before = files.has(file) ? files.bytes(file, span, problems) : undefined;
    if (before && Buffer.compare(before, after) === 0) return [];
    return [{ name: file, path: files.absolutePath(file), before: before ?? new Uint8Array(), after, isNew: !before }];
  };
  const changes = change(name, Buffer.from(writePo({ ...old, entries })));
  if (!declared) {
    const decoded = decode(files.bytes(span.file, span, problems) ?? new Uint8Array());
    const text = editTree(decoded.text, span.file, [[['translations', language], draftScalar(typed)]], problems);
    if (text !== undefined) changes.push(...change(span.file, encode({ ...decoded, text })));
  }
  const known = new Set(old.entries.filter(({ isObsolete }) => !isObsolete).map(keyOf));
  const added = [...translation.wanted.keys()].filter((key) => !known.has(key)).length;
  return { name, language, entries, added, changes };
}

/** Draws every face and sets every book and leaflet, so that the translation is asked for each word that can be printed. */
async function printAll(game: Game, { cache, onProgress }: TranslateOptions, problems: Problems): Promise<void> {
  const found = new Problems();
  const contents = wholeGame(game, found, { withBase: true });
  const options = { cache, onProgress, setsBooks: true };
  const { assets, pieces } = await drawKit(
    game,
    contents,
    allWanted(game),
    defaultSettings(game.print),
    options,
    found,
  );
  for (const error of found.errors) if (!HARMLESS.test(error.code)) problems.add(error);
  // A virtual table describes each card in words.
  for (const [component, own] of groupBy(pieces, (piece) => piece.component)) {
    const words = new CardWords(component, game);
    for (const piece of own) words.designOf(piece);
    // The page of changes names the fields that faces show.
    for (const [key, { type }] of component.fields) {
      const isShown = own.some(({ front, back }) => front.fields?.has(key) || back?.fields?.has(key));
      if (isShown && type !== 'image' && type !== 'icon') fieldLabel(game, component, key);
    }
  }
  for (const { from, name } of game.decks) {
    const cards = pieces.filter(({ component }) => component === from);
    await resolveLeaflet(game, { title: name, pieces: cards }, assets, new Problems());
  }
}

/** A row's texts together, and a book's in the order that they are read. */
function inOrder(wanted: readonly WantedText[]): WantedText[] {
  const groups = groupBy(wanted, ({ context }) =>
    context.replace(/#.*/s, '#').replace(/^((?!templates\/)[^.]*)\..*/s, '$1'),
  );
  const isBook = (key: string): boolean => key.endsWith('#');
  const ordered = [...groups].sort(([a], [b]) => Number(isBook(a)) - Number(isBook(b)));
  return ordered.flatMap(([key, group]) =>
    isBook(key) ? group.toSorted((a, b) => (a.span?.line ?? 0) - (b.span?.line ?? 0)) : group,
  );
}

function ownPhrases(words: OwnWords): WantedText[] {
  const origin = catalogueLanguageOf(words.language)
    ? 'It comes model-translated, and you may reword it.'
    : 'Only those that your kit prints are needed.';
  const plurals = `\nAfter a value’s name in braces come its plural forms: ${words.pluralCategories.join('|')}.`;
  return Object.entries(PHRASES).map(([key, { en }]) => ({
    context: OWN_CONTEXT + key,
    source: en,
    notes: `Printed by cutsheet itself. ${origin}${en.includes('|') ? plurals : ''}`,
  }));
}

function namesInUse(game: Game): IsInUse {
  const fieldsOf = (fields: ReadonlyMap<string, Field>): string[] =>
    [...fields].flatMap(([key, field]) => {
      const inner = field.type === 'list' ? field.of : field;
      return [
        key,
        ...(inner.type === 'record' ? fieldsOf(inner.fields) : []),
        ...(inner.type === 'enum' ? inner.choices.map(String) : []),
      ];
    });
  const [collections, { scope }] = [collectionsOf(game), game];
  const idsOf = (names: Iterable<string>): Set<string> => new Set([...names].map(defaultId));
  const rows = idsOf(collections.flatMap((each) => each.rows.flatMap((row) => [row.id, sourceNameOf(row)])));
  const icons = idsOf(game.icons.keys());
  const inFormulas = idsOf([
    ...collections.flatMap(({ columns }) => fieldsOf(columns)),
    ...scope.names(),
    ...scope.shared.formulas.keys(),
    ...BUILTINS.keys(),
  ]);
  return (name, kind) => {
    if (kind === 'icon') return icons.has(name) || name.startsWith('game-icons-');
    return rows.has(name) || (kind === 'live' ? inFormulas.has(name) : isHeading(game, name));
  };
}

function newFile({ name, version }: Game, language: string): PoFile<PoEntry> {
  const headers = {
    'Project-Id-Version': [name, version].filter(Boolean).join(' ').replace(/\s+/g, ' '),
    'PO-Revision-Date': `${new Date().toISOString().slice(0, 16).replace('T', ' ')}+0000`,
    'Last-Translator': '',
    'Language-Team': '',
    Language: language.replaceAll('-', '_'),
    'MIME-Version': '1.0',
    'Content-Type': '',
    'Content-Transfer-Encoding': '8bit',
  };
  const preamble = [
    'Keep each `= live value`, {icon}, {1} and number as it is, in any order.',
    '[[Name]] prints the translated name; [[Name|words]] inflects it.',
  ].join('\n');
  return { headers, preamble, entries: [] };
}
