import type { Problems } from '../../diagnostics/problems.ts';
import type { Lines } from '../lines.ts';
import { Budget, checkDepth } from './budget.ts';
import { FlowParser } from './flow.ts';
import { parseFully } from './full.ts';
import { Mender } from './mend.ts';
import {
  blockScalarAt,
  endsLine,
  foldedScalar,
  isDash,
  isWhite,
  keyAt,
  skipComments,
  skipSpaces,
  startOfNextLine,
} from './scan.ts';
import { type PairSyntax, plainScalar, type Syntax } from './syntax.ts';

const ANCHOR = /&([\w-]+)(?=\s|$)/y;
const MOST_FAULTS = 1_000;
/** The indentation at the end of the document, which closes every block. */
const END = -1;

/**
 * Reads a document's outline, and its everyday values, several times faster than the `yaml` package. An entry
 * that it does not know is cut out by its indentation and handed to the package, so a fault spoils only that entry.
 */
export class BlockParser {
  readonly #text: string;
  readonly #lines: Lines;
  readonly #budget = new Budget();
  readonly #flow: FlowParser;
  readonly #mender: Mender;
  /** The next character to read, and its column from 0. */
  #at = 0;
  #indent = 0;
  #depth = 0;

  constructor(lines: Lines, problems: Problems) {
    this.#text = lines.text;
    this.#lines = lines;
    this.#flow = new FlowParser(lines.text, this.#budget);
    this.#mender = new Mender(lines, problems);
  }

