/** A workbook as its file holds it, in the terms that XLSX and ODS share. */
import type { Cell } from '../sheet/grid.ts';

export interface Workbook {
  readonly sheets: readonly SheetEntry[];
}

export interface SheetEntry {
  readonly name: string;
  readonly isHidden: boolean;
  read(): StoredSheet;
  /** Never fails: a sheet that is not wanted must not end the run, however large or broken it is. */
  mayHoldValues(): boolean;
}

export interface StoredSheet {
  /** From the top. */
  readonly rows: Iterable<StoredRow>;
  readonly merges: readonly Merge[];
  readonly hiddenColumns: ReadonlySet<number>;
}

export interface StoredRow {
  readonly line: number;
  /** From the left. */
  readonly cells: readonly StoredCell[];
  readonly isHidden: boolean;
}

export interface StoredCell extends Cell {
  /** All of it is struck out. */
  readonly isStruck?: boolean;
}

export interface Merge {
  readonly line: number;
  readonly column: number;
  readonly lastLine: number;
  readonly lastColumn: number;
}
