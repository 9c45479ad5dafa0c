import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import iconv from 'iconv-lite';
import { describe, expect, test } from 'vitest';
import { editGame, importSheets } from '../../../src/index.ts';
import { cutsheet } from '../../support/command.ts';
import { folderWith } from '../../support/folder.ts';

const set = (id: string, values: object) => ({ action: 'set', component: 'cards', id, values });
const add = (values: object) => ({ action: 'add', component: 'cards', values });
const remove = (id: string) => ({ action: 'remove', component: 'cards', id });

function gameWith(keys: string, file: string, content: string | Uint8Array, others = {}) {
  const game = `components: { cards: { items: { file: ${file}, ${keys} } } }`;
  return folderWith({ 'game.yaml': game, [file]: content, ...others });
}

describe('an edit reads the file as the game does', () => {
  test.each([
    ['header: 2', 'c.csv', 'name,a,b\nBeast;Qty\nFox;1\n', [set('fox', { copies: 3 })], 'name,a,b\nBeast;Qty\nFox;3\n'],
    ['header: none', 'c.csv', 'Fox\nElk\n', [remove('fox'), add({ name: 'Owl' })], 'Elk\nOwl\n'],
    ['header: none', 'c.csv', 'Fox\r\nElk\r\nOwl', [remove('fox'), remove('elk')], 'Owl'],
    ['header: none, columns: { B: copies }', 'c.csv', 'Fox\nElk,2\n', [set('fox', { qty: 4 })], 'Fox,4\nElk,2\n'],
    [
      '',
      'c.csv',
      'Karte,Anzahl,_x\nFox,1,keep\n',
      [set('fox', { name: 'Elk', copies: 2 })],
      'Karte,Anzahl,_x\nElk,2,keep\n',
    ],
    ['', 'c.csv', 'Prompt\nHum, then bow\n', [add({ name: 'Hop; skip' })], 'Prompt\nHum, then bow\n"Hop; skip"\n'],
    [
      'columns: { ID: unit, Mine: null }',
      'c.csv',
      'Name,ID,Mine\nFox,7,keep\n',
      [set('fox', { unit: 8 }), add({ name: 'Elk', unit: 8 })],
      'Name,ID,Mine\nFox,8,keep\nElk,8,\n',
    ],
    [
      'columns: { Preis: cost, mine: null }',
      'c.yaml',
      '- { name: Fox, Preis: 1, mine: a, _b: c }\n',
      [set('fox', { cost: 2 }), add({ name: 'Elk', cost: 3 })],
      '- { name: Fox, Preis: 2, mine: a, _b: c }\n- { name: Elk, Preis: 3 }\n',
    ],
    [
      '',
      'c.json',
      '{"v": 1, "cards": [{"name": "Fox"}]}',
      [set('fox', { name: 'Elk' })],
      '{"v": 1, "cards": [{"name": "Elk"}]}',
    ],
  ])('%s %s %j', async (keys, file, before, edits, after) => {
    const folder = gameWith(keys, file, before);
    expect(await editGame(folder, edits, { dataOnly: true })).toMatchObject({ ok: true });
    expect(readFileSync(join(folder, file), 'utf8')).toBe(after);
  });

  test.each([
    ['header: none', 'c.csv', 'Fox\n', { cost: 1 }, 'edit-unsafe'],
    ['', 'c.csv', 'name,_x\nFox,a\n', { _x: 'b' }, 'edit-refused'],
    ['', 'c.json', '{"name": ["Fox"], "cost": [1]}', { cost: 2 }, 'edit-refused'],
    ['encoding: windows-1251', 'c.csv', 'name\nFox\n', { name: 'Été' }, 'edit-unsafe'],
  ])('refuses what the file cannot hold: %s %s %j', async (keys, file, before, values, code) => {
    const { diagnostics, files } = await editGame(gameWith(keys, file, before), [set('fox', values)], {
      dataOnly: true,
    });
    expect([diagnostics.map((found) => found.code), files]).toEqual([[code], []]);
  });

  test('the commands take --header and --encoding, and write in that encoding', () => {
    const encoded = (text: string) => iconv.encode(text, 'windows-1251');
    const folder = folderWith({ 'c.csv': encoded('Лиса\nЛось\n'), 's.csv': 'Сова\n' });
    const run = (...args: string[]) => cutsheet([...args, '--header', 'none', '--encoding', 'windows-1251'], folder);
    expect(run('set', 'c.csv', 'cards/лиса', 'name=Ёж', '--data-only')).toMatchObject({ status: 0, stderr: '' });
    expect(run('import', 'c.csv', 's.csv', '--sheet-header', 'none', '--data-only').status).toBe(0);
    expect(readFileSync(join(folder, 'c.csv'))).toEqual(encoded('Ёж\nЛось\nСова\n'));
    expect(run('eval', 'c.csv', 'count(cards)').stdout).toBe('3\n');
  });
});

describe('import', () => {
  const WORDS = '- { word: Pear }\n- { word: Name }\n- { word: Total }\n';
  async function imported(sheet: string | Uint8Array, options = {}, keys = '', rows = WORDS) {
    const folder = gameWith(keys, 'c.yaml', rows, { 's.csv': sheet });
    const result = await importSheets(folder, [join(folder, 's.csv')], { prune: true, dataOnly: true, ...options });
    return { ok: result.ok, changes: result.changes.map(({ action, id }) => `${action} ${id}`) };
  }

  test('matches rows by whichever column names them', async () => {
    expect(await imported('word\nPear\nName\nTotal\nFig')).toEqual({ ok: true, changes: ['add Fig'] });
    expect(await imported('My words\n\nword\nPear\nName')).toEqual({ ok: true, changes: ['remove total'] });
    expect(await imported('Pear\nName', { header: 'none' })).toEqual({ ok: true, changes: ['remove total'] });
  });

  test.each([
    ['no header', 'Pear\nName\nTotal'],
    ['no column of names', 'Karte\nPear\nName\nTotal'],
    ['nothing in it', ''],
    ['letters in doubt', iconv.encode('word\nPéar\nName\nTotal', 'windows-1252')],
    ['a row that is passed over', 'word,qty\nPear,1\nName,1\nTotal,2'],
  ])('prunes nothing by a sheet with %s', async (_, sheet) => {
    expect(await imported(sheet)).toEqual({ ok: false, changes: [] });
  });

  test('takes a sheet with the file’s own headers, or with an export’s', async () => {
    const [keys, rows] = ['columns: { ID: unit, mine: null }', '- { name: Fox, ID: 7, mine: a }\n'];
    for (const sheet of ['name,ID,Mine\nFox,8,b', 'id,name,unit\nfox,Fox,8'])
      expect(await imported(sheet, {}, keys, rows)).toEqual({ ok: true, changes: ['set fox'] });
  });
});
