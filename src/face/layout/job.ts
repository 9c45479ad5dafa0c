import type { Box, Color, Drawing } from '../../drawing/drawing.ts';
import type { Shape } from '../../game/game.ts';

/** satori rounds baselines to whole pixels, so it is given pixels far smaller than a printer's dot. */
export const UNITS_PER_POINT = 10;
export const UNITS_PER_MM = (UNITS_PER_POINT * 72) / 25.4;

/** What the outermost element has, unless it says otherwise. */
export const ROOT_DEFAULTS = { lineHeight: 1.25, color: '#000000' };

/** CSS by camel-case name, in cascade order, with absolute lengths in layout units. */
export type Style = Readonly<Record<string, string | number>>;

/**
 * Everything that laying out one face depends on, as plain data: it crosses to a worker, and its hash names the
 * result in the cache. Lengths are in layout units.
 */
export interface LayoutJob {
  readonly root: LayoutNode;
  readonly trim: Trim;
  readonly bleed: number;
  readonly fonts: readonly JobFont[];
  /** By the name that `url(art:NAME)` and `LayoutNode.art` use. */
  readonly art: Readonly<Record<string, ArtOutline>>;
  /** The size of a mark to find a clear place for. */
  readonly mark?: { readonly width: number; readonly height: number };
}

export interface Trim {
  readonly width: number;
  readonly height: number;
  readonly shape: Shape;
  readonly cornerRadius: number;
  /** How far text should keep from the cut. */
  readonly safeMargin: number;
}

/** A `FontFace` id, with its metrics at a size of 1. */
export interface JobFont {
  readonly id: string;
  readonly ascent: number;
  readonly descent: number;
  readonly space: number;
}

/** A drawing without its nodes. Layout stamps a plain box, and the real one is put in its place afterwards. */
export type ArtOutline = Pick<Drawing, 'key' | 'width' | 'height'>;

export interface LayoutNode {
  /** Its place in document order. */
  readonly id: number;
  readonly tag: string;
  readonly style: Style;
  readonly fontSize: number;
  readonly children: readonly (LayoutNode | string)[];
  /** Its own text is all in this one font. */
  readonly text?: TextStyle;
  /** It flows in a line of text, and so is no box that text must fit. */
  readonly isInline?: boolean;
  /** The template moved it on purpose, so it may overhang the boxes around it. */
  readonly isPlaced?: boolean;
  readonly art?: { readonly name: string; readonly kind: 'icon' | 'picture' | 'svg'; readonly color: Color };
  /** The smallest font size that `data-fit` allows. */
  readonly fit?: number;
  readonly bleeds?: boolean;
  readonly part?: string;
  readonly keepsInk?: boolean;
  /** Its bidirectional embedding level, on each word of a paragraph that has right-to-left text. */
  readonly level?: number;
  /** The level of the space before such a word. */
  readonly spaceLevel?: number;
}

export interface TextStyle {
  /** An index into the job's fonts. */
  readonly font: number;
  /** Set where the family has no italic, or no bold, so that it must be imitated. */
  readonly isSlanted?: boolean;
  readonly isThickened?: boolean;
  readonly isJustified?: boolean;
}

/** Text that does not fit. `node` holds the text and `container` is the box that it leaves. */
export interface Overflow {
  readonly kind: 'tall' | 'wide' | 'off-piece';
  readonly node: number;
  readonly container: number;
  readonly amount: number;
  /** The line that reaches furthest. */
  readonly line: string;
}

export type Finding =
  | Overflow
  | { readonly kind: 'near-cut'; readonly node: number; readonly distance: number }
  | { readonly kind: 'small'; readonly node: number; readonly size: number }
  | { readonly kind: 'failed'; readonly node: number; readonly reason: string; readonly property?: string };

/** In points, but for the findings' figures. */
export interface LayoutResult {
  /** Absent where a finding is an error. */
  readonly nodes?: Drawing['nodes'];
  readonly parts: Readonly<Record<string, Box>>;
  readonly findings: readonly Finding[];
  readonly mark?: Box;
}

/** The bytes of the font with this id. */
export type FontBytes = (id: string) => Buffer;
