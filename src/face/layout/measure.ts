import { advanceOf } from '../../assets/shaper.ts';
import { hasRightToLeft } from '../../drawing/direction.ts';
import { Memo } from '../../drawing/memo.ts';
import type { FontBytes, JobFont } from './job.ts';

export interface Lettering {
  readonly font: JobFont;
  readonly size: number;
  readonly letterSpacing: number;
}

type Advances = Memo<ReturnType<typeof advanceOf>>;

const MOST_KEPT = 500_000;

/** By font id. */
const advances = new Map<string, { readonly joined: Advances; readonly spaced: Advances }>();

/** Measures text as the writers will set it: a word at a time, each with the space that follows it. */
export class Ruler {
  readonly #fontBytes: FontBytes;

  constructor(fontBytes: FontBytes) {
    this.#fontBytes = fontBytes;
  }

  word(text: string, { font: { id }, size, letterSpacing }: Lettering): number {
    let known = advances.get(id);
    if (!known) {
      known = { joined: new Memo(MOST_KEPT), spaced: new Memo(MOST_KEPT) };
      advances.set(id, known);
    }
    const { ems, glyphs } = (letterSpacing ? known.spaced : known.joined).get(text, () =>
      advanceOf({ id, bytes: this.#fontBytes(id) }, text, !letterSpacing),
    );
    return ems * size + glyphs * letterSpacing;
  }

  line(text: string, lettering: Lettering): number {
    const words = hasRightToLeft(text) ? [text] : text.split(/(?<= )/);
    return words.reduce((width, word) => width + this.word(word, lettering), 0);
  }
}
