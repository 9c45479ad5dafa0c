/** From what a sheet stores to what its reader sees. */
import { LIMITS } from '../../diagnostics/limits.ts';
import type { Problems } from '../../diagnostics/problems.ts';
import { type Cell, type Grid, type GridRow, MOST_TITLE_ROWS } from '../sheet/grid.ts';
import type { Merge, StoredCell, StoredRow, StoredSheet } from './stored.ts';
import { WorkbookFault } from './zip.ts';

/** A merged range that the rows have reached, with the cell at its top left if that is filled. */
interface Cover {
  readonly merge: Merge;
  readonly cell?: StoredCell;
}

/**
 * Fills a grid. A cell that is merged downwards stands in each row that it reaches, but makes no row by itself: the
 * cost follows the filled cells, however large the range.
 */
export function fillGrid(grid: Grid, sheet: StoredSheet, problems: Problems): void {
  const covers = new Covers(sheet.merges);
  let [cellCount, characters] = [0, 0];
  for (const column of sheet.hiddenColumns) grid.hiddenColumns.add(column);
  for (const row of sheet.rows) {
    const { line, isHidden } = row;
    const { own, inherited } = covers.advance(row);
    cellCount += row.cells.length + inherited.length;
    for (const { text } of [...own, ...inherited]) characters += text.length;
    if (cellCount > 2 * LIMITS.cells.most) throw new WorkbookFault('cells');
    if (characters > LIMITS.unpackedBytes.most) throw new WorkbookFault('unpackedBytes');
    const struck = own.filter(({ isStruck }) => isStruck);
    // A cell that it shares with the rows below does not keep a struck row alive.
    const isLive = (cell: StoredCell): boolean =>
      !cell.isStruck && cell.text !== '' && !(struck.length > 0 && covers.goesOn(cell, line));
    const isKept = own.some(isLive);
    if (struck.length > 0) grid.struck.push({ line, cells: struck, isWholeRow: !isKept });
    if (!isKept) continue;
    const cells = [...own, ...inherited].filter(({ isStruck }) => !isStruck).sort((a, b) => a.column - b.column);
    if (!grid.add({ line, cells, isHidden }, problems)) throw new WorkbookFault('reported');
  }
  joinHeaderTiers(grid.rows);
}

/** Follows the merged ranges down a sheet. */
class Covers {
  /** The lowest first, so that the next is at the end. */
  readonly #waiting: Merge[];
  readonly #byColumn: (Cover | undefined)[] = [];
  #open: Cover[] = [];

  constructor(merges: readonly Merge[]) {
    this.#waiting = merges.filter(({ column }) => column <= LIMITS.columns.most).sort((a, b) => b.line - a.line);
  }

  /** A row's cells that no range hides, and those that reach it from above. */
  advance({ line, cells }: StoredRow): { own: StoredCell[]; inherited: StoredCell[] } {
    this.#open = this.#open.filter(({ merge }) => merge.lastLine >= line);
    const inherited = this.#open.flatMap(({ cell }) => cell ?? []);
    for (let merge = this.#waiting.at(-1); merge && merge.line <= line; merge = this.#waiting.at(-1)) {
      this.#waiting.pop();
      if (merge.lastLine >= line && !this.#at(merge.column, line)) this.#begin(merge, line, cells);
    }
    const own = cells.flatMap((cell) => {
      const cover = this.#at(cell.column, line);
      if (!cover) return cell;
      return cover.merge.line === line && cover.merge.column === cell.column ? (cover.cell ?? []) : [];
    });
    return { own, inherited };
  }

  goesOn({ column }: Cell, line: number): boolean {
    return this.#at(column, line + 1) !== undefined;
  }

  #at(column: number, line: number): Cover | undefined {
    const cover = this.#byColumn[column];
    return cover && cover.merge.lastLine >= line ? cover : undefined;
  }

  #begin(merge: Merge, line: number, cells: readonly StoredCell[]): void {
    const first = merge.line === line ? cells.find(({ column }) => column === merge.column) : undefined;
    const lastColumn = Math.min(merge.lastColumn, LIMITS.columns.most);
    const cover = { merge, cell: first && lastColumn > first.column ? { ...first, lastColumn } : first };
    this.#open.push(cover);
    for (let column = merge.column; column <= lastColumn && !this.#at(column, line); column++) {
      this.#byColumn[column] = cover;
    }
  }
}

/**
 * Makes one row of a header in two tiers, such as `Name` beside `Stats`, which is merged over `Attack` and `Defence`.
 * The lower words name the columns. Where they repeat, the upper tell them apart: `Front.Text` and `Back.Text`.
 */
function joinHeaderTiers(rows: GridRow[]): void {
  const index = rows.slice(0, MOST_TITLE_ROWS).findIndex(({ cells }) => cells.length > 1);
  const [upper, lower] = [rows[index], rows[index + 1]];
  if (!upper || !lower || lower.line !== upper.line + 1) return;
  const labels = lower.cells.filter((cell) => !upper.cells.includes(cell));
  const above = ({ column }: Cell): Cell | undefined =>
    upper.cells.find((cell) => cell.column <= column && column <= (cell.lastColumn ?? cell.column));
  const groups = new Set(labels.map(above));
  const alone = upper.cells.filter((cell) => !groups.has(cell));
  const isGrouped = (label: Cell): boolean => typeof label.value === 'string' && above(label)?.lastColumn !== undefined;
  if (alone[0] !== upper.cells[0] || labels.length <= groups.size || !labels.every(isGrouped)) return;
  const texts = [...alone, ...labels].map(({ text }) => text.toLowerCase());
  const isRepeated = ({ text }: Cell): boolean =>
    texts.indexOf(text.toLowerCase()) !== texts.lastIndexOf(text.toLowerCase());
  const unclear = new Set(labels.filter(isRepeated).map(above));
  const named = labels.map((label) => {
    const text = `${above(label)?.text}.${label.text}`;
    return unclear.has(above(label)) ? { ...label, text, value: text } : label;
  });
  rows.splice(index, 2, { ...upper, cells: [...alone, ...named].sort((a, b) => a.column - b.column) });
}
