import type { Diagnostic, Span } from '../diagnostics/diagnostic.ts';
import type { Problems } from '../diagnostics/problems.ts';
import type { Drawing } from '../drawing/drawing.ts';
import type { Fonts } from '../fonts/fonts.ts';
import type { Bitmaps } from './bitmaps/bitmaps.ts';

/** The crossed box that a draft prints in place of a picture or an icon. */
export const MISSING_PICTURE = 'cutsheet:templates/missing-picture.svg';

/** A game's fonts, icons and images, each loaded on first use and once. */
export interface Assets {
  readonly fonts: Fonts;
  readonly bitmaps: Bitmaps;
  /** A name from `icons:`, or `game-icons:NAME`. Parts painted `currentColor` take their stamp's colour. */
  icon(name: string, at: Span, problems: Problems): Drawing | undefined;
  /** A bitmap or an SVG by its name in `Files`, as a drawing at its natural size (96 pixels to the inch). */
  picture(file: string, at: Span, problems: Problems): Drawing | undefined;
  /** Runs a search for a picture. Its errors join `pictureErrors`, and in a draft a crossed box stands in. */
  seek(search: () => Drawing | undefined, at: Span, problems: Problems): Drawing | undefined;
  /** The errors so far that are about one picture or icon. */
  readonly pictureErrors: ReadonlySet<Diagnostic>;
  /** The credit lines that the licences of the icons used so far require. */
  credits(): string[];
}
