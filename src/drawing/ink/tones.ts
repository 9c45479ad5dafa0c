import { alphaOf, BLACK, channelsOf, contrastOf, luminanceOf, mixColors, resolveColor, WHITE } from '../color.ts';
import type { Color, Paint } from '../drawing.ts';
import type { BackdropColors } from './backdrop.ts';

/** One colour that stands for a paint, and how opaque that paint is. */
export interface Tone {
  readonly color: Color;
  readonly alpha: number;
}

const DARK_INK = '#222222';
/** Channels that differ by less than this look like shades of one colour. */
const FAINT_DIFFERENCE = 42;
const FAINT_ALPHA = 0.33;

/** Absent for a pattern. */
export function toneOf(paint: Paint, current: Color, opacity: number): Tone | undefined {
  if (typeof paint === 'object' && paint.kind === 'pattern') return undefined;
  const colors = (typeof paint === 'string' ? [paint] : paint.stops.map((stop) => stop.color)).map((color) =>
    resolveColor(color, current),
  );
  const mean = colors.reduce((sum, color, index) => mixColors(sum, color, 1 / (index + 1)), BLACK);
  // A gradient that fades out anywhere is a glow or a shade, and hides nothing.
  return {
    color: mean.slice(0, 7),
    alpha: colors.reduce((least, color) => Math.min(least, alphaOf(color)), 1) * opacity,
  };
}

export function seenOn(ground: Color | undefined, { color, alpha }: Tone): Color {
  return mixColors(ground ?? color, color, alpha);
}

/** Barely there in the full drawing: a watermark, a texture, a tint. */
export function isFaint(tone: Tone, { was }: BackdropColors): boolean {
  if (tone.alpha < FAINT_ALPHA || was === undefined) return tone.alpha < FAINT_ALPHA;
  const [seen, under] = [channelsOf(seenOn(was, tone)), channelsOf(was)];
  return seen.every((channel, index) => Math.abs(channel - (under[index] ?? 0)) < FAINT_DIFFERENCE);
}

export function isDark(color: Color): boolean {
  return luminanceOf(color) < 0.3;
}

/** The colour itself where it shows well enough on `ground`; else a darker shade of it, or white on a dark ground. */
export function legible(color: Color, ground: Color, contrast: number): Color {
  if (contrastOf(color, ground) >= contrast) return color;
  if (contrastOf(BLACK, ground) < contrastOf(WHITE, ground)) return WHITE;
  return isVivid(color) ? darkened(color, ground, contrast) : DARK_INK;
}

/** The lightest shade of the colour that shows well enough on a light `ground`. */
export function darkened(color: Color, ground: Color, contrast: number): Color {
  const shades = [0, 0.15, 0.3, 0.45, 0.6, 0.75].map((share) => mixColors(color, BLACK, share));
  return shades.find((shade) => contrastOf(shade, ground) >= contrast) ?? DARK_INK;
}

export function isVivid(color: Color): boolean {
  const channels = channelsOf(color);
  return Math.max(...channels) - Math.min(...channels) >= 60;
}
