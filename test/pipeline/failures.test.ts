// Every file operation of a run is made to fail, or the run is cut off there.
import { join } from 'node:path';
import { describe, expect, it, vi } from 'vitest';
import { Problems } from '../../src/diagnostics/problems.ts';
import { commitChanges } from '../../src/pipeline/edit/commit.ts';
import { publish } from '../../src/pipeline/publish.ts';
import { contentsOf, folderWith } from '../support/folder.ts';

const disk = vi.hoisted(() => ({ before: undefined }));
vi.mock('node:fs', async (original) => {
  const fs = await original();
  const watched =
    (name) =>
    (...args) => {
      const { before } = disk;
      disk.before = undefined;
      try {
        before?.(name, args);
        return fs[name](...args);
      } finally {
        disk.before = before;
      }
    };
  const names = Object.keys(fs).filter((name) => name.endsWith('Sync') && name !== 'existsSync');
  return { ...fs, ...Object.fromEntries(names.map((name) => [name, watched(name)])) };
});
const wait = vi.spyOn(Atomics, 'wait').mockReturnValue('timed-out');

const refusal = (code) => Object.assign(new Error(code), { code, syscall: 'test' });

/** Calls `before` ahead of each file operation of `work`, with its number. */
async function watching(before, work) {
  let count = 0;
  disk.before = (name, args) => before(count++, name, args);
  const problems = new Problems();
  try {
    await work(problems);
  } finally {
    disk.before = undefined;
  }
  return { count, diagnostics: problems.list };
}

const FAILURES = [
  ['EBUSY', 'once', (step, at) => step === at],
  ['EIO', 'once', (step, at) => step === at],
  ['EPERM', 'from then on', (step, at) => step >= at],
  ['ENOSPC', 'from then on', (step, at) => step >= at],
];

const visible = (files) => Object.fromEntries(Object.entries(files).filter(([name]) => !name.startsWith('.')));
const unstaged = (files) =>
  Object.fromEntries(Object.entries(files).filter(([name]) => !/^\.cutsheet-(staging|lock|draft)/.test(name)));

