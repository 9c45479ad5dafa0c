import type { Problems } from '../../diagnostics/problems.ts';
import { joined } from '../../diagnostics/wording.ts';
import { type Cell, cellName, columnLetters, type Grid, type GridRow } from './grid.ts';
import { dateNumbers } from './spellings.ts';

/** How spreadsheets save what they made of `2-6` or `1/2`. Nobody types a date so. */
const SHORT_DATE =
  /^(?:\d\d?-\p{L}{3}|\d\d?-\p{L}{3,4}\.|\d\d\. \p{Lu}\p{L}\p{L}|\p{L}{3}-\d\d|\d\d?[月월] ?\d\d?[日일])$/u;
const FULL_DATE =
  /^(?:\d\d?([-/.])\d\d?\1(?:19|20)\d\d|\d\d([/.])\d\d\2\d\d|(?:19|20)\d\d([-/])\d\d?\3\d\d?)(?:[ T]00:00(?::00)?)?$/;
const RANGE_OR_FRACTION = /^\d{1,3}(?:\+| ?[-–/:] ?\d{1,3})?$/;
/** A date from 2009 to 2036 that has lost its format, and shows as a count of days. */
const DAY_COUNT = /^4\d{4}$/;
const TIME_AS_TYPED = /^\d\d?:\d\d$/;
const SPEAKS_OF_DATES =
  /(?<!\p{L})(?:dat(?:es?|a|um)|fecha|дата|due|deadline|birthday|holiday|geändert|(?:edit|updat|creat|modifi|chang|add|releas|publish|print|revis|review|test)ed)(?!\p{L})/iu;
const SPEAKS_OF_TIMES = /time|hour|duration|length|zeit|dauer|heure|durée|hora|время/i;
const MOST_FAULTS = 20_000;
const MOST_NAMED = 8;
const AS_TEXT = 'format the column as Text and type the value again';

/** What the other cells of a column say of a date in it. */
interface DateColumn {
  /** It holds ranges, fractions or small numbers, so a date is one of those gone wrong. */
  hasRanges: boolean;
  /** Some of those are more than a single number. */
  hasPairs?: boolean;
  /** Its header or its dates show that dates are meant. */
  isMeant: boolean;
  readonly isOfTimes?: boolean;
  firstYear?: string;
}

/** Reports the cells under a header that cannot be trusted, those that have no header, and what a workbook hides. */
export function checkCells(grid: Grid, header: GridRow, body: readonly GridRow[], problems: Problems): void {
  const columns = dateColumns(header, body);
  const reported = new Set<number>();
  let faults = 0;
  for (const cell of header.cells) checkCell(grid, header.line, cell, { hasRanges: false, isMeant: false }, problems);
  for (const { line, cells } of body) {
    const surplus = cells.find(({ column }) => column > (header.width ?? Number.POSITIVE_INFINITY));
    if (surplus) reportSurplus(grid, line, surplus, problems);
    for (const cell of cells) {
      const column = columns.get(cell.column);
      if (column) {
        const isDue = faults < MOST_FAULTS || ((cell.fault ?? cell.date) !== undefined && !problems.hasErrors);
        if (isDue && checkCell(grid, line, cell, column, problems)) faults += 1;
      } else if (!surplus && !reported.has(cell.column)) {
        reported.add(cell.column);
        const message = `column ${columnLetters(cell.column)} has no header, so it is left out`;
        problems.warning('header-missing', grid.span(line, cell.column), message, {
          hint: `type a header in cell ${cellName(header.line, cell.column)}, or clear the column`,
        });
      }
    }
  }
  reportHiddenRows(grid, body, problems);
  reportStruck(grid, header, problems);
}

function dateColumns(header: GridRow, body: readonly GridRow[]): Map<number, DateColumn> {
  const columns = new Map<number, DateColumn>(
    header.cells.map(({ column, text }) => [
      column,
      { hasRanges: false, isMeant: SPEAKS_OF_DATES.test(text), isOfTimes: SPEAKS_OF_TIMES.test(text) },
    ]),
  );
  for (const { cells } of body) {
    for (const { column: number, text, date } of cells) {
      const column = columns.get(number);
      if (!column) continue;
      if (date === undefined && RANGE_OR_FRACTION.test(text)) {
        column.hasRanges = true;
        column.hasPairs ||= /\D\d/.test(text);
      } else if (date !== undefined && dateNumbers(text)?.length === 3) {
        // A spreadsheet puts what it makes of a range in the year of typing.
        column.firstYear ??= date.slice(0, 4);
        column.isMeant ||= !date.startsWith(column.firstYear) || Number(date.slice(8)) > 20;
      }
    }
  }
  return columns;
}

function reportSurplus(grid: Grid, line: number, { column }: Cell, problems: Problems): void {
  problems.error('header-missing', grid.span(line, column), 'this row has more cells than the header has', {
    hint: 'if a cell holds a comma or a semicolon, put it in quotes: `"Draw, then discard"`; otherwise add a header',
  });
}

