import type { GridArea, GridLine } from '../css/readers.ts';
import type { LayoutBox } from './boxes.ts';

export type GridAxis = 'rows' | 'columns';
type Range = readonly [start: number, end: number];

/** A start where the style fixes one, and a length. */
interface Wish {
  readonly start?: number;
  readonly span: number;
}

export interface GridPlacement {
  readonly areas: ReadonlyMap<LayoutBox, GridArea>;
  /** How many tracks there are, and how many of them come before those that the template lists. */
  readonly counts: Readonly<Record<GridAxis, number>>;
  readonly leading: Readonly<Record<GridAxis, number>>;
}

/** The lines that an item names on one axis, counted from the first that the template lists. */
export function linesOf(
  container: LayoutBox,
  { style }: LayoutBox,
  axis: GridAxis,
  listed: number,
): (number | undefined)[] {
  const lineOf = ({ number, name }: GridLine, end: 0 | 1): number | undefined => {
    if (number !== undefined) return number > 0 ? number - 1 : listed + 1 + number;
    if (name === undefined) return undefined;
    const [, area = name, edge] = /^(.*)-(start|end)$/.exec(name) ?? [];
    const { named } = container.style.gridTemplateAreas;
    return named.get(name)?.[axis][end] ?? named.get(area)?.[axis][edge === 'end' ? 1 : 0] ?? listed + 1;
  };
  return axis === 'rows'
    ? [lineOf(style.gridRowStart, 0), lineOf(style.gridRowEnd, 1)]
    : [lineOf(style.gridColumnStart, 0), lineOf(style.gridColumnEnd, 1)];
}

function wishOf(container: LayoutBox, box: LayoutBox, axis: GridAxis, listed: number): Wish {
  const { gridRowStart, gridRowEnd, gridColumnStart, gridColumnEnd } = box.style;
  const [first, last] = axis === 'rows' ? [gridRowStart, gridRowEnd] : [gridColumnStart, gridColumnEnd];
  const [start, end] = linesOf(container, box, axis, listed);
  if (start !== undefined && end !== undefined)
    return { start: Math.min(start, end), span: Math.abs(end - start) || 1 };
  const span = first.span ?? last.span ?? 1;
  return { start: end === undefined ? start : end - span, span };
}

/** Gives each item its cells: first those that ask for them, then the rest in order. `listed` counts the template's tracks. */
export function placeItems(container: LayoutBox, listed: Readonly<Record<GridAxis, number>>): GridPlacement {
  const flow = container.style.gridAutoFlow;
  const isDense = flow.includes('dense');
  // Items fill one line of the major axis, along the minor one, before starting the next.
  const [major, minor]: readonly [GridAxis, GridAxis] = flow.includes('column')
    ? ['columns', 'rows']
    : ['rows', 'columns'];
  const wishes = container.children.flatMap((box) =>
    box.role === 'absolute'
      ? []
      : {
          box,
          rows: wishOf(container, box, 'rows', listed.rows),
          columns: wishOf(container, box, 'columns', listed.columns),
        },
  );
  const leadingOf = (axis: GridAxis): number => Math.max(0, ...wishes.map((wish) => -(wish[axis].start ?? 0)));
  const leading = { rows: leadingOf('rows'), columns: leadingOf('columns') };
  const counts = { rows: listed.rows + leading.rows, columns: listed.columns + leading.columns };
  const startOf = (wish: (typeof wishes)[number], axis: GridAxis): number | undefined => {
    const { start } = wish[axis];
    return start === undefined ? undefined : start + leading[axis];
  };

  const areas = new Map<LayoutBox, GridArea>();
  /** For each line of the major axis, a bit for each cell that is taken. */
  const taken: bigint[] = [];
  const maskOf = (start: number, span: number): bigint => ((1n << BigInt(span)) - 1n) << BigInt(start);
  const isFree = (wish: (typeof wishes)[number], line: number, cell: number): boolean => {
    const mask = maskOf(cell, wish[minor].span);
    return taken.slice(line, line + wish[major].span).every((cells) => (cells & mask) === 0n);
  };
  const take = (wish: (typeof wishes)[number], line: number, cell: number): void => {
    const [along, across]: [Range, Range] = [
      [line, line + wish[major].span],
      [cell, cell + wish[minor].span],
    ];
    for (let at = along[0]; at < along[1]; at++) taken[at] = (taken[at] ?? 0n) | maskOf(cell, wish[minor].span);
    areas.set(wish.box, major === 'rows' ? { rows: along, columns: across } : { rows: across, columns: along });
    counts[major] = Math.max(counts[major], along[1]);
    counts[minor] = Math.max(counts[minor], across[1]);
  };

  for (const wish of wishes) {
    const line = startOf(wish, major);
    const cell = startOf(wish, minor);
    if (line !== undefined && cell !== undefined) take(wish, line, cell);
    counts[minor] = Math.max(counts[minor], (cell ?? 0) + wish[minor].span);
  }
  const cursors: number[] = [];
  for (const wish of wishes) {
    const line = startOf(wish, major);
    if (line === undefined || areas.has(wish.box)) continue;
    let cell = isDense ? 0 : (cursors[line] ?? 0);
    while (!isFree(wish, line, cell)) cell++;
    take(wish, line, cell);
    cursors[line] = cell + wish[minor].span;
  }
  let line = 0;
  let cell = 0;
  for (const wish of wishes) {
    if (areas.has(wish.box)) continue;
    const asked = startOf(wish, minor);
    if (isDense)
      [line, cell] = [
        Math.max(
          0,
          taken.findIndex((cells) => cells !== maskOf(0, counts[minor])),
        ),
        0,
      ];
    if (asked !== undefined) [line, cell] = [asked < cell ? line + 1 : line, asked];
    while (cell + wish[minor].span > counts[minor] || !isFree(wish, line, cell)) {
      if (asked === undefined && cell + wish[minor].span < counts[minor]) cell++;
      else [line, cell] = [line + 1, asked ?? 0];
    }
    take(wish, line, cell);
    cell += wish[minor].span;
  }
  return { areas, counts, leading };
}
