import fc from 'fast-check';
import iconv from 'iconv-lite';
import { describe, expect, test } from 'vitest';
import { excerptAt } from '../../src/source/excerpt.ts';
import { dataOf } from './reading.ts';

const CLEAN = 'name,card_cost,text\nCafé,1.5,"Pay 2 €, then “rest”"\n007,0,"One\nTwo"\nNo,-2,\n';
const ROWS = [
  { name: 'Café', card_cost: 1.5, text: 'Pay 2 €, then “rest”' },
  { name: '007', card_cost: 0, text: 'One\nTwo' },
  { name: 'No', card_cost: -2, text: null },
];
const SEMICOLONS = 'name;card_cost;text\nCafé;1,5;Pay 2 €, then “rest”\n007;0;"One\nTwo"\nNo;-2;\n';

describe('sheets as people save them', () => {
  test.each(
    Object.entries({
      clean: CLEAN,
      'semicolons and decimal commas': SEMICOLONS,
      tabs: SEMICOLONS.replaceAll(';', '\t'),
      'a sep= line': `sep=|\r\n${SEMICOLONS.replaceAll(';', '|')}`,
      'a byte-order mark': `\uFEFF${CLEAN}`,
      'UTF-16': iconv.encode(CLEAN, 'utf-16le', { addBOM: true }),
      'big-endian UTF-16': iconv.encode(CLEAN, 'utf-16be', { addBOM: true }),
      'Windows line ends': CLEAN.replaceAll('\n', '\r\n'),
      'old Mac line ends': CLEAN.replaceAll('\n', '\r'),
      'no last line end': CLEAN.trimEnd(),
      'empty rows': `${CLEAN.replace('\nNo', '\n,,\n\nNo')} , ,\n\n`,
      'empty columns': ',name,,card_cost,text,\n,Café,,1.5,"Pay 2 €, then “rest”",\n,007,,0,"One\nTwo",\n,No,,-2,,\n',
      'a short row': CLEAN.replace('-2,', '-2'),
      'header case and spacing': CLEAN.replace('name,card_cost,text', ' NAME , Card  Cost ,"Text"'),
      'padded cells': CLEAN.replace('Café,1.5,', ' Café , 1.5 , '),
    }).map(([variant, content]) => ({ variant, content })),
  )('$variant', async ({ content }) => {
    const { rows, diagnostics } = await dataOf('cards.csv', content);
    expect({ rows, diagnostics }).toEqual({ rows: ROWS, diagnostics: [] });
  });

  test.each([
    ['a title', `My deck\n${CLEAN}`, [1]],
    ['a padded title and blank rows', `\n,,\nMy deck,,\nVersion:,3,\n,,\n${CLEAN}`, [3, 4]],
    ['a title with a comma, above semicolons', `Deck, second draft\n${SEMICOLONS}`, [1]],
    ['export details', `# Exported: today\nTitle,My deck\n${CLEAN}`, [1, 2]],
    ['group names', `About,Figures,\n${CLEAN}`, [1]],
    ['Markdown fences', `\`\`\`csv\n${CLEAN}\`\`\`\n`, [1, 6]],
    ['a repeated header row', CLEAN.replace('No,', 'Name,card_cost,text\nNo,'), [4]],
  ])('%s: each row that is passed over gets a note', async (_, content, lines) => {
    const { rows, diagnostics } = await dataOf('cards.csv', content);
    expect(rows).toEqual(ROWS);
    expect(diagnostics).toMatchObject(lines.map((line) => ({ code: 'row-passed-over', severity: 'note', line })));
  });

  test.each([
    ['name\nOgre\nImp', [{ name: 'Ogre' }, { name: 'Imp' }]],
    ['name\nOgre; big\nImp; small', [{ name: 'Ogre; big' }, { name: 'Imp; small' }]],
    ['a,b\n1,"x;\ny;\nz;"', [{ a: 1, b: 'x;\ny;\nz;' }]],
    ['\uFEFFshape,\n1,\n', [{ shape: 1 }]],
    [
      'card;text\n;A,1\n;B,2',
      [
        { card: null, text: 'A,1' },
        { card: null, text: 'B,2' },
      ],
    ],
    [
      'card,effect\nCount,Bite\nName,Text',
      [
        { card: 'Count', effect: 'Bite' },
        { card: 'Name', effect: 'Text' },
      ],
    ],
    ['a,b\n"Hi" she said,5" tall', [{ a: '"Hi" she said', b: '5" tall' }]],
    ['a;b;c;d\n1,000;+1;TRUE;1e3', [{ a: '1,000', b: '+1', c: true, d: '1e3' }]],
    ["a,b,c\n'=1+1,''-x,'tis", [{ a: '=1+1', b: "'-x", c: "'tis" }]],
    ['No.,Max. players\n1,4', [{ no: 1, max_players: 4 }]],
    ['', []],
  ])('%j', async (text, rows) => {
    const read = await dataOf('cards.csv', text);
    expect([read.rows, read.diagnostics]).toEqual([rows, []]);
  });

  test('columns with dots make lists and records', async () => {
    const text =
      'name,Cost.Gold,tags.2,tags.1,perks.1.price,perks.1.text,perks[2].price\nA,1,y,x,2,Draw,3\nB,,y,,,,4\nC';
    expect((await dataOf('cards.csv', text)).rows).toEqual([
      { name: 'A', cost: { gold: 1 }, tags: ['x', 'y'], perks: [{ price: 2, text: 'Draw' }, { price: 3 }] },
      { name: 'B', cost: null, tags: ['y'], perks: [{ price: 4 }] },
      { name: 'C', cost: null, tags: null, perks: null },
    ]);
  });

  test('a place is the spreadsheet’s row and column, and its excerpt names the cell', async () => {
    const { data, files } = await dataOf('cards.csv', `Title\n\n${CLEAN}`);
    const { span } = data.rows[2].entries[1].value;
    expect(span).toEqual({ file: 'cards.csv', line: 6, column: 2 });
    expect(excerptAt(files, span)).toEqual({ text: 'No | -2', start: 5, length: 2, cell: 'B6' });
  });
});

