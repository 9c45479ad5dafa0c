import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { gameJson, listRows } from '../../src/game/json.ts';
import { defaultId } from '../../src/game/names.ts';
import { gameFrom } from '../support/games.ts';

async function rowsOf(files: Record<string, string>) {
  const { game, problems } = await gameFrom(files);
  expect(problems.list.filter(({ severity }) => severity === 'error')).toEqual([]);
  return listRows(game).cards;
}

const declared = (fields: string, file: string, text: string) =>
  rowsOf({ 'game.yaml': `components:\n  cards:\n    fields: ${fields}\n    items: ${file}\n`, [file]: text });

test.each([
  ['size: 50mm', 57_735, 50_000],
  ['size: 50x57.7mm', 50_000, 57_700],
  ['name: Usual', 23_094, 20_000],
])('a hexagon with `%s` is %i × %i µm', async (key, width, height) => {
  const { game } = await gameFrom({ 'game.yaml': `components: { a: { kind: tokens, shape: hex, ${key} } }` });
  expect(game.components[0].size).toEqual({ width, height });
});

test('a sheet’s headers are kept as typed', async () => {
  const { game } = await gameFrom({ 'cards.csv': 'Name,HP,Weight (kg),perks.1\nOgre,3,200,Big' });
  expect(Object.fromEntries(game.components[0].headers)).toEqual({ name: 'Name', hp: 'HP', weight_kg: 'Weight (kg)' });
});

describe('ids', () => {
  test.each([
    ['Ogre', 'ogre'],
    ['  The Ogre’s   King! ', 'the-ogre-s-king'],
    ['Budget +10%', 'budget-+10'],
    ['Budget -10%', 'budget--10'],
    ['Budget 10%', 'budget-10'],
    ['A♠', 'a♠'],
    ['Stand-in', 'stand-in'],
    ['Ärger Über', 'ärger-über'],
    ['火の玉', '火の玉'],
    ['../../etc', 'etc'],
  ])('%s is %s', (name, id) => expect(defaultId(name)).toBe(id));

  test('every row gets its own, and a given id is kept', async () => {
    const name = fc.constantFrom('a', 'A', 'a 2', 'a-2', 'a-3', '?', '1', '2');
    await fc.assert(
      fc.asyncProperty(fc.array(name, { minLength: 1 }), async (names) => {
        const rows = await rowsOf({
          'cards.json': JSON.stringify([...names.map((name) => ({ name })), { id: 'a', name: 'z' }]),
        });
        expect(new Set(rows.map(({ id }) => id)).size).toBe(names.length + 1);
        expect(rows.at(-1).id).toBe('a');
      }),
      { numRuns: 30 },
    );
  });
});

describe('names and copies', () => {
  test.each([
    ['id,name\n90000,A', { id: '90000', name: 'A', copies: 1 }],
    ['Title,Level\nFoo,1', { name: 'Foo', title: 'Foo', level: 1 }],
    ['cost,Card Text,other\n1,Hello,x', { name: 'Hello', card_text: 'Hello' }],
    ['square\n7', { id: '1', name: '1', square: 7 }],
    ['name,Quantity\nA,3', { copies: 3 }],
    ['name,@count\nA,0', { copies: 0 }],
    ['name,copies\nA,', { copies: 1 }],
    ['name,copies\nA,= 2 * 3', { copies: 6 }],
    ['name,type,back,size,origin,cost\nA,b,c,d,e,0', { type: 'b', back: 'c', size: 'd', origin: 'e', cost: 0 }],
  ])('%j', async (text, row) => expect((await rowsOf({ 'cards.csv': text }))[0]).toMatchObject(row));
});

describe('inferred fields', () => {
  test('a column is a number or a boolean only if all of it is', async () => {
    const text = 'name;a;b;c;d;e;f;g\nNo;1,5;007;yes;No;+1;1.10;=1+1\n007;2;8;NO;Maybe;2;2.5;\n';
    expect(await rowsOf({ 'cards.csv': text })).toEqual([
      { id: 'no', name: 'No', copies: 1, a: 1.5, b: '007', c: true, d: 'No', e: '+1', f: '1.10', g: '=1+1' },
      { id: '007', name: '007', copies: 1, a: 2, b: '8', c: false, d: 'Maybe', e: '2', f: '2.5', g: null },
    ]);
  });

  test('lists, records and pictures', async () => {
    const rows = await rowsOf({
      'game.yaml': 'components: { cards: { items: data/cards.yaml } }',
      'data/cards.yaml':
        '- { name: A, tags: x, art: a.svg, cost: { gold: 1 } }\n- { name: B, tags: [y, z], cost: { Wood: 2 } }',
      'data/a.svg': '<svg/>',
    });
    expect(rows).toMatchObject([
      { tags: ['x'], art: 'data/a.svg', cost: { gold: 1, wood: null } },
      { tags: ['y', 'z'], art: null, cost: { gold: null, wood: 2 } },
    ]);
  });
});

