import type { Drawing, DrawNode } from '../../drawing/drawing.ts';
import { rotation, stampInside } from '../../drawing/geometry.ts';
import { drawingAround, flattened, turnedBox } from './canvas.ts';

const HEIGHT = 100;
const DEGREES_APART = 11;
const MOST_IN_ONE_ROW = 3;

/** The pictures spread like a hand of cards, with the middle one on top. */
export function fanOf(pictures: readonly Drawing[]): Drawing {
  const placed = pictures.map((picture, index) => {
    const step = index - (pictures.length - 1) / 2;
    const size = { width: (picture.width * HEIGHT) / picture.height, height: HEIGHT };
    const [x, y] = [step * size.width * 0.62, step * step * HEIGHT * 0.045];
    const stamp = stampInside(picture, turnedBox(x, y, size, 0));
    const node: DrawNode = { kind: 'group', transform: rotation(step * DEGREES_APART, [x, y]), children: [stamp] };
    return { step, nodes: [node], box: turnedBox(x, y, size, step * DEGREES_APART) };
  });
  const outermostFirst = placed.toSorted((a, b) => Math.abs(b.step) - Math.abs(a.step));
  return drawingAround(flattened(outermostFirst));
}

/** Pictures of one size in close rows, the lower row in front. */
export function heapOf(pictures: readonly Drawing[]): Drawing {
  const isOneRow = pictures.length <= MOST_IN_ONE_ROW;
  const perRow = isOneRow ? pictures.length : Math.ceil(pictures.length / 2);
  const layers = pictures.map((picture, index) => {
    const { width, height } = picture;
    const [row, column] = [Math.floor(index / perRow), index % perRow];
    // One row overlaps in a zigzag; two rows nest like bricks.
    const [pitch, drop] = isOneRow ? [0.72, (column % 2) * 0.3] : [1.02, row * 0.9];
    const box = { x: (column + row / 2) * width * pitch, y: drop * height, width, height };
    return { nodes: [stampInside(picture, box)], box };
  });
  return drawingAround(flattened(layers), 0);
}
