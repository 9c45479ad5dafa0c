import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { unzipSync } from 'fflate';
import sharp from 'sharp';
import { beforeAll, describe, expect, test } from 'vitest';
import { check, exportDeck, rename } from '../../../src/index.ts';
import { savedObjectsFolder } from '../../../src/pipeline/export/next-step.ts';
import { commandLine } from '../../support/command.ts';
import { commandsIn, examplesIn } from '../../support/docs.ts';
import { contentsOf, folderWith } from '../../support/folder.ts';
import { colorAt, readPdf } from '../../support/pdf.ts';
import { exported, gameWith } from './support.ts';

const SIDES = ['#ff0000', '#00ff00', '#0000ff', '#ffff00', '#00ffff', '#ff00ff'];
const FILES = {
  'game.yaml': `
name: Market
players: { min: 2, max: 3 }
icons: { coin: coin.svg }
components:
  cards:
    size: 20x30mm
    front: card.hbs
    back: rear.hbs
    piles: Card Type
    items: cards.csv
  goats: { kind: tokens, shape: goat.svg, size: 12mm, front: flat.hbs, back: rear.hbs, items: [{ name: Goat, copies: 2, tint: red, rear: blue }] }
  map: { kind: board, size: 40x20mm, folds: half, front: flat.hbs, items: [{ name: Map, tint: red }] }
  luck: { kind: dice, count: 2, front: flat.hbs, items: ${JSON.stringify(SIDES.map((tint, index) => ({ name: `S${index + 1}`, tint })))} }
  box: { kind: box, holds: cards, depth: 20mm, front: empty.hbs, side: empty.hbs }
  extras: { kind: supply, items: [{ name: Eight-sided die }, { name: Red dice, copies: 2 }, { name: Dice tray }] }
rulebooks: { rules: rules.md }
decks: { mine: { from: cards } }
`,
  'cards.csv': `Name,Card Type,Copies,Cost,Text,Plan,Tint,Rear
Ant,Bug,6,1,**Gain** 2{coin} [b],spoiler,#ff0000,#000080
Bee,bug,6,0,Sting,,#00ff00,#008000
Cow,Farm,2,3,Moo,,#ffff00,#800000
Dud,,1,,,,#00ffff,#808000
`,
  'card.hbs':
    '<div style="background: {{tint}}; padding: 4mm; font-size: 6pt">{{card_type}} {{cost}} {{rich text}}</div>',
  'flat.hbs': '<div style="background: {{tint}}"></div>',
  'rear.hbs': '<div style="background: {{rear}}"></div>',
  'empty.hbs': '<div></div>',
  'coin.svg': '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 2 2"><circle cx="1" cy="1" r="1"/></svg>',
  'goat.svg': '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 9 9"><path d="M0 0L9 9H0Z"/></svg>',
  'rules.md': '# Market\n\nBuy low.\n',
  'friday.yaml': 'name: Friday\ncards: { Cow: 2, Ant: 1 }\n',
};
const folder = folderWith(FILES);
const pixelsOf = async (bytes: Uint8Array) => {
  const { data, info } = await sharp(bytes).ensureAlpha().raw().toBuffer({ resolveWithObject: true });
  return { ...info, data };
};
const omissions = ({ diagnostics }) =>
  diagnostics.filter(({ code }) => code === 'export-omitted').map(({ message }) => message);

