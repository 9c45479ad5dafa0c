import { readFileSync } from 'node:fs';
import { basename, join } from 'node:path';
import { describe, expect, it } from 'vitest';
import {
  build,
  buildDeck,
  check,
  checkDeck,
  editGame,
  evaluate,
  exportGame,
  importSheets,
  list,
} from '../../src/index.ts';
import { commandsIn, examplesIn } from '../support/docs.ts';
import { contentsOf, folderWith } from '../support/folder.ts';

const PAGE = 'docs/expansions.md';
const BASE = `name: Office
values: { hand_size: 5 }
components:
  staff: { count: 3, items: staff.yaml }
  coins: { kind: tokens, count: 2 }
checks:
  - { each: staff, rule: cost <= 5 }
  - rule: count(staff) < 4
`;
const STAFF = '- { name: Intern, copies: 2, cost: 1 }\n- { name: Boss, cost: 5 }\n';
const adding = (rows: string, more = '') => `extends: game.yaml\ncomponents:\n  staff:\n    items: [${rows}]\n${more}`;
const office = (files: Record<string, string>) => folderWith({ 'game.yaml': BASE, 'staff.yaml': STAFF, ...files });
const square = (color: string) =>
  `<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 9 9"><rect width="9" height="9" fill="${color}"/></svg>`;

async function faultsOf(path: string, options = {}) {
  const { diagnostics } = await check(path, { dataOnly: true, ...options });
  return diagnostics.map(({ code, file, line, notes = [] }) => [`${code} ${file}:${line}`, ...notes].join(' | '));
}

async function kitOf(path: string, options = {}) {
  const out = folderWith();
  const result = await build(path, { out, ...options });
  expect(result.diagnostics.filter(({ severity }) => severity === 'error')).toEqual([]);
  const { pieces } = JSON.parse(readFileSync(join(out, 'manifest.json'), 'utf8'));
  return {
    ...result,
    out,
    pieces: Object.fromEntries(pieces.map(({ id, printed }) => [id, printed])),
    hashes: Object.fromEntries(pieces.map(({ id, hash }) => [id, hash])),
  };
}