function checkCell(grid: Grid, line: number, cell: Cell, column: DateColumn, problems: Problems): boolean {
  const { text, fault, date } = cell;
  const doubt = dateDoubt(cell, column);
  if (!fault && !doubt) return false;
  const [span, name] = [grid.span(line, cell.column), cellName(line, cell.column)];
  const recalculate = 'open the file in a spreadsheet program, recalculate (in LibreOffice: Ctrl+Shift+F9) and save it';
  if (fault === 'error') {
    problems.error('cell-error', span, `cell ${name} holds the spreadsheet error \`${text}\``, {
      hint: 'mend the cell’s formula in the spreadsheet; for text that starts with `=`, `+` or `-`, type an apostrophe first',
    });
  } else if (fault === 'uncalculated') {
    problems.error('cell-error', span, `cell ${name} holds a formula whose result was never saved`, {
      hint: recalculate,
    });
  } else if (fault === 'doubtful-zero') {
    problems.warning(
      'cell-error',
      span,
      `cell ${name} holds a formula whose result, 0, may never have been worked out`,
      {
        hint: recalculate,
      },
    );
  } else if (date !== undefined) {
    const real = date.includes(':')
      ? 'a time is meant, put `time` in the header'
      : 'a date is meant, put `date` in the header';
    problems.report(
      doubt ?? 'error',
      'cell-date',
      span,
      `the spreadsheet has turned cell ${name} into a date or time, ${date}`,
      {
        notes: ['it does this to entries such as `2-6`, `1/2` and `3:1`, and what was typed is lost'],
        hint: column.hasRanges ? AS_TEXT : `${AS_TEXT}; if ${real}`,
      },
    );
  } else {
    problems.warning('cell-date', span, `cell ${name} holds \`${text}\`, which looks like a spreadsheet’s date`, {
      notes: ['spreadsheets make dates of entries such as `2-6` and `1/2`, and keep a date as a count of days'],
      hint: column.isMeant && !column.hasRanges ? 'format the column as a date' : AS_TEXT,
    });
  }
  return true;
}

/** How sure it is that nobody meant this cell as a date or a time. `undefined` if it is none, or a real one. */
function dateDoubt(
  { text, date, isText }: Cell,
  { hasRanges, hasPairs, isMeant, isOfTimes }: DateColumn,
): 'error' | 'warning' | undefined {
  if (date === undefined) {
    if (isText && !hasRanges) return undefined;
    if (DAY_COUNT.test(text)) return hasPairs || isMeant ? 'warning' : undefined;
    const isShort = (hasRanges || !isMeant) && SHORT_DATE.test(text) && dateNumbers(text) !== undefined;
    return isShort || (hasRanges && FULL_DATE.test(text)) ? 'warning' : undefined;
  }
  // `3:1` becomes `3:01`, while `3:15` is still what was typed.
  if (date.includes(':') && TIME_AS_TYPED.test(text) && !/:0[1-9]/.test(text)) return undefined;
  if (hasRanges) return 'error';
  if (isMeant || (isOfTimes && date.includes(':')) || /\d{4}/.test(text)) return undefined;
  return date.includes(':') || dateNumbers(text)?.length === 3 ? 'warning' : 'error';
}

/** They are read: a filter that is left on must not take cards out of the game. */
function reportHiddenRows(grid: Grid, body: readonly GridRow[], problems: Problems): void {
  const hidden = body.filter(({ isHidden }) => isHidden);
  const [first] = hidden;
  if (!first) return;
  const lines = stretchesOf(hidden.map(({ line }) => line));
  const message =
    hidden.length === 1 ? `row ${lines} is hidden, but is read` : `rows ${lines} are hidden, but are read`;
  problems.warning('sheet-rows-hidden', grid.span(first.line, first.cells[0]?.column ?? 1), message, {
    hint: 'show all rows, or clear the filter; to leave a row out, delete it or set its copies to 0',
  });
}

/** `3, 5–8 and 12`. */
function stretchesOf(lines: readonly number[]): string {
  const starts = lines.filter((line, index) => lines[index - 1] !== line - 1);
  const ends = lines.filter((line, index) => lines[index + 1] !== line + 1);
  const stretches = starts.map((start, index) => (start === ends[index] ? `${start}` : `${start}–${ends[index]}`));
  return joined(stretches.length > MOST_NAMED ? [...stretches.slice(0, MOST_NAMED), 'others'] : stretches);
}

function reportStruck(grid: Grid, header: GridRow, problems: Problems): void {
  const headed = new Set(header.cells.map(({ column }) => column));
  for (const { line, cells, isWholeRow } of grid.struck.slice(0, MOST_FAULTS)) {
    const read = line === header.line ? cells : cells.filter(({ column }) => headed.has(column));
    const [first] = read;
    if (!first) continue;
    const names = joined(read.slice(0, MOST_NAMED).map(({ column }) => cellName(line, column)));
    const message = isWholeRow
      ? `row ${line}, \`${first.text.slice(0, 40)}\`, is struck out, so it is left out`
      : `${read.length === 1 ? `cell ${names} is` : `cells ${names} are`} struck out, and read as blank`;
    problems.warning('sheet-struck', grid.span(line, first.column), message, {
      hint: isWholeRow
        ? 'delete the row, or take the line off to keep it'
        : 'clear the cell, or take the line off; to leave out the row, strike all its cells',
    });
  }
}
