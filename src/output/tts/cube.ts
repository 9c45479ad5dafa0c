import type { Drawing, DrawNode } from '../../drawing/drawing.ts';
import { boxOf, compose, rectanglePath, rotation, scaling, translation } from '../../drawing/geometry.ts';
import { drawingOf } from '../../drawing/key.ts';

export const CUBE_PIXELS = { width: 1024, height: 1024 };

const SIDE = 300;
/** Measured on the game's own template, where the strips between the sides wrap the cube's rounded edges. */
const [FACE, PITCH] = [0.312 * SIDE, 0.338 * SIDE];
const PLACES = [
  { column: 0, row: 2, turn: 180 },
  { column: 0, row: 1, turn: 0 },
  { column: 1, row: 2, turn: 0 },
  { column: 1, row: 1, turn: 0 },
  { column: 2, row: 1, turn: 0 },
  { column: 2, row: 2, turn: 180 },
];

/** The picture that the game wraps round a six-sided die. */
export function cubePicture(sides: readonly Drawing[], ground: string): Drawing {
  const faces = PLACES.flatMap(({ column, row, turn }, index): DrawNode[] => {
    const drawing = sides[index];
    if (!drawing) return [];
    const fitted = compose(
      rotation(turn),
      scaling(FACE / drawing.width, FACE / drawing.height),
      translation(-drawing.width / 2, -drawing.height / 2),
    );
    return [
      {
        kind: 'group',
        transform: translation(SIDE / 2 + (column - 1) * PITCH, SIDE / 2 + (row - 1) * PITCH),
        clip: { d: rectanglePath({ x: -PITCH / 2, y: -PITCH / 2, width: PITCH, height: PITCH }) },
        children: [{ kind: 'stamp', drawing, transform: fitted }],
      },
    ];
  });
  const whole = rectanglePath(boxOf({ width: SIDE, height: SIDE }));
  return drawingOf(SIDE, SIDE, [{ kind: 'path', d: whole, fill: ground }, ...faces]);
}
