import { type Micrometres, type Size, turned } from '../../units/length.ts';
import type { Rect, Sides } from './rect.ts';

/** Rows of equal cells. With no gutter, neighbours share a cut. */
export interface Grid {
  readonly cell: Size;
  readonly gutter: Micrometres;
  readonly columns: number;
  readonly rows: number;
  /** Its pieces lie a quarter turn clockwise. */
  readonly isTurned: boolean;
}

/** Pieces that fill a grid row by row from its top left corner. The last row may be short. */
export interface PieceBlock<Item> {
  readonly grid: Grid;
  readonly x: Micrometres;
  readonly y: Micrometres;
  readonly items: readonly Item[];
}

/** The fullest upright grid in an area, and the fullest turned one. Either may be empty. */
export function gridsIn(area: Size, size: Size, gutter: Micrometres): [upright: Grid, turned: Grid] {
  const fitting = (room: Micrometres, side: Micrometres): number =>
    Math.max(0, Math.floor((room + gutter) / (side + gutter)));
  const gridOf = (cell: Size, isTurned: boolean): Grid => ({
    cell,
    gutter,
    columns: fitting(area.width, cell.width),
    rows: fitting(area.height, cell.height),
    isTurned,
  });
  return [gridOf(size, false), gridOf(turned(size), true)];
}

export function capacityOf(grid: Grid): number {
  return grid.columns * grid.rows;
}

export function extentOf({ cell, gutter, columns, rows }: Grid): Size {
  return { width: columns * (cell.width + gutter) - gutter, height: rows * (cell.height + gutter) - gutter };
}

export function cellOf({ grid, x, y }: PieceBlock<unknown>, index: number): Rect {
  return {
    x: x + (index % grid.columns) * (grid.cell.width + grid.gutter),
    y: y + Math.floor(index / grid.columns) * (grid.cell.height + grid.gutter),
    width: grid.cell.width,
    height: grid.cell.height,
  };
}

/** The sides on which a piece has another of its block beside it. */
export function neighboursOf({ grid, items }: PieceBlock<unknown>, index: number): Record<keyof Sides, boolean> {
  const column = index % grid.columns;
  return {
    left: column > 0,
    top: index >= grid.columns,
    right: column < grid.columns - 1 && index + 1 < items.length,
    bottom: index + grid.columns < items.length,
  };
}

/** What a block covers: its full rows, then its short row, whichever it has. */
export function footprintOf(block: PieceBlock<unknown>): Rect[] {
  const { grid, items } = block;
  const fullRows = Math.floor(items.length / grid.columns);
  const rest = items.length % grid.columns;
  const full = { x: block.x, y: block.y, ...extentOf({ ...grid, rows: fullRows }) };
  const short = { ...cellOf(block, items.length - rest), ...extentOf({ ...grid, columns: rest, rows: 1 }) };
  return [...(fullRows > 0 ? [full] : []), ...(rest > 0 ? [short] : [])];
}
