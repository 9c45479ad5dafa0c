import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { stringify } from 'yaml';
import { Problems } from '../../../src/diagnostics/problems.ts';
import { editGame, importSheets, list } from '../../../src/index.ts';
import { writeCsv } from '../../../src/output/spreadsheet.ts';
import { openGame } from '../../../src/pipeline/open.ts';
import { addSpreadsheets } from '../../../src/pipeline/spreadsheet/export.ts';
import { odsOf, xlsxOf } from '../../source/workbook/writing.ts';
import { folderWith } from '../../support/folder.ts';

const WHOLE = [
  '007',
  '1.10',
  '8.000',
  '1,000',
  '1,5',
  '2-6',
  '06-Feb',
  '2/6/2026',
  '3:1',
  '50%',
  '1e3',
  'TRUE',
  'no',
  'null',
];
const WORDS = ['#N/A', '_x000A_', 'Total', 'name', 'id', 'sep=;', '1234567890123456789', '=1+1', 'C:\\art'];
const text = fc.oneof(
  fc.constantFrom(...WHOLE, ...WORDS),
  fc.string({ unit: fc.constantFrom(...'=+-@\'",;\t\n\r 01.é<&#\u00a0😀', ...WORDS), maxLength: 4 }),
);
const filled = text.filter((value) => value.trim() !== '');
const number = fc.oneof(fc.integer(), fc.constantFrom(0, 1.125, 0.1 + 0.2, 1 / 3, -8.001, 123456789012345, 1e-7, 1e21));
const row = fc.record(
  { name: filled, text, size: number, rare: fc.boolean(), tags: fc.array(filled, { maxLength: 2 }), _note: text },
  { requiredKeys: ['name'] },
);

const HEADERS = ['name', 'text', 'size', 'rare', 'tags.1', 'tags.2', '_note'];
const cellsOf = ({ name, text, size, rare, tags = [], _note }) =>
  [name, text, size, rare, tags[0], tags[1], _note].map((cell) => cell ?? null);
/** As a person would type them, with an apostrophe before what would be taken for an error. */
const typedCells = (rows) => [
  HEADERS,
  ...rows.map((each) =>
    cellsOf(each).map((cell) =>
      typeof cell === 'number' || cell === null ? cell : String(cell).replace(/^\s*#N\/A/, "'#N/A"),
    ),
  ),
];
const SOURCES = {
  'cards.yaml': (rows) => stringify(rows),
  'cards.json': (rows) => JSON.stringify(rows),
  'cards.csv': (rows) => writeCsv({ name: '', headers: HEADERS, rows: rows.map(cellsOf) }),
  'cards.xlsx': (rows) => xlsxOf({ rows: typedCells(rows) }),
  'cards.ods': (rows) => odsOf({ rows: typedCells(rows) }),
};
const FIELDS = `
    fields:
      text: { type: text, optional: true }
      size: { type: number, optional: true }
      third: { type: number, formula: 1 / 3 + 0.1 }
      rare: { type: boolean, default: false }
      tags: { list: text }`;

const gameOf = (file: string, content, fields = '') =>
  folderWith({
    'game.yaml': `format: 1\nname: T\ncomponents:\n  cards:\n    items: ${file}${fields}\n`,
    [file]: content,
  });

async function exportOf(folder: string, format: 'csv' | 'xlsx') {
  const [problems, files] = [new Problems(), {}];
  const { game } = await openGame(folder, {}, problems);
  await addSpreadsheets(game, format, (name, content) => Object.assign(files, { [name]: content }), problems);
  expect(problems.list.filter(({ severity }) => severity === 'error')).toEqual([]);
  return join(folderWith(files), Object.keys(files)[0]);
}

/** A spreadsheet runs a cell that starts so, wherever it splits the line. A plain number is no formula. */
function expectNothingRuns(csv: string) {
  const starts = csv
    .replace(/"((?:[^"]|"")*)"/g, (_, inner) => `${inner.charAt(0).replace(/[\t\r]/, '=')}x`)
    .split(/[,;\t\r\n]/);
  expect(starts.filter((cell) => /^\uFEFF?\s*[=+\-@]/.test(cell) && !Number.isFinite(Number(cell)))).toEqual([]);
}

test.each(Object.keys(SOURCES))('export then import changes nothing in %s', async (file) => {
  const rows = fc.array(row, { minLength: 1, maxLength: 6 });
  await fc.assert(
    fc.asyncProperty(rows, fc.constantFrom('', FIELDS), async (drawn, fields) => {
      const folder = gameOf(file, SOURCES[file](drawn), fields);
      for (const format of ['csv', 'xlsx'] as const) {
        const sheet = await exportOf(folder, format);
        if (format === 'csv') expectNothingRuns(readFileSync(sheet, 'utf8'));
        const result = await importSheets(folder, [sheet], { dataOnly: true, prune: true });
        expect(result).toEqual({ ok: true, diagnostics: [], changes: [], files: [] });
      }
    }),
    { numRuns: Number(process.env.FUZZ_RUNS ?? 8) },
  );
});

test.each([',', ';', '\t'])(
  'text that is set in a file split by %j cannot run, and reads back the same',
  async (delimiter) => {
    const values = ['=1+1', '+1 coin', '-2', '@all', '\t=A1', '\r=A1', "'=1", 'a;=1', 'a,=1', 'a\t@b', '#N/A'];
    const names = values.map((_, index) => `card${index}`);
    const folder = gameOf('cards.csv', ['name', ...names].map((name) => `${name}${delimiter}text\n`).join(''));
    const edits = values.map((text, index) => ({
      action: 'set',
      component: 'cards',
      id: names[index],
      values: { text },
    }));
    expect((await editGame(folder, edits, { dataOnly: true })).diagnostics).toEqual([]);
    expectNothingRuns(readFileSync(join(folder, 'cards.csv'), 'utf8'));
    expect((await list(folder)).components.cards.map((card) => card.text)).toEqual(values.map((value) => value.trim()));
  },
);
