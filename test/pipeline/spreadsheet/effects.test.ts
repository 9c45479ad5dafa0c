import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { editGame, exportGame, importSheets } from '../../../src/index.ts';
import { folderWith } from '../../support/folder.ts';

const CARDS = `- name: Penny
  play: add 1 to coins # cheap
- name: Purse
  play: [add 1 to coins, add 2 to coins]
- name: Thief
  play:
    choose: rival from rivals
    do: take 1 from rival.coins
- name: Dud
`;

const gameWith = (file: string, rows: string) =>
  folderWith({
    'game.yaml': `players: 2\nplay: play.yaml\ncomponents: { cards: { items: ${file} } }`,
    'play.yaml': `zones: { deck: { holds: cards } }
counters: { coins: { per: player } }
setup: move cards to deck
actions: { Play: { choose: card from deck, do: play card } }
rounds: 1`,
    [file]: rows,
  });

test('effects go to a spreadsheet and back', async () => {
  const [game, out] = [gameWith('cards.yaml', CARDS), folderWith({})];
  const [sheet, options] = [join(out, 'cards.csv'), { dataOnly: true }];
  await exportGame('csv', game, { out });
  const text = readFileSync(sheet, 'utf8').replaceAll('\r', '');
  expect(text).toContain('"add 1 to coins\nadd 2 to coins"');
  expect(text).toContain('"choose: rival from rivals\ndo: take 1 from rival.coins"');
  expect(await importSheets(game, [sheet], options)).toMatchObject({ ok: true, changes: [] });

  const edited = text
    .replace('take 1', 'take 3')
    .replace('add 2', 'add 4')
    .replace('Dud,1,', 'Dud,1,may: add 5 to coins');
  writeFileSync(sheet, edited);
  expect((await importSheets(game, [sheet], options)).diagnostics).toEqual([]);
  const expected = `${CARDS.replace('take 1', 'take 3').replace('add 2', 'add 4')}  play:`;
  expect(readFileSync(join(game, 'cards.yaml'), 'utf8').slice(0, expected.length)).toBe(expected);
  await exportGame('csv', game, { out });
  expect(readFileSync(sheet, 'utf8').replaceAll('\r', '')).toBe(edited);
});

test.each([
  ['cards.yaml', CARDS],
  ['cards.csv', 'Name,Play\nPenny,add 1 to coins\n'],
])('an edit clears an effect in %s', async (file, rows) => {
  const game = gameWith(file, rows);
  await editGame(game, [{ action: 'set', component: 'cards', id: 'penny', values: { play: '' } }], { dataOnly: true });
  expect(readFileSync(join(game, file), 'utf8')).not.toMatch(/(?:play: |,)add 1 to coins/);
});
