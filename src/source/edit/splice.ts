/** Puts `text` in place of the characters from `start` to `end`. */
export interface Splice {
  readonly start: number;
  readonly end: number;
  readonly text: string;
}

export function insertion(at: number, text: string): Splice {
  return { start: at, end: at, text };
}

/** The text from `from` to `to` with the splices made. Insertions at one place keep their order. */
export function spliced(text: string, splices: readonly Splice[], from = 0, to = text.length): string {
  const parts: string[] = [];
  let at = from;
  for (const splice of splices.toSorted((a, b) => a.start - b.start || a.end - b.end)) {
    parts.push(text.slice(at, Math.max(at, splice.start)), splice.text);
    at = Math.max(at, splice.end);
  }
  return parts.join('') + text.slice(at, Math.max(at, to));
}

/** The line break that a text uses around an offset. */
export function lineBreakNear(text: string, offset: number): string {
  const pattern = /\r\n?|\n/g;
  pattern.lastIndex = offset;
  return pattern.exec(text)?.[0] ?? /\r\n?|\n/.exec(text)?.[0] ?? '\n';
}
