import { inflateSync } from 'node:zlib';
import { describe, expect, test } from 'vitest';
import { loadAssets } from '../../../src/assets/load.ts';
import { card, png, render, runsOf } from '../../face/render.ts';
import { examplesIn } from '../../support/docs.ts';
import { gameFrom } from '../../support/games.ts';
import { pdfOf, svgOf } from '../../support/painting.ts';
import { label } from './browser-samples.ts';

const IMG = '<div><img src="art/a.svg" style="width: 60mm"></div>';
const withFile = (svg: string, files = {}) => render(IMG, { files: { 'art/a.svg': svg, ...files } });
const squeezed = (text: string) => text.replace(/\s/g, '');
const inflated = (bytes: string) => inflateSync(Buffer.from(bytes, 'latin1')).toString('latin1');

async function pictureIn(svg: string, files = {}) {
  const { game, problems } = await gameFrom({
    'game.yaml': 'name: T\ncomponents: { c: { items: [{ name: A }] } }',
    'art/a.svg': svg,
    ...files,
  });
  return (await loadAssets(game, problems)).picture('art/a.svg', { file: 'game.yaml', line: 1, column: 1 }, problems);
}

describe('text on a curve', () => {
  const seal = examplesIn('docs/art.md').find(({ title }) => title === 'templates/seal.hbs').text;
  const component = { kind: 'tokens', size: '30mm', shape: 'round' };
  const arc = (attributes: string, words: string) =>
    `<path id="p" d="M10 80A45 45 0 0 1 110 80" fill="none"/><text><textPath ${attributes}>${words}</textPath></text>`;

  test.each([
    ['', -1],
    [' side="right"', 1],
  ])('the manual’s token, with <textPath%s>, can be read and searched', async (side, half) => {
    const template = seal.replace('<textPath', `$&${side}`);
    const { problems, pieces, printed } = await render(template, { rows: [{ name: 'Harbour office' }], component });
    expect(problems).toEqual([]);
    const { drawing } = pieces[0].front;
    const letters = runsOf(drawing);
    expect(letters.map(({ x }) => x)).toEqual(letters.map(({ x }) => x).sort((a, b) => a - b));
    expect(letters.map(({ y }) => Math.sign(y - drawing.height / 2))).toEqual(Array(14).fill(half));
    expect(squeezed((await printed()).text)).toBe('Harbouroffice');
  });

  test('the PDF spells out its words', async () => {
    const drawing = await pictureIn(svgOf(arc('href="#p"', 'Quay (é)')));
    const raw = Buffer.from(await pdfOf(drawing)).toString('latin1');
    const streams = [...raw.matchAll(/(?<=\nstream\n)[xH].*?(?=\nendstream)/gs)].map(([bytes]) => inflated(bytes));
    const [, hex] = /ActualText <feff(\w+)>/.exec(streams.join());
    expect(Buffer.from(hex, 'hex').swap16().toString('utf16le')).toBe('Quay (é) ');
  });

  test('each row that is too long for its path gets an error', async () => {
    const long = 'The harbour master and all of her many clerks';
    const rows = [{ name: 'Short' }, { name: long }, { name: long, id: 'twin' }];
    const { problems } = await render(seal, { rows, component });
    expect(problems.filter(({ severity }) => severity === 'error')).toMatchObject(
      [2, 3].map((line) => ({ code: 'svg-text-off-path', file: 'rows.yaml', line })),
    );
  });

  test.each([
    ['href="#p"', 'The harbour master and her clerks', 'shorten the text, make'],
    ['href="#p" startOffset="80%"', 'Harbour', 'startOffset'],
    ['href="#p" text-anchor="middle"', 'Harbour', 'startOffset'],
    ['href="#p" startOffset="-20"', 'Harbour', 'startOffset'],
    ['path="M0 9H30" side="right"', 'Harbour', 'shorten the text, make'],
  ])('in a file, <textPath %s>%s is an error at its line', async (attributes, words, hint) => {
    expect((await withFile(svgOf(`\n\n${arc(attributes, words)}`))).problems).toMatchObject([
      { code: 'svg-text-off-path', file: 'art/a.svg', line: 3, hint: expect.stringContaining(hint) },
    ]);
  });

  test('a template that names no path is stopped', async () => {
    const { found } = await render(card(`<svg viewBox="0 0 120 120">${arc('href="#q"', 'Lost')}</svg>`));
    expect(found).toEqual(['svg-invalid card.hbs:1']);
  });

  test('a character that no font has is reported at its row', async () => {
    const { found } = await render(seal, { rows: [{ name: 'A' }, { name: 'B \u{10d00}' }], component });
    expect(found).toEqual(['glyph-missing rows.yaml:2']);
  });
});

