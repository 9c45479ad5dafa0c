import type { Span } from '../../diagnostics/diagnostic.ts';
import type { Drawing } from '../drawing.ts';

export interface SvgFont {
  readonly families: string[];
  readonly weight: number;
  readonly italic: boolean;
}

export interface SvgRun {
  readonly text: string;
  /** A `FontFace` id. */
  readonly font: string;
  /** The advance at a font size of 1. */
  readonly width: number;
}

/** What an SVG needs from outside itself. A hook reports its own faults. */
export interface SvgHooks {
  /** Where to report a fault at this offset in the text. */
  locate(offset: number): Span;
  /** Splits text into runs, each in a font that has its characters. */
  runs?(text: string, font: SvgFont): readonly SvgRun[];
  /** Asked first about every image. What it does not know must be a `data:` address. */
  image?(href: string): Drawing | undefined;
  /** An embedded PNG or JPEG as a drawing. */
  bitmap?(bytes: Uint8Array): Drawing | undefined;
  /** Cuts off whatever lies outside the picture's size. */
  readonly clip?: boolean;
}
