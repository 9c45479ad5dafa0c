import type { Problems } from '../../diagnostics/problems.ts';
import { type Cell, cellName, columnLetters, type Grid, type GridRow } from './grid.ts';

const MONTH = '(?:Jan|Feb|M[aä]r|Mrz|Apr|Ma[yi]|Jun|Jul|Aug|Sep|O[ck]t|Nov|De[cz])';
/** How spreadsheets save what they made of `2-6` or `1/2`. Nobody types a date so. */
const SHORT_DATE = new RegExp(`^(?:\\d\\d?(?:-|\\. )${MONTH}|${MONTH}-\\d\\d)$`);
const FULL_DATE = /^(?:\d\d?([/.])\d\d?\1(?:19|20)\d\d|(?:19|20)\d\d-\d\d-\d\d)(?:[ T]00:00(?::00)?)?$/;
const RANGE_OR_FRACTION = /^\d{1,2}(?:[-–/]\d{1,2})?$/;
const MOST_FAULTS = 20_000;
const AS_TEXT = 'format the column as Text and type the value again';

/** Reports the cells under a header that cannot be trusted, and those that have no header. */
export function checkCells(grid: Grid, header: GridRow, body: readonly GridRow[], problems: Problems): void {
  const headed = new Set(header.cells.map(({ column }) => column));
  let faults = 0;
  const reported = new Set<number>();
  const numeric = new Set<number>();
  for (const { cells } of body)
    for (const cell of cells) if (RANGE_OR_FRACTION.test(cell.text)) numeric.add(cell.column);
  for (const cell of header.cells) checkCell(grid, header.line, cell, false, problems);
  for (const { line, cells } of body) {
    const surplus = cells.find(({ column }) => column > (header.width ?? Number.POSITIVE_INFINITY));
    if (surplus) reportSurplus(grid, line, surplus, problems);
    for (const cell of cells) {
      if (headed.has(cell.column)) {
        const isDue = faults < MOST_FAULTS || (cell.fault !== undefined && !problems.hasErrors);
        if (isDue && checkCell(grid, line, cell, numeric.has(cell.column), problems)) faults += 1;
      } else if (!surplus && !reported.has(cell.column)) {
        reported.add(cell.column);
        const message = `column ${columnLetters(cell.column)} has no header, so it is left out`;
        problems.warning('header-missing', grid.span(line, cell.column), message, {
          hint: `type a header in cell ${cellName(header.line, cell.column)}, or clear the column`,
        });
      }
    }
  }
}

function reportSurplus(grid: Grid, line: number, { column }: Cell, problems: Problems): void {
  problems.error('header-missing', grid.span(line, column), 'this row has more cells than the header has', {
    hint: 'if a cell holds a comma or a semicolon, put it in quotes: `"Draw, then discard"`; otherwise add a header',
  });
}

function checkCell(grid: Grid, line: number, cell: Cell, isAmongNumbers: boolean, problems: Problems): boolean {
  const { text, fault } = cell;
  if (!fault && !SHORT_DATE.test(text) && !(isAmongNumbers && FULL_DATE.test(text))) return false;
  const [span, name] = [grid.span(line, cell.column), cellName(line, cell.column)];
  if (fault === 'error') {
    problems.error('cell-error', span, `cell ${name} holds the spreadsheet error \`${text}\``, {
      hint: 'mend the cell’s formula in the spreadsheet; for text that starts with `=`, `+` or `-`, type an apostrophe first',
    });
  } else if (fault === 'uncalculated') {
    problems.error('cell-error', span, `cell ${name} holds a formula whose result was never saved`, {
      hint: 'open the file in a spreadsheet program and save it again',
    });
  } else if (fault === 'date') {
    problems.error('cell-date', span, `the spreadsheet has turned cell ${name} into a date or time, ${text}`, {
      notes: ['it does this to entries such as `2-6`, `1/2` and `3:1`, and what was typed is lost'],
      hint: AS_TEXT,
    });
  } else {
    problems.warning('cell-date', span, `cell ${name} holds \`${text}\`, which looks like a spreadsheet’s date`, {
      notes: ['spreadsheets make dates of entries such as `2-6` and `1/2`'],
      hint: AS_TEXT,
    });
  }
  return true;
}
