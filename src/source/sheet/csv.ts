import { LIMITS } from '../../diagnostics/limits.ts';
import type { Problems } from '../../diagnostics/problems.ts';
import { cellFromText } from './cell.ts';
import { csvRecords } from './csv-records.ts';
import { delimiterOf } from './delimiter.ts';
import { type Cell, cellName, Grid } from './grid.ts';

export function csvGrid(text: string, file: string, problems: Problems): Grid | undefined {
  const delimiter = delimiterOf(text, file);
  const grid = new Grid(file);
  for (const { line, fields } of csvRecords(text, delimiter, LIMITS.columns.most)) {
    const cells: Cell[] = [];
    for (const [index, field] of fields.entries()) {
      const column = index + 1;
      if (field.quoting === 'unclosed') {
        const message = `the quote that opens cell ${cellName(line, column)} is never closed`;
        return problems.error('csv-quote-unclosed', grid.span(line, column), message, {
          hint: 'end the cell with `"`, and write each quote inside it twice: `"a ""big"" deal"`',
        });
      }
      const cell = cellFromText(field.text, column, delimiter !== ',');
      if (cell) cells.push(cell);
    }
    if (!grid.add({ line, cells, width: fields.length }, problems)) return undefined;
  }
  return grid;
}
