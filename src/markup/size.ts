/** The Markdown parser's time grows with the square of a few things, so those are bounded before it starts. */
import { LIMITS, reportLimit } from '../diagnostics/limits.ts';
import type { Problems } from '../diagnostics/problems.ts';
import { grouped } from '../diagnostics/wording.ts';
import type { SpanAt } from '../formula/syntax.ts';

const MOST_MARKS = 1000;
const MOST_LINES = 10_000;
const LINE = /[^\r\n]*(?:\r\n|\r|\n|$)/g;
const CONTAINER = /[ \t]{4}|[ \t]{0,3}(?:>|(?:[-+*]|\d{1,9}[.)])[ \t])/y;
const LIST_ITEM = /^[ \t>]*(?:[-+*]|\d{1,9}[.)])[ \t]+\S/;
const BLANK_OR_HEADING = /^[ \t>]*(?:$|[\r\n]|#{1,6}[ \t])/;
const TABLE_RULE = /^[ \t>]*\|?[ \t]*:?-+:?[ \t]*\|/;
const MARKS = /[*_[\]]/g;

export function isWithinLimits(text: string, spanAt: SpanAt, problems: Problems): boolean {
  let marks = 0;
  let lines = 0;
  let isInTable = false;
  let isInList = false;
  let isAfterBlank = true;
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
    lines = isAfterBlank && /^\S/.test(start) && !LIST_ITEM.test(start) ? 1 : lines + 1;
    if (lines > MOST_LINES) {
      const message = `this paragraph, list or table is over the markup limit of ${grouped(MOST_LINES)} lines`;
      problems.error('limit-exceeded', spanAt(index, 1), message, { hint: 'split it with headings' });
      return false;
    }
    // Only the number 1 can begin a list in the middle of a paragraph.
    const isItem: boolean =
      LIST_ITEM.test(start) && (isInList || isAfterBlank || /^[ \t>]*(?:[-+*]|1[.)])/.test(start));
    isInList = isItem || (isInList && lines > 1);
    isAfterBlank = start.trim() === '';
    const startsAfresh = isItem || BLANK_OR_HEADING.test(start);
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
