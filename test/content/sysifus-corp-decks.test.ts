import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, it } from 'vitest';
import { stringify } from 'yaml';
import { buildDeck, checkDeck, evaluate } from '../../src/index.ts';
import { folderWith } from '../support/folder.ts';
import { readPdf } from '../support/pdf.ts';

const DECKS = 'content/sysifus-corp/decks';
const SLOW = { timeout: 120_000 };
const shipped = readdirSync(DECKS).filter((name) => name.endsWith('.yaml'));

const checkText = (name, text) => checkDeck(join(folderWith({ [name]: text }), name));

/** Checks a deck of these cards, filled up to ten with home-made ones like `filler`. */
function checkCards(names, filler = {}) {
  const custom = Array.from({ length: 10 - names.length }, (_, index) => ({
    name: `Filler ${index + 1}`,
    text: 'Look busy.',
    ...filler,
  }));
  const cards = [...names, ...custom.map(({ name }) => name)];
  return checkText('deck.yaml', stringify({ game: 'sysifus-corp', cards, ...(custom.length > 0 && { custom }) }));
}

it('ships the recommended deck and three themed ones', () => {
  expect(shipped).toEqual(['backstabbers.yaml', 'paper-trail.yaml', 'recommended.yaml', 'reorg.yaml']);
});

it.each(shipped)('finds %s legal, with no warning', SLOW, async (name) => {
  expect(await checkDeck(join(DECKS, name))).toMatchObject({ ok: true, diagnostics: [] });
});

it('recommends the same cards in the handbook and in the deck file', async () => {
  const listed = [...readFileSync(join(DECKS, 'recommended.yaml'), 'utf8').matchAll(/^ {2}(.+): 4$/gm)];
  const { text } = await evaluate('sysifus-corp', 'recommended.card.name');
  expect(text).toBe(listed.map(([, name]) => name).join(', '));
});

it('accepts the recommended list as the published rulebook spells it', async () => {
  const names = [
    'Call in a favor',
    'Spread a rumor',
    'Restructure priorities',
    'Belittle the competition',
    'Reschedule the meeting',
    'Work overtime',
    'Suck up to your seniors',
    'Steal credit for the work',
    'Stand in for someone',
    'Report to HR',
  ];
  const list = names.map((name, index) => `- ${index + 1}. ${name} ${index === 3 ? '×' : 'x'} 4\n`).join('');
  expect(await checkText('deck.txt', list)).toMatchObject({ ok: true, diagnostics: [] });
});

it('prints the home-made card with its deck', SLOW, async () => {
  const out = folderWith();
  const result = await buildDeck(join(DECKS, 'paper-trail.yaml'), { out, backs: 'none' });
  expect(result).toMatchObject({ diagnostics: [], pieces: 40, pages: 5 });
  const { text } = await readPdf(readFileSync(join(out, 'sheets.pdf')));
  expect(text.split('Please remove me from this thread')).toHaveLength(5);
});

const REACTIVES = ['Insert Your Own Opinion', 'Pass the Blame', 'Raise Criticisms', 'Report to HR'];
const NO_CARD_COSTS = [...REACTIVES, 'Call in a Favor', 'Extend a Deadline', 'Fan the Flames', 'Trade Meeting Notes'];
const NO_ALTERING = [...REACTIVES, 'Extend a Deadline', 'Steal the Credit', 'Work Overtime', 'Slack Off'];

it.each([
  [[...NO_ALTERING, 'Fan the Flames', 'Pick Favorites'], {}, ['no card can alter a Project']],
  [[...NO_CARD_COSTS, 'Slack Off', 'Pick Favorites'], {}, ['Pick Favorites helps to pay card costs']],
  [[...NO_CARD_COSTS, 'Slack Off', 'Develop Relationships'], {}, ['Develop Relationships helps to pay card costs']],
  [[...NO_CARD_COSTS, 'Spread a Rumor', 'Stand In for Someone'], {}, ['Stand In for Someone pays for several']],
  [
    ['Raise Criticisms', 'Slack Off'],
    { type: 'Project' },
    ['Raise Criticisms is about influence', 'Slack Off is about influence'],
  ],
  [['Develop Relationships'], { type: 'Project', cost: { cards: 1 } }, ['Develop Relationships is about influence']],
  [
    ['Insert Your Own Opinion', 'Pass the Blame'],
    { type: 'Reactive' },
    ['no card can alter', 'Insert Your Own Opinion cannot answer', 'Pass the Blame cannot answer'],
  ],
  [['Fan the Flames'], { type: 'Project', discarded_at_once: true }, ['Fan the Flames has nothing to keep']],
])('warns of dead choice %#', SLOW, async (names, filler, warnings) => {
  const { ok, diagnostics } = await checkCards(names, filler);
  expect(ok).toBe(true);
  const expected = warnings.map((words) =>
    expect.objectContaining({ severity: 'warning', message: expect.stringContaining(words) }),
  );
  expect(diagnostics).toHaveLength(warnings.length);
  expect(diagnostics).toEqual(expect.arrayContaining(expected));
});

it('holds a home-made card to the influence cap', SLOW, async () => {
  const { ok, diagnostics } = await checkCards([...NO_CARD_COSTS, 'Slack Off'], {
    type: 'Employee',
    cost: { influence: 6 },
  });
  expect(ok).toBe(false);
  expect(diagnostics[0].message).toContain('influence stops at 5');
});
