import { mirrored, type Square, turned } from './directions.ts';
import type { Move } from './moves.ts';

/** Squares that a piece crosses in turn, counted from where it starts. It may end on any from `firstEnd` on. */
export interface Route {
  readonly squares: readonly Square[];
  readonly firstEnd: number;
}

/** A line is cut after `furthest` squares. A leap's routes with the long leg first come before the others. */
export function routesOf({ pattern, directions }: Move, furthest: number): Route[] {
  switch (pattern.kind) {
    case 'line':
      return directions.map((direction) => ({
        squares: walk(repeated(direction, Math.min(pattern.most, furthest))),
        firstEnd: pattern.least - 1,
      }));
    case 'leap': {
      const legs = [repeated([0, 1], pattern.long), repeated([1, 0], pattern.short)];
      return [legs, legs.toReversed()].flatMap((order) => pathRoutes(order.flat(), directions));
    }
    case 'path':
      return pathRoutes(pattern.steps, directions);
    case 'mimic':
      return [];
  }
}

function pathRoutes(steps: readonly Square[], directions: readonly Square[]): Route[] {
  return directions.flatMap((heading) =>
    [steps, steps.map(mirrored)].map((image) => ({
      squares: walk(image.map((step) => turned(step, heading))),
      firstEnd: steps.length - 1,
    })),
  );
}

function repeated(step: Square, times: number): Square[] {
  return Array.from({ length: times }, () => step);
}

function walk(steps: readonly Square[]): Square[] {
  let at: Square = [0, 0];
  return steps.map(([right, forward]) => {
    at = [at[0] + right, at[1] + forward];
    return at;
  });
}
