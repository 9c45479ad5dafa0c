// The cells of a board: squares, or hexagons. Lengths are in whatever unit the first cell has.
import type { Box } from './drawing.ts';
import { cornersOf, type Point } from './geometry.ts';

/** What each hexagon has at its top: a point, so that they lie in rows, or a side, so that they lie in columns. */
export const HEX_TOPS = ['pointy', 'flat'] as const;
export type HexTop = (typeof HEX_TOPS)[number];

export interface Cells {
  readonly columns: number;
  readonly rows: number;
  /** The size of a cell, at the grid's top left corner. */
  readonly first: Box;
  readonly hex?: HexTop;
}

type Extent = Pick<Box, 'width' | 'height'>;

/** Neighbouring rows of hexagons overlap by a quarter. */
const PITCH = 0.75;

/** The box around a regular hexagon. */
export function hexCell(acrossFlats: number, hex: HexTop): Extent {
  const acrossPoints = (2 * acrossFlats) / Math.sqrt(3);
  return hex === 'pointy' ? { width: acrossFlats, height: acrossPoints } : { width: acrossPoints, height: acrossFlats };
}

/** How many cells' widths and heights the whole grid takes. */
export function spanOfCells({ columns, rows, hex }: Omit<Cells, 'first'>): Extent {
  if (hex === 'pointy') return { width: columns + (rows > 1 ? 0.5 : 0), height: 1 + (rows - 1) * PITCH };
  if (hex === 'flat') return { width: 1 + (columns - 1) * PITCH, height: rows + (columns > 1 ? 0.5 : 0) };
  return { width: columns, height: rows };
}

/** The largest cells that fit. Hexagons stay regular. */
export function cellFitting(grid: Omit<Cells, 'first'>, room: Extent): Extent {
  const span = spanOfCells(grid);
  const [width, height] = [room.width / span.width, room.height / span.height];
  if (!grid.hex) return { width, height };
  const unit = hexCell(1, grid.hex);
  return hexCell(Math.min(width / unit.width, height / unit.height), grid.hex);
}

/**
 * Columns count from the left and rows from the bottom, both from 1. Even rows of pointy hexagons lie half a cell to
 * the right, and even columns of flat ones half a cell higher.
 */
export function cellBox(cells: Cells, column: number, row: number): Box {
  const { first, hex } = cells;
  const stagger = (line: number): number => (Math.round(line) % 2 === 0 ? 0.5 : 0);
  const across = hex === 'flat' ? (column - 1) * PITCH : column - 1 + (hex ? stagger(row) : 0);
  const up = hex === 'pointy' ? (row - 1) * PITCH : row - 1 + (hex ? stagger(column) : 0);
  return {
    ...first,
    x: first.x + across * first.width,
    y: first.y + (spanOfCells(cells).height - 1 - up) * first.height,
  };
}

export function cellCorners(box: Box, hex: HexTop | undefined): Point[] {
  if (!hex) return cornersOf(box);
  const shares = [0, 0.25, 0.75, 1, 0.75, 0.25].map(
    (along, index): Point => [along, [0.5, 0, 0, 0.5, 1, 1][index] ?? 0],
  );
  return shares.map(([along, across]) =>
    hex === 'flat'
      ? [box.x + along * box.width, box.y + across * box.height]
      : [box.x + across * box.width, box.y + along * box.height],
  );
}

/** Which of two tints a square has, or of three a hexagon, so that no neighbours are alike. */
export function tintOf(hex: HexTop | undefined, column: number, row: number): number {
  if (!hex) return (column + row) % 2;
  const [along, line] = hex === 'pointy' ? [column, row] : [row, column];
  return (along + (line % 2 === 0 ? 2 : 0)) % 3;
}

export function columnName(column: number): string {
  return column <= 26 ? String.fromCharCode(96 + column) : String(column);
}
