import type { Span } from '../diagnostics/diagnostic.ts';
import type { Problems } from '../diagnostics/problems.ts';
import type { Drawing } from '../drawing/drawing.ts';
import type { Fonts } from '../fonts/fonts.ts';

/** A game's fonts, icons and images, each loaded on first use and once. */
export interface Assets {
  readonly fonts: Fonts;
  /** A name from `icons:`, or `game-icons:NAME`. Parts painted `currentColor` take their stamp's colour. */
  icon(name: string, at: Span, problems: Problems): Drawing | undefined;
  /** A PNG, JPEG or SVG by its name in `Files`, as a drawing at its natural size (96 pixels to the inch). */
  picture(file: string, at: Span, problems: Problems): Drawing | undefined;
  /** What an `ImageNode` names. */
  bitmap(id: string): Bitmap;
  /** Whether a bitmap hides what lies under it, at these shares across and down it. */
  isOpaqueAt(id: string, across: number, down: number): boolean;
  /** The credit lines that the licences of the icons used so far require. */
  credits(): string[];
}

export interface Bitmap {
  /** A hash of the bytes. */
  readonly id: string;
  readonly file: string;
  readonly format: 'png' | 'jpeg';
  readonly bytes: Uint8Array;
  /** In pixels, as stored. A picture's drawing already undoes a JPEG's EXIF rotation. */
  readonly width: number;
  readonly height: number;
}
