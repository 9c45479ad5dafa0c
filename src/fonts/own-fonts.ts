// The files under `fonts:`, checked while there is a line to blame.
import { posix } from 'node:path';
import type { Located } from '../diagnostics/diagnostic.ts';
import { LIMITS, reportLimit } from '../diagnostics/limits.ts';
import type { Problems } from '../diagnostics/problems.ts';
import { joined } from '../diagnostics/wording.ts';
import type { Game } from '../game/game.ts';
import { hashOf } from '../source/hash.ts';
import { bundledSlots, TEXT_FAMILY } from './bundled-fonts.ts';
import { isCollection, isFontFile, membersOf, unpacked, unpackedSize } from './containers.ts';
import { axesOf, claimedStyle, type FaceStyle, type FontAxis, NAME, nameOf, styleInWords } from './description.ts';
import { type FontSlot, fontSlot, styleKey } from './font-face.ts';
import type { FontFace } from './fonts.ts';
import { mended } from './mending.ts';
import { fieldOf, readSfnt, type Sfnt, writeSfnt } from './sfnt.ts';
import { PICTURE_TABLES, withGlyphs } from './subset.ts';

/** One font of a file. */
interface OwnFont {
  readonly file: Located;
  readonly sfnt: Sfnt;
  readonly hash: string;
  readonly axes: ReadonlyMap<string, FontAxis>;
  readonly style: FaceStyle;
  bytes(): Buffer;
}

const OUTLINE_TABLES = ['glyf', 'CFF ', 'CFF2'];
const NEEDED_TABLES = ['head', 'hhea', 'hmtx', 'maxp', 'cmap'];
/** In degrees, as far as CSS slants for italics. The axis counts to the left. */
const OBLIQUE = -14;
const MOST_NAMED = 10;
const TRIED_CHARACTERS = 40;

/** By hash. The studio reads a game's fonts again at every edit. */
const sound = new Set<string>();

/** A family with no readable file borrows the bundled one's, so its users add no errors. */
export async function ownSlots(game: Game, problems: Problems): Promise<FontSlot[]> {
  const slots: FontSlot[] = [];
  for (const [family, files] of game.fonts) {
    const fonts: OwnFont[] = [];
    for (const file of files) fonts.push(...((await readFile(game, family, file, problems)) ?? []));
    slots.push(...withoutRepeats(toldApart(fonts), problems).flatMap((font) => slotsOf(family, font)));
    if (fonts.length > 0) continue;
    for (const { weight, italic, load } of bundledSlots().filter((slot) => slot.family === TEXT_FAMILY)) {
      slots.push(fontSlot({ family, weight, italic }, () => load().bytes));
    }
  }
  return slots;
}

async function readFile(game: Game, family: string, file: Located, problems: Problems): Promise<OwnFont[] | undefined> {
  const read = game.files.bytes(file.value, file.span, problems);
  if (!read) return undefined;
  const stored = Buffer.from(read.buffer, read.byteOffset, read.byteLength);
  const unreadable = (why: string, hint: string): undefined =>
    problems.error('font-unreadable', file.span, `\`${file.value}\` is ${why}`, { hint });
  const tooLarge = (): undefined =>
    reportLimit(problems, 'fileBytes', file.span, `\`${file.value}\`, unpacked,`, 'use a smaller font');
  if (stored.toString('latin1', 0, 2) === 'PK') return unreadable('a zip file', 'unzip it, and list the fonts inside');
  if (!isFontFile(stored)) return unreadable('not a font', 'use the font’s .ttf, .otf, .woff, .woff2 or .ttc file');

  try {
    if (!(unpackedSize(stored) <= LIMITS.fileBytes.most)) return tooLarge();
    const bytes = await unpacked(stored);
    const hash = hashOf(bytes);
    const all = membersOf(bytes);
    const fonts: OwnFont[] = [];
    for (const member of chosenMembers(all, family, file, problems)) {
      if ([...member.tables.values()].reduce((sum, { length }) => sum + length, 0) > LIMITS.fileBytes.most) {
        return tooLarge();
      }
      if (!OUTLINE_TABLES.some((tag) => member.tables.has(tag))) {
        return unreadable(
          'a font of pixels, with no outlines to print',
          'use a version with outlines, or a COLRv1 one',
        );
      }
      if (PICTURE_TABLES.some((tag) => member.tables.has(tag)) && !member.tables.has('COLR')) {
        problems.note('font-colourless', file.span, `\`${file.value}\` prints in one colour`, {
          hint: 'its colours are kept as pictures: to print them, use its COLR version, if it has one',
        });
      }
      const sfnt = await mended(member);
      const font: OwnFont = {
        file,
        sfnt,
        hash: isCollection(bytes) ? hashOf(hash, `${all.indexOf(member)}`) : hash,
        axes: axesOf(sfnt),
        style: claimedStyle(member),
        bytes: () => (sfnt === member && !isCollection(bytes) ? bytes : writeSfnt(sfnt)),
      };
      exercise(font);
      fonts.push(font);
    }
    return fonts;
  } catch {
    return unreadable('damaged or cut short', 'download or copy the font again');
  }
}

