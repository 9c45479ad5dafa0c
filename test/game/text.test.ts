import { expect, test } from 'vitest';
import { resolveText } from '../../src/game/text.ts';
import { plainText } from '../../src/markup/plain.ts';
import { gameFrom } from '../support/games.ts';

const GAME = `
icons: { coin: "game-icons:two-coins" }
components:
  cards:
    items:
      - { name: Intern, pay: 2, text: "**Earn \`= pay * 2\`** {coin} from [[boss|your boss]] or an [[INTERN]]." }
      - { name: Boss, pay: 1, text: "Lose {coyn}." }
`;

test('live values and references become text, and icons stay', async () => {
  const { game, problems } = await gameFrom({ 'game.yaml': GAME });
  const [row] = game.components[0].rows;
  const inlines = resolveText(game, String(row.get('text')), row.spanOf(['text']), row, problems);
  expect(inlines[0]).toMatchObject({ kind: 'bold', children: [{ text: 'Earn ' }, { text: '4' }] });
  expect(inlines.filter(({ kind }) => kind === 'icon')).toHaveLength(1);
  expect(plainText(inlines)).toMatch(/from your boss or an Intern\.$/);
});

test('a fault that loading found is not reported again, whatever place the caller gives', async () => {
  const { game, problems } = await gameFrom({ 'game.yaml': GAME });
  const [sound, faulty] = game.components[0].rows;
  resolveText(game, String(faulty.get('text')), game.span, faulty, problems);
  expect(problems.list).toMatchObject([{ code: 'icon-unknown', line: 7 }]);
  expect([sound.broken, faulty.broken]).toEqual([false, true]);
});

test('a lone file prints unknown markup as typed', async () => {
  const text = 'Gain {coin}, see [[Nobody|them]], pay `= price`.';
  const { game, problems } = await gameFrom({ 'cards.csv': `name,text\nA,"${text}"` });
  const [row] = game.components[0].rows;
  expect(plainText(resolveText(game, text, row.span, row, problems))).toBe(text);
  expect(problems.list.map(({ severity }) => severity)).toEqual(['warning', 'warning', 'warning']);
  expect(row.broken).toBe(false);
});
