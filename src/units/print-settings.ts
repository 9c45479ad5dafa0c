import type { Micrometres, Size } from './length.ts';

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
