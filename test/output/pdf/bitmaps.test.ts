import { readdirSync, readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { Problems } from '../../../src/diagnostics/problems.ts';
import { channelsOf } from '../../../src/drawing/color.ts';
import type { DrawNode } from '../../../src/drawing/drawing.ts';
import { boxOf, rectanglePath, translation } from '../../../src/drawing/geometry.ts';
import { drawingOf } from '../../../src/drawing/key.ts';
import { writePdf } from '../../../src/output/pdf/write.ts';
import { assets, pdfOf, pdfPixels, pictureOf, svgPixels } from '../../support/painting.ts';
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
  const tolerance = name.includes('cmyk') ? 125 : 8;
  for (const picture of [await pdfPixels(onGreen(name)), await svgPixels(onGreen(name))]) {
    const found = [colorAt(picture, 32, 16), colorAt(picture, 32, 48), colorAt(picture, 96, 32)].flatMap(channelsOf);
    const errors = expected.flatMap(channelsOf).map((channel, index) => Math.abs(channel - found[index]));
    expect(Math.max(...errors)).toBeLessThan(tolerance);
  }
});

test('a picture that many faces share is stored once, and a JPEG unchanged', async () => {
  const faces = Array.from({ length: 10 }, (_, index) => onGreen(index % 2 ? 'baseline.jpg' : 'clear-rgba.png', index));
  const bytes = await pdfOf(...faces);
  expect((await readPdf(bytes)).stored.images).toBe(2);
  expect(Buffer.from(bytes).includes(bytesOf('baseline.jpg'))).toBe(true);
});

test('a damaged picture is an error that names its file', async () => {
  const bitmap = () => ({
    id: 'a',
    file: 'art/cut.png',
    format: 'png' as const,
    width: 64,
    height: 32,
    bytes: bytesOf('clear-rgba.png').subarray(0, 60),
  });
  const page = {
    width: 9,
    height: 9,
    nodes: [{ kind: 'image' as const, bitmap: 'a', x: 0, y: 0, width: 9, height: 9 }],
  };
  const problems = new Problems();
  await writePdf({ title: '', pages: [page] }, { ...assets, bitmap }, problems);
  expect(problems.list).toMatchObject([{ code: 'image-unprintable', file: 'art/cut.png' }]);
});
