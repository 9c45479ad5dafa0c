import type { Span } from '../diagnostics/diagnostic.ts';
import type { DataSource } from './node.ts';

/** What settles how a data file is read, where the file itself leaves room for doubt. */
export interface Reading {
  /** The header's row, counted from 1. Omitted: it is looked for. */
  readonly header?: number | 'none';
  /** For a text file that is not Unicode. */
  readonly encoding?: string;
  readonly columns?: readonly ColumnRule[];
  /** The fields that the game declares, in order. */
  readonly fields?: readonly string[];
  /** Whether the game's formulas or templates use a name, which shows that it is a header. */
  readonly isUsed?: (name: string) => boolean;
  /** Set where no game.yaml names the file, so that options stand for its keys: the one that gives `header`. */
  readonly headerOption?: string;
}

/** An entry of `columns:`. */
export interface ColumnRule {
  /** A header, or the letter of a column that has none. */
  readonly from: string;
  /** `null` leaves the column unread. */
  readonly to: string | null;
  /** Where it is typed. A rule with no place may match nothing. */
  readonly span?: Span;
}

/** How to give one of a reading's keys, as the start of a hint. */
export function toSet(
  { headerOption }: Reading,
  file: string,
  key: 'header' | 'encoding',
  value: string | number,
): string {
  if (headerOption === undefined) return toWrite(file, `${key}: ${value}`);
  return `add \`${key === 'header' ? headerOption : '--encoding'} ${value}\``;
}

/** How to have a column read under another name, or with `null` not at all, as the start of a hint. */
export function toRename(
  source: Pick<DataSource, 'file' | 'reading'> | undefined,
  from: string,
  to: string | null,
): string {
  const inFile = to === null ? `call it \`_${from}\`` : `call it \`${to}\``;
  if (!source?.reading || source.reading.headerOption !== undefined) return inFile;
  return `${inFile}, or ${toWrite(source.file, `columns: { ${inYaml(from)}: ${to} }`)}`;
}

function toWrite(file: string, setting: string): string {
  return `write \`items: { file: ${inYaml(file)}, ${setting} }\``;
}

function inYaml(text: string): string {
  return /^[\p{L}\p{N}_][\p{L}\p{M}\p{N}_ ./-]*$/u.test(text) ? text : JSON.stringify(text);
}

/** A column or key that starts with `_` is the designer's own, and is never read. */
export function isPrivate(key: string | number): boolean {
  return String(key).startsWith('_');
}
