import type { Span } from '../../diagnostics/diagnostic.ts';
import type { Lines } from '../lines.ts';
import type { SourceScalar } from '../node.ts';

const ESCAPE_LENGTHS = new Map([
  ['x', 4],
  ['u', 6],
  ['U', 10],
]);

/** A scalar that stands at `start` to `end` of a YAML text. Its places are worked out only when asked for. */
export class YamlScalar implements SourceScalar {
  readonly kind = 'scalar';
  readonly isCell = false;
  readonly #lines: Lines;
  readonly #start: number;
  readonly #end: number;
  /** Where each character of the text is in the file. */
  #offsets?: Uint32Array;

  constructor(
    readonly text: string,
    readonly value: SourceScalar['value'],
    lines: Lines,
    start: number,
    end: number,
  ) {
    this.#lines = lines;
    this.#start = start;
    this.#end = end;
  }

  get span(): Span {
    return this.#lines.span(this.#start, Math.min(this.#end, this.#lines.endOfLine(this.#start)) - this.#start);
  }

  spanAt(offset: number, length?: number): Span {
    if (this.#end - this.#start === this.text.length) return this.#lines.span(this.#start + offset, length);
    this.#offsets ??= this.#findOffsets();
    return this.#lines.span(this.#offsets[Math.max(0, offset)] ?? this.#end, length);
  }

  /** Quoting and folding change only white space and escapes, so the other characters pair off in order. */
  #findOffsets(): Uint32Array {
    const source = this.#lines.text;
    const style = source[this.#start];
    const offsets = new Uint32Array(this.text.length + 1).fill(this.#end);
    let at = this.#start;
    if (style === '|' || style === '>') at = this.#lines.endOfLine(at);
    else if (style === '"' || style === "'") at += 1;
    const isEscapedBreak = (): boolean => style === '"' && source[at] === '\\' && isSpace(source[at + 1], '\r\n');
    for (let index = 0; index < offsets.length && at < this.#end; index++) {
      const wanted = this.text[index];
      if (isEscapedBreak()) at += 1;
      if (!isSpace(wanted)) while (at < this.#end && isSpace(source[at])) at += 1;
      offsets[index] = at;
      if (style === '"' && source[at] === '\\') {
        if (source[at + 1] === 'U' && (this.text.codePointAt(index) ?? 0) > 0xffff) offsets[++index] = at;
        at += ESCAPE_LENGTHS.get(source[at + 1] ?? '') ?? 2;
      } else if (style === "'" && wanted === "'") at += 2;
      else if (!isSpace(wanted) || isSpace(source[at])) at += 1;
    }
    return offsets;
  }
}

function isSpace(character: string | undefined, among = ' \t\r\n'): boolean {
  return character !== undefined && among.includes(character);
}
