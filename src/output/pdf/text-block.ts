/** A glyph, ready for a `TJ` array. */
export interface EncodedGlyph {
  readonly code: string;
  /** At a font size of 1. */
  readonly advance: number;
}

/** Closer than this to the pen, as a share of the font size, a glyph is taken to be there. */
const TOUCHING = 0.002;
/** A gap in this range is a space between words. */
const WORD_GAP = [0.12, 1] as const;

const hundredths = (value: number): number => Math.round(value * 100) / 100;

/** One `BT`…`ET`. Runs that follow one another on a line are joined into one array, with real spaces between them. */
export class TextBlock {
  #operators = 'BT 1 0 0 -1 0 0 Tm';
  #array: string | undefined;
  #lineX = 0;
  #lineY = 0;
  #penX = 0;

  write(operators: string): void {
    this.#closeArray();
    this.#operators += ` ${operators}`;
  }

  /** `space` is given with the first glyph of a run, which a gap may part from the run before. */
  show(glyph: EncodedGlyph, x: number, y: number, size: number, spacing: number, space?: EncodedGlyph): void {
    const gap = (x - this.#penX) / size;
    if (hundredths(y) !== this.#lineY || gap <= -1 || gap >= WORD_GAP[1]) this.#startLine(x, y);
    else {
      if (space && gap > WORD_GAP[0]) this.#append(space, size, spacing);
      this.#moveAlong(x, size);
    }
    this.#append(glyph, size, spacing);
  }

  finish(): string {
    this.write('ET');
    return this.#operators;
  }

  #startLine(x: number, y: number): void {
    this.write(`${hundredths(hundredths(x) - this.#lineX)} ${hundredths(this.#lineY - hundredths(y))} Td`);
    this.#lineX = hundredths(x);
    this.#lineY = hundredths(y);
    this.#penX = this.#lineX;
  }

  #moveAlong(x: number, size: number): void {
    const gap = (x - this.#penX) / size;
    if (Math.abs(gap) < TOUCHING) return;
    const thousandths = Math.round(gap * 1000);
    this.#array = `${this.#array ?? ''})${-thousandths}(`;
    this.#penX += (thousandths * size) / 1000;
  }

  #append(glyph: EncodedGlyph, size: number, spacing: number): void {
    this.#array = (this.#array ?? '') + glyph.code;
    this.#penX += glyph.advance * size + spacing;
  }

  #closeArray(): void {
    if (this.#array !== undefined) this.#operators += ` [(${this.#array})]TJ`;
    this.#array = undefined;
  }
}