describe('declared fields', () => {
  test('cells are read as people type them', async () => {
    const fields =
      '{ hitPoints: number, role: { enum: [Clerk, Boss] }, rich: boolean, code: text, bonus: integer, sides: { list: { enum: [N, S] } } }';
    const text = 'Name,HitPoints,ROLE,Rich,Code,Bonus,Sides\nA,"1,5",boss,Yes,007,+1,"n, S"\n';
    expect((await declared(fields, 'c.csv', text))[0]).toMatchObject({
      hitPoints: 1.5,
      role: 'Boss',
      rich: true,
      code: '007',
      bonus: 1,
      sides: ['N', 'S'],
    });
  });

  test('text keeps its spelling, and `=` is a formula only in a number', async () => {
    const fields = '{ a: text, b: text, c: text, d: text, e: integer, rank: { enum: [2, J] }, tags: { list: text } }';
    const text = '- { name: 1.50, a: 1.10, b: +1, c: 007, d: = 1 + 1, e: = 1 + 1, rank: 2 }';
    expect((await declared(fields, 'c.yaml', text))[0]).toMatchObject({
      name: '1.50',
      a: '1.10',
      b: '+1',
      c: '007',
      d: '= 1 + 1',
      e: 2,
      rank: '2',
      tags: [],
    });
  });

  test('a formula inside a record sees the record, then the row', async () => {
    const fields =
      '{ price: integer, perks: { list: { record: { price: integer, total: { type: integer, formula: price + this.price }, text: text } } } }';
    const text =
      '- { name: A, price: 10, perks: [{ price: 1, text: "Pay `= price`" }, { price: 2, text: "Pay `= price`" }] }';
    expect((await declared(fields, 'c.yaml', text))[0].perks).toEqual([
      { price: 1, total: 11, text: 'Pay 1' },
      { price: 2, total: 12, text: 'Pay 2' },
    ]);
  });

  test('rows may refer to one another, in any order and in loops', async () => {
    const fields = '{ next: { ref: cards }, power: integer, pair: { type: integer, formula: power + next.power } }';
    const text = '- { name: A, next: B, power: = next.power + 1 }\n- { name: B, next: a, power: 1 }';
    expect(await declared(fields, 'c.yaml', text)).toMatchObject([
      { next: 'b', power: 2, pair: 3 },
      { next: 'a', pair: 3 },
    ]);
  });

  test('`name` and `copies` may be declared, and prototype keys are ordinary', async () => {
    const fields =
      '{ name: text, copies: { type: integer, default: 4 }, constructor: integer, valueOf: { list: text, uniqueItems: true } }';
    const [row] = await declared(fields, 'c.yaml', '- { name: A, constructor: 1, valueOf: [__proto__] }');
    expect(JSON.stringify(row)).toBe('{"id":"a","name":"A","copies":4,"constructor":1,"valueOf":["__proto__"]}');
  });
});

test('items mix files, rows and generators, in order', async () => {
  const { game, problems } = await gameFrom({
    'game.yaml': `
values: { ranks: [2, J] }
components:
  cards:
    fields: { worth: { type: integer, default: 0 } }
    items:
      - a.csv
      - { name: Joker }
      - for: { suit: [{ name: Hearts, mark: ♥ }], rank: ranks }
        name: "\`= rank\` \`= suit.mark\`"
      - for: { n: 2..1 }
        worth: = n * 10
        copies: = n
`,
    'a.csv': 'name,qty\nFirst,2',
  });
  expect(problems.list).toEqual([]);
  const { rows } = game.components[0];
  expect(rows.map((row) => [row.id, row.name, row.copies, row.get('worth'), row.address?.path.join('.')])).toEqual([
    ['first', 'First', 2, 0, '0'],
    ['joker', 'Joker', 1, 0, 'components.cards.items.1'],
    ['hearts-2', '2 ♥', 1, 0, undefined],
    ['hearts-j', 'J ♥', 1, 0, undefined],
    ['2', '2', 2, 20, undefined],
    ['1', '1', 1, 10, undefined],
  ]);
});

test('values are lists, maps and formulas, in any order', async () => {
  const { game, problems } = await gameFrom({
    'game.yaml': `
version: 1.10
values:
  total: = start.coins + sum(levels.pay)
  start: { cards: 3, coins: = start.cards * 2 }
  levels: [{ pay: 1 }, { pay: = start.cards, title: Boss }]
  code: 007
  bonus: +1
`,
  });
  expect(problems.list).toEqual([]);
  expect(gameJson(game)).toMatchObject({
    version: '1.10',
    values: {
      total: 10,
      start: { cards: 3, coins: 6 },
      levels: [
        { pay: 1, title: null },
        { pay: 3, title: 'Boss' },
      ],
      code: '007',
      bonus: 1,
    },
  });
});

test('sizes: a box fits what it holds, and a board its grid', async () => {
  const { game, problems } = await gameFrom({
    'game.yaml': `
components:
  box: { kind: box, holds: cards }
  cards: { items: [{ name: A, copies: 50 }] }
  board: { kind: board, grid: { columns: 3, rows: 2, cell: 50mm } }
  mat: { kind: board, size: 200x100mm, grid: { columns: 2, rows: 1, cell: 80mm } }
  coins: { kind: tokens, size: 1in, corner_radius: 2mm, count: 12 }
`,
  });
  expect(problems.list).toEqual([]);
  expect(game.components).toMatchObject([
    { size: { width: 65_500, height: 90_900 }, box: { depth: 18_000 } },
    { sizeName: 'poker' },
    { size: { width: 150_000, height: 100_000 }, grid: { left: 0, top: 0 } },
    { grid: { left: 20_000, top: 10_000 } },
    { size: { width: 25_400, height: 25_400 }, shape: 'rounded', cornerRadius: 2_000 },
  ]);
  expect(listRows(game).coins).toEqual([{ id: 'coins', name: 'Coins', copies: 12 }]);
});
