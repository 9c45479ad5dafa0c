import fc from 'fast-check';
import { strFromU8, strToU8, unzipSync, zipSync } from 'fflate';
import { expect, test } from 'vitest';
import writeExcelFile from 'write-excel-file/node';
import { LIMITS } from '../../../src/diagnostics/limits.ts';
import { excerptAt } from '../../../src/source/excerpt.ts';
import { dataOf, rowOf, workbookOf } from '../reading.ts';

async function cellOf(cell: string, formats = []) {
  const { data, diagnostics } = await dataOf(
    'a.xlsx',
    workbookOf({ one: rowOf('name', 'value') + rowOf('A', cell) }, { formats }),
  );
  const { text, value } = data.rows[0].entries[1].value;
  return { text, value, diagnostics };
}

test('reads a workbook that another program wrote, title and all', async () => {
  const bytes = await writeExcelFile([
    ['My deck'],
    [],
    ['Name', 'Qty', 'Rare'],
    ['A & B', 3, true],
    ['007', 1.5, null],
  ]).toBuffer();
  expect((await dataOf('a.xlsx', bytes)).rows).toEqual([
    { name: 'A & B', qty: 3, rare: true },
    { name: '007', qty: 1.5, rare: null },
  ]);
});

test.each([
  ['<c><v>4.0</v></c>', [], '4', 4],
  ['<c><f>A1+B1</f><v>0.30000000000000004</v></c>', [], '0.3', 0.3],
  ['<c t="str"><f>A1</f><v>text</v></c>', [], 'text', 'text'],
  ['<c t="str"><f>""</f><v></v></c>', [], '', null],
  ['<c t="inlineStr"><is><t>one_x000D_\r\ntwo</t></is></c>', [], 'one\ntwo', 'one\ntwo'],
  ['<c s="1"><v>7</v></c>', ['000'], '007', 7],
  ['<c s="1"><v>0.07</v></c>', [9], '7%', 0.07],
  ['<c s="1"><v>2</v></c>', ['\\+0;\\-0'], '+2', 2],
  ['<c s="1"><v>1.5</v></c>', [2], '1.50', 1.5],
  ['<c s="1"><v>1.125</v></c>', [2], '1.13', 1.125],
  ['<c s="1"><v>3</v></c>', ['[Red]0 &quot;days&quot;'], '3 days', 3],
  ['<c s="1"><v>3</v></c>', ['General'], '3', 3],
])('%s in the format %j is %j', async (cell, formats, text, value) => {
  expect(await cellOf(cell, formats)).toEqual({ text, value, diagnostics: [] });
});

test.each([
  ['<c s="1"><v>46059</v></c>', [16], 'cell-date', 'B2 into a date or time, 2026-02-06'],
  ['<c s="1"><v>0.125694</v></c>', ['h:mm'], 'cell-date', '03:0'],
  ['<c t="e"><f>1/0</f><v>#DIV/0!</v></c>', [], 'cell-error', '#DIV/0!'],
  ['<c><f>1+1</f></c>', [], 'cell-error', 'never saved'],
])('%s is an error that names its cell', async (cell, formats, code, words) => {
  expect((await cellOf(cell, formats)).diagnostics).toMatchObject([
    { code, line: 2, column: 2, message: expect.stringContaining(words) },
  ]);
});

test('joins the runs of a shared string, and places cells by their references', async () => {
  const strings = '<si><r><t>Big </t></r><r><t>Ogre</t></r><rPh><t>guide</t></rPh><rPh><r><t>more</t></r></rPh></si>';
  const rows =
    '<row r="3"><c r="C3" t="str"><v>name</v></c></row><row r="900000"><c r="C900000" t="s"><v>0</v></c><c r="XFD900000"/></row>';
  const { data } = await dataOf('a.xlsx', workbookOf({ one: rows }, { strings }));
  expect(data.rows[0].entries[0].value).toMatchObject({ text: 'Big Ogre', span: { line: 900_000, column: 3 } });
});

test('takes the named sheet, else the first visible one that holds a table', async () => {
  const sheet = (name) => rowOf('name') + rowOf(name);
  const bytes = workbookOf({
    hidden: sheet('H'),
    Empty: '',
    Cover: rowOf('Second draft'),
    Staff: sheet('S'),
    Teams: sheet('T'),
  });
  expect(await dataOf('a.xlsx', bytes)).toMatchObject({
    rows: [{ name: 'S' }],
    diagnostics: [{ code: 'sheet-unread', severity: 'note' }],
  });
  expect((await dataOf('a.xlsx', bytes, 'Taems')).diagnostics).toMatchObject([
    { code: 'sheet-unknown', hint: 'did you mean `Teams`?' },
  ]);
  const { rows, data, files } = await dataOf('a.xlsx', bytes, 'teams');
  expect(rows).toEqual([{ name: 'T' }]);
  expect(excerptAt(files, data.rows[0].span)).toMatchObject({ text: 'T', cell: 'Teams!A2' });
});

