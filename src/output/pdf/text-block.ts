import { hundredths } from '../../units/numbers.ts';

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

/** One `BT`…`ET`. Runs that follow one another on a line are joined into one array, with real spaces between them. */
export class TextBlock {
  #operators = 'BT 1 0 0 -1 0 0 Tm';
  #array: string | undefined;
  #lineX = 0;
  #lineY = 0;
  /** Along the line: from left to right or, in vertical text, downwards. */
  #pen = 0;
  #isVertical = false;
  #rise = 0;

  write(operators: string): void {
    this.#closeArray();
    this.#operators += ` ${operators}`;
  }

  /** Comes before a run's first glyph. `y` is its baseline. */
  startRun(x: number, y: number, size: number, spacing: number, space: EncodedGlyph | undefined): void {
    const gap = (x - this.#pen) / size;
    if (this.#isVertical || hundredths(y) !== this.#lineY || gap <= -1 || gap >= WORD_GAP[1]) this.#startLine(x, y);
    else if (space && gap > WORD_GAP[0]) this.append(space, space.advance * size + spacing);
  }

  /** A raised glyph starts no new line, so that readers keep it in its word. */
  show(glyph: EncodedGlyph, x: number, rise: number, size: number, spacing: number): void {
    this.#raise(rise);
    this.#moveAlong(x, size);
    this.append(glyph, glyph.advance * size + spacing);
  }

  /** In a vertical font, where each glyph moves the pen one em down. */
  showDown(glyph: EncodedGlyph, x: number, y: number, size: number): void {
    this.#raise(0);
    if (!this.#isVertical || Math.abs(x - this.#lineX) > size / 100) this.#startLine(x, y, true);
    this.#moveAlong(y, size);
    this.append(glyph, size);
  }

  /** Wherever the pen is. */
  append(glyph: EncodedGlyph, advance: number): void {
    this.#array = (this.#array ?? '') + glyph.code;
    this.#pen += advance;
  }

  distanceTo(x: number): number {
    return this.#isVertical ? Number.POSITIVE_INFINITY : Math.abs(x - this.#pen);
  }

  finish(): string {
    this.#raise(0);
    this.write('ET');
    return this.#operators;
  }

  #startLine(x: number, y: number, isVertical = false): void {
    this.write(`${hundredths(hundredths(x) - this.#lineX)} ${hundredths(this.#lineY - hundredths(y))} Td`);
    this.#lineX = hundredths(x);
    this.#lineY = hundredths(y);
    this.#pen = isVertical ? this.#lineY : this.#lineX;
    this.#isVertical = isVertical;
  }

  #raise(rise: number): void {
    if (hundredths(rise) === this.#rise) return;
    this.#rise = hundredths(rise);
    this.write(`${this.#rise} Ts`);
  }

  #moveAlong(to: number, size: number): void {
    const gap = (to - this.#pen) / size;
    if (Math.abs(gap) < TOUCHING) return;
    const thousandths = Math.round(gap * 1000);
    this.#array = `${this.#array ?? ''})${this.#isVertical ? thousandths : -thousandths}(`;
    this.#pen += (thousandths * size) / 1000;
  }

  #closeArray(): void {
    if (this.#array !== undefined) this.#operators += ` [(${this.#array})]TJ`;
    this.#array = undefined;
  }
}
