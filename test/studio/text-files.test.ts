import { existsSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { excerpts, fileEdit, mergedText } from '../../src/studio/log/text.ts';
import { folderWith } from '../support/folder.ts';
import { benchOn, GAME } from './support.ts';

test('text is merged by lines, then by words, and only the same words are contested', () => {
  const base = '.a { left: 1mm; top: 2mm }\n.b {}\n';
  const moved = base.replace('1mm', '5mm');
  expect(mergedText(base, moved, base.replace('2mm', '3mm'), 'mine')).toBe('.a { left: 5mm; top: 3mm }\n.b {}\n');
  expect(mergedText(base, moved, base.replace('.b', '  .b'), 'theirs')).toBe(moved.replace('.b', '  .b'));
  expect(mergedText(base, `${base}x\n`, `${base}y\n`, 'mine')).toMatch(/\n(x\ny|y\nx)\n$/);
  const rival = base.replace('1mm', '9mm');
  expect([mergedText(base, moved, rival, 'mine'), mergedText(base, moved, rival, 'theirs')]).toEqual([moved, rival]);
});

test('an excerpt of an edit does and undoes it, however alike the lines are', () => {
  const text = fc
    .array(fc.constantFrom('}\n', '\n', 'a\n', ' a\r\n', 'b'), { maxLength: 12 })
    .map((lines) => lines.join(''));
  const holds = fc.property(text, text, text, text, (head, old, now, tail) => {
    const [from, to] = [head + old + tail, head + now + tail];
    const [a, b] = excerpts(from, to);
    expect([mergedText(a, b, from, 'mine'), mergedText(b, a, to, 'theirs')]).toEqual([to, from]);
  });
  fc.assert(holds, { seed: 1, numRuns: 400 });
});

test('files are edited, merged with the disk, saved with rows, and undone as one', async () => {
  const { link, read, write, save, undo, set, collection, restart, folder } = await benchOn();
  const yaml = GAME['game.yaml']
    .replace('card.hbs', 'layouts/new.hbs')
    .replace('      text: text\n', '$&      motto: { type: text, optional: true }\n');
  link.edit({ ...fileEdit('layouts/new.hbs', undefined, '<div>{{motto}}</div>\n'), batch: 'one' });
  await link.edit({ ...fileEdit('game.yaml', GAME['game.yaml'], yaml), batch: 'one' });
  expect(collection('staff').fields.map(({ key }) => key)).toContain('motto');
  await undo();
  expect(link.changes).toEqual([]);
  await link.run({ name: 'redo' });
  await set('staff/boss', { motto: 'Mine' });
  await write({ 'game.yaml': GAME['game.yaml'].replace('cap: 5', 'cap: 6') });
  await restart();
  expect(existsSync(join(folder, 'layouts'))).toBe(false);
  expect(await save()).toMatchObject({ outcome: 'saved', count: 3 });
  expect([read('game.yaml'), read('layouts/new.hbs')]).toEqual([
    yaml.replace('cap: 5', 'cap: 6'),
    '<div>{{motto}}</div>\n',
  ]);
  expect(read('staff.yaml')).toContain('motto: Mine');
  expect(link.changes).toEqual([]);
});

test('no text file is written outside the game', async () => {
  const { link, save, settle, folder } = await benchOn();
  const other = folderWith({ 'keep.txt': '' });
  symlinkSync(other, join(folder, 'linked'));
  for (const name of ['../stray.hbs', 'linked/stray.hbs', 'run.sh', '.git/x.md']) {
    await link.edit(fileEdit(name, undefined, 'x'));
    expect((await save()).outcome).toBe('refused');
    expect(existsSync(join(folder, name))).toBe(false);
    await settle('saved');
  }
});
