import { INCH, type Size } from '../../units/length.ts';

/** How one sheet image is divided. Cells are whole pixels, so that no card shows a sliver of its neighbour. */
export interface SheetGrid {
  readonly columns: number;
  readonly rows: number;
  readonly cell: PixelSize;
}

export interface PixelSize {
  readonly width: number;
  readonly height: number;
}

/** Tabletop Simulator's limits, which suit any table that cuts cards from a sheet. */
const MOST_COLUMNS = 10;
const MOST_ROWS = 7;
const LONGEST_SIDE = 4096;
const DPI = 300;

export const CARDS_PER_SHEET = MOST_COLUMNS * MOST_ROWS;

/** At 300 dpi, or as near as lets this many columns and rows fit in one image. */
export function pixelsFor({ width, height }: Size, columns = 1, rows = 1): PixelSize {
  const most = (count: number): number => Math.floor(LONGEST_SIDE / count);
  const scale = Math.min(DPI / INCH, most(columns) / width, most(rows) / height);
  return { width: Math.max(1, Math.round(width * scale)), height: Math.max(1, Math.round(height * scale)) };
}

/** The grid that gives the sharpest cards, and then the fewest empty cells. It has `fewest` columns and rows or more. */
export function gridFor(count: number, card: Size, fewest = 1): SheetGrid {
  const gridOf = (columns: number): SheetGrid => {
    const rows = Math.max(fewest, Math.ceil(count / columns));
    return { columns, rows, cell: pixelsFor(card, columns, rows) };
  };
  const isBetter = (a: SheetGrid, b: SheetGrid): boolean =>
    (a.cell.width - b.cell.width || b.columns * b.rows - a.columns * a.rows) > 0;
  let best = gridOf(MOST_COLUMNS);
  for (let columns = MOST_COLUMNS - 1; columns >= fewest; columns -= 1) {
    const grid = gridOf(columns);
    if (grid.rows <= MOST_ROWS && isBetter(grid, best)) best = grid;
  }
  return best;
}

/** A sheet's pixels, filled in cell by cell. */
export class SheetImage {
  readonly width: number;
  readonly height: number;
  readonly data: Uint8Array;
  readonly #grid: SheetGrid;

  constructor(grid: SheetGrid, isOpaque: boolean) {
    this.#grid = grid;
    this.width = grid.columns * grid.cell.width;
    this.height = grid.rows * grid.cell.height;
    this.data = new Uint8Array(4 * this.width * this.height).fill(isOpaque ? 255 : 0);
  }

  /** Cells count along each row, from the top left. */
  setCell(index: number, pixels: Uint8Array): void {
    const { columns, cell } = this.#grid;
    const [left, top] = [(index % columns) * cell.width, Math.floor(index / columns) * cell.height];
    for (let y = 0; y < cell.height; y += 1) {
      this.data.set(pixels.subarray(4 * y * cell.width, 4 * (y + 1) * cell.width), 4 * ((top + y) * this.width + left));
    }
  }
}
