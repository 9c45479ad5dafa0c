import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import iconv from 'iconv-lite';
import { describe, expect, test } from 'vitest';
import { editGame, exportGame, importSheets } from '../../../src/index.ts';
import { folderWith } from '../../support/folder.ts';

// In each file, the row Ogre has 2 copies and the text `Bite`, and the row Imp follows it.
describe.each([
  ['a `_` column', 'a.csv', '', 'name,_why,copies,text\nOgre,=A1,2,Bite\nImp,weak,1,Nip\n'],
  [
    'a `_` key',
    'a.yaml',
    '',
    '- name: Ogre\n  _why: [big]\n  copies: 2\n  text: Bite\n- { name: Imp, _why: weak, text: Nip }\n',
  ],
  ['a header row', 'a.csv', 'header: 2', 'name,draft,x\nname,copies,text\nOgre,2,Bite\nImp,1,Nip\n'],
  ['no header', 'a.csv', 'header: none, columns: { A: name, B: copies, C: text }', 'Ogre,2,Bite\nImp,1,Nip\n'],
  ['an encoding', 'a.csv', 'encoding: windows-1251', 'name;copies;text\nOgre;2;Bite\nImp;1;Укус\n'],
  [
    'renamed columns',
    'a.csv',
    'columns: { Wer: name, N: copies, Was: text, Notes: null }',
    'Wer,Notes,N,Was\nOgre,big,2,Bite\nImp,,1,Nip\n',
  ],
  [
    'renamed keys',
    'a.yaml',
    'columns: { N: copies, Was: text, Notes: null }',
    '- { name: Ogre, Notes: big, N: 2, Was: Bite }\n- { name: Imp }\n',
  ],
])('a file with %s', (_, file, keys, before) => {
  const encoding = keys.includes('1251') ? 'windows-1251' : 'utf8';
  const after = before.replace(/(Ogre[^2]*)2/, '$13').replace('Bite', 'Жуй');
  function game() {
    const folder = folderWith({
      'game.yaml': `format: 1\nname: T\ncomponents:\n  cards:\n    items: { file: ${file}, ${keys} }\n`,
      [file]: iconv.encode(before, encoding),
    });
    return { folder, saved: () => iconv.decode(readFileSync(join(folder, file)), encoding) };
  }

  test('is set, with no other byte changed', async () => {
    const { folder, saved } = game();
    const edit = { action: 'set', component: 'cards', id: 'ogre', values: { copies: 3, text: 'Жуй' } };
    expect((await editGame(folder, [edit], { dataOnly: true })).diagnostics).toEqual([]);
    expect(saved()).toBe(after);
  });

  test('takes its export back, untouched and edited', async () => {
    const { folder, saved } = game();
    const out = folderWith();
    await exportGame('csv', folder, { out });
    const sheet = readFileSync(join(out, 'cards.csv'), 'utf8');
    expect(await importSheets(folder, [out], { dataOnly: true, prune: true })).toMatchObject({
      diagnostics: [],
      files: [],
    });
    const edited = folderWith({ 'cards.csv': sheet.replace(',2,', ',3,').replace('Bite', 'Жуй') });
    expect((await importSheets(folder, [edited], { dataOnly: true })).diagnostics).toEqual([]);
    expect(saved()).toBe(after);
  });
});
