import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import iconv from 'iconv-lite';
import { beforeAll, describe, expect, it, vi } from 'vitest';
import { writeXlsx } from '../../src/output/spreadsheet-xlsx.ts';
import { xlsxOf } from '../source/workbook/writing.ts';
import { folderWith } from '../support/folder.ts';
import { GAME, studioOn } from './support.ts';

const PATIENCE = { timeout: 60_000, interval: 100 };
const STAFF = GAME['staff.yaml'];
const pathsOf = ({ problems }) => problems.map(({ code, row, path }) => [code, row, path?.join('.')]);
/** Ids depend on how a face was arrived at, and not on what it shows. */
const shapesOf = (svg: string) => svg.replace(/d[\da-f]{8}-/g, '');

async function open(files: Record<string, string | Uint8Array> = GAME, entry = '', options = {}) {
  const folder = folderWith(files);
  const read = (name: string) => readFileSync(join(folder, name), 'utf8');
  const write = (name: string, text: string) => writeFileSync(join(folder, name), text);
  return { folder, read, write, ...(await studioOn(join(folder, entry), options)) };
}

describe('unsaved changes', () => {
  let studio: Awaited<ReturnType<typeof open>>;
  beforeAll(async () => {
    studio = await open();
  });

  it('are previewed at once exactly as the whole game would draw them', async () => {
    const recolour = await studio.change('teams/blue', { color: '#00ff00' });
    const change = await studio.change('staff/clerk', { name: 'Scribe', cost: '= cap - 2', text: 'Pay **2** {coin}' });
    const quick = await studio.preview(change, [recolour]);
    const row = { collection: 'staff', key: change.key, guides: false };
    const whole = await studio.call('check', { changes: [recolour, change], row });
    expect(shapesOf(quick.faces.front)).toBe(shapesOf(whole.preview.faces.front));
    expect(quick.faces.front).toContain('#00ff00');
    expect(quick.resolved.shown).toMatchObject({ name: 'Scribe', cost: '3', price: '6', team: 'Blue' });
    expect(studio.read('staff.yaml')).toBe(STAFF);
  });

  it.each([
    [{ cost: 'many' }, 'cost'],
    [{ cost: '9' }, 'cost'],
    [{ cost: '' }, 'cost'],
    [{ price: '7' }, 'price'],
    [{ team: 'Green' }, 'team'],
    [{ art: 'none.png' }, 'art'],
    [{ text: 'Gain {gem}' }, 'text'],
    [{ text: 'Far too long. '.repeat(90) }, 'text'],
    [
      {
        perks: [
          { price: '1', text: 'a' },
          { price: 'x', text: 'b' },
        ],
      },
      'perks.1.price',
    ],
    [{ perks: [{ price: '1', text: 'a' }, { price: '2' }] }, 'perks.1.text'],
  ])('have fault %# placed at its field, by the preview and by the whole check', async (values, path) => {
    const change = await studio.change('staff/clerk', values);
    const row = { collection: 'staff', key: change.key, guides: false };
    const expected = [[expect.any(String), 'staff/clerk', path]];
    expect(pathsOf(await studio.preview(change))).toEqual(expected);
    expect(pathsOf((await studio.call('check', { changes: [change], row })).preview)).toEqual(expected);
  });

  it('are answered with just the rows that they alter, against the files as they now are', async () => {
    const { call, change, row, write } = await open();
    const changes = [await change('teams/red', { name: 'Pink', id: 'red' })];
    const altered = async () => (await call('check', { changes })).rows.map(([key]) => key);
    expect(await altered()).toEqual(['staff/intern', 'staff/boss', 'teams/red']);
    write('staff.yaml', STAFF.replace('team: Red', 'team: Blue'));
    await vi.waitFor(async () => expect((await row('staff/intern')).typed.team).toBe('Blue'), PATIENCE);
    expect(await altered()).toEqual(['staff/boss', 'teams/red']);
  });

  it('reach the whole layout, the rulebook and the sheets', async () => {
    const long = await studio.change('staff/boss', { text: 'Far too long. '.repeat(90) });
    expect(pathsOf(await studio.call('layout', { changes: [long] }))).toEqual([
      [expect.any(String), 'staff/boss', 'text'],
    ]);

    const changes = [await studio.change('staff/intern', { cost: '5', copies: '20' })];
    const { url } = await studio.call('book', { changes, key: 'rules' });
    expect(String((await studio.send(url)).bytes).replace(/<[^>]*>/g, '')).toContain('costs 5 coins');

    const events = await studio.call('print', { changes, options: { paper: 'letter', only: ['staff'] } });
    const { job } = events.at(-1);
    expect(events[0].progress.step).toBe('laying out faces');
    expect(job).toMatchObject({ pieces: 24, pages: Array(3).fill({ width: 612, height: 792 }) });
    expect(String((await studio.send(`/print/${job.id}/files/sheets.pdf`)).bytes)).toMatch(/^%PDF/);
    expect(String((await studio.send(`/print/${job.id}/pages/2`)).bytes)).toMatch(/^<svg/);
  });
});

