import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, it } from 'vitest';
import { editGame } from '../../../src/index.ts';
import { folderWith } from '../../support/folder.ts';

const FIELDS = '{ rare: boolean, cost: { record: { gold: integer, fame: integer }, optional: true }, text: text }';

async function added(file: string, text: string, values: object) {
  const game = `name: T\ncomponents:\n  cards: { items: ${file}, fields: ${FIELDS} }\n`;
  const folder = folderWith({ 'game.yaml': game, [file]: text });
  const edit = { action: 'add', component: 'cards', values: { ...values, text: 'b', name: 'B' } } as const;
  expect((await editGame(folder, [edit], { dataOnly: true })).diagnostics).toEqual([]);
  return readFileSync(join(folder, file), 'utf8').slice(text.length);
}

it.each([
  ['Yes', false, 'No'],
  ['no', true, 'yes'],
  ['TRUE', false, 'FALSE'],
  ['true', false, 'false'],
])('writes a new row in the order and the words of its file (%s)', async (model, rare, word) => {
  const text = `- name: A\n  text: a\n  cost: { fame: 1, gold: 2 }\n  rare: ${model}\n`;
  expect(await added('c.yaml', text, { rare, cost: { gold: 3, fame: 4 } })).toMatch(
    new RegExp(`^- name: B\\s+text: b\\s+cost:[\\s{]+fame: 4,?\\s+gold: 3[\\s}]+rare: ${word}\n$`),
  );
});

it.each([
  ['Y', false, 'N'],
  ['0', true, '1'],
  ['x', true, 'x'],
])('writes a cell in the words of its column (%s)', async (model, rare, word) => {
  expect(await added('c.csv', `name,rare,text\nA,${model},a\n`, { rare })).toBe(`B,${word},b\n`);
});
