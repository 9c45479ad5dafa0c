import { sum } from '../../units/numbers.ts';
import { resolved } from '../css/parts.ts';
import type { LayoutBox } from './boxes.ts';
import type { Content, Frame, FramePart, Room, Widths } from './frame.ts';
import {
  contributionOf,
  edgesOf,
  heightLimitsOf,
  lengthIn,
  marginsAcross,
  marginsDown,
  naturalWidthsOf,
  within,
} from './sizes.ts';
import { solve } from './solve.ts';
import { type GridCell, type Table, tableOf } from './table-cells.ts';
import { NO_SIDES } from './used-style.ts';

interface Column {
  least: number;
  most: number;
  /** Of the table's width, where a cell gives a percentage. */
  share: number;
  isFixed: boolean;
}

const ROUNDING = 0.002;
/** What a table asks for when its percentages cannot all be met. */
const VERY_WIDE = 1e6;

function spacingOf({ style }: LayoutBox): readonly [across: number, down: number] {
  const [across, down] = style.borderCollapse === 'collapse' ? [0, 0] : style.borderSpacing;
  return [resolved(across, 0), resolved(down, 0)];
}

function isFixedLayout({ style, geometry }: LayoutBox): boolean {
  return style.tableLayout === 'fixed' && geometry.width !== undefined;
}

function demandOf(table: LayoutBox, { box }: GridCell): Column {
  const edges = edgesOf(box.geometry, 0);
  const { width, minWidth, maxWidth } = box.geometry;
  const [size, least = 0, most = VERY_WIDE] = [width, minWidth, maxWidth].map((each) =>
    lengthIn(box, each, undefined, edges.across),
  );
  const natural = isFixedLayout(table) ? { least: size ?? 0, most: 0 } : naturalWidthsOf(box, edges);
  const floor = within(natural.least, { least, most });
  const share = typeof width === 'function' ? width(1) : 0;
  return {
    least: floor,
    most: Math.max(floor, within(size ?? natural.most, { least, most })),
    share,
    isFixed: size !== undefined,
  };
}

/** Adds to each size its part of an amount, by the first of the weightings that is not all zero. */
function added(sizes: readonly number[], amount: number, ...weightings: readonly number[][]): number[] {
  const weights = weightings.find((each) => sum(each) > 0) ?? sizes.map(() => 1);
  const total = sum(weights);
  return sizes.map((size, index) => size + (Math.max(0, amount) * (weights[index] ?? 0)) / total);
}

/** Columns grow in stages, as in CSS Tables 3: to their least, then those with percentages, with widths, and the rest. */
function widthsIn(columns: readonly Column[], room: number): number[] {
  const stages = [0, 1, 2, 3].map((stage) =>
    columns.map(({ least, most, share, isFixed }) => {
      if (share > 0) return stage > 0 ? Math.max(least, share * room) : least;
      return stage >= (isFixed ? 2 : 3) ? most : least;
    }),
  );
  const next = stages.findIndex((widths) => sum(widths) >= room - ROUNDING);
  const [from = [], to] = next < 0 ? stages.slice(-1) : [stages[Math.max(0, next - 1)], stages[next]];
  if (to)
    return added(
      from,
      room - sum(from),
      to.map((width, index) => width - (from[index] ?? 0)),
    );
  const weighted = (weight: (column: Column) => number): number[] =>
    columns.map((column) => (column.share > 0 ? 0 : weight(column)));
  const loose = [weighted(({ isFixed, most }) => (isFixed ? 0 : most)), weighted(({ isFixed }) => Number(!isFixed))];
  return added(
    from,
    room - sum(from),
    ...loose,
    weighted(({ most }) => most),
    columns.map(({ share }) => share),
  );
}

