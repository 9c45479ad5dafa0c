import { execFileSync } from 'node:child_process';
import {
  chmodSync,
  lstatSync,
  readdirSync,
  readFileSync,
  statSync,
  symlinkSync,
  truncateSync,
  writeFileSync,
} from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test, vi } from 'vitest';
import { LIMITS } from '../../src/diagnostics/limits.ts';
import { Problems } from '../../src/diagnostics/problems.ts';
import { excerptAt } from '../../src/source/excerpt.ts';
import { fieldName } from '../../src/source/field-name.ts';
import { openFiles } from '../../src/source/open-files.ts';
import { writeAtomically } from '../../src/source/write.ts';
import { folderWith } from '../support/folder.ts';

const isWindows = process.platform === 'win32';
const outer = folderWith({
  'game/game.yaml': 'name: A',
  'game/art/Ogre.png': 'png',
  'game/art/cafe\u0301.png': 'png',
  'game/data/cards.csv': 'name',
  'game/data/local.png': 'png',
  'game/.hidden': '',
  'game-2/notes.txt': 'a neighbour',
  'shared.txt': 'shared',
  'decks/game.yaml': 'a deck',
  'decks/mine.png': 'png',
});
const folder = join(outer, 'game');

function resolved(path: string, from = 'game.yaml', files = openFiles(folder)) {
  const problems = new Problems();
  const name = files.resolve(path, { file: from, line: 2, column: 3 }, problems);
  return { name, ...problems.list[0] };
}

describe('finding files', () => {
  test.each([
    ['art/Ogre.png', 'game.yaml', 'art/Ogre.png'],
    ['./art/../art/Ogre.png', 'game.yaml', 'art/Ogre.png'],
    ['art\\Ogre.png', 'game.yaml', 'art/Ogre.png'],
    ['local.png', 'data/cards.csv', 'data/local.png'],
    ['../art/Ogre.png', 'data/cards.csv', 'art/Ogre.png'],
    ['art/Ogre.png', 'data/cards.csv', 'art/Ogre.png'],
    ['art/Ogre.png', 'cutsheet:templates/face.hbs', 'art/Ogre.png'],
    ['art/caf\u00e9.png', 'game.yaml', 'art/caf\u00e9.png'],
  ])('%s in %s is %s', (path, from, name) => {
    expect(resolved(path, from)).toEqual({ name });
  });

  test.each([
    ['art/ogre.png', 'Upper and lower case must match'],
    ['Ogre.png', 'did you mean `art/Ogre.png`?'],
    ['art/Orge.png', 'did you mean `art/Ogre.png`?'],
    ['art/Ogre.jpg', 'did you mean `art/Ogre.png`?'],
    ['a\0b', 'check the spelling'],
  ])('%j is missing, with a hint', (path, hint) => {
    expect(resolved(path)).toMatchObject({ code: 'file-not-found', line: 2, hint: expect.stringContaining(hint) });
  });

  test('lists visible files in order, unsaved ones too', () => {
    const files = openFiles(folder, { overlay: new Map([['data/new.csv', Buffer.from('unsaved')]]) });
    expect(files.list('data')).toEqual(['data/cards.csv', 'data/local.png', 'data/new.csv']);
    expect(files.list('')).not.toContain('.hidden');
    expect(files.list('..')).toEqual([]);
    expect(files.text('data/new.csv', undefined, new Problems())).toBe('unsaved');
  });

  test('reads a file once, and remembers what it looked for', () => {
    const own = folderWith({ 'a.txt': 'first' });
    const files = openFiles(own);
    files.bytes('a.txt', undefined, new Problems());
    writeFileSync(join(own, 'a.txt'), 'second');
    expect(files.text('a.txt', undefined, new Problems())).toBe('first');
    expect(files.has('b.txt')).toBe(false);
    expect(files.touched()).toEqual(['a.txt', 'b.txt']);
  });
});

