import { sum } from '../../units/numbers.ts';
import { resolved } from '../css/parts.ts';
import type { GridArea, Size, Track } from '../css/readers.ts';
import type { LayoutBox } from './boxes.ts';
import type { Content, Edges, Frame, FramePart, Room, Whole, Widths } from './frame.ts';
import { type GridAxis, type GridPlacement, linesOf, placeItems } from './grid-placement.ts';
import { type Demand, sizeTracks, type TrackRoom } from './grid-tracks.ts';
import {
  alignmentOf,
  contributionOf,
  edgesOf,
  heightLimitsOf,
  lengthIn,
  marginsAcross,
  marginsDown,
  offsetIn,
  scrolls,
  shareOf,
  spread,
  widthOf,
  within,
} from './sizes.ts';
import { solve } from './solve.ts';

interface Grid extends GridPlacement {
  readonly tracks: Readonly<Record<GridAxis, readonly Track[]>>;
  readonly listed: Readonly<Record<GridAxis, number>>;
  readonly gaps: Readonly<Record<GridAxis, number>>;
}

const AUTO: Track = { least: undefined, most: undefined };
const MOST_REPEATS = 500;

function gridOf(container: LayoutBox, whole: Partial<Whole>): Grid {
  const { style } = container;
  const gaps = {
    columns: resolved(style.columnGap, whole.width ?? 0),
    rows: resolved(style.rowGap, whole.height ?? 0),
  };
  const templates = { rows: style.gridTemplateRows, columns: style.gridTemplateColumns };

  function listedTracks(axis: GridAxis, room: number | undefined): Track[] {
    const { tracks, repeated } = templates[axis];
    const lengthOf = (size: Size): number =>
      size === undefined || typeof size === 'string' ? 0 : resolved(size, room ?? 0);
    const extentOf = (list: readonly Track[]): number =>
      sum(list.map(({ least, most }) => Math.max(lengthOf(least), lengthOf(most)) + gaps[axis]));
    if (!repeated) return [...tracks];
    const fitting = ((room ?? 0) + gaps[axis] - extentOf(tracks) + 0.002) / Math.max(1, extentOf(repeated.tracks));
    const turns = within(Math.floor(fitting), { least: 1, most: MOST_REPEATS / repeated.tracks.length });
    return tracks.toSpliced(repeated.at, 0, ...Array.from({ length: turns }, () => repeated.tracks).flat());
  }

  const own = { rows: listedTracks('rows', whole.height), columns: listedTracks('columns', whole.width) };
  const { rows, columns } = style.gridTemplateAreas;
  const listed = { rows: Math.max(rows, own.rows.length), columns: Math.max(columns, own.columns.length) };
  const { areas, counts, leading } = placeItems(container, listed);
  const placed = new Map(areas);

  function tracksOf(axis: GridAxis): Track[] {
    const { tracks: pattern } = axis === 'rows' ? style.gridAutoRows : style.gridAutoColumns;
    const all = Array.from({ length: counts[axis] }, (_, index) => {
      const at = index - leading[axis];
      return own[axis][at] ?? pattern.at((at < 0 ? at : at - own[axis].length) % pattern.length) ?? AUTO;
    });
    const { repeated } = templates[axis];
    if (!repeated?.collapses) return all;
    // With `auto-fit`, a repeated track that holds nothing goes, and its gap with it.
    const isUsed = (index: number): boolean =>
      [...areas.values()].some((area) => area[axis][0] <= index && index < area[axis][1]);
    const kept = all.map((track, index) => !repeated.tracks.includes(track) || isUsed(index));
    const renumbered = (line: number): number => kept.slice(0, line).filter(Boolean).length;
    for (const [box, area] of placed) placed.set(box, { ...area, [axis]: area[axis].map(renumbered) });
    return all.filter((_, index) => kept[index]);
  }

  return {
    tracks: { rows: tracksOf('rows'), columns: tracksOf('columns') },
    areas: placed,
    counts,
    leading,
    listed,
    gaps,
  };
}

/** `normal` stretches a box, unless it has a shape of its own. */
function placementOf(container: LayoutBox, box: LayoutBox, axis: GridAxis): { alignment: string; stretches: boolean } {
  const { style, geometry, kind } = box;
  const isDown = axis === 'rows';
  const own = isDown ? style.alignSelf : style.justifySelf;
  const outer = isDown ? container.style.alignItems : container.style.justifyItems;
  const { margin, width, height } = geometry;
  const isFree = isDown
    ? height === undefined && margin[0] !== undefined && margin[2] !== undefined
    : width === undefined && margin[3] !== undefined && margin[1] !== undefined;
  const isShaped =
    kind === 'picture' || (geometry.ratio !== undefined && (axis === 'rows' || geometry.height !== undefined));
  const alignment = (own === 'auto' ? outer : own) === 'normal' && isShaped ? 'start' : alignmentOf(own, outer);
  return { alignment, stretches: alignment === 'stretch' && isFree };
}

