import type { Problems } from '../diagnostics/problems.ts';
import type { Scope } from '../formula/scope.ts';
import { parseInline } from '../markup/inline.ts';
import { liveText } from '../markup/live.ts';
import type { Inline, Live } from '../markup/tree.ts';
import type { SourceScalar } from '../source/node.ts';

export function parseScalar(source: SourceScalar, problems: Problems): Inline[] {
  return parseInline(source.text, (offset, length) => source.spanAt(offset, length), problems);
}

export function livesIn(inlines: readonly Inline[]): Live[] {
  return inlines.flatMap((inline) => {
    if (inline.kind === 'live') return [inline];
    return 'children' in inline ? livesIn(inline.children) : [];
  });
}

/** The text with each live value replaced by its result, and all other markup as typed. */
export function fillLiveValues(source: SourceScalar, scope: Scope, problems: Problems): string | undefined {
  const { text } = source;
  if (!text.includes('`')) return text;
  let [filled, done, isWhole] = ['', 0, true];
  for (const live of livesIn(parseScalar(source, problems))) {
    const start = text.indexOf(live.source, done);
    const value = liveText(live, scope, problems);
    if (value === undefined) isWhole = false;
    if (start < 0) continue;
    filled += text.slice(done, start) + value;
    done = start + live.source.length;
  }
  return isWhole ? filled + text.slice(done) : undefined;
}
