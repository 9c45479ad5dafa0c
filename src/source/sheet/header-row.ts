import type { Problems } from '../../diagnostics/problems.ts';
import { fieldName } from '../field-name.ts';
import { isHeaderWord, isListHeader } from '../header-words.ts';
import { isPrivate, type Reading, toSet } from '../reading.ts';
import { type Cell, describeRow, type Grid, type GridRow, MOST_TITLE_ROWS } from './grid.ts';

/** A sheet's filled rows, parted at its header. */
export interface PartedRows {
  readonly above: readonly GridRow[];
  /** Absent where the sheet has none. */
  readonly header?: GridRow;
  readonly below: readonly GridRow[];
}

const SAMPLE_ROWS = 50;
/** What people type for a number that is not fixed, or not known. */
const STAND_IN = /^(?:[^\p{L}#]+|X|n\/a|TBD)$/u;
const LIST_ITEM = /^[\p{L}_]{2,}\.\d+(?:\.|$)/u;
const PICTURE_OR_COLOR = /\.(?:png|jpe?g|svg|webp|gif)$|^#[\da-f]{6}$/i;

/** Finds the header, names each row above it, and says so where another row could be the header, or none. */
export function partAtHeader(
  grid: Grid,
  rows: readonly GridRow[],
  reading: Reading,
  problems: Problems,
): PartedRows | undefined {
  if (reading.header === 'none' || rows.length === 0) return { above: [], below: rows };
  if (reading.header !== undefined) return partAtLine(grid, rows, reading.header, reading, problems);
  const judge = new HeaderJudge(reading);
  const index = judge.startOfTable(rows.slice(0, MOST_TITLE_ROWS + SAMPLE_ROWS));
  const [above, first, below] = [rows.slice(0, index), rows[index] as GridRow, rows.slice(index + 1)];
  const spanOf = ({ line, cells }: GridRow) => grid.span(line, cells[0]?.column ?? 1);
  const toChoose = (value: number | 'none'): string => toSet(reading, grid.file, 'header', value);

  const verdict = judge.verdictOn(first, below.slice(0, SAMPLE_ROWS));
  const isPlain = verdict === 'header' && judge.areTitles(above, first);
  for (const row of above) {
    const message = `${describeRow(row)} is above the table, so it is passed over`;
    problems.report(isPlain ? 'note' : 'warning', isPlain ? 'row-passed-over' : 'header-unsure', spanOf(row), message, {
      hint: `to say that the header is row ${first.line}, ${toChoose(first.line)}; else give its row, or \`none\``,
    });
  }
  if (verdict === 'header') return { above, header: first, below };
  if (verdict === 'unsure') {
    const message = `${describeRow(first)} is taken for the header, but it could be a row like the others`;
    problems.warning('header-unsure', spanOf(first), message, {
      hint: `if it is the header, ${toChoose(first.line)}; if there is none, ${toChoose('none')}`,
    });
    return { above, header: first, below };
  }
  problems.warning('header-unsure', spanOf(first), `${describeRow(first)} looks like data, so no row is the header`, {
    hint: `type a row of headers above it, or ${toChoose('none')}; if it is the header, ${toChoose(first.line)}`,
  });
  return { above, below: [first, ...below] };
}

function partAtLine(
  grid: Grid,
  rows: readonly GridRow[],
  line: number,
  reading: Reading,
  problems: Problems,
): PartedRows | undefined {
  const index = rows.findIndex((row) => row.line === line);
  if (index >= 0) return { above: rows.slice(0, index), header: rows[index], below: rows.slice(index + 1) };
  const likely = rows[new HeaderJudge(reading).startOfTable(rows.slice(0, MOST_TITLE_ROWS + SAMPLE_ROWS))]?.line ?? 1;
  return problems.error('header-missing', grid.span(line, 1), `row ${line} is empty, so it cannot be the header`, {
    hint: `rows count from 1, empty ones too: for row ${likely}, ${toSet(reading, grid.file, 'header', likely)}`,
  });
}

/** A title that is merged across the table, or a row of group names, says little however many cells it fills. */
function widthOf({ cells }: GridRow): number {
  return cells.filter(({ text, value }, index) => typeof value !== 'string' || text !== cells[index - 1]?.text).length;
}

/** Numbers, yes or no, pictures, colours and sentences are what columns hold, and seldom what they are called. */
function kindOf({ text, value }: Cell): string | undefined {
  if (typeof value !== 'string') return typeof value;
  if (/^[-+$€£]?\d[\d\s.,'’–/%+-]*$/.test(text)) return 'number';
  if (PICTURE_OR_COLOR.test(text)) return 'picture';
  return /\s/.test(text) && (/\p{L}{4}[.!?]$/u.test(text) || text.split(/\s+/).length > 4) ? 'sentence' : undefined;
}

/** Weighs what speaks for a row as the header: its words, and how it differs from the rows below. */
class HeaderJudge {
  readonly #expected: ReadonlySet<string>;

  constructor(private readonly reading: Reading) {
    const { fields = [], columns = [] } = reading;
    this.#expected = new Set([...fields, ...columns.map(({ from }) => from)].map(fieldName));
  }

  /** The index of the first row that is no title. Only a row that is wider or set apart can displace those above. */
  startOfTable(rows: readonly GridRow[]): number {
    let [start, widest] = [0, 0];
    for (const [index, row] of rows.slice(0, MOST_TITLE_ROWS + 1).entries()) {
      const held = rows[start] as GridRow;
      if (index > 0 && this.#displaces(row, held, rows.slice(start + 1, index), rows.slice(index + 1), widest))
        start = index;
      widest = Math.max(widest, widthOf(row));
    }
    return start;
  }

  #displaces(row: GridRow, held: GridRow, between: GridRow[], below: GridRow[], widest: number): boolean {
    const [words, heldWords, width] = [this.#wordsIn(row), this.#wordsIn(held), widthOf(row)];
    const isApart = row.line > (between.at(-1) ?? held).line + 1;
    const isLabels = row.cells.every((cell) => kindOf(cell) === undefined);
    if (width > widest && words > heldWords) return isLabels || words > 1 || widest === 1;
    if (width === 1 && widest === 1 && this.#headsList(row)) {
      if (this.#headsList(held)) return isApart && between.length === 0;
      return isApart || (between.length === 0 && /\s/.test(held.cells[0]?.text ?? ''));
    }
    // Export details such as `Title,My deck`, or group names, above a row that is plainly the header.
    if (isLabels && words > Math.max(1, heldWords) && (isApart || (between.length === 0 && heldWords === 0)))
      return true;
    if (width <= widest) return false;
    if (heldWords > 0 && !isApart)
      return widest === 1 && between.length === 0 && this.verdictOn(row, below) === 'header';
    const asWide = below.filter((other) => widthOf(other) > widest).length;
    if (isApart) return (isLabels || widest === 1) && asWide * 2 >= below.length;
    return (widest === 1 || (isLabels && widest * 2 < width)) && asWide > 0 && asWide * 2 > below.length;
  }

  /** Whether the rows above a header could be nothing but titles: not a row of the table, nor a table of their own. */
  areTitles(above: readonly GridRow[], header: GridRow): boolean {
    const [first] = above;
    if (first && above.length === 1 && widthOf(first) === 1 && header.line > first.line + 1 && !this.#headsList(first))
      return true;
    const isTable = above.slice(0, -1).some((row) => this.#wordsIn(row) > 1);
    return !isTable && above.every((row) => widthOf(row) < widthOf(header));
  }

  verdictOn(row: GridRow, below: readonly GridRow[]): 'header' | 'unsure' | 'data' {
    const isList = row.cells.length === 1;
    const columns = row.cells.map((cell) => ({
      cell,
      under: below.flatMap(({ cells }) => cells.filter(({ column }) => column === cell.column)),
    }));
    const alike = columns.filter(({ cell, under }) => {
      const kind = kindOf(cell);
      return under.some((other) => (kind ? kindOf(other) === kind : !isList && other.text === cell.text));
    });
    const unlike = columns.filter(({ cell, under }) => {
      const isTelling = (kind?: string): boolean =>
        kind === 'sentence' ? !isList && under.length > 2 : kind !== undefined;
      const isLabel = kindOf(cell) === undefined && !STAND_IN.test(cell.text);
      return isLabel && under.map(kindOf).filter(isTelling).length * 2 > under.length;
    });
    // One word such as `Attack` or `Power` is as likely the name of a card.
    const isWorded =
      row.cells.some((cell) => this.#isSureWord(cell)) || (!isList && this.#wordsIn(row) + unlike.length > 1);
    const namesRows = row.cells.some(({ text }) => /^(?:name|id|title)$/i.test(text));
    const signs = (isWorded ? this.#wordsIn(row) : 0) + unlike.length;
    if (signs > alike.length || (namesRows && signs > 0)) return 'header';
    if (row.cells.some(({ text }) => this.reading.isUsed?.(fieldName(text)))) return 'header';
    if (alike.length === 0) return !isList && isStyledApart(row, below) ? 'header' : 'unsure';
    return signs === 0 && alike.some(({ cell }) => kindOf(cell)) && !isTitledByNumbers(row) ? 'data' : 'unsure';
  }

  #isSureWord({ text }: Cell): boolean {
    return (
      isListHeader(text) ||
      isPrivate(text) ||
      LIST_ITEM.test(text) ||
      this.#expected.has(fieldName(text.split('.')[0] ?? ''))
    );
  }

  #headsList({ cells: [cell] }: GridRow): boolean {
    return cell !== undefined && this.#isSureWord(cell);
  }

  #wordsIn({ cells }: GridRow): number {
    const isWord = (cell: Cell): boolean => isHeaderWord(cell.text) || this.#isSureWord(cell);
    return new Set(cells.filter(isWord).map(({ text }) => text)).size;
  }
}

/** As in `Goal,2,3,4`, with a column for each number of players. */
function isTitledByNumbers({ cells }: GridRow): boolean {
  const numbers = cells.flatMap(({ value }) => (typeof value === 'number' ? [value] : []));
  return numbers.length > 2 && numbers.every((value, index) => value === (numbers[0] ?? 0) + index);
}

/** Keys such as `hit_points`, or capitals, above rows of which none is written so. */
function isStyledApart(row: GridRow, below: readonly GridRow[]): boolean {
  return [/^\p{Ll}[\p{Ll}\d_.]*$/u, /^\p{Lu}[\p{Lu}\d_. ]+$/u].some((style) => {
    const isStyled = ({ text }: Cell): boolean => style.test(text);
    return row.cells.every(isStyled) && !below.some(({ cells }) => cells.every(isStyled));
  });
}