/** The least that an item may be, where its content has no say in that. */
function minimumOf(
  box: LayoutBox,
  size: Size,
  least: Size,
  wanted: number,
  edges: number,
  margins: number,
): number | undefined {
  if ((size !== undefined && typeof size !== 'function') || typeof least === 'string') return wanted;
  return least !== undefined || scrolls(box) ? (lengthIn(box, least, 0, edges) ?? edges) + margins : undefined;
}

function columnsOf(
  container: LayoutBox,
  grid: Grid,
  size: TrackRoom['size'],
  heightOf: (area: GridArea) => number | undefined,
): number[] {
  const demands = [...grid.areas].map(([box, area]): Demand => {
    const edges = edgesOf(box.geometry, 0);
    const cell = heightOf(area);
    const { least, most } = contributionOf(box, cell, stretchedHeight(container, box, edges, cell));
    const minimum = minimumOf(
      box,
      box.geometry.width,
      box.geometry.minWidth,
      least,
      edges.across,
      marginsAcross(edges),
    );
    return {
      start: area.columns[0],
      end: area.columns[1],
      least,
      most,
      minimum,
      edges: edges.across + marginsAcross(edges),
    };
  });
  const stretches = /^(?:normal|stretch)$/.test(container.style.justifyContent);
  return sizeTracks(grid.tracks.columns, demands, { size, gap: grid.gaps.columns, stretches });
}

function stretchedHeight(
  container: LayoutBox,
  box: LayoutBox,
  edges: Edges,
  cell: number | undefined,
): number | undefined {
  if (cell === undefined || !placementOf(container, box, 'rows').stretches) return undefined;
  return within(cell - marginsDown(edges), heightLimitsOf(box, edges, cell));
}

/** The height of an area whose rows all have fixed sizes. */
function fixedHeightIn({ tracks, gaps }: Grid, whole: number | undefined): (area: GridArea) => number | undefined {
  return ({ rows }) => {
    const heights = tracks.rows
      .slice(...rows)
      .map(({ most }) =>
        typeof most === 'number' ? most : typeof most === 'function' ? most(whole ?? Number.NaN) : Number.NaN,
      );
    const height = sum(heights) + gaps.rows * (heights.length - 1);
    return Number.isNaN(height) ? undefined : height;
  };
}

function extentOf(sizes: readonly number[], gap: number): number {
  return sum(sizes) + gap * Math.max(0, sizes.length - 1);
}

export function gridWidths(container: LayoutBox, height?: number): Widths {
  const grid = gridOf(container, { height });
  const at = (end: keyof Widths): number =>
    extentOf(columnsOf(container, grid, end, fixedHeightIn(grid, height)), grid.gaps.columns);
  return { least: at('least'), most: at('most') };
}

/** Gives where a range of tracks starts, and how long it is. */
function trackPositions(
  sizes: readonly number[],
  gap: number,
  alignment: string,
  room: number,
  share = shareOf(alignment),
): (range: readonly [number, number]) => { start: number; length: number } {
  const { start, between } = spread(alignment, room - extentOf(sizes, gap), sizes.length, share);
  const starts = [start];
  for (const size of sizes) starts.push((starts.at(-1) ?? 0) + size + gap + between);
  return (range) => {
    const from = starts[range[0]] ?? 0;
    return { start: from, length: (starts[range[1]] ?? 0) - from - gap - between };
  };
}

