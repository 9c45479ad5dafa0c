import type { Problems } from '../../diagnostics/problems.ts';
import type { Lines } from '../lines.ts';
import { endOfValue, quoteHint, shortened } from './quote.ts';
import { skipSpaces } from './scan.ts';
import type { ScalarSyntax } from './syntax.ts';

const COLOR = /^#(?:[\da-f]{3,4}|[\da-f]{6}|[\da-f]{8})(?![\p{L}\d])/iu;
const REMARK = /^#+\s*(?:todo|fixme|note|xxx|tbd|was|noqa)\b/i;
/** English words that no finished text ends with. */
const DANGLING = /\s(?:the|an|your|their)$/i;

/** Warns where a `#` after an unquoted value looks like part of it, as in `Pay #3 coins` and `#ff0000`. Says if it did. */
export function warnOfLostTail(scalar: ScalarSyntax, lines: Lines, problems: Problems): boolean {
  const { text } = lines;
  const hash = skipSpaces(text, scalar.end);
  const isBlank = scalar.start === scalar.end;
  if (text[hash] !== '#' || (!isBlank && '"\'|>'.includes(text.charAt(scalar.start)))) return false;
  const end = endOfValue(lines, hash);
  const tail = text.slice(hash, end);
  if (!looksLikeContent(scalar, tail, hash - scalar.end)) return false;
  const outcome = isBlank ? 'this value is blank' : `\`${shortened(tail)}\` is left out of this value`;
  problems.warning('yaml-tail-lost', lines.span(hash, tail.length), `\`#\` starts a comment, so ${outcome}`, {
    notes: ['if it is a comment, put two spaces before the `#` and one after it'],
    hint: quoteHint(lines, { start: isBlank ? hash : scalar.start, end }),
  });
  return true;
}

function looksLikeContent({ text, value }: ScalarSyntax, tail: string, gap: number): boolean {
  if (REMARK.test(tail) || (value !== null && typeof value !== 'string')) return false;
  if (/^#[a-f]*\d/i.test(tail) || (value === null && COLOR.test(tail))) return true;
  if (gap > 1 && value !== null) return false;
  if (/^#(?:[\s#]|$)/.test(tail)) return value !== null && (/^# of (?!course)/.test(tail) || DANGLING.test(text));
  // After a keyword or a file name, `#like this` is a comment that lacks its space.
  return !/^[a-z][\w./:-]*$/.test(text);
}
