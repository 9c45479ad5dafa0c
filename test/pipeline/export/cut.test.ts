import { join } from 'node:path';
import DxfParser from 'dxf-parser';
import fc from 'fast-check';
import { beforeAll, describe, expect, test } from 'vitest';
import { rectanglePath } from '../../../src/drawing/geometry.ts';
import { toolpathsOf } from '../../../src/output/cut/toolpaths.ts';
import { commandLine } from '../../support/command.ts';
import { commandsIn, examplesIn } from '../../support/docs.ts';
import { folderWith } from '../../support/folder.ts';
import { colorAt, readPdf } from '../../support/pdf.ts';
import { exported, gameWith } from './support.ts';

const MM = 72 / 25.4;
const row = (name: string, copies = 1) => ({ name, copies, front: '#ff0000' });

/** In millimetres from the top left of the page. */
function linesOf(result, name: string, pageHeight: number) {
  return new DxfParser().parseSync(result.read(`${name}.dxf`).toString()).entities.map(({ layer, shape, vertices }) => {
    const points = vertices.map(({ x, y }) => [x, pageHeight - y]);
    const [xs, ys] = [0, 1].map((axis) => points.map((point) => point[axis]));
    return {
      layer,
      isClosed: shape,
      points,
      edges: [Math.min(...xs), Math.min(...ys), Math.max(...xs), Math.max(...ys)],
    };
  });
}

const lengthOf = ({ points, isClosed }) =>
  points.slice(isClosed ? 0 : 1).reduce((sum, [x, y], index) => {
    const [fromX, fromY] = points.at(isClosed ? index - 1 : index);
    return sum + Math.hypot(x - fromX, y - fromY);
  }, 0);

describe('sheets with marks', () => {
  let result: Awaited<ReturnType<typeof exported>>;
  let pdf: Awaited<ReturnType<typeof readPdf>>;
  beforeAll(async () => {
    const game = gameWith({
      cards: { size: 'poker', shape: 'rounded', back: 'back.hbs', items: [row('Card', 13)] },
      coins: { kind: 'tokens', size: '20mm', shape: 'round', items: [row('Coin', 3)] },
      hexes: { kind: 'tiles', size: '30mm', shape: 'hex', items: [row('Hex', 2)] },
    });
    result = await exported('cut', game, { cutter: 'silhouette', paper: 'letter' });
    pdf = await readPdf(result.read('sheets.pdf'));
  });

  test('every trim has one closed line, within 0.1 mm, in the file that its sheet names', async () => {
    const named = pdf.pages.map(({ text }) => /cut-\d+/.exec(text)?.[0]);
    expect(named).toEqual(['cut-1', undefined, 'cut-1', undefined, 'cut-2', undefined]);
    let count = 0;
    for (const [index, page] of pdf.pages.entries()) {
      if (!named[index]) continue;
      const trims = (await page.forms()).filter(({ depth }) => depth === 0);
      const lines = linesOf(result, named[index], 279.4);
      expect(lines.map(({ layer, isClosed }) => [layer, isClosed])).toEqual(trims.map(() => ['CUT', true]));
      for (const { x, y, width, height } of trims) {
        const trim = [x, y, x + width, y + height].map((edge) => edge / MM);
        expect(
          lines.filter(({ edges }) => edges.every((edge, side) => Math.abs(edge - trim[side]) < 0.1)),
        ).toHaveLength(1);
        count += 1;
      }
    }
    expect(count).toBe(18);
    const coin = linesOf(result, 'cut-2', 279.4).find(({ edges }) => edges[2] - edges[0] < 21);
    expect(lengthOf(coin)).toBeCloseTo(20 * Math.PI, 1);
  });

  test('the SVG has the same lines, on a page in millimetres', () => {
    const svg = result.read('cut-2.svg').toString();
    expect(svg).toContain('width="215.9mm" height="279.4mm" viewBox="0 0 215.9 279.4"');
    const drawn = [...svg.matchAll(/stroke="#ff0000"[^>]* d="M(.*?)Z"/g)].map(([, d]) => d.split(/[L ]/).map(Number));
    expect(drawn).toEqual(
      linesOf(result, 'cut-2', 279.4).map(({ points }) => points.flat().map((n) => expect.closeTo(n, 3))),
    );
  });

  test('the marks stand 10 mm in, with no art near them, and backs lie behind their fronts', async () => {
    const picture = await pdf.pages[0].pixels(254);
    const at = (x: number, y: number) => colorAt(picture, Math.round(10 * x), Math.round(10 * y));
    const marks = [at(10.3, 10.3), at(14.7, 14.7), at(186.5, 10), at(205.9, 29.5), at(29.5, 269.4), at(10, 250)];
    expect(new Set(marks)).toEqual(new Set(['#000000']));
    expect(new Set([at(15.3, 15.3), at(30, 30), at(186, 30), at(30, 249), at(205.9, 269.4)])).toEqual(
      new Set(['#ffffff']),
    );
    const [[front], [back]] = await Promise.all([4, 5].map((index) => pdf.pages[index].forms()));
    expect([pdf.pages[5].width - back.x - back.width, back.y]).toEqual([
      expect.closeTo(front.x, 1),
      expect.closeTo(front.y, 1),
    ]);
  });
});

