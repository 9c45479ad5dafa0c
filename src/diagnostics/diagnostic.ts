import type { DiagnosticCode } from './codes/index.ts';

export type Severity = 'error' | 'warning' | 'note';

/** A place in a file. Lines and columns start at 1; in a spreadsheet they are its row and column. */
export interface Span {
  readonly file: string;
  /** In a workbook of several sheets, which one. */
  readonly sheet?: string;
  readonly line: number;
  readonly column: number;
  /** How many characters to underline. */
  readonly length?: number;
}

/** Something a person typed, and where. */
export interface Located<T = string> {
  readonly value: T;
  readonly span: Span;
}

/** One problem. It has no place only when it is about the command line or the machine. */
export interface Diagnostic extends Partial<Span> {
  readonly code: DiagnosticCode;
  readonly severity: Severity;
  /** Short and lower-case, with names in backticks. */
  readonly message: string;
  /** Figures and other places that explain the message. */
  readonly notes?: readonly string[];
  /** How to mend it. */
  readonly hint?: string;
  readonly excerpt?: Excerpt;
  /** Where one fault recurs many times, its other occurrences. */
  readonly repeats?: readonly (Partial<Span> & { readonly message: string })[];
}

/** The source line of a diagnostic, for its code frame. A huge line is cut around the fault. */
export interface Excerpt {
  readonly text: string;
  /** The part of `text` at fault, counted from 0. */
  readonly start: number;
  readonly length: number;
  /** In a spreadsheet, the cell's name, such as `C5`. */
  readonly cell?: string;
}

/** The place of `text[offset]`, given that `text` starts at `start`. Exact for text that stands in its file as is. */
export function spanWithin(start: Span, text: string, offset: number, length?: number): Span {
  const before = text.slice(0, offset).split('\n');
  const column = (before.length === 1 ? start.column : 1) + (before.at(-1)?.length ?? 0);
  return { file: start.file, line: start.line + before.length - 1, column, length };
}

export function describeSpan(span: Span): string {
  return `${span.file}:${span.line}`;
}

/** The place of a text that is in no file. */
export const NOWHERE: Span = { file: '', line: 1, column: 1 };
