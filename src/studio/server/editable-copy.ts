import { basename, join, posix } from 'node:path';
import { isMap, isNode, isScalar, isSeq, parseDocument } from 'yaml';
import { Problems } from '../../diagnostics/problems.ts';
import { collectionsOf } from '../../game/collections.ts';
import type { Game, Row } from '../../game/game.ts';
import { slugOf } from '../../game/game-file.ts';
import { type Sheet, writeCsv } from '../../output/spreadsheet.ts';
import type { FileChange } from '../../pipeline/edit/batch.ts';
import { commitChanges } from '../../pipeline/edit/commit.ts';
import { columnKey } from '../../pipeline/edit/plan.ts';
import { whyReadOnly } from '../../pipeline/edit/read-only.ts';
import { type RowList, TypedRows } from '../../pipeline/edit/typed-rows.ts';
import { innerField, recordField, typedFor } from '../../pipeline/edit/values.ts';
import { init } from '../../pipeline/init.ts';
import { publish } from '../../pipeline/publish.ts';
import { type DraftScalar, leavesOf, type Path, spelt } from '../../source/edit/draft.ts';
import { decode, encode } from '../../source/encoding.ts';
import type { ReplyOf } from '../api.ts';
import { openSaved } from './changes.ts';
import { freeName } from './new-files.ts';
import type { Workspace } from './workspace.ts';

/** Copies a bundled game to a new folder under `workingFolder`, or a workbook's sheet to a CSV file beside it. */
export async function makeEditable(workspace: Workspace, key: string, workingFolder: string): Promise<ReplyOf<'copy'>> {
  const { game, rows } = await openSaved((await workspace.state).place);
  const row = rows.get(key)?.row;
  const reason = game && row && whyReadOnly(game, row.address)?.reason;
  if (!game || !row || !reason || reason === 'generated') return { problems: [] };
  if (reason === 'bundled') {
    const made = join(workingFolder, freeName(workingFolder, `my-${game.slug}`, ''));
    const { ok, diagnostics } = await init(made, { from: basename(game.files.folder) });
    if (ok) await workspace.reload(made);
    return { problems: diagnostics, made: ok ? made : undefined };
  }
  const problems = new Problems();
  const made = await copySheet(game, row, problems);
  await workspace.reload(game.isLoneFile ? made : undefined);
  return { problems: problems.list, made };
}

async function copySheet(game: Game, row: Row, problems: Problems): Promise<string | undefined> {
  const list = await new TypedRows(game).listOf(row);
  if (!list) return undefined;
  const { folder } = game.files;
  const { dir, name: stem } = posix.parse(list.file);
  // Beside the workbook, pictures keep their paths. One that is shared from outside is copied into the game.
  const sheetName = list.sheet === undefined ? '' : `-${slugOf(list.sheet, 'sheet')}`;
  const name = freeName(folder, posix.join(dir.startsWith('..') ? '' : dir, stem + sheetName), '.csv');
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
