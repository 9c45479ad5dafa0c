import { type Micrometres, MM, type Size, turned } from '../../units/length.ts';
import { framesWithFooter } from './frames.ts';
import type { Rect } from './rect.ts';

export interface Tiling {
  readonly columns: number;
  readonly rows: number;
  readonly overlap: Micrometres;
  /** The columns and rows that folds divide the piece into. Parts meet edge to edge at a fold, and are hinged. */
  readonly leaves: Leaves;
}

interface Leaves {
  readonly columns: number;
  readonly rows: number;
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
export function bestTiling(
  size: Size,
  paper: Size,
  isFolded: boolean,
  leaves: Leaves = { columns: 1, rows: 1 },
): Tiling | undefined {
  const rooms = framesWithFooter(paper, 0, isFolded)
    .flatMap(({ area }) => [area, turned(area)])
    .filter(({ width, height }) => Math.min(width, height) >= SMALLEST_TILE);
  const tilings = OVERLAPS.flatMap((overlap) => {
    const parts = (length: Micrometres, room: Micrometres): number =>
      Math.max(1, Math.ceil((length - overlap) / (room - overlap)));
    return rooms.map((room) => ({
      columns: leaves.columns * parts(Math.ceil(size.width / leaves.columns), room.width),
      rows: leaves.rows * parts(Math.ceil(size.height / leaves.rows), room.height),
      overlap,
      leaves,
    }));
  });
  return tilings.sort((a, b) => a.columns * a.rows - b.columns * b.rows)[0];
}

/** Row by row. */
export function tilesOf(size: Size, { columns, rows, overlap, leaves }: Tiling): Tile[] {
  const across = split(size.width, columns, leaves.columns, overlap);
  const down = split(size.height, rows, leaves.rows, overlap);
  return down.flatMap((y, row) =>
    across.map((x, column) => ({
      label: labelOf(row, column),
      window: { x: x.start, y: y.start, width: x.length, height: y.length },
      left: x.followsSeam,
      above: y.followsSeam,
      right: x.seam === undefined ? undefined : { label: labelOf(row, column + 1), at: x.seam },
      below: y.seam === undefined ? undefined : { label: labelOf(row + 1, column), at: y.seam },
    })),
  );
}

interface Stretch {
  readonly start: Micrometres;
  readonly length: Micrometres;
  readonly followsSeam: boolean;
  /** How far along it the next begins, where that is glued over it. */
  readonly seam?: Micrometres;
}

function split(whole: Micrometres, parts: number, leaves: number, overlap: Micrometres): Stretch[] {
  const [leaf, perLeaf] = [Math.ceil(whole / leaves), parts / leaves];
  const step = Math.ceil((leaf - overlap) / perLeaf);
  const length = step + overlap;
  const startOf = (index: number): Micrometres => Math.min(index * step, leaf - length);
  return Array.from({ length: parts }, (_, part) => {
    const index = part % perLeaf;
    return {
      start: (part < perLeaf ? 0 : whole - leaf) + startOf(index),
      length,
      followsSeam: index > 0,
      seam: index + 1 < perLeaf ? startOf(index + 1) - startOf(index) : undefined,
    };
  });
}

function labelOf(row: number, column: number): string {
  return `${String.fromCharCode(65 + (row % 26)).repeat(Math.floor(row / 26) + 1)}${column + 1}`;
}
