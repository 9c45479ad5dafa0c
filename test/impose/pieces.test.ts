import { describe, expect, it } from 'vitest';
import { loadAssets } from '../../src/assets/load.ts';
import { Problems } from '../../src/diagnostics/problems.ts';
import { cellBox, cellCorners, tintOf } from '../../src/drawing/cells.ts';
import { centreOf, transformPoint } from '../../src/drawing/geometry.ts';
import { distanceTo, pathBounds, pathHolds, pointsAlong } from '../../src/drawing/path.ts';
import { loopsOf, unitedPath } from '../../src/drawing/regions.ts';
import { renderPieces } from '../../src/face/pieces.ts';
import { runFormula } from '../../src/formula/formula.ts';
import { cellsOf } from '../../src/game/board-grid.ts';
import { loadGame } from '../../src/game/load.ts';
import { solidOf } from '../../src/game/solids.ts';
import { cornersPath } from '../../src/impose/art/marks.ts';
import { outlineOf } from '../../src/impose/art/shape.ts';
import { formsOf } from '../../src/impose/forms.ts';
import { dieNet } from '../../src/impose/geometry/die-net.ts';
import { sheetLines } from '../../src/impose/sheets.ts';
import { pieceHashesOf } from '../../src/pipeline/print/manifest.ts';
import { allWanted, narrowWanted } from '../../src/pipeline/print/selection.ts';
import { openFiles } from '../../src/source/open-files.ts';
import { toPoints } from '../../src/units/length.ts';
import { folderWith } from '../support/folder.ts';
import { impose, mm, piecesOf } from './fakes.ts';

const POINTS = toPoints(1000);
const svg = (body, size = 'viewBox="0 0 100 50"') => `<svg xmlns="http://www.w3.org/2000/svg" ${size}>${body}</svg>`;
/** A flag: its notch is on the right. */
const FLAG = '<path d="M10 10H90L70 25L90 40H10Z" fill="#c00"/>';
const areaOf = (d) => loopsOf(d).reduce((total, { area }) => total + area, 0);

async function load(components, files = {}) {
  const problems = new Problems();
  const folder = folderWith({
    'game.yaml': `name: Test\ncomponents:\n${components.map((line) => `  ${line}\n`).join('')}`,
    ...files,
  });
  const game = await loadGame(openFiles(folder), 'game.yaml', problems);
  return { game, component: game.components[0], codes: problems.list.map(({ code }) => code) };
}

async function drawn({ game }) {
  const problems = new Problems();
  const assets = await loadAssets(game, problems);
  const pieces = await renderPieces(game, assets, allWanted(game), { bleed: 0, ink: 'full', cache: false }, problems);
  expect(problems.errors).toEqual([]);
  return pieces;
}

const shaped = (body, keys = 'size: 40mm', size = undefined) =>
  load([`a: { kind: tokens, shape: a.svg, ${keys} }`], { 'a.svg': svg(body, size) });

