import { describe, expect, test } from 'vitest';
import { Problems } from '../../src/diagnostics/problems.ts';
import { renderLooseFace } from '../../src/face/pieces.ts';
import { clearanceOf, trimOf } from '../../src/face/trim.ts';
import { card, MM, png, render, runsOf, stampsOf, textOf } from './render.ts';

const [RED, BLUE, WHITE, BLACK] = ['#ff0000', '#0000ff', '#ffffff', '#000000'];
const files = {
  'red.png': png(900, 900),
  'blue.svg': '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 9 9"><path d="M0 0H9V9H0z" fill="blue"/></svg>',
};

describe('bleed', () => {
  test.each([
    'red',
    'linear-gradient(red, red)',
    'repeating-conic-gradient(from 5deg at 50% 45%, red 0 5deg, red 5deg 10deg)',
    'url(red.png) center / cover',
    'red; border-radius: 5mm; overflow: hidden',
  ])('is filled by the root’s background: %s', async (background) => {
    const { colorAt } = await (await render(card('', `background: ${background}`), { files, bleed: 5000 })).printed();
    expect([colorAt(-4.7, -4.7), colorAt(30, 40), colorAt(68.2, 93.6), colorAt(-5.5, 40)]).toEqual([
      RED,
      RED,
      RED,
      WHITE,
    ]);
  });

  test('is filled by the root’s frame', async () => {
    const { colorAt } = await (await render(card('', 'background: red; border: 2mm solid black'))).printed();
    expect([colorAt(-3, 40), colorAt(1.5, 40), colorAt(2.5, 40)]).toEqual([BLACK, BLACK, RED]);
  });

  test.each([
    '<div data-bleed style="height: 20mm; background: red"></div>',
    '<div data-bleed style="height: 20mm; background: linear-gradient(red, red)"></div>',
    '<img data-bleed src="red.png" style="width: 100%; height: 20mm">',
    '<svg data-bleed viewBox="0 0 635 200"><rect width="635" height="200" fill="red"/></svg>',
  ])('is reached by data-bleed only where it touches the trim: %s', async (header) => {
    const { colorAt } = await (await render(`<div style="background: blue">${header}</div>`, { files })).printed();
    expect([colorAt(-3, -3), colorAt(66.2, 19), colorAt(30, 10), colorAt(30, 20.5), colorAt(-3, 20.5)]).toEqual([
      RED,
      RED,
      RED,
      BLUE,
      BLUE,
    ]);
  });

  test('moves nothing, and is not reached without the mark', async () => {
    const header = (mark: string) => `<div><p ${mark} style="padding: 5%; background: red">Word</p></div>`;
    const [plain, marked] = [await render(header('')), await render(header('data-bleed'), { bleed: 6000 })];
    expect(runsOf(marked.pieces[0].front.drawing)).toEqual(runsOf(plain.pieces[0].front.drawing));
    expect((await plain.printed()).colorAt(-1, 2)).toBe(WHITE);
  });
});

describe('pictures', () => {
  test.each(['svg', '.icon', 'img', '*'])(
    'an icon in inline SVG keeps its place, whatever size a rule gives `%s`',
    async (selector) => {
      const scene =
        '<svg viewBox="0 0 100 50" style="width: 50mm; height: 25mm">{{icon "coin" x=60 y=10 size=20 color="red"}}</svg>';
      const { pieces } = await render(
        `<style>div ${selector} { width: 50mm; height: 25mm }</style><div>${scene}</div>`,
      );
      let inside = [];
      JSON.stringify(pieces[0].front.drawing, (name, value) => {
        if (name === 'drawing' && inside.length === 0) inside = stampsOf(value.nodes);
        return value;
      });
      expect(inside).toEqual([{ x: 45, y: 7.5, width: 15, height: 15, color: RED }]);
    },
  );

  test.each([
    ['img', [20, 9, 9]],
    ['svg', [5, 9, 9]],
    ['.icon', [5, 20, 20]],
  ])('a rule for `%s` sizes only its own kind, of a picture and two icons', async (selector, heights) => {
    const content = '<img src="blue.svg" height="5pt">{{icon "coin"}}{{rich "{coin}"}}';
    const { pieces } = await render(`<style>${selector} { height: 20pt }</style>${card(content)}`, { files });
    expect(stampsOf(pieces[0].front.drawing.nodes).map(({ height }) => Math.round(height))).toEqual(heights);
  });

  test('a round one is cropped, and one from a field follows its row', async () => {
    const rows = [
      { id: 'a', name: 'Same', art: 'red.png' },
      { id: 'b', name: 'Same', art: 'blue.svg' },
    ];
    const { pieces, printed } = await render(card('{{image art style="width: 40mm; border-radius: 50%"}}'), {
      rows,
      files,
    });
    const [first, second] = [await printed(pieces[0].front.drawing), await printed(pieces[1].front.drawing)];
    expect([first.colorAt(25, 25), first.colorAt(7, 7), second.colorAt(25, 25)]).toEqual([RED, WHITE, BLUE]);
    expect(pieces[0].front.contentHash).not.toBe(pieces[1].front.contentHash);
  });

  test.each([
    '<img src="small.png" style="width: 1in">',
    '<p style="height: 1in; background: url(small.png) 0 0 / 1in"></p>',
  ])('too few pixels get a warning: %s', async (content) => {
    const { problems } = await render(card(`${content}<img src="red.png" style="width: 1in">`), {
      files: { ...files, 'small.png': png(100, 100) },
    });
    expect(problems).toMatchObject([
      { code: 'image-low-resolution', message: expect.stringContaining('`small.png` prints at 100 dpi') },
    ]);
  });

  test('as a whole face, one with bleed keeps it outside the trim, and one without is reflected into it', async () => {
    const edged = (width: number, height: number) => png(width, height, (x) => (x < 37 ? [0, 0, 255] : [255, 0, 0]));
    const { pieces, printed, found } = await render('', {
      component: { front: 'front.png', back: 'back.png' },
      files: { 'front.png': edged(825, 1125), 'back.png': edged(750, 1050) },
    });
    expect(found).toEqual([]);
    const [front, back] = [await printed(pieces[0].front.drawing), await printed(pieces[0].back.drawing)];
    expect([-2, 1, 4].map((x) => front.colorAt(x, 40))).toEqual([BLUE, RED, RED]);
    expect([-2, 1, 4, 66].map((x) => back.colorAt(x, 40))).toEqual([BLUE, BLUE, RED, RED]);
  });

  test('as a whole face, one of another shape gets a warning', async () => {
    const { problems } = await render('', { component: { front: 'red.png' }, files });
    expect(problems).toMatchObject([{ code: 'image-cropped', message: expect.stringContaining('29%') }]);
  });
});

