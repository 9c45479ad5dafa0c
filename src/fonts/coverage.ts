import { describeCharacter } from '../diagnostics/character.ts';
import type { Span } from '../diagnostics/diagnostic.ts';
import type { Problems } from '../diagnostics/problems.ts';
import { joined } from '../diagnostics/wording.ts';
import { hasEmoji } from './families.ts';
import type { FontFace, FontStyle, Fonts } from './fonts.ts';

export interface TextPlace {
  readonly span: Span | undefined;
  /** Such as "`name` of `Scout`". The message puts "in" before it. */
  readonly where?: string;
}

const MOST_NAMED = 5;
/** These are meant to leave no ink. The last is braille's empty cell. */
const INKLESS = /[\p{Z}\p{Cc}\p{Cf}\p{DI}\ufffc\u2800]/u;
/** Each has a free font that is called `Noto Sans` and its name. */
const SCRIPTS =
  `Thai Devanagari Bengali Tamil Telugu Gujarati Gurmukhi Kannada Malayalam Oriya Sinhala Khmer Lao Myanmar
  Ethiopic Arabic Hebrew Armenian Georgian Syriac Thaana Mongolian Cherokee Javanese Balinese Runic Gothic Coptic
  Cuneiform Egyptian_Hieroglyphs`.split(/\s+/);

/** For each face, a 1 for each character that it is known to print by itself. */
const printable = new WeakMap<FontFace, Uint8Array>();

/** Reports the characters of a text that no font has, or that their font draws blank. True if there were any. */
export function reportUnprintable(
  text: string,
  style: FontStyle,
  fonts: Fonts,
  { span, where }: TextPlace,
  problems: Problems,
): boolean {
  if (printsAlone(text, fonts.pick(style))) return false;
  const missing = new Set<string>();
  const blank = new Map<string, Set<string>>();
  for (const { text: run, face } of fonts.runs(text.replace(/[\t\r\n]/g, ' '), style)) {
    if (!face) for (const character of run.replace(/\p{DI}/gu, '')) missing.add(character);
    else {
      for (const character of blanksIn(run, face)) {
        blank.set(face.family, (blank.get(face.family) ?? new Set<string>()).add(character));
      }
    }
  }
  const within = where ? ` in ${where}` : '';
  if (missing.size > 0) {
    problems.error('glyph-missing', span, `no font has ${listed(missing, 'or')}${within}`, {
      hint: adviceFor([...missing].join(''), fonts),
    });
  }
  for (const [family, characters] of blank) {
    problems.error(
      'glyph-blank',
      span,
      `the font \`${family}\` draws nothing for ${listed(characters, 'and')}${within}`,
      {
        hint: 'trial fonts leave characters out: use the full font, or another one for this text',
      },
    );
  }
  return missing.size > 0 || blank.size > 0;
}

/** Whether a face prints all of a text, with no help from another. */
export function printsAlone(text: string, face: FontFace): boolean {
  let known = printable.get(face);
  if (!known) {
    known = new Uint8Array(0x1_0000);
    for (const point of [0x09, 0x0a, 0x0d]) known[point] = 1;
    printable.set(face, known);
  }
  for (let index = 0; index < text.length; index++) {
    const point = text.charCodeAt(index);
    if (known[point]) continue;
    const character = text.charAt(index);
    // The digit is there to show whether the character makes an emoji of the one before it.
    if (!face.has(character) || isSuspect(character, face) || hasEmoji(`1${character}`)) return false;
    known[point] = 1;
  }
  return true;
}

function isSuspect(character: string, face: FontFace): boolean {
  return !face.inkOf(face.glyphFor(character.codePointAt(0) ?? 0)) && !INKLESS.test(character);
}

/** A blank glyph is no fault where shaping replaces it, as in an icon font that draws `home` as a house. */
function blanksIn(text: string, face: FontFace): string[] {
  if (![...text].some((character) => isSuspect(character, face))) return [];
  const isInked = new Map<number, boolean>();
  for (const { id, cluster } of face.shape(text)) {
    isInked.set(cluster, isInked.get(cluster) || face.inkOf(id) !== undefined);
  }
  return [...isInked]
    .flatMap(([cluster, hasInk]) => (hasInk ? [] : String.fromCodePoint(text.codePointAt(cluster) ?? 0x20)))
    .filter((character) => isSuspect(character, face));
}

function listed(characters: ReadonlySet<string>, word: 'and' | 'or'): string {
  const names = [...characters].slice(0, MOST_NAMED).map(describeCharacter);
  if (characters.size > MOST_NAMED) names.push(`${characters.size - MOST_NAMED} more`);
  return joined(names, word);
}

function adviceFor(missing: string, { toInstall }: Fonts): string {
  const font = freeFontFor(missing);
  if (font && toInstall)
    return `run \`npm install ${toInstall}\` where cutsheet is installed (with \`-g\` if cutsheet was), or list a font such as ${font} under \`fonts:\` in game.yaml`;
  if (font) return `download ${font}, which is free at fonts.google.com, and list it under \`fonts:\` in game.yaml`;
  if (/\p{ExtPict}/u.test(missing)) return 'use another emoji, or an icon such as `{game-icons:two-coins}`';
  return 'list a font that has it under `fonts:` in game.yaml, or remove it';
}

function freeFontFor(missing: string): string | undefined {
  const isIn = (script: string): boolean => new RegExp(`\\p{sc=${script}}`, 'u').test(missing);
  if (isIn('Hiragana') || isIn('Katakana')) return 'Noto Sans JP';
  if (isIn('Hangul')) return 'Noto Sans KR';
  if (/[\p{scx=Han}\uff01-\uff60]/u.test(missing))
    return 'Noto Sans JP for Japanese, or Noto Sans SC or TC for Chinese';
  const script = SCRIPTS.find(isIn);
  return script && `Noto Sans ${script.replace('_', ' ')}`;
}
