import { describe, expect, it } from 'vitest';
import { INCH, MM, toPoints } from '../../src/units/length.ts';
import { A4, parsePaper } from '../../src/units/print-settings.ts';
import { readPdf } from '../support/pdf.ts';
import { impose, mm, pdfOf, piecesOf } from './fakes.ts';

const LETTER = parsePaper('letter');
const FRONT = '#3366cc';

async function printed(...args: Parameters<typeof impose>) {
  return readPdf(await pdfOf(impose(...args).document));
}
const labelsOn = (page) => page.texts.filter(({ text }) => /^[FB]:/.test(text));
const keysOn = (page) => labelsOn(page).map(({ text }) => text);
const kindsOf = (...args: Parameters<typeof impose>) => impose(...args).pages.map(({ kind }) => kind);
const trimOf = ({ trim }) => ({ x: toPoints(trim.x), y: toPoints(trim.y) });

describe('pages', () => {
  it.each([A4, LETTER])('hold nine poker cards on $name, with no trailing blank', async (paper) => {
    const counts = [];
    for (const count of [8, 9, 10])
      counts.push((await printed(piecesOf('a', { count }), { paper })).pages.map((page) => keysOn(page).length));
    expect(counts).toEqual([[8], [9], [9, 1]]);
  });

  it('keep the slots of a part-filled page, with the last back behind its own front', async () => {
    const { pages, preferences } = await printed(piecesOf('a', { count: 10, backed: true }));
    const [first, , last, back] = await Promise.all(pages.map((page) => page.forms()));
    expect(first[1].x - first[0].x).toBeCloseTo(180, 2);
    expect(first[3].y - first[0].y).toBeCloseTo(252, 2);
    expect(first[4].x + 90).toBeCloseTo(pages[0].width / 2, 2);
    expect(last[0]).toEqual(first[0]);
    expect(keysOn(pages[3])).toEqual(['B:a-9']);
    expect(back[0].x).toBeCloseTo(first[2].x, 2);
    expect(back[0].y).toBeCloseTo(first[0].y, 2);
    expect(preferences).toMatchObject({ PrintScaling: 'None', Duplex: 'DuplexFlipLongEdge' });
  });

  it('turn backs head down for a short-edge flip', async () => {
    const { pages, preferences } = await printed(piecesOf('a', { backed: true }), { backs: 'duplex-short' });
    expect(pages.map((page) => labelsOn(page)[0].angle)).toEqual([0, 180]);
    expect(preferences.Duplex).toBe('DuplexFlipShortEdge');
  });

  it('keep backs on even pages around a backless component, and end on an even page', async () => {
    const pieces = ['a', 'b', 'c'].flatMap((key) => piecesOf(key, { count: 9, backed: key !== 'b' }));
    const { pages } = await printed(pieces);
    expect(pages.map((page) => keysOn(page)[0])).toEqual(['F:a-0', 'B:a-0', 'F:c-0', 'B:c-0', 'F:b-0', undefined]);
  });

  it('leave blank backs only behind backless fronts of a duplex job', () => {
    const backless = piecesOf('b', { count: 18 });
    expect(kindsOf(backless)).toEqual(['fronts', 'fronts']);
    expect(impose(backless).document.duplex).toBe('simplex');
    const mixed = [...piecesOf('a', { count: 9, backed: true }), ...backless];
    expect(kindsOf(mixed)).toEqual(['fronts', 'backs', 'fronts', 'blank', 'fronts', 'blank']);
  });

  it('start with cards when the first component prints none', async () => {
    const { pages } = await printed([...piecesOf('a', { copies: 0, backed: true }), ...piecesOf('b')]);
    expect(pages.map(keysOn)).toEqual([['F:b-0']]);
  });

  it('print only the backs that matter under `--backs none`, each beside its front', async () => {
    const pieces = [...piecesOf('a', { backed: true, twoSided: true }), ...piecesOf('b', { backed: true })];
    expect((await printed(pieces, { backs: 'none' })).pages.map(keysOn)).toEqual([['F:a-0', 'B:a-0', 'F:b-0']]);
  });

  it('are shared by small components and by what is left of large ones', () => {
    const tokens = [15, 20, 25].flatMap((size) => piecesOf(`t${size}`, { size: mm(size), copies: 8, backed: true }));
    expect(kindsOf([...piecesOf('a', { count: 10, backed: true }), ...tokens])).toHaveLength(4);
  });

  it('never turn the last cards of a deck against the rest', () => {
    const { pages } = impose([...piecesOf('a', { count: 10 }), ...piecesOf('b', { size: mm(190, 200) })]);
    const cards = pages.flatMap(({ placements }) => placements).filter(({ piece }) => piece.component.key === 'a');
    expect(cards.map(({ turn }) => turn)).toEqual(Array(10).fill(0));
  });

  it('store each face and each pattern of guides once', async () => {
    expect((await printed(piecesOf('a', { copies: 27, backed: true }))).stored.forms).toBe(3);
  });
});

describe('bleed', () => {
  it.each([
    [LETTER, 6],
    [A4, 8],
  ])('of 1/8 in turns the cards to fit more on $name', (paper, perPage) => {
    const { pages } = impose(piecesOf('a', { copies: 20 }), { paper, bleed: INCH / 8 });
    expect(pages[0].placements.map(({ turn }) => turn)).toEqual(Array(perPage).fill(90));
  });

  it('runs round the outside of shared cuts, and never onto a neighbour', async () => {
    const pieces = piecesOf('a', { count: 2, backed: true, twoSided: true });
    const { pages, document } = impose(pieces, { backs: 'none' });
    const { colorAt } = await (await readPdf(await pdfOf(document))).pages[0].pixels();
    const { x, y } = trimOf(pages[0].placements[0]);
    expect([-12, -7, 177, 183].map((dx) => colorAt(x + dx, y + 50))).toEqual(['#ffffff', FRONT, FRONT, '#cc6633']);
  });

  it('gives way at the edge of the page before a piece is tiled', () => {
    expect(impose(piecesOf('a', { kind: 'sheet', size: mm(195, 280) }), { bleed: 3 * MM }).pages).toHaveLength(1);
  });
});

