import { Memo } from '../../drawing/memo.ts';
import { lineExtentOf } from '../../fonts/sfnt.ts';
import { shaperOf } from '../../fonts/shaper.ts';
import type { FontBytes, JobFont } from './job.ts';

export interface Lettering {
  readonly font: JobFont;
  readonly size: number;
  readonly letterSpacing: number;
}

interface Measures {
  readonly extent: ReturnType<typeof lineExtentOf>;
  /** Words with ligatures, and with spaced letters. */
  readonly joined: Memo<ReturnType<typeof advanceOf>>;
  readonly spaced: Memo<ReturnType<typeof advanceOf>>;
}

const wordsToShape = (text: string): string[] => text.split(/(?<= )/);

function advanceOf(
  face: { id: string; bytes: Buffer },
  text: string,
  ligatures: boolean,
): { ems: number; glyphs: number } {
  const shaper = shaperOf(face.id, face.bytes);
  const glyphs = shaper.shape(text, { features: ligatures ? '' : '-liga,-clig' });
  return { ems: glyphs.reduce((sum, { advance }) => sum + advance, 0) / shaper.unitsPerEm, glyphs: glyphs.length };
}

const MOST_KEPT = 500_000;

/** By font id. */
const measures = new Map<string, Measures>();

/** Measures text as the writers will set it: a word at a time, each with the space that follows it. */
export class Ruler {
  readonly #fontBytes: FontBytes;

  constructor(fontBytes: FontBytes) {
    this.#fontBytes = fontBytes;
  }

  /** What satori places a baseline by. A `JobFont` may have the font's other, typographic pair. */
  extent(font: JobFont): Measures['extent'] {
    return this.#measuresOf(font).extent;
  }

  word(text: string, { font, size, letterSpacing }: Lettering): number {
    const { joined, spaced } = this.#measuresOf(font);
    const { ems, glyphs } = (letterSpacing ? spaced : joined).get(text, () =>
      advanceOf({ id: font.id, bytes: this.#fontBytes(font.id) }, text, !letterSpacing),
    );
    return ems * size + glyphs * letterSpacing;
  }

  line(text: string, lettering: Lettering): number {
    return wordsToShape(text).reduce((width, word) => width + this.word(word, lettering), 0);
  }

  #measuresOf({ id }: JobFont): Measures {
    let known = measures.get(id);
    if (!known) {
      const extent = lineExtentOf(this.#fontBytes(id));
      known = { extent, joined: new Memo(MOST_KEPT), spaced: new Memo(MOST_KEPT) };
      measures.set(id, known);
    }
    return known;
  }
}
