import type { Drawing } from '../../drawing/drawing.ts';
import { rotation, stampInside } from '../../drawing/geometry.ts';
import { drawingAround, turnedBox } from './canvas.ts';

const HEIGHT = 100;
const DEGREES_APART = 11;

/** The pictures spread like a hand of cards, with the middle one on top. */
export function fanOf(pictures: readonly Drawing[]): Drawing {
  const placed = pictures.map((picture, index) => {
    const step = index - (pictures.length - 1) / 2;
    const size = { width: (picture.width * HEIGHT) / picture.height, height: HEIGHT };
    const [x, y] = [step * size.width * 0.62, step * step * HEIGHT * 0.045];
    const stamp = stampInside(picture, turnedBox(x, y, size, 0));
    const node = { kind: 'group', transform: rotation(step * DEGREES_APART, [x, y]), children: [stamp] } as const;
    return { step, node, box: turnedBox(x, y, size, step * DEGREES_APART) };
  });
  const outermostFirst = placed.toSorted((a, b) => Math.abs(b.step) - Math.abs(a.step));
  return drawingAround(
    placed.map((each) => each.box),
    outermostFirst.map((each) => each.node),
  );
}

/** Pictures of one size in close rows, the lower row in front. */
export function heapOf(pictures: readonly Drawing[]): Drawing {
  const perRow = pictures.length > 3 ? Math.ceil(pictures.length / 2) : pictures.length;
  const boxes = pictures.map(({ width, height }, index) => {
    const [row, column] = [Math.floor(index / perRow), index % perRow];
    const drop = perRow === pictures.length ? (column % 2) * 0.3 : row * 0.9;
    return {
      x: (column + row / 2) * width * (perRow === pictures.length ? 0.72 : 1.02),
      y: drop * height,
      width,
      height,
    };
  });
  return drawingAround(
    boxes,
    boxes.flatMap((box, index) => (pictures[index] ? [stampInside(pictures[index], box)] : [])),
    0,
  );
}
