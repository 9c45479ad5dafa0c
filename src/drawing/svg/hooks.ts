import type { Span } from '../../diagnostics/diagnostic.ts';
import type { Problems } from '../../diagnostics/problems.ts';
import type { Drawing, DrawNode, TextNode } from '../drawing.ts';

/** What an SVG needs from outside itself. A hook reports its own faults. */
export interface SvgHooks {
  /** What the drawing's key is made from, if not the text itself. */
  readonly hashedText?: string;
  /** Where to report a fault at this offset in the text. */
  locate(offset: number): Span;
  /** The field of a row that the words at this offset came from, which is where their faults are reported. */
  fieldAt?(offset: number): WordsPlace | undefined;
  readonly typesetter?: Typesetter;
  /** A gradient's stops may lie beyond its ends, as in CSS. */
  readonly hasOuterStops?: boolean;
  /** Asked first about every image. */
  image?(href: string): Drawing | undefined;
  /** An embedded bitmap as a drawing. */
  bitmap?(bytes: Uint8Array): Drawing | undefined;
  /** A picture in another file: a bitmap as a drawing, or the text of an SVG. */
  linked?(path: string, offset: number): Drawing | string | undefined;
  /** Cuts off whatever lies outside the picture's size. */
  readonly clip?: boolean;
  /** A program wrote the picture, so a mistake that browsers pass over is only a warning. */
  readonly isLenient?: boolean;
}

export interface WordsPlace {
  readonly span: Span;
  /** Such as "`name` of `Scout`". */
  readonly where?: string;
}

/** The paragraph pipeline, which lies in a higher layer. */
export interface Typesetter {
  /** Absent where the text cannot print. */
  fontFor(text: string, wish: FontWish, place: WordsPlace, problems: Problems): ChosenFont | undefined;
  /** Shapes the spans as one paragraph. Each line's runs are given from left to right. */
  lines(spans: readonly SvgTextRun[], options: LineOptions): SetRun[][];
}

export interface FontWish {
  readonly families: readonly string[];
  readonly weight: number;
  readonly italic: boolean;
}

export interface ChosenFont {
  readonly family: string;
  /** The faces that the text takes its letters from, in its order. */
  readonly ids: readonly string[];
  /** At a font size of 1. */
  readonly metrics: Readonly<Record<'ascent' | 'descent' | 'lineGap' | 'xHeight', number>>;
}

export interface SvgTextRun {
  readonly text: string;
  readonly style: {
    readonly family: string;
    readonly weight: number;
    readonly italic: boolean;
    readonly size: number;
    readonly letterSpacing?: number;
    readonly wordSpacing?: number;
    readonly smallCaps?: 'lower' | 'all';
    readonly features?: string;
    readonly language?: string;
    readonly orientation?: 'upright' | 'sideways';
    readonly keepsSpaces?: boolean;
  };
}

export interface LineOptions {
  /** Omitted: the first letter decides. */
  readonly direction?: 'ltr' | 'rtl';
  readonly isVertical?: boolean;
  /** Omitted: there is one line. */
  readonly width?: number;
  readonly isJustified?: boolean;
}

export type Paints = Pick<TextNode, 'fill' | 'stroke' | 'isEcho'>;

/** The part of a span that lies on one line, in one font and one direction. */
export interface SetRun {
  /** The span's index. */
  readonly span: number;
  readonly text: string;
  /** From the left of its line. */
  readonly x: number;
  readonly width: number;
  /** Its letters, with their left at `x` and their baseline at `y`. */
  draw(x: number, y: number, paints: Paints): DrawNode[];
}
