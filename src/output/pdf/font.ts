import type { FontFace, ShapedGlyph } from '../../assets/assets.ts';
import type { TextNode } from '../../drawing/drawing.ts';
import { Memo } from '../../drawing/memo.ts';
import { hasLigatures, shapedWords } from '../glyphs.ts';
import type { History } from './history.ts';
import type { EmbeddedFont, PdfFile } from './kit.ts';
import type { Resource } from './store.ts';
import type { EncodedText } from './text-block.ts';

/** Glyphs on one baseline. Only a mark that the font raises or lowers starts a new one. Offsets are at size 1. */
interface Stretch extends EncodedText {
  readonly x: number;
  readonly rise: number;
  /** How many glyphs come before it in the word. */
  readonly index: number;
}

interface EncodedWord {
  readonly stretches: readonly Stretch[];
  readonly advance: number;
  readonly count: number;
}

/** A font in a PDF. Each different word is shaped and encoded once. */
export class PdfFont {
  readonly resource: Resource;
  readonly space: EncodedText | undefined;
  readonly #face: FontFace;
  readonly #font: EmbeddedFont;
  readonly #history: History;
  readonly #encoded = new Memo<EncodedWord>(1_000_000);

  constructor(file: PdfFile, face: FontFace, history: History) {
    this.#history = history;
    this.#font = file.embedFont(face.id, face.font);
    this.#face = face;
    this.resource = { kind: 'Font', name: this.#font.id, reference: this.#font.ref() };
    this.space = face.has(' ') ? this.#shape(' ', true).stretches[0] : undefined;
  }

  /** Gives the common characters their codes at once, so that editing one page seldom changes the codes on others. */
  reserveAscii(): void {
    for (let point = 0x21; point < 0x7f; point++) {
      const { id } = this.#face.font.glyphForCodePoint(point);
      if (id !== 0) this.#include({ id, characters: String.fromCharCode(point) });
    }
  }

  encode(node: TextNode): EncodedWord[] {
    return shapedWords(node, this.#encoded, (word) => this.#shape(word, hasLigatures(node)));
  }

  #shape(text: string, ligatures: boolean): EncodedWord {
    const glyphs = this.#face.shape(text, ligatures);
    const { unitsPerEm } = this.#face.font;
    const stretches: { -readonly [Key in keyof Stretch]: Stretch[Key] }[] = [];
    let origin = 0;
    glyphs.forEach((glyph, index) => {
      const [x, rise] = [(origin + glyph.x) / unitsPerEm, glyph.y / unitsPerEm];
      let stretch = stretches.at(-1);
      if (stretch?.rise !== rise) {
        stretch = { glyphs: '', count: 0, advance: 0, x, rise, index };
        stretches.push(stretch);
      }
      const code = this.#include(glyph);
      const kerning = Math.round((stretch.x + stretch.advance - x) * 1000);
      stretch.glyphs += (kerning === 0 ? '' : `)${kerning}(`) + escaped(code);
      stretch.advance += ((this.#font.widths[code] ?? 0) - kerning) / 1000;
      stretch.count += 1;
      origin += glyph.advance;
    });
    return { stretches, advance: origin / unitsPerEm, count: glyphs.length };
  }

  #include({ id, characters }: Pick<ShapedGlyph, 'id' | 'characters'>): number {
    const { font } = this.#face;
    const { subset, widths, unicode } = this.#font;
    const code = subset.includeGlyph(id);
    if (widths[code] === undefined || (characters !== '' && !unicode[code]?.length)) {
      widths[code] ??= (font.getGlyph(id).advanceWidth * 1000) / font.unitsPerEm;
      if (!unicode[code]?.length) unicode[code] = [...characters].map((character) => character.codePointAt(0) ?? 0);
      this.#history.add(`${this.#font.id} ${id} ${characters}`);
    }
    return code;
  }
}

/** Raw bytes compress better than hex. */
function escaped(code: number): string {
  return String.fromCharCode(code >> 8, code & 0xff)
    .replace(/[\\()]/g, '\\$&')
    .replaceAll('\r', '\\r')
    .replaceAll('\n', '\\n');
}
