import type { TextNode } from '../../drawing/drawing.ts';
import type { FontFace } from '../../fonts/fonts.ts';
import { charactersOf } from '../glyphs.ts';
import type { History } from './history.ts';
import type { EmbeddedFont, PdfFile } from './kit.ts';
import type { Resource } from './store.ts';
import type { EncodedGlyph } from './text-block.ts';

/** A font in a PDF, which holds the glyphs that are asked for and no others. */
export class PdfFont {
  readonly resource: Resource;
  readonly space: EncodedGlyph | undefined;
  readonly face: FontFace;
  readonly #font: EmbeddedFont;
  readonly #history: History;
  /** By glyph id, once the glyph's characters are known. */
  readonly #encoded = new Map<number, EncodedGlyph>();

  constructor(file: PdfFile, face: FontFace, history: History) {
    this.#history = history;
    this.#font = file.embedFont(face.id, face.font);
    this.face = face;
    this.resource = { kind: 'Font', name: this.#font.id, reference: this.#font.ref() };
    this.space = face.has(' ') ? this.#include(face.font.glyphForCodePoint(0x20).id, ' ') : undefined;
  }

  /** Gives the common characters their codes at once, so that editing one page seldom changes the codes on others. */
  reserveAscii(): void {
    for (let point = 0x21; point < 0x7f; point++) {
      const { id } = this.face.font.glyphForCodePoint(point);
      if (id !== 0) this.#include(id, String.fromCharCode(point));
    }
  }

  encode(node: TextNode, index: number): EncodedGlyph {
    const id = node.glyphs.ids[index] ?? 0;
    return this.#encoded.get(id) ?? this.#include(id, charactersOf(node, index));
  }

  #include(id: number, characters: string): EncodedGlyph {
    const { font, unitsPerEm } = this.face;
    const { subset, widths, unicode } = this.#font;
    const code = subset.includeGlyph(id);
    if (widths[code] === undefined || (characters !== '' && !unicode[code]?.length)) {
      widths[code] ??= (font.getGlyph(id).advanceWidth * 1000) / unitsPerEm;
      if (!unicode[code]?.length) unicode[code] = [...characters].map((character) => character.codePointAt(0) ?? 0);
      this.#history.add(`${this.#font.id} ${id} ${characters}`);
    }
    const encoded = { code: escaped(code), advance: (widths[code] ?? 0) / 1000 };
    if (characters !== '') this.#encoded.set(id, encoded);
    return encoded;
  }
}

/** Raw bytes compress better than hex. */
function escaped(code: number): string {
  return String.fromCharCode(code >> 8, code & 0xff)
    .replace(/[\\()]/g, '\\$&')
    .replaceAll('\r', '\\r')
    .replaceAll('\n', '\\n');
}