describe('marks', () => {
  const rows = [{ name: 'Real' }, { name: 'Made up', provenance: 'stand-in' }];

  test('a stand-in is marked on its front, clear of the text, and its back is the same as any other', async () => {
    const footer =
      '<p style="position: absolute; left: 4mm; right: 4mm; bottom: 3mm; text-align: center">A footer across the whole card</p>';
    const { pieces, texts } = await render(card(footer), { rows, component: { back: 'card.hbs' } });
    expect(texts.map((text) => text.includes('stand-in'))).toEqual([false, true]);
    const [mark] = stampsOf(pieces[1].front.drawing.nodes);
    expect(mark.y + mark.height).toBeLessThan(runsOf(pieces[1].front.drawing)[0].y - 6);
    expect(pieces[1].back.drawing).toBe(pieces[0].back.drawing);
  });

  test.each(
    ['rectangle', 'rounded', 'round', 'hex'].flatMap((shape) => [
      [shape, '14x14mm'],
      [shape, '60x52mm'],
    ]),
  )('it is in the safe zone of a %s piece of %s', async (shape, size) => {
    const { pieces } = await render('<div></div>', { rows, component: { shape, size } });
    const [mark] = stampsOf(pieces[1].front.drawing.nodes);
    const trim = trimOf(pieces[1].component.size, pieces[1].component);
    expect(clearanceOf(mark, trim)).toBeGreaterThan(trim.safeMargin - 0.01);
  });
});

test('low ink drops fills, darkens light text, and heeds the template', async () => {
  const template = `<style>.low-ink i { display: none } p { height: 10mm }</style>${card('Word <i>extra</i><p data-ink="keep" style="background: red; opacity: 0.6"></p><p data-ink="drop">gone</p>', 'background: navy; color: white')}`;
  const page = await (await render(template, { ink: 'low' })).printed();
  expect([page.text, page.colorAt(30, 60), page.colorAt(30, 14)]).toEqual(['Word', WHITE, '#ff6666']);
  expect(page.pixels.data.some((value, index) => index % 4 === 0 && value < 100)).toBe(true);
});

test('a face’s hash follows its design, not the print options, the version or the template’s spacing', async () => {
  const hash = async (css: string, version: string, options = {}) => {
    const template = `<style>${css} .low-ink { color: red }</style>${card('{{name}} {{game.version}}')}`;
    return (await render(template, { game: { version }, ...options })).pieces[0].front.contentHash;
  };
  const first = await hash('', '1.0');
  expect([await hash('/* note */', '2.0'), await hash('', '1.0', { ink: 'low', bleed: 6000 })]).toEqual([first, first]);
  expect(await hash('div { color: blue }', '1.0')).not.toBe(first);
});

test('parts and the background are given for rulebooks', async () => {
  const { pieces } = await render(
    card('<p data-part="title" style="height: 10mm"></p>', 'background: linear-gradient(red, blue), #eee'),
  );
  expect(pieces[0].front).toMatchObject({
    background: '#eeeeee',
    parts: { title: { x: expect.closeTo(5 * MM, 1), height: expect.closeTo(10 * MM, 1) } },
  });
});

test('a loose face sees its texts and the game', async () => {
  const { game, assets } = await render('<div></div>', {
    files: { 'cover.hbs': '<div>{{game.name}}: {{title}}</div>' },
  });
  const problems = new Problems();
  const request = {
    source: { value: 'cover.hbs', span: game.span },
    size: { width: 100_000, height: 50_000 },
    texts: { title: 'Rules' },
  };
  const face = await renderLooseFace(game, assets, request, { bleed: 0, ink: 'full', cache: false }, problems);
  expect([textOf(face.drawing), problems.list]).toEqual(['Test: Rules', []]);
});