  /** `undefined` after a fault, unless what was meant is plain enough to go on with. */
  document(): Syntax | undefined {
    const start = this.#skipPreamble();
    this.#nextLine(start);
    const [first, indent] = [this.#at, this.#indent];
    const root = indent === END ? plainScalar('', 0, 0) : (this.#block(END) ?? this.#wholeDocument(first));
    while (this.#indent !== END) {
      this.#mender.strayLine(this.#at);
      const resumes = (): boolean =>
        this.#indent === indent && isDash(this.#text, this.#at) === (root?.kind === 'list');
      do this.#nextLine(startOfNextLine(this.#text, this.#at));
      while (this.#indent !== END && !resumes());
      if (this.#indent !== END) this.#block(END);
    }
    if (this.#mender.faults > MOST_FAULTS) this.#mender.tooManyFaults(this.#at);
    else if (this.#isMarker(this.#at) && skipComments(this.#text, this.#at + 3) < this.#text.length) {
      this.#mender.secondDocument(this.#at);
    }
    return this.#mender.isBeyondRepair ? undefined : root;
  }

  #skipPreamble(): number {
    let at = skipComments(this.#text, 0);
    while (/^%(?:YAML|TAG) /.test(this.#text.slice(at, at + 6))) {
      at = skipComments(this.#text, startOfNextLine(this.#text, at));
    }
    return this.#isMarker(at) && this.#text[at] === '-' ? at + 3 : 0;
  }

  #isMarker(at: number): boolean {
    const text = this.#text;
    const startsLine = at === 0 || text[at - 1] === '\n';
    return startsLine && (text.startsWith('---', at) || text.startsWith('...', at)) && isWhite(text[at + 3]);
  }

  /** Moves to the next line with content. */
  #nextLine(from: number): void {
    const at = skipComments(this.#text, from);
    this.#at = at;
    const isOver = at >= this.#text.length || this.#isMarker(at) || this.#mender.faults > MOST_FAULTS;
    this.#indent = isOver ? END : at - this.#text.lastIndexOf('\n', at) - 1;
  }

  /** The node that starts at the cursor, inside a block indented by `outer`. */
  #block(outer: number): Syntax | undefined {
    const isList = isDash(this.#text, this.#at);
    if (!isList && !keyAt(this.#text, this.#at)) return this.#inline(this.#at, outer);
    checkDepth(++this.#depth, this.#at);
    const node = isList ? this.#list() : this.#map();
    this.#depth -= 1;
    return node;
  }

  #list(): Syntax {
    const [start, indent] = [this.#at, this.#indent];
    const items: Syntax[] = [];
    while (this.#reachesEntry(indent) && isDash(this.#text, this.#at)) {
      const dash = this.#at;
      const item = this.#value(dash + 1, indent, false);
      if (item) items.push(item);
      else {
        const list = this.#handOver(dash, indent, 'list');
        if (list?.kind === 'list') for (const parsed of list.items) items.push(parsed);
      }
    }
    return { kind: 'list', isFlow: false, items, start, end: items.at(-1)?.end ?? start };
  }

  #map(): Syntax {
    const [start, indent] = [this.#at, this.#indent];
    const pairs: PairSyntax[] = [];
    while (this.#reachesEntry(indent)) {
      const entry = this.#at;
      const key = keyAt(this.#text, entry);
      this.#budget.spend(1, entry);
      const value = key && this.#value(skipSpaces(this.#text, key.end) + 1, indent, true);
      if (key && value) pairs.push({ key, value });
      else {
        const map = this.#handOver(entry, indent, 'map');
        if (map?.kind === 'map') for (const pair of map.pairs) pairs.push(pair);
      }
    }
    return { kind: 'map', isFlow: false, pairs, start, end: pairs.at(-1)?.value?.end ?? start };
  }

  /** Whether the next line belongs to the block at `indent`. Lines that line up with no block are reported. */
  #reachesEntry(indent: number): boolean {
    if (this.#indent !== END && this.#mender.refusesIndentation(this.#at)) {
      this.#nextLine(this.#text.length);
    } else if (this.#indent > indent) {
      this.#mender.strayLine(this.#at);
      while (this.#indent > indent) this.#nextLine(startOfNextLine(this.#text, this.#at));
    }
    return this.#indent === indent;
  }

  /** What follows a dash or a key's colon. */
  #value(from: number, indent: number, afterKey: boolean): Syntax | undefined {
    const text = this.#text;
    let at = skipSpaces(text, from);
    ANCHOR.lastIndex = at;
    const anchor = text[at] === '&' ? ANCHOR.exec(text)?.[1] : undefined;
    const before = anchor === undefined ? from : ANCHOR.lastIndex;
    at = skipSpaces(text, before);
    let node: Syntax | undefined;
    if (endsLine(text, at)) {
      this.#budget.spend(1, at);
      this.#nextLine(at);
      const isNested = this.#indent > indent || (afterKey && this.#indent === indent && isDash(text, this.#at));
      node = isNested ? this.#block(indent) : plainScalar('', before, before);
    } else if (afterKey || anchor !== undefined) {
      node = this.#inline(at, indent);
    } else {
      [this.#at, this.#indent] = [at, indent + 1 + at - from];
      node = this.#block(indent);
    }
    return node && anchor !== undefined ? { ...node, anchor } : node;
  }

  #inline(at: number, indent: number): Syntax | undefined {
    const text = this.#text;
    const isBlockScalar = text[at] === '|' || text[at] === '>';
    const node = isBlockScalar ? blockScalarAt(text, at, indent) : this.#flow.node(at, this.#depth, false);
    if (!node || !endsLine(text, node.end)) return undefined;
    this.#nextLine(node.end);
    if (this.#indent <= indent) return node;
    const folded = indent === END ? undefined : foldedScalar(text, node, indent);
    if (folded) this.#nextLine(folded.end);
    return this.#indent > indent ? undefined : folded;
  }

  /** Parses the entry at `start` with the package, as a list or map of one. */
  #handOver(start: number, indent: number, kind: 'list' | 'map'): Syntax | undefined {
    const end = this.#endOfEntry(start, indent, kind);
    const piece = ' '.repeat(indent) + this.#text.slice(start, end);
    const parsed = parseFully(piece, start - indent, this.#depth - 1, this.#budget);
    const node = parsed.kind === kind ? parsed : this.#mender.entry({ start, end }, kind, parsed);
    this.#nextLine(end);
    return node;
  }

  #endOfEntry(start: number, indent: number, kind: 'list' | 'map'): number {
    const text = this.#text;
    const mayHoldList =
      kind === 'map' && !isDash(text, start) && text.slice(start, this.#lines.endOfLine(start)).includes(':');
    let line = startOfNextLine(text, start);
    for (; line < text.length; line = startOfNextLine(text, line)) {
      let at = line;
      while (text[at] === ' ') at += 1;
      if (at - line > indent || endsLine(text, at)) continue;
      const closesFlow = text[at] === ']' || text[at] === '}';
      if (at - line < indent || !(closesFlow || (mayHoldList && isDash(text, at)))) break;
    }
    return line;
  }

  #wholeDocument(start: number): Syntax | undefined {
    const parsed = parseFully(this.#text, 0, 0, this.#budget);
    this.#nextLine(this.#text.length);
    return parsed.kind === 'failure' ? this.#mender.document(start, parsed) : parsed;
  }
}
