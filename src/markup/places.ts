import type { Span } from '../diagnostics/diagnostic.ts';
import type { SpanAt } from '../formula/syntax.ts';

/** Finds places in a text that stands in its file as is, from `start` on. Each costs a binary search. */
export function placesIn(text: string, start: Span): SpanAt {
  let lineStarts: number[] | undefined;
  return (offset, length) => {
    lineStarts ??= [0, ...Array.from(text.matchAll(/\r\n|\r|\n/g), (match) => match.index + match[0].length)];
    let [low, high] = [0, lineStarts.length - 1];
    while (low < high) {
      const middle = Math.ceil((low + high) / 2);
      if ((lineStarts[middle] ?? 0) <= offset) low = middle;
      else high = middle - 1;
    }
    const column = (low === 0 ? start.column : 1) + offset - (lineStarts[low] ?? 0);
    return { file: start.file, line: start.line + low, column, length };
  };
}
