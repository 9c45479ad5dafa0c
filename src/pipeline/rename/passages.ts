// A game's files as texts that can be rewritten: where a span lies in them, and how new words are spelt there.
import { Buffer } from 'node:buffer';
import type { Located, Span } from '../../diagnostics/diagnostic.ts';
import { groupBy } from '../../diagnostics/group-by.ts';
import { LIMITS } from '../../diagnostics/limits.ts';
import { Problems } from '../../diagnostics/problems.ts';
import type { PlacedText } from '../../formula/syntax.ts';
import { formatOf } from '../../source/data-format.ts';
import { type Splice, spliced } from '../../source/edit/splice.ts';
import { YamlText } from '../../source/edit/yaml-text.ts';
import { type Decoded, decode, encode } from '../../source/encoding.ts';
import type { Files } from '../../source/files.ts';
import { Lines } from '../../source/lines.ts';
import type { Reading } from '../../source/reading.ts';
import { guarded } from '../../source/sheet/cell.ts';
import { type CsvField, csvRecords } from '../../source/sheet/csv-records.ts';
import { delimiterOf } from '../../source/sheet/delimiter.ts';
import { YamlScalar } from '../../source/yaml/scalar.ts';
import type { ScalarSyntax, Syntax } from '../../source/yaml/syntax.ts';
import { parseDocument } from '../../source/yaml.ts';

/** One text as its reader gets it, with no quotes or escapes: a YAML scalar, a cell, or a whole file. */
export interface Passage extends PlacedText {
  readonly file: string;
  /** The splices of the file that make these splices of the text. */
  written(splices: readonly Splice[]): Splice[];
}

export interface PassagePart {
  readonly passage: Passage;
  readonly start: number;
  readonly end: number;
}

export function typedAt({ passage, start, end }: PassagePart): string {
  return passage.text.slice(start, end);
}

export function spanOfPlace({ passage, start, end }: PassagePart): Span {
  return passage.spanAt(start, end - start);
}

export function partOf({ passage, start }: PassagePart, offset: number, length: number): PassagePart {
  return { passage, start: start + offset, end: start + offset + length };
}

/** What a sticky pattern matches from the start of a place. */
export function matchAt(pattern: RegExp, { passage, start }: PassagePart): RegExpExecArray | null {
  pattern.lastIndex = start;
  return pattern.exec(passage.text);
}

interface Scalar extends Passage {
  readonly start: number;
  readonly end: number;
  offsetInFile(offset: number): number;
}

class TextFile {
  readonly decoded: Decoded;
  readonly whole: Passage;
  readonly #starts: readonly number[];
  readonly #regions = new Set<number>();
  #scalars: Scalar[] = [];
  readonly #rows = new Map<number, Passage[]>();

  constructor(
    readonly name: string,
    readonly bytes: Uint8Array,
    readonly reading: Reading | undefined,
  ) {
    this.decoded = decode(bytes, reading?.encoding);
    const { text } = this.decoded;
    const lines = new Lines(text, { file: name, line: 1, column: 1 });
    this.#starts = [0, ...Array.from(text.matchAll(/\r\n?|\n/g), (found) => found.index + found[0].length)];
    this.whole = { file: name, text, spanAt: (at, length) => lines.span(at, length), written: (own) => [...own] };
    if (isSheet(name, reading)) this.#readCells();
    else if (formatOf(name) === 'yaml' && !this.addYaml({ value: text, span: lines.origin })) {
      // In JSON Lines, each line is a document.
      for (const [index, value] of text.split(/\r\n?|\n/).entries())
        this.addYaml({ value, span: { file: name, line: index + 1, column: 1 } });
    }
  }

