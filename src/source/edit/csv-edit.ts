import { LIMITS } from '../../diagnostics/limits.ts';
import { Problems } from '../../diagnostics/problems.ts';
import type { SourceMap } from '../node.ts';
import type { Reading } from '../reading.ts';
import { cellFromText, guarded } from '../sheet/cell.ts';
import { csvGrid } from '../sheet/csv.ts';
import { type CsvRecord, csvRecords } from '../sheet/csv-records.ts';
import { delimiterOf } from '../sheet/delimiter.ts';
import { dataOfGrid, type SheetData } from '../sheet/table.ts';
import { asInSheet, isSameInSheet, SheetLayout } from './csv-layout.ts';
import type { Draft, DraftScalar } from './draft.ts';
import { planList, plannedRows, type RowEdit, reportUnsafe } from './row-edit.ts';
import { insertion, lineBreakNear, type Splice, spliced } from './splice.ts';

/** Edits the rows of a CSV or TSV text, and reads the result back to prove that nothing else changed. */
export function editCsv(
  text: string,
  file: string,
  edits: readonly RowEdit[],
  problems: Problems,
  reading: Reading,
): string | undefined {
  const start = { file, line: 1, column: 1 };
  const faults = new Problems();
  const data = sheetOf(text, file, faults, reading);
  if (!data) {
    for (const diagnostic of faults.list) problems.add(diagnostic);
    return undefined;
  }
  if (!data.header && data.rows.length === 0) {
    return problems.error('edit-unsafe', start, `\`${file}\` has no header row`, {
      hint: 'start it with a line such as `name,text`',
    });
  }
  const plan = planList(data.rows, edits, { span: start, indexOf: (step) => step }, problems);
  if (!plan) return undefined;

  const writer = new CsvWriter(
    text,
    delimiterOf(text, file, reading),
    data.header?.line ?? data.rows[0]?.span.line ?? 1,
  );
  const layout = new SheetLayout(data.fields, data.header ? writer.header.fields.length : writer.width);
  const cellsOf = (index: number, row: Draft): Map<number, DraftScalar> => layout.changedCells(data.rows[index], row);
  const recordOf = (index: number): CsvRecord => writer.record(data.rows[index]?.span.line);
  const added = plan.added.map((row) => cellsOf(-1, row));
  const rowSplices = [
    ...[...plan.changed].flatMap(([index, row]) =>
      plan.removed.has(index) ? [] : writer.cells(recordOf(index), cellsOf(index, row)),
    ),
    ...[...plan.copies].flatMap(([index, rows]) =>
      rows.map((row) => writer.copy(recordOf(index), cellsOf(index, row))),
    ),
    ...[...plan.removed].map((index) => writer.removal(recordOf(index))),
    ...added.map((cells) => writer.addition(recordOf(data.rows.length - 1), cells, layout.width)),
  ];
  const [newHeader] = layout.newHeaders.values();
  if (newHeader && !data.header) {
    return problems.error(
      'edit-unsafe',
      start,
      `\`${file}\` has no header row, so it cannot get a column \`${newHeader.text}\``,
      {
        hint: 'give it a header row, or add the column in a spreadsheet and name it under `columns`',
      },
    );
  }
  const whole = spliced(text, [...writer.cells(writer.header, layout.newHeaders), ...rowSplices]);
  // A row that is removed from the very top leaves its line break behind.
  const edited = /^[\r\n]/.test(text) ? whole : whole.replace(/^(?:\r\n?|\n)/, '');
  const reread = sheetOf(edited, file, new Problems(), reading)?.rows;
  const wanted = plannedRows(data.rows, plan);
  const isRight = (row: SourceMap, index: number): boolean =>
    isSameInSheet(row, asInSheet(wanted[index] ?? row, data.fields));
  if (reread?.length === wanted.length && reread.every(isRight)) return edited;
  return reportUnsafe(data.rows[[...plan.changed.keys()][0] ?? -1]?.span ?? start, problems);
}

