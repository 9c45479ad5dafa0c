import { existsSync } from 'node:fs';
import { basename, join, posix } from 'node:path';
import { isMap, isNode, isScalar, isSeq, parseDocument } from 'yaml';
import { Problems } from '../../diagnostics/problems.ts';
import { collectionsOf } from '../../game/collections.ts';
import type { Game, Row } from '../../game/game.ts';
import { slugOf } from '../../game/game-file.ts';
import { type Sheet, writeCsv } from '../../output/spreadsheet.ts';
import { DECKS_FOLDER } from '../../pipeline/deck/file.ts';
import type { FileChange } from '../../pipeline/edit/batch.ts';
import { commitChanges } from '../../pipeline/edit/commit.ts';
import { columnKey } from '../../pipeline/edit/plan.ts';
import { type RowList, TypedRows } from '../../pipeline/edit/typed-rows.ts';
import { innerField, recordField, typedFor } from '../../pipeline/edit/values.ts';
import { init } from '../../pipeline/init.ts';
import { type AddFile, publish } from '../../pipeline/publish.ts';
import { type DraftScalar, leavesOf, type Path, spelt } from '../../source/edit/draft.ts';
import { decode, encode } from '../../source/encoding.ts';
import { openFiles } from '../../source/open-files.ts';
import type { ReplyOf } from '../api.ts';
import { openSaved, type Place } from './changes.ts';
import { deckFolderOf } from './deck-files.ts';
import { freeFileName, readOnlyOf } from './new-files.ts';
import type { Workspace } from './workspace.ts';

/** Copies a bundled game to a new folder in the working folder, or a workbook's sheet to a CSV file beside it. */
export async function makeEditable(workspace: Workspace, key: string): Promise<ReplyOf<'copy'>> {
  const { place } = await workspace.state;
  const { game, rows } = await openSaved(place);
  const row = rows.get(key)?.row;
  const reason = game && row && readOnlyOf(game, row.address)?.reason;
  if (!game || !row || !reason || reason === 'generated' || reason === 'base') return { problems: [] };
  const problems = new Problems();
  const made = await (reason === 'bundled' ? copyGame(game, place, problems) : copySheet(game, row, problems));
  await workspace.reload(reason === 'bundled' || game.isLoneFile ? made : undefined);
  return { problems: problems.list, made };
}

/** The player's own decks and their pictures come along. */
async function copyGame(game: Game, place: Place, problems: Problems): Promise<string | undefined> {
  const folder = join(place.workingFolder, freeFileName(place.workingFolder, `my-${game.slug}`, ''));
  const { ok, diagnostics } = await init(folder, { from: basename(game.files.folder) });
  for (const diagnostic of diagnostics) problems.add(diagnostic);
  if (!ok) return undefined;
  const own = openFiles(deckFolderOf(game, place));
  const names = own.list('').filter((name) => !existsSync(join(folder, DECKS_FOLDER, name)));
  const addAll = (add: AddFile): void => {
    for (const name of names) add(`${DECKS_FOLDER}/${name}`, own.bytes(name, undefined, problems) ?? '');
  };
  return names.length === 0 || (await publish({ folder }, addAll, problems)) ? folder : undefined;
}

async function copySheet(game: Game, row: Row, problems: Problems): Promise<string | undefined> {
  const list = await new TypedRows(game).listOf(row);
  if (!list) return undefined;
  const { folder } = game.files;
  const { dir, name: stem } = posix.parse(list.file);
  // Beside the workbook, pictures keep their paths. One that is shared from outside is copied into the game.
  const sheetName = list.sheet === undefined ? '' : `-${slugOf(list.sheet, 'sheet')}`;
  const name = freeFileName(folder, posix.join(dir.startsWith('..') ? '' : dir, stem + sheetName), '.csv');
  const gameFile = game.isLoneFile ? undefined : repointed(game, row.collection, list, name, problems);
  if (problems.hasErrors) return undefined;
  const [made] =
    (await publish({ folder, game }, (add) => add(name, writeCsv(sheetOf(list, game, row))), problems)) ?? [];
  return made && (await commitChanges(gameFile ? [gameFile] : [], problems)) ? made : undefined;
}

/** The cells as they are typed, so that what is computed stays computed. */
function sheetOf({ rows, columns }: RowList, game: Game, { collection: key, namedBy }: Row): Sheet {
  const collection = collectionsOf(game).find((each) => each.key === key);
  /** A CSV file has no formats, so a cell that has one is written as its field reads it. */
  function textOf([first, ...rest]: Path, cell: DraftScalar): string {
    if (!collection || !(cell.look?.isFormatted || cell.look?.runs)) return cell.text;
    const top = innerField(recordField(collection.columns), columnKey(game, collection, String(first)));
    const field = rest.reduce((outer, step) => innerField(outer, step).field, top.field);
    const read = typedFor(cell, field, top.step === namedBy ? 'name' : String(top.step));
    return read.kind === 'scalar' ? read.text : cell.text;
  }
  const cells = rows.map((row) => new Map(leavesOf(row).map(([path, cell]) => [spelt(path), textOf(path, cell)])));
  const used = [...new Set(cells.flatMap((row) => [...row.keys()]))];
  const headers = columns.flatMap(({ key }) => {
    const own = used.filter((header) => header === key || header.startsWith(`${key}.`));
    return own.length > 0 ? own : [key];
  });
  const cellOf = (text = ''): string | number => (text !== '' && String(Number(text)) === text ? Number(text) : text);
  return { name: '', headers, rows: cells.map((row) => headers.map((header) => cellOf(row.get(header)))) };
}

/** game.yaml with the copy named in the workbook's place, and no other byte changed. */
function repointed(game: Game, key: string, list: RowList, copy: string, problems: Problems): FileChange | undefined {
  const { files, span } = game;
  const before = files.bytes(span.file, undefined, problems);
  if (!before) return undefined;
  const decoded = decode(before);
  const document = parseDocument(decoded.text);
  const items = document.getIn(['components', key, 'items'], true) ?? document.getIn(['tables', key, 'items'], true);
  const source = (isSeq(items) ? items.items : [items]).find((item) => {
    const [file, sheet] = isMap(item) ? [item.get('file'), item.get('sheet')] : [isScalar(item) && item.value];
    const isSheet = (sheet === undefined ? undefined : String(sheet)) === list.sheet;
    return typeof file === 'string' && isSheet && files.resolve(file, span, new Problems()) === list.file;
  });
  if (!isNode(source) || !source.range) {
    return problems.error('edit-refused', span, `cannot find where \`${span.file}\` names \`${list.file}\``, {
      hint: 'save the sheet as CSV in your spreadsheet program, and name that under `items`',
    });
  }
  const [start, end] = source.range;
  const rest = decoded.text.slice(start + decoded.text.slice(start, end).trimEnd().length);
  const text = decoded.text.slice(0, start) + (/^\w[\w./-]*$/.test(copy) ? copy : JSON.stringify(copy)) + rest;
  return { name: span.file, path: files.absolutePath(span.file), before, after: encode({ ...decoded, text }) };
}