  /** Marks a stretch of the file as YAML. False if it cannot be read. */
  addYaml({ value, span }: Located): boolean {
    if (this.#regions.has(this.#offsetOf(span))) return true;
    const document = parseDocument(value, span, new Problems());
    if (!document) return false;
    this.#regions.add(this.#offsetOf(span));
    const visit = (node: Syntax | undefined, inFlow: boolean): void => {
      if (node?.kind === 'scalar' && node.text !== '') this.#scalars.push(this.#scalar(node, document.lines, inFlow));
      if (node?.kind === 'list') for (const item of node.items) visit(item, node.isFlow);
      if (node?.kind === 'map')
        for (const { key, value } of node.pairs) for (const part of [key, value]) visit(part, node.isFlow);
    };
    const [last, count] = [this.#scalars.at(-1), this.#scalars.length];
    visit(document.syntax, false);
    if (last && last.start > (this.#scalars[count]?.start ?? last.start))
      this.#scalars.sort((a, b) => a.start - b.start);
    return true;
  }

  cellsIn(line: number): readonly Passage[] {
    return this.#rows.get(line) ?? [];
  }

  /** From the span's start to the end of its passage. */
  placeOf(span: Span): PassagePart | undefined {
    if (this.#rows.size > 0) {
      const passage = this.cellsIn(span.line)[span.column - 1];
      return passage && { passage, start: 0, end: passage.text.length };
    }
    const offset = this.#offsetOf(span);
    const scalars = this.#scalars;
    const scalar = scalars[firstWhere(scalars.length, (index) => (scalars[index]?.end ?? 0) > offset)];
    if (!scalar || scalar.start > offset) return { passage: this.whole, start: offset, end: this.whole.text.length };
    const start = firstWhere(scalar.text.length, (index) => scalar.offsetInFile(index + 1) > offset);
    return { passage: scalar, start, end: scalar.text.length };
  }

  #offsetOf({ line, column }: Span): number {
    return (this.#starts[line - 1] ?? Number.POSITIVE_INFINITY) + column - 1;
  }

  #scalar(syntax: ScalarSyntax, lines: Lines, inFlow: boolean): Scalar {
    const { text } = syntax;
    const read = new YamlScalar(text, text, lines, syntax.start, syntax.end);
    const [start, end] = [this.#offsetOf(lines.span(syntax.start)), this.#offsetOf(lines.span(syntax.end))];
    const offsetInFile = (offset: number): number => this.#offsetOf(read.spanAt(offset));
    const source = this.decoded.text;
    const style = source.charAt(start);
    const escaped = (words: string): string =>
      style === '"' ? JSON.stringify(words).slice(1, -1) : style === "'" ? words.replaceAll("'", "''") : words;
    const written = (splices: readonly Splice[]): Splice[] => {
      const wanted = spliced(text, splices);
      const spelt = new YamlText(this.name.endsWith('.json')).scalar(
        { kind: 'scalar', text: wanted, value: wanted },
        inFlow,
      );
      const needsQuotes = !/["'|>]/.test(style) && spelt !== wanted && !/^\d+$/.test(wanted);
      if (needsQuotes) return [{ start, end, text: spelt }];
      return splices.map((splice) => {
        const from = offsetInFile(splice.start);
        const old = source.slice(from, offsetInFile(splice.end)).trimEnd();
        return { start: from, end: from + old.length, text: withBreaksOf(old, escaped(splice.text)) };
      });
    };
    return {
      file: this.name,
      text,
      start,
      end,
      offsetInFile,
      written,
      spanAt: (at, length) => read.spanAt(at, length),
    };
  }

  #readCells(): void {
    const { text } = this.decoded;
    const delimiter = delimiterOf(text, this.name, this.reading);
    for (const { line, fields } of csvRecords(text, delimiter, LIMITS.columns.most)) {
      const cellOf = (field: CsvField, index: number): Passage => ({
        file: this.name,
        text: field.text,
        spanAt: () => ({ file: this.name, line, column: index + 1 }),
        written(splices) {
          const changed = spliced(field.text, splices);
          const safe =
            guarded(field.text) === field.text.trim()
              ? changed.replace(changed.trim(), () => guarded(changed))
              : changed;
          const isQuoted = field.quoting === 'closed' || safe.includes(delimiter) || /^\s*"/.test(safe);
          const [before = '', after = ''] =
            field.quoting === 'closed' ? text.slice(field.start, field.end).split(/".*"/s) : [];
          const spelt = isQuoted ? `${before}"${safe.replaceAll('"', '""')}"${after}` : safe;
          return [{ start: field.start, end: field.end, text: spelt }];
        },
      });
      this.#rows.set(line, fields.map(cellOf));
    }
  }
}

/** A deck's `.txt` is a list, and only a data file's is a sheet. */
function isSheet(name: string, reading: Reading | undefined): boolean {
  return formatOf(name) === 'csv' && (reading !== undefined || !/\.txt$/i.test(name));
}

function firstWhere(count: number, holds: (index: number) => boolean): number {
  let [low, high] = [0, count];
  while (low < high) {
    const middle = (low + high) >> 1;
    if (holds(middle)) high = middle;
    else low = middle + 1;
  }
  return low;
}

/** A name that was wrapped onto the next line stays wrapped, if the new one has as many words. */
export function withBreaksOf(old: string, words: string): string {
  const gaps = old.match(/[ \t]*[\r\n][\s>]*|\s+/g) ?? [];
  let index = 0;
  return words.replace(/ /g, () => {
    const gap = gaps[index++] ?? ' ';
    return /[\r\n]/.test(gap) ? gap : ' ';
  });
}

/** The files of a game and its expansions, as one run has read them. */
export class Passages {
  readonly #open = new Map<string, TextFile | undefined>();
  readonly #readings = new Map<string, Reading>();
  readonly #cells = new Map<string, Passage>();
  /** A cell's span says nothing of where in the cell, so the spans that are handed out are remembered. */
  readonly #known = new WeakMap<Span, PassagePart>();
  #files?: Files;

  /** Files that are not open yet are read from here. */
  readFrom(files: Files): void {
    this.#files = files;
  }

  declare(name: string, reading: Reading = {}): void {
    this.#readings.set(name, reading);
  }

  readingOf(name: string): Reading | undefined {
    return this.#readings.get(name);
  }

  file(name: string): TextFile | undefined {
    if (!this.#open.has(name)) {
      const bytes = formatOf(name) === 'workbook' ? undefined : this.#files?.bytes(name, undefined, new Problems());
      this.#open.set(name, bytes && new TextFile(name, bytes, this.#readings.get(name)));
    }
    return this.#open.get(name);
  }

  /** Where a span starts. Nothing for one that names only a cell. */
  at(span: Span): PassagePart | undefined {
    const known = this.#known.get(span);
    if (known) return known;
    return isSheet(span.file, this.#readings.get(span.file)) ? undefined : this.file(span.file)?.placeOf(span);
  }

  /** The scalar or cell that is typed at a span, without the space around it. `text` is what was read there. */
  scalar(span: Span, text: string): PassagePart | undefined {
    const place =
      formatOf(span.file) === 'workbook' ? this.#inWorkbook(span, text) : this.file(span.file)?.placeOf(span);
    if (!place || place.passage === this.file(span.file)?.whole) return undefined;
    const typed = place.passage.text;
    // A cell may start with the apostrophe that keeps a spreadsheet from running it.
    const start = typed.length - typed.trimStart().length + Number(typed.trim() === `'${text}`);
    return { passage: place.passage, start, end: typed.trimEnd().length };
  }

  /** A place as a text whose spans lead back to it, even within a cell. */
  placed(place: PassagePart): PlacedText {
    return {
      text: typedAt(place),
      spanAt: (offset, length) => {
        const span = { ...place.passage.spanAt(place.start + offset), length };
        this.#known.set(span, { ...place, start: place.start + offset });
        return span;
      },
    };
  }

  #inWorkbook(span: Span, text: string): PassagePart {
    const key = JSON.stringify([span.file, span.sheet, span.line, span.column]);
    const passage = this.#cells.get(key) ?? { file: span.file, text, spanAt: () => span, written: () => [] };
    this.#cells.set(key, passage);
    return { passage, start: 0, end: passage.text.length };
  }

  /** The file's bytes with new words at these places, or why it cannot have them. */
  rewritten(name: string, edits: readonly (PassagePart & { readonly text: string })[]): Uint8Array | string {
    const file = this.file(name);
    if (!file) return 'cannot be read';
    const { decoded, bytes, reading } = file;
    if (Buffer.compare(encode(decoded), bytes) !== 0) return 'holds bytes that are not text, which an edit would lose';
    const splices = [...groupBy(edits, ({ passage }) => passage)].flatMap(([passage, own]) => passage.written(own));
    const text = spliced(decoded.text, splices);
    const after = encode({ ...decoded, text });
    const isWhole = decode(after, reading?.encoding).text === text;
    return isWhole ? after : `is saved as ${decoded.encoding}, which lacks a character of the new name`;
  }
}
