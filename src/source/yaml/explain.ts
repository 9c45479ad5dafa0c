import type { Problems } from '../../diagnostics/problems.ts';
import { counted } from '../../diagnostics/wording.ts';
import type { Lines } from '../lines.ts';
import type { YamlFailure } from './parse.ts';
import { bareColorNear, bracketedTextAt, endOfValue, inQuotes, quoteHint, shortened } from './quote.ts';
import { endsLine, isDash, keyAt, scalarAt, skipComments, skipSpaces } from './scan.ts';
import { type Extent, type Syntax, textScalar } from './syntax.ts';

const ODD_INDENT = /^ *[\t\u00a0]/;
const LIKE_A_KEY = /^[\w-]+:(?:\s|$)/;
const MISSING_SPACE = /^(?:[\w-]+:|-)(?=[^ \t])/;
/** Brackets that hold a list or fields, as opposed to `{coin}` or `[[Intern]]`. */
const LIKE_A_COLLECTION = /^(?:\{\s*(?:$|["']|[\w-]+:)|\[(?!\[)[^\]]*(?:\],?\s*)?$|\[\s*[{"'])/;
/** As opposed to text such as `!Boom`. */
const LIKE_A_TAG = /^!(?:![a-z]|<|\S+ +[{["'])/;
const CHARACTERS_ABOVE = 2_000;
const DASH_MARGIN = /^ *(?=- )/;
const KEY_MARGIN = /^ *(?:- +)*(?=[^\s#][^:]*:(?:\s|$))/;
const WHOLE_FIELD = /^( *)[\w-]+: +[^\s#&|>]/;
const GENERAL_HINT = 'check the commas, quotes and brackets here; text that holds `,`, `: ` or brackets needs quotes';

/** Turns what the parser cannot read into a message that says what to type instead. */
export class Explainer {
  faults = 0;
  /** Whether part of the document is missing, so that checking the rest would report false faults. */
  isBeyondRepair = false;

  constructor(
    private readonly lines: Lines,
    private readonly problems: Problems,
  ) {}

  /** Reports tabs or no-break spaces before the content at `at`, once for the whole file. */
  refusesIndentation(at: number): boolean {
    const { text } = this.lines;
    const start = this.lines.startOfLine(at);
    let odd = start;
    while (text[odd] === ' ') odd += 1;
    if (text[odd] !== '\t' && text[odd] !== '\u00a0') return false;
    const line = text.slice(start, this.lines.endOfLine(at));
    const mended = line.replace(/^\s+/, (white) => white.replaceAll('\t', '  ').replaceAll('\u00a0', ' '));
    const others =
      text
        .slice(start)
        .split('\n')
        .filter((later) => ODD_INDENT.test(later) && later.trim() !== '').length - 1;
    const what = text[odd] === '\t' ? 'a tab' : 'a no-break space';
    this.#giveUp();
    this.problems.error(
      'yaml-tab',
      this.lines.span(odd, 1),
      `this line is indented with ${what}, but YAML needs spaces`,
      {
        notes: others > 0 ? [`so ${others === 1 ? 'is' : 'are'} ${counted(others, 'more line')} below`] : undefined,
        hint: `indent with spaces: \`${shortened(mended)}\``,
      },
    );
    return true;
  }

  strayLine(at: number): undefined {
    if (this.refusesIndentation(at) || this.#refusesForeignLine(at)) return;
    const line = this.#restOfLine(at);
    if (/^-[^\s-]/.test(line)) return this.#missingSpace(at);
    const { offset, column } = misaligned(this.lines, at);
    const hint =
      column === undefined
        ? 'start the fields of a row in one column, and the dashes of a list in one column'
        : `indent it by ${counted(column, 'space')}: \`${' '.repeat(column)}${shortened(this.#restOfLine(offset))}\``;
    this.#syntax(offset, 'this line does not line up with the lines above it', hint);
  }

  tooManyFaults(at: number): void {
    this.#giveUp();
    this.problems.note('yaml-syntax', this.lines.span(at), 'the rest of this file is not read, after so many faults', {
      hint: 'mend those above, and check again',
    });
  }

  secondDocument(at: number): undefined {
    this.#syntax(at, 'a second YAML document starts here', 'remove this line, or move what follows it to another file');
  }

  /** Reports a first line that starts neither a list nor fields, if the line shows why. */
  firstLine(start: number): void {
    if (this.#refusesForeignLine(start) || !MISSING_SPACE.test(this.#restOfLine(start))) return;
    if (!this.lines.text.startsWith('---', start)) this.#missingSpace(start);
  }

  /** Reports an entry that could not be read. Where only quotes are lacking, gives its value as it was meant. */
  entry(entry: Extent, kind: 'list' | 'map', parsed: Syntax | YamlFailure): Syntax | undefined {
    const { text } = this.lines;
    const key = kind === 'map' ? keyAt(text, entry.start) : undefined;
    if (kind === 'map' && !key) return this.#keyless(entry.start);
    if (parsed.kind !== 'failure') return this.strayLine(entry.start);
    const start = skipComments(text, key ? skipSpaces(text, key.end) + 1 : entry.start + 1);
    const next = skipComments(text, this.lines.endOfLine(start));
    const isOneLine = next >= entry.end;
    if (!isOneLine && this.refusesIndentation(next)) return undefined;
    if (start >= entry.end) return this.failure(parsed);
    const scalar = scalarAt(text, start, false);
    if (!isOneLine && scalar && endsLine(text, scalar.end)) return this.#runOn(start, next, entry.end);
    const value = { start: this.#afterAnchor(start), end: endOfValue(this.lines, start) };
    const typed = text.slice(value.start, value.end);
    if (parsed.code === 'TAG' && (!isOneLine || parsed.offset > value.start || LIKE_A_TAG.test(typed)))
      return this.failure(parsed);
    if (LIKE_A_COLLECTION.test(typed) || /^(?:[|>][-+\d]*$|&[\w-]+$)/.test(typed)) return this.failure(parsed);
    if (/^["']/.test(typed) && (!scalar || !isOneLine)) return this.#badQuotes(value, parsed);
    this.#quotesNeeded(value);
    if (!isOneLine) return this.#giveUp();
    this.faults += 1;
    return textScalar(typed, value.start, value.end);
  }

  /** Text may start with `&` too, so only a name that an alias below asks for counts as an anchor. */
  #afterAnchor(start: number): number {
    const [whole = '', anchor] = /^&([\w-]+) +(?=[^\s#])/.exec(this.#restOfLine(start)) ?? [];
    return anchor && this.lines.text.includes(`*${anchor}`, start) ? start + whole.length : start;
  }

  #quotesNeeded(value: Extent): void {
    const startsWell = scalarAt(this.lines.text, value.start, false) !== undefined;
    const first = this.lines.text.charAt(value.start);
    const opener = first === '`' ? 'a backtick' : `\`${first}\``;
    const fault = startsWell && !/["']/.test(first) ? 'holds a colon' : `starts with ${opener}`;
    const span = this.lines.span(value.start, value.end - value.start);
    const hint = quoteHint(this.lines, value);
    this.problems.error('yaml-quotes-needed', span, `text that ${fault} needs quotes in YAML`, { hint });
  }

  #refusesForeignLine(at: number): boolean {
    const start = this.lines.text.slice(at, at + 3);
    if (start === '```')
      this.#syntax(at, 'this is a Markdown fence, not part of the data', 'delete the lines that start with backticks');
    else if (/^\/[/*]/.test(start))
      this.#syntax(at, 'a comment cannot start with a slash here', 'delete it, or start it with `#`');
    return /^(?:```|\/[/*])/.test(start);
  }

  #keyless(at: number): undefined {
    if (this.#refusesForeignLine(at)) return;
    const line = this.#restOfLine(at);
    if (isDash(line, 0)) return this.strayLine(at);
    if (MISSING_SPACE.test(line)) return this.#missingSpace(at);
    const hint = 'write it as `field: value`; if it carries on the text above, indent it further';
    this.#syntax(at, 'this line has no field name and colon', hint);
  }

  /** A whole value is followed by lines indented under it. */
  #runOn(start: number, next: number, end: number): undefined {
    const { text } = this.lines;
    if (isDash(text, start - 2) && /^[\w-]+:[^ \t]/.test(this.#restOfLine(start))) return this.#missingSpace(start);
    let at = next;
    while (at < end && !/:(?:\s|$)/.test(this.#restOfLine(at))) at = skipComments(text, this.lines.endOfLine(at));
    if (at >= end) return this.strayLine(next);
    if (LIKE_A_KEY.test(this.#restOfLine(at)) || isDash(text, at)) return this.strayLine(at);
    this.#giveUp();
    this.problems.error('yaml-quotes-needed', this.lines.span(at), 'text that holds a colon needs quotes in YAML', {
      hint: quoteHint(this.lines, { start, end: start + text.slice(start, end).trimEnd().length }),
    });
  }

  #badQuotes(value: Extent, failure: YamlFailure): undefined {
    const typed = this.lines.text.slice(value.start, value.end);
    const before = this.lines.text.slice(this.lines.startOfLine(value.start), value.start).trimStart();
    if (failure.code === 'BAD_DQ_ESCAPE') {
      const hint = `use single quotes: ${shortened(before + inQuotes(typed.slice(1, -1)))}`;
      return this.#syntax(failure.offset, 'a backslash has a special meaning between double quotes', hint);
    }
    if (failure.code !== 'MISSING_CHAR') return this.failure(failure);
    const hint = `close it: ${shortened(before + inQuotes(typed.slice(1)))}`;
    this.#syntax(value.start, 'this quote is never closed', hint);
  }

  #missingSpace(at: number): undefined {
    const line = this.#restOfLine(at);
    const mended = line.replace(/^(-|[\w-]+:)\u00a0?/, '$1 ');
    const mark = line.startsWith('-') ? 'dash' : 'colon';
    this.#syntax(
      at,
      `${line.includes('\u00a0') ? 'an ordinary space, not a no-break one,' : 'a space'} must follow the ${mark}`,
      `write it as: ${shortened(mended)}`,
    );
  }

  /** Reports a failure that no one line accounts for. */
  failure({ code, message, offset }: YamlFailure): undefined {
    if (code === 'MULTIPLE_DOCS') return this.secondDocument(offset);
    if (code === 'TAG') return this.#tag(offset);
    if (code === 'NO_BREAK_SPACE' && this.refusesIndentation(offset)) return;
    const last = this.lines.text.slice(0, offset).trimEnd().length;
    const bracketed = bracketedTextAt(this.lines, offset);
    if (bracketed) return this.#unquoted(bracketed, 'between braces, text that holds brackets needs quotes');
    const color = bareColorNear(this.lines, last);
    if (color) return this.#unquoted(color, '`#` starts a comment, so a colour needs quotes');
    const unclosed = /end with a ([\]}])$/.exec(message)?.[1];
    const plain = message
      .replace(/^Unexpected \S+ token in YAML \w+: "(.*)"$/, '`$1` is out of place')
      .replace(/flow[- ](?:map|seq(?:uence)?|collection)/gi, 'bracketed')
      .replace(/^./, (first) => first.toLowerCase());
    if (unclosed) return this.#syntax(last, `a closing \`${unclosed}\` is missing`, GENERAL_HINT);
    this.#syntax(Math.min(offset, this.lines.text.length), `cannot read this: ${shortened(plain)}`, GENERAL_HINT);
  }

  #tag(at: number): undefined {
    const [tag = '!'] = /^!<\S*>|^[^\s,\]}]+/.exec(this.#restOfLine(at)) ?? [];
    this.#giveUp();
    this.problems.error(
      'yaml-syntax',
      this.lines.span(at, tag.length),
      `the tag \`${shortened(tag)}\` cannot be read here`,
      {
        hint: tag.endsWith('binary')
          ? 'save the picture as a file, and write its path here'
          : 'remove it; if the `!` is part of the text, put the text in quotes',
      },
    );
  }

  #unquoted(value: Extent, message: string): undefined {
    this.#giveUp();
    const span = this.lines.span(value.start, value.end - value.start);
    this.problems.error('yaml-quotes-needed', span, message, { hint: quoteHint(this.lines, value) });
  }

  #restOfLine(at: number): string {
    return this.lines.text.slice(at, this.lines.endOfLine(at));
  }

  #syntax(at: number, message: string, hint: string): undefined {
    this.#giveUp();
    this.problems.error('yaml-syntax', this.lines.span(at), message, { hint });
  }

  #giveUp(): undefined {
    this.faults += 1;
    this.isBeyondRepair = true;
  }
}

/** Where the line at `at` lines up with no block: which line is likeliest wrong, and the column that it should start in. */
function misaligned(lines: Lines, at: number): { offset: number; column?: number } {
  const start = lines.startOfLine(at);
  const column = at - start;
  const above = lines.text.slice(Math.max(0, start - CHARACTERS_ABOVE), start).split('\n');
  const margin = isDash(lines.text, at) ? DASH_MARGIN : KEY_MARGIN;
  const marginOf = (line = ''): number | undefined => margin.exec(line)?.[0].length;

  // One field that has slipped to the left ends its block, and so strands the sound line below it.
  const slipped = WHOLE_FIELD.exec(above.at(-2) ?? '')?.[1]?.length;
  if (slipped !== undefined && slipped < column && margin === KEY_MARGIN && marginOf(above.at(-3)) === column) {
    return { offset: lines.startOfLine(start - 1) + slipped, column };
  }
  const others = above.flatMap((line) => marginOf(line) ?? []).filter((other) => other !== column);
  const [nearest] = others.reverse().sort((a, b) => Math.abs(a - column) - Math.abs(b - column));
  return { offset: at, column: nearest };
}
