import type { Span } from '../diagnostics/diagnostic.ts';
import type { Reading } from './reading.ts';

/** A value as read from YAML, JSON or a sheet, before anything is known of its meaning. */
export type SourceNode = SourceScalar | SourceList | SourceMap;

/** What a workbook's formatting adds to a cell. */
export interface CellLook {
  /** The text in pieces, where some of its words are bold or italic. A text field takes them as markup. */
  readonly runs?: readonly TextRun[];
  /** A number that is shown otherwise than it would print: `33%`, `1.50`, `1,000`. */
  readonly isFormatted?: boolean;
  /** Stored as text, so the spreadsheet has left it as it was typed. */
  readonly isText?: boolean;
  /** Stored as a date or a time: `2026-02-06` or `03:01`, however it is shown. */
  readonly date?: string;
}

export interface TextRun {
  readonly text: string;
  readonly isBold: boolean;
  readonly isItalic: boolean;
}

export interface SourceScalar {
  readonly kind: 'scalar';
  /** As typed, without its quotes: `1.10`, `+1`, `007`. Text fields take this. Empty when blank. */
  readonly text: string;
  /** What the format makes of it; `null` when blank. A cell is a number only where that is beyond doubt. */
  readonly value: string | number | boolean | null;
  /** From a sheet, where people write yes/no, `1,5` and enum values in any case. */
  readonly isCell: boolean;
  readonly look?: CellLook;
  readonly span: Span;
  /** The place of `text[offset]`, allowing for quotes and folded lines. In a sheet it is the cell. */
  spanAt(offset: number, length?: number): Span;
}

export interface SourceList {
  readonly kind: 'list';
  readonly items: readonly SourceNode[];
  readonly span: Span;
}

export interface SourceEntry {
  readonly key: string;
  /** In a sheet, the header cell. */
  readonly keySpan: Span;
  readonly value: SourceNode;
}

export interface SourceMap {
  readonly kind: 'map';
  /** In the order typed, with merge keys applied. No key appears twice. */
  readonly entries: readonly SourceEntry[];
  readonly span: Span;
}

/** A top-level field of a data file, at its header cell or first use. */
export interface Column {
  readonly key: string;
  readonly span: Span;
  /** A sheet's header, as typed. */
  readonly header?: string;
  /** A YAML or JSON key as typed, where that is not `key`. */
  readonly typedKey?: string;
  /** `columns:` gives it its name. */
  readonly isNamed?: boolean;
  /** It has no header, so it goes by its letter. */
  readonly isLettered?: boolean;
  /** A workbook hides it. */
  readonly isHidden?: boolean;
}

/** The rows of a data file. Columns such as `perks.1.price` have become nested values; keys are named by `fieldName`. */
export interface DataFile {
  readonly rows: readonly SourceMap[];
  /** In order, and without those that start with `_`. */
  readonly columns: readonly Column[];
  /** The text of each cell in the rows of a sheet that are neither its header nor data. */
  readonly passedOver?: readonly string[];
  /** A sheet has something in a column that is not read, such as one that starts with `_`. */
  readonly hasUnreadCells?: boolean;
  /** The rows are written in another shape, such as by column, so an edit cannot find them. */
  readonly isReshaped?: boolean;
}

/** A data file or a sheet of one, with all that is needed to read it again the same way. */
export interface DataSource {
  readonly file: string;
  readonly sheet?: string;
  readonly reading?: Reading;
  readonly isReshaped?: boolean;
}

/** Where a row is written, which is all that an edit needs in order to find it. */
export interface RowAddress extends DataSource {
  /** Keys and indexes from the file's root: `[3]` in a data file, `['components', 'staff', 'items', 3]` in game.yaml. */
  readonly path: readonly (string | number)[];
}
