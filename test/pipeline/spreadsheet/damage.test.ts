import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { importSheets, list } from '../../../src/index.ts';
import { writeCsv } from '../../../src/output/spreadsheet.ts';
import { type TestCell, xlsxOf } from '../../source/workbook/writing.ts';
import { folderWith } from '../../support/folder.ts';

/** Imports a sheet into a game of these rows. */
async function imported(rows: object[], [headers, ...cells]: TestCell[][], { asWorkbook = false, ...options } = {}) {
  const before = rows.map((row) => `- ${JSON.stringify(row)}\n`).join('');
  const folder = folderWith({
    'game.yaml': 'format: 1\nname: T\ncomponents: { cards: { items: cards.yaml } }\n',
    'cards.yaml': before,
    'sheet.csv': writeCsv({ name: '', headers, rows: cells }),
    'sheet.xlsx': xlsxOf({ rows: [headers, ...cells] }),
  });
  const sheet = join(folder, asWorkbook ? 'sheet.xlsx' : 'sheet.csv');
  const { ok, diagnostics } = await importSheets(folder, [sheet], { dataOnly: true, into: 'cards', ...options });
  const isSaved = readFileSync(join(folder, 'cards.yaml'), 'utf8') !== before;
  return { ok, diagnostics, isSaved, cards: async () => (await list(folder)).components.cards };
}

const changed = (was, now, options = {}) =>
  imported(
    [{ name: 'A', v: was }],
    [
      ['name', 'v'],
      ['A', now],
    ],
    options,
  );
const pairs = (table: [string | number, string][]) =>
  table.flatMap(([was, spellings]) => spellings.split(' | ').map((now) => [was, now]));

test.each(
  pairs([
    ['007', '7'],
    ['1.10', '1.1 | 1,1 | 01. Okt'],
    ['+1', '1'],
    ['1,000', '1000 | 1'],
    ['(2)', '-2'],
    ['1e3', '1000 | 1.00E+03'],
    ['1 1/2', '1.5'],
    ['50%', '0.5 | 0,5 | 50.00% | 50,00 %'],
    ['$5', '5 | $5.00'],
    ['1234567890123456789', '1.23457E+18 | 1,23E+18 | 1234567890123450000 | 1.23456789012346E+018'],
    [123456789012, '1.23457E+11'],
    [1 / 3, '0.333333333'],
    [1.125, '1125'],
    [1.5, '01. Mai'],
    ['2-6', '2/6/2026 | 06-Feb | 02. Jun | 02-juin | 02.июн | 2月6日 | 2026-02-06 | 02/06/26 | 46059 | 7-Mar'],
    ['1-40', 'Jan-40 | Jan 40 | 14611'],
    ['1/2', '02.01.2026 | 2-Jan | 46024'],
    ['1-2-3', '01/02/03 | 1/2/2003'],
    ['2024-03-04', '3/4/2024 | 04.03.2024 | 45355'],
    ['March1', '01-Mar'],
    ['3:1', '3:01 | 03:01:00 AM | 0.125694444 | 4:01'],
    ['10:30', '10:30:00'],
    ['true', 'TRUE | WAHR'],
    ['TRUE', 'VRAI'],
    ['=1+1', '2'],
    ['Łódź ★', '?ód? ?'],
  ]),
)('%j saved as %j is refused by its cell', async (was, now) => {
  const { diagnostics, isSaved } = await changed(was, now);
  expect(diagnostics).toMatchObject([
    { severity: 'error', line: 2, column: 2, message: expect.stringContaining(`\`${was}\``) },
  ]);
  expect(isSaved).toBe(false);
});

test.each(
  pairs([
    ['007', '008 | 8 | 07'],
    ['7', '007 | +7 | 7.0 | $7'],
    ['1.1', '1.10 | 1.2'],
    ['+1', '+2 | -1 | 2'],
    ['0.5', '50%'],
    ['50%', '60% | 0.6'],
    ['1000000', '1,000,000'],
    ['1234567890123456789', '1234567890123456788'],
    [1_000_000_001, '1000000000'],
    [1.5, '15'],
    ['2-6', '2-7 | 2/6 | 2–6 | 2 | 2-4-6 | 2 or more | 1d6 | 2 marks | 1 set | Deck 3'],
    ['2 decks', '2 Decks'],
    ['1-2-3', '3-2-1'],
    ['2024-03-04', '2024-04-03 | 2025-01-01'],
    ['3:1', '3:2 | 3:10'],
    ['1:30', '1:05'],
    ['true', 'FALSE'],
    ['Go!', 'Go?'],
  ]),
)('%j changed to %j is saved', async (was, now) => {
  const { diagnostics, cards } = await changed(was, now);
  expect(diagnostics).toEqual([]);
  expect(String((await cards())[0].v)).toBe(now);
});

