import { join } from 'node:path';
import { expect, it } from 'vitest';
import { checkDeck } from '../../src/index.ts';
import { CONTENT } from '../../src/pipeline/locate.ts';
import { openSaved, withChanges } from '../../src/studio/server/changes.ts';
import { judgeDeck } from '../../src/studio/server/decks.ts';
import { makeEditable } from '../../src/studio/server/editable-copy.ts';
import { asDeck } from '../../src/studio/values.ts';
import { benchOn, GAME } from './support.ts';

const CAT = { name: 'Cat', cost: '1', team: 'Red', text: '1.10' };

async function decksOn(files: Record<string, string> = {}, options = {}) {
  const bench = await benchOn({ ...GAME, ...files }, '', options);
  const { link, workspace } = bench;
  const deck = (key: string) => {
    const { home, values } = [...link.changes, ...link.snapshot.deckFiles].find((each) => each.key === key);
    return { key, home, values: asDeck(values) };
  };
  return {
    ...bench,
    deck,
    line: (label: string, copies = '2') => ({ name: bench.row(label).name, row: bench.row(label).key, copies }),
    start: (to: object, home = 'team') => link.edit({ kind: 'deck', key: '+', home, from: null, to }),
    alter(key: string, part: object) {
      const { home, values } = deck(key);
      return link.edit({ kind: 'deck', key, home, from: values, to: { ...values, ...part } });
    },
    async codesOf(key: string) {
      const { place } = await workspace().state;
      const { problems } = await judgeDeck(
        place,
        await withChanges(place, await openSaved(place), link.changes),
        deck(key),
      );
      return problems.map(({ code }) => code);
    },
    checked: async (name: string) =>
      (await checkDeck(join(bench.folder, name), {})).diagnostics.map(({ code }) => code),
  };
}

it.each([
  [
    'a.yaml',
    '# Mine.\nname: Night\ncards:\n  boss: 2 # best\n  Clark: 2\n',
    '# Mine.\nname: Night\ncards:\n  boss: 3 # best\n  Intern: 2\n',
  ],
  ['a.yaml', '- 2 boss\n- Clark\n', '- { boss: 3 }\n- { Intern: 2 }\n'],
  ['a.txt', '# Mine.\r\n2x boss # best\r\nClark', '# Mine.\r\n3 boss # best\r\n2 Intern\r\n'],
  ['a.csv', 'Qty;Name;Why\n2;boss;best\n2;Clark;\n', 'Qty;Name;Why\n3;boss;best\n2;Intern\n'],
])('keeps a misspelt line as the error that it is, and saves %s in place (%#)', async (name, text, after) => {
  const { link, deck, alter, line, codesOf, checked, save, read } = await decksOn({ [`decks/${name}`]: text });
  const [{ key }] = link.snapshot.deckFiles;
  const [boss, clark] = deck(key).values.cards;
  await alter(key, { cards: [{ ...boss, copies: '3' }, clark] });
  expect([await codesOf(key), await checked(`decks/${name}`)]).toEqual([['deck-card-unknown'], ['deck-card-unknown']]);
  await alter(key, { cards: [{ ...boss, copies: '3' }, line('staff/intern')] });
  expect(await codesOf(key)).toEqual([]);
  expect((await save()).decks).toEqual([`decks/${name}`]);
  expect([read(`decks/${name}`), await checked(`decks/${name}`), link.changes]).toEqual([after, [], []]);
});

it('saves a list that gains a home-made card as YAML beside it', async () => {
  const { link, alter, save, read, checked, deck } = await decksOn({ 'decks/a.txt': 'Boss\n' });
  const [{ key }] = link.snapshot.deckFiles;
  await alter(key, { custom: [{ values: CAT, copies: '2' }] });
  expect((await save()).decks).toEqual(['decks/a.yaml']);
  expect([read('decks/a.txt'), await checked('decks/a.yaml'), deck(key).values.custom]).toEqual([
    'Boss\n',
    [],
    [{ values: CAT, copies: '2' }],
  ]);
});

it('saves a deck with art and a renamed card that `deck check` passes, and merges with its file', async () => {
  const { start, set, line, save, checked, deck, alter, write, read, codesOf } = await decksOn();
  await start({
    name: 'Night',
    cards: [line('staff/boss')],
    custom: [{ values: { ...CAT, art: 'coin.svg' }, copies: '2' }],
  });
  await set('staff/boss', { name: 'Chief' });
  expect(await codesOf('+')).toEqual([]);
  expect(await save()).toMatchObject({ outcome: 'saved', count: 2 });
  expect(await checked('decks/night.yaml')).toEqual([]);

  const text = `# Theirs.\n${read('decks/night.yaml').replace('Chief: 2', 'Chief: 4')}`;
  const [card] = deck('+').values.custom;
  await alter('+', { custom: [{ ...card, values: { ...card.values, cost: '2' } }] });
  await write({ 'decks/night.yaml': text });
  await save();
  expect(read('decks/night.yaml')).toBe(text.replace('cost: 1', 'cost: 2'));
});

it.each([
  ['no name', [{ ...CAT, name: '' }], true, 'key-missing'],
  ['the name of a listed card', [{ ...CAT, name: 'Boss' }], true, 'deck-name-taken'],
  ['the name of an unlisted card', [{ ...CAT, name: 'Clerk' }], true, 'deck-name-taken'],
  ['another’s name', [CAT, CAT], false, 'deck-name-taken'],
])('counts a home-made card that has %s', async (_, cards, hasBoss, code) => {
  const { start, line, codesOf } = await decksOn();
  await start({
    name: 'A',
    cards: hasBoss ? [line('staff/boss')] : [],
    custom: cards.map((values) => ({ values, copies: '2' })),
  });
  expect(await codesOf('+')).toEqual([code]);
});

it('never writes over a deck that cannot be read', async () => {
  const { link, alter, write, save, read, codesOf } = await decksOn({
    'decks/a.yaml': 'cards: { Boss: 2, Clerk: 2 }\n',
  });
  const [{ key }] = link.snapshot.deckFiles;
  await alter(key, { name: 'Mine' });
  await write({ 'decks/a.yaml': 'cards: { Boss' });
  expect([await codesOf(key), (await save()).outcome, read('decks/a.yaml')]).toEqual([
    ['yaml-quotes-needed'],
    'refused',
    'cards: { Boss',
  ]);
});

it('keeps a bundled game’s decks in the player’s folder, and takes them along to a copy of the game', async () => {
  const { link, start, alter, save, checked, workspace, codesOf } = await decksOn(
    {},
    { path: join(CONTENT, 'sysifus-corp') },
  );
  const { home, values } = link.snapshot.deckFiles.find(({ path }) => path.endsWith('paper-trail.yaml'));
  await start({ ...values, name: 'Mine' }, home);
  expect((await save()).decks).toEqual(['sysifus-corp-decks/mine.yaml']);
  expect(await checked('sysifus-corp-decks/mine.yaml')).toEqual([]);

  await alter('+', { name: 'Unsaved' });
  await makeEditable(workspace(), asDeck(values).cards[0].row);
  await link.sync();
  expect([link.changes, await codesOf('+')]).toMatchObject([[{ values: { name: 'Unsaved' } }], []]);
  expect((await save()).decks).toEqual(['decks/mine.yaml']);
});
