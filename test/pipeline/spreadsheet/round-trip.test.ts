import { cpSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import fc from 'fast-check';
import readExcelFile from 'read-excel-file/node';
import { beforeAll, describe, expect, test } from 'vitest';
import { Problems } from '../../../src/diagnostics/problems.ts';
import { listRows } from '../../../src/game/json.ts';
import { importSheets } from '../../../src/index.ts';
import { bundledGames, CONTENT } from '../../../src/pipeline/locate.ts';
import { openGame } from '../../../src/pipeline/open.ts';
import { addSpreadsheets } from '../../../src/pipeline/spreadsheet/export.ts';
import { sheetNames } from '../../../src/pipeline/spreadsheet/sheet.ts';
import { folderWith } from '../../support/folder.ts';

const GAME = {
  'game.yaml': `format: 1
name: Office
components:
  staff:
    kind: cards
    size: poker
    fields:
      power: integer
      cost: { type: integer, formula: 2 * power }
      keen: { type: boolean, default: false }
      text: { type: text, optional: true }
      perks: { list: { record: { price: { type: integer, default: 1 }, text: text } } }
    items: staff.yaml
  badges:
    kind: tokens
    size: 20x20mm
    items:
      - for: { rank: [1, 2] }
`,
  'staff.yaml': `# The staff
- name: Intern
  copies: = 2 + 2
  power: -1 # weak
  text: |
    +1 coffee
  perks:
    - text: Nap # restful
    - { price: 2, text: "@all" }

- name: Boss
  power: 3
  text: 1.10
`,
};
const STAFF = `\uFEFFid,name,copies,power,cost,keen,text,perks.1.price,perks.1.text,perks.2.price,perks.2.text\r
intern,Intern,'= 2 + 2,-1,-2,false,'+1 coffee,1,Nap,2,'@all\r
boss,Boss,1,3,6,false,1.10,,,,\r
`;

async function exported(path: string, format: 'csv' | 'xlsx') {
  const problems = new Problems();
  const { game } = await openGame(path, {}, problems);
  return exportOf(game, format, problems);
}

async function exportOf(game, format: 'csv' | 'xlsx', problems: Problems) {
  const files = {};
  await addSpreadsheets(game, format, (name, content) => Object.assign(files, { [name]: content }), problems);
  expect(problems.list.filter(({ severity }) => severity === 'error')).toEqual([]);
  const folder = folderWith(files);
  return { game, files, sheets: format === 'csv' ? folder : join(folder, Object.keys(files)[0]) };
}

async function imported(sheets: Record<string, string>, options = {}) {
  const [folder, from] = [folderWith(GAME), folderWith(sheets)];
  const run = () => importSheets(folder, [from], { dataOnly: true, ...options });
  const result = await run();
  return {
    ...result,
    run,
    codes: result.diagnostics.map(({ code }) => code),
    staff: readFileSync(join(folder, 'staff.yaml'), 'utf8'),
  };
}

describe.each(bundledGames())('%s', (name) => {
  const exports = {};
  beforeAll(async () => {
    const problems = new Problems();
    const { game } = await openGame(name, {}, problems);
    for (const format of ['csv', 'xlsx'] as const) exports[format] = await exportOf(game, format, problems);
  });

  test.each(['csv', 'xlsx'])('comes back from %s unchanged', async (format) => {
    const { sheets } = exports[format];
    const result = await importSheets(name, [sheets], { dryRun: true, prune: true, dataOnly: true });
    expect(result).toEqual({ ok: true, diagnostics: [], changes: [], files: [] });
  });

  test('is the same game when its data files are rebuilt from the workbook alone', async () => {
    const { game, sheets } = exports.xlsx;
    const copy = folderWith();
    cpSync(join(CONTENT, name), copy, { recursive: true });
    const isOneFile = ({ rows }) =>
      rows.every(({ address }) => address?.path.length === 1 && address.file === rows[0].address.file);
    for (const { rows } of game.components.filter(isOneFile)) {
      if (/\.ya?ml$/.test(rows[0]?.address.file ?? '')) writeFileSync(join(copy, rows[0].address.file), '');
    }
    const { ok, diagnostics } = await importSheets(copy, [sheets], { dataOnly: true });
    expect(ok, JSON.stringify(diagnostics.slice(0, 3))).toBe(true);
    expect(listRows((await openGame(copy, {}, new Problems())).game)).toEqual(listRows(game));
  });
});

describe('export', () => {
  test('shows typed values as typed and the rest worked out, with no text that could run', async () => {
    expect((await exported(folderWith(GAME), 'csv')).files['staff.csv']).toBe(STAFF);
  });

  test('writes a workbook that another program reads, the same each time', async () => {
    const folder = folderWith(GAME);
    const [first, second] = [await exported(folder, 'xlsx'), await exported(folder, 'xlsx')];
    expect(first.files).toEqual(second.files);
    const [staff, badges] = await readExcelFile(first.sheets);
    expect([staff.sheet, badges.sheet]).toEqual(['staff', 'badges']);
    expect(staff.data[1]).toEqual(['intern', 'Intern', '= 2 + 2', -1, -2, false, '+1 coffee', 1, 'Nap', 2, '@all']);
  });

  test.each(['csv', 'xlsx'])('any text comes back from %s', async (format) => {
    const text = fc.string({
      unit: fc.constantFrom(...'=+-@\'",;\t\n\r 01.é<&\x07😀', '_x000A_', '#N/A', 'TRUE', '06-Feb'),
      maxLength: 5,
    });
    const rows = ['06-Feb', ...fc.sample(text, 300)].map((value, index) => ({ name: `Card ${index}`, text: value }));
    const file = join(folderWith({ 'cards.json': JSON.stringify(rows) }), 'cards.json');
    const { sheets } = await exported(file, format);
    expect(await importSheets(file, [sheets], { dataOnly: true })).toEqual({
      ok: true,
      diagnostics: [],
      changes: [],
      files: [],
    });
  });
});

describe('import', () => {
  test.each([
    ['a number, leaving its computed neighbour', ['-1,-2', '2,-2'], ['-1 #', '2 #']],
    ['a default, in the spreadsheet’s spelling', ['6,false', '6,TRUE'], ['1.10\n', '1.10\n  keen: true\n']],
    ['text in a block', ["'+1 coffee", "'-1 tea"], ['|\n    +1 coffee', '|-\n    -1 tea']],
    ['part of a list’s item', ['Nap', 'Doze'], ['Nap', 'Doze']],
    ['a cleared item', [",2,'@all", ',,'], ['    - { price: 2, text: "@all" }\n', '']],
    ['a cleared cell', ['1.10', ''], ['  text: 1.10\n', '']],
    ['a name', ['boss,Boss', 'boss,Chief'], ['Boss', 'Chief']],
    [
      'a new row',
      [',,,,\r\n', ',,,,\r\n,Temp,1,0,,no,007\r\n'],
      ['1.10\n', '1.10\n\n- name: Temp\n  power: 0\n  text: "007"\n'],
    ],
  ])('changes %s and nothing else, and a second time nothing at all', async (_, inSheet, inFile) => {
    const { staff, codes, run } = await imported({ 'staff.csv': STAFF.replace(...inSheet) });
    expect(codes).toEqual([]);
    expect(staff).toBe(GAME['staff.yaml'].replace(...inFile));
    expect(await run()).toMatchObject({ ok: true, files: [] });
  });

  test('takes a sheet with only some columns and rows, and keeps the rest unless pruning', async () => {
    const sheets = { 'balance.csv': 'Name;Power\nBoss;4\n' };
    const kept = await imported(sheets, { into: 'staff' });
    expect(kept).toMatchObject({
      codes: ['import-rows-kept'],
      staff: GAME['staff.yaml'].replace('power: 3', 'power: 4'),
    });
    expect(kept.changes).toEqual([
      { action: 'set', component: 'staff', id: 'boss', fields: [{ field: 'power', from: '3', to: '4' }] },
    ]);
    expect((await imported(sheets, { into: 'staff', prune: true })).staff).toBe(
      '# The staff\n- name: Boss\n  power: 4\n  text: 1.10\n',
    );
  });

  test.each([
    ['import-target', { 'stuff.csv': STAFF }],
    ['import-id-repeated', { 'staff.csv': STAFF.replace('boss,', 'intern,') }],
    ['edit-refused', { 'badges.csv': 'id,rank\n1,5\n' }],
    ['cell-date', { 'staff.csv': STAFF.replace('1.10', '01-Oct') }],
    ['edit-breaks-game', { 'staff.csv': STAFF.replace('3,6', 'lots,6') }],
  ])('refuses with %s', async (code, sheets) => {
    const { ok, codes, staff } = await imported(sheets);
    expect(codes).toContain(code);
    expect({ ok, staff }).toEqual({ ok: false, staff: GAME['staff.yaml'] });
  });
});

test('worksheets get names that a spreadsheet accepts, and no two alike', () => {
  const long = 'a_very_long_name_for_a_deck_of_cards';
  const keys = ['staff', 'history', 'con', long, `${long}_too`];
  const names = [...sheetNames({ components: keys.map((key) => ({ key })), tables: [] }).values()];
  expect(names.slice(0, 3)).toEqual(['staff', 'history_', 'con_']);
  expect(new Set(names).size).toBe(keys.length);
  expect(names.filter((name) => name.length > 31)).toEqual([]);
});

test('rows generated from imported rows are neither added nor refused, whether their sheet is fresh or stale', async () => {
  const gameWith = (teams: string) =>
    folderWith({
      'game.yaml': `format: 1\nname: League\ncomponents:\n  pawns:\n    kind: supply\n    items: [{ for: { team: teams }, copies: = team.size }]\ntables:\n  teams: { items: teams.yaml }\n`,
      'teams.yaml': teams,
    });
  const [before, after] = ['- name: Red\n  size: 2\n', '- name: Red\n  size: 3\n\n- name: Blue\n  size: 4\n'];
  const [stale, fresh] = [await exported(gameWith(before), 'csv'), await exported(gameWith(after), 'csv')];
  for (const pawns of [fresh, stale]) {
    const [folder, sheets] = [gameWith(before), folderWith({ ...fresh.files, 'pawns.csv': pawns.files['pawns.csv'] })];
    const { diagnostics, changes } = await importSheets(folder, [sheets], { dataOnly: true });
    expect(diagnostics).toEqual([]);
    expect(changes.map(({ action, component }) => `${action} ${component}`)).toEqual(['set teams', 'add teams']);
  }
});
