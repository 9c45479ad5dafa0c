import fc from 'fast-check';
import { expect, test } from 'vitest';
import { Flattener } from '../../src/drawing/flatten.ts';
import { boxOf, rectanglePath } from '../../src/drawing/geometry.ts';
import { drawingOf } from '../../src/drawing/key.ts';
import { drawingFrom, svgOf, svgPixels } from '../support/painting.ts';
import { differenceOf } from '../support/pdf.ts';

const flattener = new Flattener(() => true);
const isPicture = (node) => node.filter?.isFlattened;
const DEFS = `<linearGradient id="solid"><stop stop-color="gold"/><stop offset="1" stop-color="teal"/></linearGradient>
  <linearGradient id="fade"><stop stop-color="red"/><stop offset="1" stop-color="blue" stop-opacity="0"/></linearGradient>
  <filter id="blur"><feGaussianBlur stdDeviation="2"/></filter>
  <clipPath id="clip"><circle cx="50" cy="50" r="35"/></clipPath>
  <mask id="mask"><rect width="100" height="100" fill="url(#solid)"/></mask>`;
const GROUND = '<rect width="100" height="100" fill="#fed"/><rect width="100" height="40" fill="navy"/>';

/** How many pictures flattening takes, once it is seen to leave nothing translucent and to change no look. */
async function picturesFor(body: string) {
  const drawing = drawingFrom(svgOf(`<defs>${DEFS}</defs>${body}`));
  const nodes = flattener
    .flatten(drawing.nodes, boxOf(drawing))
    .flatMap((node) => (node.children.some(isPicture) ? node.children : node));
  expect(nodes.filter((node) => !isPicture(node) && !flattener.isOpaque(node))).toEqual([]);
  const onPaper = (box, children) => {
    const d = rectanglePath(box);
    return { kind: 'group', clip: { d }, children: [{ kind: 'path', d, fill: '#ffffff' }, ...children] };
  };
  const pixelsOf = (some) => svgPixels(drawingOf(drawing.width, drawing.height, [onPaper(boxOf(drawing), some)]));
  const shown = nodes.map((node) => (isPicture(node) ? onPaper(node.filter.region, node.children) : node));
  expect(differenceOf(await pixelsOf(drawing.nodes), await pixelsOf(shown), 16)).toBeLessThan(0.01);
  return nodes.filter(isPicture).length;
}

test.each([
  ['a tint on bare paper', '<circle cx="50" cy="50" r="30" fill="#f008"/>', 0],
  ['a tint across two colours', `${GROUND}<circle cx="50" cy="50" r="30" fill="#f008"/>`, 0],
  ['a translucent line', `${GROUND}<path d="M10 10 90 90" stroke="#0f08" stroke-width="12"/>`, 0],
  ['a fade', `${GROUND}<rect x="10" y="10" width="80" height="80" fill="url(#fade)"/>`, 0],
  [
    'a tint on a gradient',
    '<rect width="80" height="80" fill="url(#solid)"/><circle cx="60" cy="60" r="30" fill="#0008"/>',
    0,
  ],
  [
    'a faded group',
    `${GROUND}<g opacity=".5"><circle cx="40" cy="40" r="30" fill="red"/><circle cx="60" cy="60" r="30"/></g>`,
    0,
  ],
  [
    'a blur',
    `${GROUND}<circle cx="50" cy="50" r="20" filter="url(#blur)"/><circle cx="45" cy="45" r="20" fill="red"/>`,
    1,
  ],
  [
    'a small blur on a large one',
    `<rect width="100" height="100" fill="gold" filter="url(#blur)"/><circle cx="50" cy="50" r="9" filter="url(#blur)"/>`,
    2,
  ],
  ['a mask', `${GROUND}<circle cx="50" cy="50" r="30" mask="url(#mask)"/>`, 1],
  ['a blend', `${GROUND}<circle cx="50" cy="50" r="30" fill="red" style="mix-blend-mode: multiply"/>`, 1],
])('%s', async (_, body, pictures) => {
  expect(await picturesFor(body)).toBe(pictures);
});

test('any pile of shapes looks as it did', async () => {
  const place = fc.integer({ min: 0, max: 7 }).map((step) => 10 * step);
  const paint = fc.constantFrom('red', 'navy', '#0f08', '#0004', '#fffc', 'url(#solid)', 'url(#fade)');
  const more = fc.constantFrom(
    ...[
      '',
      '',
      '',
      'opacity=".5"',
      'clip-path="url(#clip)"',
      'filter="url(#blur)"',
      'transform="translate(20 0) scale(.5)"',
    ],
    ...['stroke="#00f8" stroke-width="8"', 'stroke="gold" stroke-width="8" opacity=".6"'],
  );
  const shape = fc
    .tuple(place, place, fc.constantFrom(15, 45, 100), paint, more)
    .map(
      ([x, y, side, fill, rest]) => `<rect x="${x}" y="${y}" width="${side}" height="${side}" fill="${fill}" ${rest}/>`,
    );
  const looksAlike = async (shapes: string[]) => void (await picturesFor(shapes.join('')));
  await fc.assert(fc.asyncProperty(fc.array(shape, { minLength: 2, maxLength: 7 }), looksAlike), {
    seed: Number(process.env.FUZZ_SEED ?? 1),
    numRuns: Number(process.env.FUZZ_RUNS ?? 20),
  });
});
