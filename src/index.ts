// The library: one function for each command. Each loads its phases on first use, so importing this costs little.
// `game` is what the command line takes: a folder, a bundled game's name or a lone data file.
import type { BuildOptions, BuildResult } from './pipeline/build.ts';
import type { CheckOptions } from './pipeline/check.ts';
import type { BuildDeckOptions } from './pipeline/deck/build.ts';
import type { CheckDeckOptions, CheckDeckResult } from './pipeline/deck/check.ts';
import type { DeckFileResult, RandomDeckOptions } from './pipeline/deck/create.ts';
import type { ExportDeckOptions } from './pipeline/deck/export.ts';
import type { DeckGameOptions } from './pipeline/deck/open.ts';
import type { DiffOptions, DiffResult } from './pipeline/diff/diff.ts';
import type { EditOptions, EditResult } from './pipeline/edit/guard.ts';
import type { Edit } from './pipeline/edit/plan.ts';
import type { EvaluateResult } from './pipeline/evaluate.ts';
import type { ExportResult } from './pipeline/export/export.ts';
import type { ExportFormat, ExportOptions } from './pipeline/export/options.ts';
import type { InitOptions } from './pipeline/init.ts';
import type { LayoutOptions, LayoutResult } from './pipeline/layout.ts';
import type { ListResult } from './pipeline/list.ts';
import type { GameOptions } from './pipeline/open.ts';
import type { PlaytestDeckOptions, PlaytestOptions, PlaytestResult } from './pipeline/play/playtest.ts';
import type { CalibrateOptions } from './pipeline/print/calibrate.ts';
import type { PullOptions, PullResult } from './pipeline/pull/pull.ts';
import type { RenameOptions, RenameResult } from './pipeline/rename/rename.ts';
import type { Result, Written } from './pipeline/result.ts';
import type { SchemaOptions } from './pipeline/schema.ts';
import type { ImportOptions } from './pipeline/spreadsheet/import.ts';
import type { TranslateOptions, TranslateResult, TranslationCounts } from './pipeline/translate.ts';
import type { LayoutEdit } from './sketch/sketch.ts';

export type { Diagnostic } from './diagnostics/diagnostic.ts';
export { formatDiagnostic } from './diagnostics/frame.ts';
export type { ListedRow } from './game/json.ts';
export type { GameChange } from './pipeline/diff/change.ts';
export type { RowChange } from './pipeline/edit/batch.ts';
export type { PlaytestReport } from './play/report/report.ts';
export type { Sketch, Thing } from './sketch/sketch.ts';
export type {
  BuildDeckOptions,
  BuildOptions,
  BuildResult,
  CalibrateOptions,
  CheckDeckOptions,
  CheckDeckResult,
  CheckOptions,
  DeckFileResult,
  DeckGameOptions,
  DiffOptions,
  DiffResult,
  Edit,
  EditOptions,
  EditResult,
  EvaluateResult,
  ExportDeckOptions,
  ExportFormat,
  ExportOptions,
  ExportResult,
  GameOptions,
  ImportOptions,
  InitOptions,
  LayoutEdit,
  LayoutOptions,
  LayoutResult,
  ListResult,
  PlaytestDeckOptions,
  PlaytestOptions,
  PlaytestResult,
  PullOptions,
  PullResult,
  RandomDeckOptions,
  RenameOptions,
  RenameResult,
  Result,
  SchemaOptions,
  TranslateOptions,
  TranslateResult,
  TranslationCounts,
};

/** Reports every problem in a game. If it is `ok`, `build` with the game's own print options succeeds. */
export async function check(game?: string, options: CheckOptions = {}): Promise<Result> {
  return (await import('./pipeline/check.ts')).check(game, options);
}

/** Checks a game, then writes its kit. After an error nothing is written, and an earlier kit stays whole. */
export async function build(game?: string, options: BuildOptions = {}): Promise<BuildResult> {
  return (await import('./pipeline/build.ts')).build(game, options);
}

/** Lets bots play a game that has rules that run. It is not `ok` if the games fail what the game expects. */
export async function playtest(game?: string, options: PlaytestOptions = {}): Promise<PlaytestResult> {
  return (await import('./pipeline/play/playtest.ts')).playtest(game, options);
}

/** What has changed since `old`, which is a kit's folder or a game. */
export async function diff(old: string, game?: string, options: DiffOptions = {}): Promise<DiffResult> {
  return (await import('./pipeline/diff/diff.ts')).diff(old, game, options);
}

/** Downloads a game's sheets, and checks it. With `from`, `game` is the file to save that address as. Nothing else uses the network. */
export async function pull(game?: string, options: PullOptions = {}): Promise<PullResult> {
  return (await import('./pipeline/pull/pull.ts')).pull(game, options);
}

