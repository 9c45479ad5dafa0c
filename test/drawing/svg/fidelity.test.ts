import satori from 'satori';
import { describe, expect, test } from 'vitest';
import type { DrawNode } from '../../../src/drawing/drawing.ts';
import { drawingFrom, pdfOf, pdfPixels, referencePixels, svgOf, svgPixels } from '../../support/painting.ts';
import { differenceOf, inkOf, readPdf } from '../../support/pdf.ts';
import { SAMPLES } from './samples.ts';

async function expectAllAlike(svg: string) {
  const drawing = drawingFrom(svg);
  const [expected, viaSvg, viaPdf] = await Promise.all([referencePixels(svg), svgPixels(drawing), pdfPixels(drawing)]);
  expect(inkOf(expected)).toBeGreaterThan(0.01);
  expect(differenceOf(viaSvg, expected), 'as SVG').toBeLessThan(0.002);
  expect(differenceOf(viaPdf, expected), 'as PDF').toBeLessThan(0.002);
}

describe('an SVG looks the same after reading, as SVG and as PDF', () => {
  test.each(Object.keys(SAMPLES))('%s', (name) => expectAllAlike(svgOf(SAMPLES[name])));
});

const BOXES: Record<string, object> = {
  borders: {
    borderTop: '4px dashed red',
    borderLeft: '9px solid blue',
    borderBottom: '4px dotted black',
    borderRadius: 8,
  },
  gradient: {
    borderRadius: 9,
    backgroundImage: 'linear-gradient(30deg, red, transparent), radial-gradient(gold, navy)',
  },
  'repeating gradient': { backgroundImage: 'repeating-linear-gradient(45deg, red 0px, red 6px, blue 6px, blue 12px)' },
  'tiled gradient': {
    backgroundImage: 'radial-gradient(circle at 10px 10px, red, white)',
    backgroundSize: '20px 20px',
  },
  'conic gradient': { backgroundImage: 'conic-gradient(red, blue, red)', borderRadius: 30 },
  'hard shadows': { borderRadius: 12, background: 'gold', boxShadow: '5px 5px 0 3px #0008, inset 0 0 0 5px red' },
  'soft shadows': { borderRadius: 12, boxShadow: '3px 4px 6px #0006, inset 2px 2px 6px red' },
};

function painted(name: string) {
  const box = { type: 'div', props: { style: { width: 80, height: 70, boxSizing: 'border-box', ...BOXES[name] } } };
  const page = { type: 'div', props: { style: { display: 'flex', padding: 20 }, children: box } };
  return satori(page, { width: 120, height: 120, fonts: [], pointScaleFactor: 0 });
}

describe('a box that satori paints looks the same after reading', () => {
  test.each(Object.keys(BOXES))('%s', async (name) => expectAllAlike(await painted(name)));

  const uses = (nodes: readonly DrawNode[], effect: 'mask' | 'filter'): boolean =>
    nodes.some((node) => node.kind === 'group' && (node[effect] !== undefined || uses(node.children, effect)));

  test('hard shadows need no mask and no pixels', async () => {
    const { nodes } = drawingFrom(await painted('hard shadows'));
    expect([uses(nodes, 'mask'), uses(nodes, 'filter')]).toEqual([false, false]);
  });
});

test.each([
  ['an outline', 'stroke="red" paint-order="stroke"'],
  ['a gradient', 'fill="url(#g)"'],
  ['a shadow', 'filter="drop-shadow(2px 2px red)"'],
  ['a blur', 'filter="blur(1px)"'],
  ['no paint', 'fill="none"'],
])('text with %s can be selected, once', async (_, attributes) => {
  const gradient = '<linearGradient id="g"><stop stop-color="red"/><stop offset="1"/></linearGradient>';
  const drawing = drawingFrom(svgOf(`${gradient}<text y="50" ${attributes}>Go to the of<tspan>fice</tspan></text>`));
  expect((await readPdf(await pdfOf(drawing))).text).toBe('Go to the office');
});
