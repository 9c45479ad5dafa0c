import type { DrawNode } from '../../drawing/drawing.ts';

/** The nodes of one side of something to cut out, in points from its top left corner. They reach into the bleed. */
export type Art = readonly DrawNode[];
