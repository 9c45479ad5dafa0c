import { existsSync, mkdirSync, readdirSync, readFileSync, symlinkSync, utimesSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { Problems } from '../../src/diagnostics/problems.ts';
import { hashOfContent, RECORD } from '../../src/pipeline/ownership.ts';
import { publish } from '../../src/pipeline/publish.ts';
import { contentsOf, folderWith } from '../support/folder.ts';
import { gameFrom } from '../support/games.ts';

const withLinks = it.skipIf(process.platform === 'win32');
const KIT = { command: 'build', game: 'A' };
const OLD = { 'a.pdf': 'old a', 'cards/b.png': 'old b', 'gone/c.png': 'old c' };
const NEW = { 'a.pdf': 'new a', 'cards/b.png': 'new b' };

async function run(folder, files, more = {}) {
  const problems = new Problems();
  const produce = async (add) => {
    for (const [name, text] of Object.entries(files)) {
      add(name, text);
      await new Promise(setImmediate);
    }
  };
  await publish({ folder, writer: KIT, ...more }, produce, problems);
  return problems.list;
}

async function earlier() {
  const folder = folderWith();
  await run(folder, OLD);
  return folder;
}

function visible(folder) {
  const { [RECORD]: _, ...files } = contentsOf(folder);
  return files;
}

const refusalOf = (words) => [{ code: 'output-occupied', message: expect.stringMatching(words) }];

describe('what is replaced', () => {
  it('is its own files only, and the result is as in an empty folder', async () => {
    const [folder, fresh] = [await earlier(), folderWith()];
    writeFileSync(join(folder, 'mine.txt'), 'notes');
    expect([await run(folder, NEW), await run(fresh, NEW)]).toEqual([[], []]);
    expect(contentsOf(folder)).toEqual({ ...contentsOf(fresh), 'mine.txt': 'notes' });
    expect(existsSync(join(folder, 'gone'))).toBe(false);
  });

  it.each([
    ['a user’s file', async () => folderWith({ 'cards/a.png': 'other' }), /b\.png` is not known/],
    ['a file of its own that was changed', earlier, /b\.png` has been changed/],
  ])('is not %s, unless it is forced', async (_, make, words) => {
    const folder = await make();
    writeFileSync(join(folder, 'cards/b.png'), 'mine');
    const before = contentsOf(folder);
    expect(await run(folder, NEW)).toMatchObject(refusalOf(words));
    expect(contentsOf(folder)).toEqual(before);
    expect(await run(folder, NEW, { force: true })).toEqual([]);
    expect(visible(folder)).toMatchObject(NEW);
  });

  it('may be anyone’s file that holds the same bytes', async () => {
    expect(await run(folderWith(NEW), NEW)).toEqual([]);
  });

  it('is never a stale file that was changed', async () => {
    const folder = await earlier();
    writeFileSync(join(folder, 'gone/c.png'), 'mine');
    expect(await run(folder, NEW, { force: true })).toMatchObject([{ code: 'output-stale', severity: 'warning' }]);
    expect(await run(folder, NEW)).toEqual([]);
    expect(visible(folder)).toEqual({ ...NEW, 'gone/c.png': 'mine' });
  });

  it.each([
    [{ 'a.pdf/mine.txt': 'mine' }, /a\.pdf` is a folder/],
    [{ cards: 'mine' }, /cards` is a file/],
    [{ [`${RECORD}/mine.txt`]: 'mine' }, /is a folder/],
  ])('is never a folder, nor a file in a folder’s place: %o', async (files, words) => {
    const folder = folderWith(files);
    expect(await run(folder, NEW, { force: true })).toMatchObject(refusalOf(words));
    expect(contentsOf(folder)).toEqual(files);
  });

  it('is never a source of the game', async () => {
    const files = { 'game.json': '[{"name": "Ogre"}]' };
    const { game, folder } = await gameFrom(files);
    expect(await run(folder, { 'game.json': '{}' }, { game, force: true })).toMatchObject(refusalOf(/game’s own/));
    expect(contentsOf(folder)).toEqual(files);
  });

  withLinks('is never what a link leads to', async () => {
    const [folder, elsewhere] = [folderWith(), folderWith({ 'a.pdf': 'mine' })];
    symlinkSync(join(elsewhere, 'a.pdf'), join(folder, 'a.pdf'));
    expect(await run(folder, NEW)).toMatchObject(refusalOf(/a\.pdf` is a link/));
    expect(await run(folder, { 'a.pdf': 'new' }, { force: true })).toEqual([]);
    symlinkSync(elsewhere, join(folder, 'cards'));
    expect(await run(folder, NEW, { force: true })).toMatchObject(refusalOf(/cards` is a link/));
    expect(contentsOf(elsewhere)).toEqual({ 'a.pdf': 'mine' });
  });

  it('follows a change of letter case, on any disk', async () => {
    const folder = await earlier();
    expect(await run(folder, { 'A.pdf': 'new a' })).toEqual([]);
    expect(Object.values(visible(folder))).toEqual(['new a']);
  });

  withLinks('is nothing that a hostile record names', async () => {
    const outer = folderWith({ 'x.pdf': 'mine', 'out/game.yaml': 'mine', 'out/.git/x.txt': 'mine' });
    const folder = join(outer, 'out');
    symlinkSync(outer, join(folder, 'up'));
    const names = ['../x.pdf', '..\\x.pdf', join(outer, 'x.pdf'), 'up/x.pdf', 'game.yaml', '.git/x.txt', 'a\0.pdf'];
    const files = Object.fromEntries([...names, `${'x'.repeat(999)}.pdf`].map((name) => [name, hashOfContent('mine')]));
    writeFileSync(join(folder, RECORD), JSON.stringify({ format: 1, outputs: [{ ...KIT, files }] }));
    expect(await run(folder, NEW)).toEqual([]);
    for (const name of ['x.pdf', 'out/game.yaml', 'out/.git/x.txt']) expect(existsSync(join(outer, name))).toBe(true);
  });

  it.each(['', '{"format":1,"outp', 'null', '{"format":1,"outputs":[null]}', '{"format":2,"outputs":[]}'])(
    'is nothing where the record is damaged: %s',
    async (text) => {
      const folder = await earlier();
      writeFileSync(join(folder, RECORD), text);
      expect(await run(folder, { 'a.pdf': 'new a' })).toMatchObject(refusalOf(/a\.pdf/));
      expect(visible(folder)).toEqual(OLD);
    },
  );
});

describe('a shared folder', () => {
  const as = (command, game = 'A') => ({ writer: { command, game } });

  it('keeps the files of other commands, and a file that two wrote until neither does', async () => {
    const folder = folderWith();
    await run(folder, { 'a.png': 'a', 'credits.txt': 'thanks' }, as('export png'));
    await run(folder, { 'a.pdf': 'a', 'credits.txt': 'thanks' }, as('export pages'));
    await run(folder, { 'b.png': 'b' }, as('export png'));
    expect(Object.keys(visible(folder))).toEqual(['a.pdf', 'b.png', 'credits.txt']);
    expect(await run(folder, { 'b.png': 'c' }, as('export pages'))).toMatchObject([{ code: 'output-shared' }]);
    expect(visible(folder)).toEqual({ 'b.png': 'c' });
  });

  it('keeps another game’s files, unless some are replaced', async () => {
    const folder = folderWith();
    await run(folder, { 'a.csv': 'a', 'b.csv': 'b' }, as('export csv'));
    await run(folder, { 'c.csv': 'c' }, as('export csv', 'B'));
    expect(Object.keys(visible(folder))).toEqual(['a.csv', 'b.csv', 'c.csv']);
    await run(folder, { 'a.csv': 'mine' }, as('export csv', 'B'));
    expect(visible(folder)).toEqual({ 'a.csv': 'mine' });
  });

  it('never mixes the files of two runs', async () => {
    const folder = folderWith();
    expect(await Promise.all([run(folder, OLD), run(folder, NEW)])).toEqual([[], []]);
    expect([OLD, NEW]).toContainEqual(visible(folder));
  });

  it('is cleared of a dead run’s lock and files, but waits for a live one', async () => {
    const folder = folderWith({ '.cutsheet-lock': '99999999', '.cutsheet-staging-99999999-x/new/a.pdf': 'half' });
    expect(await run(folder, OLD)).toEqual([]);
    expect(visible(folder)).toEqual(OLD);
    writeFileSync(join(folder, '.cutsheet-lock'), String(process.ppid));
    expect(await run(folder, NEW)).toMatchObject([{ code: 'output-busy' }]);
    expect(readFileSync(join(folder, 'a.pdf'), 'utf8')).toBe('old a');
    utimesSync(join(folder, '.cutsheet-lock'), 1e9, 1e9);
    expect(await run(folder, NEW)).toEqual([]);
  });
});

it('leaves not even a folder after an error', async () => {
  const folder = folderWith();
  mkdirSync(join(folder, 'out'));
  const problems = new Problems();
  const produce = (add) => {
    add('a.pdf', 'a');
    add('a.pdf', 'another');
  };
  expect(await publish({ folder: join(folder, 'out', 'game', 'png') }, produce, problems)).toBeUndefined();
  expect(problems.list).toMatchObject(refusalOf(/two files/));
  expect(readdirSync(join(folder, 'out'))).toEqual([]);
});
