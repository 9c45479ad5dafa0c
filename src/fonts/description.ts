// What a font says of itself: its names, its style and its axes.
import { fieldOf, type Sfnt } from './sfnt.ts';

export interface FontAxis {
  readonly least: number;
  readonly usual: number;
  readonly most: number;
}

export interface FaceStyle {
  readonly weight: number;
  readonly italic: boolean;
}

/** The numbers of entries in the `name` table. */
export const NAME = { family: 1, style: 2, postScript: 6, widerFamily: 16, widerStyle: 17 } as const;

const MACINTOSH = 1;
const ENGLISH = [0, 0x409];
const LONGEST_NAME = 400;
const MOST_AXES = 64;
/** Longer words come before those inside them. */
const WEIGHT_WORDS = [
  [/(extra|ultra)light/, 200],
  [/(extra|ultra)bold/, 800],
  [/(semi|demi)light/, 350],
  [/semibold|demi/, 600],
  [/thin|hairline/, 100],
  [/light/, 300],
  [/medium/, 500],
  [/bold/, 700],
  [/black|heavy/, 900],
] as const;

/** The first of these names that the font has, in English where it can be. */
export function nameOf(sfnt: Sfnt, ...ids: readonly number[]): string {
  const table = sfnt.tables.get('name') ?? Buffer.alloc(0);
  const field = (at: number): number => fieldOf(sfnt, 'name', at) & 0xffff;
  const records = Array.from({ length: Math.min(field(2), table.length / 12) }, (_, index) => 6 + 12 * index);
  for (const id of ids) {
    const named = records.filter((at) => field(at + 6) === id);
    const record = named.find((at) => ENGLISH.includes(field(at + 4))) ?? named[0];
    if (record === undefined) continue;
    const start = field(4) + field(record + 10);
    const bytes = table.subarray(start, start + Math.min(field(record + 8), LONGEST_NAME));
    return new TextDecoder(field(record) === MACINTOSH ? 'latin1' : 'utf-16be').decode(bytes);
  }
  return '';
}

/** It is part of a font's id, which stored manifests hash, so it must never change. */
export function claimedStyle(sfnt: Sfnt): FaceStyle {
  const isSlanted = fieldOf(sfnt, 'post', 4) !== 0 || fieldOf(sfnt, 'post', 6) !== 0;
  return { weight: fieldOf(sfnt, 'OS/2', 4) & 0xffff || 400, italic: isSlanted || fieldOf(sfnt, 'OS/2', 62) % 2 !== 0 };
}

/** What words such as `Semi Bold Italic` say, where they say anything. */
export function styleInWords(words: string): Partial<FaceStyle> {
  const letters = words.toLowerCase().replace(/[^a-z]/g, '');
  return {
    weight: WEIGHT_WORDS.find(([word]) => word.test(letters))?.[1],
    italic: /ital|oblique|slanted/.test(letters) || undefined,
  };
}

/** By tag, such as `wght`. Only a variable font has any. */
export function axesOf(sfnt: Sfnt): Map<string, FontAxis> {
  const table = sfnt.tables.get('fvar');
  const axes = new Map<string, FontAxis>();
  for (let index = 0; table && index < Math.min(fieldOf(sfnt, 'fvar', 8), MOST_AXES); index++) {
    const at = table.readUInt16BE(4) + index * table.readUInt16BE(10);
    const value = (place: number): number => table.readInt32BE(at + 4 * place) / 0x1_0000;
    const usual = value(2);
    const axis = { least: Math.min(value(1), usual), usual, most: Math.max(value(3), usual) };
    axes.set(table.toString('latin1', at, at + 4), axis);
  }
  return axes;
}
