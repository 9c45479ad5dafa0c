import { formatSize, type Micrometres, MM, parseDimensions, type Size } from './length.ts';
import { PAPER_SIZES } from './sizes.ts';

export const BACK_MODES = ['duplex-long', 'duplex-short', 'fold', 'none'] as const;
export const INK_MODES = ['full', 'low'] as const;

export type BackMode = (typeof BACK_MODES)[number];
export type InkMode = (typeof INK_MODES)[number];

export interface Paper extends Size {
  /** As people call it: `A4`, `Letter`, `200 × 280 mm`. */
  readonly name: string;
}

/** Print options with every default settled and every length parsed. */
export interface PrintSettings {
  readonly paper: Paper;
  readonly backs: BackMode;
  readonly backOffset: { readonly x: Micrometres; readonly y: Micrometres };
  readonly bleed: Micrometres;
  readonly ink: InkMode;
}

export const A4: Paper = { name: 'A4', width: 210 * MM, height: 297 * MM };

const SHORTEST_PAPER_SIDE = 50 * MM;
const LONGEST_PAPER_SIDE = 2_000 * MM;

/** A named paper in any case, or dimensions with each side from 50 to 2,000 mm. */
export function parsePaper(text: string): Paper | undefined {
  const name = text.trim().toLowerCase();
  const named = PAPER_SIZES.get(name);
  if (named) return { ...named, name: name.charAt(0).toUpperCase() + name.slice(1) };
  const size = parseDimensions(text);
  const isPaperLike = (side: Micrometres): boolean => side >= SHORTEST_PAPER_SIDE && side <= LONGEST_PAPER_SIDE;
  return size && isPaperLike(size.width) && isPaperLike(size.height) ? { ...size, name: formatSize(size) } : undefined;
}
