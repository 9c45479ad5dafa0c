import type { FontFace } from '../../fonts/fonts.ts';
import { readSfnt, type Sfnt } from '../../fonts/sfnt.ts';
import { packed, padded, writeWoff } from './sfnt.ts';

/** Scripts whose letters keep one shape, so that a character needs only the glyph that it maps to. */
const NEEDS_SHAPING =
  /\p{M}|[^\p{sc=Latin}\p{sc=Greek}\p{sc=Cyrillic}\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Hangul}\p{sc=Common}]/u;
const KEPT_WHOLE = ['OS/2', 'name', 'cvt ', 'fpgm', 'prep', 'gasp'];
/** A font that cannot be cut down and is larger than this is left to the reader's own fonts. */
const LARGEST_WHOLE_FONT = 2_000_000;
const MOST_KERNED_PAIRS = 3_000;

/** Flags of a composite glyph's parts, and the bytes that each adds. */
const MORE_PARTS = 0x20;
const EXTRA_BYTES = [
  [0x01, 2],
  [0x08, 2],
  [0x40, 4],
  [0x80, 8],
] as const;

/** The face as a WOFF file with only the glyphs and kerning that these texts use. */
export function subsetFont(face: FontFace, texts: ReadonlySet<string>): Buffer | undefined {
  const sfnt = readSfnt(face.bytes);
  const characters = new Set<string>(' ');
  const pairs = new Set<string>();
  for (const text of texts) {
    let previous = ' ';
    for (const character of text) {
      characters.add(character);
      if (pairs.size < MOST_KERNED_PAIRS) pairs.add(previous + character);
      previous = character;
    }
  }
  const subset = NEEDS_SHAPING.test([...characters].join('')) ? undefined : cutDown(sfnt, face, characters, pairs);
  if (subset) return writeWoff(subset);
  return face.bytes.length <= LARGEST_WHOLE_FONT ? writeWoff(sfnt) : undefined;
}

/** Only TrueType outlines can be cut down. */
function cutDown(
  { flavor, tables }: Sfnt,
  face: FontFace,
  characters: Set<string>,
  pairs: Set<string>,
): Sfnt | undefined {
  const [glyf, loca, head, hhea, hmtx, maxp, post] = ['glyf', 'loca', 'head', 'hhea', 'hmtx', 'maxp', 'post'].map(
    (tag) => tables.get(tag),
  );
  if (!glyf || !loca || !head || !hhea || !hmtx || !maxp || !post) return undefined;
  const offsetOf = (id: number): number =>
    head.readUInt16BE(50) ? loca.readUInt32BE(4 * id) : 2 * loca.readUInt16BE(2 * id);
  const ids = new Map([[0, 0]]);
  const renumbered = (id: number): number => ids.get(id) ?? ids.set(id, ids.size).size - 1;
  const glyphOf = (character: string): number =>
    renumbered(face.font.glyphForCodePoint(character.codePointAt(0) ?? 0).id);
  const mapped = [...characters].map((character) => [character.codePointAt(0) ?? 0, glyphOf(character)] as const);

  const outlines: Buffer[] = [];
  const offsets = [0];
  const metrics: number[] = [];
  const advances = hhea.readUInt16BE(34);
  // The parts of composite glyphs join `ids` as it is read, and so are visited too.
  for (const id of ids.keys()) {
    const outline = padded(withPartsRenumbered(glyf.subarray(offsetOf(id), offsetOf(id + 1)), renumbered));
    outlines.push(outline);
    offsets.push((offsets.at(-1) ?? 0) + outline.length);
    const bearingAt = id < advances ? 4 * id + 2 : 4 * advances + 2 * (id - advances);
    metrics.push(hmtx.readUInt16BE(4 * Math.min(id, advances - 1)), hmtx.readUInt16BE(bearingAt));
  }

  const kern = kerningTable(face, pairs, glyphOf);
  const made: [string, Buffer | undefined][] = [
    ...KEPT_WHOLE.map((tag): [string, Buffer | undefined] => [tag, tables.get(tag)]),
    ['glyf', Buffer.concat([...outlines, Buffer.alloc(4)])],
    ['loca', packed(4, offsets)],
    ['hmtx', packed(2, metrics)],
    ['head', patched(head, 50, 1)],
    ['hhea', patched(hhea, 34, ids.size)],
    ['maxp', patched(maxp, 4, ids.size)],
    // Version 3 has no glyph names.
    ['post', Buffer.concat([packed(2, [3, 0]), post.subarray(4, 32)])],
    ['cmap', characterMap(mapped)],
    ['kern', kern],
  ];
  return { flavor, tables: new Map(made.flatMap(([tag, table]) => (table ? [[tag, table] as const] : []))) };
}

function patched(table: Buffer, at: number, value: number): Buffer {
  const copy = Buffer.from(table);
  copy.writeUInt16BE(value, at);
  return copy;
}

function withPartsRenumbered(outline: Buffer, renumbered: (id: number) => number): Buffer {
  if (outline.length === 0 || outline.readInt16BE(0) >= 0) return outline;
  const copy = Buffer.from(outline);
  for (let at = 10, flags = MORE_PARTS; flags & MORE_PARTS; ) {
    flags = copy.readUInt16BE(at);
    copy.writeUInt16BE(renumbered(copy.readUInt16BE(at + 2)), at + 2);
    at += 6;
    for (const [flag, bytes] of EXTRA_BYTES) if (flags & flag) at += bytes;
  }
  return copy;
}

/** One subtable, of format 12, for all of Unicode. */
function characterMap(mapped: readonly (readonly [codePoint: number, id: number])[]): Buffer {
  const groups = mapped.toSorted(([a], [b]) => a - b).flatMap(([codePoint, id]) => [codePoint, codePoint, id]);
  return Buffer.concat([
    packed(2, [0, 1, 3, 10, 0, 12, 12, 0]),
    packed(4, [16 + 4 * groups.length, 0, mapped.length, ...groups]),
  ]);
}

/** The old, simple kind of kerning table, filled in by shaping each pair. */
function kerningTable(
  face: FontFace,
  pairs: ReadonlySet<string>,
  glyphOf: (character: string) => number,
): Buffer | undefined {
  const kerned = new Map<number, number[]>();
  for (const pair of pairs) {
    const glyphs = face.shape(pair);
    const amount = glyphs[0] ? glyphs[0].advance - face.font.getGlyph(glyphs[0].id).advanceWidth : 0;
    const [left = 0, right = 0] = [...pair].map(glyphOf);
    if (glyphs.length === 2 && amount !== 0) kerned.set(left * 0x10000 + right, [left, right, amount]);
  }
  if (kerned.size === 0) return undefined;
  const entries = [...kerned].sort(([a], [b]) => a - b).flatMap(([, entry]) => entry);
  const steps = Math.floor(Math.log2(kerned.size));
  const search = [6 * 2 ** steps, steps, 6 * (kerned.size - 2 ** steps)];
  return packed(2, [0, 1, 0, 14 + 6 * kerned.size, 1, kerned.size, ...search, ...entries]);
}
