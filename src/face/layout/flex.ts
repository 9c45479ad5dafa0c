import { sum } from '../../units/numbers.ts';
import { resolved } from '../css/parts.ts';
import type { LayoutBox } from './boxes.ts';
import type { Content, Edges, Frame, FramePart, Room, Whole, Widths } from './frame.ts';
import {
  alignmentOf,
  contributionOf,
  edgesOf,
  heightLimitsOf,
  lengthIn,
  marginsAcross,
  marginsDown,
  naturalWidthsOf,
  offsetIn,
  scrolls,
  shareOf,
  spread,
  widthLimitsOf,
  widthOf,
  within,
} from './sizes.ts';
import { solve } from './solve.ts';

/** Its sizes and margins are along the main axis. */
interface FlexItem {
  readonly box: LayoutBox;
  readonly edges: Edges;
  readonly alignment: string;
  readonly stretches: boolean;
  /** Absent where its content gave `base`. */
  readonly basis: number | undefined;
  readonly base: number;
  least: number;
  readonly most: number;
  /** The least that its content allows. That takes measuring, so it is asked only where it may matter. */
  readonly floor: () => number;
  readonly margins: number;
  /** In a column, its width. */
  readonly breadth: number | undefined;
  length: number;
}

const ROUNDING = 0.002;

function isRow({ style }: LayoutBox): boolean {
  return style.flexDirection.startsWith('row');
}

function stretches(container: LayoutBox, { style, geometry: { margin, width, height } }: LayoutBox): boolean {
  const isFree = isRow(container)
    ? height === undefined && margin[0] !== undefined && margin[2] !== undefined
    : width === undefined && margin[3] !== undefined && margin[1] !== undefined;
  return isFree && alignmentOf(style.alignSelf, container.style.alignItems) === 'stretch';
}

/** In a row of one line and known height, a stretched item's height is known before its width. */
function stretchedHeight(
  container: LayoutBox,
  box: LayoutBox,
  edges: Edges,
  height: number | undefined,
): number | undefined {
  if (height === undefined || !isRow(container) || container.style.flexWrap !== 'nowrap' || !stretches(container, box))
    return undefined;
  return within(height - marginsDown(edges), heightLimitsOf(box, edges, height));
}

export function flexWidths(container: LayoutBox, height?: number): Widths {
  const { style, children } = container;
  const inFlow = children.filter(({ role }) => role !== 'absolute');
  const all = inFlow.map((box): Widths => {
    const edges = edgesOf(box.geometry, 0);
    const widths = contributionOf(box, height, stretchedHeight(container, box, edges, height));
    if (!isRow(container) || typeof box.style.flexBasis !== 'number') return widths;
    // An item that cannot grow or shrink from its basis towards its content counts at that basis.
    const { base, margins, length } = rowItem(container, box, { width: 0, height });
    const flexed = (wanted: number): number =>
      (wanted - margins > base ? box.style.flexGrow : box.style.flexShrink) === 0 ? length + margins : wanted;
    return { least: style.flexWrap === 'nowrap' ? flexed(widths.least) : widths.least, most: flexed(widths.most) };
  });
  const leasts = all.map(({ least }) => least);
  const mosts = all.map(({ most }) => most);
  if (!isRow(container)) return { least: Math.max(0, ...leasts), most: Math.max(0, ...mosts) };
  const gaps = resolved(style.columnGap, 0) * Math.max(0, all.length - 1);
  return { least: style.flexWrap === 'nowrap' ? gaps + sum(leasts) : Math.max(0, ...leasts), most: gaps + sum(mosts) };
}

function itemOf(
  container: LayoutBox,
  box: LayoutBox,
  edges: Edges,
  sizes: Omit<FlexItem, 'box' | 'edges' | 'alignment' | 'stretches' | 'length'>,
): FlexItem {
  const { basis, base, most, floor, margins, breadth } = sizes;
  const alignment = alignmentOf(box.style.alignSelf, container.style.alignItems);
  // Only `flex-basis` can start an item below its floor.
  const least = box.style.flexBasis === undefined ? sizes.least : floor();
  const length = within(base, { least, most });
  return {
    box,
    edges,
    alignment,
    stretches: stretches(container, box),
    basis,
    base,
    least,
    most,
    floor,
    margins,
    breadth,
    length,
  };
}

