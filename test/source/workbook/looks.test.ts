import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { Problems } from '../../../src/diagnostics/problems.ts';
import { list } from '../../../src/index.ts';
import { workbookGrid } from '../../../src/source/workbook/read.ts';
import { folderWith } from '../../support/folder.ts';
import { dataOf } from '../reading.ts';
import { odsOf, type Run, type TestCell, xlsxOf } from './writing.ts';

describe.each([
  ['cards.xlsx', xlsxOf],
  ['cards.ods', odsOf],
])('%s', (file, write) => {
  async function read(rows: TestCell[][], more = {}) {
    const { rows: found, diagnostics } = await dataOf(file, write({ rows, ...more }));
    const said = diagnostics.filter(({ severity }) => severity !== 'note');
    return { rows: found, diagnostics: said, codes: said.map(({ code }) => code) };
  }

  async function cardsOf(rows: TestCell[][], fields?: string) {
    const game = `format: 1\nname: T\ncomponents:\n  cards:\n    items: ${file}\n    ${fields ? `fields: ${fields}` : ''}\n`;
    const folder = folderWith({ [file]: write({ rows }), 'game.yaml': game });
    const { components, diagnostics } = await list(fields === undefined ? join(folder, file) : folder);
    expect(diagnostics.filter(({ severity }) => severity !== 'note')).toEqual([]);
    return components.cards;
  }

  describe('merged cells', () => {
    test('stand in each row that they reach, over whatever they cover', async () => {
      const cards = await cardsOf([
        ['Name', 'Type', 'Qty'],
        ['Ogre', { value: 'Monster', down: 3 }, { value: 4, down: 2 }],
        ['Imp', 'left over', null],
        ['Bat', null, 1],
        ['Elf', null, 2],
      ]);
      expect(cards.map(({ type, copies }) => [type, copies])).toEqual([
        ['Monster', 4],
        ['Monster', 4],
        ['Monster', 1],
        [null, 2],
      ]);
    });

    test('make no rows or columns by themselves, however far they reach', async () => {
      const { rows, codes } = await read([
        ['Name', 'Type'],
        [
          { value: 'Ogre', down: 2 },
          { value: 'Monster', down: 1_000_000, across: 16_000 },
        ],
        [],
        ['Imp'],
      ]);
      expect({ rows, codes }).toEqual({
        rows: [
          { name: 'Ogre', type: 'Monster' },
          { name: 'Imp', type: 'Monster' },
        ],
        codes: [],
      });
    });

    test.each([
      [
        'across two fields',
        [
          ['Name', 'Attack', 'Guard'],
          ['A', { value: 2, across: 2 }],
        ],
        { attack: 2, guard: 2 },
      ],
      [
        'as a title',
        [[{ value: 'My deck', across: 3, down: 2 }], [], ['Name', 'Cost', 'Text'], ['A', 1, 'x']],
        { cost: 1, text: 'x' },
      ],
      [
        'as one wide column',
        [
          ['Name', { value: 'Text', across: 2 }, null, 'Cost'],
          ['A', { value: 'x', across: 2 }, null, 1],
        ],
        { text: 'x', cost: 1 },
      ],
      [
        'over a value at its right',
        [
          ['Name', { value: 'Text', across: 2 }],
          ['A', null, 'x'],
        ],
        { text: 'x' },
      ],
      [
        'over several values',
        [
          ['Name', { value: 'Tags', across: 3 }],
          ['A', 'x', 'y'],
        ],
        { tags: ['x', 'y'] },
      ],
      [
        'as a tall header',
        [
          [
            { value: 'Name', down: 2 },
            { value: 'Cost', down: 2 },
          ],
          [],
          ['A', 1],
        ],
        { cost: 1 },
      ],
      [
        'over a second tier',
        [
          [
            { value: 'Name', down: 2 },
            { value: 'Stats', across: 2 },
          ],
          [null, 'Attack', 'Guard'],
          ['A', 1, 2],
        ],
        { attack: 1, guard: 2 },
      ],
      [
        'over a tier that repeats',
        [
          ['Name', { value: 'Front', across: 2 }, null, { value: 'Back', across: 2 }],
          [null, 'Text', 'Cost', 'Text', 'Cost'],
          ['A', 'x', 1, 'y', 2],
        ],
        { front: { text: 'x', cost: 1 }, back: { text: 'y', cost: 2 } },
      ],
    ])('%s', async (_, cells, fields) => {
      const { rows, codes } = await read(cells);
      expect({ rows, codes }).toEqual({ rows: [{ name: 'A', ...fields }], codes: [] });
    });

    test('across the table are a heading, which is named', async () => {
      expect(await read([['Name', 'Qty', 'Text'], [{ value: 'Monsters', across: 3 }], ['Ogre', 1, 'x']])).toMatchObject(
        {
          rows: [{ name: 'Ogre' }],
          diagnostics: [{ code: 'sheet-heading', line: 2, message: expect.stringContaining('Monsters') }],
        },
      );
    });
  });

  test.each([
    [1 / 3, '0%', '33%'],
    [10 / 3, '0.0', '3.3'],
    [1.5, '0.00', '1.50'],
    [12_000, '#,##0', '12,000'],
    [5, '"$"#,##0', '$5'],
    [5, '#,##0.00 [$€-407]', '5.00 €'],
    [0.5, '# ?/?', '1/2'],
    [3, '0" days"', '3 days'],
    [2, '+0;-0;0', '+2'],
    [0, '0;-0;;@', ''],
  ])('%d in the format %s is the text %j in a lone file or a text field', async (value, code, shown) => {
    const rows = [
      ['Name', 'Odds'],
      ['A', { value, format: [code, shown] }],
    ] as TestCell[][];
    for (const fields of [undefined, '{ odds: text }']) expect((await cardsOf(rows, fields))[0].odds).toBe(shown);
    expect((await cardsOf(rows, '{ odds: number }'))[0].odds).toBeCloseTo(value, 12);
    expect((await cardsOf(rows, ''))[0].odds).toEqual(/^\+|%/.test(shown) ? shown : expect.closeTo(value, 12));
  });

  test('decimal commas that are stored as text get a warning, unless the field is declared', async () => {
    const rows = [
      ['Name', 'Weight'],
      ['A', '1,5'],
      ['B', 2],
    ];
    const { diagnostics } = await list(join(folderWith({ [file]: write({ rows }) }), file));
    expect(diagnostics).toMatchObject([{ code: 'number-unsure', severity: 'warning', line: 2, column: 2 }]);
    expect((await cardsOf(rows, '{ weight: number }'))[0].weight).toBe(1.5);
  });

  test('a quantity counts whatever its format', async () => {
    const rows = [
      ['Name', 'Qty'],
      ['A', { value: 3, format: ['0"x"', '3x'] }],
      ['B', { value: 0, format: ['0;;', ''] }],
    ];
    expect((await cardsOf(rows as TestCell[][])).map(({ copies }) => copies)).toEqual([3, 0]);
  });

  test('a fraction that its format hides is named', async () => {
    const rows = [
      ['Name', 'Qty'],
      ['A', { value: 2.4, format: ['0', '2'] }],
    ] as TestCell[][];
    const { diagnostics } = await list(join(folderWith({ [file]: write({ rows }) }), file));
    expect(diagnostics).toMatchObject([{ message: expect.stringContaining('2.4, shown as `2`') }]);
  });

  test('hidden rows are read and named, and hidden columns are marked', async () => {
    const rows = [['Name', 'Notes'], ...[...'ABCDE'].map((name) => [name, 'x'])];
    const found = await read(rows, { hiddenRows: [2, 4, 5] });
    expect(found.rows).toHaveLength(5);
    expect(found.diagnostics).toMatchObject([
      { code: 'sheet-rows-hidden', line: 2, message: expect.stringContaining('2 and 4–5') },
    ]);
    const at = { file, line: 1, column: 1 };
    expect([...workbookGrid(write({ rows, hiddenColumns: [2] }), { file, at }, new Problems()).hiddenColumns]).toEqual([
      2,
    ]);
  });

  describe('rich text', () => {
    test.each<[Run[], string]>([
      [['Deal ', ['3', 's'], ' 2 ', ['damage', 'b']], 'Deal 2 **damage**'],
      [['Draw ', ['two', 's'], '.'], 'Draw.'],
      [['One\n', ['Two', 's'], '\nThree'], 'One\nThree'],
      [[['Fly: ', 'b'], 'go ', ['far ', 'i'], 'away'], '**Fly:** go *far* away'],
      [
        [
          ['All ', 'b'],
          ['bold', 'bi'],
        ],
        'All *bold*',
      ],
      [
        [
          ['All ', 'b'],
          ['bold', 'b'],
        ],
        'All bold',
      ],
      [[['Gain', 'b'], ' 2*3 and **more**'], '**Gain** 2\\*3 and **more**'],
      [[['**Twice**', 'b'], ' over'], '**Twice** over'],
      [[['Rest*', 'b'], ' now'], '**Rest\\*** now'],
      [["'+1 ", ['coin', 'b']], '+1 **coin**'],
    ])('%j is %j', async (runs, text) => {
      expect(
        (
          await cardsOf([
            ['Name', 'Text'],
            ['A', { runs }],
          ])
        )[0].text,
      ).toBe(text);
    });

    test('leaves headers, names, ids, choices and numbers as they are', async () => {
      const half = (first, second) => ({ runs: [[first, 'b'], second] as Run[] });
      const rows = [
        [half('Ti', 'tle'), 'id', 'Rank', 'Cost', 'Text'],
        [half('Big', ' Ogre'), half('og', 're'), half('bo', 'ss'), half('1', '2'), { value: 'Smash', font: 'b' }],
      ];
      expect(await cardsOf(rows, '{ title: text, rank: { enum: [boss] }, cost: integer, text: text }')).toMatchObject([
        { name: 'Big Ogre', title: 'Big Ogre', id: 'ogre', rank: 'boss', cost: 12, text: 'Smash' },
      ]);
    });

    test('struck rows and cells are left out, each by name', async () => {
      const struck = (value) => ({ value, font: 's' });
      expect(
        await read([
          ['Name', 'Type', 'Cost'],
          [struck('Ogre'), { value: 'Monster', down: 2 }, struck(1)],
          ['Imp', null, struck(2)],
        ]),
      ).toMatchObject({
        rows: [{ name: 'Imp', type: 'Monster', cost: null }],
        diagnostics: [
          { code: 'sheet-struck', line: 2, message: expect.stringContaining('`Ogre`') },
          { code: 'sheet-struck', line: 3, message: expect.stringContaining('C3') },
        ],
      });
    });
  });

  const day = (code: string, shown: string, date = '2026-02-06'): TestCell => ({ date, format: [code, shown] });
  test.each<[string, TestCell[], string[]]>([
    ['Last edited', [day('d-mmm', '6-Feb')], []],
    ['Seen', [day('dd.mm.yyyy', '06.02.2026'), 'never'], []],
    ['Seen', [day('mm/dd/yy', '02/06/26'), day('mm/dd/yy', '02/27/26', '2026-02-27')], []],
    ['Roll', [day('mm/dd/yy', '02/06/26')], ['warning']],
    ['Roll', [day('d-mmm', '6-Feb')], ['error']],
    ['Play time', [day('d-mmm', '6-Feb')], ['error']],
    ['Roll', [day('yyyy-mm-dd', '2026-02-06'), '13-20'], ['error']],
    ['Roll', [day('yyyy-mm-dd', '2026-02-06'), 1], ['error']],
  ])('dates under %s, as in %j, get %j', async (header, cells, severities) => {
    const { rows, diagnostics } = await read([
      ['Name', header],
      ...cells.map((cell, index) => [`Card ${index}`, cell]),
    ]);
    expect(diagnostics).toMatchObject(
      severities.map((severity) => ({ code: 'cell-date', severity, line: 2, column: 2 })),
    );
    expect(Object.values(rows[0])[1]).toBe(cells[0].format[1]);
  });

  test.each([
    ['Added', 'never', ['cell-date']],
    ['Roll', '13-20', ['cell-date']],
    ['Price', 5, []],
  ])('a count of days under %s, above %j, gets %j', async (header, other, codes) => {
    expect(
      (
        await read([
          ['Name', header],
          ['A', 46_059],
          ['B', other],
        ])
      ).codes,
    ).toEqual(codes);
  });
});
