/** The Markdown parser's time grows with the square of a few things, so those are bounded before it starts. */
import { LIMITS, reportLimit } from '../diagnostics/limits.ts';
import type { Problems } from '../diagnostics/problems.ts';
import { grouped } from '../diagnostics/wording.ts';
import type { SpanAt } from '../formula/syntax.ts';

const MOST_MARKS = 1000;
const LINE = /[^\r\n]*(?:\r\n|\r|\n|$)/g;
const CONTAINER = /[ \t]{4}|[ \t]{0,3}(?:>|(?:[-+*]|\d{1,9}[.)])[ \t])/y;
const STARTS_AFRESH = /^[ \t>]*(?:$|[\r\n]|(?:[-+*]|#{1,6})[ \t]+\S)/;
const TABLE_RULE = /^[ \t>]*\|?[ \t]*:?-+:?[ \t]*\|/;
const MARKS = /[*_[\]]/g;

export function isWithinLimits(text: string, spanAt: SpanAt, problems: Problems): boolean {
  let marks = 0;
  let isInTable = false;
  for (const { 0: line, index } of text.matchAll(LINE)) {
    if (depthOf(line) > LIMITS.nesting.most) {
      reportLimit(
        problems,
        'nesting',
        spanAt(index, 1),
        'this line',
        'use fewer lists and quotations inside one another',
      );
      return false;
    }
    const start = line.slice(0, 400);
    const startsAfresh = STARTS_AFRESH.test(start) || /^[ \t]*\d{1,9}[.)][ \t]/.test(start);
    isInTable = !startsAfresh && (isInTable || TABLE_RULE.test(start));
    marks = (startsAfresh || isInTable ? 0 : marks) + (line.match(MARKS)?.length ?? 0);
    if (marks > MOST_MARKS) {
      const message = `this paragraph is over the markup limit of ${grouped(MOST_MARKS)} stars, underscores and brackets`;
      problems.error('limit-exceeded', spanAt(index, 1), message, { hint: 'split it with blank lines' });
      return false;
    }
  }
  return true;
}

/** How many lists and quotations the line may stand in. */
function depthOf(line: string): number {
  let depth = 0;
  CONTAINER.lastIndex = 0;
  while (depth <= LIMITS.nesting.most && CONTAINER.test(line)) depth += 1;
  return depth;
}