function rowItem(container: LayoutBox, box: LayoutBox, whole: Whole): FlexItem {
  const edges = edgesOf(box.geometry, whole.width);
  const height = stretchedHeight(container, box, edges, whole.height);
  const { size, least, most } = widthLimitsOf(box, edges, whole, whole.width - marginsAcross(edges), height);
  const natural = (): Widths => naturalWidthsOf(box, edges, whole.height, height);
  const { flexBasis } = box.style;
  const basis = flexBasis === undefined ? size : lengthIn(box, flexBasis, whole.width, edges.across);
  const base = basis ?? natural()[flexBasis === 'min-content' ? 'least' : 'most'];
  // Drawn art has no size of its own to keep, and nor has a picture that only fills the width.
  const yields =
    typeof box.geometry.width === 'function' &&
    (box.styled.art?.kind === 'svg' || box.style.geometry.width === undefined);
  const keepsContent = box.geometry.minWidth === undefined && !scrolls(box) && !yields;
  const floor = (): number => (keepsContent ? Math.max(least, Math.min(size ?? most, natural().least, most)) : least);
  return itemOf(container, box, edges, {
    basis,
    base,
    least,
    most,
    floor,
    margins: marginsAcross(edges),
    breadth: undefined,
  });
}

function columnItem(container: LayoutBox, box: LayoutBox, whole: Whole): FlexItem {
  const edges = edgesOf(box.geometry, whole.width);
  const fills = container.style.flexWrap === 'nowrap' && stretches(container, box);
  const breadth = widthOf(box, edges, whole, whole.width - marginsAcross(edges), fills);
  const { size, least, most } = heightLimitsOf(box, edges, whole.height);
  const natural = (): number => solve(box, { whole, width: breadth, measuresContent: true }).height;
  const { flexBasis } = box.style;
  const basis = flexBasis === undefined ? size : lengthIn(box, flexBasis, whole.height, edges.down);
  const keepsContent = box.geometry.minHeight === undefined && !scrolls(box);
  const floor = (): number => (keepsContent ? Math.max(least, Math.min(size ?? most, natural(), most)) : least);
  return itemOf(container, box, edges, {
    basis,
    base: basis ?? natural(),
    least,
    most,
    floor,
    margins: marginsDown(edges),
    breadth,
  });
}

function lengthOf(items: readonly FlexItem[], gap: number): number {
  return items.reduce((total, { length, margins }) => total + length + margins + gap, items.length > 0 ? -gap : 0);
}

function linesOf(items: readonly FlexItem[], room: number, gap: number): FlexItem[][] {
  const lines: FlexItem[][] = [];
  let used = Number.POSITIVE_INFINITY;
  for (const item of items) {
    used += gap + item.length + item.margins;
    if (lines.length > 0 && used <= room + ROUNDING) lines.at(-1)?.push(item);
    else [used, lines[lines.length]] = [item.length + item.margins, [item]];
  }
  return lines;
}

/** Grows or shrinks the items of a line to fill it. One that meets a limit stays there, and the others share again. */
function flex(items: readonly FlexItem[], room: number, gap: number, isRowOfItems: boolean): void {
  const grows = lengthOf(items, gap) < room;
  if (!grows) for (const item of items) item.least = item.floor();
  const factorOf = ({ box: { style } }: FlexItem): number => (grows ? style.flexGrow : style.flexShrink);
  const weightOf = (item: FlexItem): number =>
    grows ? factorOf(item) : factorOf(item) * (item.base - item.edges[isRowOfItems ? 'across' : 'down']);
  let free = items.filter(
    (item) => factorOf(item) > 0 && (grows ? item.base <= item.length : item.base >= item.length),
  );
  const spareNow = (): number => room - lengthOf(items, gap) + sum(free.map(({ length, base }) => length - base));
  const initial = spareNow();
  while (free.length > 0) {
    const factors = sum(free.map(factorOf));
    const weights = sum(free.map(weightOf));
    const spare = factors < 1 && Math.abs(initial * factors) < Math.abs(spareNow()) ? initial * factors : spareNow();
    const excesses = free.map((item) => {
      const wanted = item.base + (weights > 0 ? (spare * weightOf(item)) / weights : 0);
      item.length = within(wanted, item);
      return item.length - wanted;
    });
    const total = sum(excesses);
    free =
      Math.abs(total) < 1e-6 ? [] : free.filter((_, index) => Math.sign(excesses[index] ?? 0) !== Math.sign(total));
  }
}

