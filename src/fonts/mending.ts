// Old and home-made fonts lack things that HarfBuzz or a browser insists on.
import type { Font } from 'fontkit';
import { fieldOf, type Sfnt, writeSfnt } from './sfnt.ts';

/** Subtables of `cmap`, as platform and encoding. */
const SYMBOL = '3 0';
const UNICODE = /^(0 [0-46]|3 1|3 10)$/;
/** All the characters that one byte can stand for, on Windows and on the old Macintosh. */
const BYTES = Uint8Array.from({ length: 256 }, (_, byte) => byte);

/** The least that a browser accepts. */
const STAND_INS = {
  name: '000000000006',
  post: '0003'.padEnd(64, '0'),
  'OS/2': '0000000001900005'.padEnd(156, '0'),
};

/** HarfBuzz turns CFF2 into the CFF that a PDF holds only while it pins an axis. This one changes nothing. */
const IDLE_AXIS = '0001000000100002000100140000000849444c45'.padEnd(72, '0');

/** The font itself where it lacks nothing. Throws if it is damaged. */
export async function mended(sfnt: Sfnt): Promise<Sfnt> {
  const added = Object.entries(STAND_INS)
    .filter(([tag]) => !sfnt.tables.has(tag))
    .map(([tag, hex]): [string, Buffer] => [tag, Buffer.from(hex, 'hex')]);
  if (sfnt.tables.has('CFF2') && !sfnt.tables.has('fvar')) added.push(['fvar', Buffer.from(IDLE_AXIS, 'hex')]);
  if (!isKeyedByUnicode(sfnt)) added.push(['cmap', await unicodeCmap(sfnt)]);
  return added.length === 0 ? sfnt : { ...sfnt, tables: new Map([...sfnt.tables, ...added]) };
}

function isKeyedByUnicode(sfnt: Sfnt): boolean {
  const field = (at: number): number => fieldOf(sfnt, 'cmap', at);
  const kinds = Array.from({ length: field(2) }, (_, index) => `${field(4 + 8 * index)} ${field(6 + 8 * index)}`);
  return !kinds.includes(SYMBOL) && kinds.some((kind) => UNICODE.test(kind));
}

/** A dingbat font keeps the picture for `A` at U+F041, or in a Macintosh table. fontkit reads both. */
async function unicodeCmap(sfnt: Sfnt): Promise<Buffer> {
  const { create } = await import('fontkit');
  const font = create(writeSfnt(sfnt)) as Font;
  const macintosh = [...new TextDecoder('macintosh').decode(BYTES)].map((character) => character.charCodeAt(0));
  const points = [...new Set([...BYTES, ...macintosh, ...[...BYTES].map((byte) => 0xf000 + byte)])]
    .filter((point) => font.hasGlyphForCodePoint(point))
    .sort((a, b) => a - b);
  const groups = points.flatMap((point) => [point, point, font.glyphForCodePoint(point).id]);
  // One subtable, for platform 3 and encoding 10, in format 12.
  const words = [1, 0x3_000a, 12, 0xc_0000, 16 + 4 * groups.length, 0, points.length, ...groups];
  const table = Buffer.alloc(4 * words.length);
  for (const [index, word] of words.entries()) table.writeUInt32BE(word, 4 * index);
  return table;
}