describe('guides and footer', () => {
  it.each([A4, LETTER])('on $name mark every cut inside the printable area', async (paper) => {
    const { pages, document } = impose(piecesOf('Staff', { count: 9 }), { paper });
    const [page] = (await readPdf(await pdfOf(document))).pages;
    const { colorAt } = await page.pixels(288);
    for (const { x, y } of pages[0].placements.map(trimOf)) {
      expect([colorAt(x, y + 4), colorAt(x + 4, y)]).not.toContain(FRONT);
    }
    expect(colorAt(1, trimOf(pages[0].placements[0]).y)).not.toBe('#ffffff');

    expect(page.text).toContain('Tiny Office v0.1.0 · Staff · page 1 of 1');
    const footer = page.texts.find(({ text }) => text.includes('Tiny'));
    expect(footer.angle).toBe(paper === LETTER ? 270 : 0);
    expect(footer.x - footer.size).toBeGreaterThan(17.5);
    expect(footer.y).toBeLessThan(page.height - 18);
  });

  it('cut long names, but never the version or the page', async () => {
    const game = { name: 'Long '.repeat(80), version: '2.10' };
    const { text } = await printed(piecesOf('a', { name: 'Wide '.repeat(80) }), {}, game);
    expect(text).toMatch(/Long.*… v2\.10 · Wide.*… · page 1 of 1/);
  });

  it('outline a round piece on its front only, and leave its corners white', async () => {
    const { pages, document } = impose(piecesOf('a', { size: mm(50.8), shape: 'round', backed: true }));
    const pdf = await readPdf(await pdfOf(document));
    const [front, back] = await Promise.all(pdf.pages.map((page) => page.pixels(288)));
    const [a, b] = pages.map(({ placements }) => trimOf(placements[0]));
    expect([front.colorAt(a.x + 2, a.y + 2), front.colorAt(a.x - 2, a.y + 72)]).toEqual(['#ffffff', FRONT]);
    expect(front.colorAt(a.x, a.y + 72)).not.toBe(FRONT);
    expect(back.colorAt(b.x, b.y + 72)).toBe('#cc6633');
  });
});

describe('a piece larger than the page', () => {
  it.each([
    [mm(330), 4],
    [mm(280, 380), 2],
    [mm(380, 280), 2],
    [mm(388, 280), 2],
    [mm(500), 6],
  ])('of %o takes %i pages', (size, count) => {
    const { pages, problems } = impose(piecesOf('a', { kind: 'board', size }));
    expect([pages.length, problems]).toEqual([count, []]);
  });

  it('keeps its pages to itself', () => {
    const { pages } = impose([...piecesOf('a', { kind: 'board', size: mm(330) }), ...piecesOf('b', { size: mm(20) })]);
    expect(pages.map(({ placements }) => placements.length)).toEqual([1, 1, 1, 1, 1]);
  });

  it('labels each part and each strip to glue', async () => {
    const { pages } = await printed(piecesOf('Map', { kind: 'board', size: mm(330) }));
    expect(pages.map(({ text }) => /Map, part (\w+)/.exec(text)[1])).toEqual(['A1', 'A2', 'B1', 'B2']);
    const glued = pages.map(({ text }) => [...text.matchAll(/glue (\w+)/g)].map((match) => match[1]));
    expect(glued).toEqual([['A2', 'B1'], ['B2'], ['B2'], []]);
  });

  it('gets a warning that names a paper, if it is a card', () => {
    expect(impose(piecesOf('a', { size: mm(200, 290) })).problems).toMatchObject([
      {
        code: 'piece-tiled',
        severity: 'warning',
        line: 3,
        hint: expect.stringContaining('`--paper legal`, or keep it within 197.3 × 281.3 mm'),
      },
    ]);
  });

  it('is an error where the paper is too small to tile', () => {
    const { document, problems } = impose(piecesOf('a', { count: 3, backed: true }), {
      paper: parsePaper('50x50mm'),
      backs: 'fold',
    });
    expect(document).toBeUndefined();
    expect(problems).toMatchObject([{ code: 'paper-too-small', hint: expect.stringContaining('--paper a4') }]);
  });

  it('counts its parts against the limit on copies', () => {
    const { problems } = impose(piecesOf('a', { kind: 'board', size: mm(2000), copies: 5000 }));
    expect(problems.map(({ code }) => code)).toEqual(['limit-exceeded']);
  });
});

it.each([
  ['copies', piecesOf('pad', { kind: 'sheet', size: mm(190, 260), copies: 25_001 })],
  ['backs', piecesOf('pad', { kind: 'sheet', size: mm(190, 260), copies: 12_501, backed: true })],
  ['parts', piecesOf('map', { kind: 'board', size: mm(2000), copies: 700 })],
])('refuses a job whose %s take too many pages', (_, pieces) => {
  const { document, problems } = impose(pieces);
  expect(document).toBeUndefined();
  expect(problems.at(-1)).toMatchObject({ code: 'limit-exceeded', message: expect.stringContaining('sheet page') });
});
