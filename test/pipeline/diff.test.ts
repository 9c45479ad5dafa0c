import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { build, diff } from '../../src/index.ts';
import { passagesOf, wordsIn } from '../../src/pipeline/diff/change.ts';
import { compareData, gameDataOf } from '../../src/pipeline/diff/compare-data.ts';
import { bookRecordOfPage } from '../../src/pipeline/diff/web-sections.ts';
import { commandsIn, examplesIn } from '../support/docs.ts';
import { contentsOf, folderWith } from '../support/folder.ts';
import { commandHere } from '../support/in-process.ts';
import { readPdf } from '../support/pdf.ts';

const told = (changes) => changes.map(({ kind, path }) => `${kind} ${path}`);
const textOf = async (...path) => (await readPdf(readFileSync(join(...path)))).text.replace(/\s+/g, ' ');

describe('the data', () => {
  const row = (name, fields = {}) => ({ id: name.toLowerCase(), name, copies: 1, ...fields });
  const GAME = JSON.stringify({
    values: { hand: 5, rounds: 5 },
    icons: { coal: 'lump.svg' },
    components: {
      staff: {
        rows: [
          row('Stoker', { cost: 1, boss: null, text: 'Stoker shovels two {coal} into any fire.' }),
          row('Cook', { cost: 2, boss: 'stoker', text: 'Feed a [[Stoker|stoker]] or [[Stoker 2!]].' }),
          row('Clerk', { cost: 2, boss: null, text: 'Draw a card.' }),
        ],
      },
    },
  });
  const compared = (before, after) => told(compareData(gameDataOf(before), gameDataOf(after)).changes);

  it.each([
    [{ Stoker: 'Fireman', '"stoker"': '"fireman"' }, ['renamed staff/fireman', 'changed staff/fireman.text']],
    [{ '"name":"Cook"': '"name":"Chef"' }, ['renamed staff/cook']],
    [{ '"id":"clerk"': '"id":"c7"' }, ['renamed staff/c7']],
    [
      { Clerk: 'Scribe', clerk: 'scribe', '2,"boss":null': '3,"boss":null' },
      ['renamed staff/scribe', 'changed staff/scribe.cost'],
    ],
    [{ cost: 'price' }, ['renamed staff.price']],
    [{ cost: 'price', '"price":1': '"price":7' }, ['renamed staff.price', 'changed staff/stoker.price']],
    [{ staff: 'crew', text: 'rule' }, ['renamed crew', 'renamed crew.rule']],
    [{ coal: 'fuel' }, ['renamed icons.fuel']],
    [
      { coal: 'fuel', '[[Stoker': '[[stoker', text: 'rule' },
      ['renamed icons.fuel', 'renamed staff.rule', 'changed staff/cook.rule'],
    ],
    [{ hand: 'cards_held' }, ['renamed values.cards_held']],
    [{ '"rounds":5': '"rounds":6' }, ['changed values.rounds']],
    [{ '"hand":5': '"limit":9' }, ['added values.limit', 'removed values.hand']],
    [{ Clerk: 'Guard', clerk: 'guard', 'Draw a card': 'Block a door' }, ['added staff/guard', 'removed staff/clerk']],
    [{ '"cost":1': '"cost":1,"size":3' }, ['added staff.size', 'added staff/stoker.size']],
  ])('after %j differs by %j', (edits, expected) => {
    const after = Object.entries(edits).reduce((text, [from, to]) => text.replaceAll(from, to), GAME);
    expect(compared(JSON.parse(GAME), JSON.parse(after))).toEqual(expected);
  });

  it('sees one row added among rows that go by their numbers', () => {
    const deck = (...costs) => ({ components: { a: { rows: costs.map((cost, at) => row(`${at + 1}`, { cost })) } } });
    expect(compared(deck(5, 6, 7), deck(4, 5, 6, 7))).toEqual(['added a/1']);
  });
});