test.each([
  { limit: 'unpacked workbook size', make: () => workbookOf({ one: ' '.repeat(LIMITS.unpackedBytes.most) }) },
  {
    limit: 'unpacked workbook size',
    make: () =>
      workbookOf(
        { one: rowOf('<c t="s"><v>0</v></c>').repeat(400) },
        { strings: `<si><t>${'x'.repeat(100_000)}</t></si>` },
      ),
  },
  { limit: 'nesting', make: () => workbookOf({ one: '<a>'.repeat(1_000) }) },
  { limit: 'column', make: () => workbookOf({ one: rowOf('<c r="XFD1"><v>1</v></c>') }) },
])('refuses what is over the $limit limit', async ({ limit, make }) => {
  expect((await dataOf('a.xlsx', make())).diagnostics).toMatchObject([
    { message: expect.stringContaining(`${limit} limit`) },
  ]);
});

test('a damaged workbook gives rows or a located error', async () => {
  const whole = zipSync(unzipSync(workbookOf({ one: rowOf('name', 'cost') + rowOf('A', 1) })), { level: 0 });
  expect((await dataOf('a.xlsx', whole.subarray(0, 500))).diagnostics).toMatchObject([{ code: 'sheet-damaged' }]);
  await fc.assert(
    fc.asyncProperty(fc.array(fc.tuple(fc.nat(whole.length - 1), fc.nat(255)), { minLength: 1 }), async (changes) => {
      const bytes = whole.slice();
      for (const [at, value] of changes) bytes[at] = value;
      const { rows, diagnostics } = await dataOf('a.xlsx', bytes);
      expect(rows !== undefined || diagnostics[0].line >= 1).toBe(true);
    }),
  );
});

/** With these elements in its workbook part. */
function withSettings(bytes: Uint8Array, settings: string) {
  const parts = unzipSync(bytes);
  const main = strFromU8(parts['xl/workbook.xml']).replace('<sheets>', `${settings}<sheets>`);
  return zipSync({ ...parts, 'xl/workbook.xml': strToU8(main) });
}

const ASKS = '<calcPr fullCalcOnLoad="1"/>';
test.each([
  ['', ['<c><f>1+1</f><v/></c>'], ['error']],
  ['', ['<c t="str"><f>"a"</f></c>'], ['error']],
  [ASKS, ['<c><f>1+1</f><v>0</v></c>', '<c><f t="shared" si="0"/><v>0</v></c>'], ['error', 'error']],
  [ASKS, ['<c><f>1-1</f><v>0</v></c>', '<c><f>1+1</f><v>2</v></c>'], ['warning']],
  [ASKS, ['<c><f>1+1</f><v>2</v></c>', '<c><v>0</v></c>'], []],
  ['', ['<c><f>1-1</f><v>0</v></c>'], []],
])('formulas as scripts save them: %s %j get %j', async (settings, cells, severities) => {
  const rows = rowOf('name', 'cost') + cells.map((cell, index) => rowOf(`Card ${index}`, cell)).join('');
  const { diagnostics } = await dataOf('a.xlsx', withSettings(workbookOf({ one: rows }), settings));
  expect(diagnostics).toMatchObject(severities.map((severity) => ({ code: 'cell-error', severity })));
});

test.each([
  ['', '<c s="1"><v>45355</v></c>', [14], '2024-03-04'],
  ['<workbookPr date1904="1"/>', '<c s="1"><v>43893</v></c>', ['d mmmm yyyy'], '4 March 2024'],
  ['<workbookPr date1904="1"/>', '<c s="1"><v>1.25</v></c>', [46], '30:00:00'],
  ['', '<c s="1" t="d"><v>2024-03-04T00:00:00</v></c>', ['dd.mm.yyyy'], '04.03.2024'],
])('a real date: %s %s in %j is %j', async (settings, cell, formats, date) => {
  const bytes = workbookOf({ one: rowOf('name', 'date') + rowOf('A', cell) }, { formats });
  expect(await dataOf('a.xlsx', withSettings(bytes, settings))).toMatchObject({ rows: [{ date }], diagnostics: [] });
});

test('a part that understates its size is damaged', async () => {
  const bytes = Buffer.from(workbookOf({ one: rowOf('name') + rowOf('A').repeat(1_000) }));
  bytes.writeUInt32LE(2_000, bytes.lastIndexOf('PK\x01\x02') + 24);
  expect((await dataOf('a.xlsx', bytes)).diagnostics).toMatchObject([{ code: 'sheet-damaged' }]);
});
