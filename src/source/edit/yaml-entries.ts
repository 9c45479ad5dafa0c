import type { Lines } from '../lines.ts';
import { isWhite, skipComments, skipSpaces, startOfNextLine } from '../yaml/scan.ts';
import type { Extent, ListSyntax, MapSyntax, PairSyntax } from '../yaml/syntax.ts';
import { insertion, lineBreakNear, type Splice } from './splice.ts';

/** Entries to take out of a list or map, and the text of those to put in after an index (-1 for the front). */
export interface EntryChanges {
  readonly removed: ReadonlySet<number>;
  readonly inserted: ReadonlyMap<number, readonly string[]>;
}

/** The entries of a list or map as they stand in the text, each with its dash, key or anchor. */
export class Entries {
  readonly extents: readonly Extent[];

  /** `typed` is the text as it is in the file, where `lines` has lone carriage returns as line feeds. */
  constructor(
    private readonly lines: Lines,
    private readonly typed: string,
    private readonly collection: ListSyntax | MapSyntax,
  ) {
    const { text } = lines;
    const ends = collection.kind === 'list' ? collection.items.map(({ end }) => end) : collection.pairs.map(endOfPair);
    this.extents = ends.map((end, index) => {
      const previous = ends[index - 1];
      const from = previous === undefined ? collection.start : skipComments(text, previous);
      return { start: collection.isFlow ? skipComments(text, from + 1) : from, end };
    });
  }

  /** A line break and the indentation of what stands at an offset. */
  newLineAt(offset: number): string {
    const before = this.lines.text.slice(this.lines.startOfLine(offset), offset);
    return lineBreakNear(this.typed, offset) + before.replace(/[^\t]/g, ' ');
  }

  startsLine(offset: number): boolean {
    return skipSpaces(this.lines.text, this.lines.startOfLine(offset)) === offset;
  }

  /** The end of an entry's last line, and of any comment lines indented under it. */
  endOfBlock({ start, end }: Extent): number {
    const { text } = this.lines;
    const column = start - this.lines.startOfLine(start);
    let last = this.lines.endOfLine(end);
    for (;;) {
      const line = startOfNextLine(text, last);
      const first = skipSpaces(text, line);
      if (text[first] !== '#' || first - line <= column) return last;
      last = this.lines.endOfLine(first);
    }
  }

  /** At least one entry must stay or come. */
  splices({ removed, inserted }: EntryChanges): Splice[] {
    const { extents, collection } = this;
    const [first, last] = [extents[0], extents.at(-1)];
    const added = [-1, ...extents.keys()].flatMap((index) => inserted.get(index) ?? []);
    if (!first || !last) return added.length === 0 ? [] : [insertion(collection.start + 1, added.join(', '))];
    if (added.length === 0 && removed.size === 0) return [];
    const separator = this.#separator(last);
    if (removed.size === extents.length) return [{ start: first.start, end: last.end, text: added.join(separator) }];

    const lastKept = extents.findLast((_, index) => !removed.has(index)) ?? last;
    const splices: Splice[] = [];
    let waiting = inserted.get(-1) ?? [];
    let kept: Extent | undefined;
    for (const [index, extent] of extents.entries()) {
      const isTrailing = extent.start > lastKept.start;
      if (!removed.has(index)) {
        splices.push(insertion(extent.start, waiting.map((text) => text + separator).join('')));
        [kept, waiting] = [extent, []];
      } else if (collection.isFlow) {
        splices.push(this.#flowRemoval(extent, isTrailing ? lastKept : undefined));
      } else {
        splices.push(this.#blockRemoval(extent, kept === undefined, isTrailing));
      }
      // New entries follow the last one kept so far. Until there is one, they wait to go before the first.
      const texts = inserted.get(index) ?? [];
      if (!kept) waiting = [...waiting, ...texts];
      else if (texts.length > 0) {
        const end = collection.isFlow ? kept.end : this.endOfBlock(kept);
        splices.push(insertion(end, separator + texts.join(separator)));
      }
    }
    return splices;
  }

  #separator(last: Extent): string {
    if (this.collection.isFlow) return this.startsLine(last.start) ? `,${this.newLineAt(last.start)}` : ', ';
    const previous = this.extents.at(-2);
    const gap = previous ? this.lines.text.slice(previous.end, last.start) : '';
    const isSpaced = this.collection.kind === 'list' && /\n\r?\n/.test(gap);
    return (isSpaced ? lineBreakNear(this.typed, last.start) : '') + this.newLineAt(last.start);
  }

  /** `lastKept` is given for the entries after it, which take the comma before them along. */
  #flowRemoval({ start, end }: Extent, lastKept: Extent | undefined): Splice {
    const { text } = this.lines;
    if (lastKept && !/\s#/.test(this.#gapsAfter(lastKept))) return { start: lastKept.end, end, text: '' };
    const comma = skipComments(text, end);
    return { start, end: text[comma] === ',' ? this.#skipWhite(comma + 1) : end, text: '' };
  }

  #gapsAfter(kept: Extent): string {
    const next = this.extents[this.extents.indexOf(kept) + 1];
    return this.lines.text.slice(kept.end, next?.start);
  }

  /** A leading entry may share its line with a dash, so the next entry moves up into its place. */
  #blockRemoval(extent: Extent, isLeading: boolean, isTrailing: boolean): Splice {
    const { lines } = this;
    const end = this.endOfBlock(extent);
    if (isLeading) return { start: extent.start, end: this.#skipWhite(end), text: '' };
    const breakBefore = (offset: number): number => lines.endOfLine(lines.startOfLine(offset) - 1);
    const isEmptyLine = (offset: number): boolean => lines.startOfLine(offset) === lines.endOfLine(offset);
    const start = breakBefore(extent.start);
    const leavesGap = isEmptyLine(start) && (isTrailing || isEmptyLine(startOfNextLine(lines.text, end)));
    return { start: leavesGap ? breakBefore(start) : start, end, text: '' };
  }

  #skipWhite(from: number): number {
    let at = from;
    while (at < this.lines.text.length && isWhite(this.lines.text[at])) at += 1;
    return at;
  }
}

function endOfPair({ key, value }: PairSyntax): number {
  return (value ?? key).end;
}
