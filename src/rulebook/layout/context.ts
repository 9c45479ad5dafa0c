import type { Span } from '../../diagnostics/diagnostic.ts';
import type { Problems } from '../../diagnostics/problems.ts';
import type { Drawing } from '../../drawing/drawing.ts';
import type { Role, Tag } from '../../drawing/structure.ts';
import type { Fonts } from '../../fonts/fonts.ts';
import type { Direction } from '../../text/direction.ts';
import { clamp } from '../../units/numbers.ts';
import type { BookBlock, BookInline, ContentsEntry } from '../book.ts';
import type { BookDesign } from '../design/design.ts';
import type { Part } from '../design/part.ts';
import type { Theme } from '../theme.ts';
import type { Column, Strip } from './strip.ts';

/** All that is needed to set a line of text. */
export interface Typography {
  readonly fonts: Fonts;
  readonly theme: Theme;
  readonly design: BookDesign;
  /** The element that is being set, with its style. */
  readonly part: Part;
  readonly anchors: ReadonlySet<string>;
  /** The references that print a page number, each with the number to leave room for. */
  readonly numbered: ReadonlyMap<BookInline, number>;
  /** Of the book, or of the list, table or box that the text is in. */
  readonly direction: Direction;
  readonly isVertical?: boolean;
  /** Where the block or table row was typed. */
  readonly span?: Span;
  /** Gathers where the text that is set was typed, each place with the index that its text nodes give. */
  readonly sources?: Map<Span, number>;
  /** The part of the book that is being set. Text that is set with none is not read out. */
  readonly tag?: Tag;
}

export interface Layout extends Typography {
  readonly problems: Problems;
  readonly contents: readonly ContentsEntry[];
  readonly openers?: ReadonlyMap<string, Drawing>;
  /** The page on which each anchor fell in the last pass, from 1. */
  readonly pages: ReadonlyMap<string, number>;
  /** The blocks of the main text as they were last set, which a later pass uses again if their page numbers are the same. */
  readonly kept: Map<Part, { readonly numbers: string; readonly strips: readonly Strip[] }>;
  /** Inside a box, list, entry or summary, where headings stay out of the outline and no page is ended. */
  readonly isNested: boolean;
  /** Lays out the blocks inside `layout.part`. */
  flow(blocks: readonly BookBlock[], column: Column, layout: Layout): Strip[];
}

/** The same layout, for a new part inside the one that is being set. */
export function taggedAs<Given extends Typography>(layout: Given, role: Role, details?: Partial<Tag>): Given {
  return { ...layout, tag: { ...details, role, parent: layout.tag } };
}

/** The same layout, for this part or for the child of this name. With a role, it is also read out as such. */
export function within<Given extends Typography>(layout: Given, part: Part | string, role?: Role): Given {
  return {
    ...layout,
    part: typeof part === 'string' ? layout.part.child(part) : part,
    tag: role ? { role, parent: layout.tag } : layout.tag,
  };
}

/** The size of the type that is being set. */
export function emOf({ part }: Typography): number {
  return part.style.fontSize;
}

/** Deep nesting stops indenting before the column gets too narrow to read. */
export function narrowed({ x, width }: Column, layout: Typography, left: number, right: number): Column {
  const share =
    left + right > 0 ? clamp((width - Math.min(emOf(layout), layout.theme.size) * 6) / (left + right), 0, 1) : 1;
  return { x: x + left * share, width: width - (left + right) * share };
}

export function inset(column: Column, layout: Typography, start: number, end = 0): Column {
  return layout.direction === 'rtl' ? narrowed(column, layout, end, start) : narrowed(column, layout, start, end);
}

/** A part of a column, measured from the side on which its text starts. */
export function atStart(column: Column, { direction }: Typography, offset: number, width = 0): Column {
  return { x: column.x + (direction === 'rtl' ? column.width - offset - width : offset), width };
}

/** The space between two parts, one above the other. Their margins collapse, as in CSS. */
export function gapBetween(above: Part | undefined, below: Part | undefined, { width }: Column): number {
  const margins = [above?.edges(width).margin[2] ?? 0, below?.edges(width).margin[0] ?? 0];
  return Math.max(0, ...margins) + Math.min(0, ...margins);
}