describe('publishing', async () => {
  const OLD = { 'a.pdf': 'old a', 'same.pdf': 'same', 'cards/b.png': 'old b', 'gone/c.png': 'old c' };
  const NEW = { 'a.pdf': 'new a', 'same.pdf': 'same', 'more/d.png': 'new d', 'cards/b.png': 'new b' };
  const LATER = { 'a.pdf': 'later a', 'cards/b.png': 'later b' };
  const writing = (folder, files) => (problems) => {
    const addAll = (add) => {
      for (const [name, text] of Object.entries(files)) add(name, text);
    };
    return publish({ folder, writer: { command: 'build' } }, addAll, problems);
  };
  async function after(files, folder = folderWith({ 'mine.txt': 'mine' })) {
    expect((await watching(() => {}, writing(folder, files))).diagnostics).toEqual([]);
    return contentsOf(folder);
  }
  const [before, whole, later] = [await after(OLD), await after(NEW), await after(LATER)];
  const { count } = await watching(() => {}, writing(folderWith(before), NEW));

  function expectOldOrNew(files) {
    for (const name of ['a.pdf', 'same.pdf', 'cards/b.png']) expect([OLD[name], NEW[name]]).toContain(files[name]);
  }

  it('has the old file or the new at every instant, and the run after a killed one tidies up', async () => {
    const [folder, instants] = [folderWith(before), new Set<string>()];
    await watching(() => instants.add(JSON.stringify(contentsOf(folder))), writing(folder, NEW));
    expect(instants.size).toBeGreaterThan(10);
    for (const files of [...instants].map((text) => JSON.parse(text))) {
      expectOldOrNew(files);
      expect(await after(LATER, folderWith(files))).toEqual(later);
    }
  });

  it.each(FAILURES)('loses nothing and tells the truth after %s %s', async (code, how, fails) => {
    const outcomes = new Set();
    for (let at = 0; at < count; at++) {
      const folder = folderWith(before);
      const fail = (step) => {
        if (fails(step, at)) throw refusal(code);
      };
      const [error, ...others] = (await watching(fail, writing(folder, NEW))).diagnostics;
      const files = contentsOf(folder);
      const notes = error?.notes.join('\n');
      const outcome = !error ? 'done' : notes.includes('unchanged') ? 'undone' : 'mixed';
      outcomes.add(outcome);
      expect(others).toEqual([]);
      expectOldOrNew(files);
      if (error) expect(error).toMatchObject({ code: 'output-unwritable', message: expect.stringContaining(folder) });
      if (outcome === 'done') expect(unstaged(files)).toEqual(whole);
      if (outcome === 'undone') expect(visible(files)).toEqual(visible(before));
      if (outcome === 'undone' && how === 'once') expect(files).toEqual(before);
      if (outcome === 'mixed') {
        expect(Object.values(files)).toEqual(expect.arrayContaining(Object.values(OLD)));
        for (const name of Object.keys({ ...OLD, ...NEW })) {
          expect(notes.includes(`\`${join(folder, name)}\``)).toBe(files[name] !== OLD[name]);
        }
      }
      expect(await after(LATER, folder)).toEqual(later);
    }
    const expected = code === 'EBUSY' ? ['done'] : how === 'once' ? ['done', 'undone'] : ['done', 'mixed', 'undone'];
    expect([...outcomes].sort()).toEqual(expected);
  });

  it.each(['cards/b.png', 'gone/c.png'])('waits a moment for %s, then names it as the file to close', async (name) => {
    const folder = folderWith(before);
    const path = join(folder, name);
    const hold = (_, call, args) => {
      if (call === 'renameSync' && args.includes(path)) throw refusal('EPERM');
    };
    wait.mockClear();
    expect((await watching(hold, writing(folder, NEW))).diagnostics).toMatchObject([
      { message: expect.stringContaining(path), hint: expect.stringContaining(`close \`${path}\``) },
    ]);
    expect(wait.mock.calls.reduce((sum, call) => sum + call[3], 0)).toBeCloseTo(1000, -3);
    expect(contentsOf(folder)).toEqual(before);
  });
});

describe('saving edits', async () => {
  const OLD = { 'a.csv': 'old a', 'b.csv': 'old b' };
  const NEW = { 'a.csv': 'new a', 'b.csv': 'new b' };
  const saving = (folder, from, to) => (problems) => {
    const changeOf = (name) => ({
      name,
      path: join(folder, name),
      before: Buffer.from(from[name]),
      after: Buffer.from(to[name]),
    });
    return commitChanges(Object.keys(to).map(changeOf), problems);
  };
  const { count } = await watching(() => {}, saving(folderWith(OLD), OLD, NEW));

  it.each(FAILURES)('loses nothing and tells the truth after %s %s', async (code, _, fails) => {
    for (let at = 0; at < count; at++) {
      const folder = folderWith(OLD);
      const fail = (step) => {
        if (fails(step, at)) throw refusal(code);
      };
      const [error] = (await watching(fail, saving(folder, OLD, NEW))).diagnostics;
      const files = visible(contentsOf(folder));
      if (code === 'EBUSY') expect(error).toBeUndefined();
      if (!error) expect(files).toEqual(NEW);
      else {
        expect(error).toMatchObject({ code: 'edit-unwritable', hint: expect.stringMatching(/close `[ab]\.csv`/) });
        const isMixed = error.notes[0] === '`a.csv` was saved, and could not be put back';
        expect(files).toEqual(isMixed ? { ...OLD, 'a.csv': 'new a' } : OLD);
      }
      await watching(() => {}, saving(folder, files, NEW));
      expect(contentsOf(folder)).toEqual(NEW);
    }
  });
});
