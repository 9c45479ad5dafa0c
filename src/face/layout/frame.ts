// What passes between the solver's parts. All lengths are points, and sizes are of the border box unless said otherwise.
import type { Box } from '../../drawing/drawing.ts';
import type { Point } from '../../drawing/geometry.ts';
import type { Fragment } from '../../text/place.ts';
import type { BoxOwner, InlinePiece, LayoutBox } from './boxes.ts';
import type { Sides } from './used-style.ts';

/** What percentages are of. Where the height is not known, a percentage of it counts as `auto`. */
export interface Whole {
  readonly width: number;
  readonly height?: number;
}

/** What a parent has decided about a box. */
export interface Space {
  readonly whole: Whole;
  readonly width: number;
  /** Omitted: the box's own style and content decide. */
  readonly height?: number;
  /** The height came from the content, so percentages may not depend on it. */
  readonly isHeightLoose?: boolean;
  /** Only the content's height is wanted, whatever the style says. */
  readonly measuresContent?: boolean;
  /** From the box's corner. */
  readonly floats?: readonly Float[];
}

/** A box's inside, less its padding and border. */
export interface Room {
  readonly whole: Whole;
  readonly width: number;
  /** Absent where the content decides, between the two limits. */
  readonly height?: number;
  readonly least: number;
  readonly most: number;
  readonly floats: readonly Float[];
  /** Its children's margins may reach out through these sides. */
  readonly isOpenAbove: boolean;
  readonly isOpenBelow: boolean;
}

/** A box's content, laid out in its room. */
export interface Content {
  readonly height: number;
  readonly parts: readonly FramePart[];
  readonly baseline?: number;
  readonly lastBaseline?: number;
  /** Margins that reach out, and floats that later content must still avoid. */
  readonly above?: Margins;
  readonly below?: Margins;
  readonly floats?: readonly Float[];
  /** It has no line and no height, so the margins above and below it meet. */
  readonly isEmpty?: boolean;
  /** How much of its top is a table's caption, which lies outside the border. */
  readonly caption?: number;
}

/** A box, laid out. Its `parts` are placed from the corner of its content, and all else from its own corner. */
export interface Frame extends Content {
  readonly owner: LayoutBox | BoxOwner;
  readonly whole: Whole;
  readonly width: number;
  readonly edges: Edges;
  /** For an element that flows in lines: whether it goes on to another beyond its left, and beyond its right. */
  readonly goesOn?: readonly [boolean, boolean];
}

export type FramePart = { readonly x: number; readonly y: number } & (
  | { readonly kind: 'frame'; readonly frame: Frame }
  | {
      readonly kind: 'text';
      readonly fragment: Fragment<InlinePiece>;
      readonly owner: BoxOwner;
      readonly isMarker?: boolean;
    }
  | AbsolutePart
);

/** Where a positioned box would have been: it lies at these shares across and down an area of this size. */
export interface AbsolutePart {
  readonly kind: 'absolute';
  readonly box: LayoutBox;
  readonly width: number;
  readonly height: number;
  readonly shares: Point;
  /** The grid cells that stand in for its containing block, from the corner of the grid's content. */
  readonly cells?: Partial<Record<'left' | 'top' | 'right' | 'bottom', number>>;
}

export interface Edges {
  /** An `auto` margin is 0 here. */
  readonly margin: Sides;
  readonly border: Sides;
  readonly padding: Sides;
  /** Padding and border together. */
  readonly across: number;
  readonly down: number;
}

/** Margins that touch collapse into the largest plus the most negative. */
export interface Margins {
  readonly largest: number;
  readonly smallest: number;
}

/** With its margins. `outline` holds points close together round its `shape-outside`, from its own corner. */
export interface Float extends Box {
  readonly side: string;
  readonly outline?: readonly Point[];
  readonly gap: number;
}

/** A box's width with every line broken as early as can be, and with none broken. */
export interface Widths {
  readonly least: number;
  readonly most: number;
}
