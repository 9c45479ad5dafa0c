/** The Markdown parser's time grows with the square of a few things, so those are bounded before it starts. */
import { LIMITS, reportLimit } from '../diagnostics/limits.ts';
import type { Problems } from '../diagnostics/problems.ts';
import type { SpanAt } from '../formula/syntax.ts';

const LINE = /[^\r\n]*(?:\r\n|\r|\n|$)/g;
const CONTAINER = /[ \t]{4}|[ \t]{0,3}(?:>|(?:[-+*]|\d{1,9}[.)])[ \t])/y;
const LIST_ITEM = /^[ \t>]*(?:[-+*]|\d{1,9}[.)])[ \t]+\S/;
/** Only the number 1 can begin a list in the middle of a paragraph. */
const INTERRUPTING_ITEM = /^[ \t>]*(?:[-+*]|1[.)])/;
const BLANK_OR_HEADING = /^[ \t>]*(?:$|[\r\n]|#{1,6}[ \t])/;
const TABLE_RULE = /^[ \t>]*\|?[ \t]*:?-+:?[ \t]*\|/;
const MARKS = /[*_[\]]/g;

const BREACHES = {
  nesting: { subject: 'this line', hint: 'use fewer lists and quotations inside one another' },
  blockLines: { subject: 'this block', hint: 'split it with headings' },
  paragraphMarks: { subject: 'this paragraph', hint: 'split it with blank lines' },
};

export function isWithinLimits(text: string, spanAt: SpanAt, problems: Problems): boolean {
  const tally = new Tally();
  for (const { 0: line, index } of text.matchAll(LINE)) {
    const limit = tally.add(line);
    if (!limit) continue;
    reportLimit(problems, limit, spanAt(index, 1), BREACHES[limit].subject, BREACHES[limit].hint);
    return false;
  }
  return true;
}

/** Counts the lines of the current block, and the marks of the current paragraph. */
class Tally {
  #marks = 0;
  #lines = 0;
  #isInTable = false;
  #isInList = false;
  #isAfterBlank = true;

  /** Gives the limit that this line passes, if any. */
  add(line: string): keyof typeof BREACHES | undefined {
    if (depthOf(line) > LIMITS.nesting.most) return 'nesting';
    const start = line.slice(0, 400);
    const startsBlock = this.#isAfterBlank && /^\S/.test(start) && !LIST_ITEM.test(start);
    this.#lines = startsBlock ? 1 : this.#lines + 1;
    if (this.#lines > LIMITS.blockLines.most) return 'blockLines';

    const isItem = LIST_ITEM.test(start) && (this.#isInList || this.#isAfterBlank || INTERRUPTING_ITEM.test(start));
    const startsParagraph = isItem || BLANK_OR_HEADING.test(start);
    this.#isInList = isItem || (this.#isInList && !startsBlock);
    this.#isAfterBlank = start.trim() === '';
    this.#isInTable = !startsParagraph && (this.#isInTable || TABLE_RULE.test(start));
    if (startsParagraph || this.#isInTable) this.#marks = 0;
    this.#marks += line.match(MARKS)?.length ?? 0;
    return this.#marks > LIMITS.paragraphMarks.most ? 'paragraphMarks' : undefined;
  }
}

/** How many lists and quotations the line may stand in. */
function depthOf(line: string): number {
  let depth = 0;
  CONTAINER.lastIndex = 0;
  while (depth <= LIMITS.nesting.most && CONTAINER.test(line)) depth += 1;
  return depth;
}
