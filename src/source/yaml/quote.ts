import type { Lines } from '../lines.ts';
import type { Extent } from './syntax.ts';

const LONGEST_SHOWN = 160;

/** Text in the quotes that need the fewest escapes. */
export function inQuotes(text: string): string {
  return /["\\]/.test(text) && !/['\p{Cc}]/u.test(text) ? `'${text}'` : JSON.stringify(text);
}

/** Text for a hint, with the middle of a huge line left out. */
export function shortened(text: string): string {
  const half = LONGEST_SHOWN / 2;
  return text.length > LONGEST_SHOWN ? `${text.slice(0, half)}…${text.slice(-half)}` : text;
}

/** A hint that shows the line with this part of it in quotes. */
export function quoteHint(lines: Lines, { start, end }: Extent): string {
  const before = lines.text.slice(Math.max(lines.startOfLine(start), start - LONGEST_SHOWN), start);
  const after = lines.text.slice(end, Math.max(end, Math.min(lines.endOfLine(end), end + LONGEST_SHOWN)));
  const text = lines.text
    .slice(start, end)
    .split('\n')
    .map((line) => line.trim());
  return `put the text in quotes: ${shortened((before + inQuotes(text.join(' ')) + after).trim())}`;
}

/** Where a value that runs to the end of its line stops: before a comment that is plainly one. */
export function endOfValue(lines: Lines, start: number): number {
  const line = lines.text.slice(start, lines.endOfLine(start));
  const comment = line.search(/\s#(?:\s|$)/);
  return start + (comment === -1 ? line : line.slice(0, comment)).trimEnd().length;
}

/** In `{ text: Gain {coin} now, cost: 1 }`, the unquoted value around an offset, if markup in it is the trouble. */
export function bracketedTextAt(lines: Lines, offset: number): Extent | undefined {
  const from = Math.max(lines.startOfLine(offset), offset - LONGEST_SHOWN);
  const line = lines.text.slice(from, Math.min(lines.endOfLine(offset), offset + LONGEST_SHOWN));
  const colon = line.lastIndexOf(': ', offset - from);
  const value = /^[^"'].*?(?=, *[\w-]+: | *\}[,\] ]*(?:#.*)?$)/.exec(line.slice(colon + 2))?.[0];
  if (colon === -1 || !line.slice(0, colon).includes('{') || !value || !/\{[\w-]+\}|\[\[/.test(value)) return undefined;
  return { start: from + colon + 2, end: from + colon + 2 + value.length };
}

/** In `{ color: #d6452f, copies: 2 }`, the colour that turns the rest of an offset's line into a comment. */
export function bareColorNear(lines: Lines, offset: number): Extent | undefined {
  const from = lines.startOfLine(offset);
  const found = /(?<=[:,[] )#[\da-f]{3,8}(?= *[,}\]])/i.exec(lines.text.slice(from, lines.endOfLine(offset)));
  return found ? { start: from + found.index, end: from + found.index + found[0].length } : undefined;
}
