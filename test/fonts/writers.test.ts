import { spawnSync } from 'node:child_process';
import { selectAll, selectOne } from 'css-select';
import { DomUtils, parseDocument } from 'htmlparser2';
import { describe, expect, it } from 'vitest';
import { unpacked } from '../../src/fonts/containers.ts';
import { fontSlot } from '../../src/fonts/font-face.ts';
import { fieldOf, readSfnt } from '../../src/fonts/sfnt.ts';
import { withCharacters } from '../../src/fonts/subset.ts';
import { PageFonts } from '../../src/output/html/fonts.ts';
import { bookFrom } from '../rulebook/support.ts';
import { readPdf } from '../support/pdf.ts';
import { assetsWith, cffFont, colouredIn, difference, FILES, inkIn, nodesOf, pdfWith, picturesOf } from './support.ts';

const assets = await assetsWith({
  Arabic: { 'arabic.ttf': FILES.arabic },
  Thai: { 'thai.ttf': FILES.thai },
  Devanagari: { 'devanagari.woff2': FILES.devanagari },
  Japanese: { 'japanese.ttf': FILES.japanese },
  Variable: { 'variable.woff2': FILES.variable },
});

const TEXTS = [
  ['ligatures and kerning', 'AVAST, To the office shuffle', { family: 'Alegreya' }],
  ['accents', 'Ångström q\u0301 Việt', {}],
  ['Arabic', 'السلام عليكم لا بأس في ذلك', { family: 'Arabic' }],
  ['Arabic in a fallback font', 'مرحبا بكم في اللعبة', {}],
  ['pointed Hebrew', 'שָׁלוֹם עוֹלָם קלף', {}],
  ['Thai', 'น้ำที่ผู้เล่นจั่วการ์ด ทำ', { family: 'Thai' }],
  ['Devanagari', 'किताब स्थिति क्षत्रिय कार्ड खींचें', { family: 'Devanagari' }],
  ['a variable font', 'Draw two', { family: 'Variable', weight: 820, italic: true }],
  ['emoji', 'Gain 💡👨‍👩‍👧🇫🇷1️⃣👍🏽 now', {}],
];

/** By pdf.js and, where it is installed, by pdftotext. */
async function expectText(bytes, text) {
  expect((await readPdf(bytes)).text).toBe(text);
  const { stdout, error } = spawnSync('pdftotext', ['-', '-'], { input: bytes, encoding: 'utf8' });
  if (!error)
    expect(
      stdout
        .replace(/[\u202a-\u202e]/g, '')
        .trim()
        .split(/\s+/)
        .join(' '),
    ).toBe(text);
}

describe('text in a PDF', () => {
  it.each([...TEXTS, ['small capitals', 'Small Capitals', { family: 'Alegreya', smallCaps: 'all' }]])(
    'with %s looks as it does in SVG, and is copied as it was typed',
    async (_, text, style) => {
      const nodes = nodesOf(assets, text, style);
      const { pdf, svg } = await picturesOf(assets, nodes);
      expect(difference(svg, pdf)).toBeLessThan(0.02);
      await expectText(await pdfWith(assets, nodes), text);
    },
  );

  it('that runs down is copied column by column', async () => {
    const nodes = nodesOf(assets, '手番では札を一枚引く', { family: 'Japanese' }, { isVertical: true, width: 101 });
    const { pdf, svg } = await picturesOf(assets, nodes);
    expect(difference(svg, pdf)).toBeLessThan(0.02);
    await expectText(await pdfWith(assets, nodes, 200), '手番では札 を一枚引く');
  });

  const stroke = { paint: '#ff0000', width: 1.5, join: 'round' };
  const stops = ['#ff0000', '#0000ff'].map((color, offset) => ({ offset, color }));
  const gradient = { kind: 'linear', x1: 0, y1: 0, x2: 150, y2: 0, stops };
  const OUTLINES = [
    ['an outline', [{ fill: '#000000', stroke }]],
    ['an outline behind it', [{ stroke }, { fill: '#000000' }]],
    ['a shadow', [{ fill: '#ff0000', stroke, isEcho: true }, { fill: '#000000' }]],
    ['nothing but an outline', [{ fill: '#00000000', stroke }]],
  ];

  it.each([
    ...OUTLINES,
    ['a faint outline', [{ fill: '#000000', stroke: { ...stroke, paint: '#ff000099', dash: [2, 1] } }]],
    ['gradients', [{ fill: gradient, stroke: { ...stroke, paint: gradient } }]],
  ])('with %s is drawn whole, and found once', async (_, inks) => {
    const nodes = nodesOf(assets, 'Dragon office', {}, { inks });
    const { pdf, svg } = await picturesOf(assets, nodes);
    expect(colouredIn(pdf) / colouredIn(svg)).toBeCloseTo(1, 0);
    expect(inkIn(pdf) / inkIn(svg)).toBeCloseTo(1, 1);
    await expectText(await pdfWith(assets, nodes), 'Dragon office');
  });

  it.each(OUTLINES)('with %s takes a few bytes more for each title', async (_, inks) => {
    const titles = (count) =>
      Array.from({ length: count }, (_, index) => nodesOf(assets, `Dragon ${index * 7919}`, {}, { inks })).flat();
    const [few, many] = [await pdfWith(assets, titles(20)), await pdfWith(assets, titles(120))];
    expect((many.length - few.length) / 100).toBeLessThan(60);
  });
});

