import type { Span } from '../diagnostics/diagnostic.ts';

/** Some text, and the place in its file of each offset. */
export class Lines {
  /** A lone carriage return is a line break too, so it has become a line feed. That keeps every offset. */
  readonly text: string;
  readonly #starts = [0];

  constructor(
    typed: string,
    readonly origin: Span,
  ) {
    const text = typed.replace(/\r(?!\n)/g, '\n');
    this.text = text;
    for (let end = text.indexOf('\n'); end !== -1; end = text.indexOf('\n', end + 1)) this.#starts.push(end + 1);
  }

  span(offset: number, length?: number): Span {
    const index = this.#indexOf(offset);
    const column = offset - (this.#starts[index] ?? 0) + (index === 0 ? this.origin.column : 1);
    return { file: this.origin.file, line: this.origin.line + index, column, length };
  }

  startOfLine(offset: number): number {
    return this.#starts[this.#indexOf(offset)] ?? 0;
  }

  /** Before the line's break, if it has one. */
  endOfLine(offset: number): number {
    const next = this.#starts[this.#indexOf(offset) + 1];
    if (next === undefined) return this.text.length;
    return this.text[next - 2] === '\r' ? next - 2 : next - 1;
  }

  #indexOf(offset: number): number {
    let [low, high] = [0, this.#starts.length - 1];
    while (low < high) {
      const middle = (low + high + 1) >> 1;
      if ((this.#starts[middle] ?? 0) <= offset) low = middle;
      else high = middle - 1;
    }
    return low;
  }
}
