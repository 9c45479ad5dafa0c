import { inQuotes } from '../yaml/quote.ts';
import { scalarAt } from '../yaml/scan.ts';
import { plainScalar } from '../yaml/syntax.ts';
import { type Draft, type DraftMap, type DraftScalar, isBlankDraft } from './draft.ts';

/** Plain to us, but something else to other YAML readers, or not safe at the start of a line. */
const RESERVED = /^(?:null|[-+]?\.inf|\.nan|<<|=|(?:---|\.\.\.).*)$|\p{Cc}|\p{Cs}|[\u2028\u2029\uFEFF]|^\s|\s$/iu;

/** Writes new values in the style of one file. */
export class YamlText {
  constructor(readonly isJson: boolean) {}

  /** `quote` is the first character of the value that this one replaces. */
  scalar({ text, value, keepsText }: DraftScalar, inFlow: boolean, quote = ''): string {
    if (keepsText && !this.isJson) return text;
    if (value === null) return inFlow ? 'null' : '';
    if (typeof value !== 'string') {
      const keepsSpelling = !this.isJson && typeof value === 'number' && plainScalar(text, 0, 0).value === value;
      return keepsSpelling ? text : JSON.stringify(value);
    }
    if (this.isJson || quote === '"') return JSON.stringify(text);
    if (quote === "'" && !/\p{Cc}|\p{Cs}/u.test(text)) return `'${text.replaceAll("'", "''")}'`;
    const plain = scalarAt(text, 0, inFlow);
    return plain?.value === text && plain.end === text.length && !RESERVED.test(text) ? text : inQuotes(text);
  }

  /** On one line. */
  inline(draft: Draft, inFlow: boolean): string {
    if (draft.kind === 'scalar') return this.scalar(draft, inFlow);
    if (draft.kind === 'map') {
      const pairs = given(draft).map(({ key, value }) => this.flowPair(key, value));
      return pairs.length === 0 ? '{}' : `{ ${pairs.join(', ')} }`;
    }
    const items = draft.items.map((item) => this.inline(item, true)).join(', ');
    // `[[Intern]]` would be taken for a reference that lacks its quotes.
    return items.startsWith('[') ? `[ ${items} ]` : `[${items}]`;
  }

  flowPair(key: string, value: Draft): string {
    return `${this.#key(key, true)}: ${this.inline(value, true)}`;
  }

  /** `newLine` is a line break and the key's indentation. A list of records gets a line for each. */
  blockPair(key: string, value: Draft, newLine: string): string {
    const name = this.#key(key, false);
    if (isBlankDraft(value)) return `${name}:`;
    if (value.kind !== 'list' || !value.items.some((item) => item.kind === 'map'))
      return `${name}: ${this.inline(value, false)}`;
    return `${name}:${value.items.map((item) => `${newLine}  - ${this.inline(item, true)}`).join('')}`;
  }

  /** A field to a line. `newLine` is a line break and the fields' indentation. */
  block(draft: Draft, newLine: string): string {
    if (draft.kind !== 'map' || given(draft).length === 0) return this.inline(draft, false);
    return given(draft)
      .map(({ key, value }) => this.blockPair(key, value, newLine))
      .join(newLine);
  }

  /** Between braces, a field to a line. */
  spread(draft: Draft, newLine: string, fieldLine: string): string {
    if (draft.kind !== 'map') return this.inline(draft, true);
    return `{${given(draft)
      .map(({ key, value }) => fieldLine + this.flowPair(key, value))
      .join(',')}${newLine}}`;
  }

  #key(key: string, inFlow: boolean): string {
    return this.scalar({ kind: 'scalar', text: key, value: key }, inFlow);
  }
}

function given({ entries }: DraftMap): DraftMap['entries'] {
  return entries.filter(({ value }) => !isBlankDraft(value));
}

const NARROWEST_FOLD = 60;

/** The header and lines of a `|` or `>` scalar for this text, if one can hold it plainly. */
export function blockScalarLines(text: string, style: string, width: number): string[] | undefined {
  const body = text.endsWith('\n') ? text.slice(0, -1) : text;
  if (body === '' || /^\s|\s$|\n[ \t]|[ \t]\n|[^\P{Cc}\n]|\p{Cs}/u.test(body)) return undefined;
  const header = style + (body === text ? '-' : '');
  const lines = body.split('\n');
  if (style === '|') return [header, ...lines];
  // In a folded scalar one blank line stands for each line break.
  const folded = lines.flatMap((line, index) => [
    ...(index > 0 ? [''] : []),
    ...wrapped(line, Math.max(width, NARROWEST_FOLD)),
  ]);
  return [header, ...folded];
}

function wrapped(paragraph: string, width: number): string[] {
  const lines: string[] = [];
  for (const word of paragraph === '' ? [] : paragraph.split(/(?<=\S) (?=\S)/)) {
    const last = lines.at(-1);
    if (last !== undefined && last.length + 1 + word.length <= width) lines[lines.length - 1] = `${last} ${word}`;
    else lines.push(word);
  }
  return lines;
}