function columnsOf(box: LayoutBox, table: Table): Column[] {
  const columns = Array.from(
    { length: table.columnCount },
    (): Column => ({ least: 0, most: 0, share: 0, isFixed: false }),
  );
  const cells = table.cells.filter(({ rows }) => rows[0] === 0 || !isFixedLayout(box));
  const spanOf = (cell: GridCell): number => cell.columns[1] - cell.columns[0];
  for (const cell of cells.toSorted((a, b) => spanOf(a) - spanOf(b))) {
    const demand = demandOf(box, cell);
    const spanned = columns.slice(...cell.columns);
    const [only] = spanned;
    if (only && spanned.length === 1) {
      // A cell with a width overrules the content of those without one.
      const most =
        demand.isFixed === only.isFixed ? Math.max(only.most, demand.most) : demand.isFixed ? demand.most : only.most;
      only.least = Math.max(only.least, demand.least);
      Object.assign(only, {
        most: Math.max(most, only.least),
        share: Math.max(only.share, demand.share),
        isFixed: only.isFixed || demand.isFixed,
      });
      continue;
    }
    const gaps = spacingOf(box)[0] * (spanned.length - 1);
    const shares = added(
      spanned.map(({ share }) => share),
      demand.share - sum(spanned.map(({ share }) => share)),
      spanned.map(({ share, most }) => (share > 0 ? 0 : most)),
    );
    for (const [index, column] of spanned.entries()) column.share = shares[index] ?? 0;
    for (const end of ['least', 'most'] as const)
      for (const [index, width] of widthsIn(spanned, demand[end] - gaps).entries()) {
        const column = spanned[index] as Column;
        column[end] = Math.max(column[end], column.least, width);
        column.isFixed ||= isFixedLayout(box) && demand.isFixed;
      }
  }
  let left = 1;
  for (const column of columns) {
    column.share = Math.min(column.share, left);
    left -= column.share;
  }
  return columns;
}

/** As in browsers, a table's percentages widen the table itself, but not a flex box or a grid that it lies in. */
export function tableWidths(box: LayoutBox, widensByShares = !box.style.isAmongItems): Widths {
  const table = tableOf(box);
  const columns = columnsOf(box, table);
  const gaps = columns.length > 0 ? spacingOf(box)[0] * (columns.length + 1) : 0;
  const rest = sum(columns.map(({ share, most }) => (share > 0 ? 0 : most)));
  const byShares = columns.map(({ share, most }) => (share > 0 ? most / share : 0));
  const byRest = rest > 0 ? rest / Math.max(1 / VERY_WIDE, 1 - sum(columns.map(({ share }) => share))) : 0;
  const captions = table.captions.map((caption) => contributionOf(caption).least - edgesOf(box.geometry, 0).across);
  return {
    least: Math.max(gaps + sum(columns.map(({ least }) => least)), ...captions),
    most: gaps + Math.max(sum(columns.map(({ most }) => most)), ...(widensByShares ? [byRest, ...byShares] : [])),
  };
}