it(`prints as many pieces as ${PAGE} says`, async () => {
  const blocks = examplesIn(PAGE);
  const folder = folderWith(Object.fromEntries(blocks.flatMap(({ title, text }) => (title ? [[title, text]] : []))));
  const counts = [];
  for (const args of commandsIn(PAGE)) {
    const path = join(
      folder,
      args.find((word) => word.endsWith('.yaml')),
    );
    const options = { out: folderWith(), withBase: args.includes('--with-base') };
    const { pieces, diagnostics } = await (args[0] === 'deck' ? buildDeck : build)(path, options);
    counts.push([pieces, diagnostics]);
  }
  const stated = blocks.flatMap(({ text }) => text.match(/(?<=# )\d+(?= pieces)/g) ?? []);
  expect(counts).toEqual(stated.map((count) => [Number(count), []]));
});

describe('checking', () => {
  it.each([
    ['a default id', adding('{ name: Intern, cost: 1 }'), /^id-repeated x.yaml:4 .*staff.yaml:1$/],
    ['a given id', adding('{ id: boss, name: Yeti, cost: 1 }'), /^id-repeated x.yaml:4 .*staff.yaml:2$/],
    [
      'a name',
      'extends: game.yaml\ntables: { coins: { items: [{ name: A }] } }',
      /^name-repeated x.yaml:2 .*game.yaml:5$/,
    ],
    ['the base’s check of a row', adding('{ name: Yeti, cost: 9 }'), /^check-failed x.yaml:4 .*game.yaml:7/],
    ['the base’s count', adding('{ name: A, cost: 1 }, { name: B, cost: 1 }'), /^check-failed game.yaml:8 .*waive/],
    ['its own count', adding('{ name: A, cost: 1 }', '    count: 2'), /^count-mismatch x.yaml:5/],
    ['fields', adding('', '    fields: { ice: text }'), /^key-misplaced x.yaml:5/],
    ['a stale waiver', 'extends: game.yaml\nwaive: count(staff) = 9', /^waiver-unused x.yaml:2/],
    ['itself', 'extends: x.yaml', /^base-cycle x.yaml:1$/],
    ['a cycle', 'extends: y.yaml', /^base-cycle x.yaml:1 \| y.yaml:2 extends `x.yaml`$/],
    ['no game', 'extends: nothing', /^base-invalid x.yaml:1/],
    ['no file', 'extends: gaem.yaml', /^file-not-found x.yaml:1/],
    ['a data file', 'extends: staff.yaml', /^value-invalid staff.yaml:1/],
    ['two games', 'extends: [game.yaml, y.yaml]', /^base-invalid x.yaml:1/],
    ['nothing', 'extends:\nname: X', /^base-invalid x.yaml:1/],
    ['a misspelt key', 'extends: game.yaml\nvaleus: { a: 1 }', /^key-unknown x.yaml:2/],
  ])('shows the place of a fault in %s', async (_, text, fault) => {
    const folder = office({ 'x.yaml': text, 'y.yaml': 'name: Y\nextends: x.yaml' });
    expect(await faultsOf(join(folder, 'x.yaml'))).toEqual([expect.stringMatching(fault)]);
  });

  it('follows a chain, in which each link adds, replaces and waives', async () => {
    const folder = office({
      'a.yaml': adding('{ name: Yeti, cost: 2 }', '    count: 1\nformulas: { twice(n): 2 * n }'),
      'b.yaml': `${adding('{ name: Elf, cost: 3, text: "[[Yeti]], [[Boss]]" }', '    count: 5').replace('game', 'a')}
values: { hand_size: 7 }
formulas: { twice(m): 20 * m }
waive: count(staff)<4`,
    });
    const formula = 'text(name, ": ", staff.id, " ", twice(hand_size))';
    expect(await evaluate(join(folder, 'b.yaml'), formula)).toMatchObject({ text: 'B: intern, boss, yeti, elf 140' });
    expect(await faultsOf(join(folder, 'b.yaml'))).toEqual([]);
    const added = 'text(staff where it not in base.staff, " ", base.hand_size, " ", count(base.base.staff))';
    expect(await evaluate(join(folder, 'b.yaml'), added)).toMatchObject({ text: 'Elf 5 2' });
    expect((await list(folder)).components.staff).toHaveLength(2);
  });

  it('reads another folder only under --root, and reports the base’s faults there, once', async () => {
    const root = folderWith({
      'base/game.yaml': BASE,
      'base/staff.yaml': STAFF.replace('5', '6'),
      'fan/game.yaml': 'extends: ../base',
      'fan/staff.yaml': 'not the base’s',
    });
    expect(await faultsOf(join(root, 'fan'))).toEqual(['path-outside game.yaml:1']);
    expect(await faultsOf(join(root, 'fan'), { root })).toEqual([
      expect.stringMatching(/^check-failed ..\/base\/staff.yaml:2/),
    ]);
  });
});

describe('the kit', () => {
  it('leaves the base’s faces as they are, and shares its backs', async () => {
    const root = folderWith({
      'base/game.yaml': `name: Office
icons: { coin: art/coin.svg }
components:
  staff: { front: front, back: back, fields: { art: image, text: text }, items: data/staff.yaml }
  coins: { kind: tokens, count: 2 }
rulebooks: { rules: rules.md }
values: { hand_size: 5 }`,
      'base/data/staff.yaml':
        '[{ name: Intern, art: art/a.svg, text: Hi }, { name: Boss, art: art/a.svg, text: "{coin}" }]',
      'base/templates/front.hbs':
        '<div>{{rich text}} {{@number}}/{{@total}}<img src="{{art}}" style="width: 9mm"><img src="art/a.svg" style="width: 9mm"></div>',
      'base/back.hbs': '<div>{{game.name}}</div>',
      'base/rules.md': '## Setup\n\nDraw `= hand_size -> 5` cards.',
      'base/art/a.svg': square('red'),
      'base/art/coin.svg': square('gold'),
      'fan/game.yaml': `extends: ../base/game.yaml
name: Frost
values: { hand_size: 6 }
icons: { coin: art/a.svg }
components:
  staff: { items: [{ name: Yeti, art: art/coin.svg, text: "[[Setup]]" }] }
  coins: { count: 5 }
rulebooks: { frost: rules.md }`,
      'fan/art/a.svg': square('blue'),
      'fan/back.hbs': '<div>not the base’s</div>',
      'fan/rules.md': '## Frost\n\nAdd the [[Yeti]] to the [[Intern]].',
    });
    const fan = join(root, 'fan');
    const kit = await kitOf(fan, { root });
    expect(kit.pieces).toEqual({ boss: 1, yeti: 1, coins: 3 });
    expect(kit.files.map((file) => basename(file)).filter((name) => name.endsWith('.html'))).toEqual(['frost.html']);

    const all = await kitOf(fan, { root, withBase: true });
    expect(all.pieces).toEqual({ intern: 1, boss: 1, yeti: 1, coins: 5 });
    expect(all.hashes.intern).toBe((await kitOf(join(root, 'base'), { only: ['staff'] })).hashes.intern);
    const book = readFileSync(join(all.out, 'rules.html'), 'utf8');
    expect(book.match(/<title>\w+|Draw \d* cards/g)).toEqual(['<title>Office', 'Draw 6 cards']);
    expect(all.diagnostics.find(({ code }) => code === 'example-mismatch').severity).toBe('warning');

    const out = folderWith();
    await exportGame('pages', fan, { root, out, only: ['staff/intern', 'coins'] });
    expect(Object.keys(contentsOf(out)).filter((name) => name.endsWith('.pdf'))).toEqual([
      expect.stringMatching(/^coins/),
    ]);
  });

  it('holds no built-in face of the base, whatever the new rows bring', async () => {
    const folder = office({ 'x.yaml': adding('{ name: The Abominable Snowman, cost: 2, type: Beast, text: Roars. }') });
    expect((await kitOf(join(folder, 'x.yaml'))).pieces).toEqual({ 'the-abominable-snowman': 1 });
  });
});

it('gives a fan set of a bundled game decks that draw on both', async () => {
  const deck = readFileSync('content/sysifus-corp/decks/recommended.yaml', 'utf8').replace('Report to HR', 'Snow Day');
  const folder = folderWith({
    'game.yaml': `extends: sysifus-corp
components:
  politics:
    items: [{ name: Snow Day, copies: 4, type: Reactive, text: "Cancel [[Work Overtime]]. Gain 1 {influence}." }]`,
    'decks/winter.yaml': deck,
  });
  const checked = await checkDeck(join(folder, 'decks/winter.yaml'));
  expect(checked.deck.cards.map(({ id }) => id)).toEqual(expect.arrayContaining(['snow-day', 'work-overtime']));
  expect((await checkDeck('recommended', { game: folder })).deck).toMatchObject({ name: 'First Day' });
  const only = ['politics/snow-day', 'politics/work-overtime'];
  const { pieces } = await kitOf(folder, { only });
  expect(Object.entries(pieces).filter(([, printed]) => printed)).toEqual([['snow-day', 4]]);
});

it('edits the expansion’s own rows, and never the base’s', async () => {
  const folder = office({ 'x.yaml': adding('', 'waive: count(staff) < 4\n') });
  const [path, options, out] = [join(folder, 'x.yaml'), { dataOnly: true }, folderWith()];
  const edit = (action, id, values) => editGame(path, [{ action, component: 'staff', id, values }], options);
  expect((await edit('set', 'intern', { cost: 2 })).diagnostics).toMatchObject([{ code: 'edit-refused' }]);
  expect((await edit('remove', 'boss', {})).diagnostics).toMatchObject([{ code: 'edit-refused' }]);
  expect((await edit('add', '', { name: 'Yeti', cost: 2 })).files).toEqual([path]);
  await exportGame('csv', path, { out });
  expect(readFileSync(join(out, 'staff.csv'), 'utf8')).toMatch(/^\W*id,name,copies,cost\s+yeti,Yeti,1,2\s*$/);
  const sheet = join(folderWith({ 'staff.csv': 'name,cost\nElf,3\n' }), 'staff.csv');
  expect((await importSheets(path, [sheet], { ...options, prune: true })).files).toEqual([path]);
  expect((await list(path)).components.staff.map(({ id }) => id)).toEqual(['intern', 'boss', 'elf']);
  expect(contentsOf(folder)).toMatchObject({ 'game.yaml': BASE, 'staff.yaml': STAFF });
});