test('a damaged cell is saved by force, and one stored as text is believed', async () => {
  expect(await changed('007', '7', { force: true })).toMatchObject({
    isSaved: true,
    diagnostics: [{ severity: 'warning' }],
  });
  expect(await changed('007', '7', { asWorkbook: true })).toMatchObject({ isSaved: true, diagnostics: [] });
  expect(await changed('007', 7, { asWorkbook: true })).toMatchObject({
    isSaved: false,
    diagnostics: [{ code: 'cell-damaged' }],
  });
});

test('a yes-or-no field takes the spreadsheet’s own word', async () => {
  expect(await changed(true, 'WAHR')).toMatchObject({ isSaved: false, diagnostics: [] });
  expect((await (await changed(true, 'FALSCH')).cards())[0].v).toBe(false);
});

describe('pruning', () => {
  test.each([
    ['an id', [{ id: '007' }, { id: 'b' }], [['id'], ['7'], ['b']]],
    [
      'an id, beside its name',
      [{ id: '007', name: 'Spy' }],
      [
        ['id', 'name'],
        ['7', 'Spy'],
      ],
    ],
    [
      'an id that is now another’s',
      [
        { id: '1.10', name: 'A' },
        { id: '1.1', name: 'B' },
      ],
      [
        ['id', 'name'],
        ['1.1', 'A'],
      ],
    ],
    ['a title', [{ title: '007' }, { title: 'B' }], [['title'], ['7'], ['B']]],
    ['a name', [{ name: '2-6' }, { name: 'B' }], [['name'], ['46059'], ['B']]],
    [
      'a list’s item',
      [{ name: 'A', v: ['x', '01'] }],
      [
        ['name', 'v.1', 'v.2'],
        ['A', 'x', '1'],
      ],
    ],
    [
      'a new row’s range',
      [{ name: 'A', v: '1-3' }],
      [
        ['name', 'v'],
        ['B', '04/06/26'],
      ],
    ],
  ])('stops at damage to %s', async (_, rows, sheet) => {
    const { diagnostics, isSaved } = await imported(rows, sheet, { prune: true });
    expect(diagnostics).toMatchObject([{ code: expect.stringMatching(/^cell-/), severity: 'error', line: 2 }]);
    expect(isSaved).toBe(false);
  });

  test.each(
    pairs([
      ['1234567890123456789', '1.23457E+18 | 1234567890123450000'],
      ['1-40', 'Jan-40 | 14611'],
      ['2-6', '02. Jun | 2/6/2026'],
      ['3:1', '03:01:00 | 0.125694444'],
      ['true', 'WAHR'],
      ['Łoś', '?o?'],
    ]),
  )('knows the name %j in %j', async (was, now) => {
    const { diagnostics } = await imported([{ name: 'B' }, { name: was }], [['name'], ['B'], [now]], { prune: true });
    expect(diagnostics).toMatchObject([{ severity: 'error', message: expect.stringContaining(`\`${was}\``) }]);
  });

  test('adds and removes rows whose ids really differ', async () => {
    const { cards } = await imported(
      [{ id: '007', name: 'A' }],
      [
        ['id', 'name'],
        ['8', 'B'],
      ],
      { prune: true },
    );
    expect(await cards()).toMatchObject([{ id: '8', name: 'B' }]);
  });
});

test('a workbook’s looks come in as each field would read them', async () => {
  const bold = { runs: [['Fly', 'b'], ' away'] };
  const third = { value: 0.25, format: ['0%', ''] };
  const { cards } = await imported(
    [{ name: 'Fly away', text: 'x', odds: 0.5, label: 'x' }],
    [
      ['name', 'text', 'odds', 'label'],
      [bold, bold, third, third],
    ] as TestCell[][],
    { asWorkbook: true },
  );
  expect(await cards()).toMatchObject([{ name: 'Fly away', text: '**Fly** away', odds: 0.25, label: '25%' }]);
});

test('the table in docs/editing.md holds', async () => {
  const page = readFileSync(new URL('../../../docs/editing.md', import.meta.url), 'utf8');
  const lines = page
    .split('### What a spreadsheet damages')[1]
    .split('\n## ')[0]
    .match(/^\| `.*/gm);
  expect(lines.length).toBeGreaterThan(5);
  for (const line of lines) {
    const [[was], refused, saved] = line
      .split('|')
      .slice(1, 4)
      .map((cell) => cell.split('`').filter((_, at) => at % 2));
    for (const now of [...refused, ...saved]) expect((await changed(was, now)).isSaved, now).toBe(saved.includes(now));
  }
});
