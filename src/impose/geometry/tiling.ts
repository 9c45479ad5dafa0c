import { type Micrometres, MM, type Size, turned } from '../../units/length.ts';
import { framesWithFooter } from './frames.ts';
import type { Rect } from './rect.ts';

export interface Tiling {
  readonly columns: number;
  readonly rows: number;
  readonly overlap: Micrometres;
}

/** One part of a piece. Its right and bottom strips repeat the next parts, which are glued over them. */
export interface Tile {
  /** Row letter and column number: `A1`, `A2`, `B1`. */
  readonly label: string;
  /** What it shows of the piece's front. All of a piece's windows have one size. */
  readonly window: Rect;
  readonly left: boolean;
  readonly above: boolean;
  /** The parts that lie over it, and how far along its own side each begins. */
  readonly right?: Seam;
  readonly below?: Seam;
}

interface Seam {
  readonly label: string;
  readonly at: Micrometres;
}

/** The narrow one is used only where it saves a page. */
const OVERLAPS = [10 * MM, 5 * MM];
const SMALLEST_TILE = 25 * MM;

/** The fewest equal parts that each fit a page; nothing if the paper is too small to be tiled. */
export function bestTiling(size: Size, paper: Size, isFolded: boolean): Tiling | undefined {
  const rooms = framesWithFooter(paper, 0, isFolded)
    .flatMap(({ area }) => [area, turned(area)])
    .filter(({ width, height }) => Math.min(width, height) >= SMALLEST_TILE);
  const tilings = OVERLAPS.flatMap((overlap) => {
    const parts = (length: Micrometres, room: Micrometres): number =>
      Math.max(1, Math.ceil((length - overlap) / (room - overlap)));
    return rooms.map((room) => ({
      columns: parts(size.width, room.width),
      rows: parts(size.height, room.height),
      overlap,
    }));
  });
  return tilings.sort((a, b) => a.columns * a.rows - b.columns * b.rows)[0];
}

/** Row by row. */
export function tilesOf(size: Size, { columns, rows, overlap }: Tiling): Tile[] {
  const across = split(size.width, columns, overlap);
  const down = split(size.height, rows, overlap);
  return down.starts.flatMap((y, row) =>
    across.starts.map((x, column) => {
      const [nextX, nextY] = [across.starts[column + 1], down.starts[row + 1]];
      return {
        label: labelOf(row, column),
        window: { x, y, width: across.length, height: down.length },
        left: column > 0,
        above: row > 0,
        right: nextX === undefined ? undefined : { label: labelOf(row, column + 1), at: nextX - x },
        below: nextY === undefined ? undefined : { label: labelOf(row + 1, column), at: nextY - y },
      };
    }),
  );
}

function split(whole: Micrometres, parts: number, overlap: Micrometres): { length: Micrometres; starts: number[] } {
  const step = Math.ceil((whole - overlap) / parts);
  const length = step + overlap;
  return { length, starts: Array.from({ length: parts }, (_, index) => Math.min(index * step, whole - length)) };
}

function labelOf(row: number, column: number): string {
  return `${String.fromCharCode(65 + (row % 26)).repeat(Math.floor(row / 26) + 1)}${column + 1}`;
}