/** Of a collection, the family with the name that the game gave it, or else the first: one font for each style. */
function chosenMembers(all: readonly Sfnt[], family: string, file: Located, problems: Problems): Sfnt[] {
  const names = all.map((member) => nameOf(member, NAME.widerFamily, NAME.family));
  const named = names.find((name) => name.toLowerCase() === family.toLowerCase());
  const others = [...new Set(names)].slice(1, MOST_NAMED).map((name) => `\`${name}\``);
  if (named === undefined && others.length > 0) {
    const message = `\`${file.value}\` holds several families, and \`${family}\` is its first, \`${names[0]}\``;
    problems.note('font-collection', file.span, message, {
      hint: `for another, use its name under \`fonts:\`: ${joined(others, 'or')}`,
    });
  }
  const widthOf = (member: Sfnt): number => Math.abs(fieldOf(member, 'OS/2', 6) - 5);
  const members = all.filter((_, index) => names[index] === (named ?? names[0]));
  const byStyle = new Map<string, Sfnt>();
  // The usual width goes before condensed and wide ones.
  for (const member of members.sort((a, b) => widthOf(a) - widthOf(b))) {
    const { weight, italic } = claimedStyle(member);
    const key = `${Math.min(Math.round(weight / 50), 20)} ${italic}`;
    if (!byStyle.has(key)) byStyle.set(key, member);
  }
  return [...byStyle.values()];
}

/** Does once what printing will do, and throws if it cannot. */
function exercise({ sfnt, hash, style, bytes }: OwnFont): void {
  if (sound.has(hash)) return;
  const face = fontSlot({ family: '', ...style }, bytes, { hash }).load();
  const points = face.characters().slice(0, TRIED_CHARACTERS);
  const glyphs = face.shape(String.fromCodePoint(...points)).map(({ id }) => id);
  const embedded = glyphs.some((id) => id > 0) ? withGlyphs(face, glyphs) : undefined;
  const isWhole =
    NEEDED_TABLES.every((tag) => sfnt.tables.has(tag)) &&
    (sfnt.tables.has('loca') || !sfnt.tables.has('glyf')) &&
    fieldOf(sfnt, 'head', 18) === face.unitsPerEm &&
    embedded !== undefined &&
    ['glyf', 'CFF '].some((tag) => readSfnt(embedded).tables.has(tag));
  if (!isWhole) throw new RangeError('a font cannot be embedded');
  sound.add(hash);
}

/** Every file of a home-made family may claim to be the regular one. Their names then say which is which. */
function toldApart(fonts: readonly OwnFont[]): readonly OwnFont[] {
  const claims = new Set(fonts.map(({ style }) => styleKey({ family: '', ...style })));
  if (claims.size === fonts.length) return fonts;
  const stems = fonts.map(({ file }) => posix.parse(file.value).name);
  // What the files' names share is the family's name, which may well be `Blackadder` or `Starlight`.
  const [first = ''] = stems;
  const differing = [...first, ''].findIndex((letter, at) => stems.some((stem) => stem.charAt(at) !== letter));
  const shared = differing < 0 ? first.length : differing;
  return fonts.map((font, index) => {
    const inside = styleInWords(nameOf(font.sfnt, NAME.widerStyle, NAME.style));
    const stem = stems[index] ?? '';
    const outside = styleInWords(stem.slice(Math.min(shared, stem.search(/[-_ ][^-_ ]*$|$/))));
    const isPlain = font.style.weight === 400 && !font.axes.has('wght');
    const weight = (isPlain ? (outside.weight ?? inside.weight) : undefined) ?? font.style.weight;
    return { ...font, style: { weight, italic: inside.italic ?? outside.italic ?? font.style.italic } };
  });
}

/** Web fonts come cut into parts, such as `latin` and `cyrillic`. Those share a style, and are no repeats. */
function withoutRepeats(fonts: readonly OwnFont[], problems: Problems): OwnFont[] {
  const isPartOf = (a: OwnFont, b: OwnFont): boolean =>
    nameOf(a.sfnt, NAME.postScript) === nameOf(b.sfnt, NAME.postScript) &&
    !a.sfnt.tables.get('cmap')?.equals(b.sfnt.tables.get('cmap') ?? Buffer.alloc(0));
  return fonts.filter((font, index) => {
    const { file, style, axes } = font;
    const earlier = fonts
      .slice(0, index)
      .filter((other) => other.style.weight === style.weight && other.style.italic === style.italic)
      .find((other) => other.axes.size === axes.size && !isPartOf(font, other));
    if (!earlier) return true;
    const message = `\`${file.value}\` has the same weight and slant as \`${earlier.file.value}\``;
    return problems.error('font-style-repeated', file.span, message, {
      hint: 'remove one, give it a family of its own under `fonts:`, or end its name with its style, as in `Title-Bold.ttf`',
    });
  });
}

/** A variable font that can slant is both an upright and an italic. */
function slotsOf(family: string, { file, style, axes, hash, bytes }: OwnFont): FontSlot[] {
  const identity = { family, ...style, span: file.span };
  const wght = axes.get('wght');
  // The oldest variable fonts count weight from about 0.5 to 3.
  const weights = wght && wght.most >= 100 ? wght : undefined;
  const slot = fontSlot(identity, bytes, { hash, weights });
  const variations = otherSlant(axes, style.italic);
  if (!variations) return [slot];
  return [slot, fontSlot({ ...identity, italic: !style.italic }, bytes, { hash, weights, variations })];
}

function otherSlant(axes: OwnFont['axes'], isItalic: boolean): FontFace['variations'] | undefined {
  for (const [tag, italic] of Object.entries({ ital: 1, slnt: OBLIQUE })) {
    const axis = axes.get(tag);
    const value = axis && Math.max(axis.least, Math.min(axis.most, isItalic ? 0 : italic));
    if (value !== undefined && value !== axis?.usual && (value === 0) === isItalic) return { [tag]: value };
  }
  return undefined;
}