describe('saving', () => {
  it('changes no other byte, and keeps a bare record bare', async () => {
    const { change, save, read } = await open();
    const reply = await save([
      await change('staff/intern', { id: 'temp', perks: [{ price: '2', text: 'Free coffee' }] }),
    ]);
    expect(reply).toMatchObject({ outcome: 'saved', keys: [['staff/intern', 'staff/temp']] });
    expect(read('staff.yaml')).toBe(
      STAFF.replace('price: 1', 'price: 2').replace('{coin}.\n', '{coin}.\n  id: temp\n'),
    );
  });

  it('adds, copies, edits and removes in one go, and says which row each became', async () => {
    const { change, save, call } = await open();
    const copy = { ...(await change('staff/clerk', { name: 'Twin' }, 'add')), key: '+1', after: 'staff/clerk' };
    const values = { name: 'Guard', cost: '0', team: 'Red', text: '007' };
    const { keys } = await save([
      await change('staff/clerk', { cost: '5' }),
      { action: 'add', key: '+2', collection: 'staff', base: {}, values },
      await change('staff/boss', {}, 'remove'),
      copy,
    ]);
    expect(Object.fromEntries(keys)).toEqual({ 'staff/clerk': 'staff/clerk', '+1': 'staff/twin', '+2': 'staff/guard' });
    const { rows } = (await call('game')).collections[0];
    expect(rows.map(({ name, shown }) => `${name} ${shown.cost}`)).toEqual([
      'Intern 1',
      'Clerk 5',
      'Twin 2',
      'Guard 0',
    ]);
    expect(rows[3].typed).toEqual(values);
  });

  it.each([
    ['has lost its name', { name: '' }],
    ['has taken another’s name', { name: 'Boss' }],
    ['has taken another’s id', { id: 'boss' }],
  ])('tells rows apart when one %s', async (_, values) => {
    const { change, save, row, read } = await open();
    const changes = [await change('staff/intern', values), await change('staff/boss', { cost: '5' })];
    const keys = new Map<string, string>((await save(changes, true)).keys);
    const [intern, boss] = changes.map(({ key }) => keys.get(key));
    expect([(await row(intern)).typed.cost, (await row(boss)).typed.cost]).toEqual(['1', '5']);

    const later = [await change(intern, { cost: '0' }), await change(boss, { cost: '3' })];
    expect((await save(later, true)).outcome).toBe('saved');
    expect(read('staff.yaml').match(/cost: \d/g)).toEqual(['cost: 0', 'cost: 2', 'cost: 3']);
  });

  it.each([
    ['staff.yaml', GAME],
    ['cards.csv', { 'cards.csv': 'name,cost\nClerk,2\nBoss,4\n' }],
  ])('says which copy is which, in %s', async (file, files) => {
    const { change, save } = await open(files, files === GAME ? '' : file);
    const collection = file.split('.')[0];
    const after = `${collection}/clerk`;
    const copy = async (name: string) => ({ ...(await change(after, { name }, 'add')), key: `+${name}`, after });
    const { keys } = await save([await copy('a'), await copy('b'), await change(after, {}, 'remove')]);
    expect(Object.fromEntries(keys)).toEqual({ '+a': `${collection}/a`, '+b': `${collection}/b` });
  });

  it('goes ahead where both sides have deleted a row, but not where its file cannot be read', async () => {
    const { change, save, read, write } = await open();
    const [removal, edit] = [await change('staff/boss', {}, 'remove'), await change('staff/clerk', { cost: '3' })];
    write('staff.yaml', '- name: [');
    expect((await save([removal])).outcome).toBe('conflict');
    const theirs = STAFF.slice(0, STAFF.indexOf('- name: Boss'));
    write('staff.yaml', theirs);
    expect((await save([removal, edit])).outcome).toBe('saved');
    expect(read('staff.yaml')).toBe(theirs.replace('cost: 2', 'cost: 3'));
  });

  it('asks before it brings an error', async () => {
    const { change, save, read } = await open();
    const changes = [await change('staff/boss', { cost: '9' })];
    expect((await save(changes)).outcome).toBe('brings-errors');
    expect(read('staff.yaml')).toBe(STAFF);
    expect((await save(changes, true)).outcome).toBe('saved');
    expect(read('staff.yaml')).toBe(STAFF.replace('cost: 4', 'cost: 9'));
  });

  it('never overwrites a row that has changed, but lets other rows change', async () => {
    const { change, save, read, write } = await open();
    const [boss, clerk] = [await change('staff/boss', { cost: '5' }), await change('staff/clerk', { cost: '3' })];
    const theirs = STAFF.replace('the credit', 'a nap');
    write('staff.yaml', theirs);
    expect((await save([boss, clerk], true)).outcome).toBe('conflict');
    expect(read('staff.yaml')).toBe(theirs);
    expect((await save([clerk])).outcome).toBe('saved');
    expect(read('staff.yaml')).toBe(theirs.replace('cost: 2', 'cost: 3'));
  });

  it('edits a lone sheet under its own headers', async () => {
    const sheet = 'Title;Qty;Weight\r\nOgre;2;1,5\r\nImp;3;2,5\r\n';
    const { change, save, read, row, preview } = await open({ 'cards.csv': sheet }, 'cards.csv');
    expect((await row('cards/ogre')).typed).toEqual({ title: 'Ogre', copies: '2', weight: '1.5' });
    const edit = await change('cards/ogre', { title: 'Troll', copies: '4' });
    expect(await preview(edit)).toMatchObject({ problems: [], resolved: { name: 'Troll', copies: 4 } });
    await save([edit]);
    expect(read('cards.csv')).toBe(sheet.replace('Ogre;2', 'Troll;4'));
  });
});

