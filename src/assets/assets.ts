import type { Font } from 'fontkit';
import type { Span } from '../diagnostics/diagnostic.ts';
import type { Problems } from '../diagnostics/problems.ts';
import type { Drawing } from '../drawing/drawing.ts';

/** A game's fonts, icons and images, each loaded on first use and once. */
export interface Assets {
  readonly fonts: Fonts;
  /** A name from `icons:`, or `game-icons:NAME`. Parts painted `currentColor` take their stamp's colour. */
  icon(name: string, at: Span, problems: Problems): Drawing | undefined;
  /** A PNG, JPEG or SVG by its name in `Files`, as a drawing at its natural size (96 pixels to the inch). */
  picture(file: string, at: Span, problems: Problems): Drawing | undefined;
  /** What an `ImageNode` names. */
  bitmap(id: string): Bitmap;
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

export interface FontStyle {
  readonly family: string;
  readonly weight?: number;
  readonly italic?: boolean;
}

export interface Fonts {
  /** The game's own, then the bundled ones. */
  readonly families: readonly string[];
  /** The family's proper name, given it in any case. */
  familyNamed(name: string): string | undefined;
  /** The nearest face of a known family, by the rules of CSS. */
  pick(style: FontStyle): FontFace;
  /** `pick(style)`, then the faces to try for a character that it lacks. */
  withFallbacks(style: FontStyle): FontFace[];
  /** Splits text into runs, each in the first face that has its characters. `face` is absent where none has them. */
  runs(text: string, style: FontStyle): { readonly text: string; readonly face?: FontFace }[];
  byId(id: string): FontFace;
}

export interface FontFace {
  /** Stable across runs, and different for different bytes. */
  readonly id: string;
  readonly family: string;
  readonly weight: number;
  readonly italic: boolean;
  readonly bytes: Buffer;
  readonly font: Font;
  has(character: string): boolean;
  /** The glyphs that draw a run, from left to right. */
  shape(text: string, ligatures?: boolean): ShapedGlyph[];
  /** The shaped advance at a font size of 1. */
  widthOf(text: string): number;
}

/** In the font's own units, with y up. */
export interface ShapedGlyph {
  readonly id: number;
  /** What it stands for. Where several glyphs draw one character, the first has it. */
  readonly characters: string;
  readonly advance: number;
  /** Its offset from the pen. */
  readonly x: number;
  readonly y: number;
}