describe('what is ambiguous', () => {
  test.each([
    ['cost,name,Cost\n1,A,2', 'header-repeated', 'error', 1, 3, '`Cost` in column C is repeated from column A'],
    ['tags,tags.1\na,b', 'header-repeated', 'error', 1, 2, 'two different shapes'],
    ['a.1,a.b\n1,2', 'header-repeated', 'error', 1, 2, 'two different shapes'],
    ['name,text\nA,Draw, then stop', 'header-missing', 'error', 2, 3, 'more cells'],
    ['name,text,\nA,B,a remark\nC,D,more', 'header-missing', 'warning', 2, 3, 'column C has no header'],
    ['name,text\nA,"open\nB,x', 'csv-quote-unclosed', 'error', 2, 2, 'B2'],
    ['name,text\nA,"open\nB,"shut"', 'csv-quote-unclosed', 'error', 2, 2, 'B2'],
    ['name,qty\nA,1\nB,2\nTotal,3', 'sheet-totals', 'warning', 4, 1, 'left out'],
    ['name,cost\nA,#REF!', 'cell-error', 'error', 2, 2, 'B2 holds the spreadsheet error `#REF!`'],
    ['name,roll\nA,06-Feb', 'cell-date', 'warning', 2, 2, 'B2'],
    ['name,roll\nA,13-20\nB,2/6/2026', 'cell-date', 'warning', 3, 2, 'B3'],
  ])('%j', async (text, code, severity, line, column, words) => {
    const { diagnostics } = await dataOf('cards.csv', text);
    expect(diagnostics).toMatchObject([{ code, severity, line, column, message: expect.stringContaining(words) }]);
  });

  test.each([
    ['cards.xls', 'anything', 'Save As'],
    ['cards.numbers', 'anything', 'Export To'],
    ['cards.xlsx', '\xd0\xcf\x11\xe0', 'password'],
    ['cards.csv', 'PK\x03\x04mimetypeapplication/vnd.oasis.opendocument', '.ods'],
    ['cards.csv', 'PK\x03\x04', 'rename it'],
  ])('%s holding %j says how to save it', async (name, bytes, hint) => {
    const { diagnostics } = await dataOf(name, Buffer.from(bytes, 'latin1'));
    expect(diagnostics).toMatchObject([{ code: 'data-format', hint: expect.stringContaining(hint) }]);
  });
});

test.each([
  { limit: 'row', text: `name\n${'a\n'.repeat(21_000)}` },
  { limit: 'column', text: `name${','.repeat(9_000)}far\n` },
  { limit: 'cell', text: `name,${Array.from({ length: 400 }, (_, n) => `c${n}`)}\n${'a\n'.repeat(3_000)}` },
  { limit: 'nesting', text: `${'a.'.repeat(100)}a\n1` },
])('refuses what is over the $limit limit', async ({ limit, text }) => {
  expect((await dataOf('cards.csv', text)).diagnostics).toMatchObject([
    { message: expect.stringContaining(`${limit} limit`) },
  ]);
});

test('any text gives rows or a located error', async () => {
  const text = fc.string({
    unit: fc.constantFrom(...'ab1.,,;\t""\n\r \'=', 'name', 'sep='),
    maxLength: 40,
    size: 'max',
  });
  await fc.assert(
    fc.asyncProperty(text, async (content) => {
      const { rows, diagnostics } = await dataOf('cards.csv', content);
      expect(rows !== undefined || diagnostics.some(({ severity }) => severity === 'error')).toBe(true);
      expect(diagnostics.every(({ line, column }) => line >= 1 && column >= 1)).toBe(true);
    }),
  );
});
