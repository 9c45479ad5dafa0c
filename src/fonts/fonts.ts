import type { Span } from '../diagnostics/diagnostic.ts';
import type { Box, Drawing } from '../drawing/drawing.ts';

export interface FontStyle {
  readonly family: string;
  readonly weight?: number;
  readonly italic?: boolean;
}

/** A game's own font families and the bundled ones. Each file is read when text first needs it. */
export interface Fonts {
  /** The game's own, then the bundled ones. */
  readonly families: readonly string[];
  /** Changes whenever one of the game's own fonts does. */
  readonly key: string;
  /** The family's proper name, given it in any case. */
  familyNamed(name: string): string | undefined;
  /** The nearest face of a known family, by the rules of CSS. */
  pick(style: FontStyle): FontFace;
  /** `pick(style)`, then the faces to try for a character that it lacks. */
  withFallbacks(style: FontStyle): Iterable<FontFace>;
  /** Cuts text into runs, each in the face that draws its characters. `face` is absent where none has them. */
  runs(text: string, style: FontStyle): { readonly text: string; readonly face?: FontFace }[];
  byId(id: string): FontFace;
  /** The package with a font for the game's language, where that is not installed. */
  readonly toInstall?: string;
  /** Whether text has needed the emoji font so far, which is owed a credit. */
  usesEmoji(): boolean;
}

export interface FontFace {
  /** Stable across runs, and different for different bytes. */
  readonly id: string;
  readonly family: string;
  readonly weight: number;
  readonly italic: boolean;
  /** A TTF or OTF file of one font, whatever it came wrapped in. */
  readonly bytes: Buffer;
  /** Where the game lists it. Absent for a bundled font. */
  readonly span?: Span;
  /** Where this face lies on a variable font's axes, by tag. Any other axis is at its default. */
  readonly variations: Readonly<Record<string, number>>;
  readonly unitsPerEm: number;
  readonly metrics: FontMetrics;
  /** At a font size of 1. Stored manifests hash them, so they must never change. */
  readonly hashedMetrics: { readonly ascent: number; readonly descent: number; readonly space: number };
  /** Whether it has a glyph for every character. */
  has(characters: string): boolean;
  /** All the code points that it has. */
  characters(): Uint32Array;
  /** The glyph of a code point before any shaping, or 0. */
  glyphFor(point: number): number;
  /** In the font's units. */
  advanceOf(glyph: number): number;
  /** SVG path data in the font's units, with y up. */
  outlineOf(glyph: number): string;
  /** Only in a colour font: a glyph's picture, if it has one, in the font's units with y up. */
  readonly artOf?: (glyph: number) => Drawing | undefined;
  /** The box of a glyph's ink in the font's units, with y down. Absent for a blank one. */
  inkOf(glyph: number): Box | undefined;
  /** An OpenType feature, such as `smcp`. */
  hasFeature(tag: string): boolean;
  /** The glyphs that draw a text, from left to right or from top to bottom. */
  shape(text: string, options?: ShapeOptions): ShapedGlyph[];
}

/** As a browser reads them, at a font size of 1. All are distances from the baseline, so none is negative. */
export interface FontMetrics {
  readonly ascent: number;
  readonly descent: number;
  readonly lineGap: number;
  readonly xHeight: number;
}

export interface ShapeOptions {
  readonly direction?: 'ltr' | 'rtl' | 'ttb';
  /** As HarfBuzz spells them: `smcp,-liga`. */
  readonly features?: string;
  readonly language?: string;
  /** The neighbours that the text's letters join, though they are not shaped with it. */
  readonly before?: string;
  readonly after?: string;
}

/** In the font's own units, with y up. */
export interface ShapedGlyph {
  readonly id: number;
  /** The offset in the text of the first character that it draws. */
  readonly cluster: number;
  readonly advance: number;
  /** Its offset from the pen. */
  readonly x: number;
  readonly y: number;
}
