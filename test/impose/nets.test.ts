import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { boxNet } from '../../src/impose/geometry/box-net.ts';
import { boundsOf, contains, edgesOf, overlaps, pointAt, rectOf } from '../../src/impose/geometry/rect.ts';
import { parsePaper } from '../../src/units/print-settings.ts';
import { facesIn, impose, mm, piecesOf } from './fakes.ts';

/** Each part of the net, the part that it hinges on, and the side of that part where the hinge lies. */
const HINGES = {
  left: ['front', 'left'],
  right: ['front', 'right'],
  lid: ['front', 'top'],
  bottom: ['front', 'bottom'],
  back: ['right', 'right'],
  seam: ['back', 'right'],
  floor: ['back', 'bottom'],
  tuck: ['lid', 'top'],
  leftTop: ['left', 'top'],
  leftBottom: ['left', 'bottom'],
  rightTop: ['right', 'top'],
  rightBottom: ['right', 'bottom'],
};

/** Bends a point of a part through a right angle at each hinge between it and the front. `z` runs into the box. */
function folded(net, part, [x, y, z = 0]: number[]) {
  if (part === 'front') return [x - net.panels.front.x, y - net.panels.front.y, z];
  const [parent, side] = HINGES[part];
  const hinge = edgesOf(net.panels[parent])[side];
  const outward = side === 'left' || side === 'top' ? -1 : 1;
  const across = side === 'left' || side === 'right';
  const bent = across
    ? [hinge - outward * z, y, outward * (x - hinge)]
    : [x, hinge - outward * z, outward * (y - hinge)];
  return folded(net, parent, bent);
}

const cornersOf = (net, part) => {
  if (net.flaps[part]) return net.flaps[part];
  const { left, top, right, bottom } = edgesOf(net.panels[part]);
  return [left, right].flatMap((x) => [top, bottom].map((y) => [x, y]));
};

describe('a tuck box', () => {
  const length = (min: number, max: number) => fc.integer({ min: min * 1000, max: max * 1000 });

  it('folds into a closed box, with every flap flat against a wall', () => {
    fc.assert(
      fc.property(length(15, 200), length(15, 200), length(1, 90), (width, height, depth) => {
        const net = boxNet({ width, height }, depth);
        const sides = [width, height, depth];
        /** The wall that a part lies in, as an axis and a place on it; and whether it covers that wall. */
        const wallOf = (part) => {
          const points = cornersOf(net, part).map((corner) => folded(net, part, corner));
          const spans = [0, 1, 2].map((axis) =>
            [Math.min, Math.max].map((pick) => pick(...points.map((point) => point[axis])) + 0),
          );
          expect(spans.every(([low, high], axis) => low >= 0 && high <= sides[axis])).toBe(true);
          const axis = spans.findIndex(([low, high]) => low === high);
          const covers = spans.every(([low, high], other) => other === axis || high - low === sides[other]);
          return { wall: `${'xyz'[axis]}=${spans[axis][0]}`, covers };
        };
        const walls = {
          front: 'z=0',
          back: `z=${depth}`,
          left: 'x=0',
          right: `x=${width}`,
          lid: 'y=0',
          bottom: `y=${height}`,
        };
        for (const [part, wall] of Object.entries(walls)) expect(wallOf(part)).toEqual({ wall, covers: true });
        const behind = {
          seam: 'left',
          floor: 'bottom',
          tuck: 'back',
          leftTop: 'lid',
          rightTop: 'lid',
          leftBottom: 'bottom',
          rightBottom: 'bottom',
        };
        for (const [flap, panel] of Object.entries(behind)) expect(wallOf(flap).wall).toBe(walls[panel]);

        const parts = ['front', ...Object.keys(HINGES)].map((part) => boundsOf(cornersOf(net, part).map(pointAt)));
        expect(parts.some((part, index) => parts.slice(index + 1).some((other) => overlaps(part, other)))).toBe(false);
        expect(contains(rectOf(net.size), boundsOf(net.outline.map(pointAt)))).toBe(true);
        expect(net.folds).toHaveLength(Object.keys(HINGES).length);
      }),
    );
  });

  it.each(['a4', 'letter'])('for 100 thick poker cards fits one page of %s, with a face on all six panels', (paper) => {
    const box = piecesOf('box', { kind: 'box', size: mm(66, 91), box: { depth: 42_000 }, backed: true });
    const { document, problems } = impose(box, { paper: parsePaper(paper) });
    expect([document.pages.length, problems]).toEqual([1, []]);
    expect(facesIn(document.pages[0].nodes).map(({ key }) => key[0])).toEqual([...'SSEEFB']);
  });
});

describe('a standee', () => {
  it.each([
    [true, 'B:pawn-0'],
    [false, 'F:pawn-0'],
  ])('has its two figures head to head on one side of the paper (with a back: %s)', (backed, key) => {
    const { document } = impose(piecesOf('pawn', { kind: 'standees', size: mm(20, 30), backed }));
    const [back, front] = facesIn(document.pages[0].nodes);
    expect([document.pages.length, back.key]).toEqual([1, key]);
    expect([back.at(1, 0), back.at(0, 0)]).toEqual([front.at(0, 0), front.at(1, 0)]);
    expect(front.at(0, 1)[1] - back.at(0, 1)[1]).toBe(60_000);
  });
});
