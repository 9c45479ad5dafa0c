import fc from 'fast-check';
import { expect, test } from 'vitest';
import { Problems } from '../../../src/diagnostics/problems.ts';
import type { Page, PagedDocument } from '../../../src/drawing/document.ts';
import type { DrawNode } from '../../../src/drawing/drawing.ts';
import { compose, rectanglePath, rotation, translation } from '../../../src/drawing/geometry.ts';
import { drawingOf } from '../../../src/drawing/key.ts';
import { writePdf } from '../../../src/output/pdf/write.ts';
import { textLine } from '../../../src/text/label.ts';
import { SAMPLES } from '../../drawing/svg/samples.ts';
import { assets, drawingFrom, pdfOf, pdfPixels, svgOf, svgPixels } from '../../support/painting.ts';
import { differenceOf, readPdf } from '../../support/pdf.ts';

const words = (text: string, x = 10, y = 20, style = {}) =>
  textLine(assets.fonts, text, { size: 10, x, y, ...style }).nodes;
const page = (nodes: DrawNode[], more: Partial<Page> = {}): Page => ({ width: 300, height: 200, nodes, ...more });
const square = (fill: string, x = 0): DrawNode => ({
  kind: 'path',
  d: rectanglePath({ x, y: 0, width: 10, height: 10 }),
  fill,
});
const written = (document: Partial<PagedDocument>) =>
  writePdf({ title: 'Test', pages: [], ...document }, assets, new Problems());
const readBack = async (document: Partial<PagedDocument>) => readPdf(await written(document));

test('text is real, in subset fonts, where it was put', async () => {
  const text = 'Café (naïve) \\ office Привет ♠';
  const pdf = await readBack({ pages: [page([...words(text), ...words('Bold', 50, 120, { weight: 700, size: 14 })])] });
  expect(pdf.text).toBe(`${text} Bold`);
  expect(pdf.pages[0].texts.at(-1)).toMatchObject({ x: 50, y: 120, size: 14, angle: 0 });
  expect(pdf.stored.fonts.every((name) => /^\S{6}\+/.test(name))).toBe(true);
});

test('every glyph code survives, brackets and line ends among them', async () => {
  const letters = String.fromCodePoint(...Array.from({ length: 94 }, (_, index) => 33 + index));
  expect((await readBack({ pages: [page(words(letters, 1, 20, { size: 4 }))] })).text).toBe(letters);
});

test('words on one line are parted by spaces, and a change of font within a word is not', async () => {
  const [first] = words('Draw');
  const [second] = words('two', first.x + first.width + 2.2, 20, { weight: 700 });
  const pdf = await readBack({ pages: [page([first, second, ...words('.', second.x + second.width)])] });
  expect(pdf.text).toBe('Draw two.');
});

test('runs land where resvg puts them, whatever their gaps, spacing and marks', async () => {
  const run = fc.record({
    text: fc.constantFrom('AVATAR', 'office', 'x\u0302\u0301', 'שלום', 'To'),
    gap: fc.double({ min: -6, max: 20, noNaN: true }),
    spacing: fc.constantFrom(undefined, 1.5),
  });
  const property = fc.asyncProperty(fc.array(run, { minLength: 2, maxLength: 5 }), async (runs) => {
    let x = 8;
    const nodes = runs.flatMap(({ text, gap, spacing }) => {
      const line = textLine(assets.fonts, text, { size: 14, x: x + gap, y: 22 });
      x += gap + line.width;
      return line.nodes.map((node) => ({ ...node, letterSpacing: spacing }));
    });
    const drawing = drawingOf(300, 30, nodes);
    expect(differenceOf(await pdfPixels(drawing), await svgPixels(drawing), 90)).toBeLessThan(0.0005);
  });
  await fc.assert(property, { numRuns: 12 });
});

test('a drawing is stored once however often and however it is stamped', async () => {
  const card = drawingOf(60, 40, words('Card'));
  const placings = [translation(10, 10), compose(translation(200, 100), rotation(180))];
  const nodes = placings.map((transform): DrawNode => ({ kind: 'stamp', drawing: { ...card }, transform }));
  const pdf = await readBack({ pages: [page(nodes), page(nodes)] });
  expect(pdf.stored.forms).toBe(1);
  expect(await pdf.pages[1].forms()).toMatchObject([
    { x: 10, y: 10, width: 60, height: 40, angle: 0 },
    { x: 140, y: 60, width: 60, height: 40, angle: 180 },
  ]);
});

