import type { DrawNode } from '../../drawing/drawing.ts';
import { drawAll } from './direct/draw.ts';
import { placeAll } from './direct/place.ts';
import { loadSatori, runPass } from './engine.ts';
import type { FontBytes, LayoutJob } from './job.ts';
import { joinWords, type Line } from './lines.ts';
import { Ruler } from './measure.ts';
import { paint } from './paint.ts';
import type { Adjustments, Placed, Tree } from './tree.ts';

/** A face laid out once. */
export interface Pass {
  readonly lines: readonly Line[];
  /** By node id. */
  readonly boxes: readonly (Placed | undefined)[];
  /** `lines` leaves out text that lies beyond the canvas. */
  readonly isCropped: boolean;
  /** Its nodes, with plain boxes where its art goes. */
  draw(): Promise<readonly DrawNode[]>;
}

/** `reach` widens the canvas to that many faces. */
export type Engine = (adjustments: Adjustments, reach?: number) => Promise<Pass>;

/** satori met a style that it cannot read. */
export class Refused extends Error {}

function refuse({ message }: Error): never {
  throw new Refused(message);
}

/** All the CSS that a template may use. */
export function satoriEngine(job: LayoutJob, tree: Tree, fontBytes: FontBytes): Engine {
  return async (adjustments, reach) => {
    // A failure to load is no fault of the face, and must not be cached as one.
    await loadSatori();
    const { svg, boxes } = await runPass(job, adjustments, fontBytes, reach).catch(refuse);
    const parts = joinWords(svg, job, tree, new Ruler(fontBytes));
    const lines = parts.filter((part) => typeof part !== 'string');
    return { lines, boxes, isCropped: true, draw: () => paint({ parts, boxes }, job, tree).catch(refuse) };
  };
}

/** The CSS that most templates use, many times faster and with the same result. Throws `Unsupported` for the rest. */
export function directEngine(job: LayoutJob, fontBytes: FontBytes): Engine {
  return async ({ sizes }) => {
    const { root, lines, boxes } = placeAll(job, sizes, new Ruler(fontBytes));
    return { lines, boxes, isCropped: false, draw: () => drawAll(root, job) };
  };
}
