// A folder of finished card pictures as rows. Names, quantities and backs all come from the files' names.
import { posix } from 'node:path';
import type { Span } from '../../diagnostics/diagnostic.ts';
import { groupBy } from '../../diagnostics/group-by.ts';
import type { Problems } from '../../diagnostics/problems.ts';
import { type Files, OUTPUT_RECORD } from '../../source/files.ts';
import type { SourceMap } from '../../source/node.ts';
import { PICTURE_FILE, PRINTABLE_FILE } from '../../source/picture-names.ts';
import { scalarOf } from '../../source/plain.ts';

/** The fields that hold a row's pictures. */
export const [FRONT_FIELD, BACK_FIELD] = ['picture', 'back_picture'];

export interface PictureCard {
  readonly name: string;
  readonly copies?: number;
  readonly front: string;
  readonly back?: string;
}

interface NamedPicture {
  readonly file: string;
  readonly name: string;
  readonly copies?: number;
  readonly isBack: boolean;
}

/** A folder that holds one side of the cards of the folder around it. */
const SIDE_FOLDER = /(?<=^|\/)(?:(backs?)|fronts?|faces?)\/$/i;
const SHARED_BACK = /^[\s_-]*(?:(?:card|deck)[\s_-]*)?back$/i;
/** `Ogre back`, `Ogre-front`, `Ogre (back)` and `Ogre[face]`. Without brackets, `face` is too often part of a name. */
const SIDE = /(?:[\s_.-]+(back|front)|[\s_.-]*[[(](back|front|face)[\])])$/i;
/** `Ogre x3`, `Ogre (x3)`, `Ogre 3x`, `Ogre[3]`, and `3x Ogre`. `Ogre 3` and `Ogre (3)` are names. */
const QUANTITIES = [
  /(?:[\s_.-]+[[(]?|[[(])(?:[x×]\s?(\d+)|(\d+)[x×])[\])]?$/i,
  /[\s_.-]*\[(\d+)\]$/,
  /^(\d+)\s?[x×][\s_.-]+(?=\S)/i,
];
/** What Figma and Illustrator add to a name: `Ogre@2x`, `Ogre@4x-100`. */
const EXPORT_SCALE = /@[\d.]+x(?:-\d+)?$/;
/** `back 01` goes with `front 01`. Only before a number, since `Back Door` and `Front Door` are two cards. */
const NUMBERED_BACK = /back(?=[\s-]*\d+$)/;

function folderOf(file: string): string {
  return file.slice(0, file.lastIndexOf('/') + 1);
}

function named(file: string): NamedPicture {
  // The Game Crafter writes both in one bracket: `Ogre[face,3]`.
  let name = posix
    .basename(file)
    .replace(PICTURE_FILE, '')
    .replace(EXPORT_SCALE, '')
    .replace(/(?<=\[(?:face|back)),\s*(?=\d+\]$)/i, '][');
  const take = (pattern: RegExp): string | undefined => {
    const found = pattern.exec(name);
    if (found) name = name.replace(pattern, '');
    return found?.slice(1).find(Boolean);
  };
  const [isShared, lastSide] = [SHARED_BACK.test(name), take(SIDE)];
  const quantity = QUANTITIES.find((pattern) => pattern.test(name));
  const copies = quantity && Number(take(quantity));
  const side = lastSide ?? take(SIDE);
  const isBack = isShared || side?.toLowerCase() === 'back' || SIDE_FOLDER.exec(folderOf(file))?.[1] !== undefined;
  return { file, name: isShared ? '' : name.replaceAll('_', ' ').trim(), copies, isBack };
}

function keyOf({ name }: NamedPicture): string {
  return name.toLowerCase().replace(/[\s-]+/g, ' ');
}

function withNumberedBacks(pictures: readonly NamedPicture[]): NamedPicture[] {
  const byKey = new Map(pictures.map((picture) => [keyOf(picture), picture]));
  return pictures.map((picture) => {
    const key = keyOf(picture);
    const front = NUMBERED_BACK.test(key) && byKey.get(key.replace(NUMBERED_BACK, 'front'));
    return front ? { ...picture, name: front.name, isBack: true } : picture;
  });
}

/** So that `card 2` comes before `card 10`, in any locale. */
function orderOf({ name }: NamedPicture): string {
  return name.toLowerCase().replace(/\d+/g, (digits) => digits.padStart(12, '0'));
}

/** The pictures in and below a folder, by the folder of their deck, which is `''` or ends in `/`. */
export function picturesByDeck(files: Files, folder: string): Map<string, string[]> {
  // What was exported into the folder must not come back as cards.
  const isOutput = (below: string): boolean =>
    below.length > folder.length && (files.has(below + OUTPUT_RECORD) || isOutput(folderOf(below.slice(0, -1))));
  const pictures = files
    .list(folder)
    .filter((name) => PICTURE_FILE.test(name) && !/(?:^|\/)(?:out|__MACOSX)\//.test(name) && !isOutput(folderOf(name)));
  // The layered file that a picture was exported from often lies beside it.
  const stemOf = (file: string): string => file.replace(PICTURE_FILE, '').replace(EXPORT_SCALE, '').toLowerCase();
  const exported = new Set(pictures.filter((file) => PRINTABLE_FILE.test(file)).map(stemOf));
  const cards = pictures.filter((file) => PRINTABLE_FILE.test(file) || !exported.has(stemOf(file)));
  return groupBy(cards, (file) => folderOf(file).replace(SIDE_FOLDER, ''));
}

/** The cards of one deck, in the order of their names. With no shared back of its own, it has that of a folder above. */
export function cardsIn(
  decks: ReadonlyMap<string, readonly string[]>,
  deck: string,
  problems: Problems,
): PictureCard[] {
  const pictures = withNumberedBacks((decks.get(deck) ?? []).map(named));
  const names = new Set(pictures.filter(({ isBack }) => !isBack).map(keyOf));
  const backs = pictures.filter(({ isBack }) => isBack);
  const strays = backs.filter((back) => back.name !== '' && !names.has(keyOf(back)));
  const inBacksFolder = strays.filter(({ file }) => SIDE_FOLDER.test(folderOf(file)));
  const sharedIn = (folder: string): string | undefined =>
    decks
      .get(folder)
      ?.map(named)
      .find(({ name, isBack }) => isBack && name === '')?.file ??
    (folder === '' ? undefined : sharedIn(folderOf(folder.slice(0, -1))));
  const lone = inBacksFolder.length === 1 ? inBacksFolder[0] : undefined;
  const shared = backs.find(({ name }) => name === '')?.file ?? lone?.file ?? sharedIn(deck);
  const own = new Map(backs.map((back) => [keyOf(back), back]));
  const unmatched = strays.filter(({ file }) => file !== shared);
  for (const { file, name } of unmatched) {
    problems.warning(
      'picture-unsure',
      spanOf(file),
      `no card is called \`${name}\`, so this back is printed as a card`,
      {
        hint: `name a back after its front, or call it \`back${posix.extname(file)}\` to give it to every card`,
      },
    );
  }
  const asCards = unmatched.map((back) => ({ ...back, name: `${back.name} back` }));
  return [...pictures.filter(({ isBack }) => !isBack), ...asCards]
    .map((front) => ({ front, order: orderOf(front) }))
    .sort((a, b) => Number(a.order > b.order) - Number(a.order < b.order))
    .map(({ front }) => {
      const back = own.get(keyOf(front));
      return { name: front.name, copies: front.copies ?? back?.copies, front: front.file, back: back?.file ?? shared };
    });
}

function spanOf(file: string): Span {
  return { file, line: 1, column: 1 };
}

/** Whatever is wrong with a card is reported at its file. */
export function rowOf({ name, copies, front, back }: PictureCard): SourceMap {
  const span = spanOf(front);
  const values = { name, copies, [FRONT_FIELD]: front, [BACK_FIELD]: back };
  const entries = Object.entries(values).flatMap(([key, value]) => {
    if (value === undefined) return [];
    // A path is looked for beside the file that names it.
    const isPath = key === FRONT_FIELD || key === BACK_FIELD;
    const scalar = isPath ? scalarOf(posix.basename(`${value}`), spanOf(`${value}`)) : scalarOf(value, span);
    return { key, keySpan: span, value: scalar };
  });
  return { kind: 'map', span, entries };
}
