import { create, type Font } from 'fontkit';
import { hashOf } from '../source/hash.ts';
import type { FontFace } from './fonts.ts';
import { readSfnt } from './sfnt.ts';
import { shaperOf } from './shaper.ts';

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
  const coverage = new Map<string, boolean>();
  return {
    ...identity,
    ...shaperOf(id, bytes),
    id,
    bytes,
    font,
    hashedMetrics: {
      ascent: font.ascent / font.unitsPerEm,
      descent: -font.descent / font.unitsPerEm,
      space: font.glyphForCodePoint(32).advanceWidth / font.unitsPerEm,
    },
    has(characters) {
      for (const character of characters) {
        let isCovered = coverage.get(character);
        if (isCovered === undefined) {
          isCovered = font.hasGlyphForCodePoint(character.codePointAt(0) ?? 0);
          coverage.set(character, isCovered);
        }
        if (!isCovered) return false;
      }
      return true;
    },
  };
}