export function arrangeFlex(container: LayoutBox, room: Room): Content {
  const { style, children } = container;
  const { whole } = room;
  const inRow = isRow(container);
  const columnGap = resolved(style.columnGap, room.width);
  const rowGap = resolved(style.rowGap, whole.height ?? 0);
  const gap = inRow ? columnGap : rowGap;
  const crossGap = inRow ? rowGap : columnGap;
  const items = children
    .filter(({ role }) => role !== 'absolute')
    .map((box) => (inRow ? rowItem : columnItem)(container, box, whole));
  const wraps = style.flexWrap !== 'nowrap';
  const lines = wraps ? linesOf(items, inRow ? room.width : (room.height ?? room.most), gap) : [items];
  const needed = Math.max(0, ...lines.map((line) => lengthOf(line, gap)));
  const length = inRow ? room.width : (room.height ?? within(needed, room));
  for (const line of lines) flex(line, length, gap, inRow);

  const solved = (item: FlexItem, breadth?: number): Frame => {
    const { box, edges } = item;
    if (inRow) {
      const limits = heightLimitsOf(box, edges, whole.height);
      return solve(box, {
        whole,
        width: item.length,
        height: breadth === undefined ? undefined : within(breadth - marginsDown(edges), limits),
      });
    }
    const across = (breadth ?? room.width) - marginsAcross(edges);
    const isShaped = box.geometry.ratio !== undefined && !item.stretches;
    const width =
      breadth !== undefined || isShaped
        ? widthOf(box, edges, whole, across, item.stretches, item.length)
        : (item.breadth ?? 0);
    return solve(box, {
      whole,
      width,
      height: item.length,
      isHeightLoose: whole.height === undefined && item.basis === undefined,
    });
  };
  const breadthOf = (frame: Frame): number =>
    inRow ? frame.height + marginsDown(frame.edges) : frame.width + marginsAcross(frame.edges);
  // In a column, a box's left side stands for its baseline.
  const ascentOf = (frame: Frame): number =>
    inRow ? (frame.baseline ?? frame.height) + frame.edges.margin[0] : frame.edges.margin[3];
  const isOnBaseline = ({ alignment, box: { geometry } }: FlexItem): boolean =>
    alignment === 'baseline' &&
    Object.values(sidesOf(!inRow, false)).every((side) => geometry.margin[side] !== undefined);

  const fixed = inRow ? room.height : room.width;
  const measured = lines.map((line) => {
    const aligned = line.filter(isOnBaseline).map((item) => solved(item));
    const ascent = Math.max(...aligned.map(ascentOf));
    const descent = Math.max(...aligned.map((frame) => breadthOf(frame) - ascentOf(frame)));
    if (!wraps && fixed !== undefined) return { ascent, descent, breadth: fixed };
    const breadth = Math.max(0, ascent + descent, ...line.map((item) => breadthOf(solved(item))));
    return { ascent, descent, breadth: wraps ? breadth : within(breadth, room) };
  });
  const total = Math.max(0, sum(measured.map(({ breadth }) => breadth + crossGap)) - crossGap);
  const breadth = fixed ?? within(total, room);

  // Items are placed from the start of each axis, and turned round afterwards where that is its far end.
  const isRightToLeft = style.direction === 'rtl';
  const isReversed = style.flexDirection.endsWith('reverse');
  const isCrossReversed = style.flexWrap === 'wrap-reverse';
  const isMainBackward = isReversed !== (inRow && isRightToLeft);
  const isCrossBackward = isCrossReversed !== (!inRow && isRightToLeft);
  const { start: mainStart, end: mainEnd } = sidesOf(inRow, isMainBackward);
  const { start: crossStart, end: crossEnd } = sidesOf(!inRow, isCrossBackward);
  const isSide = style.justifyContent === 'left' || style.justifyContent === 'right';
  const justify = isSide
    ? inRow && (style.justifyContent === 'right') !== isRightToLeft
      ? 'end'
      : 'start'
    : style.justifyContent;
  const mainShare = shareOf(justify, isReversed, false);
  const fills = wraps && /^(?:normal|stretch)$/.test(style.alignContent);
  const extra = fills ? Math.max(0, breadth - total) / lines.length : 0;
  const stack = spread(
    wraps ? style.alignContent : 'start',
    wraps ? breadth - total : 0,
    lines.length,
    shareOf(style.alignContent, isCrossReversed, false),
  );

  const parts = new Map<LayoutBox, FramePart>();
  const baselines: number[] = [];
  let cross = stack.start;
  lines.forEach((line, index) => {
    const { ascent = 0, descent = 0, breadth: own = 0 } = measured[index] ?? {};
    const spare = length - lengthOf(line, gap);
    const autos = sum(
      line.map(
        ({ box: { geometry } }) =>
          Number(geometry.margin[mainStart] === undefined) + Number(geometry.margin[mainEnd] === undefined),
      ),
    );
    const auto = spare > 0 && autos > 0 ? spare / autos : 0;
    const { start, between } = spread(justify, auto > 0 ? 0 : spare, line.length, mainShare);
    let main = start + (spare < 0 && isReversed && /around|evenly/.test(justify) ? spare : 0);
    for (const item of line) {
      const { box, edges } = item;
      const { margin } = box.geometry;
      const frame = solved(item, item.stretches || !inRow ? own + extra : undefined);
      const free = own + extra - breadthOf(frame);
      const onBaseline = isCrossBackward ? descent - breadthOf(frame) + ascentOf(frame) : ascent - ascentOf(frame);
      const offset = isOnBaseline(item)
        ? onBaseline
        : offsetIn(
            free,
            margin[crossStart],
            margin[crossEnd],
            shareOf(item.alignment, isCrossReversed, false),
            Number(isCrossReversed),
          );
      main += margin[mainStart] === undefined ? auto : edges.margin[mainStart];
      const side = cross + offset + edges.margin[crossStart];
      const along = isMainBackward ? length - main - item.length : main;
      const across = isCrossBackward ? breadth - side - (inRow ? frame.height : frame.width) : side;
      const x = inRow ? along : across;
      const y = inRow ? across : along;
      parts.set(box, { kind: 'frame', frame, x, y });
      const isTopLine = index === (isCrossReversed ? lines.length - 1 : 0);
      const isFirst = item === line.at(isReversed ? -1 : 0);
      if (isTopLine && ((inRow && isOnBaseline(item)) || isFirst))
        baselines[isOnBaseline(item) ? 0 : 1] ??= y + (frame.baseline ?? frame.height);
      main += item.length + (margin[mainEnd] === undefined ? auto : edges.margin[mainEnd]) + gap + between;
    }
    cross += own + extra + crossGap + stack.between;
  });

  const loose = (box: LayoutBox): FramePart => {
    const flipped = (share: number, isBackward: boolean): number => (isBackward ? 1 - share : share);
    const along = flipped(mainShare, isMainBackward);
    const across = flipped(
      shareOf(alignmentOf(box.style.alignSelf, style.alignItems), isCrossReversed, false),
      isCrossBackward,
    );
    return {
      kind: 'absolute',
      box,
      x: 0,
      y: 0,
      width: room.width,
      height: inRow ? breadth : length,
      shares: inRow ? [along, across] : [across, along],
    };
  };
  const baseline = baselines[0] ?? baselines[1];
  return {
    height: inRow ? total : needed,
    parts: children.map((box) => parts.get(box) ?? loose(box)),
    baseline,
    lastBaseline: baseline,
  };
}

/** The indexes, among a box's four sides, of the start and the end of an axis. */
function sidesOf(isAcross: boolean, isBackward: boolean): Record<'start' | 'end', 0 | 1 | 2 | 3> {
  if (isAcross) return isBackward ? { start: 1, end: 3 } : { start: 3, end: 1 };
  return isBackward ? { start: 2, end: 0 } : { start: 0, end: 2 };
}
