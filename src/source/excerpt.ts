import type { Excerpt, Span } from '../diagnostics/diagnostic.ts';
import { Problems } from '../diagnostics/problems.ts';
import type { Files } from './files.ts';

/** The source line of a span, for a code frame. */
export function excerptAt(files: Files, span: Span): Excerpt | undefined {
  if (/\.(?:[ct]sv|xlsx)$/i.test(span.file)) return undefined;
  const text = files.text(span.file, undefined, new Problems())?.split(/\r?\n/)[span.line - 1];
  return text === undefined ? undefined : { text, start: span.column - 1, length: span.length ?? 1 };
}
