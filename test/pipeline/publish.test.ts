import { existsSync, readdirSync, readFileSync, symlinkSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { afterEach, describe, expect, it, vi } from 'vitest';
import { Problems } from '../../src/diagnostics/problems.ts';
import { publish } from '../../src/pipeline/publish.ts';
import { folderWith } from '../support/folder.ts';
import { gameFrom } from '../support/games.ts';

const fault = vi.hoisted(() => ({ call: '', path: /$^/, code: '' }));
vi.mock('node:fs', async (original) => {
  const fs = await original();
  const failing =
    (name) =>
    (path, ...rest) => {
      if (fault.call !== name || !fault.path.test(String(path))) return fs[name](path, ...rest);
      throw Object.assign(new Error(fault.code), { code: fault.code, syscall: name });
    };
  return { ...fs, ...Object.fromEntries(['renameSync', 'writeFileSync', 'mkdtempSync'].map((n) => [n, failing(n)])) };
});
afterEach(() => Object.assign(fault, { call: '' }));

const EARLIER = { 'a.pdf': 'old a', 'b.pdf': 'old b', 'gone.pdf': 'old', 'mine.txt': 'notes' };
const contentsOf = (folder) =>
  Object.fromEntries(readdirSync(folder).map((name) => [name, readFileSync(join(folder, name), 'utf8')]));

async function publishBoth(folder, options = {}, text = 'new') {
  const problems = new Problems();
  const produce = async (add) => {
    add('a.pdf', `${text} a`);
    await new Promise(setImmediate);
    add('b.pdf', `${text} b`);
  };
  await publish(folder, produce, { earlier: () => ['a.pdf', 'gone.pdf'], ...options }, problems);
  return problems.list;
}

describe('publishing', () => {
  it('replaces and removes its own files only', async () => {
    const folder = folderWith(EARLIER);
    expect(await publishBoth(folder)).toEqual([]);
    expect(contentsOf(folder)).toEqual({ 'a.pdf': 'new a', 'b.pdf': 'new b', 'mine.txt': 'notes' });
  });

  it.each([
    ['a full disk', 'writeFileSync', /b\.pdf$/, 'ENOSPC', 'the disk is full'],
    ['a read-only disk', 'mkdtempSync', /./, 'EROFS', 'read-only'],
    ['a PDF held by its viewer', 'renameSync', /test-\w+.b\.pdf$/, 'EBUSY', 'open in another program'],
    ['a stale PDF held by its viewer', 'renameSync', /test-\w+.gone\.pdf$/, 'EPERM', 'open in another program'],
  ])('leaves the earlier kit whole after %s', async (_, call, path, code, words) => {
    const folder = folderWith(EARLIER);
    Object.assign(fault, { call, path, code });
    expect(await publishBoth(folder)).toMatchObject([
      { code: 'output-unwritable', message: expect.stringContaining(words) },
    ]);
    expect(contentsOf(folder)).toEqual(EARLIER);
  });

  it('leaves not even a folder after an error', async () => {
    const folder = folderWith();
    const problems = new Problems();
    const produce = (add) => {
      add('a.pdf', 'a');
      problems.error('option-invalid', undefined, 'late');
    };
    expect(await publish(join(folder, 'out', 'game'), produce, {}, problems)).toBeUndefined();
    expect(readdirSync(folder)).toEqual([]);
  });

  it('never mixes the files of two runs', async () => {
    const folder = folderWith();
    await Promise.all([publishBoth(folder, {}, 'one'), publishBoth(folder, {}, 'two')]);
    const { 'a.pdf': a, ...rest } = contentsOf(folder);
    expect(rest).toEqual({ 'b.pdf': a.replace(/a$/, 'b') });
  });

  it('clears the lock and staged files of a killed run', async () => {
    const folder = folderWith({ '.cutsheet-lock': '99999999', '.cutsheet-staging-99999999-x/new/a.pdf': 'half' });
    expect(await publishBoth(folder)).toEqual([]);
    expect(readdirSync(folder)).toEqual(['a.pdf', 'b.pdf']);
  });

  it('says so when a live run holds the folder', async () => {
    const folder = folderWith(EARLIER);
    writeFileSync(join(folder, '.cutsheet-lock'), String(process.pid));
    expect(await publishBoth(folder)).toMatchObject([{ code: 'output-busy' }]);
    expect(contentsOf(folder)).toMatchObject(EARLIER);
  });

  it('never replaces a source of the game', async () => {
    const { game, folder } = await gameFrom({ 'game.json': '[{"name": "Ogre"}]' });
    const problems = new Problems();
    await publish(folder, (add) => add('game.json', '{}'), { game }, problems);
    expect(problems.list).toMatchObject([{ code: 'output-occupied' }]);
    expect(contentsOf(folder)).toEqual({ 'game.json': '[{"name": "Ogre"}]' });
  });

  it.skipIf(process.platform === 'win32')('does not write through a link inside the folder', async () => {
    const [folder, elsewhere] = [folderWith(), folderWith()];
    symlinkSync(elsewhere, join(folder, 'cards'));
    const problems = new Problems();
    await publish(folder, (add) => add('cards/a.png', 'a'), {}, problems);
    expect(problems.list).toMatchObject([{ code: 'output-occupied' }]);
    expect(existsSync(join(elsewhere, 'a.png'))).toBe(false);
  });
});
