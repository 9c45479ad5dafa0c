import { expect, it } from 'vitest';
import { oddsBars, oddsLabel, questionsOf } from '../../src/studio/page/views/hand-questions.ts';
import { measuresOf } from '../../src/studio/page/views/tally.ts';
import { openSaved } from '../../src/studio/server/changes.ts';
import { oddsOf } from '../../src/studio/server/odds.ts';
import { benchOn } from './support.ts';

const FILES = {
  'game.yaml': `components:
  staff:
    fields:
      cost: integer
      level: { enum: [1, 2] }
      team: { ref: teams }
      tags: { list: { enum: [red, blue] } }
      rare: { type: boolean, optional: true }
    items:
      - { name: Intern, copies: 3, cost: 1, level: 1, team: Sales, tags: [red, blue] }
      - { name: 'The "Boss"', cost: 4, level: 2, team: Legal, rare: true }
tables:
  teams: { items: [{ name: Sales }, { name: Legal }] }
decks:
  team: { from: staff }`,
  'frost.yaml':
    'extends: game.yaml\ncomponents: { staff: { items: [{ name: Yeti, cost: 2, level: 1, team: Sales }] } }',
  'decks/plain.yaml': 'cards: { Intern: 2 }',
  'decks/winter.yaml': 'game: frost.yaml\ncards: { Yeti: 2 }',
};

it('answers each question that the Balance view offers, counting copies', async () => {
  const { link, rows, workspace } = await benchOn(FILES);
  const saved = await openSaved((await workspace().state).place);
  const cards = rows('staff');
  const questions = questionsOf(measuresOf(link.snapshot.collections[0].fields, cards), cards);
  const answers = new Map(questions.map(({ label, formula }) => [label, oddsOf(saved, formula('hand(staff, 2)'))]));
  expect(Object.fromEntries([...answers].map(([label, { mean }]) => [label, mean]))).toMatchObject({
    'Total cost': 3.5,
    'Cards with team Legal': 0.5,
    'Cards with tags red': 1.5,
    'Cards with rare': 0.5,
    'Copies of The "Boss"': 0.5,
  });
  expect([...answers.values()].flatMap(({ problems }) => problems)).toEqual([]);
  const shown = (odds) => oddsBars(odds).map(({ label, figure }) => `${label} ${figure}`);
  expect(shown(answers.get('Total cost'))).toEqual(['2+ 100%', '5+ 50%']);
  expect(shown(oddsOf(saved, 'any(hand(staff, 1).rare)'))).toEqual(['Yes 25%', 'No 75%']);
  expect(oddsOf(saved, 'sum(hand(staff, 2).cots)').problems).toMatchObject([{ hint: 'did you mean `cost`?' }]);
  expect([0, 0.0001, 0.9999].map(oddsLabel)).toEqual(['0%', '<0.1%', '>99.9%']);
});

it('opens an expansion with the base’s rows locked, and keeps its decks out of the base', async () => {
  const [base, frost] = [await benchOn(FILES), await benchOn(FILES, 'frost.yaml')];
  expect(frost.link.snapshot.collections[0].rows.map(({ readOnly }) => readOnly?.reason)).toEqual([
    'base',
    'base',
    undefined,
  ]);
  const decksOf = ({ link }) =>
    link.snapshot.deckFiles.map(({ values, isReadyMade }) => `${values.name} ${isReadyMade}`.toLowerCase());
  expect([decksOf(base), decksOf(frost)]).toEqual([['plain false'], ['plain true', 'winter false']]);
});