it('tells a reprint’s playtesters what changed, and nothing private', async () => {
  const files = {
    'game.yaml': `name: Frost
values: { hand_size: 5 }
components: { staff: { front: card.hbs, items: staff.csv } }
rulebooks: { rules: rules.md }
`,
    'staff.csv': 'name,cost,worth,_notes\nIntern,1,11,nerf me\nClerk,2,22,\nBoss,3,33,\n',
    'card.hbs': '<div style="padding: 5mm">{{name}} {{cost}} {{@number}}/{{@total}}</div>',
    'rules.md': '## Setup\n\nDeal `= hand_size` cards.\n\n## Play\n\nTake turns.\n',
  };
  const [old, game, first, second] = [folderWith(files), folderWith(files), folderWith(), folderWith()];
  const edit = (name, from, to) => writeFileSync(join(game, name), files[name].replace(from, to));
  await build(old, { out: first });
  edit('game.yaml', '5', '6');
  edit('rules.md', 'Play', 'Turns');
  edit('staff.csv', 'Intern,1,11,nerf me', 'Intern,9,77,buff me\nGuard,4,88,');

  const [ofKit, ofGame] = [await diff(first, game), await diff(old, game)];
  expect(ofGame).toEqual(ofKit);
  expect(ofKit).toMatchObject({ ok: true, diagnostics: [], redrawn: [], renumbered: ['staff/clerk', 'staff/boss'] });
  expect(ofKit.changes).toEqual([
    { kind: 'changed', path: 'values.hand_size', before: 5, after: 6 },
    { kind: 'changed', path: 'staff/intern.cost', before: 1, after: 9 },
    { kind: 'changed', path: 'staff/intern.worth', before: 11, after: 77 },
    { kind: 'added', path: 'staff/guard', before: null, after: expect.objectContaining({ cost: 4 }) },
    { kind: 'changed', path: 'rules#setup', before: 'Deal 5 cards.', after: 'Deal 6 cards.' },
    { kind: 'renamed', path: 'rules#turns', before: 'Play', after: 'Turns' },
  ]);

  const reprint = await build(game, { out: second, changedSince: first, skipRenumbered: true });
  expect(reprint).toMatchObject({ ok: true, pieces: 2, staleBooks: ['rules'], changes: ofKit.changes });
  const page = await textOf(second, 'what-changed.pdf');
  for (const words of [/out of date/, /Intern: cost 1 9/, /Deal 6 cards/, /Guard New/, /old ones: Clerk and Boss/])
    expect(page).toMatch(words);
  expect(page).not.toMatch(/77|88|worth/i);
  expect(readFileSync(join(second, 'rules.html'), 'utf8')).toContain('Deal 6 cards');
  expect(JSON.stringify(contentsOf(second))).not.toMatch(/nerf me|buff me/);

  const later = await build(game, { out: folderWith(), changedSince: second });
  expect(later).toMatchObject({ pieces: 2, changes: [], staleBooks: [], renumbered: ofKit.renumbered });
  expect(later.discards[0]).toContain('only its numbering');

  // As 0.1 wrote it: with no books and no numbers.
  const { rulebooks, ...manifest } = JSON.parse(readFileSync(join(first, 'manifest.json'), 'utf8'));
  const bare = JSON.stringify(manifest, (key, value) => (key === 'numbering' ? undefined : value));
  writeFileSync(join(first, 'manifest.json'), bare);
  expect(await diff(first, game)).toEqual(ofKit);
});

it('tells playtesters once of a change to many cards, with icons for their names', async () => {
  const gameWith = (icon, text) =>
    folderWith({
      'game.yaml': `icons: { ${icon}: game-icons:two-coins }\ncomponents: { staff: { items: staff.csv } }`,
      'staff.csv': `name,text\n${['Ann', 'Bob', 'Cy'].map((name) => `${name},${text}\n`).join('')}`,
    });
  const [first, second] = [folderWith(), folderWith()];
  await build(gameWith('coin', 'Gain {coin} *now*.'), { out: first });
  await build(gameWith('gold', 'Gain {gold}{gold} *later*.'), { out: second, changedSince: first });
  const page = await textOf(second, 'what-changed.pdf');
  expect(page).toMatch(/Ann, Bob and Cy: text Gain +now\. Gain +later\./);
  expect(page).not.toMatch(/coin|gold/);

  // As 0.1 wrote it: with no list of icons.
  const { icons, ...bare } = JSON.parse(readFileSync(join(first, 'game.json'), 'utf8'));
  writeFileSync(join(first, 'game.json'), JSON.stringify(bare));
  expect((await diff(first, gameWith('gold', 'Gain {gold} *now*.'))).changes).toEqual([
    { kind: 'renamed', path: 'icons.gold', before: 'coin', after: 'gold' },
  ]);
});

it('does not take a line that has moved for the new wording of another', () => {
  const passages = passagesOf('Spy\na\nb\nStar', 'Star\nSwap\na\nb');
  expect(passages.map(({ before, after }) => `${wordsIn(before)}>${wordsIn(after)}`)).toEqual([
    'Spy>Swap',
    '>Star',
    'Star>',
  ]);
});

it('reads the rules of a kit of 0.1, and says what a kit lacks', async () => {
  const kit = 'test/fixtures/release-0.1/kit';
  expect(bookRecordOfPage(readFileSync(join(kit, 'rules.html'), 'utf8')).sections).toEqual([
    { anchor: 'setup', title: 'Setup', text: 'Deal.' },
  ]);
  const game = 'test/fixtures/faces-0.1/game';
  expect(await diff('test/fixtures/faces-0.1/manifest.json', game)).toMatchObject({
    ...{ ok: true, changes: [], redrawn: [], renumbered: [] },
    diagnostics: [{ code: 'kit-incomplete' }],
  });
  for (const text of ['[]', '{"components": {"a": {"rows": [1]}}}', '{'])
    expect((await diff(folderWith({ 'game.json': text }), game)).diagnostics[0].code).toBe('manifest-unreadable');
});

it('runs the examples of docs/revising.md', async () => {
  const examples = examplesIn('docs/revising.md');
  const folder = folderWith(Object.fromEntries(examples.flatMap(({ title, text }) => (title ? [[title, text]] : []))));
  let printed = '';
  for (const args of commandsIn('docs/revising.md')) {
    const run = await commandHere(args, folder);
    expect(run, args.join(' ')).toMatchObject({ status: 0 });
    printed += run.stdout;
  }
  expect(printed).toContain(examples.find(({ language }) => language === 'text').text);
  expect(printed).toMatch(/faults marked on 1 piece\b[\s\S]*draft.sheets\.pdf/);
  expect(existsSync(join(folder, 'monday/what-changed.pdf'))).toBe(true);
});