describe('staying inside the folder', () => {
  test.each([
    '../shared.txt',
    '../no-such-file',
    '..\\shared.txt',
    'art/../../shared.txt',
    '../game-2/notes.txt',
    join(outer, 'shared.txt'),
    'C:\\notes.txt',
    'c:notes.txt',
    '\\\\host\\share\\notes.txt',
    '~/notes.txt',
    'cutsheet:package.json',
    'cutsheet:templates/../package.json',
  ])('refuses %s', (path) => {
    expect(resolved(path)).toMatchObject({ name: undefined, code: 'path-outside' });
    expect(openFiles(folder).has(path)).toBe(false);
  });

  test.each(['https://example.invalid/a.png', 'file:///a.png', 'data:image/png;base64,AAAA'])('refuses %s', (path) => {
    expect(resolved(path).code).toBe('path-url');
  });

  test('a wider root lets in what it holds', () => {
    expect(resolved('../shared.txt', 'game.yaml', openFiles(folder, { root: outer }))).toEqual({
      name: '../shared.txt',
    });
  });

  test('an admitted file may name only its neighbours and the game’s files', () => {
    const files = openFiles(folder);
    const deck = files.admit(join(outer, 'decks/game.yaml'));
    expect(files.text(deck, undefined, new Problems())).toBe('a deck');
    expect(files.absolutePath(resolved('mine.png', deck, files).name)).toBe(join(outer, 'decks/mine.png'));
    expect(resolved('art/Ogre.png', deck, files).name).toBe('art/Ogre.png');
    expect(resolved('../shared.txt', deck, files).code).toBe('path-outside');
  });

  test('an admitted file’s neighbour may have the name of one of the game’s files', () => {
    const own = folderWith({ 'deck.yaml': '', 'art/Ogre.png': 'mine' });
    const files = openFiles(folder);
    const cwd = vi.spyOn(process, 'cwd').mockReturnValue(own);
    const deck = files.admit('deck.yaml');
    cwd.mockRestore();
    const [first, again] = [1, 2].map(() => resolved('art/Ogre.png', deck, files).name);
    expect([files.absolutePath(first), again]).toEqual([join(own, 'art/Ogre.png'), first]);
    expect(files.absolutePath('art/Ogre.png')).toBe(join(folder, 'art/Ogre.png'));
  });

  test.skipIf(isWindows)('follows links that stay inside, and no others', () => {
    const top = folderWith({ 'game/a.txt': 'a', 'b.txt': 'b' });
    const links = { 'near.txt': 'a.txt', 'far.txt': '../b.txt', up: '..', loop: 'loop', self: '.' };
    for (const [name, target] of Object.entries(links)) symlinkSync(target, join(top, 'game', name));
    const files = openFiles(join(top, 'game'));
    const codes = ['near.txt', 'far.txt', 'up/b.txt', 'loop'].map((path) => resolved(path, 'game.yaml', files).code);
    expect(codes).toEqual([undefined, 'path-outside', 'path-outside', 'file-not-found']);
    expect(files.list('')).toEqual(['a.txt', 'near.txt']);
  });

  test.skipIf(isWindows)('does not wait on a pipe', () => {
    const own = folderWith();
    execFileSync('mkfifo', [join(own, 'pipe.csv')]);
    expect(resolved('pipe.csv', 'game.yaml', openFiles(own)).code).toBe('file-unreadable');
  });

  test('refuses a huge file, and one that is not text', () => {
    const own = folderWith({ 'big.csv': '', 'binary.csv': new Uint8Array([1, 0, 0, 2, 0, 0, 3, 4]) });
    truncateSync(join(own, 'big.csv'), LIMITS.textFileBytes.most + 1);
    const problems = new Problems();
    for (const name of ['big.csv', 'binary.csv'])
      expect(openFiles(own).text(name, undefined, problems)).toBeUndefined();
    expect(problems.list.map(({ code }) => code)).toEqual(['limit-exceeded', 'file-not-text']);
  });
});

test('an excerpt cuts a huge line around the fault', () => {
  const files = openFiles(folderWith({ 'a.yaml': `one\r\n${'x'.repeat(5000)}HERE\x1b${'y'.repeat(5000)}` }));
  const { text, start, length } = excerptAt(files, { file: 'a.yaml', line: 2, column: 5001, length: 4 });
  expect(text.slice(start, start + length)).toBe('HERE');
  expect(text).toMatch(/^…x+HERE\uFFFDy+…$/);
  expect(text.length).toBeLessThan(130);
});

test.each([
  [' Card  Cost ', 'card_cost'],
  ['Cost (gold)', 'cost_gold'],
  ['Größe', 'größe'],
  ['@Count', '@count'],
  ['#', 'number'],
])('the header %j names the field %s', (header, name) => {
  expect(fieldName(header)).toBe(name);
});

test.skipIf(isWindows)('an atomic write keeps links and permissions, and leaves nothing behind', () => {
  const own = folderWith({ 'real.txt': 'old' });
  chmodSync(join(own, 'real.txt'), 0o640);
  symlinkSync('real.txt', join(own, 'link.txt'));
  writeAtomically(join(own, 'link.txt'), 'new');
  expect(readFileSync(join(own, 'real.txt'), 'utf8')).toBe('new');
  expect(lstatSync(join(own, 'link.txt')).isSymbolicLink()).toBe(true);
  expect(statSync(join(own, 'real.txt')).mode & 0o777).toBe(0o640);
  expect(readdirSync(own)).toEqual(['link.txt', 'real.txt']);
});
