// `init` with a spreadsheet, pictures or layouts: reads what the command line names.
import { statSync } from 'node:fs';
import { basename, dirname, resolve } from 'node:path';
import { loadAssets } from '../../assets/load.ts';
import { Problems } from '../../diagnostics/problems.ts';
import { counted, joined } from '../../diagnostics/wording.ts';
import { loadGame } from '../../game/load.ts';
import { picturesByDeck } from '../../game/rows/picture-folder.ts';
import { readData } from '../../source/data.ts';
import { leavesOf } from '../../source/edit/draft.ts';
import type { Files } from '../../source/files.ts';
import { openFiles, pathOnDisk } from '../../source/open-files.ts';
import { PRINTABLE_FILE } from '../../source/picture-names.ts';
import { ifPossible } from '../../source/system-errors.ts';
import type { InitOptions } from '../init.ts';
import { GAME_FILE } from '../locate.ts';
import { isBoard, layoutNamed } from './layouts.ts';
import { looseFiles, type Material, materialTableOf } from './material.ts';
import { newGame } from './new-game.ts';

const MOST_NAMED = 5;

export async function gameFromDisk(name: string, options: InitOptions, problems: Problems): ReturnType<typeof newGame> {
  const layouts = (options.layout ?? []).flatMap((key) => layoutNamed(key, problems) ?? []);
  const material = await materialOf(options, problems);
  if (problems.hasErrors) return undefined;
  const isBrought = material.sheet !== undefined || material.pictures.size > 0;
  const layout = isBrought ? layouts.find((other) => !isBoard(other)) : layouts[0];
  const { unpictured = [] } = (isBrought && (await materialTableOf(material, new Problems()))) || {};
  if (unpictured.length > 0) {
    const some = unpictured.slice(0, MOST_NAMED).map((row) => `\`${row}\``);
    const message = `no picture was found for ${counted(unpictured.length, 'row')}, such as ${joined(some)}`;
    problems.note('picture-unsure', undefined, message, { hint: 'choose their pictures in `cutsheet studio`' });
  }
  const extras = layouts.toSpliced(layout ? layouts.indexOf(layout) : 0, layout ? 1 : 0);
  return newGame(material, { name, layout, extras }, problems);
}

async function materialOf(
  { sheet, worksheet, pictures, header, encoding }: InitOptions,
  problems: Problems,
): Promise<Material> {
  function found(typed: string | undefined, kind: 'file' | 'folder'): string | undefined {
    if (typed === undefined) return undefined;
    const path = resolve(pathOnDisk(typed));
    const stats = ifPossible(() => statSync(path));
    if (kind === 'file' ? stats?.isFile() : stats?.isDirectory()) return path;
    return problems.error('option-invalid', undefined, `there is no ${kind} called \`${typed}\``, {
      hint: 'check the path',
    });
  }
  const [sheetPath, folder] = [found(sheet, 'file'), found(pictures, 'folder')];
  const name = basename(sheetPath ?? '');
  const beside = sheetPath === undefined ? undefined : openFiles(dirname(sheetPath));
  const bytes = beside?.bytes(name, undefined, problems);
  const source = folder === undefined ? beside : openFiles(folder);
  const names =
    source === beside ? await namedIn(name, source) : source && [...picturesByDeck(source, '').values()].flat();
  if (folder !== undefined && names?.length === 0)
    problems.error('option-invalid', undefined, `\`${pictures}\` holds no pictures`, {
      hint: 'name the folder that does',
    });
  const read = new Map<string, Uint8Array>();
  for (const file of names ?? []) {
    const picture = source?.bytes(file, undefined, problems);
    if (picture && (await isPrintable(file, picture, problems))) read.set(file, picture);
  }
  return { sheet: bytes && { name, bytes }, worksheet, pictures: read, header, encoding };
}

/** The pictures that a sheet's cells lead to. */
async function namedIn(sheet: string, files: Files | undefined): Promise<string[]> {
  const data = files && (await readData(files, sheet, {}, new Problems()));
  const cells = (data?.rows ?? []).flatMap((row) => leavesOf(row).map(([, { text }]) => text));
  return [...new Set(cells.flatMap((text) => (PRINTABLE_FILE.test(text) && files?.find(text, sheet)) || []))];
}

/** Decodes a picture that is in no game yet, and reports what is wrong with it. */
export async function isPrintable(name: string, bytes: Uint8Array, problems: Problems): Promise<boolean> {
  const file = basename(name);
  const files = looseFiles(
    new Map([
      [GAME_FILE, Buffer.from('name: Pictures')],
      [file, bytes],
    ]),
  );
  const [game, found] = [await loadGame(files, GAME_FILE, new Problems()), new Problems()];
  if (!game) return false;
  const assets = await loadAssets(game, found);
  const drawing = assets.picture(file, { file, line: 1, column: 1 }, found);
  await assets.bitmaps.check(found);
  for (const diagnostic of found.list) problems.add(diagnostic);
  return drawing !== undefined && !found.hasErrors;
}
