import fc from 'fast-check';
import { expect, test } from 'vitest';
import { grown, overlapOf, rectanglePath } from '../../src/drawing/geometry.ts';
import { pathBounds } from '../../src/drawing/path.ts';
import { imposePunchboards } from '../../src/impose/punchboards.ts';
import { MM, toPoints } from '../../src/units/length.ts';

const BOARD = { width: 150 * MM, height: 200 * MM };

function formOf(width: number, height: number, copies: number) {
  const cut = rectanglePath({ x: 0, y: 0, width: toPoints(width * MM), height: toPoints(height * MM) });
  const form = { size: { width: width * MM, height: height * MM }, lines: { cut, slits: '', scores: '' } };
  return { form, copies, front: [] };
}

test('every copy is on a board, 6 mm from the next and 8 mm from the edge', () => {
  const side = fc.integer({ min: 8, max: 134 });
  const forms = fc.array(fc.tuple(side, side, fc.integer({ min: 1, max: 20 })), { minLength: 1, maxLength: 6 });
  const holds = (lists) => {
    const given = lists.map((list) => formOf(...list));
    const boards = imposePunchboards(given, BOARD, 3 * MM);
    for (const form of given) {
      const copies = boards.map((board) => board.copies * board.holds.filter((each) => each === form).length);
      expect(copies.reduce((sum, count) => sum + count)).toBe(form.copies);
    }
    for (const { lines, size } of boards) {
      const boxes = lines.map(({ cut }) => pathBounds(cut));
      const margins = boxes.flatMap(({ x, y, width, height }) => [
        x,
        y,
        toPoints(size.width) - x - width,
        toPoints(size.height) - y - height,
      ]);
      expect(Math.min(...margins)).toBeGreaterThan(toPoints(7.99 * MM));
      const isCrowded = (box, index) =>
        boxes.slice(0, index).some((other) => overlapOf(other, grown(box, toPoints(5.99 * MM))));
      expect(boxes.filter(isCrowded)).toEqual([]);
      expect(size.width <= BOARD.width && size.height <= BOARD.height).toBe(true);
    }
  };
  fc.assert(fc.property(forms, holds), { seed: 1, numRuns: 40 });
});

test('boards that are alike are drawn once', () => {
  const boards = imposePunchboards([formOf(20, 20, 107)], BOARD, 3 * MM);
  expect(boards.map(({ copies, holds }) => [copies, holds.length])).toEqual([
    [3, 35],
    [1, 2],
  ]);
});
