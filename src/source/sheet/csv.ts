import type { Span } from '../../diagnostics/diagnostic.ts';
import { LIMITS } from '../../diagnostics/limits.ts';
import type { Problems } from '../../diagnostics/problems.ts';
import type { Reading } from '../reading.ts';
import { cellFromText } from './cell.ts';
import { csvRecords } from './csv-records.ts';
import { delimiterOf, delimitersOf } from './delimiter.ts';
import { type Cell, cellName, Grid } from './grid.ts';

export function csvGrid(text: string, file: string, problems: Problems, reading: Reading = {}): Grid | undefined {
  const [delimiter = ',', rival] = delimitersOf(text, file, reading);
  const grid = new Grid(file);
  grid.delimiter = delimiter;
  if (rival !== undefined) {
    const message = `cells are parted at \`${delimiter}\`, but \`${rival}\` would make a table too`;
    problems.warning('separator-unsure', grid.span(1, 1), message, {
      hint: `say which in a first line of its own: \`sep=${delimiter}\` or \`sep=${rival}\``,
    });
  }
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

/** The row and column of the cell that holds `text[offset]`. */
export function cellAt(text: string, file: string, offset: number): Span {
  for (const { line, fields, next } of csvRecords(text, delimiterOf(text, file), LIMITS.columns.most)) {
    if (offset < next) return { file, line, column: fields.findLastIndex(({ start }) => start <= offset) + 1 };
  }
  return { file, line: 1, column: 1 };
}