describe('a linked picture', () => {
  const linking = (href: string) => svgOf(`\n<image xlink:href="${href}" width="120" height="120"/>`);
  const blue = svgOf('<rect width="120" height="120" fill="blue"/>');
  const files = { 'art/my tïle.png': png(600, 600), 'top.png': png(600, 600), 'art/b.svg': blue };

  test.each([
    ['my tïle.png', '#ff0000'],
    ['./my%20t%C3%AFle.png', '#ff0000'],
    ['..\\top.png', '#ff0000'],
    ['b.svg', '#0000ff'],
  ])('prints from %s', async (href, color) => {
    const { problems, printed } = await withFile(linking(href), files);
    expect(problems).toEqual([]);
    expect((await printed()).colorAt(30, 30)).toBe(color);
  });

  test.each([
    ['gone.png', 'file-not-found'],
    ['../../up.png', 'path-outside'],
    ['file:///elsewhere/tile.png', 'path-outside'],
    ['https://example.invalid/tile.png', 'svg-external'],
    ['a.svg', 'svg-external'],
  ])('is refused at %s', async (href, code) => {
    expect((await withFile(linking(href), files)).found).toEqual([`${code} art/a.svg:2`]);
  });

  test.each([
    ['b.png', png(9, 9), png(9, 9, () => [0, 0, 255])],
    ['b.svg', blue, blue.replace('blue', 'red')],
  ])('%s is part of the key', async (name, first, second) => {
    const keyWith = async (content) => (await pictureIn(linking(name), { [`art/${name}`]: content })).key;
    expect(await keyWith(first)).toBe(await keyWith(first));
    expect(await keyWith(first)).not.toBe(await keyWith(second));
  });
});

describe('what drawing programs save', () => {
  const flowed = (region: string) =>
    svgOf(`<flowRoot xml:space="preserve" style="font-size:14px;line-height:125%;text-align:center"><flowRegion>${region}</flowRegion>
      <flowPara>Harbour master <flowSpan style="font-weight:bold">of the north</flowSpan></flowPara><flowPara/><flowPara>Quay</flowPara></flowRoot>`);

  test('flowed text is wrapped in its rectangle', async () => {
    const runs = runsOf(await pictureIn(flowed('<rect x="10" y="20" width="100" height="90"/>')));
    expect(runs.map(({ text }) => text)).toEqual(['Harbour master', 'of the north', 'Quay']);
    for (const { x, width } of runs) expect(x + width / 2).toBeCloseTo(45, 1);
    expect(runs.map(({ y }) => (y - runs[0].y) / 0.75)).toEqual([0, 17.5, 52.5].map((y) => expect.closeTo(y, 1)));
    expect(runs[0].y / 0.75).toBeCloseTo(33, 0);
  });

  test('a label prints whole, and its stand-in does not', async () => {
    const { problems, texts } = await withFile(svgOf(label('Draw two cards, then discard one')));
    expect([problems, squeezed(texts[0])]).toEqual([[], 'Drawtwocards,thendiscardone']);
  });

  test.each([
    ['text flowed into a circle', flowed('<circle cx="60" cy="60" r="50"/>'), ''],
    ['a label with a table', svgOf(label('<table><tr><td>Draw</td></tr></table>')), 'Draw...'],
    ['imported styles', svgOf('<style>@import url(https://example.invalid/a.css);</style><text y="20">A</text>'), 'A'],
    ['a mesh gradient', svgOf('<meshgradient id="m"/><rect width="9" height="9" fill="url(#m)"/>'), ''],
    ['a value that no browser reads', svgOf('<text y="20" fill="rde">A</text>'), 'A'],
  ])('%s gets a warning', async (_, svg, text) => {
    const { problems, texts } = await withFile(svg);
    expect(problems).toMatchObject([{ code: 'svg-ignored', severity: 'warning', file: 'art/a.svg' }]);
    expect(texts).toEqual([text]);
  });

  test.each(['fill="oklch(70% 0.1 200)"', 'x="calc(1px + 2%)"', 'style="transform:translate(50%, 0)"'])(
    '%s, which a browser would show, is never passed over',
    async (attribute) => {
      const { found } = await withFile(svgOf(`<rect width="9" height="9" ${attribute}/>`));
      expect(found).toEqual(['svg-invalid art/a.svg:1']);
    },
  );

  test('Illustrator’s entities stand for styles', async () => {
    const svg = `<!DOCTYPE svg [\n<!ENTITY st0 "fill:#0000FF;">\n]>${svgOf('<rect style="&st0;" width="120" height="120"/>')}`;
    const { problems, printed } = await withFile(svg);
    expect([problems, (await printed()).colorAt(30, 30)]).toEqual([[], '#0000ff']);
  });
});

// Stored manifests hold these, so a change would have everyone reprint their game.
test.each([
  [
    '<text y="20">a <tspan font-weight="bold">b ☃</tspan> <tspan font-style="italic" font-size="0">c</tspan></text>',
    '3c9f6fdde7b5cf7b82e898495ac20bb9',
  ],
  [
    '<text x="1 9" y="20" font-family="Oswald" font-variant="small-caps">שלום\u00a0of\u00adfice <tspan font-family="serif"> </tspan>!</text>',
    '21c6bec24961fc39de53fa771f6cc0aa',
  ],
  [label('<b>Draw</b> <i>two</i>'), 'ab3a6888f8a5a31da1819134e274e027'],
  [
    `<text y="9">a</text><image href="data:image/svg+xml,${encodeURIComponent(svgOf('<text font-weight="bold">b</text>'))}"/>`,
    '9c2c0f2bbfd74d7fe8563374565ec2e5',
  ],
])('picture %# keeps the key that manifests know it by', async (body, key) => {
  expect(await pictureIn(svgOf(body))).toMatchObject({ key, width: 90, height: 90 });
});
