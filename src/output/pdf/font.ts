import type { FontFace } from '../../assets/assets.ts';
import type { TextNode } from '../../drawing/drawing.ts';
import { Memo } from '../../drawing/memo.ts';
import { featuresOf, shapedWords } from '../glyphs.ts';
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
  readonly #font: EmbeddedFont;
  readonly #encoded = new Memo<EncodedWord>(1_000_000);

  constructor(file: PdfFile, face: FontFace) {
    this.#font = file.embedFont(face.id, face.bytes);
    this.resource = { kind: 'Font', name: this.#font.id, reference: this.#font.ref() };
    this.space = face.has(' ') ? this.#shape(' ', {}).stretches[0] : undefined;
  }

  encode(node: TextNode): EncodedWord[] {
    return shapedWords(node, this.#encoded, (word) => this.#shape(word, featuresOf(node)));
  }

  #shape(text: string, features: Record<string, boolean>): EncodedWord {
    const [codes, positions] = this.#font.encode(text, features);
    const stretches: { -readonly [Key in keyof Stretch]: Stretch[Key] }[] = [];
    let origin = 0;
    positions.forEach(({ xAdvance, xOffset, yOffset, advanceWidth }, index) => {
      const [x, rise] = [(origin + xOffset) / 1000, yOffset / 1000];
      let stretch = stretches.at(-1);
      if (stretch?.rise !== rise) {
        stretch = { glyphs: '', count: 0, advance: 0, x, rise, index };
        stretches.push(stretch);
      }
      const kerning = Math.round((stretch.x + stretch.advance - x) * 1000);
      stretch.glyphs += (kerning === 0 ? '' : `)${kerning}(`) + escaped(codes[index] ?? '');
      stretch.advance += (advanceWidth - kerning) / 1000;
      stretch.count += 1;
      origin += xAdvance;
    });
    return { stretches, advance: origin / 1000, count: codes.length };
  }
}

/** Raw bytes compress better than hex. */
function escaped(hex: string): string {
  return Buffer.from(hex, 'hex')
    .toString('latin1')
    .replace(/[\\()]/g, '\\$&')
    .replaceAll('\r', '\\r')
    .replaceAll('\n', '\\n');
}
