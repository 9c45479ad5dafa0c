import { POINTS_PER_PIXEL } from '../../drawing/geometry.ts';
import { resolved } from '../css/parts.ts';
import type { Size } from '../css/readers.ts';
import type { LayoutBox } from './boxes.ts';
import type { Edges, Whole, Widths } from './frame.ts';
import { contentWidthsOf } from './solve.ts';
import { tableWidths } from './table.ts';
import type { Geometry, Sides } from './used-style.ts';

/** A size that the style asks for, and its limits. */
export interface Limits {
  readonly size?: number;
  readonly least: number;
  readonly most: number;
}

export const UNLIMITED = Number.POSITIVE_INFINITY;

const OWN_ENDS = new Set(['start', 'end', 'self-start', 'self-end']);
const fixedEdges = new WeakMap<Geometry, Edges>();

/** As in CSS, the minimum wins where the limits cross. */
export function within(size: number, { least, most }: Pick<Limits, 'least' | 'most'>): number {
  return Math.max(least, Math.min(most, size));
}

function isShare(length: unknown): boolean {
  return typeof length === 'function';
}

export function edgesOf(geometry: Geometry, wholeWidth: number): Edges {
  const known = fixedEdges.get(geometry);
  if (known) return known;
  const { border } = geometry;
  const margin = geometry.margin.map((length) => resolved(length ?? 0, wholeWidth)) as unknown as Sides;
  const padding = geometry.padding.map((length) => Math.max(0, resolved(length, wholeWidth))) as unknown as Sides;
  const across = padding[1] + padding[3] + border[1] + border[3];
  const edges = { margin, border, padding, across, down: padding[0] + padding[2] + border[0] + border[2] };
  if (!geometry.margin.some(isShare) && !geometry.padding.some(isShare)) fixedEdges.set(geometry, edges);
  return edges;
}

export function marginsAcross({ margin }: Edges): number {
  return margin[1] + margin[3];
}

export function marginsDown({ margin }: Edges): number {
  return margin[0] + margin[2];
}

/** A length as a border-box size. `undefined` for a keyword, or a percentage of what is not known. */
export function lengthIn(box: LayoutBox, size: Size, whole: number | undefined, edges: number): number | undefined {
  if (size === undefined || typeof size === 'string' || (typeof size === 'function' && whole === undefined))
    return undefined;
  const length = Math.max(0, resolved(size, whole ?? 0));
  return box.style.boxSizing === 'border-box' ? Math.max(length, edges) : length + edges;
}

export function heightLimitsOf(box: LayoutBox, { down }: Edges, whole: number | undefined): Limits {
  const { height, minHeight, maxHeight } = box.geometry;
  return {
    size: lengthIn(box, height, whole, down),
    least: lengthIn(box, minHeight, whole ?? 0, down) ?? down,
    most: lengthIn(box, maxHeight, whole, down) ?? UNLIMITED,
  };
}

/** A picture's own shape is that of its content, whatever its `box-sizing`. */
function isRatioOfContent({ style, kind }: LayoutBox): boolean {
  return style.boxSizing === 'content-box' || (kind === 'picture' && style.aspectRatio === undefined);
}

function widthByRatio(box: LayoutBox, height: number, { across, down }: Edges): number {
  const { ratio = 1 } = box.geometry;
  return isRatioOfContent(box) ? Math.max(0, height - down) * ratio + across : Math.max(across, height * ratio);
}

export function heightByRatio(box: LayoutBox, width: number, { across, down }: Edges): number {
  const { ratio = 1 } = box.geometry;
  return isRatioOfContent(box) ? Math.max(0, width - across) / ratio + down : Math.max(down, width / ratio);
}

export function scrolls({ style }: LayoutBox): boolean {
  return style.overflowX === 'hidden' || style.overflowY === 'hidden';
}

/** How wide a box would be if its own `width` said nothing. `height` is one that its parent has settled. */
export function naturalWidthsOf(box: LayoutBox, edges: Edges, wholeHeight?: number, height?: number): Widths {
  const limits = heightLimitsOf(box, edges, wholeHeight);
  const known = height ?? (limits.size === undefined ? undefined : within(limits.size, limits));
  const { ratio, minWidth } = box.geometry;
  const inside = (): Widths => {
    const passed = box.isAnonymous && box.role === 'block' ? wholeHeight : undefined;
    const { least, most } = contentWidthsOf(box, known === undefined ? passed : known - edges.down);
    return { least: least + edges.across, most: Math.max(least, most) + edges.across };
  };
  if (ratio === undefined) return inside();
  if (known !== undefined) {
    const floor = box.kind === 'picture' || minWidth !== undefined || scrolls(box) ? 0 : inside().least;
    const width = Math.max(floor, widthByRatio(box, known, edges));
    return { least: width, most: width };
  }
  const shaped = { least: widthByRatio(box, limits.least, edges), most: widthByRatio(box, limits.most, edges) };
  const { least, most } = inside();
  return { least: within(least, shaped), most: within(most, shaped) };
}

