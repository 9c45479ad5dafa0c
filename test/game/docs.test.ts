import { expect, test } from 'vitest';
import { gameJson, listRows } from '../../src/game/json.ts';
import { examplesIn } from '../support/docs.ts';
import { gameFrom } from '../support/games.ts';

const files = Object.fromEntries(
  examplesIn('docs/game-file.md').flatMap(({ title, text }) => (title ? [[title, text]] : [])),
);

test('the example of docs/game-file.md loads without a word, and is resolved in full', async () => {
  const { game, problems } = await gameFrom(files);
  expect(problems.list).toEqual([]);
  const { staff, badges } = listRows(game);
  expect(staff[0]).toEqual({
    id: 'intern',
    name: 'Intern',
    copies: 10,
    power: 1,
    role: 'clerk',
    cost: 4,
    team: 'sales',
    text: 'Gain {coin}.',
  });
  expect(badges.map(({ id }) => id)).toEqual(['sales-1', 'sales-2', 'sales-3', 'legal-1', 'legal-2', 'legal-3']);
  expect(badges[4]).toEqual({ id: 'legal-2', name: 'Legal 2', copies: 1, team: 'legal', rank: 2 });
  expect(gameJson(game)).toMatchObject({
    format: 1,
    version: '0.1.0',
    values: { hand_size: 3, opening_cards: 12 },
    components: { staff: { kind: 'cards', count: 14, size_mm: { width: 63.5, height: 88.9 } } },
    tables: { events: { roll: '2d6', rows: [{ id: 'quiet-day', roll: '2-6' }, { id: 'audit' }] } },
  });
});
