import type { Span } from '../diagnostics/diagnostic.ts';
import type { Problems } from '../diagnostics/problems.ts';
import type { Drawing } from '../drawing/drawing.ts';
import type { Fonts } from '../fonts/fonts.ts';
import type { Bitmaps } from './bitmaps/bitmaps.ts';

/** A game's fonts, icons and images, each loaded on first use and once. */
export interface Assets {
  readonly fonts: Fonts;
  readonly bitmaps: Bitmaps;
  /** A name from `icons:`, or `game-icons:NAME`. Parts painted `currentColor` take their stamp's colour. */
  icon(name: string, at: Span, problems: Problems): Drawing | undefined;
  /** A bitmap or an SVG by its name in `Files`, as a drawing at its natural size (96 pixels to the inch). */
  picture(file: string, at: Span, problems: Problems): Drawing | undefined;
  /** The credit lines that the licences of the icons used so far require. */
  credits(): string[];
}
