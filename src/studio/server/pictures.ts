import { posix } from 'node:path';
import { bundledIconNames, ICON_SET_PREFIX } from '../../assets/icon-set.ts';
import { loadAssets } from '../../assets/load.ts';
import { Problems } from '../../diagnostics/problems.ts';
import type { Game } from '../../game/game.ts';
import { slugOf } from '../../game/game-file.ts';
import { publish } from '../../pipeline/publish.ts';
import { openFiles } from '../../source/open-files.ts';
import type { ReplyOf, RequestOf } from '../api.ts';
import { freeName, readOnlyOf } from './new-files.ts';

const MOST_ICONS = 120;
const MEDIA_TYPES = new Map([
  ['.png', 'image/png'],
  ['.jpg', 'image/jpeg'],
  ['.jpeg', 'image/jpeg'],
  ['.svg', 'image/svg+xml'],
]);

function mediaTypeOf(name: string): string | undefined {
  return MEDIA_TYPES.get(posix.extname(name).toLowerCase());
}

/** The game's own icons, then the bundled ones, whose names hold every word. */
export function findIcons(own: readonly string[], search: string): string[] {
  const words = search.toLowerCase().match(/[\p{L}\p{N}]+/gu) ?? [];
  const matches = (name: string): boolean => words.every((word) => name.toLowerCase().includes(word));
  const bundled = bundledIconNames().filter(matches);
  if (words.length > 0) bundled.sort((a, b) => a.length - b.length);
  return [...own.filter(matches), ...bundled.map((name) => ICON_SET_PREFIX + name)].slice(0, MOST_ICONS);
}

export function listPictures(folders: readonly string[]): string[] {
  const names = new Set(folders.flatMap((folder) => openFiles(folder).list('')));
  return [...names].filter((name) => mediaTypeOf(name) && !name.startsWith('out/'));
}

/** Only a picture, and only from inside one of these folders. */
export function readPicture(folders: readonly string[], name: string): { bytes: Uint8Array; type: string } | undefined {
  const type = mediaTypeOf(name);
  for (const files of folders.map((folder) => openFiles(folder))) {
    const found = files.find(name, '');
    const bytes = type && found !== undefined ? files.bytes(found, undefined, new Problems()) : undefined;
    if (type && bytes) return { bytes, type };
  }
  return undefined;
}

/** Puts a picture that can be printed into `art` in this folder, under a name that nothing has. */
export async function addPicture(
  game: Game,
  folder: string,
  { name, base64 }: RequestOf<'addPicture'>,
): Promise<ReplyOf<'addPicture'>> {
  const problems = new Problems();
  const readOnly = folder === game.files.folder && readOnlyOf(game, game.span);
  if (readOnly && readOnly.reason === 'bundled')
    problems.error('edit-refused', undefined, readOnly.message, { hint: readOnly.hint });
  if (!mediaTypeOf(name)) {
    problems.error('edit-refused', undefined, `\`${name}\` is not a PNG, JPEG or SVG picture`, {
      hint: 'save it in one of those formats first',
    });
  }
  if (problems.hasErrors) return { problems: problems.list };
  const { name: stem, ext } = posix.parse(name);
  const file = freeName(folder, `art/${slugOf(stem, 'picture')}`, ext.toLowerCase(), game.files.list('art'));
  const bytes = Buffer.from(base64, 'base64');
  const files = openFiles(game.files.folder, { overlay: new Map([[file, bytes]]) });
  const drawing = await (await loadAssets({ ...game, files }, new Problems())).picture(file, game.span, problems);
  const written =
    drawing && !problems.hasErrors ? await publish({ folder }, (add) => add(file, bytes), problems) : undefined;
  const named = problems.list.map((problem) => ({ ...problem, message: problem.message.replace(file, () => name) }));
  return { problems: named, name: written && file };
}
