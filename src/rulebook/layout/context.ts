import type { Span } from '../../diagnostics/diagnostic.ts';
import type { Problems } from '../../diagnostics/problems.ts';
import type { Color } from '../../drawing/drawing.ts';
import type { Role, Tag } from '../../drawing/structure.ts';
import type { Fonts } from '../../fonts/fonts.ts';
import type { Alignment } from '../../markup/tree.ts';
import type { Direction } from '../../text/direction.ts';
import { clamp } from '../../units/numbers.ts';
import { allInlines, type BookBlock, type BookInline, type BookText, type ContentsEntry } from '../book.ts';
import { OPEN_LEADING, type Theme, USUAL_LEADING } from '../theme.ts';
import type { Column, Strip } from './strip.ts';

/** All that is needed to set a line of text. */
export interface Typography {
  readonly fonts: Fonts;
  readonly theme: Theme;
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
  /** Inside a box, list, entry or summary, where headings are smaller and stay out of the outline. */
  readonly isNested: boolean;
  readonly listDepth?: number;
  /** Lays out the blocks inside another. */
  flow(blocks: readonly BookBlock[], column: Column, layout: Layout): Strip[];
}

export interface TypeStyle {
  readonly family: string;
  readonly size: number;
  readonly leading: number;
  readonly color: Color;
  readonly weight?: number;
  readonly italic?: boolean;
  readonly align?: Alignment;
  /** By the patterns of the book's language. A soft hyphen counts in any text. */
  readonly isHyphenated?: boolean;
  /** References keep the text's own colour, as they must on a coloured ground. */
  readonly isOneColor?: boolean;
}

export function bodyStyle({ theme }: Typography, scale = 1): TypeStyle {
  const size = theme.size * scale;
  const leading = size * (theme.leading - (scale < 1 ? 0.08 : 0));
  return { family: theme.fonts.body, size, leading, color: theme.colors.text, isHyphenated: true };
}

export function displayStyle({ theme }: Typography, scale: number, color = theme.colors.headingText): TypeStyle {
  const size = theme.size * scale;
  const leading = size * (theme.leading > USUAL_LEADING ? 1.4 : 1.2);
  return { family: theme.fonts.heading, size, leading, color, weight: 700, isOneColor: true };
}

/** Ruby needs room between the lines. */
export function withRoomFor(text: BookText, style: TypeStyle): TypeStyle {
  const hasRuby = [...allInlines(text)].some(({ kind }) => kind === 'ruby');
  return hasRuby ? { ...style, leading: Math.max(style.leading, style.size * OPEN_LEADING) } : style;
}

/** The same layout, for a new part inside the one that is being set. */
export function taggedAs<Given extends Typography>(layout: Given, role: Role, details?: Partial<Tag>): Given {
  return { ...layout, tag: { ...details, role, parent: layout.tag } };
}

/** The same layout in smaller or larger type. */
export function scaled(layout: Layout, scale: number): Layout {
  return { ...layout, theme: { ...layout.theme, size: layout.theme.size * scale } };
}

/** Deep nesting stops indenting before the column gets too narrow to read. */
export function inset(column: Column, layout: Layout, start: number, end = 0): Column {
  const share = clamp((column.width - layout.theme.size * 6) / (start + end), 0, 1);
  return atStart(column, layout, start * share, column.width - (start + end) * share);
}

/** A part of a column, measured from the side on which its text starts. */
export function atStart(column: Column, { direction }: Typography, offset: number, width = 0): Column {
  return { x: column.x + (direction === 'rtl' ? column.width - offset - width : offset), width };
}