test('with no bleed, neighbours share a cut, and folds are scored first on a layer of their own', async () => {
  const game = gameWith({ pawns: { kind: 'standees', size: '20x40mm', items: [row('Pawn', 3)] } });
  const lines = linesOf(await exported('cut', game, { cutter: 'laser', bleed: '0mm' }), 'cut-1', 297);
  const tall = 14.4 + 80 + 18;
  expect(lines.map((line) => [line.layer, line.isClosed, Math.round(10 * lengthOf(line)) / 10])).toEqual([
    ...Array(9).fill(['SCORE', false, 20]),
    ...Array(2).fill(['CUT', false, tall]),
    ['CUT', true, 2 * (60 + tall)],
  ]);
});

test('any pieces that touch are cut all round, and nowhere twice', () => {
  const cells = fc.uniqueArray(fc.nat(15), { minLength: 1 });
  const property = fc.property(cells, fc.array(fc.boolean(), { minLength: 16, maxLength: 16 }), (taken, rounded) => {
    const [width, height] = [63 * MM, 88 * MM];
    const outlines = taken.map((cell) => ({
      cut: rectanglePath(
        { x: 7.7 + (cell % 4) * width, y: 3.1 + Math.floor(cell / 4) * height, width, height },
        rounded[cell] ? 3 * MM : 0,
      ),
      slits: '',
      scores: '',
    }));
    const shared = (cell: number, other: number, side: number) =>
      taken.includes(other) ? side - (rounded[cell] || rounded[other] ? 6 : 0) : 0;
    const wanted = taken.reduce(
      (sum, cell) =>
        sum +
        302 -
        (rounded[cell] ? 24 - 6 * Math.PI : 0) -
        (cell % 4 < 3 ? shared(cell, cell + 1, 88) : 0) -
        shared(cell, cell + 4, 63),
      0,
    );
    const { cuts } = toolpathsOf(outlines);
    expect(Math.abs(cuts.reduce((sum, line) => sum + lengthOf(line), 0) / 1000 - wanted)).toBeLessThan(0.5);
    expect(cuts.at(-1).isClosed).toBe(true);
  });
  fc.assert(property, { numRuns: 40 });
});

test('a Cricut gets pictures of the stated width, clear between the pieces, and each only once', async () => {
  const game = gameWith({
    discs: {
      size: '3in',
      shape: 'round',
      back: 'back.hbs',
      items: [{ name: 'Disc', copies: 8, front: 'transparent' }],
    },
  });
  const result = await exported('cut', game, { cutter: 'cricut' });
  expect(result.names).toEqual([
    'cricut/backs-1-6.117in-wide.png',
    'cricut/fronts-1-6.117in-wide.png',
    'how-to-cut.txt',
  ]);
  expect(result.read('how-to-cut.txt').toString()).toContain('fronts-1-6.117in-wide.png: 6.117 × 6.117 in, 2 copies');
  const [back, front] = result.names.slice(0, 2).map(result.png);
  const alphaAt = (x: number, y: number) => front.data[4 * (y * front.width + x) + 3];
  expect(front.width).toBe(1835);
  expect([2, 897, 902, 933, 938].map((x) => alphaAt(x, 450))).toEqual([255, 255, 0, 0, 255]);
  expect([alphaAt(20, 20), colorAt(front, 450, 450), colorAt(back, 450, 450)]).toEqual([0, '#ffffff', '#0000ff']);
});

test('what a machine cannot cut whole is named, with a size and a paper that would do', async () => {
  const game = gameWith({ mats: { size: '200x250mm', items: [row('Mat')] } });
  const { diagnostics } = await exported('cut', game, { cutter: 'silhouette-4' });
  expect(diagnostics).toMatchObject([
    {
      code: 'piece-tiled',
      severity: 'warning',
      hint: 'to cut it whole, use `--paper a3`, or keep it within 186 × 225 mm',
    },
  ]);
  const refused = await exported('cut', game, { paper: '60x60mm' });
  expect([refused.diagnostics[0].code, refused.files]).toEqual(['paper-too-small', []]);
  for (const options of [{ backs: 'fold' }, { cutter: 'cricut', paper: 'a3' }, { cutter: 'scissors' }])
    expect((await exported('cut', game, options)).diagnostics[0].code).toMatch(/^option-/);
});

test('the manual’s commands work', async () => {
  const folder = join(folderWith({ 'market/game.yaml': examplesIn('docs/cutters.md')[0].text }), 'market');
  for (const command of commandsIn('docs/cutters.md'))
    expect(await commandLine(command, folder), command.join(' ')).toMatchObject({ status: 0, stderr: '' });
});
