import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { editGame, list } from '../../src/index.ts';
import { commandLine } from '../support/command.ts';
import { examplesIn } from '../support/docs.ts';
import { folderWith } from '../support/folder.ts';

function folderOf(page: string) {
  return folderWith(Object.fromEntries(examplesIn(page).flatMap(({ title, text }) => (title ? [[title, text]] : []))));
}

function textOf(page: string) {
  return readFileSync(new URL(`../../${page}`, import.meta.url), 'utf8');
}

test('the files in docs/data.md read as it says', async () => {
  const folder = folderOf('docs/data.md');
  expect((await list(join(folder, 'cards.csv'))).diagnostics).toEqual([]);
  const { diagnostics, components: rows } = await list(folder);
  expect(diagnostics).toEqual([]);
  expect(rows.monsters[0]).toEqual({ id: 'ogre', name: 'Ogre', copies: 2, card_cost: 5, text: expect.any(String) });
  expect(rows.units).toEqual([{ id: 'hussars', name: 'Hussars', copies: 2, unit: 31 }]);
});

test('the files and shapes in docs/columns.md read as it says', async () => {
  expect((await list(folderOf('docs/columns.md'))).components.heroes).toMatchObject([
    { cost: { gold: 3, fame: 1 }, tags: ['brave', 'slow'], perks: [{ price: 1 }, { price: 2 }] },
    { cost: { gold: 2, fame: 0 }, perks: [{ text: 'Draw a card.' }] },
  ]);
  const shapes = textOf('docs/columns.md').match(/(?<=\| `)[[{].*"Ogre".*(?=` \|$)/gm);
  expect(shapes).toHaveLength(5);
  for (const shape of shapes) {
    const { components } = await list(join(folderWith({ 'c.json': shape }), 'c.json'));
    expect(components.cards).toEqual([{ id: 'ogre', name: 'Ogre', copies: 2 }]);
  }
});

test('the commands in docs/editing.md print what it shows', async () => {
  const folder = folderOf('docs/editing.md');
  const examples = examplesIn('docs/editing.md');
  for (const [index, { language, text }] of examples.entries()) {
    for (const command of language === 'sh' ? text.trim().split('\n') : []) {
      const words = command.match(/"[^"]*"|\S+/g).map((word) => word.replaceAll('"', ''));
      const { status, stdout, stderr } = await commandLine(words.slice(1), folder);
      expect(status, stderr).toBe(0);
      if (examples[index + 1].language === 'text') expect(stdout.replaceAll('\\', '/')).toBe(examples[index + 1].text);
    }
  }
  const script = examples.find(({ language }) => language === 'js').text;
  const edits = new Function(`return ${/\[\n.*^\]/ms.exec(script)[0]}`)();
  await editGame(join(folder, 'office'), edits, { dataOnly: true });
  expect((await list(join(folder, 'office'))).components.staff.map(({ name }) => name)).toEqual([
    'Boss',
    'Deputy',
    'Temp',
    'Clerk',
  ]);
});
