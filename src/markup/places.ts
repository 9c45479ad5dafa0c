import type { Span } from '../diagnostics/diagnostic.ts';
import type { SpanAt } from '../formula/syntax.ts';
import { Lines } from '../source/lines.ts';

/** Finds places in a text that stands in its file as is, from `start` on. Most texts are never asked for one. */
export function placesIn(text: string, start: Span): SpanAt {
  let lines: Lines | undefined;
  return (offset, length) => {
    lines ??= new Lines(text, start);
    return lines.span(offset, length);
  };
}
