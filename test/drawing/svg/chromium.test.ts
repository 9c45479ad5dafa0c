import type { Browser, Page } from 'playwright-core';
import { PNG } from 'pngjs';
import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import type { Drawing } from '../../../src/drawing/drawing.ts';
import { boxOf } from '../../../src/drawing/geometry.ts';
import { drawingOf } from '../../../src/drawing/key.ts';
import { placePicture } from '../../../src/drawing/picture.ts';
import { render } from '../../face/render.ts';
import { BROWSER, launch } from '../../support/chromium.mjs';
import { assets, drawingFrom, pdfPixels, svgOf, svgPixels } from '../../support/painting.ts';
import { differenceOf, inkOf } from '../../support/pdf.ts';
import { BROWSER_SAMPLES } from './browser-samples.ts';

const FACES = [
  { family: 'Source Sans 3', weight: 400 },
  { family: 'Source Sans 3', weight: 700 },
  { family: 'Source Sans 3', weight: 400, italic: true },
  { family: 'DejaVu Sans', weight: 400 },
  { family: 'DejaVu Sans', weight: 700 },
  { family: 'Oswald', weight: 400 },
];

describe.skipIf(!BROWSER)('an SVG prints as Chromium shows it', () => {
  let browser: Browser;
  let page: Page;
  beforeAll(async () => {
    browser = await launch();
    page = await browser.newPage({ viewport: { width: 120, height: 120 }, deviceScaleFactor: 2 });
    await page.setContent(`<body style="margin:0;font-family:'Source Sans 3';text-rendering:geometricPrecision">`);
    const faces = FACES.map((style) => ({ ...style, data: assets.fonts.pick(style).bytes.toString('base64') }));
    await page.evaluate(async (all) => {
      for (const { family, weight, italic, data } of all) {
        const options = { weight: `${weight}`, style: italic ? 'italic' : 'normal' };
        document.fonts.add(await new FontFace(family, `url(data:font/ttf;base64,${data})`, options).load());
      }
    }, faces);
  });
  afterAll(() => browser?.close());

  async function expectAlike(drawing: Drawing, html: string, tolerance = 40) {
    await page.evaluate(async (content) => {
      document.body.innerHTML = content;
      await Promise.all([...document.images].map((image) => image.decode()));
    }, html);
    const expected = PNG.sync.read(await page.screenshot());
    const [viaSvg, viaPdf] = [await svgPixels(drawing), await pdfPixels(drawing)];
    expect(inkOf(expected)).toBeGreaterThan(0.005);
    expect(differenceOf(viaSvg, expected, tolerance), 'as PNG').toBeLessThan(0.002);
    expect(differenceOf(viaPdf, expected, tolerance), 'as PDF').toBeLessThan(0.002);
  }

  test.each(Object.keys(BROWSER_SAMPLES))('%s', (name) => {
    const [body, reference = body] = [BROWSER_SAMPLES[name]].flat();
    const drawing = drawingFrom(svgOf(body), { isLenient: true });
    return expectAlike(drawing, svgOf(reference), /mask|colours/.test(name) ? 6 : 70);
  });

  const CONTENT =
    '<rect x="-40" y="9" width="140" height="4" fill="gold"/><circle cx="15" cy="15" r="9" fill="teal"/><path d="M6 6H44V24" fill="none" stroke="red" stroke-width="4" vector-effect="non-scaling-stroke"/>';
  test.each([
    'viewBox="5 5 40 20"',
    'viewBox="5 5 40 20" preserveAspectRatio="none"',
    'viewBox="5 5 40 20" preserveAspectRatio="xMinYMin"',
    'viewBox="5 5 40 20" preserveAspectRatio="xMaxYMax meet" style="background:pink"',
    'viewBox="5 5 40 20" preserveAspectRatio="xMinYMid slice"',
    'viewBox="5 5 40 20" preserveAspectRatio="xMaxYMid slice" width="10" height="60"',
    'viewBox="5 5 40 20" preserveAspectRatio="none" width="10" height="60"',
    'viewBox="5 5 20 40" width="90" height="30"',
  ])('<svg %s> in a box of another shape', (attributes) => {
    const svg = `<svg xmlns="http://www.w3.org/2000/svg" ${attributes}>${CONTENT}</svg>`;
    const nodes = placePicture(drawingFrom(svg, { clip: true }), {
      ...boxOf({ width: 75, height: 60 }),
      x: 7.5,
      y: 15,
    });
    const style = 'position:absolute;left:10px;top:20px;width:100px;height:80px';
    return expectAlike(
      drawingOf(90, 90, nodes),
      `<img style="${style}" src="data:image/svg+xml,${encodeURIComponent(svg)}">`,
    );
  });

  const GLOW = '<circle cx="20" cy="20" r="15" fill="blue" style="mix-blend-mode:screen"/>';
  const RED = '<rect width="20" height="40" fill="red"/>';
  test.each([
    ['its picture', RED + GLOW],
    ['an isolated group', `${RED}<g style="isolation:isolate">${GLOW}</g>`],
    [
      'a clipped group',
      `${RED}<clipPath id="c"><rect width="40" height="30"/></clipPath><g clip-path="url(#c)">${GLOW}</g>`,
    ],
  ])('a blend mode stays inside %s', async (_, body) => {
    const svg = `<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 40 40">${body}</svg>`;
    const html = '<div style="background:lime;height:120px"><img src="a.svg" style="display:block;width:120px"></div>';
    const { pieces } = await render(html, { component: { size: '31.75x31.75mm' }, files: { 'a.svg': svg } });
    await expectAlike(pieces[0].front.drawing, html.replace('a.svg', `data:image/svg+xml;base64,${btoa(svg)}`), 70);
  });

  const BOX = 'position:absolute;left:10px;top:20px;width:100px;height:80px';
  test.each([
    ['<img src="a.svg" style="BOX">', 'none'],
    ['<img src="a.svg" style="BOX">', 'xMaxYMax'],
    ['<img src="a.svg" style="BOX">', 'xMinYMin slice'],
    ['<img src="a.svg" style="BOX;object-fit:fill">', 'xMidYMid'],
    ['<img src="a.svg" style="BOX;width:60px;height:30px;left:30px">', 'xMidYMid'],
    ['<img src="a.svg" style="BOX;object-fit:cover">', 'none'],
    ['<img src="a.svg" style="BOX;object-fit:cover">', 'xMinYMin'],
    ['<div style="BOX;background:url(a.svg) 0 0/contain no-repeat"></div>', 'none'],
    ['<div style="BOX;background:url(a.svg) 0 0/100% 100%"></div>', 'xMidYMax'],
    ['<div style="BOX;background:url(a.svg) 0 0/50px 40px"></div>', 'none'],
    ['<div style="BOX;background:url(a.svg) 0 0/50px 40px"></div>', 'xMaxYMid slice'],
    ...['none', 'xMidYMid', 'xMinYMax meet', 'xMaxYMin slice'].map((aspect) => [
      '<svg ROOT style="BOX">CONTENT</svg>',
      aspect,
    ]),
    ['<svg ROOT style="BOX;overflow:visible">CONTENT</svg>', 'xMinYMin'],
  ])('on a face, %s with %s', async (markup, aspect) => {
    const root = `viewBox="5 5 40 20" preserveAspectRatio="${aspect}"`;
    const svg = `<svg xmlns="http://www.w3.org/2000/svg" ${root}>${CONTENT}</svg>`;
    const html = markup.replace('BOX', BOX).replace('ROOT', root).replace('CONTENT', CONTENT);
    const { pieces, problems } = await render(`<div>${html}</div>`, {
      component: { size: '31.75x31.75mm' },
      files: { 'a.svg': svg },
    });
    expect(problems).toEqual([]);
    const address = `data:image/svg+xml;base64,${btoa(svg)}`;
    await expectAlike(pieces[0].front.drawing, `<img hidden src="${address}">${html.replace('a.svg', address)}`);
  });
});
