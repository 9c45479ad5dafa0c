// From the solver's boxes, in points, to a thing's frame, in millimetres.
import type { Matrix } from '../drawing/drawing.ts';
import { centreOf, compose, cornersOf, IDENTITY, type Point, scaling, transformPoint } from '../drawing/geometry.ts';
import type { PlacedBox } from '../face/layout/place.ts';
import { POINTS_PER_MM } from '../face/trim.ts';
import { hundredths } from '../units/numbers.ts';
import type { ThingFrame } from './sketch.ts';

const TO_MM = scaling(1 / POINTS_PER_MM);

/** As it is typed in CSS. */
export function cssMillimetres(amount: number): string {
  return hundredths(amount) === 0 ? '0' : `${hundredths(amount)}mm`;
}

function matrixOf(placed: PlacedBox | undefined): Matrix {
  return placed ? compose(matrixOf(placed.parent), placed.transform ?? IDENTITY) : IDENTITY;
}

function angleOf([a, b]: Matrix): number {
  return hundredths((Math.atan2(b, a) * 180) / Math.PI);
}

export function scalesOf({ transform: [a, b, c, d] = IDENTITY }: PlacedBox): Point {
  return [Math.hypot(a, b) || 1, Math.hypot(c, d) || 1];
}

export function frameOf(placed: PlacedBox): ThingFrame {
  const { transform = IDENTITY } = placed;
  const [x, y] = transformPoint(compose(TO_MM, transform), centreOf(placed));
  const [across, down] = scalesOf(placed);
  const [width, height] = [(placed.width * across) / POINTS_PER_MM, (placed.height * down) / POINTS_PER_MM];
  const matrix = compose(TO_MM, matrixOf(placed.parent), scaling(POINTS_PER_MM));
  return { x: x - width / 2, y: y - height / 2, width, height, angle: angleOf(transform), matrix };
}

export function cornersOnFace(placed: PlacedBox): Point[] {
  const matrix = compose(TO_MM, matrixOf(placed));
  return cornersOf(placed).map((corner) => {
    const [x, y] = transformPoint(matrix, corner);
    return [hundredths(x), hundredths(y)];
  });
}
