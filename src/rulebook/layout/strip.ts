import type { Box, DrawNode } from '../../drawing/drawing.ts';
import { translation } from '../../drawing/geometry.ts';
import type { Tag } from '../../drawing/structure.ts';
import type { BookInline, FloatSide, Footnote } from '../book.ts';

/**
 * A slice of the book that is never cut: a line of text, a picture, some padding. Blocks become strips, and pages
 * are filled with them. `x` is measured on the page, and `y` from the strip's own top.
 */
export interface Strip {
  readonly height: number;
  /** The space above it, dropped at the top of a page. */
  readonly gap: number;
  readonly nodes: readonly DrawNode[];
  readonly marks: readonly Mark[];
  readonly breakAfter: BreakRule;
  /** Drawn in the middle of that space, and dropped with it. */
  readonly divider?: DrawNode;
  /** Outermost first. */
  readonly frames?: readonly Frame[];
  /** Set again above it when it starts a page: a table's header. */
  readonly repeated?: readonly Strip[];
  /** A picture that can give up as much as `by` of its height. */
  readonly shrink?: { readonly by: number; to(height: number): Strip };
  /** It is part of a figure that later text may pass, as far as a heading of this level or a higher one. */
  readonly floatsUntil?: number;
  readonly headingLevel?: number;
  /** It is the first strip of a block that lies inside no other. */
  readonly startsBlock?: boolean;
  /** It was set in the first of these. Without them, it runs across the page. */
  readonly columns?: Columns;
}

/** Strips that share one of these fill its columns in turn. */
export interface Columns {
  readonly count: number;
  /** How far to the right of each column the next one lies. */
  readonly pitch: number;
  /** Draws what stands between the first column and the second. */
  readonly rule: Frame;
}

/** `column` ends the column, and `always` the page. */
export type BreakRule = 'free' | 'avoid' | 'never' | 'column' | 'always';

/** A background, painted once behind each page's share of the strips that have it. */
type Frame = (top: number, bottom: number) => DrawNode[];

/** Something that can be settled only once the pages are known. */
export type Mark = { readonly box: Box; readonly tag?: Tag } & (
  | { readonly kind: 'url'; readonly url: string }
  | { readonly kind: 'reference'; readonly anchor: string; readonly mention?: BookInline }
  | { readonly kind: 'anchor'; readonly anchor: string }
  | { readonly kind: 'outline'; readonly title: string; readonly level: number; readonly number?: string }
  | { readonly kind: 'footnote'; readonly note: Footnote }
  /** `note` was set from an `x` of 0, and goes in the outer margin. */
  | { readonly kind: 'side-note'; readonly note: Strip; readonly width: number }
  /** `nodes` are placed on the page itself. */
  | { readonly kind: 'opener'; readonly nodes: readonly DrawNode[] }
  | { readonly kind: 'page-number'; readonly anchor: string; fill(page: number): void }
);

export interface Column {
  readonly x: number;
  readonly width: number;
  /** What a float takes from its top. */
  readonly notch?: Notch;
}

export interface Notch {
  readonly side: FloatSide;
  readonly width: number;
  readonly height: number;
}

const MOST_LINES_UNCUT = 6;

export const AT_TOP: Box = { x: 0, y: 0, width: 0, height: 0 };

export function strip(height: number, nodes: readonly DrawNode[] = [], breakAfter: BreakRule = 'free'): Strip {
  return { height, gap: 0, nodes, marks: [], breakAfter };
}

/** A node that stays empty until the page of `anchor` is known, and the mark that then fills it. */
export function pageNumberSlot(anchor: string, draw: (page: number) => DrawNode[]): [DrawNode, Mark] {
  const children: DrawNode[] = [];
  const fill = (page: number): void => void children.splice(0, children.length, ...draw(page));
  return [
    { kind: 'group', children },
    { kind: 'page-number', anchor, box: AT_TOP, fill },
  ];
}

/** What is left of a column this far down. */
export function clearOf({ x, width, notch }: Column, depth = 0): Column {
  if (!notch || depth >= notch.height) return { x, width };
  return { x: notch.side === 'left' ? x + notch.width : x, width: width - notch.width };
}

/** The same column from this far down. */
export function lowered({ x, width, notch }: Column, depth: number): Column {
  return notch && depth < notch.height ? { x, width, notch: { ...notch, height: notch.height - depth } } : { x, width };
}

export function heightOf(strips: readonly Strip[]): number {
  return strips.reduce((sum, { gap, height }, index) => sum + height + (index > 0 ? gap : 0), 0);
}

export function changeFirst(strips: readonly Strip[], change: (first: Strip) => Partial<Strip>): Strip[] {
  return strips.map((each, index) => (index === 0 ? { ...each, ...change(each) } : each));
}

