import type { DrawNode } from '../../drawing/drawing.ts';
import type { Size } from '../../units/length.ts';

/** The nodes of one side of something to cut out, in points from its top left corner. They reach into the bleed. */
export type Art = readonly DrawNode[];

/** The flat, one-sided form of something that is folded into shape. */
export interface Net {
  readonly size: Size;
  readonly art: Art;
}
