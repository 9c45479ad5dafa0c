import type { Problems } from '../diagnostics/problems.ts';
import { type Cells, cellFitting, HEX_TOPS, type HexTop, hexCell, spanOfCells } from '../drawing/cells.ts';
import type { SourceNode } from '../source/node.ts';
import { formatSize, type Micrometres, parseLength, type Size } from '../units/length.ts';
import { PIECE_SIZES } from '../units/sizes.ts';
import type { BoardGrid } from './game.ts';
import { lengthAt, sizeAt, withinLimits } from './measures.ts';
import { numberAt, scalarAt } from './nodes.ts';

/** The size of a cell, where `grid` gives it. One length is across a hexagon's flats. */
export function cellOfGrid(grid: SourceNode | undefined, problems: Problems): Size | undefined {
  const [cell, hex] = [sizeAt(grid, 'cell', PIECE_SIZES, problems), hexOf(grid)];
  const isOneLength = parseLength(scalarAt(grid, 'cell')?.text ?? '') !== undefined;
  return cell && hex && isOneLength ? whole(hexCell(cell.width, hex)) : cell;
}

/** The board that just holds a grid and its margins. */
export function sizeAroundGrid(grid: SourceNode, cell: Size, problems: Problems): Size | undefined {
  const counts = countsOf(grid);
  if (!counts) return undefined;
  // A faulty margin is reported once, however often it is read.
  const [left, top] = [lengthAt(grid, 'left', problems) ?? 0, lengthAt(grid, 'top', problems) ?? 0];
  const { width, height } = extentOf(counts, cell);
  return withinLimits({ width: width + 2 * left, height: height + 2 * top }, grid.span, problems);
}

export function readGrid(
  node: SourceNode,
  board: Size,
  givenCell: Size | undefined,
  problems: Problems,
): BoardGrid | undefined {
  const counts = countsOf(node);
  const [givenLeft, givenTop] = [lengthAt(node, 'left', problems), lengthAt(node, 'top', problems)];
  if (!counts) return undefined;
  const room = { width: board.width - 2 * (givenLeft ?? 0), height: board.height - 2 * (givenTop ?? 0) };
  const cell = givenCell ?? whole(cellFitting(counts, room));
  const { width, height } = extentOf(counts, cell);
  const left = givenLeft ?? Math.max(0, Math.floor((board.width - width) / 2));
  const top = givenTop ?? Math.max(0, Math.floor((board.height - height) / 2));
  if (width <= 0 || height <= 0 || left + width > board.width || top + height > board.height) {
    const needed = formatSize({ width: left + Math.max(width, left), height: top + Math.max(height, top) });
    problems.error('grid-misfit', node.span, `the grid needs ${needed}, but the piece is ${formatSize(board)}`, {
      hint: 'make the cells or margins smaller, or the piece larger',
    });
  }
  return { ...counts, cell, left, top };
}

/** A grid's cells in another unit. */
export function cellsOf(
  { columns, rows, hex, cell, left, top }: BoardGrid,
  convert: (length: Micrometres) => number,
): Cells {
  const first = { x: convert(left), y: convert(top), width: convert(cell.width), height: convert(cell.height) };
  return { columns, rows, hex, first };
}

function hexOf(grid: SourceNode | undefined): HexTop | undefined {
  return HEX_TOPS.find((top) => top === scalarAt(grid, 'hex')?.text);
}

function countsOf(grid: SourceNode): Omit<Cells, 'first'> | undefined {
  const [columns, rows, hex] = [numberAt(grid, 'columns'), numberAt(grid, 'rows'), hexOf(grid)];
  return columns && rows ? { columns, rows, ...(hex && { hex }) } : undefined;
}

function extentOf(counts: Omit<Cells, 'first'>, cell: Size): Size {
  const span = spanOfCells(counts);
  return whole({ width: span.width * cell.width, height: span.height * cell.height });
}

function whole({ width, height }: Size): Size {
  return { width: Math.floor(width), height: Math.floor(height) };
}
