/** Squares to the right and squares forward, as the piece's owner sees the board. */
export type Square = readonly [right: number, forward: number];

const SINGLE = {
  forward: [0, 1],
  'forward-right': [1, 1],
  right: [1, 0],
  'back-right': [1, -1],
  back: [0, -1],
  'back-left': [-1, -1],
  left: [-1, 0],
  'forward-left': [-1, 1],
} as const;

const COMPASS: readonly Square[] = Object.values(SINGLE);

export const ORTHOGONAL = COMPASS.filter((step) => !isDiagonal(step));

export const STEPS: ReadonlyMap<string, Square> = new Map(Object.entries(SINGLE));

export const DIRECTIONS: ReadonlyMap<string, readonly Square[]> = new Map<string, readonly Square[]>([
  ['all', COMPASS],
  ['orthogonal', ORTHOGONAL],
  ['diagonal', COMPASS.filter(isDiagonal)],
  ['sideways', [SINGLE.left, SINGLE.right]],
  ['forward-diagonal', [SINGLE['forward-left'], SINGLE['forward-right']]],
  ['back-diagonal', [SINGLE['back-left'], SINGLE['back-right']]],
  ...[...STEPS].map(([name, step]) => [name, [step]] as const),
]);

export function isDiagonal([right, forward]: Square): boolean {
  return right !== 0 && forward !== 0;
}

/** The step, turned so that what was forward now points along `heading`. */
export function turned(step: Square, heading: Square): Square {
  const place = (wanted: Square): number => COMPASS.findIndex((other) => isSame(other, wanted));
  return COMPASS[(place(step) + place(heading)) % COMPASS.length] ?? step;
}

export function mirrored([right, forward]: Square): Square {
  return [0 - right, forward];
}

export function isSame(a: Square, b: Square): boolean {
  return a[0] === b[0] && a[1] === b[1];
}

/** In king's moves. */
export function distance(a: Square, b: Square = [0, 0]): number {
  return Math.max(Math.abs(a[0] - b[0]), Math.abs(a[1] - b[1]));
}
