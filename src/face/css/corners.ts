import type { Box } from '../../drawing/drawing.ts';
import { cornersOf, KAPPA, type Point, pointText, rectanglePath } from '../../drawing/geometry.ts';

import { Memo } from '../../units/memo.ts';
import type { BoxStyle } from './box-style.ts';
import { resolved } from './parts.ts';

/** Across and down, for each corner from the top left clockwise. */
export type Radii = readonly Point[];

/** How far a curve's handles reach towards the box's corner. Below zero they reach away from it. */
const HANDLES = new Map([
  ['round', KAPPA],
  ['squircle', 0.909],
  ['bevel', 0],
  ['scoop', -KAPPA],
]);

const SQUARE: Radii = [
  [0, 0],
  [0, 0],
  [0, 0],
  [0, 0],
];

/** A deck's round boxes lie in the same places on most cards. */
const paths = new Memo<string>(200_000);

export function radiiOf(style: BoxStyle, box: Box): Radii {
  const { borderTopLeftRadius, borderTopRightRadius, borderBottomRightRadius, borderBottomLeftRadius } = style;
  const corners = [borderTopLeftRadius, borderTopRightRadius, borderBottomRightRadius, borderBottomLeftRadius];
  if (corners.every((corner) => corner[0] === 0)) return SQUARE;
  return fitted(
    box,
    corners.map(([x, y]) => [resolved(x, box.width), resolved(y, box.height)]),
  );
}

/** Radii that would overlap shrink together, as in CSS. */
function fitted({ width, height }: Box, radii: Radii): Radii {
  const [a = [0, 0], b = a, c = a, d = a] = radii;
  const scale = Math.min(
    1,
    width / (a[0] + b[0] || 1e-9),
    width / (c[0] + d[0] || 1e-9),
    height / (a[1] + d[1] || 1e-9),
    height / (b[1] + c[1] || 1e-9),
  );
  return radii.map(([x, y]) => (x > 0 && y > 0 ? [x * scale, y * scale] : [0, 0]));
}

/** A box with corners of these radii, each of a `corner-shape`. */
export function roundedPath(box: Box, radii: Radii, shapes: readonly string[] = []): string {
  if (!(box.width > 0 && box.height > 0)) return '';
  if (radii.every((radius) => radius[0] <= 0 || radius[1] <= 0)) return rectanglePath(box);
  return paths.get(`${box.x} ${box.y} ${box.width} ${box.height} ${radii} ${shapes}`, () =>
    cornersPath(box, radii, shapes),
  );
}

function cornersPath(box: Box, radii: Radii, shapes: readonly string[]): string {
  const sizes = fitted(box, radii);
  const at = (...points: Point[]): string => points.map(pointText).join(' ');
  const corners = cornersOf(box).map(([x, y], corner) => {
    const [rx, ry] = sizes[corner] ?? [0, 0];
    const inner: Point = [corner === 0 || corner === 3 ? x + rx : x - rx, corner < 2 ? y + ry : y - ry];
    const [upright, level]: [Point, Point] = [
      [x, inner[1]],
      [inner[0], y],
    ];
    const [from, to] = corner % 2 === 0 ? [upright, level] : [level, upright];
    const shape = shapes[corner] ?? 'round';
    const start = corner === 0 ? 'M' : 'L';
    if (rx === 0 || shape === 'square') return start + at([x, y]);
    const reach = HANDLES.get(shape);
    if (reach === undefined) return `${start}${at(from)}L${at(inner)}L${at(to)}`;
    const [towardsX, towardsY] = reach < 0 ? inner : [x, y];
    const handle = ([px, py]: Point): Point => [
      px + (towardsX - px) * Math.abs(reach),
      py + (towardsY - py) * Math.abs(reach),
    ];
    return `${start}${at(from)}C${at(handle(from), handle(to), to)}`;
  });
  return `${corners.join('')}Z`;
}