test('an icon takes each stamp’s colour, and leaves none behind', async () => {
  const plain = drawingOf(10, 10, [square('currentColor')]);
  const mixed = drawingOf(20, 10, [square('#00ff00', 10), square('currentColor')]);
  const stamps = [plain, mixed].flatMap((drawing, row) =>
    ['#ff0000', '#0000ff00', undefined].map((color, column): DrawNode => {
      return { kind: 'stamp', drawing, color, transform: translation(30 * column, 20 * row) };
    }),
  );
  const pdf = await readBack({ pages: [page(stamps)] });
  const { colorAt } = await pdf.pages[0].pixels();
  for (const y of [5, 25]) expect([5, 35, 65].map((x) => colorAt(x, y))).toEqual(['#ff0000', '#ffffff', '#000000']);
  expect(colorAt(45, 25)).toBe('#00ff00');
  expect(pdf.stored.forms).toBe(1 + 3);
});

test('boxes, links, bookmarks and print preferences read back', async () => {
  const box = { x: 10, y: 20, width: 30, height: 40 };
  const links = [{ page: 1, y: 50 }, 'https://example.com/é', 'javascript:alert(1)', 'file:///notes'].map((to) => ({
    box,
    to,
  }));
  const outline = [
    { title: 'Règles (1)', to: { page: 0, y: 5 }, children: [{ title: 'End', to: { page: 1, y: 9 }, children: [] }] },
  ];
  const pages = [page([], { links, trimBox: box, bleedBox: { ...box, y: 0 } }), page([])];
  const pdf = await readBack({
    title: 'Ünï) /x',
    author: 'Us',
    pages,
    outline,
    actualSize: true,
    duplex: 'short-edge',
  });
  expect(pdf.pages[0]).toMatchObject({ trimBox: box, bleedBox: { ...box, y: 0 } });
  expect(pdf.pages[0].links).toEqual([links[0], { box, to: 'https://example.com/%C3%A9' }]);
  expect(pdf.outline).toEqual(outline);
  expect(pdf.preferences).toMatchObject({ PrintScaling: 'None', Duplex: 'DuplexFlipShortEdge' });
  expect(pdf.info).toMatchObject({ Title: 'Ünï) /x', Author: 'Us' });
});

test('the same drawings give the same bytes, whatever their fonts were used for between', async () => {
  const drawings = [
    drawingOf(90, 30, words('é e office')),
    ...Object.values(SAMPLES).map((body) => drawingFrom(svgOf(body))),
  ];
  const first = await pdfOf(...drawings);
  await svgPixels(drawings[0]);
  expect(Buffer.from(await pdfOf(...drawings)).equals(first)).toBe(true);
});

test('a thousand different cards of 45 words take under 1.5 MB', async () => {
  const vocabulary =
    'draw discard two cards from your hand then gain influence for each rival who has more than you'.split(' ');
  const picks = fc.sample(fc.constantFrom(...vocabulary), { numRuns: 45_000, seed: 1, unbiased: true });
  const set = new Map(vocabulary.map((word) => [word, words(word)[0]]));
  const cards = Array.from({ length: 1000 }, (_, card): DrawNode => {
    let x = 0;
    const nodes = picks.slice(45 * card, 45 * card + 45).map((word, index) => {
      const node = { ...set.get(word), x: index % 6 === 0 ? 10 : x, y: 20 + 12 * Math.floor(index / 6) };
      x = node.x + node.width + 2;
      return node;
    });
    return { kind: 'stamp', drawing: { key: `${card}`, width: 180, height: 252, nodes }, transform: translation(0, 0) };
  });
  const pages = Array.from({ length: 112 }, (_, index) => page(cards.slice(9 * index, 9 * index + 9)));
  expect((await written({ pages })).length).toBeLessThan(1_500_000);
});
