import { PNG } from 'pngjs';
import { describe, expect, test } from 'vitest';
import { card, png, render } from './render.ts';

const rows = [{ name: 'Imp' }, { name: 'Ancient Dragon Queen' }];
const NAME = '<p style="position: absolute; top: 5mm; left: 5mm; font-size: 14pt">{{name}}</p>';
/** It lies over the end of the long name, and clear of the short one. */
const OVER = 'position: absolute; top: 4mm; right: 5mm; width: 22mm; height: 9mm';

const LETTERED = `<svg viewBox="0 0 22 9" style="${OVER}"><text y="6" font-size="5">COST 12</text></svg>`;
const onSign = (sign) =>
  `<div style="display: grid; place-items: center"><p style="grid-area: 1 / 1; font-size: 40pt; color: red">${sign}</p><b style="grid-area: 1 / 1">12</b></div>`;

function glass(alpha) {
  const picture = new PNG({ width: 200, height: 80 });
  for (let at = 0; at < picture.data.length; at += 4) picture.data.set([0, 0, 255, alpha], at);
  return PNG.sync.write(picture);
}

const files = { 'solid.png': glass(255), 'clear.png': glass(40), 'rgb.png': png(200, 80) };
const foundIn = async (content) => (await render(card(content), { rows, files })).found;

describe('text that cannot be read is an error at its row', () => {
  test.each([
    ['other text', `${NAME}<p style="${OVER}; font-size: 14pt">COST 12</p>`],
    ['other text below it', `<p style="${OVER}; font-size: 14pt">COST 12</p>${NAME}`],
    ['turned text', `${NAME}<p style="${OVER}; font-size: 14pt; rotate: 8deg">COST 12</p>`],
    ['a box', `${NAME}<div style="${OVER}; background: navy"></div>`],
    ['a gradient', `${NAME}<div style="${OVER}; background: linear-gradient(red, blue)"></div>`],
    ['a box that `z-index` lifts', `<div style="${OVER}; background: navy; z-index: 1"></div>${NAME}`],
    ['a thick border', `${NAME}<div style="${OVER}; border: 4.5mm solid"></div>`],
    ['a picture', `${NAME}<img src="rgb.png" style="${OVER}">`],
    ['a picture that could be clear', `${NAME}<img src="solid.png" style="${OVER}">`],
    ['a tiled picture', `${NAME}<div style="${OVER}; background: url(rgb.png) 0 0 / 3mm"></div>`],
    ['drawn art', `${NAME}<svg viewBox="0 0 22 9" style="${OVER}"><rect width="22" height="9"/></svg>`],
    ['the solid half of a gradient', `${NAME}<div style="${OVER}; background: linear-gradient(red 90%, #0000)"></div>`],
    ['a box in other colours', `${NAME}<div style="${OVER}; background: red; filter: grayscale(1)"></div>`],
    ['text in drawn art', `${LETTERED}${NAME}`],
    ['text in drawn art above it', `${NAME}${LETTERED}`],
    [
      'a box over text in drawn art',
      `<svg viewBox="0 0 150 20" style="width: 53mm"><text y="14" font-size="14">{{name}}</text></svg><p style="${OVER}; background: red"></p>`,
    ],
    [
      'large white text on a panel',
      `<p style="${OVER}; background: navy"></p>
       <p style="${OVER}; font: 26pt/1 Oswald; color: white">12</p>${NAME}`,
    ],
    [
      'a word moved along its own line',
      '<p>{{name}} <b style="position: relative; left: {{#if (eq name "Imp")}}0{{else}}-9mm{{/if}}">costs 12</b></p>',
    ],
    ['a mask', '<p style="font-size: 14pt; mask-image: linear-gradient(90deg, red 40%, transparent 60%)">{{name}}</p>'],
    ['a clip with no area', '<p style="clip-path: inset({{#if (eq name "Imp")}}0{{else}}50%{{/if}})">{{name}}</p>'],
    ['a `clip-path`', '<p style="font-size: 14pt; clip-path: inset(0 40% 0 0)">{{name}}</p>'],
    [
      'a round window',
      '<p style="font-size: 14pt; text-align: center; overflow: hidden; height: 20mm; border-radius: 50%">{{name}}</p>',
    ],
    [
      'a box round a turned one',
      '<div style="overflow: hidden; height: 12mm"><p style="font-size: 14pt; transform-origin: 0 0; rotate: 20deg; margin-left: 3mm">{{name}}</p></div>',
    ],
  ])('%s', async (_, content) => {
    expect(await foundIn(content)).toEqual(['text-hidden rows.yaml:2']);
  });

  test.each(['color: transparent', '-webkit-text-fill-color: transparent; background-clip: text'])(
    'with `%s`, it is a warning',
    async (style) => {
      expect((await render(card(`<p style="${style}">{{name}}</p>`))).problems).toMatchObject([
        { code: 'text-hidden', severity: 'warning', file: 'rows.yaml', message: expect.stringMatching(/transparent/) },
      ]);
    },
  );

  test('the message names both texts and their elements', async () => {
    const { problems, pieces } = await render(card(`${NAME}\n<p style="${OVER}; font-size: 14pt">COST 12</p>`), {
      rows,
    });
    expect(pieces).toHaveLength(1);
    expect(problems).toMatchObject([
      { severity: 'error', message: '`name` of `Ancient Dragon Queen` and other text print over each other' },
    ]);
    expect(problems[0].notes.join()).toMatch(/card.hbs:1.*card.hbs:2/);
  });

  test.each([
    ['a box below it', `<div style="${OVER}; background: gold"></div>${NAME}`],
    ['a tint over it', `${NAME}<div style="${OVER}; background: #00f4"></div>`],
    ['a blend over it', `${NAME}<div style="${OVER}; background: gold; mix-blend-mode: multiply"></div>`],
    ['a clear picture over it', `${NAME}<img src="clear.png" style="${OVER}">`],
    ['a frame round it', `${NAME}<div style="position: absolute; inset: 3mm; border: 1mm solid"></div>`],
    [
      'a bar through it',
      `${NAME}<div style="position: absolute; top: 8.3mm; left: 5mm; width: 50mm; height: 0.4mm; background: red"></div>`,
    ],
    ['a second copy as its shadow', NAME.replace('5mm; left: 5mm', '5.3mm; left: 5.3mm; color: gray') + NAME],
    [
      'its own shadow and outline',
      NAME.replace(
        '14pt',
        '14pt; text-shadow: 1mm 0 red, 0 0 1mm blue; -webkit-text-stroke: 0.5mm red; paint-order: stroke',
      ),
    ],
    ['a faint watermark', `<p style="${OVER}; font-size: 14pt; opacity: 0.15">COST 12</p>${NAME}`],
    [
      'a pale watermark',
      `<p style="position: absolute; top: 0; left: 30mm; font: 40pt/1.2 Oswald; color: #eee">A</p>${NAME}`,
    ],
    ['decoration', `<p data-decor style="${OVER}; font-size: 44pt; overflow: hidden">COST 12</p>${NAME}`],
    ['a figure on a sign', onSign('♥')],
    ['a figure on an emoji', onSign('🛡️')],
    ['a copy of one word of it', '<p><b style="position: absolute; margin: 0.3mm; color: gray">12</b>12 gold</p>'],
    [
      'a slanting bar through it',
      `${NAME}<div style="position: absolute; top: 8mm; left: 5mm; width: 50mm; height: 0.8mm; background: red; rotate: 9deg"></div>`,
    ],
    [
      'a drawn cross over it',
      `${NAME}<svg viewBox="0 0 22 9" style="${OVER}"><path d="M0 0L22 9M0 9L22 0" fill="none" stroke="red"/></svg>`,
    ],
    ['a mask that fades its edge', '<p style="mask-image: linear-gradient(red 50%, transparent 80%)">{{name}}</p>'],
    ['a large letter in drawn art', `${LETTERED.replace('font-size="5"', 'font-size="12"')}${NAME}`],
    ['gradient text', '<p style="background: linear-gradient(red, blue) text; color: transparent">{{name}}</p>'],
    ['tightly set lines', '<p style="font: 20pt/0.85 Oswald; width: 30mm">gypsy Thrall {{name}}</p>'],
    [
      'a word inside a large letter',
      '<p style="font: 110pt/1 Outfit; text-align: center">O</p><p style="margin-top: -22mm; text-align: center">in</p>',
    ],
  ])('but not %s', async (_, content) => {
    expect(await foundIn(content)).toEqual([]);
  });
});

