import { formatSize, type Micrometres, MM, parseDimensions, type Size } from './length.ts';
import { PAPER_SIZES } from './sizes.ts';

export const BACK_MODES = ['duplex-long', 'duplex-short', 'fold', 'none'] as const;
export const INK_MODES = ['full', 'light-backs', 'low'] as const;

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
  /** The most that pictures on sheets keep. `Infinity` keeps every pixel. */
  readonly dpi: number;
}

export const SHEET_DPI = 600;
/** A book is read, mailed and copied more than it is printed on a fine press. */
export const BOOK_DPI = 300;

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

const [LEAST_DPI, MOST_DPI] = [72, 2_400];
export const DPI_HINT = `give a number from ${LEAST_DPI} to ${MOST_DPI}, such as \`300\`, or \`full\` to keep every pixel`;

export function parseDpi(text: string): number | undefined {
  if (text.trim().toLowerCase() === 'full') return Infinity;
  const dpi = Number(/^\s*(\d+)\s*(?:dpi)?\s*$/i.exec(text)?.[1]);
  return dpi >= LEAST_DPI && dpi <= MOST_DPI ? dpi : undefined;
}