export function withGap(strips: readonly Strip[], gap: number): Strip[] {
  return changeFirst(strips, () => ({ gap }));
}

export function withMark(strips: readonly Strip[], mark: Mark): Strip[] {
  return changeFirst(strips, ({ marks }) => ({ marks: [mark, ...marks] }));
}

export function withAnchor(strips: readonly Strip[], anchor: string | undefined): Strip[] {
  return anchor === undefined ? [...strips] : withMark(strips, { kind: 'anchor', anchor, box: AT_TOP });
}

export function endingWith(strips: readonly Strip[], breakAfter: BreakRule): Strip[] {
  return strips.map((each, index) => (index === strips.length - 1 ? { ...each, breakAfter } : each));
}

/** No page may end after any of the strips, so they stay with what follows. */
export function keptWithNext(strips: readonly Strip[]): Strip[] {
  return strips.map((each) => ({ ...each, breakAfter: 'never' }));
}

/** Tightens each break between the strips to `rule`. The break after the last is left as it is. */
export function together(strips: readonly Strip[], rule: 'avoid' | 'never'): Strip[] {
  return strips.map((each, index) =>
    index === strips.length - 1 || each.breakAfter === 'never' ? each : { ...each, breakAfter: rule },
  );
}

export function framed(strips: readonly Strip[], frame: Frame): Strip[] {
  return strips.map((each) => ({ ...each, frames: [frame, ...(each.frames ?? [])], floatsUntil: undefined }));
}

export function overlaid(parts: readonly Strip[]): Strip {
  const height = Math.max(0, ...parts.map((part) => part.height));
  const nodes = parts.flatMap((part) => part.nodes);
  return { ...strip(height, nodes), marks: parts.flatMap((part) => part.marks) };
}

/** Columns side by side. Long ones go line for line, so that they can be cut between any two lines. */
export function abreast(columns: readonly (readonly Strip[])[]): Strip[] {
  const length = columns.reduce((most, column) => Math.max(most, column.length), 0);
  // A few lines are kept as one strip, so that the PDF's text reads column by column.
  if (length > 0 && length <= MOST_LINES_UNCUT) return [overlaid(columns.map((column) => stacked(column)))];
  return Array.from({ length }, (_, index) => {
    return {
      ...overlaid(columns.flatMap((column) => column[index] ?? [])),
      breakAfter: index === length - 1 ? 'free' : index === 0 || index === length - 2 ? 'never' : 'avoid',
    };
  });
}

/** Hangs a picture from the top of the strips, which leave room for it. No page ends alongside it. */
export function beside(picture: Strip, strips: readonly Strip[]): Strip[] {
  const result: Strip[] = [{ ...picture, height: 0, breakAfter: 'never', shrink: undefined }];
  let used = 0;
  for (const each of withGap(strips, 0)) {
    used += each.gap + each.height;
    const breakAfter = used < picture.height ? 'never' : each.breakAfter;
    // What stands alongside the picture must keep its height, or the next block would run into the picture.
    const shrink = used - each.height * 0.7 >= picture.height ? each.shrink : undefined;
    result.push({ ...each, breakAfter, shrink, floatsUntil: undefined });
  }
  return used < picture.height ? [...result, strip(picture.height - used)] : result;
}

/** The strips as one, with their frames painted. `x` moves it sideways. */
export function stacked(strips: readonly Strip[], x = 0, y = 0): Strip {
  const extents = new Map<Frame, [top: number, bottom: number]>();
  const nodes: DrawNode[] = [];
  const marks: Mark[] = [];
  let top = y;
  for (const [index, each] of strips.entries()) {
    if (index > 0) top += each.gap;
    if (index > 0 && each.divider)
      nodes.push({ kind: 'group', transform: translation(x, top - each.gap / 2), children: [each.divider] });
    for (const frame of each.frames ?? []) extents.set(frame, [extents.get(frame)?.[0] ?? top, top + each.height]);
    if (each.nodes.length > 0) nodes.push({ kind: 'group', transform: translation(x, top), children: each.nodes });
    for (const mark of each.marks)
      marks.push({ ...mark, box: { ...mark.box, x: mark.box.x + x, y: mark.box.y + top } });
    top += each.height;
  }
  const children = [...extents].flatMap(([frame, extent]) => frame(...extent));
  if (children.length > 0) nodes.unshift({ kind: 'group', transform: translation(x, 0), children });
  return { ...strip(top, nodes), marks };
}

export function between(column: Column, top: number, bottom: number): Box {
  return { x: column.x, y: top, width: column.width, height: bottom - top };
}