describe('Tabletop Simulator', () => {
  let result: Awaited<ReturnType<typeof exported>>;
  let objects: Record<string, ReturnType<typeof JSON.parse>[]>;
  const nameIn = (url: string) => url.split('/').at(-1);
  beforeAll(async () => {
    result = await exported('tts', folder);
    objects = {};
    for (const state of JSON.parse(result.read(result.names.find((name) => name.endsWith('.json'))).toString())
      .ObjectStates)
      objects[state.Nickname] = [...(objects[state.Nickname] ?? []), state];
  });

  test('each value makes a pile, whose cards have their printed words and no others', () => {
    const [[bugs], [farm], [dud]] = [objects.Bug, objects.Farm, objects.Dud];
    expect([bugs.DeckIDs.length, bugs.Transform.rotZ, farm.DeckIDs.length, farm.Transform.rotZ, dud.Name]).toEqual([
      12,
      180,
      2,
      0,
      'Card',
    ]);
    expect(bugs.ContainedObjects[0]).toMatchObject({
      Description: 'Card Type: Bug\nCost: 1\nGain 2(coin) [[i][/i]b]',
      Tags: ['Cards', 'Bug'],
      HideWhenFaceDown: true,
    });
    expect(JSON.stringify(objects)).not.toContain('spoiler');
  });

  test('a card with its own back shows others a cell that is no card’s', () => {
    const sheet = objects.Bug[0].CustomDeck[1];
    expect(sheet).toMatchObject({ UniqueBack: true, BackIsHidden: false });
    expect(sheet.NumWidth * sheet.NumHeight).toBeGreaterThan(4);
    const faces = result.png(nameIn(sheet.FaceURL));
    expect(colorAt(faces, faces.width - 3, faces.height - 3)).toBe('#3b4252');
  });

  test('dice, shaped tokens and the rulebook are there, and the rest is named', async () => {
    expect([
      objects.Luck.length,
      objects['Eight-sided die'][0].Name,
      objects['Red dice'].map(({ Name }) => Name),
    ]).toEqual([2, 'Die_8', ['Die_6', 'Die_6']]);
    const cube = result.png(nameIn(objects.Luck[0].CustomImage.ImageURL));
    const places = [
      [0, 2],
      [0, 1],
      [1, 2],
      [1, 1],
      [2, 1],
      [2, 2],
    ];
    expect(places.map(([x, y]) => colorAt(cube, 170 + 341 * x, 170 + 341 * y))).toEqual(SIDES);
    const [goat] = objects.Goat[0].ContainedObjects;
    const [front, back] = [goat, goat.States[2]].map(({ CustomImage }) => result.png(nameIn(CustomImage.ImageURL)));
    const alphas = ({ data, width }) => [3, width - 4].map((x) => data[4 * (20 * width + x) + 3]);
    expect([goat.Name, alphas(front), alphas(back)]).toEqual(['Custom_Token', [255, 0], [0, 255]]);
    const book = Object.values(objects)
      .flat()
      .find(({ Name }) => Name === 'Custom_PDF');
    expect((await readPdf(result.read(nameIn(book.CustomPDF.PDFUrl)))).text).toContain('Buy low.');
    expect(omissions(result)).toEqual([expect.stringContaining('`box`'), expect.stringContaining('`Dice tray`')]);
  });

  test('the manual and the command name each system’s folder', () => {
    const manual = readFileSync('docs/virtual-tables.md', 'utf8');
    for (const system of ['win32', 'darwin', 'linux'] as const)
      expect(manual).toContain(`\`${savedObjectsFolder(system)}\``);
    expect(result.next).toContain(savedObjectsFolder(process.platform));
  });
});

