import { describe, expect, it } from 'vitest';
import { ellipsePath, grown, polygonPath } from '../../src/drawing/geometry.ts';
import { rimColor } from '../../src/drawing/rim.ts';
import { toPoints } from '../../src/units/length.ts';
import { parsePaper } from '../../src/units/print-settings.ts';
import { POKER } from '../../src/units/sizes.ts';
import { drawingFrom, svgPixels } from '../support/painting.ts';
import { faceOf, impose, piecesOf } from './fakes.ts';

/** Pixels to the millimetre. Every length here is a whole number of pixels, so that crops compare exactly. */
const SCALE = 2;
const SIZE = { width: 60_000, height: 40_000 };

function backOf(key, color, isPlain, size = SIZE) {
  const face = faceOf(`B:${key}`, size, color);
  const { width, height } = face.drawing;
  const nodes = [
    face.drawing.nodes[0],
    { kind: 'path', d: ellipsePath(grown({ x: 0, y: 0, width, height }, -20)), fill: '#ffee00' },
    ...(isPlain
      ? []
      : [
          {
            kind: 'path',
            d: polygonPath([
              [-18, -18],
              [width / 2, -18],
              [-18, height],
            ]),
            fill: '#000000',
          },
        ]),
  ];
  return { ...face, drawing: { ...face.drawing, nodes } };
}

function deckOf(key, count, back, options = {}, sortOf = () => '') {
  const pieces = piecesOf(key, { count, size: SIZE, isSecret: true, fields: new Map([['side', {}]]), ...options });
  for (const [index, { row }] of pieces.entries()) row.get = () => sortOf(index);
  return pieces.map((piece) => ({ ...piece, back }));
}

/** How many different looks each component has from behind, when every card is cut up to 2 mm off. */
async function looksOf(pieces, settings) {
  const { pages, document } = impose(pieces, settings);
  const looks = new Map();
  for (const [index, { placements }] of pages.entries()) {
    for (const { piece, trim } of placements.filter(({ side }) => side === 'back')) {
      // All that any such drift can show.
      const seen = grown(
        { x: toPoints(trim.x), y: toPoints(trim.y), width: toPoints(trim.width), height: toPoints(trim.height) },
        toPoints(2000),
      );
      const zoom = SCALE / toPoints(1000);
      const group = {
        kind: 'group',
        transform: [zoom, 0, 0, zoom, -seen.x * zoom, -seen.y * zoom],
        children: document.pages[index].nodes,
      };
      const { data } = await svgPixels({
        key: 'crop',
        width: Math.round(seen.width * zoom),
        height: Math.round(seen.height * zoom),
        nodes: [group],
      });
      const known = looks.get(piece.component.key) ?? [];
      const isSame = (other) =>
        other.length === data.length && other.every((value, at) => Math.abs(value - data[at]) < 80);
      looks.set(piece.component.key, known.some(isSame) ? known : [...known, data]);
    }
  }
  return Object.fromEntries([...looks].map(([key, { length }]) => [key, length]));
}

describe('cards that share a back', () => {
  const kit = (options) => [
    ...deckOf('a', 7, backOf('a', '#cc0000', false), options),
    ...deckOf('b', 5, backOf('b', '#0000cc', true), options),
    ...piecesOf('c', { count: 2, size: SIZE, ...options }),
  ];

  it.each([
    ['with shared cuts', {}, {}],
    ['with a narrow bleed, flipped on the short edge', { bleed: 1000, backs: 'duplex-short' }, {}],
    ['folded', { backs: 'fold', paper: parsePaper('letter') }, {}],
    ['cut round', {}, { shape: 'round' }],
  ])('look alike under 2 mm of drift, %s', async (_, settings, options) => {
    expect(await looksOf(kit(options), settings)).toEqual({ a: 1, b: 1 });
  });

  it('would not, if they were not secret', async () => {
    const { a, b } = await looksOf(kit({ isSecret: false }), {});
    expect(Math.min(a, b)).toBeGreaterThan(1);
  });

  const fronts = (pieces) =>
    impose(pieces)
      .pages.filter(({ kind }) => kind === 'fronts')
      .map(({ placements }) => placements);
  const poker = (key, count, sortOf = undefined, color = '#cc0000') =>
    deckOf(key, count, backOf(key, color, true, POKER), { size: POKER }, sortOf);

  it.each([
    ['listed together', (index) => index >= 21],
    ['listed at every third place', (index) => index % 3 === 0],
  ])('are dealt round their sheets, with a sort that is %s', (_, isSaboteur) => {
    const counts = fronts(poker('a', 27, isSaboteur)).map(
      (placements) => placements.filter(({ piece }) => piece.row.get('side')).length,
    );
    expect(counts).toHaveLength(3);
    expect(Math.max(...counts) - Math.min(...counts)).toBeLessThanOrEqual(1);
  });

  it('keep 2 mm from the margin that a printer leaves blank, unless they are white there', () => {
    const paper = parsePaper('letter');
    const backs = (pieces) => impose(pieces, { paper }).pages.filter(({ kind }) => kind === 'backs');
    expect(backs(poker('a', 9, undefined, '#ffffff'))).toHaveLength(1);
    const guests = deckOf('g', 4, backOf('g', '#0000cc', false));
    for (const pieces of [poker('a', 18), [...piecesOf('host', { count: 4, size: POKER }), ...guests]]) {
      const trims = backs(pieces).flatMap(({ placements }) =>
        placements.filter(({ piece }) => piece.component.isSecret),
      );
      const gaps = trims.flatMap(({ trim: { x, y, width, height } }) => [
        x,
        y,
        paper.width - x - width,
        paper.height - y - height,
      ]);
      expect(gaps.length).toBeGreaterThan(0);
      expect(Math.min(...gaps)).toBeGreaterThanOrEqual(6_350 + 2_000);
    }
  });

  it('stay on one sheet if they can, and leave no card alone on one', () => {
    const counts = (pieces) =>
      fronts(pieces).map((placements) => placements.map(({ piece }) => piece.component.key).join(''));
    expect(counts([...poker('a', 6), ...poker('b', 6), ...poker('c', 3)])).toEqual(['aaaaaaccc', 'bbbbbb']);
    expect(counts(poker('a', 10))).toEqual(['aaaaaaa', 'aaa']);
  });

  it('share cuts with other backs only where those have the same plain edge', () => {
    const blocks = (color) =>
      new Set(fronts([...poker('a', 3), ...poker('b', 3, undefined, color)])[0].map(({ block }) => block)).size;
    expect([blocks('#cc0000'), blocks('#cc0001')]).toEqual([1, 2]);
  });
});

it.each([
  [
    '#ff0000',
    '<rect x="-20" y="-20" width="140" height="140" fill="red"/><circle cx="50" cy="50" r="38" fill="blue"/>',
  ],
  [
    '#0000ff',
    '<rect x="-20" y="-20" width="140" height="140" fill="red"/><rect width="100" height="100" fill="none" stroke="blue" stroke-width="24"/>',
  ],
  ['#ffffff', '<circle cx="50" cy="50" r="20" fill="blue"/>'],
  [undefined, '<rect width="100" height="100" fill="red"/>'],
  [
    undefined,
    '<rect x="-20" y="-20" width="140" height="140" fill="red"/><path d="M50 -20V120" stroke="blue" stroke-width=".2"/>',
  ],
])('finds the colour %s at the rim of %s', (color, body) => {
  expect(
    rimColor(drawingFrom(`<svg xmlns="http://www.w3.org/2000/svg" width="100" height="100">${body}</svg>`), 6),
  ).toBe(color);
});
