import { posix } from 'node:path';
import { Bitmaps } from '../../assets/bitmaps/bitmaps.ts';
import { BitmapUses } from '../../assets/bitmaps/uses.ts';
import { bundledIconNames, ICON_SET_PREFIX } from '../../assets/icon-set.ts';
import { loadAssets } from '../../assets/load.ts';
import { Problems } from '../../diagnostics/problems.ts';
import type { Game } from '../../game/game.ts';
import { slugOf } from '../../game/game-file.ts';
import { publish } from '../../pipeline/publish.ts';
import { decode } from '../../source/encoding.ts';
import { openFiles } from '../../source/open-files.ts';
import { PICTURE_FILE, PICTURE_FORMATS, PRINTABLE_FILE } from '../../source/picture-names.ts';
import type { ReplyOf, RequestOf } from '../api.ts';
import { bareSvg } from './bare-svg.ts';
import { freeFileName, readOnlyOf } from './new-files.ts';

const MOST_ICONS = 120;
/** The longer side of a bitmap as the page is sent it. */
const THUMBNAIL_PIXELS = 256;
const EXTENSIONS: Record<string, string> = { 'image/png': '.png', 'image/svg+xml': '.svg' };

interface Sent {
  readonly bytes: Uint8Array;
  readonly type: string;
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
  return [...names].filter((name) => PRINTABLE_FILE.test(name) && !name.startsWith('out/'));
}

/** Only a picture, and only from inside one of these folders. */
export async function readPicture(folders: readonly string[], name: string): Promise<Sent | undefined> {
  for (const files of PRINTABLE_FILE.test(name) ? folders.map((folder) => openFiles(folder)) : []) {
    const found = files.find(name, '');
    const bytes = found === undefined ? undefined : files.bytes(found, undefined, new Problems());
    if (bytes)
      return /\.svg$/i.test(name) ? { bytes, type: 'image/svg+xml' } : renditionOf(name, bytes, THUMBNAIL_PIXELS);
  }
  return undefined;
}

/** A bitmap's pixels alone, with at most `side` of them each way. */
async function renditionOf(file: string, bytes: Uint8Array, side: number): Promise<Sent | undefined> {
  const [bitmaps, problems] = [new Bitmaps({ cache: true }), new Problems()];
  const [image] = bitmaps.read({ file, at: { file, line: 1, column: 1 }, read: () => bytes }, problems)?.nodes ?? [];
  if (image?.kind !== 'image') return undefined;
  const dpi = (72 * side) / Math.max(image.width, image.height);
  const cut = new BitmapUses(bitmaps).add([image], image).cutOf(image.bitmap, { dpi, lossless: 'png', lossy: 'all' });
  const made = cut && (await bitmaps.rendition(image.bitmap, cut.recipe, problems));
  return made && { bytes: made.bytes, type: `image/${made.format}` };
}

/** Absent for a damaged picture, which is then refused as it was sent. */
async function withoutMetadata(name: string, bytes: Uint8Array, isSvg: boolean): Promise<Sent | undefined> {
  if (!isSvg) return renditionOf(name, bytes, Infinity);
  const text = await bareSvg(decode(bytes).text, (inner, isInnerSvg) =>
    withoutMetadata('inner.png', inner, isInnerSvg),
  );
  return { bytes: Buffer.from(text), type: 'image/svg+xml' };
}

/** Puts a picture that can be printed into `art` in this folder, under a name that nothing has. */
export async function addPicture(
  game: Game,
  folder: string,
  { name, base64, isForDeck }: RequestOf<'addPicture'>,
): Promise<ReplyOf<'addPicture'>> {
  const problems = new Problems();
  const readOnly = folder === game.files.folder && readOnlyOf(game, game.span);
  if (readOnly && readOnly.reason === 'bundled')
    problems.error('edit-refused', undefined, readOnly.message, { hint: readOnly.hint });
  if (!PICTURE_FILE.test(name)) {
    problems.error('edit-refused', undefined, `\`${name}\` is not a ${PICTURE_FORMATS} picture`, {
      hint: 'save it in one of those formats first',
    });
  }
  if (problems.hasErrors) return { problems: problems.list };
  const { name: stem, ext } = posix.parse(name);
  const sent = Buffer.from(base64, 'base64');
  // A deck is passed to other players with its pictures, which must not tell where or by whom they were taken.
  const bare = isForDeck ? await withoutMetadata(name, sent, /\.svg$/i.test(name)) : undefined;
  const [bytes, extension] = bare ? [bare.bytes, EXTENSIONS[bare.type] ?? '.jpg'] : [sent, ext.toLowerCase()];
  const file = freeFileName(folder, `art/${slugOf(stem, 'picture')}`, extension, game.files.list('art'));
  const files = openFiles(game.files.folder, { overlay: new Map([[file, bytes]]) });
  const assets = await loadAssets({ ...game, files }, new Problems());
  const drawing = assets.picture(file, game.span, problems);
  await assets.bitmaps.check(problems);
  const written =
    drawing && !problems.hasErrors ? await publish({ folder }, (add) => add(file, bytes), problems) : undefined;
  const named = problems.list.map((problem) => ({ ...problem, message: problem.message.replace(file, () => name) }));
  return { problems: named, name: written && file };
}
