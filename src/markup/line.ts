import type { Span } from '../diagnostics/diagnostic.ts';
import type { Problems } from '../diagnostics/problems.ts';
import type { SpanAt } from '../formula/syntax.ts';
import { withoutComments } from './comments.ts';
import { BREAK_TAG } from './html.ts';
import { parseInline, placesIn } from './inline.ts';
import type { Inline } from './tree.ts';

/** Reads a book's text that is not Markdown, such as a caption or a ruling: card text, with comments and `<br>`. */
export function parseLine(typed: string, at: Span | SpanAt, problems: Problems): Inline[] {
  const { text, spanAt } = withoutComments(typed, typeof at === 'function' ? at : placesIn(typed, at), problems);
  return withBreaks(parseInline(text, spanAt, problems));
}

function withBreaks(inlines: readonly Inline[]): Inline[] {
  return inlines.flatMap((inline): Inline[] => {
    if ('children' in inline) return [{ ...inline, children: withBreaks(inline.children) }];
    if (inline.kind !== 'text') return [inline];
    return inline.text
      .split(BREAK_TAG)
      .flatMap((text, index): Inline[] => [...(index > 0 ? [{ kind: 'break' } as const] : []), { ...inline, text }]);
  });
}
