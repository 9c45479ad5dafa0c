import fc from 'fast-check';
import { expect, test } from 'vitest';
import { Problems } from '../../../src/diagnostics/problems.ts';
import { randomCards } from '../../../src/game/deck/random.ts';
import { deckText, listed } from '../../../src/game/deck/write.ts';
import { openGame } from '../../../src/pipeline/open.ts';
import { check } from './support.ts';

const { game } = await openGame('sysifus-corp', {}, new Problems());
const [rules] = game.decks;
const all = rules.from.rows.map(({ id, name, aliases }) => ({ id, name, aliases }));

type Lines = [name: string, copies: number][];

const each =
  (line: (name: string, copies: number, index: number) => string, end = '\n') =>
  (lines: Lines) =>
    lines.map(([name, copies], index) => line(name, copies, index)).join(end);

const FORMATS: [string, (lines: Lines) => string][] = [
  ['deck.txt', each((name, copies) => `${copies} ${name}`)],
  ['deck.txt', each((name, copies) => `  • ${copies}x ${name}  # why not`, '\r\n\r\n')],
  ['deck.txt', each((name, copies) => `${name} x${copies}`)],
  ['deck.txt', each((name, copies, index) => `- ${index + 1}. ${name} × ${copies}`)],
  ['deck.txt', each((name, copies) => (copies === 4 ? name : `${name} (${copies})`))],
  ['deck.csv', (lines) => `Name,Copies\n${each((name, copies) => `${name},${copies}`)(lines)}`],
  ['deck.csv', (lines) => `\uFEFFqty;card\r\n${each((name, copies) => `${copies};"${name}"`, '\r\n')(lines)}`],
  ['deck.tsv', each((name, copies) => `${name}\t${copies}`)],
  ['deck.yaml', (lines) => `cards:\n${each((name, copies) => `  ${name}: ${copies}`)(lines)}`],
  [
    'deck.yaml',
    (lines) => `cards:\n${each((name, copies) => `  - ${copies === 4 ? name : `${copies}x ${name}`}`)(lines)}`,
  ],
];

const SPELLINGS = [
  (row) => row.name,
  (row) => row.id,
  (row) => row.aliases[0] ?? row.name.toLowerCase(),
  (row) => row.name.toUpperCase().replaceAll(' ', '  '),
  (row) => `${row.name.replaceAll(' ', '')}!`,
  (row) => row.name.replaceAll(' ', '_'),
];

const legalDeck = fc.record({
  rows: fc.shuffledSubarray([...all], { minLength: 11, maxLength: 11 }),
  spellings: fc.array(fc.constantFrom(...SPELLINGS), { minLength: 10, maxLength: 10 }),
});
const linesOf = ({ rows, spellings }): Lines => spellings.map((spell, index) => [spell(rows[index]), 4]);

test('every legal deck passes in every spelling', () => {
  fc.assert(
    fc.property(legalDeck, (legal) => {
      for (const [file, write] of FORMATS) {
        const { deck, problems } = check(game, file, write(linesOf(legal)));
        expect(problems.list.filter(({ severity }) => severity === 'error')).toEqual([]);
        expect(deck.cards.map(({ row, copies }) => [row.id, copies])).toEqual(
          legal.rows.slice(0, 10).map(({ id }) => [id, 4]),
        );
      }
    }),
    { numRuns: 30 },
  );
});

test('every single mutation fails, with one error that gives its remedy', () => {
  fc.assert(
    fc.property(legalDeck, fc.nat(9), fc.constantFrom(...FORMATS), (legal, at, [file, write]) => {
      const lines = linesOf(legal);
      const [name] = lines[at];
      const mutations: [Lines, RegExp][] = [
        [lines.toSpliced(at, 1), /add 1 card/],
        [lines.with(at, [name, 0]), /add 1 card/],
        [lines.toSpliced(at, 0, [legal.rows[10].name, 4]), /drop 1 card/],
        [lines.with(at, [name, 3]), /add 1 copy/],
        [lines.with(at, [name, 6]), /drop 2 copies/],
        [lines.with(at, [`Q${name}`, 4]), new RegExp(`did you mean \`${legal.rows[at].name}\``)],
        [lines.with(at, lines[(at + 1) % 10]), /keep/],
        [[...lines, lines[at]], /keep/],
      ];
      for (const [mutated, remedy] of mutations) {
        const errors = check(game, file, write(mutated)).problems.list.filter(({ severity }) => severity === 'error');
        expect(errors.map(({ hint }) => hint)).toEqual([expect.stringMatching(remedy)]);
      }
    }),
    { numRuns: 40 },
  );
});

test('a random deck is legal and free of warnings, and depends on its seed alone', () => {
  const textOf = (seed: number) =>
    deckText({ name: 'Random', cards: listed(rules, randomCards(game, rules, seed, new Problems())) });
  const texts = Array.from({ length: 30 }, (_, seed) => textOf(seed));
  for (const text of texts) expect(check(game, 'deck.yaml', text).problems.list).toEqual([]);
  expect(new Set(texts).size).toBe(30);
  expect(textOf(7)).toBe(texts[7]);
});
