import { readdirSync } from 'node:fs';
import { createRequire } from 'node:module';
import { join } from 'node:path';
import { Resvg } from '@resvg/resvg-js';
import fc from 'fast-check';
import { expect, test, vi } from 'vitest';
import { wordEnds } from '../../../src/face/layout/direct/words.ts';
import { bundledFonts } from '../../../src/fonts/families.ts';
import { check } from '../../../src/index.ts';
import { toSvg } from '../../../src/output/svg/write.ts';
import { folderWith } from '../../support/folder.ts';
import { card, MM, png, render, renderGame, runsOf, stampsOf } from '../render.ts';
import { differences, passesOf } from './compare.ts';
import { templates } from './faces.ts';

vi.mock('../../../src/face/layout/lay-out.ts', { spy: true });

const files = { 'wide.png': png(40, 20) };

async function bothWays(template: string) {
  const { made, pairs } = await passesOf(() => render(template, { files }));
  const { assets, pieces } = made;
  const pixelsOf = async (pass) => {
    const drawing = { key: 'face', width: 180, height: 252, nodes: await pass.draw() };
    return new Resvg(toSvg(drawing, assets, { bleed: 9 }), {
      background: '#fff',
      font: { loadSystemFonts: false },
    }).render().pixels;
  };
  return { ...pairs[0], pixelsOf, fits: pieces.length > 0 };
}

// The seed is fixed, since up to 5 templates in 1,000 meet one of satori's own faults, such as those of the next test.
test('the direct engine lays out and paints what satori does', async () => {
  let compared = 0;
  for (const template of fc.sample(templates, { numRuns: 250, seed: 1, unbiased: true })) {
    const { job, direct, satori, pixelsOf, fits } = await bothWays(template);
    if (!direct) continue;
    compared += 1;
    expect(differences(job, direct, satori), template).toEqual([]);
    if (!fits) continue;
    const [own, theirs] = [await pixelsOf(direct), await pixelsOf(satori)];
    const unlike = own.filter((value, index) => Math.abs(value - theirs[index]) > 100).length;
    expect(unlike / own.length, template).toBeLessThan(0.0005);
  }
  expect(compared).toBeGreaterThan(100);
});

test.each(readdirSync('content').filter((name) => !name.includes('.')))(
  'nearly every face of %s is laid out directly, as satori would',
  async (game) => {
    vi.stubEnv('CUTSHEET_CACHE_DIR', folderWith());
    const { pairs } = await passesOf(() => check(join('content', game)));
    const direct = pairs.filter((pair) => pair.direct);
    expect(direct.length).toBeGreaterThan(0.85 * pairs.length);
    expect(direct.flatMap(({ job, direct, satori }) => differences(job, direct, satori))).toEqual([]);
  },
);

test.each([
  [
    'a narrow box in a column with margins is as tall as its lines',
    '<div style="display: flex; flex-direction: column; margin: 2mm"><p style="max-width: 12mm">first second</p></div>',
    2 + 2 * 4 + 2,
  ],
  [
    "the margin of a box's first child counts, though the box has a height",
    '<div style="display: flex; flex-direction: column"><div><div style="height: 20mm"><p style="margin-top: 3mm">first</p></div></div></div>',
    23,
  ],
  ['a picture may be sized by a sum', '<img src="wide.png" style="width: calc(100% - 13.5mm)">', 20],
])('where satori departs from CSS, the direct engine does not: %s', async (_name, content, millimetres) => {
  const { pieces } = await render(card(`${content}<p data-part="next">next</p>`, 'line-height: 4mm'), { files });
  expect(pieces[0].front.parts.next.y / MM).toBeCloseTo(5 + millimetres, 1);
});

