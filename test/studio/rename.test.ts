import { expect, test } from 'vitest';
import { isConflict } from '../../src/studio/log/log.ts';
import { contentsOf } from '../support/folder.ts';
import { benchOn, GAME } from './support.ts';

const FILES = {
  ...GAME,
  'staff.yaml': GAME['staff.yaml'].replace('Take the credit.', 'Blame an [[Intern]].'),
  'decks/old.txt': '# mine\n2 Intern\n2 Boss\n',
};

const renamed = (pattern: RegExp, to: string) =>
  Object.fromEntries(Object.entries(FILES).map(([name, text]) => [name, text.replace(pattern, to)]));

test('a rename is one unsaved edit, which reaches unsaved rows and decks, and is undone as one', async () => {
  const { link, set, row, undo, save, folder } = await benchOn(FILES);
  await set('staff/boss', { text: 'Praise an [[Intern]].', cost: '5' });
  const deck = {
    name: 'New',
    cards: [],
    custom: [{ copies: '2', values: { name: 'Mole', cost: '1', team: 'Red', text: 'Be an [[Intern]].' } }],
  };
  await link.edit({ kind: 'deck', key: 'new', home: 'team', from: null, to: deck });
  const unsaved = JSON.stringify(link.changes.map(({ values }) => values));
  const { key } = row('staff/intern');

  const dry = await link.run({ name: 'rename', what: 'staff/intern', to: 'Temp', isDryRun: true });
  expect(dry.rename.places.map(({ file }) => file)).toEqual(['decks/old.txt', 'rules.md', 'staff.yaml', 'staff.yaml']);
  await link.run({ name: 'rename', what: 'staff/intern', to: 'Temp' });
  await link.run({ name: 'rename', what: 'staff.cost', to: 'fee' });
  expect(row('staff/temp').key).toBe(key);
  expect(row('staff/boss').values).toMatchObject({ text: 'Praise an [[Temp]].', fee: '5' });
  expect(link.snapshot.deckFiles[0].values.cards[0]).toMatchObject({ name: 'Temp', row: key });
  expect([link.changes.filter(isConflict), contentsOf(folder)]).toEqual([[], FILES]);

  await undo();
  await undo();
  expect(link.changes.map(({ values }) => values)).toEqual(JSON.parse(unsaved));
  expect(link.changes.filter(isConflict)).toEqual([]);
  await link.run({ name: 'redo' });
  await link.run({ name: 'redo' });
  expect(await save()).toMatchObject({ outcome: 'saved' });
  const files = contentsOf(folder);
  expect(files['staff.yaml']).toContain('- name: Boss\n  fee: 5\n  team: Red\n  text: Praise an [[Temp]].');
  expect(files['decks/old.txt']).toBe('# mine\n2 Temp\n2 Boss\n');
  expect(files['decks/new.yaml']).toMatch(/fee: 1[\s\S]*Be an \[\[Temp\]\]/);
  expect(link.changes).toEqual([]);
});

test('a name that is typed over is renamed by Save, and Undo brings back every byte', async () => {
  const { link, set, undo, save, folder } = await benchOn(FILES);
  await set('staff/intern', { name: 'Temp' });
  const { save: saved, rename } = await link.run({ name: 'save', force: false });
  expect(saved.outcome).toBe('saved');
  expect(contentsOf(folder)).toEqual(renamed(/Intern(?! costs)/g, 'Temp'));
  expect(rename.problems.map(({ file, message }) => `${file} ${message}`)).toContain(
    'rules.md `Intern` stands here as plain words',
  );
  await undo();
  await save();
  expect(contentsOf(folder)).toEqual(FILES);
});

test('a refused rename says why, and changes nothing', async () => {
  const { link } = await benchOn(FILES);
  const { rename } = await link.run({ name: 'rename', what: 'staff.cost', to: 'price' });
  expect([rename.places, rename.problems[0].code, link.changes]).toEqual([undefined, 'rename-invalid', []]);
});