describe('an outline from an SVG', () => {
  it.each([
    ['a filled path', FLAG],
    [
      'a path on a backdrop, with words',
      `<rect width="100" height="50" fill="#fff"/>${FLAG}<text x="0" y="9">Flag</text>`,
    ],
    ['a bare line', '<polygon points="10,10 90,10 70,25 90,40 10,40" fill="none" stroke="red"/>'],
    ['a line that only ends where it began', '<path d="M10 10H90L70 25L90 40H10V10" fill="none" stroke="red"/>'],
    ['shapes that overlap', '<rect x="10" y="10" width="50" height="30"/><path d="M40 10H90L70 25L90 40H40Z"/>'],
    ['a moved copy', `<defs><g id="f">${FLAG}</g></defs><use href="#f" transform="translate(5 5) scale(.5)"/>`],
    ['clipped art', `<clipPath id="c">${FLAG}</clipPath><circle cx="50" cy="25" r="70" clip-path="url(#c)"/>`],
  ])('is read from %s', async (_, body) => {
    const { component, codes } = await shaped(body);
    expect(codes).toEqual([]);
    expect([component.size.width, component.size.height].map((side) => Math.round(side / 100))).toEqual([400, 150]);
    expect(areaOf(component.outline) / POINTS ** 2).toBeCloseTo(40 * 15 - 75, 0);
  });

  it('keeps its holes and its true size', async () => {
    const body =
      '<g fill="none" stroke="red"><rect x="10" y="10" width="80" height="30"/><circle cx="50" cy="25" r="5"/></g>';
    const { component } = await shaped(body, 'count: 1', 'width="100mm" height="50mm" viewBox="0 0 100 50"');
    expect(component.size.width).toBeCloseTo(80_000, -1);
    expect([40, 20].map((x) => pathHolds({ d: component.outline }, [x * POINTS, 15 * POINTS]))).toEqual([false, true]);
  });

  it('has a bleed that follows it, and is mirrored from behind', async () => {
    const { component } = await shaped(FLAG);
    for (const point of pointsAlong(outlineOf(component, 6)))
      expect(distanceTo(component.outline, point)).toBeCloseTo(6, 1);
    const inNotch = [38 * POINTS, 7.5 * POINTS];
    expect([false, true].map((isBack) => pathHolds({ d: outlineOf(component, 0, isBack) }, inNotch))).toEqual([
      false,
      true,
    ]);
  });

  it.each([
    ['shape-invalid', '<path d="M0 0L50 50" fill="none" stroke="red"/>', 'size: 40mm'],
    ['shape-invalid', '<circle cx="20" cy="20" r="9"/><circle cx="70" cy="20" r="9"/>', 'size: 40mm'],
    ['shape-stretched', FLAG, 'size: 40x40mm'],
  ])('reports %s', async (code, body, keys) => expect((await shaped(body, keys)).codes).toEqual([code]));

  it('is reprinted when only the outline changes', async () => {
    const [first, second] = await Promise.all(
      [FLAG, FLAG.replace('L70', 'L72')].map(async (body) => drawn(await shaped(body))),
    );
    expect(pieceHashesOf(first[0]).hash).not.toBe(pieceHashesOf(second[0]).hash);
  });

  it('makes a standee of one piece', async () => {
    const files = { 'a.svg': svg('<circle cx="25" cy="25" r="20"/>') };
    const { component } = await load(['a: { kind: standees, shape: a.svg }'], files);
    expect(loopsOf(formsOf(component)[0].lines.cut)).toHaveLength(1);
  });
});

describe('dice', () => {
  const SIDES = '[{ name: Miss, hits: 0, copies: 3 }, { name: Hit, hits: 1, copies: 2 }, { name: Crit, hits: 3 }]';
  const dice = (keys, sides = SIDES) => load([`a: { kind: dice, ${keys}, items: ${sides} }`]);

  it('count every side in formulas', async () => {
    const { game } = await dice('count: 2');
    const run = (value) => runFormula({ value, span: game.span }, game.scope, new Problems());
    expect(['count(a)', 'count(copies(a))', 'sum(a.hits)', 'chance(rolls(2, die(a.hits)) = 0)'].map(run)).toEqual([
      6, 6, 5, 0.25,
    ]);
  });

  it('print a sticker for each side of each die, or a net for each die', async () => {
    const cut = async (keys) => impose(await drawn(await dice(keys))).pages.flatMap(sheetLines).length;
    expect([await cut('count: 2'), await cut('count: 2, style: net')]).toEqual([12, 2]);
  });

  it('are printed and reprinted whole as nets', async () => {
    const [before, after] = [await dice('style: net'), await dice('style: net', SIDES.replace('Crit', 'Star'))];
    expect(narrowWanted(allWanted(before.game), before.game, { only: ['a/hit'] }, new Problems())).toHaveLength(3);
    expect(pieceHashesOf((await drawn(before))[0]).hash).not.toBe(pieceHashesOf((await drawn(after))[0]).hash);
  });

  it.each([4, 6, 8, 10, 12, 20])('of %i sides unfold with no overlap, and close up', (count) => {
    const solid = solidOf(count);
    const { sides, tabs } = dieNet(solid, 20_000);
    const parts = [...sides.map(({ corners }) => corners), ...tabs].map((corners) => `${cornersPath(corners)}Z`);
    expect(areaOf(unitedPath(parts.map((d) => ({ d }))))).toBeCloseTo(areaOf(parts.join('')), 0);
    expect(tabs).toHaveLength((count * solid.polygon.length) / 2 - (count - 1));
    const lengths = new Map();
    for (const [facet, { corners }] of solid.facets.entries()) {
      for (const [at, from] of corners.entries()) {
        const [next, points] = [(at + 1) % corners.length, sides[facet].corners];
        lengths.set(
          `${from} ${corners[next]}`,
          Math.hypot(points[at][0] - points[next][0], points[at][1] - points[next][1]),
        );
      }
      const opposite = solid.facets[count - 1 - facet].corners;
      if (count > 4) expect(corners.filter((corner) => opposite.includes(corner))).toEqual([]);
    }
    for (const [edge, length] of lengths) expect(lengths.get(edge.split(' ').reverse().join(' '))).toBeCloseTo(length);
  });
});

