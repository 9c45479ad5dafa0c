import { describe, expect, test } from 'vitest';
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
  expect(problems.list.find(({ code }) => code === 'reference-unknown').hint).toContain('`keywords`');
  expect(row.broken).toBe(false);
});

async function printed(values: object, text: string, others: object[] = []) {
  const fields = { text: 'text', pay: { type: 'integer', default: 1 }, art: { type: 'icon', optional: true } };
  const cards = { fields, items: [{ name: 'Cog', text }, ...others] };
  const settings = { icons: { coin: 'game-icons:two-coins' }, values, components: { cards } };
  const { game, problems } = await gameFrom({ 'game.yaml': JSON.stringify(settings, null, 1) });
  const [row] = game.components[0].rows;
  const sketch = (inline) =>
    inline.kind === 'text'
      ? inline.text
      : `<${inline.kind} ${inline.children?.map(sketch).join('') ?? inline.name ?? inline.label}>`;
  const words = resolveText(game, text, row.span, row, problems).map(sketch).join('');
  return { words, codes: problems.list.map(({ code }) => code), isBroken: row.broken };
}

describe('a live value that gives text', () => {
  const other = { name: '*Star*', pay: 7, art: 'coin', text: '*Pay `= pay`*' };

  test.each([
    [{ a: '**Scrap** for 1 {coin}' }, '`= a`', '<bold Scrap> for 1 <icon coin>'],
    [{ a: '`= b` [[cog]]', b: '*`= pay`*' }, '**`= a`**', '<bold <italic 1> <reference Cog>>'],
    [{ a: ['*x', 'y*', '{coin}'] }, '`= a`', '*x, y*, <icon coin>'],
    [{}, '`= at(cards, 2).text` `= at(cards, 2).art`', '<italic Pay 7> <icon coin>'],
    [{}, '`= at(cards, 2).name` `= at(cards, 2)` `= cards.name`', '*Star* *Star* Cog, *Star*'],
    [{}, '`= Pay + sum(cards.PAY) + count(cards where Pay > 1)`', '10'],
  ])('%j %s brings its markup', async (values, text, words) => {
    expect(await printed(values, text, [other])).toEqual({ words, codes: [], isBroken: false });
  });

  const ladder = (rung: (next: string) => string) =>
    Object.fromEntries(Array.from({ length: 99 }, (_, n) => [`a${n || ''}`, n < 98 ? rung(`\`= a${n + 1}\``) : 'x']));

  test.each([
    ['an unknown reference', { a: '[[Nobody]]' }, 'reference-unknown'],
    ['an unknown icon', { a: '{coyn}' }, 'icon-unknown'],
    ['itself', { a: '`= b` `= b`', b: '`= a`' }, 'formula-recursive'],
    ['the text that it stands in', { a: '`= text`' }, 'formula-recursive'],
    ['too long a chain', ladder((next) => next), 'limit-exceeded'],
    ['text that doubles', { ...ladder((next) => next + next), a40: 'x' }, 'limit-exceeded'],
  ])('is an error where that holds %s', async (_, values, code) => {
    expect(await printed(values, '`= a`')).toMatchObject({ codes: [code], isBroken: true });
  });
});
