import type { Problems } from '../../diagnostics/problems.ts';
import { type Splice, spliced } from '../edit/splice.ts';
import type { Lines } from '../lines.ts';
import { Explainer } from './explain.ts';
import { checkDepth, parseSyntax, type YamlFailure } from './parse.ts';
import { endOfBrackets, endsLine, isDash, keyAt, scalarAt, skipComments, skipSpaces, startOfNextLine } from './scan.ts';
import type { Syntax } from './syntax.ts';

const PREAMBLE_LINE = /%|---(?=\s|$)/y;
const DOCUMENT_MARKER = /(?<=^|\n)(?:---|\.\.\.)(?=\s|$)/y;
const ANCHOR_OR_TAG = /(?:[&!][^\s,[\]{}]+[ \t]*){0,2}/y;
const MOST_FAULTS = 1_000;
/** The column at the end of the document, which closes every block. */
const END = -1;

/**
 * Reports every fault of a text that the `yaml` package refused. Where all that was meant is plain, as with missing
 * quotes, it gives the text as it was meant.
 */
export function searchFaults(lines: Lines, failure: YamlFailure, problems: Problems): Syntax | undefined {
  const explainer = new Explainer(lines, problems);
  const { patches, meant } = new FaultSearch(lines, explainer).run();
  if (explainer.isBeyondRepair) return undefined;
  const parsed = patches.length === 0 ? failure : parseSyntax(spliced(lines.text, patches), 0, meant);
  return parsed.kind === 'failure' ? explainer.failure(parsed) : parsed;
}

/**
 * After one fault the package misreads what follows, so its later errors are often false. This goes down the text by
 * its indentation, and has the package try each innermost entry alone.
 */
class FaultSearch {
  readonly #text: string;
  /** Changes that make the text sound. Each keeps its length, so no offset moves. */
  readonly patches: Splice[] = [];
  /** What the values that are patched over were meant to be, by offset. */
  readonly meant = new Map<number, Syntax>();
  /** The next character to look at, and its column from 0. */
  #at = 0;
  #column = 0;
  #hasOpenBracket = false;

  constructor(
    private readonly lines: Lines,
    private readonly explainer: Explainer,
  ) {
    this.#text = lines.text;
  }

