import { deflateSync } from 'node:zlib';
import type { Font } from 'fontkit';
import { claimedStyle, NAME, nameOf } from '../../fonts/description.ts';
import type { FontFace } from '../../fonts/fonts.ts';
import { fieldOf, readSfnt } from '../../fonts/sfnt.ts';
import { withGlyphs } from '../../fonts/subset.ts';
import type { Cache } from '../../source/cache.ts';
import { hashOf } from '../../source/hash.ts';
import type { History } from './history.ts';
import { type Dictionary, type PdfFile, pdfText, type Reference } from './kit.ts';
import type { EncodedGlyph } from './text-block.ts';

/** A glyph has a code for each text that it stands for, so that a reader copies what was typed. */
interface Code extends EncodedGlyph {
  readonly glyph: number;
  readonly text: string;
  readonly isBlank: boolean;
}

/** The part of fontkit's subset that it does not declare. */
interface GlyphList {
  glyphs: number[];
  encode(): Uint8Array;
}

const MOST_CODES = 0x1_0000;
/** PDF allows no more in one section of a CMap. */
const MOST_MAPPINGS = 100;
const FLAG = { symbolic: 4, italic: 64 };

/** Says that a font's codes are its own. All the fonts of a file share one. */
export const OWN_CODES = { Registry: pdfText('Adobe'), Ordering: pdfText('Identity'), Supplement: 0 };

/** A font in a PDF, which holds the glyphs that are asked for and no others. */
export class PdfFont {
  readonly face: FontFace;
  readonly space: EncodedGlyph | undefined;
  readonly #file: PdfFile;
  readonly #history: History;
  readonly #codes: Code[] = [];
  readonly #byGlyph = new Map<number, Code[]>();
  readonly #shared: Dictionary;
  readonly #glyphs: Reference;
  readonly #texts: Reference;
  readonly #name: string;

