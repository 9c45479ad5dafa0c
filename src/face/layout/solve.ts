// The box solver. A parent settles a child's width, and perhaps its height; `solve` lays out what is inside.
import { arrangeBlock, blockWidths } from './block.ts';
import type { LayoutBox } from './boxes.ts';
import { arrangeFlex, flexWidths } from './flex.ts';
import { shifted } from './floats.ts';
import type { Content, Frame, Room, Space, Widths } from './frame.ts';
import { arrangeGrid, gridWidths } from './grid.ts';
import { arrangeParagraph, markerPartsOf, paragraphWidths } from './paragraph.ts';
import {
  contributionOf,
  edgesOf,
  heightByRatio,
  heightLimitsOf,
  type Limits,
  pictureWidths,
  scrolls,
  shareOf,
  within,
} from './sizes.ts';
import { arrangeTable, tableWidths } from './table.ts';

const NOTHING: Content = { height: 0, parts: [] };

function arrange(box: LayoutBox, room: Room): Content {
  const { kind } = box;
  if (kind === 'paragraph') return arrangeParagraph(box, room);
  if (kind === 'block') return arrangeBlock(box, room);
  if (kind === 'flex') return arrangeFlex(box, room);
  if (kind === 'grid') return arrangeGrid(box, room);
  if (kind === 'table') return arrangeTable(box, room);
  return kind === 'turned' ? arrangeTurned(box, room) : NOTHING;
}

function measure(box: LayoutBox, height?: number): Widths {
  const { kind } = box;
  if (kind === 'paragraph') return paragraphWidths(box, height);
  if (kind === 'picture') return pictureWidths(box);
  if (kind === 'flex') return flexWidths(box, height);
  if (kind === 'grid') return gridWidths(box, height);
  if (kind === 'table') return tableWidths(box);
  return kind === 'turned' ? turnedWidths(box, height) : blockWidths(box, height);
}

/** The widths of what is inside a box. `height` is its inside's, where that is known. */
export function contentWidthsOf(box: LayoutBox, height?: number): Widths {
  box.known.widths ??= new Map();
  const widths = box.known.widths.get(height) ?? measure(box, height);
  box.known.widths.set(height, widths);
  return widths;
}

/** Floats and margins neither enter nor leave such a box. */
export function standsAlone(box: LayoutBox): boolean {
  const { kind, role, style } = box;
  const isFlow = role === 'block' && (kind === 'block' || kind === 'paragraph');
  return !isFlow || scrolls(box) || style.display === 'flow-root' || style.alignContent !== 'normal';
}

export function solve(box: LayoutBox, space: Space): Frame {
  if (space.floats?.length) return solveAfresh(box, space);
  const usesWhole = box.isAnonymous || box.geometry.hasShareOfHeight;
  for (const known of box.known.frames) if (isAlike(known.space, space, usesWhole)) return known.frame;
  const frame = solveAfresh(box, space);
  box.known.frames.push({ space, frame });
  return frame;
}

function isAlike(a: Space, b: Space, usesWhole: boolean): boolean {
  return (
    a.width === b.width &&
    a.height === b.height &&
    a.whole.width === b.whole.width &&
    (!usesWhole || a.whole.height === b.whole.height) &&
    a.isHeightLoose === b.isHeightLoose &&
    a.measuresContent === b.measuresContent
  );
}

function solveAfresh(box: LayoutBox, space: Space): Frame {
  const { whole, width } = space;
  const { geometry, kind } = box;
  const edges = edgesOf(geometry, whole.width);
  const { across, down, padding, border } = edges;
  const left = padding[3] + border[3];
  const top = padding[0] + border[0];
  const limits: Limits = space.measuresContent
    ? { least: down, most: Number.POSITIVE_INFINITY }
    : heightLimitsOf(box, edges, whole.height);
  const asked = limits.size ?? (geometry.ratio === undefined ? undefined : heightByRatio(box, width, edges));
  const height = space.height ?? (asked === undefined ? undefined : within(asked, limits));
  const inner = height === undefined ? undefined : Math.max(0, height - down);
  const isFlow = !standsAlone(box);
  const passed = box.isAnonymous && isFlow ? whole.height : undefined;
  const room: Room = {
    whole: {
      width: Math.max(0, width - across),
      height: space.isHeightLoose || space.measuresContent ? undefined : (inner ?? passed),
    },
    width: Math.max(0, width - across),
    height: inner,
    least: limits.least - down,
    most: limits.most - down,
    floats: shifted(space.floats ?? [], -left, -top),
    isOpenAbove: isFlow && top === 0,
    isOpenBelow: isFlow && down === top && height === undefined,
  };
  const content = arrange(box, room);
  const needed = content.height + down;
  // A height that only follows from the box's shape gives way to its content.
  const hasFloor =
    geometry.minHeight === undefined
      ? geometry.height === undefined && !scrolls(box) && !space.measuresContent
      : typeof geometry.minHeight === 'string';
  const free = (): number =>
    height === undefined || kind === 'block' || kind === 'paragraph'
      ? needed
      : arrange(box, { ...room, whole: { width: room.width }, height: undefined }).height + down;
  const floor = kind === 'table' ? needed : hasFloor && space.height === undefined ? Math.min(free(), limits.most) : 0;
  // A flex box or a grid places its items by its height, so one that has grown is laid out again.
  if (height !== undefined && floor > height && (kind === 'flex' || kind === 'grid'))
    return solveAfresh(box, { ...space, height: floor });
  const used = Math.max(floor, height ?? within(needed, limits));
  const isAligned = kind === 'block' || kind === 'paragraph';
  const drop = isAligned ? Math.max(0, used - needed) * shareOf(box.style.alignContent) : 0;
  const parts = box.marker ? [...markerPartsOf(box, content, room, edges), ...content.parts] : content.parts;
  const { baseline, lastBaseline } = content;
  return {
    owner: box,
    whole,
    width,
    height: used,
    edges,
    parts: drop > 0 ? parts.map((part) => ({ ...part, y: part.y + drop })) : parts,
    baseline: baseline === undefined ? undefined : baseline + top + drop,
    lastBaseline: lastBaseline === undefined ? undefined : lastBaseline + top + drop,
    above: content.above,
    below: used === needed ? content.below : undefined,
    floats: isFlow ? shifted(content.floats ?? [], left, top) : undefined,
    isEmpty: isFlow && content.isEmpty && used === 0,
    caption: content.caption,
  };
}

/** Vertical lines are as long as the box is high or, where its height is free, as the text needs and the face allows. */
function flatContentOf(
  box: LayoutBox,
  height: number | undefined,
  limits: Pick<Limits, 'least' | 'most'>,
  width?: number,
): Frame | undefined {
  const [flat] = box.children;
  if (!flat) return undefined;
  const length = height ?? within(within(Math.min(limits.most, box.longestLine ?? 0), contributionOf(flat)), limits);
  return solve(flat, { whole: { width: length, height: width }, width: length, height: width });
}

function turnedWidths(box: LayoutBox, height?: number): Widths {
  const edges = edgesOf(box.geometry, 0);
  const { least, most } = heightLimitsOf(box, edges, undefined);
  const width = flatContentOf(box, height, { least: least - edges.down, most: most - edges.down })?.height ?? 0;
  return { least: width, most: width };
}

function arrangeTurned(box: LayoutBox, room: Room): Content {
  const frame = flatContentOf(box, room.height, room, room.width);
  return frame ? { height: frame.width, parts: [{ kind: 'frame', frame, x: 0, y: 0 }] } : NOTHING;
}