export function arrangeGrid(container: LayoutBox, room: Room): Content {
  const { style, children } = container;
  const isRightToLeft = style.direction === 'rtl';
  const grid = gridOf(container, room.whole);
  const justified =
    /^(?:left|right)$/.test(style.justifyContent) && isRightToLeft
      ? 1 - shareOf(style.justifyContent)
      : shareOf(style.justifyContent);
  const measureColumns = (heightOf: (area: GridArea) => number | undefined): ReturnType<typeof trackPositions> =>
    trackPositions(
      columnsOf(container, grid, room.width, heightOf),
      grid.gaps.columns,
      style.justifyContent,
      room.width,
      justified,
    );
  let across = measureColumns(fixedHeightIn(grid, room.whole.height));

  function solved(box: LayoutBox, area: GridArea, cell?: number): Frame {
    const whole = { width: across(area.columns).length, height: cell };
    const edges = edgesOf(box.geometry, whole.width);
    const height = stretchedHeight(container, box, edges, cell);
    const { stretches } = placementOf(container, box, 'columns');
    return solve(box, {
      whole,
      width: widthOf(box, edges, whole, whole.width - marginsAcross(edges), stretches, height),
      height,
    });
  }

  const ascentOf = (frame: Frame): number => (frame.baseline ?? frame.height) + frame.edges.margin[0];
  const isOnBaseline = (box: LayoutBox): boolean =>
    placementOf(container, box, 'rows').alignment === 'baseline' &&
    box.geometry.margin[0] !== undefined &&
    box.geometry.margin[2] !== undefined;
  const ascents: number[] = [];
  for (const [box, area] of grid.areas)
    if (isOnBaseline(box)) ascents[area.rows[0]] = Math.max(ascents[area.rows[0]] ?? 0, ascentOf(solved(box, area)));
  const dropOf = (box: LayoutBox, area: GridArea, frame: Frame): number =>
    isOnBaseline(box) ? (ascents[area.rows[0]] ?? 0) - ascentOf(frame) : 0;

  const demands = [...grid.areas].map(([box, area]): Demand => {
    const frame = solved(box, area);
    const margins = marginsDown(frame.edges) + dropOf(box, area, frame);
    const height = frame.height + margins;
    const minimum = minimumOf(box, box.geometry.height, box.geometry.minHeight, height, frame.edges.down, margins);
    return {
      start: area.rows[0],
      end: area.rows[1],
      least: height,
      most: height,
      minimum,
      edges: frame.edges.down + margins,
    };
  });
  const stretches = /^(?:normal|stretch)$/.test(style.alignContent);
  const rowsIn = (size: TrackRoom['size']): number[] =>
    sizeTracks(grid.tracks.rows, demands, { size, gap: grid.gaps.rows, stretches, limits: room });
  let rows = rowsIn(room.height ?? 'most');
  const needed = extentOf(rows, grid.gaps.rows);
  const height = room.height ?? within(needed, room);
  // Percentages of a height that depends on the content are settled once it is known.
  if (
    room.height === undefined &&
    grid.tracks.rows.some(({ least, most }) => typeof least === 'function' || typeof most === 'function')
  )
    rows = rowsIn(height);
  const down = trackPositions(rows, grid.gaps.rows, style.alignContent, height);
  // The width of a box with a shape may follow from its height, which is only now known.
  if (children.some(({ geometry }) => geometry.ratio !== undefined))
    across = measureColumns((area) => down(area.rows).length);

  let baseline: { readonly rank: number; readonly y: number } | undefined;
  const parts = children.map((box): FramePart => {
    const area = grid.areas.get(box);
    const shareAcross = shareOf(placementOf(container, box, 'columns').alignment, isRightToLeft);
    const shareDown = shareOf(placementOf(container, box, 'rows').alignment);
    if (!area) {
      const edgeAt = (axis: GridAxis, end: 0 | 1): number | undefined => {
        const line = linesOf(container, box, axis, grid.listed[axis])[end];
        const at = line === undefined ? -1 : line + grid.leading[axis];
        const { start, length } = (axis === 'rows' ? down : across)([at - end, at - end + 1]);
        return at < end || at - end >= grid.tracks[axis].length ? undefined : start + end * length;
      };
      const first = edgeAt('columns', 0);
      const last = edgeAt('columns', 1);
      const [left, right] = isRightToLeft
        ? [last, first].map((x) => (x === undefined ? x : room.width - x))
        : [first, last];
      const cells = { left, right, top: edgeAt('rows', 0), bottom: edgeAt('rows', 1) };
      return { kind: 'absolute', box, x: 0, y: 0, width: room.width, height, shares: [shareAcross, shareDown], cells };
    }
    const { start, length: width } = across(area.columns);
    const { start: top, length: depth } = down(area.rows);
    const frame = solved(box, area, depth);
    const { edges } = frame;
    const { margin } = box.geometry;
    const left = isRightToLeft ? room.width - start - width : start;
    const x =
      left +
      edges.margin[3] +
      offsetIn(width - frame.width - marginsAcross(edges), margin[3], margin[1], shareAcross, Number(isRightToLeft));
    const y =
      top +
      edges.margin[0] +
      dropOf(box, area, frame) +
      offsetIn(depth - frame.height - marginsDown(edges), margin[0], margin[2], shareDown);
    const rank = area.rows[0] * 1e6 + (isOnBaseline(box) ? 0 : 1e3) + area.columns[0];
    if (!baseline || rank < baseline.rank) baseline = { rank, y: y + (frame.baseline ?? frame.height) };
    return { kind: 'frame', frame, x, y };
  });
  return { height: needed, parts, baseline: baseline?.y, lastBaseline: baseline?.y };
}
