import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { build, check, evaluate } from '../../src/index.ts';
import { renderGame, runsOf } from '../face/render.ts';
import { xlsxOf } from '../source/workbook/writing.ts';
import { folderWith } from '../support/folder.ts';

const workbook = (value: number, code: string) =>
  xlsxOf({
    rows: [
      ['Name', 'Price'],
      ['Fox', { value, format: [code, ''] }],
    ],
  });

test.each([
  ['$5', 5, 'c.xlsx', workbook(5, '"$"0')],
  ['1.50', 1.5, 'c.xlsx', workbook(1.5, '0.00')],
  ['12,000', 12_000, 'c.xlsx', workbook(12_000, '#,##0')],
  ['3,000,000', 3_000_000, 'c.csv', 'Name,Price\nFox,"3,000,000"'],
  ['1.250', 1.25, 'c.csv', 'Name,Price\nFox,1.250'],
])('an undeclared %s prints so everywhere, and is %d in formulas', async (shown, value, file, content) => {
  const files = {
    'game.yaml': `
      components:
        own: { kind: cards, size: poker, items: ${file}, front: f.hbs }
        plain: { kind: cards, size: poker, items: ${file} }
      rulebooks: { rules: r.md }`,
    'f.hbs': '<div style="padding: 5mm"><p>{{price}}|{{rich price}}|{{rich "`= price`|`= price + 0`"}}</p></div>',
    'r.md': '# Rules\n\n::table[own]\n\nPay `= at(own, 1).price`.',
    [file]: content,
  };
  const { pieces, texts } = await renderGame(files);
  expect(texts[0]).toBe([shown, shown, shown, value].join('|'));
  expect(runsOf(pieces[1].front.drawing).map(({ text }) => text)).toContain(shown);
  const folder = folderWith(files);
  expect((await evaluate(folder, 'sum(own.price) * 2')).text).toBe(String(value * 2));
  await build(folder, { out: join(folder, 'kit') });
  expect(readFileSync(join(folder, 'kit/rules.html'), 'utf8').split('<body')[1].split(shown)).toHaveLength(3);
});

test('a book reports faulty markup in a value, and that of a row only at the row', async () => {
  const folder = folderWith({
    'game.yaml': `
      values: { tip: "Pay {coni}" }
      tables: { tips: { items: [{ name: A, text: "Take {gme}" }] } }
      components: { cards: { kind: cards, size: poker, items: [{ name: B }] } }
      rulebooks: { rules: r.md }`,
    'r.md': '# Rules\n\n`= tip`\n\n`= tips.text`',
  });
  const { diagnostics } = await check(folder, { dataOnly: true });
  expect(diagnostics.map(({ code, file }) => `${code} ${file}`)).toEqual([
    'icon-unknown game.yaml',
    'icon-unknown r.md',
  ]);
});
