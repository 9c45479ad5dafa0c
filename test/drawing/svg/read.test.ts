import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { bundledIconNames, bundledIconSvg } from '../../../src/assets/icon-set.ts';
import { boundsOf } from '../../../src/drawing/bounds.ts';
import type { Drawing, TextNode } from '../../../src/drawing/drawing.ts';
import { lowInk } from '../../../src/drawing/low-ink.ts';
import { traitsOf } from '../../../src/drawing/traits.ts';
import { visitLeaves } from '../../../src/drawing/walk.ts';
import { toSvg } from '../../../src/output/svg/write.ts';
import { assets, drawingFrom, pdfOf, pdfPixels, svgOf, tryReading } from '../../support/painting.ts';
import { BROWSER_SAMPLES } from './browser-samples.ts';
import { SAMPLES } from './samples.ts';

function textsOf(drawing: Drawing) {
  const texts: TextNode[] = [];
  visitLeaves(drawing.nodes, (node) => node.kind === 'text' && texts.push(node));
  return texts;
}

test.each([
  ['width="2in" height="25.4mm"', 144, 72],
  ['viewBox="5 5 40 20"', 30, 15],
  ['width="100%" height="100%" viewBox="0 0 40 20"', 30, 15],
  ['height="30pt" viewBox="0,0,40,20"', 60, 30],
])('the size of <svg %s> in points', (attributes, width, height) => {
  const drawing = drawingFrom(`<svg ${attributes}/>`);
  expect([drawing.width, drawing.height]).toEqual([expect.closeTo(width), expect.closeTo(height)]);
});

test('what drawing programs add is passed over', async () => {
  const svg = `<?xml version="1.0"?><!-- saved -->
    <!DOCTYPE svg PUBLIC "-//W3C//DTD SVG 1.1//EN" "svg11.dtd" [ <!ENTITY ns_ai "urn:ai"> ]>
    <svg xmlns:i="&ns_ai;" viewBox="0 0 40 40" style="enable-background:new 0 0 40 40" xml:space="preserve">
      <sodipodi:namedview pagecolor="#fff"/><metadata><rdf:RDF><rect width="40" height="40"/></rdf:RDF></metadata>
      <style>@font-face{font-family:X;src:url(x.woff)} .st0{fill:#F00 icc-color(cmyk,0,1,1,0);stroke:null}</style>
      <switch><foreignObject requiredExtensions="&ns_ai;"/><g><title>A</title><rect class="st0" width="20" height="40"/></g></switch>
    </svg>`;
  const { drawing, diagnostics } = tryReading(svg);
  expect(diagnostics).toEqual([]);
  const { colorAt } = await pdfPixels(drawing);
  expect([colorAt(5, 5), colorAt(25, 5)]).toEqual(['#ff0000', '#ffffff']);
});

test('CSS transforms turn about their origin', () => {
  const style = 'transform:rotate(.25turn);transform-origin:center;transform-box:fill-box';
  const { nodes } = drawingFrom(svgOf(`<rect x="20" y="40" width="40" height="8" style="${style}"/>`));
  expect(boundsOf(nodes)).toEqual({ x: 27, y: 18, width: 6, height: 30 });
});

test('text follows its anchors, spans and positions', () => {
  const body = `<text x="60" y="20" style="font:10px serif" text-anchor="middle">  One
    <tspan font-weight="bold" dy="2">two</tspan> <tspan x="5 15" y="50" text-anchor="start" font-size="2em">a&amp;b</tspan></text>`;
  const [one, two, a, rest] = textsOf(drawingFrom(svgOf(body)));
  expect([one, two, a, rest]).toMatchObject([
    { text: 'One ', y: 20, size: 10 },
    { text: 'two', y: 22, x: expect.closeTo(one.x + one.width) },
    { text: 'a', x: 5, y: 50, size: 20 },
    { text: '&b', x: 15, y: 50 },
  ]);
  expect((one.x + two.x + two.width + 2) / 2).toBeCloseTo(60, 0);
  expect(two.font).not.toBe(one.font);
});

test('bundled icons are silhouettes within their box', () => {
  for (const name of bundledIconNames().filter((_, index) => index % 20 === 0)) {
    const icon = drawingFrom(bundledIconSvg(name));
    expect(traitsOf(icon).tinted, name).toBe(true);
    expect(boundsOf(icon.nodes).width, name).toBeLessThan(1.1 * icon.width);
  }
});

test('the key follows what the hooks give', () => {
  const [red, blue] = ['red', 'blue'].map((fill) => drawingFrom(svgOf(`<rect width="9" height="9" fill="${fill}"/>`)));
  const keyWith = (art: Drawing) =>
    drawingFrom(svgOf('<image href="art" width="9" height="9"/>'), { image: () => art }).key;
  expect(keyWith(red)).toBe(keyWith(red));
  expect(keyWith(red)).not.toBe(keyWith(blue));
});

