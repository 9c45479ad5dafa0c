import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { editGame, list } from '../../src/index.ts';
import { cutsheet } from '../support/command.ts';
import { examplesIn } from '../support/docs.ts';
import { folderWith } from '../support/folder.ts';
import { yamlOf } from './reading.ts';

function folderOf(page: string) {
  return folderWith(Object.fromEntries(examplesIn(page).flatMap(({ title, text }) => (title ? [[title, text]] : []))));
}

function textOf(page: string) {
  return readFileSync(new URL(`../../${page}`, import.meta.url), 'utf8');
}

test('the files in docs/data.md read as it says', async () => {
  const folder = folderOf('docs/data.md');
  expect((await list(join(folder, 'cards.csv'))).ok).toBe(true);
  const { diagnostics, components: rows } = await list(folder);
  expect(diagnostics).toEqual([]);
  expect(rows.monsters[0]).toMatchObject({ name: 'Ogre', copies: 2, card_cost: 5 });
  expect(rows.heroes).toMatchObject([
    { cost: { gold: 3, fame: 1 }, tags: ['brave', 'slow'], perks: [{ price: 1 }, { price: 2 }] },
    { cost: { gold: 2, fame: 0 }, perks: [{ text: 'Draw a card.' }] },
  ]);
  expect(rows.spells[1]).toMatchObject({ name: 'Ice Bolt', cost: 2 });
});

test('each trap in docs/data.md is mended as it shows', () => {
  const traps = [...textOf('docs/data.md').matchAll(/^\| `(.+)` \| .+ \| `(.+".*)` \|$/gm)];
  expect(traps.length).toBeGreaterThan(5);
  for (const [, typed, mended] of traps) {
    expect(yamlOf(typed).diagnostics).toMatchObject([{ hint: expect.stringContaining(mended) }]);
    expect(yamlOf(mended).diagnostics).toEqual([]);
  }
});

test('the commands in docs/editing.md print what it shows', async () => {
  const folder = folderOf('docs/editing.md');
  const examples = examplesIn('docs/editing.md');
  for (const [index, { language, text }] of examples.entries()) {
    for (const command of language === 'sh' ? text.trim().split('\n') : []) {
      const words = command.match(/"[^"]*"|\S+/g).map((word) => word.replaceAll('"', ''));
      const { status, stdout, stderr } = cutsheet(words.slice(1), folder);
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
