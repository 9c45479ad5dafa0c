import type { Color } from '../units/color.ts';
import type { Tag } from './structure.ts';

export type { Color };

/**
 * Everything printed is a drawing: a face, an icon, a sheet, a rulebook page. It is plain data, so it can cross
 * to a worker or lie in the cache, and the PDF, SVG and PNG writers all paint from it. Units are points, y is down.
 */
export interface Drawing {
  /** A hash: equal keys mean equal drawings, which a writer stores once. */
  readonly key: string;
  readonly width: number;
  readonly height: number;
  /** How far the nodes may reach beyond each side. */
  readonly bleed?: number;
  readonly nodes: readonly DrawNode[];
  readonly view?: View;
  readonly framing?: Framing;
  /** Set on what `variantOf` has made from a picture with this key. */
  readonly variant?: { readonly key: string; readonly name: string };
}

/** What `placePicture` needs to show an SVG in a box of another size or shape. */
export interface View {
  /** Where its `viewBox` lies in the drawing. */
  readonly box?: Box;
  /** Its `preserveAspectRatio`. */
  readonly aspect?: string;
  /** Its nodes with nothing cut off and no background, where that differs. */
  readonly uncut?: readonly DrawNode[];
  readonly background?: Color;
  readonly clips: boolean;
  /** It stretches and states no size, so it has no proportions for `cover` or `contain` to keep. */
  readonly isShapeless: boolean;
  /** Some of its strokes keep their width at any size. */
  readonly hasFixedStrokes: boolean;
}

/** What part of a picture a row wants to show. Such a picture always covers its box. */
export interface Framing {
  /** The point to bring to the middle, in shares across and down. */
  readonly focus: readonly [across: number, down: number];
  /** 1 just covers the box. */
  readonly zoom: number;
}

export type LeafNode = PathNode | TextNode | ImageNode;
export type DrawNode = GroupNode | StampNode | LeafNode;

/** As in SVG and PDF: x' = a·x + c·y + e, y' = b·x + d·y + f. */
export type Matrix = readonly [a: number, b: number, c: number, d: number, e: number, f: number];

export interface Box {
  readonly x: number;
  readonly y: number;
  readonly width: number;
  readonly height: number;
}

export type Gradient = {
  readonly stops: readonly { readonly offset: number; readonly color: Color }[];
  /** From the gradient's coordinates to the node's. */
  readonly transform?: Matrix;
  /** Beyond its ends a gradient keeps its end colours, unless this is set. */
  readonly spread?: 'repeat' | 'reflect';
} & (
  | { readonly kind: 'linear'; readonly x1: number; readonly y1: number; readonly x2: number; readonly y2: number }
  | {
      readonly kind: 'radial';
      readonly cx: number;
      readonly cy: number;
      readonly r: number;
      readonly fx?: number;
      readonly fy?: number;
    }
);

/** A drawing, clipped to its size and repeated in rows and columns. */
export interface Pattern {
  readonly kind: 'pattern';
  readonly tile: Drawing;
  /** From the first tile's coordinates to the node's. */
  readonly transform: Matrix;
}

export type Paint = Color | Gradient | Pattern;

export interface Stroke {
  readonly paint: Paint;
  readonly width: number;
  readonly dash?: readonly number[];
  readonly dashOffset?: number;
  /** 4 where absent, as in SVG. */
  readonly miterLimit?: number;
  readonly cap?: 'butt' | 'round' | 'square';
  readonly join?: 'miter' | 'round' | 'bevel';
  /** On a non-scaling stroke: the size of a CSS pixel that its lengths were worked out for. */
  readonly pixel?: number;
}

/** SVG path data with absolute `M`, `L`, `C` and `Z` only. */
export interface Outline {
  readonly d: string;
  readonly evenOdd?: boolean;
}

/** Shows a group where these nodes are light or, with `alpha`, where they are opaque. */
export interface Mask {
  readonly nodes: readonly DrawNode[];
  readonly alpha?: boolean;
}

/** An effect that only pixels can show, such as a blur. */
export interface Filter {
  /** Nothing shows outside it. */
  readonly region: Box;
  /** SVG filter primitives in the children's coordinates, rebuilt from known names and values only. */
  readonly markup: string;
  /** The result is only a shadow of the children, which are drawn again elsewhere. */
  readonly shadow?: boolean;
  /** In place of `markup`: the children as they look on white paper, with no alpha. Only a press file has these. */
  readonly isFlattened?: boolean;
}

/** Its effects apply in SVG's order: filter, clip, mask, opacity, blend. */
export interface GroupNode {
  readonly kind: 'group';
  readonly children: readonly DrawNode[];
  readonly transform?: Matrix;
  /** In the children's coordinates, that is, inside `transform`. */
  readonly clip?: Outline;
  readonly mask?: Mask;
  readonly filter?: Filter;
  readonly opacity?: number;
  /** A CSS `mix-blend-mode`. With any, even `normal`, its children blend only with each other. */
  readonly blend?: string;
  /** A template's wish for low-ink printing. */
  readonly ink?: 'keep' | 'drop';
  /** The words that its letters spell, where those lie too scattered for a reader of the PDF to tell. */
  readonly actualText?: string;
  /** On a book's page: the part of the book that it draws. */
  readonly tag?: Tag | 'unread';
}

export interface PathNode extends Outline {
  readonly kind: 'path';
  readonly fill?: Paint;
  readonly stroke?: Stroke;
}

/** One run of glyphs in one font. `y` is the baseline. */
export interface TextNode {
  readonly kind: 'text';
  readonly text: string;
  readonly x: number;
  readonly y: number;
  readonly width: number;
  /** A `FontFace` id. */
  readonly font: string;
  readonly size: number;
  readonly glyphs: Glyphs;
  readonly fill?: Paint;
  readonly stroke?: Stroke;
  /** Already in the glyphs' places. A writer may use it to say them more briefly. */
  readonly letterSpacing?: number;
  /** It runs down from `y` for `width`, centred on `x`. */
  readonly isVertical?: boolean;
  /** A shadow or outline of text that is drawn again, so it is not to be searched or copied. */
  readonly isEcho?: boolean;
  /** Where it was typed: an index into the sources of its face or book, and an offset in that source's text. */
  readonly source?: readonly [index: number, offset: number];
}

/** One entry for each glyph in each list: a large deck has millions of glyphs, and objects would be too dear. */
export interface Glyphs {
  readonly ids: readonly number[];
  /** From the node's origin, in the font's units, with y up. `ys` is absent where all are on the baseline. */
  readonly xs: readonly number[];
  readonly ys?: readonly number[];
  /** The offset in the node's text of the first character that each draws. */
  readonly clusters: readonly number[];
}

/** A bitmap, upright and stretched to the box. */
export interface ImageNode extends Box {
  readonly kind: 'image';
  /** A `Bitmap` id. */
  readonly bitmap: string;
}

/** Another drawing, placed with its origin at the transform's. It is not clipped. */
export interface StampNode {
  readonly kind: 'stamp';
  readonly drawing: Drawing;
  readonly transform: Matrix;
  readonly color?: Color;
}
