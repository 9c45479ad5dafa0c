import { readdirSync, readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { channelsOf } from '../../../src/drawing/color.ts';
import type { DrawNode } from '../../../src/drawing/drawing.ts';
import { boxOf, rectanglePath, translation } from '../../../src/drawing/geometry.ts';
import { drawingOf } from '../../../src/drawing/key.ts';
import { pdfOf, pdfPixels, pictureOf, svgPixels } from '../../support/painting.ts';
import { colorAt, readPdf } from '../../support/pdf.ts';

const FOLDER = new URL('../../fixtures/bitmaps/', import.meta.url);
const bytesOf = (name: string) => readFileSync(new URL(name, FOLDER));

function onGreen(name: string, x = 0) {
  const drawing = pictureOf(bytesOf(name));
  const ground: DrawNode = { kind: 'path', d: rectanglePath(boxOf(drawing)), fill: '#00ff00' };
  return drawingOf(drawing.width, drawing.height, [ground, { kind: 'stamp', drawing, transform: translation(x, 0) }]);
}

// Each picture has two colours, one above the other, beside a half that is white or clear.
test.each(readdirSync(FOLDER))('%s has the right colours as PDF and as PNG', async (name) => {
  const expected = [
    ...(name.includes('grey') ? ['#000000', '#555555'] : ['#ff0000', '#0000ff']),
    name.startsWith('clear') ? '#00ff00' : '#ffffff',
  ];
  // A viewer shows inks as they print, duller than a screen's colours.
  const tolerance = name.includes('cmyk') ? 140 : 8;
  for (const picture of [await pdfPixels(onGreen(name)), await svgPixels(onGreen(name))]) {
    const found = [colorAt(picture, 32, 16), colorAt(picture, 32, 48), colorAt(picture, 96, 32)].flatMap(channelsOf);
    const errors = expected.flatMap(channelsOf).map((channel, index) => Math.abs(channel - found[index]));
    expect(Math.max(...errors)).toBeLessThan(tolerance);
  }
});

test('a picture that many faces share is stored once', async () => {
  const faces = Array.from({ length: 10 }, (_, index) => onGreen(index % 2 ? 'baseline.jpg' : 'clear-rgba.png', index));
  const bytes = await pdfOf(...faces);
  expect((await readPdf(bytes)).stored.images).toBe(2);
});
