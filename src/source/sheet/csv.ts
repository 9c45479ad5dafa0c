import { LIMITS, reportLimit } from '../../diagnostics/limits.ts';
import type { Problems } from '../../diagnostics/problems.ts';
import { cellFromText } from './cell.ts';
import { csvRecords, delimiterOf } from './csv-records.ts';
import { type Cell, cellName, type GridRow } from './grid.ts';

export function csvGrid(text: string, file: string, problems: Problems): GridRow[] | undefined {
  const delimiter = delimiterOf(text, file);
  const rows: GridRow[] = [];
  for (const { line, fields } of csvRecords(text, delimiter, LIMITS.columns.most)) {
    const cells: Cell[] = [];
    for (const [index, field] of fields.entries()) {
      const column = index + 1;
      if (field.quoting === 'unclosed') {
        return problems.error(
          'csv-quote-unclosed',
          { file, line, column },
          `the quote that opens cell ${cellName(line, column)} is never closed`,
          {
            hint: 'end the cell with `"`, and write each quote inside it twice: `"a ""big"" deal"`',
          },
        );
      }
      const cell = cellFromText(field.text, column, delimiter !== ',');
      if (cell) cells.push(cell);
    }
    if (cells.length > 0) rows.push({ line, cells });
    if (rows.length > LIMITS.rows.most + 50)
      return reportLimit(problems, 'rows', { file, line, column: 1 }, 'this sheet', 'split the game into smaller ones');
  }
  return rows;
}
