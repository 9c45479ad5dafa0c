import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { Problems } from '../../../src/diagnostics/problems.ts';
import { editGame, list } from '../../../src/index.ts';
import { commitChanges } from '../../../src/pipeline/edit/commit.ts';
import { planEdits } from '../../../src/pipeline/edit/plan.ts';
import { rowOf, workbookOf } from '../../source/reading.ts';
import { commandLine } from '../../support/command.ts';
import { folderWith } from '../../support/folder.ts';
import { gameFrom } from '../../support/games.ts';

const GAME = {
  'game.yaml': `format: 1
name: Office
components:
  staff:
    kind: cards
    size: poker
    fields:
      power: { type: integer, maximum: 9 }
      cost: { type: integer, formula: 2 * power }
      code: { type: text, optional: true }
      role: { enum: [clerk, boss], default: clerk }
      team: { ref: teams, optional: true }
      tags: { list: text }
      perks: { list: { record: { price: integer, text: text } } }
      pay: { record: { day: integer, night: integer }, default: { day: 1, night: 2 } }
    items: staff.yaml
  badges:
    kind: tokens
    size: 20x20mm
    items:
      - for: { rank: [1, 2] }
      - { name: Star } # typed
tables:
  teams:
    items: teams.csv
`,
  'staff.yaml': '# The staff\n- name: Intern\n  power: 1 # weak\n  team: Sales\n\n- name: Boss\n  power: 3\n',
  'teams.csv': 'Name;Size\r\nSales;3\r\n',
};

async function edit(files: object, edits: object[], options = {}, entry = '.') {
  const folder = folderWith(files);
  const result = await editGame(join(folder, entry), edits, { dataOnly: true, ...options });
  const read = (name: string) => readFileSync(join(folder, name), 'utf8');
  return { ...result, folder, read, codes: result.diagnostics.map(({ code }) => code) };
}

const setIntern = (values: object) => [{ action: 'set', component: 'staff', id: 'intern', values }];

describe('typed text means what its field says', () => {
  test.each([
    [{ code: '007' }, '  code: "007"\n'],
    [{ Role: 'BOSS' }, '  role: boss\n'],
    [{ qty: '= 1 + 1' }, '  copies: = 1 + 1\n'],
    [{ tags: 'new, keen' }, '  tags: [new, keen]\n'],
    [{ tags: '["a, b", 7]' }, '  tags: ["a, b", "7"]\n'],
    [{ 'perks.1.price': '2', 'perks.1.text': 'Nap' }, '  perks:\n    - { price: 2, text: Nap }\n'],
    [{ 'pay.night': 5 }, '  pay: { day: 1, night: 5 }\n'],
  ])('%j', async (values, lines) => {
    const { read, codes } = await edit(GAME, setIntern(values));
    expect(codes).toEqual([]);
    expect(read('staff.yaml')).toBe(GAME['staff.yaml'].replace('Sales\n', `Sales\n${lines}`));
  });
});

test('one call edits several files, and says what changed', async () => {
  const { read, changes, files, folder } = await edit(GAME, [
    ...setIntern({ power: '2' }),
    { action: 'duplicate', component: 'staff', id: 'Boss' },
    { action: 'remove', component: 'badges', id: 'star' },
    { action: 'add', component: 'teams', values: { name: 'Legal', size: 1 } },
  ]);
  expect(read('staff.yaml')).toBe(`${GAME['staff.yaml'].replace('1 #', '2 #')}\n- name: Boss copy\n  power: 3\n`);
  expect(read('game.yaml')).toBe(GAME['game.yaml'].replace('      - { name: Star } # typed\n', ''));
  expect(read('teams.csv')).toBe(`${GAME['teams.csv']}Legal;1\r\n`);
  expect(changes[0]).toEqual({
    action: 'set',
    component: 'staff',
    id: 'intern',
    fields: [{ field: 'power', from: '1', to: '2' }],
  });
  expect(files).toHaveLength(3);
  expect(readdirSync(folder).sort()).toEqual(Object.keys(GAME).sort());
});

test.each([
  [{ 'perks.price': '3' }, '{ price: 3, text: Nap }'],
  [{ 'perks.1.price': '3' }, '{ price: 3, text: Nap }'],
  [{ 'perks.2.price': '3', 'perks.2.text': '4' }, '[{ price: 1, text: Nap }, { price: 3, text: "4" }]'],
])('a list of one, typed without brackets, takes %j', async (values, perks) => {
  const staff = (typed) => `- name: Intern\n  power: 1\n  perks: ${typed}\n`;
  const { read } = await edit({ ...GAME, 'staff.yaml': staff('{ price: 1, text: Nap }') }, setIntern(values));
  expect(read('staff.yaml')).toBe(staff(perks));
});

test('copies and names go to the columns that hold them', async () => {
  const edits = [{ action: 'set', component: 'cards', id: 'ogre', values: { copies: '5', name: 'Troll' } }];
  expect((await edit({ 'a.csv': 'Title,Qty\nOgre,2\n' }, edits, {}, 'a.csv')).read('a.csv')).toBe(
    'Title,Qty\nTroll,5\n',
  );
});

