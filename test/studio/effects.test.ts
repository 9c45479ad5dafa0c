import { expect, it } from 'vitest';
import { Problems } from '../../src/diagnostics/problems.ts';
import { withChanges } from '../../src/studio/server/changes.ts';
import { draftRow } from '../../src/studio/server/draft-row.ts';
import { previewOf } from '../../src/studio/server/tasks.ts';
import { benchOn } from './support.ts';

const RULES = `zones: { deck: { holds: cards } }
counters: { coins: { per: player } }
setup: [move cards to deck]
turn: [choose card from deck, play card]
end: round > 1
score: coins
`;
const ROWS = {
  'cards.yaml': `- name: Mint  # first
  play:
    - add 1 to coins  # always
    - add 2 to coins
- { name: 'Dud' }
`,
  'cards.csv': 'Name,Play\r\nMint,"add 1 to coins\nadd 2 to coins"\r\n"Dud",\r\n',
};

it.each(Object.entries(ROWS))('an effect in %s is shown, checked at its box and saved in place', async (file, rows) => {
  const game = `name: Mint\nplayers: 2\ncomponents: { cards: { items: ${file} } }\nplay: play.yaml\n`;
  const bench = await benchOn({ 'game.yaml': game, 'play.yaml': RULES, [file]: rows });
  expect(bench.collection('cards').effect.key).toBe('play');
  expect(bench.row('cards/mint').values.play).toBe('add 1 to coins\nadd 2 to coins');

  for (const play of ['add 1 to coins\nadd 2 to cions', '- may: [add 1']) {
    await bench.set('cards/mint', { play });
    const { place, saved } = await bench.workspace().state;
    const [edited, found] = [await withChanges(place, saved, bench.link.changes), new Problems()];
    // The preview's quick reading of the row must not take it for an unknown field.
    const { collection, row } = saved.rows.get(bench.row('cards/mint').key);
    expect(draftRow(saved.game, collection, row, { name: 'Mint', play }, found).row.play.text).toBe(play);
    const { problems } = await previewOf(edited, { key: bench.row('cards/mint').key }, found.list);
    const errors = problems.filter(({ severity }) => severity === 'error');
    expect(new Set(errors.map(({ row, path }) => `${row} ${path?.[0]}`))).toEqual(
      new Set([`${bench.row('cards/mint').key} play`]),
    );
  }

  await bench.set('cards/mint', { play: 'add 1 to coins\nadd 3 to coins' });
  await bench.save();
  expect(bench.read(file)).toBe(rows.replace('add 2', 'add 3'));
  await bench.set('cards/dud', { play: '- may:\n    - add 1 to coins' });
  await bench.save();
  expect(bench.link.changes).toEqual([]);
  expect(bench.row('cards/dud').saved.typed.play).toBe('- may:\n    - add 1 to coins');
});
