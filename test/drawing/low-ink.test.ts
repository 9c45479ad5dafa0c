import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { contrastOf, luminanceOf } from '../../src/drawing/color.ts';
import { lowInk } from '../../src/drawing/low-ink.ts';
import { visitLeaves } from '../../src/drawing/walk.ts';
import { build } from '../../src/index.ts';
import { folderWith } from '../support/folder.ts';
import { drawingFrom, pdfPixels, svgOf } from '../support/painting.ts';
import { inkOf, readPdf } from '../support/pdf.ts';

const NAVY = '<rect width="300" height="300" fill="navy"/>';
const ICON = `data:image/svg+xml,${encodeURIComponent('<svg viewBox="0 0 9 9"><path fill="currentColor" d="M0 0h9v9H0z"/></svg>')}`;
const PICTURE = `data:image/png;base64,${readFileSync(new URL('../fixtures/bitmaps/rgb.png', import.meta.url)).toString('base64')}`;

const card = (body: string) => drawingFrom(`<svg width="300" height="300">${body}</svg>`);

/** Positions are SVG pixels. */
async function printed(body: string, options = {}) {
  const pixels = await pdfPixels(lowInk(card(body), options));
  return { ink: inkOf(pixels), at: (x: number, y: number) => pixels.colorAt(0.75 * x, 0.75 * y) };
}

function textColors(body: string) {
  const colors: string[] = [];
  visitLeaves(
    lowInk(card(body)).nodes,
    (node) => node.kind === 'text' && node.fill !== '#00000000' && colors.push(String(node.fill)),
  );
  return colors;
}

test.each([
  ['a fill', `${NAVY}<text y="20" fill="white">A</text>`],
  ['a fill, in colour', `${NAVY}<text y="20" fill="gold">A</text>`],
  ['a picture', `<image width="300" height="150" href="${PICTURE}"/><text y="20" fill="#eee">A</text>`],
  ['a halo', `${NAVY}<text y="20" fill="white" stroke="black" stroke-width="3" paint-order="stroke">A</text>`],
  [
    'a background, through its letters',
    `<clipPath id="a"><text y="20">A</text></clipPath><g clip-path="url(#a)">${NAVY}</g>`,
  ],
])('light text on %s turns dark', (_, body) => {
  expect(textColors(body).map((color) => contrastOf(color, '#ffffff') >= 4.5)).toEqual([true]);
});

test('text that reads well on paper keeps its colour', () => {
  expect(textColors('<text y="20" fill="#a00000">A</text>')).toEqual(['#a00000']);
});

test('backgrounds, patterns, watermarks and shadows go', async () => {
  const pattern =
    '<pattern id="p" width="9" height="9" patternUnits="userSpaceOnUse"><circle r="4" fill="red"/></pattern>';
  const shadow = '<filter id="f"><feDropShadow/></filter><circle cx="99" cy="99" r="50" fill="navy" filter="url(#f)"/>';
  const marks = `<image width="20" height="20" opacity=".1" color="white" href="${ICON}"/><path d="M0 0 90 200 9 280z" fill="#101890"/>`;
  expect((await printed(`${NAVY}${pattern}<circle r="200" fill="url(#p)"/>${shadow}${marks}`)).ink).toBe(0);
});

test('a badge becomes an outline, and a light icon turns dark', async () => {
  const { at } = await printed(
    `${NAVY}<rect x="40" y="40" width="40" height="40" fill="red"/><image x="99" y="99" width="20" height="20" color="white" href="${ICON}"/>`,
  );
  expect(at(60, 60)).toBe('#ffffff');
  expect(luminanceOf(at(60, 40))).toBeLessThan(0.6);
  expect(luminanceOf(at(110, 110))).toBeLessThan(0.1);
});

test('a one-colour icon stays solid at 12 mm, and is an outline at 16 mm', async () => {
  const icon = (x: number, side: number) =>
    `<image x="${x}" width="${side}" height="${side}" color="white" href="${ICON}"/>`;
  const { at } = await printed(NAVY + icon(0, 45) + icon(100, 60));
  expect(luminanceOf(at(20, 20))).toBeLessThan(0.1);
  expect(at(130, 30)).toBe('#ffffff');
});

test('full and empty pips still differ, on light and on dark', async () => {
  const pips = '<circle cx="20" cy="20" r="5" fill="white" stroke="black"/><circle cx="40" cy="20" r="5"/>';
  const [onLight, onDark] = [await printed(pips), await printed(`<rect width="300" height="300" fill="#666"/>${pips}`)];
  expect([onLight.at(20, 20), onLight.at(40, 20)]).toEqual(['#ffffff', '#000000']);
  expect(contrastOf(onDark.at(20, 20), onDark.at(40, 20))).toBeGreaterThan(7);
});

test('a mark inside a small shape that turns dark turns light', async () => {
  const { at } = await printed(`${NAVY}<circle cx="20" cy="20" r="5.5" fill="white"/><circle cx="20" cy="20" r="2"/>`);
  expect(contrastOf(at(20, 20), at(24, 20))).toBeGreaterThan(7);
});

test('`keep` prints a part as it is, text on it included, and `drop` removes one', async () => {
  const body =
    '<rect data-ink="keep" width="99" height="50" fill="navy"/><text x="50" y="20" fill="white">A</text><text data-ink="drop" y="90">B</text>';
  expect(textColors(body)).toEqual(['#ffffff']);
  expect((await printed(body)).at(10, 40)).toBe('#000080');
});

test('a face that is only a picture keeps it, pale, unless it is decorative', async () => {
  const body = `<image width="300" height="150" href="${PICTURE}"/>`;
  expect((await printed(body)).at(10, 10)).toBe('#ff9999');
  expect((await printed(body, { decorative: true })).ink).toBe(0);
});

test('a token keeps a tint of its colour', async () => {
  const { colorAt } = await pdfPixels(lowInk(drawingFrom(svgOf('<rect width="120" height="120" fill="red"/>'))));
  expect(colorAt(40, 40)).toBe('#ffbfbf');
});

test('sheets that are light already save a quarter of their ink, and lose no words', async () => {
  // Every kind of piece that the game has, without its two large decks.
  const only = ['bosses', 'memos', 'datasheets', 'workhours', 'standees', 'board', 'box'];
  const sheets = async (ink: 'full' | 'low') => {
    const out = folderWith();
    expect((await build('sysifus-corp', { out, ink, only, oneEach: true })).ok).toBe(true);
    const pdf = await readPdf(readFileSync(join(out, 'sheets.pdf')));
    let used = 0;
    for (const page of pdf.pages) used += inkOf(await page.pixels(30));
    return { used, words: new Set(pdf.text.split(/\s/)) };
  };
  const [full, low] = [await sheets('full'), await sheets('low')];
  expect(low.used).toBeLessThan(0.75 * full.used);
  expect([...full.words].filter((word) => !low.words.has(word))).toEqual([]);
});