export function arrangeTable(box: LayoutBox, room: Room): Content {
  const table = tableOf(box);
  const [across, down] = spacingOf(box);
  const inside = room.width - 2 * across;
  const widths = widthsIn(columnsOf(box, table), inside - across * (table.columnCount - 1));
  const extent = (sizes: readonly number[], gap: number, from: number, to?: number): number =>
    sum(sizes.slice(from, to).map((size) => size + gap));
  const whole = { width: room.width };
  const measured = new Map(
    table.cells.map((cell) => [
      cell,
      solve(cell.box, { whole, width: extent(widths, across, ...cell.columns) - across, measuresContent: true }),
    ]),
  );

  const isOnBaseline = ({ box: { style } }: GridCell): boolean =>
    !/^(?:top|middle|bottom)$/.test(String(style.verticalAlign));
  const ascentOf = (frame: Frame): number =>
    frame.baseline ?? frame.height - frame.edges.padding[2] - frame.edges.border[2];
  const ascents: number[] = [];
  for (const [cell, frame] of measured)
    if (isOnBaseline(cell)) ascents[cell.rows[0]] = Math.max(ascents[cell.rows[0]] ?? 0, ascentOf(frame));
  const dropOf = (cell: GridCell, frame: Frame): number =>
    isOnBaseline(cell) ? (ascents[cell.rows[0]] ?? 0) - ascentOf(frame) : 0;

  const asked = table.rows.map(({ geometry: { height } }) => (typeof height === 'number' ? height : undefined));
  let heights = asked.map((height) => height ?? 0);
  for (const [cell, frame] of [...measured].sort(([a], [b]) => a.rows[1] - a.rows[0] - (b.rows[1] - b.rows[0]))) {
    const { size } = heightLimitsOf(cell.box, frame.edges, undefined);
    const [from, to] = cell.rows;
    if (to === from + 1) asked[from] ??= size;
    const lacking = Math.max(size ?? 0, frame.height + dropOf(cell, frame)) - extent(heights, down, from, to) + down;
    const own = heights.slice(from, to);
    const free = own.map((height, index) => (asked[from + index] === undefined ? height : 0));
    heights.splice(
      from,
      own.length,
      ...added(
        own,
        lacking,
        free,
        own,
        own.map((_, index) => Number(index === own.length - 1)),
      ),
    );
  }
  const gaps = heights.length > 0 ? down * (heights.length + 1) : 0;
  heights = added(
    heights,
    (room.height ?? room.least) - gaps - sum(heights),
    heights.map((height, index) => (asked[index] === undefined ? height : 0)),
    heights,
  );

  const { padding, border, across: sides } = edgesOf(box.geometry, room.width);
  const parts: FramePart[] = [];
  let caption = 0;
  for (const each of table.captions) {
    const edges = edgesOf(each.geometry, room.width);
    const frame = solve(each, { whole, width: room.width + sides - marginsAcross(edges) });
    parts.push({
      kind: 'frame',
      frame,
      x: edges.margin[3] - padding[3] - border[3],
      y: caption + edges.margin[0] - padding[0] - border[0],
    });
    caption += frame.height + marginsDown(edges);
  }

  let baseline: number | undefined;
  function cellPart(cell: GridCell): FramePart {
    const natural = measured.get(cell) as Frame;
    const height = extent(heights, down, ...cell.rows) - down;
    const share = { middle: 0.5, bottom: 1 }[String(cell.box.style.verticalAlign)] ?? 0;
    const drop = dropOf(cell, natural) + (height - natural.height) * share;
    const frame = { ...natural, height, parts: natural.parts.map((part) => ({ ...part, y: part.y + drop })) };
    const start = extent(widths, across, 0, cell.columns[0]);
    baseline ??=
      caption + down + (ascents[0] ?? (heights[0] ?? 0) - natural.edges.padding[2] - natural.edges.border[2]);
    return { kind: 'frame', frame, x: box.style.direction === 'rtl' ? inside - start - frame.width : start, y: 0 };
  }

  const bandOf = (owner: LayoutBox, from: number, to: number, inner: FramePart[]): Frame => ({
    owner,
    whole,
    width: inside,
    height: Math.max(0, extent(heights, down, from, to) - down),
    edges: { margin: NO_SIDES, border: NO_SIDES, padding: NO_SIDES, across: 0, down: 0 },
    parts: inner,
  });
  let first = 0;
  for (const group of table.groups) {
    const rows = group.children.map((row, index): FramePart => {
      const at = first + index;
      const frame = bandOf(row, at, at + 1, table.cells.filter((cell) => cell.rows[0] === at).map(cellPart));
      return { kind: 'frame', frame, x: 0, y: extent(heights, down, first, at) };
    });
    parts.push({
      kind: 'frame',
      frame: bandOf(group, first, first + rows.length, rows),
      x: across,
      y: caption + down + extent(heights, down, 0, first),
    });
    first += rows.length;
  }
  return { height: caption + gaps + sum(heights), parts, baseline, caption };
}
