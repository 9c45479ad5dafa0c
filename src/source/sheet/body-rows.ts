import type { Problems } from '../../diagnostics/problems.ts';
import { type Cell, describeRow, type Grid, type GridRow } from './grid.ts';

const TOTAL =
  /^(?:(?:grand |sub-? ?)?totals?(?: (?:cards|pieces|copies|count|qty))?|sum|(?:gesamt|zwischen)?summe|gesamt|insgesamt|totale|totaal|totalt|somme|suma|summa|razem|итого|всего) ?:?$/i;
const FENCE = /^```\w*$/;
const RULE = /^:?-{3,}:?$/;
const UNIT = /^(?:[([].{1,20}[)\]]|[^\d]{1,12})$/;
const CAPITALS = /^\p{Lu}{3}[\p{Lu} ]+$/u;
const COMMENT = /^(?:#|\/\/)\s/;

/** Text copied from a web page or a chat often comes between Markdown fences, or with a rule under its header. */
export function withoutFences(grid: Grid, problems: Problems): GridRow[] {
  return grid.rows.filter((row) => {
    if (!row.cells.every(({ text }) => (row.cells.length > 1 ? RULE : FENCE).test(text))) return true;
    const message = `row ${row.line} is a Markdown fence or rule, so it is passed over`;
    return problems.note('row-passed-over', grid.span(row.line, 1), message, { hint: 'delete it' });
  });
}

/** The rows below the header that are data. Each of the others is named. */
export function bodyOf(
  grid: Grid,
  header: GridRow | undefined,
  rows: readonly GridRow[],
  problems: Problems,
): GridRow[] {
  const body: GridRow[] = [];
  const sums = new Sums();
  for (const [index, row] of rows.entries()) {
    const span = grid.span(row.line, row.cells[0]?.column ?? 1);
    const isLast = index === rows.length - 1;
    if (row.cells.length === 0) body.push(row);
    else if (header && repeats(header, row)) {
      problems.note('row-passed-over', span, `row ${row.line} repeats the header, so it is passed over`, {
        hint: 'delete it',
      });
    } else if (header && index === 0 && givesUnits(row, rows.slice(1))) {
      problems.warning('row-unsure', span, `${describeRow(row)} looks like the columns’ units, so it is left out`, {
        hint: 'delete it; if it is a real row, move it down',
      });
    } else if (sums.isTotal(row, isLast, body)) {
      sums.startAnew();
      problems.warning('sheet-totals', span, `${describeRow(row)} looks like totals, so it is left out`, {
        hint: 'delete it; if it is a real row, move it to the top',
      });
    } else {
      body.push(row);
      sums.add(row);
    }
  }
  reportLoneCells(grid, body, problems);
  return body;
}

/** Long sheets often repeat the header, and so do files that were joined. In a list of words it may well be one. */
function repeats(header: GridRow, { cells }: GridRow): boolean {
  const isSame = ({ text }: Cell, index: number): boolean =>
    text.toLowerCase() === header.cells[index]?.text.toLowerCase();
  return cells.length > 1 && cells.length === header.cells.length && cells.every(isSame);
}

/** Such as `,pcs,kg`: no name, and a short word or sign above each column of numbers. */
function givesUnits({ cells }: GridRow, below: readonly GridRow[]): boolean {
  if (below.length === 0 || !cells.every(({ text, value }) => typeof value === 'string' && UNIT.test(text)))
    return false;
  const others = below.flatMap((row) => row.cells);
  const worded = new Set(others.filter(({ text }) => !/\d/.test(text)).map(({ column }) => column));
  const filled = new Set(others.map(({ column }) => column));
  const isAboveNumbers = ({ column }: Cell): boolean => filled.has(column) && !worded.has(column);
  const isSign = ({ text }: Cell): boolean => /^(?:[([].*|-)$/.test(text);
  return worded.size > 0 && cells.some(isAboveNumbers) && cells.every((cell) => isAboveNumbers(cell) || isSign(cell));
}

/** Each column's sum so far. A row of totals would otherwise print the whole deck again, as one card. */
class Sums {
  readonly #whole = new Map<number, number>();
  readonly #section = new Map<number, number>();

  add({ cells }: GridRow): void {
    for (const { column, value } of cells) {
      if (typeof value !== 'number') continue;
      for (const sums of [this.#whole, this.#section]) sums.set(column, (sums.get(column) ?? 0) + value);
    }
  }

  startAnew(): void {
    this.#section.clear();
  }

  isTotal({ cells }: GridRow, isLast: boolean, above: readonly GridRow[]): boolean {
    const [label, ...others] = cells.filter(({ value }) => typeof value !== 'number');
    if (label ? !TOTAL.test(label.text) || cells.length === 1 : !isLast) return false;
    const addsUp = ({ column, value }: Cell): boolean =>
      [this.#whole, this.#section].some((sums) => Math.abs((sums.get(column) ?? Number.NaN) - Number(value)) < 1e-6);
    if (others.length > 0) return above.length > 1 && cells.some(addsUp);
    if (label) return cells.some(addsUp) || (isLast && above.length > 1);
    const isNamed = (row: GridRow): boolean => row.cells.some(({ value }) => typeof value === 'string');
    return above.length > 1 && above.every(isNamed) && cells.every(addsUp);
  }
}

/** A heading, footnote or comment among the rows cannot be told from a short row, so it is read, with a warning. */
function reportLoneCells(grid: Grid, body: readonly GridRow[], problems: Problems): void {
  const lone = body.filter(({ cells }) => cells.length === 1);
  if (lone.length * 2 > body.length) return;
  const full = body.filter(({ cells }) => cells.length > 2);
  const usesCapitals = full.length === 0 || full.some(({ cells }) => CAPITALS.test(cells[0]?.text ?? ''));
  for (const [index, row] of body.entries()) {
    const [cell, other] = row.cells;
    if (!cell || other) continue;
    const isApart = row.line > (body[index - 1]?.line ?? row.line) + 1 && (body[index - 1]?.cells.length ?? 0) > 2;
    const isHeading = /:$|^[-=*]{2}/.test(cell.text) || (!usesCapitals && CAPITALS.test(cell.text));
    if (!isApart && !isHeading && !COMMENT.test(cell.text)) continue;
    const message = `${describeRow(row)} is read as a row, but it looks like a heading or a remark`;
    problems.warning('row-unsure', grid.span(row.line, cell.column), message, {
      hint: 'move it to a column whose header starts with `_`; if it is a real row, fill in another of its cells',
    });
  }
}
