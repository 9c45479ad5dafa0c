import { posix } from 'node:path';
import { bundledIconNames, ICON_SET_PREFIX } from '../../assets/icon-set.ts';
import { Problems } from '../../diagnostics/problems.ts';
import type { Game } from '../../game/game.ts';
import { slugOf } from '../../game/game-file.ts';
import { publish } from '../../pipeline/publish.ts';
import { openFiles } from '../../source/open-files.ts';
import type { ReplyOf, RequestOf } from '../api.ts';
import { freeName, refuseIfBundled } from './new-files.ts';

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

export function listPictures(game: Game): string[] {
  const names = openFiles(game.files.folder).list('');
  return names.filter((name) => mediaTypeOf(name) && !name.startsWith('out/'));
}

/** Only a picture, and only from inside the game's folder. */
export function readPicture(game: Game, name: string): { bytes: Uint8Array; type: string } | undefined {
  const [files, problems, type] = [openFiles(game.files.folder), new Problems(), mediaTypeOf(name)];
  const found = files.resolve(name, game.span, problems);
  const bytes = type && found !== undefined ? files.bytes(found, undefined, problems) : undefined;
  return type && bytes ? { bytes, type } : undefined;
}

/** Puts a picture in the game's `art` folder, under a name that nothing has. */
export async function addPicture(
  game: Game,
  { name, base64 }: RequestOf<'addPicture'>,
): Promise<ReplyOf<'addPicture'>> {
  const problems = new Problems();
  refuseIfBundled(game, problems);
  if (!mediaTypeOf(name)) {
    problems.error('edit-refused', undefined, `\`${name}\` is not a PNG, JPEG or SVG picture`, {
      hint: 'save it in one of those formats first',
    });
  }
  if (problems.hasErrors) return { problems: problems.list };
  const { name: stem, ext } = posix.parse(name);
  const file = freeName(game.files.folder, `art/${slugOf(stem, 'picture')}`, ext.toLowerCase());
  const written = await publish(
    { folder: game.files.folder },
    (add) => add(file, Buffer.from(base64, 'base64')),
    problems,
  );
  return { problems: problems.list, name: written && file };
}
