import { WHITE } from '../color.ts';
import type { Box, Color, Matrix, Outline } from '../drawing.ts';
import { centreOf, inverseOf, overlapOf, type Point, transformPoint } from '../geometry.ts';
import { pathHolds } from '../path.ts';

/** The colour at some place in the full drawing, and in its low-ink version. Each is absent on a picture. */
export interface BackdropColors {
  readonly was: Color | undefined;
  readonly now: Color | undefined;
}

interface Surface extends BackdropColors {
  readonly box: Box;
  readonly outline?: Outline;
  readonly matrix: Matrix;
}

const PAPER: BackdropColors = { was: WHITE, now: WHITE };
/** Bounds on the search, which keep a very detailed picture quick. */
const MOST_SURFACES = 400;
const LONGEST_OUTLINE = 10_000;

/** What has been painted so far, to tell what lies behind the next thing. */
export class Backdrop {
  readonly #surfaces: Surface[] = [];

  /** `box` is in the drawing's coordinates, and `matrix` leads there from the outline's. */
  add(surface: Surface): void {
    // The first surfaces are the backgrounds, so the oldest details go first.
    if (this.#surfaces.push(surface) > MOST_SURFACES) this.#surfaces.splice(MOST_SURFACES / 4, MOST_SURFACES / 4);
  }

  behind(box: Box): BackdropColors {
    const middle = centreOf(box);
    return this.#surfaces.findLast((surface) => liesUnder(surface, box, middle)) ?? PAPER;
  }
}

function liesUnder({ box: own, outline, matrix }: Surface, box: Box, middle: Point): boolean {
  const shared = overlapOf(own, box);
  if (!shared || shared.width * shared.height < (box.width * box.height) / 2) return false;
  const inverse = inverseOf(matrix);
  return (
    !outline || !inverse || outline.d.length > LONGEST_OUTLINE || pathHolds(outline, transformPoint(inverse, middle))
  );
}
