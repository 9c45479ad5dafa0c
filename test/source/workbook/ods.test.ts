import { expect, test } from 'vitest';
import { dataOf } from '../reading.ts';
import { odsContent, packed } from './writing.ts';

const cell = (content: string, attributes = '') => `<table:table-cell ${attributes}>${content}</table:table-cell>`;
const text = (words: string, attributes = '') => cell(`<text:p>${words}</text:p>`, attributes);
const row = (cells: string, count = 1) =>
  `<table:table-row table:number-rows-repeated="${count}">${cells}</table:table-row>`;
const table = (rows: string, attributes = 'table:name="cards"') => `<table:table ${attributes}>${rows}</table:table>`;
const HEADER = row(text('name') + text('value'));
const read = (tables: string, styles = '', sheet?: string) =>
  dataOf('a.ods', packed({ 'content.xml': odsContent(tables, styles) }), sheet);

test.each([
  [cell('<text:p>a<text:s text:c="2"/>b<text:tab/>c</text:p><text:p/><text:p>d</text:p>'), 'a  b\tc\n\nd'],
  [cell('<office:annotation><text:p>too strong</text:p></office:annotation>\n  <text:p>a</text:p>'), 'a'],
  [cell('<text:p><text:a>a</text:a></text:p><draw:frame><text:p>caption</text:p></draw:frame>'), 'a'],
  [text('<text:ruby><text:ruby-base>火</text:ruby-base><text:ruby-text>ひ</text:ruby-text></text:ruby>'), '火'],
  [text('1,5', 'office:value-type="float" office:value="1.5"'), 1.5],
  [cell('', 'office:value-type="float" office:value="2"'), 2],
  [cell('', 'office:value-type="string" office:string-value="a"'), 'a'],
  [text('WAHR', 'office:value-type="boolean" office:boolean-value="true"'), true],
  [text('', 'table:formula="of:=&quot;&quot;"'), null],
])('%s is %j', async (xml, value) => {
  expect(await read(table(HEADER + row(text('A') + xml)))).toMatchObject({ rows: [{ value }], diagnostics: [] });
});

test.each([
  [text('#DIV/0!', 'office:value-type="string" office:string-value="" calcext:value-type="error"'), '#DIV/0!'],
  [cell('', 'table:formula="of:=1+1"'), 'never saved'],
])('%s is an error', async (xml, words) => {
  expect((await read(table(HEADER + row(text('A') + xml)))).diagnostics).toMatchObject([
    { code: 'cell-error', line: 2, column: 2, message: expect.stringContaining(words) },
  ]);
});

test('repeats rows and cells, and passes over a million blank ones', async () => {
  const blanks = cell('', 'table:number-columns-repeated="16000"');
  const twice = text('A', 'table:number-columns-repeated="2"');
  const { rows, data } = await read(
    table(HEADER + row(blanks, 1_000_000) + row(twice + blanks, 2) + row(blanks, 48_000)),
  );
  expect(rows).toEqual(Array(2).fill({ name: 'A', value: 'A' }));
  expect(data.rows[1].span.line).toBe(1_000_003);
});

test.each([
  ['row', row(text('A'), 1_000_000_000)],
  ['column', row(text('A', 'table:number-columns-repeated="1000000000"'))],
  ['unpacked workbook size', row(text('x'.repeat(100_000)), 1_000)],
])('refuses repeats over the %s limit, but only in the sheet that is read', async (limit, rows) => {
  const tables = table(HEADER + row(text('A')), 'table:name="small"') + table(HEADER + rows);
  expect((await read(tables, '', 'cards')).diagnostics).toMatchObject([
    { message: expect.stringContaining(`${limit} limit`) },
  ]);
  expect((await read(tables, '', 'small')).diagnostics).toEqual([]);
});

test('passes over a hidden sheet, and takes a cell’s style from its column', async () => {
  const styles = `<style:style style:name="off" style:family="table"><style:table-properties table:display="false"/></style:style>
    <style:style style:name="cut" style:family="table-cell"><style:text-properties style:text-line-through-style="solid"/></style:style>`;
  const columns = '<table:table-column/><table:table-column table:default-cell-style-name="cut"/>';
  const header = row(text('name') + text('value', 'table:style-name="Default"'));
  const hidden = table(HEADER + row(text('H')), 'table:name="old" table:style-name="off"');
  expect(await read(hidden + table(columns + header + row(text('A') + text('x'))), styles)).toMatchObject({
    rows: [{ name: 'A', value: null }],
    diagnostics: [{ code: 'sheet-struck', sheet: 'cards' }],
  });
});

test('reads a flat file, and a workbook under the other ending', async () => {
  const content = odsContent(table(HEADER + row(text('A'))));
  expect((await dataOf('a.fods', content)).rows).toEqual([{ name: 'A', value: null }]);
  expect((await dataOf('a.xlsx', packed({ 'content.xml': content }))).rows).toEqual([{ name: 'A', value: null }]);
  expect((await dataOf('a.ods', 'name\nA')).diagnostics).toMatchObject([{ code: 'sheet-damaged' }]);
});
