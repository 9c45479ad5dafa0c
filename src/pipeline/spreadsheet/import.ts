import { readdirSync, statSync } from 'node:fs';
import { join, posix } from 'node:path';
import type { Diagnostic, Span } from '../../diagnostics/diagnostic.ts';
import { groupBy } from '../../diagnostics/group-by.ts';
import { Problems } from '../../diagnostics/problems.ts';
import { didYouMean } from '../../diagnostics/suggest.ts';
import type { Collection, Game } from '../../game/game.ts';
import { isExpansionFile, isGameFile } from '../../game/game-file.ts';
import { fieldFor } from '../../game/rows/keys.ts';
import { readingOfOptions } from '../../game/rows/reading-keys.ts';
import { readData } from '../../source/data.ts';
import { formatOf } from '../../source/data-format.ts';
import { fieldName } from '../../source/field-name.ts';
import type { DataFile, DataSource, SourceNode } from '../../source/node.ts';
import { openFiles, pathOnDisk } from '../../source/open-files.ts';
import type { ColumnRule } from '../../source/reading.ts';
import { EditBatch } from '../edit/batch.ts';
import { type EditOptions, type EditResult, guardedEdit } from '../edit/guard.ts';
import { collectionNamed } from '../edit/plan.ts';
import { GAME_FILE, locateGame } from '../locate.ts';
import { openGame } from '../open.ts';
import { collectionsWithGenerators, generatedRows } from './generated.ts';
import { importRows, type RowImport } from './import-rows.ts';
import { markImported } from './imported.ts';
import { sheetNames, sheetOf } from './sheet.ts';

export interface ImportOptions extends EditOptions {
  /** The component or table that the sheet holds, where its name does not say. */
  readonly into?: string;
  /** Removes the rows that the sheet lacks. */
  readonly prune?: boolean;
  /** The sheets' header row, or `none`. `header` says the same, unless the game is itself a lone sheet. */
  readonly sheetHeader?: number | string;
}

interface Source {
  readonly file: string;
  readonly sheet?: string;
}

/** Carries the changes made in some sheets, or folders of CSV files, into the game's own files. */
export async function importSheets(
  path: string | undefined,
  typedPaths: readonly string[],
  options: ImportOptions,
): Promise<EditResult> {
  const { folder = '.', entry = GAME_FILE } = locateGame(path ?? '.', new Problems()) ?? {};
  const isSheet = formatOf(entry) !== 'yaml';
  // A file that is Unicode is read so whatever is named, so one `encoding` can serve both sides.
  const own = {
    header: isSheet ? options.header : undefined,
    encoding: isGameFile(entry) || isExpansionFile(openFiles(folder), entry) ? undefined : options.encoding,
  };
  /** The bytes of each file from which nothing is left out, by its path. */
  const whole = new Map<string, Uint8Array>();
  const result = await guardedEdit(path, { ...options, ...own }, async (game, problems) => {
    const header = options.sheetHeader ?? (isSheet ? undefined : options.header);
    const typedReading = readingOfOptions({ header, encoding: options.encoding }, true, problems);
    if (!typedReading) return undefined;
    const reading = { ...typedReading, headerOption: isSheet ? '--sheet-header' : '--header' };
    const sources: Source[] = [];
    for (const typed of typedPaths.flatMap((other) => filesAt(pathOnDisk(other), problems))) {
      sources.push(...(await sourcesIn(game, typed, problems)));
    }
    const batch = new EditBatch(game, problems);
    const { root, prune, force } = options;
    const targets = [...targetsOf(game, sources, options.into, problems)];
    const generating = collectionsWithGenerators(game);
    const carried = new Set<Source>();
    for (const [collection, source] of targets.filter(([each]) => !generating.has(each))) {
      if (await importSheet({ ...source, reading }, { game, collection, batch, prune, force }, problems))
        carried.add(source);
    }
    // Generated rows follow from other rows, so their sheets are read against the game as the others leave it.
    const later = targets.filter(([each]) => generating.has(each));
    const files = later.length > 0 ? (batch.plan()?.files ?? []) : [];
    const overlay = new Map(files.map(({ name, after }) => [name, after]));
    const edited =
      overlay.size > 0 ? (await openGame(path, { root, ...own, overlay }, new Problems())).game : undefined;
    for (const [collection, source] of later) {
      const foreseen = edited && (await generatedRows(edited, collection.key));
      const task = { game, collection, batch, prune, force, foreseen };
      if (await importSheet({ ...source, reading }, task, problems)) carried.add(source);
    }
    for (const [file, sheets] of groupBy(sources, (source) => source.file)) {
      const bytes = sheets.every((sheet) => carried.has(sheet)) && game.files.bytes(file, undefined, problems);
      if (bytes) whole.set(game.files.absolutePath(file), bytes);
    }
    return batch.plan();
  });
  if (result.ok && !options.dryRun) for (const [file, bytes] of whole) await markImported(file, bytes);
  return result;
}

