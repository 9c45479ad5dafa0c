import fc from 'fast-check';
import { expect, test } from 'vitest';
import { randomCards } from '../../../src/game/deck/random.ts';
import { reportOn } from '../../../src/game/deck/report.ts';
import { deckText, listed } from '../../../src/game/deck/write.ts';
import { gameFrom } from '../../support/games.ts';
import { casesIn, expectDiagnostics } from '../fixture.ts';
import { check, OFFICE } from './support.ts';

const { game, problems: loading } = await gameFrom({ 'game.yaml': OFFICE });
const cardsIn = ({ cards }) => cards.map(({ name, copies }) => `${copies} ${name}`);

test('the game of these tests is sound', () => expect(loading.list).toEqual([]));

for (const { title, files, expected } of casesIn(new URL('fixtures/', import.meta.url))) {
  test(title, () => {
    const [[file, text]] = Object.entries<string>(files);
    expectDiagnostics(check(game, file, text).problems.list, expected);
  });
}

test.each([
  ['deck.txt', '3 Wishes\nRoom #2\nBudget -1'],
  ['deck.txt', '2 3 Wishes # lucky\n2x room #2\n* budget -1 x 2'],
  ['deck.txt', '1) 3 wishes (2)\r\n\r\n2) Room #2: 2\r\n---\r\n3) Budget -1\t2'],
  ['deck.csv', '2,3 Wishes\n2,Room #2\n2,Budget -1'],
  ['deck.csv', '# My deck\n\nType\tCopies\tName\nx\t2\t3 Wishes\nx\t\tRoom #2\nx\t2\tBudget -1'],
  ['deck.csv', 'Anzahl;Karte\n2;3 Wishes\n2;Room #2\n2;Budget -1'],
  ['deck.yaml', 'cards: |\n  2x 3 Wishes\n  Room #2\n  Budget -1'],
  ['deck.json', '["3 Wishes", "Room #2", {"Budget -1": 2}]'],
])('names that look like counts or comments are still found in %s: %j', (file, text) => {
  const { deck, problems } = check(game, file, text);
  expect(problems.list).toEqual([]);
  expect(cardsIn(deck)).toEqual(['2 3 Wishes', '2 Room #2', '2 Budget -1']);
});

test('the report counts copies, shows what is absent, and gives exact odds', () => {
  const { deck, problems } = check(game, 'deck.txt', 'Intern\nDirector\n3 Wishes');
  const bars = (...pairs) => pairs.map(([label, copies]) => ({ label, copies }));
  // Of the 15 hands of two, 1 has no clerk and 6 have no boss.
  const chances = [
    ['clerk', 14 / 15],
    ['boss', 9 / 15],
    ['robot', 0],
  ].map(([label, chance]) => ({ label, chance: expect.closeTo(Number(chance), 12) }));
  expect(reportOn(deck, problems)).toEqual([
    { kind: 'chart', title: 'Roles', bars: bars(['clerk', 4], ['boss', 2], ['robot', 0]) },
    { kind: 'chart', title: 'Power', bars: bars(['0', 2], ['1', 2], ['2', 0], ['3', 2]) },
    { kind: 'odds', title: 'Hand', draw: 2, chances, chanceOfAll: expect.closeTo(8 / 15, 12) },
    { kind: 'value', title: 'Total', value: 8 },
  ]);
});

test('a random deck meets rules about totals and kinds, and is read back as written', async () => {
  const { game: big, problems } = await gameFrom({
    'game.yaml': `
components:
  cards: { items: [{ for: { n: 1..40 }, name: "Card: \`= n\`" }] }
decks:
  main:
    from: cards
    checks:
      - rule: sum(deck.copies) = 30 and count(deck) <= 12
      - { each: deck, rule: copies <= 3 }
      - rule: count(deck where n <= 4) >= 3
`,
  });
  for (const seed of [0, 1, 2, 3, 4]) {
    const cards = listed(big.decks[0], randomCards(big, big.decks[0], seed, problems));
    const read = check(big, 'deck.yaml', deckText({ name: 'Random', cards }));
    expect(read.problems.list).toEqual([]);
    expect(cardsIn(read.deck)).toEqual(cardsIn({ cards }));
  }
});

test('rules that no deck can meet are reported', async () => {
  const { game: stern, problems } = await gameFrom({
    'game.yaml': OFFICE.replace('3 = count(deck)', '7 = count(deck)'),
  });
  expect(randomCards(stern, stern.decks[0], 1, problems)).toBeUndefined();
  expect(problems.list).toMatchObject([{ code: 'deck-not-found' }]);
});

test('any text, in any format, gives a deck or located diagnostics', () => {
  const piece = fc.oneof(
    fc.constantFrom(
      ...'Intern|Director|cards:|custom:|name|copies|x|×|4|-1|.|,|;|:| |  |\n|\r|\t|#|- |(|)|[|]|{|}|"|*'.split('|'),
    ),
    fc.string({ unit: 'binary', maxLength: 3 }),
  );
  fc.assert(
    fc.property(
      fc.constantFrom('deck.txt', 'deck.csv', 'deck.yaml'),
      fc.array(piece, { maxLength: 40, size: 'max' }),
      (file, pieces) => {
        const { deck, problems } = check(game, file, pieces.join(''));
        expect(problems.list.filter(({ line, column }) => !(line >= 1 && column >= 1))).toEqual([]);
        expect(problems.hasErrors || deck.cards.length === 3).toBe(true);
      },
    ),
  );
});