/** Every component's rows, with their formulas worked out. */
export async function list(game?: string, options: GameOptions = {}): Promise<ListResult> {
  return (await import('./pipeline/list.ts')).list(game, options);
}

/** The value of a formula in a game. */
export async function evaluate(game: string, formula: string, options: GameOptions = {}): Promise<EvaluateResult> {
  return (await import('./pipeline/evaluate.ts')).evaluate(game, formula, options);
}

/** Writes a small working game, or a copy of a bundled one, into a folder. It overwrites nothing. */
export async function init(folder: string, options: InitOptions = {}): Promise<Result & Written> {
  return (await import('./pipeline/init.ts')).init(folder, options);
}

/** Writes a two-sided page that measures a printer's scale and back offset. */
export async function calibrate(options: CalibrateOptions = {}): Promise<Result & Written> {
  return (await import('./pipeline/print/calibrate.ts')).calibrate(options);
}

/** Sets, adds, duplicates or removes rows in their source files, changing no other byte. All the edits are made, or none. */
export async function editGame(game: string, edits: readonly Edit[], options: EditOptions = {}): Promise<EditResult> {
  return (await import('./pipeline/edit/edit.ts')).editGame(game, edits, options);
}

/** Writes or updates the PO file of a language, and names it in game.yaml. No translated text is ever dropped. */
export async function translate(
  game: string,
  language: string,
  options: TranslateOptions = {},
): Promise<TranslateResult> {
  return (await import('./pipeline/translate.ts')).translate(game, language, options);
}

/** Renames a row, field, component, table, value, icon or keyword wherever it is used. Every file is changed, or none. */
export async function rename(
  game: string,
  what: string,
  to: string,
  options: RenameOptions = {},
): Promise<RenameResult> {
  return (await import('./pipeline/rename/rename.ts')).rename(game, what, to, options);
}

/** Brings the changes in exported spreadsheets back into the game's own files, matching rows by id. */
export async function importSheets(
  game: string,
  paths: readonly string[],
  options: ImportOptions = {},
): Promise<EditResult> {
  return (await import('./pipeline/spreadsheet/import.ts')).importSheets(game, paths, options);
}

/** Writes JSON Schemas with which an editor completes and checks a game's files. */
export async function writeSchemas(game?: string, options: SchemaOptions = {}): Promise<Result & Written> {
  return (await import('./pipeline/schema.ts')).schema(game, options);
}

/** Says whether a custom deck is legal, and reports on one that is. */
export async function checkDeck(file: string, options: CheckDeckOptions = {}): Promise<CheckDeckResult> {
  return (await import('./pipeline/deck/check.ts')).checkDeck(file, options);
}

/** Checks a custom deck, then writes its sheets and a leaflet of its cards. */
export async function buildDeck(file: string, options: BuildDeckOptions = {}): Promise<BuildResult> {
  return (await import('./pipeline/deck/build.ts')).buildDeck(file, options);
}

/** Checks a custom deck, then writes its cards for a print service, a virtual table or a cutter. */
export async function exportDeck(
  format: ExportFormat,
  file: string,
  options: ExportDeckOptions = {},
): Promise<ExportResult> {
  return (await import('./pipeline/deck/export.ts')).exportDeck(format, file, options);
}

/** Lets bots play with a custom deck, and again with the game's usual one. */
export async function playtestDeck(file: string, options: PlaytestDeckOptions = {}): Promise<PlaytestResult> {
  return (await import('./pipeline/play/playtest.ts')).playtestDeck(file, options);
}

/** Writes a commented deck file to start from. */
export async function newDeck(file: string, options: DeckGameOptions = {}): Promise<DeckFileResult> {
  return (await import('./pipeline/deck/create.ts')).newDeck(file, options);
}

/** Makes a legal deck by chance, and writes it if `file` is given. */
export async function randomDeck(file?: string, options: RandomDeckOptions = {}): Promise<DeckFileResult> {
  return (await import('./pipeline/deck/create.ts')).randomDeck(file, options);
}

/** Writes files for a print service, a virtual table or a spreadsheet. */
export async function exportGame(
  format: ExportFormat,
  game?: string,
  options: ExportOptions = {},
): Promise<ExportResult> {
  return (await import('./pipeline/export/export.ts')).exportGame(format, game, options);
}

/** Makes the layout editor's edits to one side's template, all or none. With no edits, it lists the things there. */
export async function editLayout(
  game: string | undefined,
  edits: readonly LayoutEdit[],
  options: LayoutOptions,
): Promise<LayoutResult> {
  return (await import('./pipeline/layout.ts')).editLayout(game, edits, options);
}
