/** One field of a CSV text. `start` to `end` includes its quotes. */
export interface CsvField {
  readonly text: string;
  readonly start: number;
  readonly end: number;
  readonly quoting: 'none' | 'closed' | 'unclosed';
}

export interface CsvRecord {
  /** From 1. A line break inside quotes does not count, so this is the spreadsheet's row. */
  readonly line: number;
  readonly fields: readonly CsvField[];
  readonly start: number;
  readonly end: number;
  /** After the line break. */
  readonly next: number;
}

export const SEPARATOR_LINE = /^"?sep=(.)"?[,;\t ]*(?:\r\n|\r|\n|$)/i;
const QUOTED_WORDS = /(?<= )"[^"\s][^"\r\n]{0,1000}"(?![\p{L}\p{N}])/uy;

/** The records of a text. One with more than `mostFields` fields keeps only the first filled one of the rest. */
export function* csvRecords(text: string, delimiter: string, mostFields: number): Generator<CsvRecord> {
  let at = SEPARATOR_LINE.exec(text)?.[0].length ?? 0;
  for (let line = at === 0 ? 1 : 2; at < text.length; line++) {
    const start = at;
    const fields: CsvField[] = [];
    do {
      const field = quotedField(text, at, delimiter) ?? bareField(text, at, delimiter);
      if (fields.length < mostFields || (fields.length === mostFields && field.text.trim() !== '')) fields.push(field);
      at = field.end + 1;
    } while (text[at - 1] === delimiter);
    const end = at - 1;
    if (text[end] === '\r' && text[at] === '\n') at += 1;
    yield { line, fields, start, end, next: Math.min(at, text.length) };
  }
}

function endsField(character: string | undefined, delimiter: string): boolean {
  return character === undefined || character === delimiter || character === '\n' || character === '\r';
}

function bareField(text: string, start: number, delimiter: string): CsvField {
  let end = start;
  while (!endsField(text[end], delimiter)) end += 1;
  return { text: text.slice(start, end), start, end, quoting: 'none' };
}

function quotedField(text: string, start: number, delimiter: string): CsvField | undefined {
  let open = start;
  while (text[open] === ' ') open += 1;
  if (text[open] !== '"') return undefined;
  let close = text.indexOf('"', open + 1);
  while (close !== -1 && text[close + 1] === '"') close = text.indexOf('"', close + 2);
  if (close === -1) return { text: text.slice(open), start, end: text.length, quoting: 'unclosed' };
  let end = close + 1;
  while (text[end] === ' ') end += 1;
  const inner = text.slice(open + 1, close);
  if (endsField(text[end], delimiter)) return { text: inner.replaceAll('""', '"'), start, end, quoting: 'closed' };
  // A quote that closes on a later line, or right after a delimiter, opens another cell.
  const opensAnother = /[\r\n]/.test(inner) || (inner.trimEnd().endsWith(delimiter) && end === close + 1);
  if (opensAnother) return { ...bareField(text, start, delimiter), quoting: 'unclosed' };
  // `"Hi, you" she said` was typed by hand: it means its quotes, and no delimiter between them ends it.
  while (!endsField(text[end], delimiter)) {
    QUOTED_WORDS.lastIndex = end;
    end += QUOTED_WORDS.exec(text)?.[0].length ?? 1;
  }
  return { text: text.slice(start, end), start, end, quoting: 'none' };
}
