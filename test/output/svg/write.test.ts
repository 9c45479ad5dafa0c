import { expect, test } from 'vitest';
import { Problems } from '../../../src/diagnostics/problems.ts';
import { ellipsePath, rectanglePath } from '../../../src/drawing/geometry.ts';
import { drawingOf } from '../../../src/drawing/key.ts';
import { SharedDefs } from '../../../src/output/svg/defs.ts';
import { toSvg, toSvgAmong } from '../../../src/output/svg/write.ts';
import { textLine } from '../../../src/text/label.ts';
import { assets, drawingFrom, resvgPixels, svgOf } from '../../support/painting.ts';
import { colorAt } from '../../support/pdf.ts';

const word = (text: string) => drawingOf(60, 20, textLine(assets.fonts, text, { size: 12, y: 14 }).nodes);
const idsIn = (svg: string) => [...svg.matchAll(/ id="(.*?)"/g)].map((match) => match[1]);

test('text is outlines, and the label stays text', async () => {
  const svg = await toSvg(word('<b>'), assets, { label: '"><script>\u0000' });
  expect(svg).toContain('role="img" aria-label="&#34;&#62;&#60;script&#62; "');
  expect(svg).not.toMatch(/<text|<b>|<script/);
});

test('drawings in one page never share an id by accident, and share glyphs on purpose', async () => {
  const apart = [await toSvg(word('ab'), assets), await toSvg(word('ba'), assets)].flatMap(idsIn);
  expect(new Set(apart).size).toBe(4);
  const defs = new SharedDefs(assets.bitmaps);
  expect([word('ab'), word('ba')].flatMap((drawing) => idsIn(toSvgAmong(defs, drawing, assets)))).toEqual([]);
  const pieces: string[] = [];
  await defs.write((text) => pieces.push(text), { dpi: 96, lossless: 'png', lossy: 'all' }, new Problems());
  expect(idsIn(pieces.join(''))).toHaveLength(2);
});

test('bleed widens the view, and a clip cuts it', async () => {
  const drawing = drawingOf(20, 20, [
    { kind: 'path', d: rectanglePath({ x: -5, y: -5, width: 30, height: 30 }), fill: '#ff0000' },
  ]);
  const pixels = { width: 40, height: 40 };
  const bled = await resvgPixels(toSvg(drawing, assets, { bleed: 10, pixels }));
  expect([colorAt(bled, 3, 3), colorAt(bled, 7, 7)]).toEqual(['#ffffff', '#ff0000']);
  const cut = await resvgPixels(
    toSvg(drawing, assets, { clip: { d: ellipsePath({ x: 0, y: 0, width: 20, height: 20 }) }, pixels }),
  );
  expect([colorAt(cut, 2, 2), colorAt(cut, 20, 2)]).toEqual(['#ffffff', '#ff0000']);
});

test('translucent and clipped shapes far off the picture do not bring resvg down', async () => {
  const far =
    '<g opacity=".5" clip-path="url(#c)"><rect y="9000" width="50" height="50"/><rect y="9020" width="70" height="50"/></g>';
  const drawing = drawingFrom(
    svgOf(
      `<clipPath id="c"><circle cx="20" cy="9020" r="20"/></clipPath><rect width="120" height="120" fill="red"/>${far}`,
    ),
  );
  expect(colorAt(await resvgPixels(toSvg(drawing, assets)), 50, 50)).toBe('#ff0000');
});