describe('what is clipped away entirely is reported at its row', () => {
  const counts = [
    { name: 'Few', pips: 3 },
    { name: 'Many', pips: 10 },
  ];
  const strip = (pip, attributes = 'style="display: flex; gap: 1mm; overflow: hidden"') =>
    render(card(`<div ${attributes}>{{#repeat pips}}${pip}{{/repeat}}</div>`), { rows: counts, files });
  const SHAPE = '<div style="flex: none; width: 8mm; height: 8mm; border-radius: 50%; background: red"></div>';

  test.each([
    ['shapes', SHAPE, 'warning', '4 shapes'],
    ['icons', '{{icon "coin" style="height: 9mm"}}', 'error', '4 pictures or icons'],
    ['pictures', '<img src="rgb.png" style="flex: none; width: 8mm">', 'error', '4 pictures or icons'],
  ])('%s', async (_, pip, severity, message) => {
    expect((await strip(pip)).problems).toMatchObject([
      { code: 'art-hidden', severity, file: 'rows.yaml', line: 2, message: expect.stringContaining(message) },
    ]);
  });

  test('also where they only run off the piece', async () => {
    expect((await strip(SHAPE, 'style="display: flex; gap: 1mm"')).found).toEqual(['art-hidden rows.yaml:2']);
  });

  test('but not decoration', async () => {
    expect((await strip(SHAPE, 'data-decor style="display: flex; overflow: hidden"')).found).toEqual([]);
  });
});