describe('the files', () => {
  it('are followed, templates too, and the last good game outlives a broken one', async () => {
    const { call, write, row } = await open();
    const draw = async () => (await call('thumbnails', { changes: [], keys: ['staff/boss'] }))[0];
    await draw();
    write('card.hbs', GAME['card.hbs'].replace('{{team.color}}', '#123456'));
    await vi.waitFor(async () => expect(await draw()).toContain('#123456'), PATIENCE);

    write('staff.yaml', '- name: [');
    await vi.waitFor(async () => expect((await call('game')).isBroken).toBe(true), PATIENCE);
    expect((await call('game')).problems[0]).toMatchObject({ severity: 'error', file: 'staff.yaml', line: 1 });
    expect(await draw()).toContain('#123456');

    write('staff.yaml', STAFF.replace('cost: 4', 'cost: 3'));
    await vi.waitFor(async () => expect((await row('staff/boss')).typed.cost).toBe('3'), PATIENCE);
  });

  it.each([
    ['items: cards.xlsx # ours\n', 'items: cards.csv # ours\n'],
    ['items:\n      - file: cards.xlsx\n        sheet: Deck\n', 'items:\n      - cards-Deck.csv\n'],
  ])('that are workbooks are read-only until copied (%#)', async (before, after) => {
    const head = 'name: Sheets\ncomponents:\n  cards:\n    ';
    const rows = [
      ['Ogre', -1, '=big, "mean"'],
      ['Imp', 2.5, '007'],
    ];
    const workbook = await writeXlsx([{ name: 'Deck', headers: ['Name', 'Cost', 'Text'], rows }]);
    const { call, row, change, save, read } = await open({ 'game.yaml': head + before, 'cards.xlsx': workbook });
    const originals = [await row('cards/ogre'), await row('cards/imp')];
    expect(originals[0].readOnly?.reason).toBe('workbook');
    expect((await save([await change('cards/ogre', { cost: '3' })])).outcome).toBe('refused');

    expect((await call('copy', { key: 'cards/ogre' })).problems).toEqual([]);
    expect(read('game.yaml')).toBe(head + after);
    for (const { key, shown } of originals) expect((await row(key)).shown).toEqual(shown);
    expect((await save([await change('cards/ogre', { cost: '3' })])).outcome).toBe('saved');
  });

  it('that are workbooks keep what their formats mean when copied', async () => {
    const game =
      'name: T\ncomponents:\n  cards: { items: cards.xlsx, fields: { odds: number, label: text, text: text } }\n';
    const [quarter, bold] = [{ value: 0.25, format: ['0%', ''] }, { runs: [['Fly', 'b'], ' away'] }];
    const rows = [
      ['Name', 'Qty', 'Odds', 'Label', 'Text'],
      [bold, { value: 2, format: ['0"x"', ''] }, quarter, quarter, bold],
    ];
    const { call, read } = await open({ 'game.yaml': game, 'cards.xlsx': xlsxOf({ rows }) });
    expect((await call('copy', { key: 'cards/fly-away' })).problems).toEqual([]);
    expect(read('cards.csv')).toContain('\nFly away,2,0.25,25%,**Fly** away\r');
  });

  it('are saved through a lone file’s `header` and `encoding`', async () => {
    const encoded = (text: string) => iconv.encode(text, 'windows-1251');
    const files = { 'c.csv': encoded('name,a,b,c\nКарта;Количество;_x\nЛиса;2;моё\n') };
    const { folder, change, preview, save } = await open(files, 'c.csv', { header: '2', encoding: 'windows-1251' });
    const edit = await change('cards/лиса', { карта: 'Сова', copies: '3' });
    expect((await preview(edit)).resolved).toMatchObject({ name: 'Сова', copies: 3 });
    expect((await save([edit])).outcome).toBe('saved');
    expect(readFileSync(join(folder, 'c.csv'))).toEqual(encoded('name,a,b,c\nКарта;Количество;_x\nСова;3;моё\n'));
  });

  it('take a CSV copy of rows that are written by column', async () => {
    const { call, row, change, save, read } = await open({ 'c.json': '{"name": ["Fox"], "cost": [1]}' }, 'c.json');
    expect((await row('cards/fox')).readOnly.reason).toBe('shape');
    expect((await call('copy', { key: 'cards/fox' })).problems).toEqual([]);
    expect((await save([await change('cards/fox', { cost: '2' })])).outcome).toBe('saved');
    expect(read('c.csv')).toContain('Fox,2');
  });

  it('take a deck that opens again as it was, and is not replaced unasked', async () => {
    const { call } = await open();
    const custom = [{ values: { name: 'Cat', cost: '1', team: 'Red', text: '1.10' }, copies: 3 }];
    const deck = { kind: 'team', name: 'Night Shift', cards: [{ id: 'boss', copies: 2 }], custom };
    expect(await call('saveDeck', { deck, replace: false })).toMatchObject({
      outcome: 'saved',
      file: 'night-shift.yaml',
    });
    expect((await call('saveDeck', { deck, replace: false })).outcome).toBe('exists');
    expect(await call('deckFiles')).toEqual(['night-shift.yaml']);
    expect(await call('openDeck', { file: 'night-shift.yaml' })).toEqual({
      problems: [],
      deck: { ...deck, file: 'night-shift.yaml' },
    });

    custom[0].values.cost = '9';
    expect(pathsOf(await call('checkDeck', { changes: [], deck }))).toEqual([['check-failed', '0', 'cost']]);
  });
});