test.each([
  ['a plain card', '<b>Gain</b> {{icon "coin"}}, then draw.<br><i>Or pass.</i>', false],
  ['a shadow, which satori paints alone', '<p style="box-shadow: 0 0 1mm #000">Gain</p>', false],
  ['a grid', '<p style="display: grid">Gain</p>', true],
  ['a list', '<ul><li>Gain</li></ul>', true],
  ['a sum', '<p style="width: calc(100% - 2mm)">Gain</p>', false],
  ['a word that may be broken', '<p style="overflow-wrap: break-word">Gain</p>', false],
  ['a word that must be broken', `<p style="overflow-wrap: break-word">Gain${'w'.repeat(60)}</p>`, true],
  ['a box in a line', '<span style="display: inline-block">Gain</span>', true],
  ['an underline', '<u>Gain</u>', true],
  ['a stacking order', '<p style="position: relative; z-index: 2">Gain</p>', true],
])('%s is printed, by one engine or the other', async (_name, content, isDeclined) => {
  const { made, pairs } = await passesOf(() => render(card(content)));
  expect([pairs[0].declined !== undefined, made.texts[0]]).toEqual([isDeclined, expect.stringContaining('Gain')]);
});

test('the built-in face of a spreadsheet is laid out directly, as satori would', async () => {
  const rows = [
    'name,cost,type,text,flavor,attack',
    'Raid,2,Spell,"Gain 2, then **draw**.",So it goes.,3',
    'Word,,,,,',
  ];
  const { pairs } = await passesOf(() => renderGame({ 'cards.csv': rows.join('\n') }));
  expect(pairs.map(({ job, direct, satori, declined }) => declined ?? differences(job, direct, satori))).toEqual([
    [],
    [],
  ]);
});

test('both engines put a baseline alike in a font whose two sets of metrics differ', async () => {
  const font = Buffer.from(bundledFonts().pick({ family: 'Oswald' }).bytes);
  const metrics = font.readUInt32BE(font.indexOf('OS/2') + 8);
  font.writeUInt16BE(font.readUInt16BE(metrics + 62) | 0x80, metrics + 62);
  font.writeInt16BE(800, metrics + 68);
  const setting = { game: { fonts: { Own: 'own.ttf' } }, files: { 'own.ttf': font } };
  const { pairs } = await passesOf(() => render(card('Word', 'font-family: Own'), setting));
  const [{ job, direct, satori }] = pairs;
  expect([job.fonts[0].ascent, direct.lines[0].y]).toEqual([0.8, expect.closeTo(satori.lines[0].y, 1)]);
});

test('words end where satori ends them', () => {
  const Breaker = createRequire(createRequire(import.meta.url).resolve('satori'))('linebreak');
  const texts = fc.string({ unit: fc.constantFrom(..."aab1Z   .,:;!?'-(\ufffc"), maxLength: 9 });
  fc.assert(
    fc.property(texts, (text) => {
      const [breaker, ends] = [new Breaker(text), []];
      for (let next = text && breaker.nextBreak(); next; next = breaker.nextBreak()) ends.push(next.position);
      expect(wordEnds(text)).toEqual(ends);
    }),
    { numRuns: 20_000 },
  );
});

test.each(['block', 'grid'])(
  'kerning costs a line no space, and hides no overflow, with `display: %s`',
  async (display) => {
    const text = 'On 5, roll. If many, try “T.” V. A, W, Y. P. 7, 4.';
    for (const family of ['Source Sans 3', 'Alegreya', 'Cinzel', 'Oswald']) {
      const set = (style: string) =>
        render(
          card(`<p style="white-space: nowrap; font: 6pt ${family}; ${style}">${text}</p>`, `display: ${display}`),
        );
      const { texts, pieces } = await set('');
      expect(texts).toEqual([text]);
      const runs = runsOf(pieces[0].front.drawing);
      const width = runs.at(-1).x + runs.at(-1).width - runs[0].x;
      expect((await set(`width: ${width + 0.1}pt`)).found).toEqual([]);
      expect((await set(`width: ${width - 1}pt`)).found).toEqual([expect.stringMatching(/^text-/)]);
    }
  },
);

test.each(['block', 'grid'])(
  'a picture of no size prints nothing, and is no error, with `display: %s`',
  async (display) => {
    const { found, texts, pieces } = await render(
      card('<p>Word</p><img src="wide.png" style="width: 0; height: 0">', `display: ${display}`),
      { files },
    );
    expect([found, texts, stampsOf(pieces[0].front.drawing.nodes)]).toEqual([[], ['Word'], []]);
  },
);

test('where the bounds of `clamp()` cross, the least wins, as in CSS', async () => {
  const { pieces } = await render(card('Word', 'font-size: clamp(12pt, 10pt, 8pt)'));
  expect(runsOf(pieces[0].front.drawing)[0].size).toBeCloseTo(12);
});