/** True unless some of the sheet's cells are left out. */
async function importSheet(source: DataSource, task: RowImport, problems: Problems): Promise<boolean> {
  const { collection, batch, force } = task;
  const [faults, found] = [new Problems(), new Problems()];
  const data = await readSheet(source, task, faults);
  if (collection.incomplete) {
    const message = `some rows of \`${collection.key}\` cannot be read, so nothing can be matched to them`;
    found.error('edit-refused', collection.span, message, { hint: 'run `cutsheet check`, and mend the file first' });
  } else if (data) await importRows(data, { ...task, doubt: faults.list.find(isDoubt) }, found);
  // What a spreadsheet has made of `2-6` must not replace it, but text that the game already holds is no date.
  const settled = data && faults.list.some(isDate) ? await familiarCells(data, collection, batch) : new Set<string>();
  for (const { line, column } of found.list.filter(isDate)) settled.add(`${line}:${column}`);
  for (const fault of faults.list) {
    if (!isDate(fault)) problems.add(fault);
    else if (!settled.has(`${fault.line}:${fault.column}`))
      problems.add({ ...fault, severity: force ? 'warning' : 'error' });
  }
  for (const diagnostic of found.list) problems.add(diagnostic);
  return (
    !data?.hasUnreadCells && !data?.passedOver?.length && found.list.every(({ code }) => code !== 'import-computed')
  );
}

/** A sheet may be an export, or have the headers of the game's own file, which its `columns:` then renames. */
async function readSheet(
  { file, sheet, reading }: DataSource,
  { game, collection }: RowImport,
  problems: Problems,
): Promise<DataFile | undefined> {
  const read = (columns: readonly ColumnRule[], into: Problems): Promise<DataFile | undefined> =>
    readData(
      game.files,
      file,
      { sheet, reading: { ...reading, columns, fields: [...collection.fields.keys()] } },
      into,
    );
  const rules = collection.sources.flatMap((source) => source.reading?.columns ?? []);
  const given = rules.length > 0 ? ((await read([], new Problems()))?.columns ?? []) : [];
  const isDue = ({ from, to }: ColumnRule): boolean =>
    to === null ? !fieldFor(from, collection.columns) : !given.some(({ key }) => key === fieldName(to));
  return read(
    rules.filter(isDue).map(({ from, to }) => ({ from, to })),
    problems,
  );
}

function isDoubt({ code }: Diagnostic): boolean {
  return ['header-unsure', 'separator-unsure', 'file-encoding'].includes(code);
}

function isDate({ code }: Diagnostic): boolean {
  return code === 'cell-date';
}

/** The cells, as `line:column`, whose text an export would hold too. */
async function familiarCells(data: DataFile, collection: Collection, { typed }: EditBatch): Promise<Set<string>> {
  const exported = new Set((await sheetOf(collection, collection.key, typed, new Problems()))?.rows.flat());
  const placesIn = (node: SourceNode): string[] => {
    if (node.kind === 'scalar') return exported.has(node.text) ? [`${node.span.line}:${node.span.column}`] : [];
    return (node.kind === 'list' ? node.items : node.entries.map(({ value }) => value)).flatMap(placesIn);
  };
  return new Set(data.rows.flatMap(placesIn));
}

function filesAt(typed: string, problems: Problems): string[] {
  let names: string[];
  try {
    if (!statSync(typed).isDirectory()) return [typed];
    names = readdirSync(typed).filter((name) => /^[^.].*\.[ct]sv$/i.test(name));
  } catch {
    names = [];
  }
  if (names.length === 0) {
    problems.error('option-invalid', undefined, `there is no sheet, or folder of CSV files, at \`${typed}\``, {
      hint: 'name a .csv, .xlsx or .ods file, such as one that `cutsheet export` wrote',
    });
  }
  return names.sort().map((name) => join(typed, name));
}

async function sourcesIn(game: Game, typed: string, problems: Problems): Promise<Source[]> {
  const file = game.files.admit(typed);
  const bytes = game.files.bytes(file, undefined, problems);
  if (!bytes) return [];
  if (formatOf(file) !== 'workbook') return [{ file }];
  const sheets = (await import('../../source/workbook/read.ts')).visibleSheetNames(bytes, file);
  if (sheets.length === 0) await readData(game.files, file, {}, problems);
  return sheets.map((sheet) => ({ file, sheet }));
}

/** A sheet goes by its own name or its file's. A lone sheet needs neither where there is only one place for it. */
function targetsOf(
  game: Game,
  sources: readonly Source[],
  into: string | undefined,
  problems: Problems,
): Map<Collection, Source> {
  const names = sheetNames(game);
  const called = (label: string): Collection | undefined =>
    [...names].find(([, name]) => name === label)?.[0] ??
    [...names.keys()].find(({ key }) => fieldName(key) === fieldName(label));
  const isLone = sources.length === 1;
  const wanted = into === undefined ? undefined : collectionNamed(game, into, problems);
  if (into !== undefined && !wanted) return new Map();
  const fallback = wanted ?? (names.size === 1 ? [...names.keys()][0] : undefined);
  const targets = new Map<Collection, Source>();
  const unmatched: Source[] = [];
  for (const source of sources) {
    const named = called(labelOf(source));
    const collection = isLone ? (wanted ?? named ?? called(posix.parse(source.file).name) ?? fallback) : named;
    if (!collection) unmatched.push(source);
    else if (targets.has(collection)) {
      problems.error('import-target', startOf(source), `this is a second sheet for \`${collection.key}\``, {
        hint: 'import one at a time',
      });
    } else if (!wanted || wanted === collection) targets.set(collection, source);
  }
  for (const source of unmatched) {
    const meant = didYouMean(labelOf(source), names.values());
    const message = `\`${labelOf(source)}\` is not the name of a component or table, so this sheet is not imported`;
    problems.report(targets.size === 0 ? 'error' : 'warning', 'import-target', startOf(source), message, {
      hint: isLone ? `say which it holds with \`--into\`: ${meant}` : `rename the sheet: ${meant}`,
    });
  }
  return targets;
}

function labelOf({ file, sheet }: Source): string {
  return sheet ?? posix.parse(file).name;
}

function startOf({ file }: Source): Span {
  return { file, line: 1, column: 1 };
}
