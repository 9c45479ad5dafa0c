import type { Problems } from '../../diagnostics/problems.ts';
import type { Color } from '../../drawing/drawing.ts';
import type { Fonts } from '../../fonts/fonts.ts';
import type { Alignment } from '../../markup/tree.ts';
import { clamp } from '../../units/numbers.ts';
import type { BookBlock, BookInline, ContentsEntry } from '../book.ts';
import type { Theme } from '../theme.ts';
import type { Column, Strip } from './strip.ts';

/** All that is needed to set a line of text. */
export interface Typography {
  readonly fonts: Fonts;
  readonly theme: Theme;
  readonly anchors: ReadonlySet<string>;
  /** The references that print a page number, each with the number to leave room for. */
  readonly numbered: ReadonlyMap<BookInline, number>;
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

export interface TextStyle {
  readonly family: string;
  readonly size: number;
  readonly leading: number;
  readonly color: Color;
  readonly weight?: number;
  readonly italic?: boolean;
  readonly align?: Alignment;
  /** References keep the text's own colour, as they must on a coloured ground. */
  readonly isOneColor?: boolean;
}

export function bodyStyle({ theme }: Typography, scale = 1): TextStyle {
  const size = theme.size * scale;
  return { family: theme.fonts.body, size, leading: size * (scale < 1 ? 1.28 : 1.36), color: theme.colors.text };
}

export function displayStyle({ theme }: Typography, scale: number, color = theme.colors.headingText): TextStyle {
  const size = theme.size * scale;
  return { family: theme.fonts.heading, size, leading: size * 1.2, color, weight: 700, isOneColor: true };
}

/** The same layout in smaller or larger type. */
export function scaled(layout: Layout, scale: number): Layout {
  return { ...layout, theme: { ...layout.theme, size: layout.theme.size * scale } };
}

/** Deep nesting stops indenting before the column gets too narrow to read. */
export function inset(column: Column, layout: Layout, left: number, right = 0): Column {
  const share = clamp((column.width - layout.theme.size * 6) / (left + right), 0, 1);
  return { x: column.x + left * share, width: column.width - (left + right) * share };
}
