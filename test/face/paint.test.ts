import { describe, expect, test } from 'vitest';
import { visitLeaves } from '../../src/drawing/walk.ts';
import { inkOf } from '../support/pdf.ts';
import { card, render, runsOf } from './render.ts';

const PAPER = '#ffffff';
const files = {
  'frame.svg': `<svg xmlns="http://www.w3.org/2000/svg" width="90" height="90">
    <path fill-rule="evenodd" d="M0 0H90V90H0ZM25 25V65H65V25Z" fill="#000080"/></svg>`,
};
const component = { size: '60x50mm' };
const printed = async (template, options = {}) => (await render(template, { files, component, ...options })).printed();
const lettered = (attributes, svg = '') =>
  `<div><svg ${svg} viewBox="0 0 60 50" style="display: block"><text x="1" y="9" font-size="9" ${attributes}>Ogre</text></svg></div>`;
/** Whether anything is printed within a millimetre's walk from a point. */
const isInkedNear = ({ colorAt }, x, y, [across, down]) =>
  Array.from({ length: 21 }, (_, step) => (step - 10) / 10).some(
    (by) => colorAt(x + by * across, y + by * down) !== PAPER,
  );

describe('text in an inline SVG is found once, and prints in low ink', () => {
  test.each([
    ['hollow', lettered('fill="none" stroke="red" stroke-width="0.2"')],
    ['hollow and faint', lettered('fill="none" stroke="currentColor" stroke-opacity="0.8"')],
    ['with a halo', lettered('fill="white" stroke="red" paint-order="stroke"')],
    ['reflected into the bleed', lettered('', 'data-bleed')],
  ])('%s', async (_, template) => {
    for (const ink of ['full', 'low']) {
      const { text, pixels } = await printed(template, { ink, bleed: 3000 });
      expect(text.match(/Ogre/g)).toHaveLength(1);
      expect(inkOf(pixels)).toBeGreaterThan(0.001);
    }
  });
});

describe('a frame from a picture', () => {
  const framed = (repeat) => `<div style="border: 5mm solid; border-image: url(frame.svg) 30 ${repeat}">A</div>`;

  test.each(['stretch', 'round'])('becomes a line on each side in low ink: %s', async (repeat) => {
    const page = await printed(framed(repeat), { ink: 'low' });
    expect([isInkedNear(page, 30, 2.5, [0, 1]), isInkedNear(page, 57.5, 25, [1, 0])]).toEqual([true, true]);
    expect(page.colorAt(1, 1)).toBe(PAPER);
  });

  test('fills the bleed', async () => {
    const { colorAt } = await printed(framed('round'), { bleed: 3000 });
    expect([colorAt(-2, 22), colorAt(62, 52), colorAt(28, -2)]).toEqual(Array(3).fill('#000080'));
  });
});

describe('in low ink', () => {
  const square = (style, attributes = '') =>
    printed(card(`<p ${attributes} style="width: 40mm; height: 40mm; ${style}"></p>`), { ink: 'low' });

  test.each([
    'background: navy; clip-path: polygon(50% 0, 100% 50%, 50% 100%, 0 50%)',
    'background: linear-gradient(navy, red); clip-path: polygon(50% 0, 100% 50%, 50% 100%, 0 50%)',
    'background: linear-gradient(navy, red); border-radius: 50%; corner-shape: bevel',
  ])('the outline follows the shape that shows: %s', async (style) => {
    const page = await square(style);
    expect([isInkedNear(page, 15, 15, [1, 0]), page.colorAt(25, 25)]).toEqual([true, PAPER]);
  });

  test('a conic sweep goes, unless it is kept', async () => {
    const sweep = 'background: conic-gradient(red, gold, red)';
    expect(inkOf((await square(sweep)).pixels)).toBe(0);
    expect((await square(sweep, 'data-ink="keep"')).colorAt(20, 20)).not.toBe(PAPER);
  });

  test('an icon made with a mask stays solid', async () => {
    const { colorAt } = await square('width: 9mm; height: 9mm; background: navy; mask: url(frame.svg) 0 0 / contain');
    expect([colorAt(6, 9.5), colorAt(9.5, 9.5)]).toEqual(['#000080', PAPER]);
  });

  test.each(['style="color: transparent; text-shadow: 0 0 red"', 'data-ink="keep" style="text-shadow: 1mm 1mm red"'])(
    'a shadow stays with %s',
    async (attributes) => {
      const { pieces } = await render(card(`<p ${attributes}>Ogre</p>`), { ink: 'low' });
      expect(runsOf(pieces[0].front.drawing)).toHaveLength(2);
    },
  );
});

test.each([
  ['underline', 'mmm', 1],
  ['underline', 'mpmjm', 3],
  ['underline', 'm_m', 1],
  ['line-through', 'mpmjm', 1],
])('the %s of “%s” is in %i parts', async (line, words, count) => {
  const { pieces } = await render(card(words, `text-decoration: ${line}`));
  let parts = 0;
  visitLeaves(pieces[0].front.drawing.nodes, (node) => {
    parts += node.d?.match(/M/g).length ?? 0;
  });
  expect(parts).toBe(count);
});

test('bullets change with their depth', async () => {
  const { texts } = await render(card('<ul><li>a<ul><li>b<ul><li>c</li></ul></li></ul></li></ul><ul><li>d</li></ul>'));
  expect([...texts[0].match(/[•◦▪]/g)].sort()).toEqual([...'••◦▪'].sort());
});

describe('copied CSS', () => {
  const problemsWith = async (css) => (await render(`<style>${css}</style>${card('<p>A</p>')}`)).problems;

  test.each([
    ['P { color: red }', 'write `p`'],
    ['div > H1.a { color: red }', 'write `h1`'],
    ['body .card { color: red }', 'leave out `body`'],
    ['p { width: calc(100%-2mm) }', 'a space on each side'],
    ['p { background: linear-gradient(left, red, blue) }', '`to right`'],
    ['p { background: linear-gradient(to left right, red, blue) }', '`to right`'],
    ['p { background: radial-gradient(center, red, blue) }', 'after `at`'],
    ['p::after { content: linear-gradient(red, blue) "x" }', 'number of its values'],
    ['p { width: 10ch }', '`em`'],
    ['p { grid-template: "a b" 1fr / 1fr 1fr }', '`grid-template-areas`'],
  ])('`%s` gets a hint', async (css, hint) => {
    expect(await problemsWith(css)).toMatchObject([{ file: 'card.hbs', hint: expect.stringContaining(hint) }]);
  });

  test.each([
    'html, body { color: red }',
    'textPath, .Big, #Id, [title="A B"], tbody tr:nth-child(ODD) { color: red }',
    'div { grid-gap: 1mm; grid-row-gap: 1mm; grid-column-gap: 1mm }',
  ])('`%s` needs none', async (css) => {
    expect(await problemsWith(css)).toEqual([]);
  });
});