describe('a web page’s fonts', () => {
  async function embedded(text, style) {
    const page = new PageFonts(assets.fonts);
    page.use(text, style);
    const rules = [...(await page.rules()).matchAll(/font-family:(\w+).*base64,(.*)\)/g)];
    return {
      page,
      names: rules.map(([, name]) => name),
      files: rules.map(([, , data]) => Buffer.from(data, 'base64')),
    };
  }

  it.each(TEXTS.filter(([name]) => name !== 'emoji'))(
    'for %s are small, and set it as the whole fonts do',
    async (_, text, given) => {
      const style = { family: 'Source Sans 3', ...given };
      const { files } = await embedded(text, style);
      const runs = assets.fonts.runs(text, style);
      const faces = [...new Set(runs.map(({ face }) => face))];
      expect(files).toHaveLength(faces.length);
      for (const [index, file] of files.entries()) {
        expect(file.length).toBeLessThan(16_000);
        const bytes = await unpacked(file);
        const subset = fontSlot({ family: 'Subset', weight: 400, italic: false }, () => bytes).load();
        for (const run of runs.filter(({ face }) => face === faces[index])) {
          const [cut, whole] = [subset, run.face].map((face) => face.shape(run.text));
          expect(cut).toHaveLength(whole.length);
          for (const [at, glyph] of whole.entries()) {
            for (const key of ['advance', 'x', 'y']) expect(Math.abs(cut[at][key] - glyph[key])).toBeLessThanOrEqual(1);
            expect(Boolean(subset.inkOf(cut[at].id))).toBe(Boolean(run.face.inkOf(glyph.id)));
          }
        }
      }
    },
  );

  it('keep a bounding box that browsers accept, when made from CFF2', async () => {
    const own = await assetsWith({ Own: { 'a.otf': cffFont('CFF2') } });
    const subset = readSfnt(withCharacters(own.fonts.pick({ family: 'Own' }), 'A'));
    expect([36, 38, 40, 42].map((at) => fieldOf(subset, 'head', at))).toEqual([0, 0, 500, 500]);
  });

  it('leave emoji out, which go in as pictures over their text', async () => {
    const html = await (await bookFrom('Gain 👨‍👩‍👧🇫🇷 <1️⃣>.')).html();
    const paragraph = selectOne('main > p', parseDocument(html));
    expect(DomUtils.textContent(paragraph)).toBe('Gain 👨‍👩‍👧🇫🇷 <1️⃣>.');
    expect(selectAll('svg', paragraph)).toHaveLength(3);
  });

  it('name a second style of a family apart, for a browser tries only one', async () => {
    const { page, names } = await embedded('aب', { family: 'DejaVu Sans', italic: true });
    expect(new Set(names).size).toBe(2);
    expect(page.stack('DejaVu Sans', 'serif')).toBe(`${names},serif`);
  });
});
