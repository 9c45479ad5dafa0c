import { posix } from 'node:path';
import type { Located, Span } from '../../diagnostics/diagnostic.ts';
import { LIMITS, reportLimit } from '../../diagnostics/limits.ts';
import type { Problems } from '../../diagnostics/problems.ts';
import { foreignFormat, formatOf } from '../../source/data-format.ts';
import type { Files } from '../../source/files.ts';
import type { SourceMap, SourceNode } from '../../source/node.ts';
import { readYaml } from '../../source/yaml.ts';
import { checkFormat } from '../game-file.ts';
import { readable } from '../names.ts';
import { asScalar, child, describeNode, entriesOf, isBlank, isFaulty, locatedAt, mapsOf, scalarAt } from '../nodes.ts';
import { DECK_SCHEMA } from '../schema/deck-schema.ts';
import { validated } from '../schema/validate.ts';
import { linesOfCsv } from './csv.ts';
import { type LineReading, readListLine } from './list-line.ts';

/** A card as a player wrote it down. */
export interface DeckLine {
  readonly readings: readonly LineReading[];
  readonly likeliest: LineReading;
  readonly span: Span;
  readonly copiesSpan?: Span;
}

/** A deck file of any format, before it meets its game. */
export interface DeckSource {
  readonly name: string;
  /** Where the list of cards starts: the place of a fault of the whole deck. */
  readonly span: Span;
  readonly game?: Located;
  readonly deck?: Located;
  readonly lines: readonly DeckLine[];
  readonly custom: readonly SourceMap[];
  /** Part of it could not be read, and that is reported. */
  readonly incomplete: boolean;
}

/** Reads a deck from YAML, JSON, CSV or TSV. A file of any other name is a pasted list. */
export function readDeck(files: Files, file: string, problems: Problems): DeckSource | undefined {
  const span = { file, line: 1, column: 1 };
  const { name, ext } = posix.parse(file);
  const errorsBefore = problems.errorCount;
  const format = ext.toLowerCase() === '.txt' ? undefined : formatOf(file);
  let parts: (Partial<DeckSource> & Pick<DeckSource, 'lines'>) | undefined;
  if (format === 'yaml') {
    const root = readYaml(files, file, undefined, problems);
    // A key given twice has been dropped, and with it a line of the deck.
    const isDamaged = problems.errorCount > errorsBefore;
    parts = root && checkFormat(root, problems) ? partsOfYaml(root, problems) : undefined;
    if (parts && isDamaged) parts = { ...parts, incomplete: true };
  } else if (format === 'workbook' || foreignFormat(file, new Uint8Array())?.hint.startsWith('open it')) {
    problems.error('data-format', span, 'a deck cannot be read from a workbook', { hint: 'save it as CSV' });
  } else {
    const text = files.text(file, undefined, problems);
    const lines =
      text === undefined
        ? undefined
        : format === 'csv'
          ? linesOfCsv(text, file, files, problems)
          : linesOfText(text, file);
    parts = lines && { lines };
  }
  if (!parts) return undefined;
  const beyond = parts.lines[LIMITS.rows.most] ?? parts.custom?.[LIMITS.rows.most];
  if (beyond) return reportLimit(problems, 'rows', beyond.span, 'this deck', 'list each card once, with its copies');
  const incomplete = parts.incomplete ?? problems.errorCount > errorsBefore;
  return {
    custom: [],
    ...parts,
    name: parts.name ?? readable(name),
    span: parts.span ?? parts.lines[0]?.span ?? span,
    incomplete,
  };
}

function linesOfText(text: string, file: string): DeckLine[] {
  const lines: DeckLine[] = [];
  for (const [index, line] of text.split(/\r\n?|\n/).entries()) {
    const read = line === '' || lines.length > LIMITS.rows.most ? undefined : readListLine(line);
    if (!read) continue;
    const column = line.length - line.trimStart().length + 1;
    lines.push({ ...read, span: { file, line: index + 1, column, length: line.trim().length } });
  }
  return lines;
}

function partsOfYaml(typed: SourceNode, problems: Problems): Partial<DeckSource> & Pick<DeckSource, 'lines'> {
  if (typed.kind === 'list' || isBlank(typed)) return { lines: linesOfNode(typed, problems) };
  const root = validated(typed, DECK_SCHEMA, problems);
  const cards = child(root, 'cards');
  const errorsBefore = problems.errorCount;
  const lines = cards ? linesOfNode(cards, problems) : [];
  const custom = child(root, 'custom');
  const lostKeys = entriesOf(root).length < entriesOf(typed).length;
  return {
    name: scalarAt(root, 'name')?.text,
    span: entriesOf(root).find(({ key }) => key === 'cards')?.keySpan,
    game: locatedAt(root, 'game'),
    deck: locatedAt(root, 'deck'),
    lines,
    custom: mapsOf(custom),
    incomplete: [root, cards, custom].some(isFaulty) || (lostKeys && !cards) || problems.errorCount > errorsBefore,
  };
}

function linesOfNode(node: SourceNode, problems: Problems): DeckLine[] {
  if (node.kind === 'map')
    return node.entries.map(({ key, keySpan, value }) => exactLine({ value: key, span: keySpan }, value));
  if (node.kind === 'list') return node.items.flatMap((item) => linesOfItem(item, problems));
  // A list pasted under `cards: |`.
  let offset = 0;
  return node.text.split('\n').flatMap((line) => {
    const read = readListLine(line);
    const start = offset;
    offset += line.length + 1;
    return read ? [{ ...read, span: node.spanAt(start, line.length) }] : [];
  });
}

function linesOfItem(item: SourceNode, problems: Problems): DeckLine[] {
  const name = locatedAt(item, 'name');
  if (!name) return linesOfNode(item, problems);
  const [copies, ...others] = entriesOf(item).filter(({ key }) => key !== 'name');
  const stray = copies && !['copies', 'qty', 'quantity', 'count'].includes(copies.key) ? copies : others[0];
  if (!stray) return [exactLine(name, copies?.value)];
  problems.error('key-unknown', stray.keySpan, `unknown key \`${stray.key}\``, {
    hint: 'an entry of `cards` has only `name` and `copies`; describe a home-made card under `custom`',
  });
  return [];
}

function exactLine({ value: name, span }: Located, copies: SourceNode | undefined): DeckLine {
  const reading = {
    name,
    copies: copies && !isBlank(copies) ? (asScalar(copies)?.text ?? describeNode(copies)) : undefined,
  };
  return { readings: [reading], likeliest: reading, span, copiesSpan: copies?.span };
}
