import { mkdirSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import fc from 'fast-check';
import iconv from 'iconv-lite';
import { describe, expect, it, vi } from 'vitest';
import { isConflict } from '../../src/studio/log/log.ts';
import { merged } from '../../src/studio/log/merge.ts';
import { withChanges } from '../../src/studio/server/changes.ts';
import * as describing from '../../src/studio/server/describe.ts';
import { Workspace } from '../../src/studio/server/workspace.ts';
import { folderWith } from '../support/folder.ts';
import { benchOn, GAME, tabOn } from './support.ts';

const STAFF = GAME['staff.yaml'];
const lone = (name: string, text: string) => benchOn({ [name]: text }, name);

describe('merging', () => {
  it.each([
    ['two items', 'a b c', 'A b c', 'a b C', 'A b C'],
    ['an edit below a removal', 'a b c', 'a b C', 'b c', 'b C'],
    ['an edit and a move', 'a b c', 'a B c', 'c a b', 'c a B'],
    ['a move and an edit', 'a b c', 'b a c', 'a b C', 'b a C'],
    ['two additions', 'a', 'a m', 'a t', 'a t m'],
    ['the same addition', 'a', 'a b', 'a b', 'a b'],
    ['twins', 'a a a', 'a M a', 'a a T', 'a M T'],
  ])('keeps both sides of %s', (_, ...lists) => {
    const [base, mine, theirs, both] = lists.map((list) => list.split(' '));
    for (const winner of ['mine', 'theirs'] as const) expect(merged(base, mine, theirs, winner)).toEqual(both);
  });

  it('never drops an item that its winner wrote', () => {
    const side = fc.array(fc.tuple(fc.nat(6), fc.nat(2), fc.nat(1)), { maxLength: 4 });
    const base = [...'abcde'];
    const edited = (name: string, edits: number[][]) =>
      edits.reduce((list, [at, count, adds], n) => list.toSpliced(at, count, ...(adds ? [name + n] : [])), base);
    fc.assert(
      fc.property(side, side, (ours, others) => {
        const [mine, theirs] = [edited('m', ours), edited('t', others)];
        const isNew = (item: string) => !base.includes(item);
        expect(merged(base, mine, theirs, 'mine')).toEqual(expect.arrayContaining(mine.filter(isNew)));
        expect(merged(base, mine, theirs, 'theirs')).toEqual(expect.arrayContaining(theirs.filter(isNew)));
      }),
    );
  });
});

describe('an unsaved edit', () => {
  it.each([
    ['their texts', '- { name: Gold, text: a }\n', '- { name: Gold, text: b }\n', '- { name: Gold, text: c }\n'],
    [
      'remarks above',
      '# a\n- { name: Gold, text: b }\n',
      '# b\n- { name: Gold, text: b }\n',
      '# c\n- { name: Gold, text: b }\n',
    ],
    [
      'a `_` key',
      '- { name: Gold, text: b, _n: 1 }\n',
      '- { name: Gold, text: b, _n: 2 }\n',
      '- { name: Gold, text: b, _n: 3 }\n',
    ],
  ])('stays with its row among namesakes that differ in %s', async (_, first, second, third) => {
    const { set, write, save, read } = await lone('c.yaml', first + second + third);
    await set('cards/gold-2', { text: 'mine' });
    await write({ 'c.yaml': second + third });
    expect((await save()).outcome).toBe('saved');
    expect(read('c.yaml')).toBe(second.replace('text: b', 'text: mine') + third);
  });

  it.each<[string, string | RegExp, string]>([
    ['row', 'Clerk', 'Scribe'],
    ['component', /\bstaff(?!\.)/g, 'crew'],
    ['field', /\bcost\b/g, 'fee'],
    ['field within a record', /(?<={ )price\b/g, 'worth'],
  ])('follows the renaming of its %s, and can still be undone', async (_, from, to) => {
    const { set, write, save, read, undo } = await benchOn();
    const renamed = (text: string) => text.replace(from, to);
    await set('staff/clerk', { cost: '3' });
    await set('staff/intern', { perks: [{ price: '2', text: 'Free coffee' }] });
    await write(Object.fromEntries(Object.entries(GAME).map(([name, text]) => [name, renamed(text)])));
    expect((await save()).outcome).toBe('saved');
    expect(read('staff.yaml')).toBe(renamed(STAFF.replace('cost: 2', 'cost: 3').replace('price: 1', 'price: 2')));
    await undo();
    await undo();
    await save();
    expect(read('staff.yaml')).toBe(renamed(STAFF));
  });

  it.each([
    ['game.yaml', 'staff.yaml'],
    ['staff.yaml', 'game.yaml'],
  ])('follows a field that is renamed in %s, and then in %s', async (...names) => {
    const { set, write, save, read } = await benchOn();
    await set('staff/clerk', { team: 'Red' });
    const renamed = (text: string) => text.replace(/(?<= {2})team(?=: [{RB])/g, 'side');
    for (const name of names) await write({ [name]: renamed(GAME[name]) });
    expect((await save()).outcome).toBe('saved');
    expect(read('staff.yaml')).toBe(renamed(STAFF.replace('Blue', 'Red')));
  });

  it('is not laid unasked on a row that only looks like its own', async () => {
    const { set, write, link, save, settle, read } = await lone('c.csv', 'name,cost,kind\nImp,1,a\nOgre,2,b\n');
    await set('cards/ogre', { cost: '3' });
    await write({ 'c.csv': 'name,cost,kind\nImp,1,a\nElf,2,b\n' });
    expect((await save()).outcome).toBe('conflict');
    expect(link.changes).toMatchObject([{ formerly: { name: 'Ogre' }, base: { name: 'Elf' } }]);
    await settle('mine');
    await save();
    expect(read('c.csv')).toContain('Elf,3,b');
  });

  it('takes no row of another game, put in its game’s place, for its own', async () => {
    const other = 'name,text,cost\nComet,x,1\nNova,y,2\nVoid,z,3\n';
    const { set, remove, restart, link, folder } = await lone('c.csv', 'name,text,cost\nImp,a,1\nElf,b,2\nOrc,c,3\n');
    await set('cards/elf', { text: 'mine' });
    await remove('cards/orc');
    await restart(() => writeFileSync(join(folder, 'c.csv'), other));
    expect(link.changes).toMatchObject([{ isGone: true, values: { name: 'Elf', text: 'mine' } }]);
  });

  it('finds its row again after a cut and a paste', async () => {
    const { set, write, link, save, read } = await lone('c.csv', 'name,cost\nImp,1\nOgre,2\n');
    await set('cards/imp', { cost: '3' });
    await write({ 'c.csv': 'name,cost\nOgre,2\n' });
    expect(link.changes).toMatchObject([{ isGone: true }]);
    await write({ 'c.csv': 'name,cost\nOgre,2\nImp,1\n' });
    await save();
    expect(read('c.csv')).toBe('name,cost\nOgre,2\nImp,3\n');
  });

  it('waits in the log, and blocks no save, when its component is removed', async () => {
    const game = 'name: T\ncomponents:\n  a: { items: [{ name: A, n: 1 }] }\n';
    const other = (text: string) => `  b: { items: [{ name: B, n: 1, text: ${text} }] }\n`;
    const { set, write, link, save, read } = await benchOn({ 'game.yaml': game + other('x') });
    for (const label of ['a/a', 'b/b']) await set(label, { n: '2' });
    await write({ 'game.yaml': game + other('z') });
    await write({ 'game.yaml': game });
    expect(await save()).toMatchObject({ outcome: 'saved', count: 1 });
    expect(link.changes).toMatchObject([{ home: 'b', values: { n: '2' } }]);
    await write({ 'game.yaml': game + other('z') });
    await save();
    expect(read('game.yaml')).toBe(game + other('z').replace('1', '2'));
  });

  it.each([
    ['- name: Boss', '  name: Boss'],
    ['- name: Boss', '-name: Boss'],
    ['- name: Boss', '- name Boss'],
    ['name: Clerk', 'name: "Clerk'],
    ['  cost: 4', '\tcost: 4'],
    ['  cost: 4', ' cost: 4'],
    ['  cost: 4', '  cots: 4'],
  ])('is no conflict when `%s` is mistyped as `%s`, even across a restart', async (from, to) => {
    const { set, write, restart, link, save, read } = await benchOn();
    await set('staff/boss', { cost: '5' });
    await write({ 'staff.yaml': STAFF.replace(from, to) });
    await restart();
    expect(link.snapshot.problems).toContainEqual(expect.objectContaining({ severity: 'error', file: 'staff.yaml' }));
    expect(link.changes.map(isConflict)).toEqual([false]);
    await write({ 'staff.yaml': STAFF });
    await save();
    expect(read('staff.yaml')).toBe(STAFF.replace('cost: 4', 'cost: 5'));
  });

  it.each([
    ['edit-shared', 'c.yaml', '- { name: A, text: &t x, n: 1 }\n- { name: B, text: *t, n: 1 }\n'],
    ['edit-unsafe', 'c.csv', iconv.encode('name,text,n\nA,é,1\nB,é,1\n', 'windows-1252')],
  ])('that its file cannot take (%s) is an error, and hides no other change', async (code, name, text) => {
    const { set, link, row, save, workspace } = await benchOn({ [name]: text }, name);
    await set('cards/a', { text: 'Łódź' });
    await set('cards/b', { copies: 'many' });
    const { place, saved } = await workspace().state;
    const errors = (await withChanges(place, saved, link.changes)).problems.list.filter(
      ({ severity }) => severity === 'error',
    );
    expect(errors).toMatchObject([
      { message: expect.stringContaining('many') },
      { code, row: row('cards/a').key, path: ['text'] },
    ]);
    expect((await save(true)).outcome).toBe('refused');
  });
});

describe('the log', () => {
  it('holds only the value that an edit changed, and takes a run of keys back as one', async () => {
    const { set, link, undo, row } = await lone('c.yaml', '- { name: A, cost: { gold: 1, fame: 2 } }\n');
    await set('cards/a', { name: 'B' });
    await Promise.all(['', '3', '34'].map((gold) => set('cards/a', { cost: { gold, fame: '2' } }, 'cost.gold')));
    expect([link.log.undo.from, link.log.undo.to]).toEqual([{ cost: { gold: '1' } }, { cost: { gold: '34' } }]);
    await undo();
    expect(row('cards/a').values).toEqual({ name: 'B', cost: { gold: '1', fame: '2' } });
  });

  it.each([
    ['c.yaml', '# Top.\n\n# On A.\n- name: A\n  n: 1 # low\n\n# On B.\n- name: B # bee\n  n: 1\n\n- name: C\n  n: 1\n'],
    ['c.yaml', '- name: A\r\n  n: 1\r\n- name: B\r\n  # Within.\r\n  n: 1\r\n- name: C\r\n  n: 1'],
    ['c.csv', 'name;n;_why\r\nA;1;a\r\n"B";1;b\r\nC;1;c'],
    ['c.json', '[\n  { "name": "A", "n": 1 },\n  { "name": "B", "n": 1, "_why": 2 },\n  { "name": "C", "n": 1 }\n]\n'],
  ])('puts deleted rows back byte for byte, after a save and a restart (%#)', async (name, text) => {
    const { remove, save, undo, restart, read, rows } = await lone(name, text);
    for (const ids of ['b', 'ca', 'bac']) {
      for (const id of ids) await remove(`cards/${id}`);
      await save();
      await restart();
      for (const _ of ids) await undo();
      expect(rows('cards').map((row) => row.name)).toEqual(['A', 'B', 'C']);
      await save();
      expect(read(name), ids).toBe(text);
    }
  });

  it('adds no row twice when the studio dies between writing the file and its log', async () => {
    const { add, restart, folder, link, rows } = await lone('c.csv', 'name,cost\nImp,1\n');
    await add('cards');
    await restart(() => writeFileSync(join(folder, 'c.csv'), 'name,cost\nImp,1\nUntitled,\n'));
    expect([link.changes, rows('cards').length]).toEqual([[], 2]);
  });

  it('makes an edit once, however often it is sent', async () => {
    const { send, undo, link } = await benchOn();
    const tab = await tabOn(async (request) => {
      const reply = await send(request);
      if (request.edits.length > 0) throw new Error('the reply was lost');
      return reply;
    });
    await tab.add('staff');
    await undo();
    await tab.link.sync();
    await link.sync();
    expect(link.changes).toEqual([]);
  });

  it('is shared with a second studio on the same game, and leaves nothing in its folder', async () => {
    const { set, folder, link } = await benchOn();
    const second = new Workspace({ path: folder, workingFolder: folder });
    const other = await tabOn((request) => second.sync(request));
    await set('staff/boss', { cost: '5' });
    await other.set('staff/clerk', { cost: '3' });
    second.close();
    await link.sync();
    expect(link.changes.map(({ values }) => values.cost)).toEqual(['5', '3']);
    expect(readdirSync(folder).sort()).toEqual(Object.keys(GAME).sort());
  });

  it('takes no edit from a page that had another game on the same port', async () => {
    const [first, second] = [await benchOn(), await benchOn()];
    let { send } = first;
    const tab = await tabOn((request) => send(request));
    send = second.send;
    await tab.set('staff/boss', { cost: '5' });
    expect([tab.link.snapshot.path, tab.link.changes]).toEqual([second.folder, []]);
    send = first.send;
    await tab.link.sync();
    expect(tab.link.log.changes).toHaveLength(1);
  });

  it('says when it cannot be kept', async () => {
    vi.stubEnv('CUTSHEET_DATA_DIR', join(folderWith({ file: '' }), 'file'));
    const { set, link } = await benchOn().finally(vi.unstubAllEnvs);
    await set('staff/boss', { cost: '5' });
    expect([link.changes.length, link.isKept]).toEqual([1, false]);
  });

  it('outlives a bug that is thrown while the files are read', async () => {
    const { set, write, link, save } = await benchOn();
    await set('staff/boss', { cost: '5' });
    vi.spyOn(describing, 'describeGame').mockRejectedValueOnce(new Error('oops'));
    await write({});
    expect(link.snapshot).toMatchObject({ isBroken: true, failure: 'oops' });
    expect((await save()).outcome).toBe('saved');
  });
});

describe('saving', () => {
  it('changes no other byte, and keeps a bare record bare', async () => {
    const { set, save, read } = await benchOn();
    await set('staff/intern', { id: 'temp', perks: [{ price: '2', text: 'Free coffee' }] });
    await save();
    expect(read('staff.yaml')).toBe(
      STAFF.replace('price: 1', 'price: 2').replace('{coin}.\n', '{coin}.\n  id: temp\n'),
    );
  });

  it('adds, copies, edits and removes in one go, and each row keeps its key', async () => {
    const { set, add, copy, remove, save, rows, link } = await benchOn();
    await copy('staff/clerk');
    await copy('staff/clerk');
    await add('staff');
    await set('staff/Untitled', { text: '007' });
    await set('staff/clerk', { cost: '5' });
    await remove('staff/boss');
    const listed = () => rows('staff').map(({ key, name, values }) => [key, name, values.cost, values.text]);
    const before = listed();
    await save();
    expect([listed(), link.changes]).toEqual([before, []]);
    expect(before.map(([, name]) => name)).toEqual(['Intern', 'Clerk', 'Clerk copy', 'Clerk copy 2', 'Untitled']);
  });

  it.each([
    ['has lost its name', { name: '' }],
    ['has taken another’s name', { name: 'Boss' }],
    ['has taken another’s id', { id: 'boss' }],
  ])('tells rows apart when one %s', async (_, values) => {
    const { set, save, undo, read } = await benchOn();
    await set('staff/intern', { cost: '0' });
    await set('staff/boss', { cost: '5' });
    await set('staff/intern', values);
    await save(true);
    for (const _ of [1, 2, 3]) await undo();
    await save(true);
    expect(read('staff.yaml')).toBe(STAFF);
  });

  it('asks before it brings an error', async () => {
    const { set, save, read } = await benchOn();
    await set('staff/boss', { cost: '9' });
    expect([(await save()).outcome, read('staff.yaml')]).toEqual(['brings-errors', STAFF]);
    expect([(await save(true)).outcome, read('staff.yaml')]).toEqual(['saved', STAFF.replace('cost: 4', 'cost: 9')]);
  });

  it('sees a change on disk that nothing has told it of yet', async () => {
    const { set, save, read, folder } = await benchOn();
    await set('staff/boss', { cost: '5' });
    writeFileSync(join(folder, 'staff.yaml'), STAFF.replace('cost: 4', 'cost: 3'));
    expect((await save(true)).outcome).toBe('conflict');
    expect(read('staff.yaml')).toContain('cost: 3');
  });

  it.each([
    ['Value;Qty\n1;4\n2;3\n', 'cards/1', 'Value;Qty\n1;4\n1;4\n2;3\n2;3\n'],
    ['Name,Qty\n7,4\n', 'cards/7', 'Name,Qty\n7,4\n7,4\n7,4\n'],
  ])('gives no names to rows that go by numbers (%#)', async (text, label, after) => {
    const { copy, add, save, read } = await lone('c.csv', text);
    await copy(label);
    await add('cards');
    await save();
    expect(read('c.csv')).toBe(after);
  });

  it('edits a lone sheet under its own headers, `header` and `encoding`', async () => {
    const encoded = (text: string) => iconv.encode(text, 'windows-1251');
    const files = { 'c.csv': encoded('name,a,b,c\nКарта;Количество;Вес;_x\nЛиса;2;1,5;моё\n') };
    const { folder, row, set, save } = await benchOn(files, 'c.csv', { header: '2', encoding: 'windows-1251' });
    expect(row('cards/лиса').values).toEqual({ карта: 'Лиса', copies: '2', вес: '1.5' });
    await set('cards/лиса', { карта: 'Сова', copies: '3' });
    await save();
    expect(readFileSync(join(folder, 'c.csv'))).toEqual(
      encoded('name,a,b,c\nКарта;Количество;Вес;_x\nСова;3;1,5;моё\n'),
    );
  });
});

describe('a folder of card pictures', () => {
  it('is followed as pictures come and go, at any depth', async () => {
    const { link, folder, rows } = await benchOn({ 'Ogre x3.svg': GAME['coin.svg'] });
    const names = async () => {
      await link.sync();
      return link.snapshot.collections.flatMap(({ rows }) => rows.map(({ name }) => name));
    };
    expect(rows('cards')[0].saved.readOnly.hint).toContain('rename the file');
    mkdirSync(join(folder, 'spells'));
    writeFileSync(join(folder, 'spells', 'Zap.svg'), GAME['coin.svg']);
    await expect.poll(names, { timeout: 30_000 }).toEqual(['Ogre', 'Zap']);
  });
});