  run(): this {
    const text = this.#text;
    let start = skipComments(text, 0);
    while (endOfMatch(PREAMBLE_LINE, text, start) > start) start = skipComments(text, startOfNextLine(text, start));
    this.#moveTo(start);
    if (!this.#startsBlock(start)) {
      this.explainer.firstLine(start);
      return this;
    }
    const [column, isList] = [this.#column, isDash(text, start)];
    while (this.#column !== END) {
      this.#block(1);
      if (this.#column !== END) this.explainer.strayLine(this.#at);
      while (this.#column !== END && (this.#column !== column || isDash(text, this.#at) !== isList)) this.#skipLine();
    }
    if (this.explainer.faults > MOST_FAULTS) this.explainer.tooManyFaults(this.#at);
    else if (skipComments(text, this.#at + '---'.length) < text.length) this.explainer.secondDocument(this.#at);
    return this;
  }

  #moveTo(from: number): void {
    const at = skipComments(this.#text, from);
    const isOver =
      at >= this.#text.length ||
      endOfMatch(DOCUMENT_MARKER, this.#text, at) > at ||
      this.explainer.faults > MOST_FAULTS;
    [this.#at, this.#column] = [at, isOver ? END : at - this.lines.startOfLine(at)];
  }

  #skipLine(): void {
    this.#moveTo(startOfNextLine(this.#text, this.#at));
  }

  #startsBlock(at: number): boolean {
    return isDash(this.#text, at) || keyAt(this.#text, at) !== undefined;
  }

  #block(depth: number): void {
    checkDepth(depth, this.#at);
    const text = this.#text;
    const column = this.#column;
    const kind = isDash(text, this.#at) ? 'list' : 'map';
    while (this.#reachesEntry(column) && (kind === 'map' || isDash(text, this.#at))) {
      const start = this.#at;
      const keyEnd = kind === 'list' ? start : keyAt(text, start)?.end;
      const value = keyEnd === undefined ? undefined : skipSpaces(text, skipSpaces(text, keyEnd) + 1);
      if (value === undefined || !this.#entersBlock(value, column, kind)) {
        this.#tryEntry(start, value, column, kind);
        continue;
      }
      // A tab between a dash and its first field can mean only a space.
      if (kind === 'list' && text.slice(start, value).includes('\t'))
        this.patches.push({ start, end: value, text: '-'.padEnd(value - start) });
      this.#block(depth + 1);
    }
  }

  /** Whether the next line belongs to the block at `column`. Lines that line up with no block are reported. */
  #reachesEntry(column: number): boolean {
    if (this.#column !== END && this.explainer.refusesIndentation(this.#at)) {
      this.#moveTo(this.#text.length);
    } else if (this.#column > column) {
      this.explainer.strayLine(this.#at);
      while (this.#column > column) this.#skipLine();
    }
    return this.#column === column;
  }

  /** Moves to the list or fields that a dash or a key introduces, if it does. */
  #entersBlock(value: number, column: number, kind: 'list' | 'map'): boolean {
    const text = this.#text;
    const afterMarks = endOfMatch(ANCHOR_OR_TAG, text, value);
    const isBelow = endsLine(text, afterMarks);
    this.#moveTo(isBelow ? afterMarks : value);
    const isInside = isBelow
      ? this.#column > column || (kind === 'map' && this.#column === column && isDash(text, this.#at))
      : kind === 'list';
    return isInside && this.#startsBlock(this.#at);
  }

  #tryEntry(start: number, value: number | undefined, column: number, kind: 'list' | 'map'): void {
    const text = this.#text;
    const content = value === undefined ? start : skipComments(text, endOfMatch(ANCHOR_OR_TAG, text, value));
    const isBracketed = text[content] === '[' || text[content] === '{';
    const end = this.#endOfEntry(start, column, kind, isBracketed);
    const scalar = value === undefined ? undefined : scalarAt(text, value, false);
    let next = end;
    if (!scalar || skipComments(text, scalar.end) < end) {
      const parsed = parseSyntax(' '.repeat(column) + text.slice(start, end), start - column);
      if (parsed.kind !== kind) {
        const brackets = isBracketed && content > start && content < end ? this.#bracketsAt(content, end) : undefined;
        const meant = brackets ?? this.explainer.entry({ start, end }, kind, parsed);
        if (meant) this.#replace(meant);
        next = brackets?.end ?? end;
      }
    }
    this.#moveTo(next);
  }

  #replace(value: Syntax): void {
    const { start, end } = value;
    this.meant.set(start, value);
    this.patches.push({ start, end, text: 'x'.padEnd(end - start) });
  }

  /** YAML wants the lines between brackets indented. Pasted JSON often is not, and can mean only one thing. */
  #bracketsAt(start: number, endOfEntry: number): Syntax | undefined {
    const text = this.#text;
    if (this.#hasOpenBracket) return undefined;
    const end = endOfBrackets(text, start);
    const parsed = endsLine(text, end) ? parseSyntax(text.slice(start, end), start) : undefined;
    if (parsed && parsed.kind !== 'failure') return parsed;
    // Looking far ahead in vain is done once, not for every row.
    this.#hasOpenBracket = end > endOfEntry;
    return undefined;
  }

  #endOfEntry(start: number, column: number, kind: 'list' | 'map', isBracketed: boolean): number {
    const text = this.#text;
    const mayHoldList =
      kind === 'map' && !isDash(text, start) && text.slice(start, this.lines.endOfLine(start)).includes(':');
    let line = startOfNextLine(text, start);
    for (; line < text.length; line = startOfNextLine(text, line)) {
      let at = line;
      while (text[at] === ' ') at += 1;
      if (at - line > column || endsLine(text, at)) continue;
      const closesFlow = isBracketed && (text[at] === ']' || text[at] === '}');
      if (at - line < column || !(closesFlow || (mayHoldList && isDash(text, at)))) break;
    }
    return line;
  }
}

function endOfMatch(sticky: RegExp, text: string, at: number): number {
  sticky.lastIndex = at;
  return sticky.test(text) ? sticky.lastIndex : at;
}
