import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { fitOf } from '../../../src/pipeline/export/service.ts';
import { SERVICES } from '../../../src/pipeline/export/targets.ts';
import { parseDimensions, turned } from '../../../src/units/length.ts';
import { colorAt } from '../../support/pdf.ts';
import { exported, gameWith } from './support.ts';

const items = [{ name: 'a', front: '#ff0000' }];

test.each(SERVICES.filter(({ products }) => products))(
  'the manual lists what $name sells, either way up',
  (service) => {
    const manual = readFileSync(new URL('../../../docs/print-services.md', import.meta.url), 'utf8');
    const section = manual.split('\n## ').find((text) => text.startsWith(service.name));
    const lines = [...section.matchAll(/^\| (.+) \| (\d\S+) \| ?(\w*) \| (.+) × (.+) \|$/gm)];
    expect(lines.map(([, name]) => name)).toEqual(service.products.map(({ name }) => name));
    for (const [, , size, shape, width, height] of lines) {
      const scale = service.press ? 300 : 1;
      for (const way of [parseDimensions(size), turned(parseDimensions(size))]) {
        const { canvas } = fitOf({ size: way, shape: shape || 'rounded' }, service).product;
        expect([canvas.width, canvas.height]).toEqual([width, height].map((side) => expect.closeTo(side * scale, 0)));
      }
    }
  },
);

test.each([
  [
    'tgc',
    [
      [{ size: '63x88mm' }, [825, 1125], 'Euro Poker Deck'],
      [{ size: '3.5x1.75in' }, [600, 1125], 'Domino Deck'],
      [{ size: '2.2x2.5in', shape: 'hex', kind: 'tiles' }, [825, 750], 'Medium Hex Tile'],
      [{ size: '19mm', shape: 'round', kind: 'tokens' }, [300, 300], 'Medium Circle Chit'],
    ],
  ],
  [
    'mpc',
    [
      [{ size: '63x88mm' }, [816, 1110], 'Standard'],
      [{ size: 'poker' }, [822, 1122], 'Poker'],
    ],
  ],
])('%s gets exact canvases, with art to the edge', async (service, cases) => {
  const game = gameWith(Object.fromEntries(cases.map(([component], index) => [`c${index}`, { ...component, items }])));
  const result = await exported('png', game, { for: service });
  for (const [index, [, pixels, product]] of cases.entries()) {
    const png = result.png(`c${index}/a.png`);
    expect([png.width, png.height]).toEqual(pixels);
    expect([colorAt(png, 0, 0), colorAt(png, png.width - 1, png.height - 1)]).toEqual(['#ff0000', '#ff0000']);
    expect(result.read('quantities.csv').toString()).toContain(`c${index}/a.png,,${product}\r\n`);
  }
  expect(result.diagnostics).toEqual([]);
});

test('what a service does not sell is named with the nearest that it does, and keeps its size', async () => {
  const game = gameWith({
    euro: { size: '92x59mm', items },
    coins: { size: '22mm', shape: 'round', kind: 'tokens', items },
    close: { size: '44x63mm', items },
  });
  const { diagnostics, read } = await exported('pages', game, { for: 'tgc' });
  expect(diagnostics.map(({ code, message, hint }) => `${code}: ${message}; ${hint}`)).toEqual([
    expect.stringMatching(/^export-size: .*`euro`.*Bridge Deck.*`size: 88.9x57.15mm`/),
    expect.stringMatching(/^export-size: .*`coins`.*Medium Circle Chit/),
    expect.stringMatching(/^export-size: .*will cut `close`.*Mini Deck/),
  ]);
  const boxOf = (file: string, name: string) =>
    new RegExp(`/${name} \\[(.*?)\\]`).exec(read(file).toString('latin1'))[1].split(' ').map(Number);
  const near = (values: number[]) => values.map((value) => expect.closeTo(value, 1));
  expect(boxOf('euro.pdf', 'TrimBox')).toEqual(near([9, 9, 269.8, 176.2]));
  expect(boxOf('close.pdf', 'MediaBox')).toEqual([0, 0, 144, 198]);
  expect(boxOf('close.pdf', 'TrimBox')).toEqual(near([9.64, 9.71, 134.36, 188.29]));
});