  constructor(file: PdfFile, face: FontFace, history: History) {
    this.#file = file;
    this.#history = history;
    this.face = face;
    this.#name = nameFor(face);
    [this.#glyphs, this.#texts] = [file.reserve(), file.reserve()];
    this.#shared = { Type: 'Font', Subtype: 'Type0', DescendantFonts: [this.#glyphs], ToUnicode: this.#texts };
    this.encode(0, '\ufffd');
    this.space = face.has(' ') ? this.encode(face.glyphFor(0x20), ' ') : undefined;
  }

  /** What a page selects, to write across or down. */
  dictionary(isVertical: boolean): Dictionary {
    return { ...this.#shared, BaseFont: this.#name, Encoding: isVertical ? 'Identity-V' : 'Identity-H' };
  }

  /** Gives the common characters their codes at once, so that editing one page seldom changes the codes on others. */
  reserveAscii(): void {
    for (let point = 0x21; point < 0x7f; point++) {
      const glyph = this.face.glyphFor(point);
      if (glyph !== 0) this.encode(glyph, String.fromCharCode(point));
    }
  }

  /** A code that draws nothing and takes no room, for a character whose `glyph` is drawn some other way. */
  blank(text: string, glyph: number): EncodedGlyph {
    return this.encode(this.face.outlineOf(glyph) === '' ? glyph : this.face.glyphFor(0x20), text, true);
  }

  encode(glyph: number, text: string, isBlank = false): EncodedGlyph {
    const known = this.#byGlyph.get(glyph) ?? [];
    for (const code of known) if (code.text === text && code.isBlank === isBlank) return code;
    const full = this.#codes.length === MOST_CODES && (known[0] ?? this.#codes[0]);
    if (full) return full;
    const advance = isBlank ? 0 : Math.round((this.face.advanceOf(glyph) * 10_000) / this.face.unitsPerEm) / 10_000;
    const code = { glyph, text, isBlank, code: escaped(this.#codes.length), advance };
    this.#codes.push(code);
    this.#byGlyph.set(glyph, [...known, code]);
    this.#history.add(`${this.face.id} ${glyph} ${isBlank} ${text}`);
    return code;
  }

  /** Writes the font, once every page is painted. False if it proves to be damaged. */
  async embed(system: Reference, cache?: Cache): Promise<boolean> {
    const glyphs = this.#codes.map(({ glyph }) => glyph);
    const cut = (): Buffer | undefined => withGlyphs(this.face, glyphs);
    const subset = cache ? cache.readOrMake(hashOf(this.face.id, glyphs.join()), cut) : cut();
    const outlines = await outlinesOf(this.#file, subset, glyphs);
    Object.assign(this.#glyphs.data, {
      Type: 'Font',
      BaseFont: this.#name,
      CIDSystemInfo: system,
      FontDescriptor: this.#file.add({ FontName: this.#name, ...descriptorOf(this.face), ...outlines?.program }),
      W: [0, this.#codes.map(({ advance }) => Math.round(advance * 10_000) / 10)],
      ...outlines?.kind,
    });
    this.#glyphs.end();
    this.#texts.end(Buffer.from(unicodeMap(this.#codes.map(({ text }) => text))));
    return outlines !== undefined;
  }
}

/** The subset keeps the font's glyph ids. TrueType is given a table from codes to those; CFF must be put in the codes' order. */
async function outlinesOf(
  file: PdfFile,
  subset: Buffer | undefined,
  glyphs: number[],
): Promise<{ program: Dictionary; kind: Dictionary } | undefined> {
  if (!subset) return undefined;
  if (readSfnt(subset).tables.has('glyf')) {
    const ids = Buffer.alloc(2 * glyphs.length);
    for (const [code, glyph] of glyphs.entries()) ids.writeUInt16BE(glyph, 2 * code);
    return {
      program: {
        FontFile2: file.add({ Length1: subset.length, Filter: 'FlateDecode' }, deflateSync(subset, { level: 9 })),
      },
      kind: { Subtype: 'CIDFontType2', CIDToGIDMap: file.add({}, ids) },
    };
  }
  const { create } = await import('fontkit');
  try {
    const ordered = Object.assign((create(subset) as Font).createSubset() as unknown as GlyphList, { glyphs });
    return {
      program: { FontFile3: file.add({ Subtype: 'CIDFontType0C' }, ordered.encode()) },
      kind: { Subtype: 'CIDFontType0' },
    };
  } catch {
    return undefined;
  }
}

/** Six capitals mark a subset, and tell apart the faces of a variable font. */
function nameFor({ id, bytes }: FontFace): string {
  const mark = [...hashOf(id).slice(0, 6)].map((digit) => String.fromCharCode(65 + Number.parseInt(digit, 16)));
  const name = nameOf(readSfnt(bytes), NAME.postScript).replace(/[^\w-]/g, '');
  return `${mark.join('')}+${name.slice(0, 63) || 'Font'}`;
}

function descriptorOf({ bytes, unitsPerEm, metrics }: FontFace): Dictionary {
  const sfnt = readSfnt(bytes);
  const measure = (tag: string, at: number): number => Math.round((fieldOf(sfnt, tag, at) * 1000) / unitsPerEm);
  const ascent = Math.round(metrics.ascent * 1000);
  return {
    Type: 'FontDescriptor',
    Flags: FLAG.symbolic + (claimedStyle(sfnt).italic ? FLAG.italic : 0),
    FontBBox: [36, 38, 40, 42].map((at) => measure('head', at)),
    ItalicAngle: fieldOf(sfnt, 'post', 4),
    Ascent: ascent,
    Descent: -Math.round(metrics.descent * 1000),
    CapHeight: measure('OS/2', 88) || ascent,
    StemV: 0,
  };
}

function unicodeMap(texts: readonly string[]): string {
  const hex = (text: string): string => `<${Buffer.from(text, 'utf16le').swap16().toString('hex')}>`;
  const codeOf = (code: number): string => hex(String.fromCharCode(code));
  const ranges: string[] = [];
  // A range may not cross a multiple of 256.
  for (let start = 0; start < texts.length; start += 256) {
    const range = texts.slice(start, start + 256);
    ranges.push(`${codeOf(start)} ${codeOf(start + range.length - 1)} [${range.map(hex).join('')}]`);
  }
  const sections: string[] = [];
  while (ranges.length > 0) {
    const section = ranges.splice(0, MOST_MAPPINGS);
    sections.push(`${section.length} beginbfrange\n${section.join('\n')}\nendbfrange`);
  }
  return `/CIDInit /ProcSet findresource begin 12 dict begin begincmap
/CIDSystemInfo << /Registry (Adobe) /Ordering (UCS) /Supplement 0 >> def
/CMapName /Adobe-Identity-UCS def /CMapType 2 def
1 begincodespacerange <0000> <ffff> endcodespacerange
${sections.join('\n')}
endcmap CMapName currentdict /CMap defineresource pop end end`;
}

/** Raw bytes compress better than hex. */
function escaped(code: number): string {
  return String.fromCharCode(code >> 8, code & 0xff)
    .replace(/[\\()]/g, '\\$&')
    .replaceAll('\r', '\\r')
    .replaceAll('\n', '\\n');
}
