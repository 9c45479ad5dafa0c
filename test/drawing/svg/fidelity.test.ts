import satori from 'satori';
import { describe, expect, test } from 'vitest';
import type { DrawNode } from '../../../src/drawing/drawing.ts';
import { assets, drawingFrom, pdfOf, pdfPixels, referencePixels, svgOf, svgPixels } from '../../support/painting.ts';
import { differenceOf, inkOf, readPdf } from '../../support/pdf.ts';
import { SAMPLES } from './samples.ts';

async function expectAllAlike(svg: string, reference = svg) {
  const drawing = drawingFrom(svg);
  const [expected, viaSvg, viaPdf] = await Promise.all([
    referencePixels(reference),
    svgPixels(drawing),
    pdfPixels(drawing),
  ]);
  expect(inkOf(expected)).toBeGreaterThan(0.01);
  expect(differenceOf(viaSvg, expected), 'as SVG').toBeLessThan(0.002);
  expect(differenceOf(viaPdf, expected), 'as PDF').toBeLessThan(0.002);
}

describe('an SVG looks the same after reading, as SVG and as PDF', () => {
  test.each(Object.keys(SAMPLES))('%s', (name) => expectAllAlike(svgOf(SAMPLES[name])));
});

const div = (style: object, children?: unknown) => ({
  type: 'div',
  props: { style: { display: 'flex', ...style }, children },
});
const BOX = { width: 80, height: 70, boxSizing: 'border-box' };
const CHILD = div({ width: 200, height: 40, flexShrink: 0, background: 'teal', color: 'white' }, 'Office');

const LAYOUTS: Record<string, object> = {
  words: div({ ...BOX, display: 'block', fontSize: 17 }, 'Waffle AVATAR (né) office'),
  'spaced letters': div({ ...BOX, letterSpacing: 3, fontSize: 20, textDecoration: 'underline' }, 'office'),
  'rounded overflow': div(
    { ...BOX, overflow: 'hidden', borderRadius: '30px 4px 20px 0', border: '6px solid #0008' },
    CHILD,
  ),
  'nested overflow': div(
    { ...BOX, overflow: 'hidden', borderRadius: 35 },
    div({ marginLeft: 20, overflow: 'hidden', border: '3px solid red', borderRadius: 9, flexShrink: 0 }, CHILD),
  ),
  'turned child': div(
    { ...BOX, overflow: 'hidden', borderRadius: 12, background: 'gold' },
    div({ transform: 'rotate(20deg)' }, CHILD),
  ),
  'turned overflow': div(
    { ...BOX, overflow: 'hidden', borderRadius: 12, background: 'gold', transform: 'rotate(-15deg)' },
    CHILD,
  ),
  borders: div({
    ...BOX,
    borderTop: '4px dashed red',
    borderLeft: '9px solid blue',
    borderBottom: '4px dotted black',
    borderRadius: 8,
  }),
  gradient: div({
    ...BOX,
    borderRadius: 9,
    backgroundImage: 'linear-gradient(30deg, red, transparent), radial-gradient(gold, navy)',
  }),
  'repeating gradient': div({
    ...BOX,
    backgroundImage: 'repeating-linear-gradient(45deg, red 0px, red 6px, blue 6px, blue 12px)',
  }),
  'tiled gradient': div({
    ...BOX,
    backgroundImage: 'radial-gradient(circle at 10px 10px, red, white)',
    backgroundSize: '20px 20px',
  }),
  'conic gradient': div({ ...BOX, backgroundImage: 'conic-gradient(red, blue, red)', borderRadius: 30 }),
  'translucent text': div({ ...BOX, opacity: 0.5, background: 'gold', fontSize: 30 }, 'Fade'),
  'stroked text': div({ ...BOX, fontSize: 50, color: 'gold', WebkitTextStroke: '2px black' }, 'Hi'),
  'gradient text': div(
    {
      ...BOX,
      fontSize: 60,
      backgroundImage: 'linear-gradient(red, blue)',
      backgroundClip: 'text',
      color: 'transparent',
    },
    'Hi',
  ),
  'hard shadows': div({
    ...BOX,
    borderRadius: 12,
    background: 'gold',
    boxShadow: '5px 5px 0 3px #0008, inset 0 0 0 5px red',
  }),
  'soft shadows': div({ ...BOX, borderRadius: 12, boxShadow: '3px 4px 6px #0006, inset 2px 2px 6px red' }),
  'text shadow': div({ ...BOX, fontSize: 34, textShadow: '2px 2px 0 red' }, 'Go on'),
  filter: div({ ...BOX, background: 'red', filter: 'grayscale(1)', fontSize: 30, color: 'white' }, 'Grey'),
  'clip and mask': div({
    ...BOX,
    background: 'red',
    clipPath: 'polygon(0 0, 100% 0, 50% 100%)',
    maskImage: 'linear-gradient(black, transparent)',
  }),
};

function laidOut(name: string, embedFont: boolean) {
  const fonts = [{ name: 'Text', data: assets.fonts.pick({ family: 'Source Sans 3' }).bytes }];
  return satori(div({ padding: 20 }, LAYOUTS[name]), {
    width: 120,
    height: 120,
    fonts,
    embedFont,
    pointScaleFactor: 0,
  });
}

describe('satori’s text mode looks like its own outlines', () => {
  test.each(Object.keys(LAYOUTS))('%s', async (name) =>
    expectAllAlike(await laidOut(name, false), await laidOut(name, true)),
  );

  const uses = (nodes: readonly DrawNode[], effect: 'mask' | 'filter'): boolean =>
    nodes.some((node) => node.kind === 'group' && (node[effect] !== undefined || uses(node.children, effect)));

  test.each(['rounded overflow', 'nested overflow', 'turned child', 'turned overflow', 'hard shadows'])(
    '%s needs no mask and no pixels',
    async (name) => {
      const { nodes } = drawingFrom(await laidOut(name, false));
      expect([uses(nodes, 'mask'), uses(nodes, 'filter')]).toEqual([false, false]);
    },
  );

  test.each([
    ['words', 'Waffle AVATAR (né) office'],
    ['stroked text', 'Hi'],
    ['gradient text', 'Hi'],
    ['text shadow', 'Go on'],
    ['filter', 'Grey'],
  ])('%s can be selected, once', async (name, words) => {
    expect((await readPdf(await pdfOf(drawingFrom(await laidOut(name, false))))).text).toBe(words);
  });
});