it.each([
  ['die-sides', 'a: { kind: dice, style: net, items: [{ name: A, copies: 7 }] }'],
  ['limit-exceeded', 'a: { kind: dice, items: [{ name: A, copies: 900 }] }'],
  ['key-missing', 'a: { kind: dice }'],
  ['key-misplaced', 'a: { kind: tokens, style: lid }'],
  ['key-misplaced', 'a: { kind: box, folds: half }'],
  ['value-invalid', 'a: { kind: tokens, shape: star }'],
  ['file-not-found', 'a: { kind: tokens, shape: star.svg }'],
])('reports %s for %s', async (code, line) => expect((await load([line])).codes).toEqual([code]));

describe('boards and boxes', () => {
  it('part a large folding board at its folds, with no overlap there', () => {
    const { pages } = impose(piecesOf('a', { kind: 'board', size: mm(380, 500), folds: 'quad' }));
    expect(pages.flatMap(({ placements }) => placements.map(({ trim }) => [trim.width, trim.height]))).toEqual(
      Array(4).fill([190_000, 250_000]),
    );
  });

  it('score a small one on the sheet, and slit a quad', () => {
    const [{ cut, scores, slits }] = sheetLines(
      impose(piecesOf('a', { kind: 'board', size: mm(160, 100), folds: 'quad' })).pages[0],
    );
    const [board, slit] = [pathBounds(cut), pathBounds(slits)];
    expect([slit.x, slit.y, slit.height]).toEqual(
      [...centreOf(board), board.height / 2].map((at) => expect.closeTo(at, 2)),
    );
    expect(pathBounds(scores).width).toBeCloseTo(board.width, 2);
  });

  it('make a lid that slides over a base that holds the folded board', async () => {
    const { game } = await load([
      'a: { kind: board, size: 300x200mm, folds: half }',
      'b: { kind: box, style: lid, holds: a }',
    ]);
    const [lid, base] = formsOf(game.components[1]);
    expect([lid.size, base.size]).toEqual([mm(194, 244), mm(192, 242)]);
    // Closed, the top of each wall is at the lid's fold, and at the base's rim.
    const topOfFrontWall = ({ panels }) => transformPoint(panels[1].transform, [0, 0])[1] / POINTS;
    expect([lid, base].map(topOfFrontWall)).toEqual([expect.closeTo(224), expect.closeTo(242)]);
  });

  it.each(['pointy', 'flat'])('tile a board with regular %s hexagons', async (hex) => {
    const { component } = await load([`a: { kind: board, grid: { columns: 4, rows: 3, cell: 30mm, hex: ${hex} } }`]);
    const cells = cellsOf(component.grid, (length) => length / 1000);
    const all = [1, 2, 3, 4].flatMap((column) =>
      [1, 2, 3].map((row) => ({ box: cellBox(cells, column, row), tint: tintOf(hex, column, row) })),
    );
    const whole = unitedPath(all.map(({ box }) => ({ d: `M${cellCorners(box, hex).join('L')}Z` })));
    expect(areaOf(whole)).toBeCloseTo(12 * 30 * 30 * Math.sin(Math.PI / 3), -1);
    expect(Object.values(pathBounds(whole))).toEqual(
      [0, 0, component.size.width / 1000, component.size.height / 1000].map((at) => expect.closeTo(at, 1)),
    );
    const areNeighbours = (a, b) => a !== b && Math.hypot(a.box.x - b.box.x, a.box.y - b.box.y) < 31;
    expect(all.filter((a) => all.some((b) => areNeighbours(a, b) && a.tint === b.tint))).toEqual([]);
  });
});

it('starts a component on a new sheet', () => {
  const keysByPage = (startsSheet) =>
    impose([...piecesOf('a', { count: 2 }), ...piecesOf('b', { count: 2, startsSheet }), ...piecesOf('c')]).pages.map(
      ({ placements }) => placements.map(({ piece }) => piece.component.key).join(''),
    );
  expect([keysByPage(false), keysByPage(true)]).toEqual([['aabbc'], ['aa', 'bbc']]);
});