function sheetOf(text: string, file: string, problems: Problems, reading: Reading): SheetData | undefined {
  const grid = csvGrid(text, file, problems, reading);
  return grid && dataOfGrid(grid, problems, reading);
}

/** Writes cells and records in the style of one file. */
class CsvWriter {
  /** The first row's, where there is no header. */
  readonly header: CsvRecord;
  /** The most fields in any record. */
  width = 0;
  readonly #records = new Map<number, CsvRecord>();
  readonly #quotesAll: boolean;
  readonly #hasDecimalCommas: boolean;

  constructor(
    private readonly text: string,
    private readonly delimiter: string,
    headerLine: number,
  ) {
    let hasDecimalCommas = false;
    for (const record of csvRecords(text, delimiter, LIMITS.columns.most)) {
      if (record.fields.some((field) => field.text.trim() !== '')) this.#records.set(record.line, record);
      this.width = Math.max(this.width, record.fields.length);
      hasDecimalCommas ||= record.fields.some((field) => /^-?\d+,\d+$/.test(field.text));
    }
    this.header = this.#records.get(headerLine) ?? { line: 1, fields: [], start: 0, end: 0, next: 0 };
    this.#quotesAll = this.header.fields.every(({ quoting }) => quoting === 'closed');
    this.#hasDecimalCommas = hasDecimalCommas && delimiter !== ',';
  }

  /** The header's, where there is no row. */
  record(line: number | undefined): CsvRecord {
    return this.#records.get(line ?? 0) ?? this.header;
  }

  cells({ fields, end }: CsvRecord, cells: ReadonlyMap<number, DraftScalar>): Splice[] {
    const splices: Splice[] = [];
    let width = fields.length;
    for (const [column, cell] of [...cells].sort(([a], [b]) => a - b)) {
      const field = fields[column - 1];
      if (field) {
        const old = this.text.slice(field.start, field.end);
        const start = field.start + old.length - old.trimStart().length;
        const written = this.#written(cell, field.quoting === 'closed');
        splices.push({ start, end: start + old.trim().length, text: written });
      } else if (cell.value !== null) {
        splices.push(insertion(end, this.delimiter.repeat(column - width) + this.#written(cell, this.#quotesAll)));
        width = column;
      }
    }
    return splices;
  }

  copy(record: CsvRecord, cells: ReadonlyMap<number, DraftScalar>): Splice {
    return this.#after(record, spliced(this.text, this.cells(record, cells), record.start, record.end));
  }

  addition(last: CsvRecord, cells: ReadonlyMap<number, DraftScalar>, width: number): Splice {
    const fields = Array.from({ length: width }, (_, index) => cells.get(index + 1));
    return this.#after(
      last,
      fields.map((cell) => (cell ? this.#written(cell, this.#quotesAll) : '')).join(this.delimiter),
    );
  }

  /** Takes the line break before the record, so that the file ends as it did. */
  removal({ start, end }: CsvRecord): Splice {
    return { start: Math.max(0, start - (this.text.startsWith('\r\n', start - 2) ? 2 : 1)), end, text: '' };
  }

  #after({ end }: CsvRecord, record: string): Splice {
    return insertion(end, lineBreakNear(this.text, end < this.text.length ? end : this.header.end) + record);
  }

  #written({ text, value }: DraftScalar, isQuoted: boolean): string {
    const withComma = text.replace('.', ',');
    const takesComma =
      this.#hasDecimalCommas && typeof value === 'number' && cellFromText(withComma, 1, true)?.value === value;
    const cell = takesComma ? withComma : typeof value === 'string' ? guarded(text) : text.trim();
    // In a file of one column, any delimiter in a cell could be taken for the file's.
    const splits = this.header.fields.length === 1 ? /[,;\t]/.test(cell) : cell.includes(this.delimiter);
    // A spreadsheet that splits at another delimiter must not find a formula inside the cell.
    const hidesFormula = /[,;\t]\s*[=+\-@]/.test(cell);
    return isQuoted || splits || hidesFormula || /["\r\n]/.test(cell) ? `"${cell.replaceAll('"', '""')}"` : cell;
  }
}