describe('faults are errors at their line', () => {
  const square = (more: string) => `<rect width="9" height="9" ${more}/>`;
  const doubling = Array.from(
    { length: 25 },
    (_, n) => `<g id="g${n + 1}"><use href="#g${n}"/><use href="#g${n}"/></g>`,
  ).join('');
  const shadowed = `<filter id="f"><feDropShadow/></filter>${'<g filter="url(#f)">'.repeat(40)}${square('')}${'</g>'.repeat(40)}`;
  const gradient = '<linearGradient id="a" href="#a"/>';

  test.each([
    ['svg-invalid', 'a colour', square('fill="rde"')],
    ['svg-invalid', 'a length', '<circle r="5 furlongs"/>'],
    ['svg-invalid', 'a path', '<path d="M0 0L5"/>'],
    ['svg-invalid', 'a transform', square('transform="spin(3)"')],
    ['svg-invalid', 'a style sheet', '<style>.a{fill:red</style>'],
    ['svg-external', 'a picture in a file', '<image href="../secret.png" width="9" height="9"/>'],
    ['svg-external', 'a shape in a file', '<use href="other.svg#a"/>'],
    ['svg-external', 'a paint in a file', square('fill="url(other.svg#a)"')],
    [
      'svg-external',
      'a file inside an embedded picture',
      `<image href="data:image/svg+xml,${encodeURIComponent(svgOf('<image href="a.png"/>'))}"/>`,
    ],
    [
      'svg-unsupported',
      'a picture in a filter',
      `<filter id="f"><feImage href="a.png"/></filter>${square('filter="url(#f)"')}`,
    ],
    ['svg-unsupported', 'HTML', '<foreignObject><p>Hi</p></foreignObject>'],
    ['svg-unsupported', 'a BMP', '<image href="data:image/bmp;base64,R0lG"/>'],
    ['limit-exceeded', 'a shape that uses itself', '<g id="a"><use href="#a"/></g>'],
    ['limit-exceeded', 'a mask that masks itself', `<mask id="a" mask="url(#a)"/>${square('mask="url(#a)"')}`],
    [
      'limit-exceeded',
      'a pattern filled with itself',
      `<pattern id="a" width="1" height="1">${square('fill="url(#a)"')}</pattern>${square('fill="url(#a)"')}`,
    ],
    ['limit-exceeded', 'a gradient that extends itself', gradient + square('fill="url(#a)"')],
    ['limit-exceeded', 'shapes that double', `<defs>${square('id="g0"')}${doubling}</defs><use href="#g25"/>`],
    ['limit-exceeded', 'shadows that double', shadowed],
    ['limit-exceeded', 'a variable that names itself', square('style="--a:var(--a);fill:var(--a)"')],
    ['limit-exceeded', 'shadows of shadows', square(`filter="${'drop-shadow(1px 1px) '.repeat(40)}"`)],
    ['limit-exceeded', 'a book of turned letters', `<text rotate="9">${'a'.repeat(100_000)}</text>`],
    ['limit-exceeded', 'deep groups', '<g>'.repeat(100_000)],
  ])('%s for %s', (code, _, body) => {
    const { drawing, diagnostics } = tryReading(svgOf(`\n${body}`));
    expect(drawing).toBeUndefined();
    expect(diagnostics).toMatchObject([
      { code, severity: 'error', file: 'art.svg', line: 2, hint: expect.any(String) },
    ]);
  });

  test.each([
    ['', 'not an SVG'],
    ['<html></html>', 'not an SVG'],
    ['<svg><g><rect width="1', 'ends before `<g>` is closed'],
    ['<!DOCTYPE svg [<!ENTITY x SYSTEM "notes.txt">]><svg><text>&x;</text></svg>', 'entities'],
    ['<svg width="0" height="5"/>', 'no usable size'],
  ])('%j', (svg, message) => {
    expect(tryReading(svg).diagnostics).toMatchObject([
      { code: 'svg-invalid', message: expect.stringContaining(message) },
    ]);
  });

  test('a script or a missing reference is left out with a warning', async () => {
    const { drawing, diagnostics } = tryReading(
      svgOf(`<script>alert(1)</script>${square('onclick="alert(1)" clip-path="url(#no)"')}`),
    );
    expect(diagnostics.map(({ code, severity }) => `${severity} ${code}`)).toEqual(
      Array(2).fill('warning svg-ignored'),
    );
    expect(await toSvg(drawing, assets)).not.toContain('alert');
  });
});

test('any damage gives a located error, or a drawing that every writer accepts', async () => {
  const bodies = [SAMPLES, BROWSER_SAMPLES]
    .flatMap(Object.values)
    .flat()
    .filter((body) => !/base64|filter/.test(body));
  const junk = fc.oneof(
    fc.constantFrom(
      '0',
      '-1',
      '1e308',
      '1e-320',
      '1e29',
      'NaN',
      '50%',
      'none',
      'url(#a)',
      'url(',
      '#a',
      '__proto__',
      'constructor',
      '"',
      '<',
      '<g>',
      '&#0;',
    ),
    fc.string({ maxLength: 6 }),
  );
  const edits = fc.array(fc.tuple(fc.nat(), junk), { minLength: 1, maxLength: 4 });
  const property = fc.asyncProperty(
    fc.constantFrom(
      ...bodies,
      '<text x="1" y="9" font-size="9" letter-spacing="1">a <tspan dx="1 2">bc</tspan></text>',
    ),
    edits,
    fc.boolean(),
    async (body, changes, isLenient) => {
      const tokens = svgOf(body).split(/([\w.#%-]+)/);
      for (const [at, text] of changes) tokens[(2 * at + 1) % (tokens.length - 1)] = text;
      const { drawing, diagnostics } = tryReading(tokens.join(''), { isLenient });
      if (!drawing) {
        expect(diagnostics.some(({ severity, line }) => severity === 'error' && line > 0)).toBe(true);
        return;
      }
      expect((await toSvg(lowInk(drawing), assets)) + (await toSvg(drawing, assets))).not.toMatch(
        /NaN|Infinity|undefined/,
      );
      expect((await pdfOf(drawing)).length).toBeGreaterThan(0);
    },
  );
  await fc.assert(property, { numRuns: 4 * fc.readConfigureGlobal().numRuns });
});