test('a first row goes into the file that `items` names', async () => {
  const files = { ...GAME, 'staff.yaml': '# Nobody yet\n' };
  const { read } = await edit(files, [{ action: 'add', component: 'staff', values: { name: 'Temp', power: '1' } }]);
  expect(read('staff.yaml')).toBe('# Nobody yet\n- name: Temp\n  power: 1\n');
});

describe('refusals leave every file as it was', () => {
  test.each([
    [setIntern({ power: 'lots' }), 'edit-breaks-game'],
    [setIntern({ power: '10' }), 'edit-breaks-game'],
    [setIntern({ cost: '5' }), 'field-mismatch'],
    [setIntern({ powr: '2' }), 'field-unknown'],
    [[{ action: 'remove', component: 'teams', id: 'sales' }], 'reference-unknown'],
    [
      [...setIntern({ power: '2' }), { action: 'set', component: 'badges', id: '1', values: { rank: 3 } }],
      'edit-refused',
    ],
    [[{ action: 'remove', component: 'staff', id: 'intren' }], 'option-invalid'],
    [[{ action: 'remove', component: 'stuff', id: 'intern' }], 'option-invalid'],
  ])('%j', async (edits, code) => {
    const { ok, codes, read, files } = await edit(GAME, edits);
    expect({ ok, files }).toEqual({ ok: false, files: [] });
    expect(codes).toContain(code);
    for (const [name, text] of Object.entries(GAME)) expect(read(name)).toBe(text);
  });

  test('a workbook', async () => {
    const files = { 'a.xlsx': workbookOf({ one: rowOf('name') + rowOf('Ogre') }) };
    expect((await edit(files, [{ action: 'remove', component: 'cards', id: 'ogre' }], {}, 'a.xlsx')).codes).toEqual([
      'edit-refused',
    ]);
  });

  test('text that would not fit its card', async () => {
    const edits = [{ action: 'set', component: 'cards', id: 'ogre', values: { text: 'Very long. '.repeat(600) } }];
    const { codes, read } = await edit({ 'a.csv': 'name,text\nOgre,Hi\n' }, edits, { dataOnly: false }, 'a.csv');
    expect(codes).toContain('edit-breaks-game');
    expect(read('a.csv')).toBe('name,text\nOgre,Hi\n');
  });

  test('a file that changed meanwhile', async () => {
    const { game, folder } = await gameFrom(GAME);
    const problems = new Problems();
    const plan = await planEdits(
      game,
      [...setIntern({ power: 2 }), { action: 'add', component: 'teams', values: { name: 'A' } }],
      problems,
    );
    writeFileSync(join(folder, 'teams.csv'), 'theirs');
    expect(await commitChanges(plan.files, problems)).toBe(false);
    expect(problems.list).toMatchObject([{ code: 'edit-stale', file: 'teams.csv' }]);
    expect(['staff.yaml', 'teams.csv'].map((name) => readFileSync(join(folder, name), 'utf8'))).toEqual([
      GAME['staff.yaml'],
      'theirs',
    ]);
  });
});

test('`force` saves an edit with new errors, and a later edit is not blamed for them', async () => {
  const { ok, folder, diagnostics } = await edit(GAME, setIntern({ power: '10' }), { force: true });
  expect({ ok, diagnostics }).toMatchObject({
    ok: true,
    diagnostics: [{ severity: 'warning', line: 3, excerpt: { text: '  power: 10 # weak' } }],
  });
  for (const values of [{ code: 'x' }, { power: 4 }]) {
    expect(await editGame(folder, setIntern(values), { dataOnly: true })).toMatchObject({ ok: true, diagnostics: [] });
  }
  expect((await list(folder)).ok).toBe(true);
});

test('a dry run, and an edit to the same value, save nothing', async () => {
  const dry = await edit(GAME, setIntern({ power: '2' }), { dryRun: true });
  expect([dry.ok, dry.changes.length, dry.read('staff.yaml')]).toEqual([true, 1, GAME['staff.yaml']]);
  expect(await edit(GAME, setIntern({ power: '1' }))).toMatchObject({ ok: true, changes: [], files: [] });
});

test('a new field that looks like a slip gets a warning', async () => {
  const edits = [{ action: 'set', component: 'teams', id: 'sales', values: { szie: 4 } }];
  expect((await edit(GAME, edits)).diagnostics).toMatchObject([
    { code: 'edit-new-field', hint: 'did you mean `size`?' },
  ]);
});

test('the command shows the change, and blames a wrong command line', async () => {
  const folder = folderWith(GAME);
  expect(await commandLine(['set', '.', 'staff/intern', 'power=2', '--data-only'], folder)).toEqual({
    status: 0,
    stdout: 'changed staff/intern\n  power: 1 -> 2\nSaved staff.yaml.\n',
    stderr: '',
  });
  expect(await commandLine(['set', '.', 'staff/intern', 'power'], folder)).toMatchObject({
    status: 2,
    stderr: expect.stringContaining('FIELD=VALUE'),
  });
});