describe('a .pcio file', () => {
  const opened = (result) => {
    const zip = unzipSync(result.read(result.names.find((name) => name.endsWith('.pcio'))));
    return { zip, widgets: JSON.parse(Buffer.from(zip['widgets.json']).toString()) };
  };
  const out = folderWith();
  let table: ReturnType<typeof opened>;
  const ofType = (...types: string[]) => table.widgets.filter(({ type }) => types.includes(type));
  const byId = (wanted: string) => table.widgets.find(({ id }) => id === wanted);
  const designOf = ({ deck, cardType }) => byId(deck).cardTypes[cardType];
  beforeAll(async () => {
    table = opened(await exported('pcio', folder, { out }));
  });

  test('has every copy, a shuffled pile, a hand, the board, dice and a counter for each player', async () => {
    const pile = ofType('cardPile').find(({ label }) => label === 'Bug');
    const cards = ofType('card').filter(({ parent }) => parent === pile.id);
    const order = cards.map((card) => designOf(card).label[0]).join('');
    expect([[...order].sort().join(''), cards.some(({ faceup }) => faceup)]).toEqual(['AAAAAABBBBBB', false]);
    expect(order).toMatch(/AB.*BA|BA.*AB/);
    const counts = ['card', 'piece', 'hand', 'board', 'dice', 'spinner', 'counter'].map((type) => ofType(type).length);
    expect(counts).toEqual([15, 2, 1, 1, 2, 3, 3]);
    expect(new Set(table.widgets.map(({ id }) => id)).size).toBe(table.widgets.length);
    const cow = designOf(ofType('card').find((card) => designOf(card).label === 'Cow'));
    const [face, back] = await Promise.all(
      [cow.image, cow.back].map((address) => pixelsOf(table.zip[address.slice('package://'.length)])),
    );
    expect([colorAt(face, 2, 2), colorAt(back, 2, 2)]).toEqual([
      expect.stringMatching(/^#f.f.0.$/),
      expect.stringMatching(/^#(7f|8.)0.0.$/),
    ]);
  });

  test('has things at one scale, on the table, and none on another', () => {
    const boxes = new Map(
      [
        ...ofType('cardPile', 'hand', 'board', 'dice', 'spinner', 'counter'),
        ...ofType('card', 'piece').filter(({ parent }) => !parent),
      ].map(({ x, y, deck, width = byId(deck).cardWidth, height = byId(deck).cardHeight }) => [
        `${x} ${y}`,
        { x, y, width, height },
      ]),
    );
    for (const a of boxes.values()) {
      expect(a.x > 0 && a.y > 0 && a.x + a.width <= 1600 && a.y + a.height <= 1000).toBe(true);
      const touched = [...boxes.values()].filter(
        (b) => a.x < b.x + b.width && b.x < a.x + a.width && a.y < b.y + b.height && b.y < a.y + a.height,
      );
      expect(touched).toEqual([a]);
    }
    expect(ofType('board')[0].width).toBe(2 * byId(ofType('card')[0].deck).cardWidth);
  });

  test('replaces the last one, and keeps a die whole where one side is asked for', async () => {
    const { widgets } = opened(await exported('pcio', folder, { only: ['luck/s2'], out }));
    expect(Object.keys(widgets.find(({ type }) => type === 'cardDeck').cardTypes)).toHaveLength(6);
  });

  test('is refused, with the cause, where the piles do not fit', async () => {
    const items = Array.from({ length: 400 }, (_, index) => ({ name: `C${index}`, front: 'red', lot: index >> 1 }));
    const { diagnostics, files } = await exported('pcio', gameWith({ cards: { piles: 'lot', items } }));
    expect([diagnostics, files]).toMatchObject([
      [{ code: 'export-crowded', notes: [expect.stringContaining('200 stacks')] }],
      [],
    ]);
  });

  test('holds a custom deck alone, in one pile under its name, beside the game’s', async () => {
    const { files, diagnostics } = await exportDeck('pcio', join(folder, 'friday.yaml'), { game: folder, out });
    expect([diagnostics, files]).toEqual([[], [join(out, 'friday.pcio')]]);
    const { widgets } = opened({ names: ['friday.pcio'], read: (name) => readFileSync(join(out, name)) });
    const pile = widgets.find(({ label }) => label === 'Friday');
    expect(widgets.filter(({ deck }) => deck).map(({ parent }) => parent)).toEqual(Array(3).fill(pile.id));
  });
});

test('Screentop’s list leads to each piece’s cell', async () => {
  const result = await exported('screentop', folder, { only: ['cards'] });
  const guide = result.read('what-to-type.txt').toString();
  const [, columns, rows] = /Fronts cards.png: (\d+) columns?, (\d+) rows?/.exec(guide).map(Number);
  const [, index] = /(\d+) +2 {2}Cow \(Farm\)/.exec(guide).map(Number);
  const colors = ['cards.png', 'cards-backs.png']
    .map(result.png)
    .map((sheet) =>
      colorAt(
        sheet,
        (((index - 1) % columns) * sheet.width) / columns,
        (Math.floor((index - 1) / columns) * sheet.height) / rows,
      ),
    );
  expect(colors).toEqual(['#ffff00', '#800000']);
  expect(result.read('pieces.csv').toString()).toContain('Cards,Farm,Cow,2,cards.png,3,cards-backs.png,3,');
});

test('`piles` must name a field with one value, and follows it when it is renamed', async () => {
  const faultOf = async (piles: string | number, more = {}) =>
    (
      await check(gameWith({ cards: { piles, items: [{ name: 'A', front: 'red', suits: ['x'] }], ...more } }))
    ).diagnostics.map(({ code }) => code);
  expect([await faultOf('frnot'), await faultOf('suits'), await faultOf('name', { kind: 'supply' })]).toEqual([
    ['field-unknown'],
    ['field-type'],
    ['key-misplaced'],
  ]);
  expect(await faultOf(1)).toEqual([]);
  const copy = folderWith(FILES);
  expect((await rename(copy, 'cards.card_type', 'sort')).ok).toBe(true);
  expect(contentsOf(copy)['game.yaml']).toMatch(/piles: sort/i);
});

test('the manual’s commands work', async () => {
  const game = join(folderWith({ 'market/game.yaml': examplesIn('docs/virtual-tables.md')[0].text }), 'market');
  for (const command of commandsIn('docs/virtual-tables.md').filter((words) => !words.includes('--base-url')))
    expect(await commandLine(command, game), command.join(' ')).toMatchObject({ status: 0, stderr: '' });
});
