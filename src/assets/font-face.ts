import { create, type Font } from 'fontkit';
import { Memo } from '../drawing/memo.ts';
import { hashOf } from '../source/hash.ts';
import { sum } from '../units/numbers.ts';
import type { FontFace } from './assets.ts';
import { readSfnt } from './sfnt.ts';
import { shape } from './shaper.ts';

export type FontIdentity = Pick<FontFace, 'family' | 'weight' | 'italic'>;

/** A face that is known by its style, and read only when text first needs it. */
export interface FontSlot extends FontIdentity {
  load(): FontFace;
}

/** The start of a face's id, which finds its slot without reading any file. */
export function styleKey({ family, weight, italic }: FontIdentity): string {
  return `${family}/${weight}${italic ? 'i' : ''}/`;
}

export function fontSlot(identity: FontIdentity, readBytes: () => Buffer): FontSlot {
  let face: FontFace | undefined;
  return { ...identity, load: () => (face ??= fontFace(identity, readBytes())) };
}

/** fontkit decodes thousands of glyph names to give a font's ascent. A `post` table of version 3 has none. */
function withoutGlyphNames(bytes: Buffer): Buffer {
  const copy = Buffer.from(bytes);
  const post = readSfnt(copy).tables.get('post');
  if (post && post.length >= 4) post.writeUInt32BE(0x3_0000);
  return copy;
}

function fontFace(identity: FontIdentity, bytes: Buffer): FontFace {
  const font = create(withoutGlyphNames(bytes)) as Font;
  const id = styleKey(identity) + hashOf(bytes).slice(0, 12);
  const widths = new Memo<number>(2_000_000);
  const coverage = new Map<string, boolean>();
  return {
    ...identity,
    id,
    bytes,
    font,
    has(character) {
      let covered = coverage.get(character);
      if (covered === undefined) {
        covered = [...character].every((part) => font.hasGlyphForCodePoint(part.codePointAt(0) ?? 0));
        coverage.set(character, covered);
      }
      return covered;
    },
    shape: (text, ligatures = true) => shape({ id, bytes }, text, ligatures),
    widthOf: (text) =>
      widths.get(text, () => sum(shape({ id, bytes }, text, true).map(({ advance }) => advance)) / font.unitsPerEm),
  };
}