export function pictureWidths({ styled, style }: LayoutBox): Widths {
  const { width = 300 * POINTS_PER_PIXEL, height = width } = styled.art?.drawing ?? {};
  const size = style.writingMode !== 'horizontal-tb' ? height : width;
  return { least: size, most: size };
}

/** `room` is what `fit-content` may take. With no `whole`, percentages say nothing. */
export function widthLimitsOf(
  box: LayoutBox,
  edges: Edges,
  whole: Partial<Whole>,
  room: number,
  height?: number,
): Limits {
  const read = (size: Size, of = whole.width): number | undefined => {
    if (typeof size !== 'string') return lengthIn(box, size, of, edges.across);
    const { least, most } = naturalWidthsOf(box, edges, whole.height, height);
    return size === 'fit-content' ? within(room, { least, most }) : size === 'min-content' ? least : most;
  };
  const { width, minWidth, maxWidth } = box.geometry;
  const floor = box.kind === 'table' ? naturalWidthsOf(box, edges).least : edges.across;
  return {
    size: read(width),
    least: Math.max(floor, read(minWidth, whole.width ?? 0) ?? 0),
    most: read(maxWidth) ?? UNLIMITED,
  };
}

/** A box's width in `room`, which is less its margins. With `auto`, it either fills that or fits its content. */
export function widthOf(
  box: LayoutBox,
  edges: Edges,
  whole: Whole,
  room: number,
  fills: boolean,
  height?: number,
): number {
  const limits = widthLimitsOf(box, edges, whole, room, height);
  if (limits.size !== undefined) return within(limits.size, limits);
  if (!fills && box.kind === 'table') return within(Math.min(room, tableWidths(box, true).most + edges.across), limits);
  if (!fills) return within(within(room, naturalWidthsOf(box, edges, whole.height, height)), limits);
  if (box.geometry.ratio === undefined || box.role === 'item') return within(room, limits);
  const { least, most } = heightLimitsOf(box, edges, whole.height);
  return within(within(room, { least: widthByRatio(box, least, edges), most: widthByRatio(box, most, edges) }), limits);
}

/** Whether `width: auto` fills the room. A picture, a table or a box of known height and shape keeps its own. */
export function fillsWidth(box: LayoutBox, edges: Edges, whole: Whole): boolean {
  if (box.kind === 'picture' || box.kind === 'table' || box.kind === 'turned') return false;
  return box.geometry.ratio === undefined || heightLimitsOf(box, edges, whole.height).size === undefined;
}

/** What a box, with its margins, adds to its parent's widths. */
export function contributionOf(box: LayoutBox, wholeHeight?: number, height?: number): Widths {
  const edges = edgesOf(box.geometry, 0);
  const { width, maxWidth } = box.geometry;
  const at = (end: keyof Widths): number => {
    const limits = widthLimitsOf(box, edges, { height: wholeHeight }, end === 'least' ? 0 : UNLIMITED, height);
    // A picture sized by a percentage can be squeezed to nothing.
    const yields =
      end === 'least' && box.kind === 'picture' && (typeof width === 'function' || typeof maxWidth === 'function');
    const size = yields ? 0 : (limits.size ?? naturalWidthsOf(box, edges, wholeHeight, height)[end]);
    return within(size, limits) + marginsAcross(edges);
  };
  return { least: at('least'), most: at('most') };
}

export function alignmentOf(own: string, outer: string): string {
  const alignment = own === 'auto' ? outer : own;
  return alignment === 'normal' ? 'stretch' : alignment;
}

/** How far into spare room an alignment puts a box: 0 at the left or top, 1 at the other side. */
export function shareOf(alignment: string, isStartLast = false, isFlexStartLast = isStartLast): number {
  if (alignment === 'center' || alignment === 'space-around' || alignment === 'space-evenly') return 0.5;
  if (alignment === 'left' || alignment === 'right') return Number(alignment === 'right');
  const isLast = OWN_ENDS.has(alignment) ? isStartLast : isFlexStartLast;
  return Number(isLast !== alignment.endsWith('end'));
}

/** Where the first of `count` things starts, and what is added between each two. */
export function spread(
  alignment: string,
  spare: number,
  count: number,
  share = shareOf(alignment),
): { start: number; between: number } {
  if (!alignment.startsWith('space-')) return { start: spare * share, between: 0 };
  if (alignment === 'space-between')
    return spare > 0 && count > 1 ? { start: 0, between: spare / (count - 1) } : { start: spare * share, between: 0 };
  const between = Math.max(0, spare) / (alignment === 'space-around' ? count : count + 1);
  return { start: alignment === 'space-around' ? between / 2 : between, between };
}

/** A box's offset in spare room. `auto` margins take it all, and otherwise it is shared as the alignment says. */
export function offsetIn(spare: number, before: unknown, after: unknown, share: number, overflowShare = 0): number {
  if (before !== undefined && after !== undefined) return spare * share;
  if (spare < 0) return spare * overflowShare;
  return before !== undefined ? 0 : after !== undefined ? spare : spare / 2;
}
