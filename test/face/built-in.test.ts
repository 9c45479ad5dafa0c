import { readdirSync, readFileSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { loadAssets } from '../../src/assets/load.ts';
import { Templates } from '../../src/face/templates.ts';
import { xlsxOf } from '../source/workbook/writing.ts';
import { gameFrom } from '../support/games.ts';
import { card, png, render, renderGame, runsOf, stampsOf, textOf } from './render.ts';

const RED = '#ff0000';
const files = { 'red.png': png(900, 900) };

test('the built-in templates, which no run lints, have no fault in any branch', async () => {
  const names = readdirSync('templates/built-in');
  const copies = Object.fromEntries(names.map((name) => [name, readFileSync(`templates/built-in/${name}`, 'utf8')]));
  const { game, problems } = await gameFrom({ 'game.yaml': 'name: Plain', ...copies });
  const templates = new Templates(game, await loadAssets(game, problems), problems);
  const read = names.filter((name) => name.endsWith('.hbs')).map((name) => templates.read(name, game.span));
  expect([read.length > 10 && read.every(Boolean), problems.list]).toEqual([true, []]);
});

describe('the built-in face', () => {
  const flat = (text: string) => text.replace(/\s+/g, '');

  test('shows every column of a lone file', async () => {
    const columns = Array.from({ length: 14 }, (_, index) => `Trait ${index}`);
    const cells = [
      'Ogre',
      'Beast',
      '0',
      'Smash all foes in reach. '.repeat(6).trim(),
      'Grr, he said',
      'a long enough note',
      ...columns.map((_, index) => `v${index}x`),
    ];
    const csv = `Title,Type,Cost,Text,Flavor,Edition Mark,${columns},Rare,Color,Art\n${cells.map((cell) => `"${cell}"`)},yes,#aa3300,red.png\nBare${','.repeat(22)}\n`;
    const { texts, problems, pieces, printed } = await renderGame({ 'cards.csv': csv, ...files });
    expect(problems.filter(({ severity }) => severity === 'error')).toEqual([]);
    for (const shown of [...cells, ...columns, 'Edition Mark', 'Yes']) expect(flat(texts[0])).toContain(flat(shown));
    expect(texts[1]).toBe('Bare');
    expect(stampsOf(pieces[0].front.drawing.nodes)).toHaveLength(1);
    expect((await printed()).colorAt(-1, -1)).toBe('#aa3300');
  });

  test.each([
    ['word\nGiraffe', 'Giraffe'],
    ['Question,Answer\nWho?,Nobody', 'Who?'],
    ['number,bulls\n55,7', '55'],
    ['suit,rank\n♥,10', '♥'],
    ['name,cost,type,wood,flavor\nHut,2,Home,3,Snug', 'Hut'],
  ])('sets the chief thing of a sparse card large and in the middle: %j', async (csv, chief) => {
    const { pieces, texts, found } = await renderGame({ 'cards.csv': csv });
    const { drawing } = pieces[0].front;
    const [largest] = runsOf(drawing).sort((a, b) => b.size - a.size);
    expect([largest.text, found]).toEqual([chief, []]);
    expect(largest.size).toBeGreaterThan(18);
    expect(largest.x + largest.width / 2).toBeCloseTo(drawing.width / 2, 0);
    for (const cell of csv.split('\n')[1].split(',')) expect(texts[0]).toContain(cell);
  });

  test.each(['W'.repeat(24), 'W'.repeat(90), 'A long question? '.repeat(30)])(
    'fits a name of any length on a sparse card: %#',
    async (name) => {
      const { texts, problems } = await renderGame({ 'cards.csv': `name,answer\n${name},Perhaps` });
      expect(problems.filter(({ severity }) => severity === 'error')).toEqual([]);
      expect(flat(texts[0])).toContain(flat(name));
    },
  );

  test.each([
    ['name,text,Notes\nFox,Run,Too weak', false],
    ['name,cost,Designer notes\nFox,1,Too weak', false],
    ['name,cost,TODO\nFox,1,Too weak', false],
    ['name,cost,Notes\nFox,1,Too weak', true],
  ])('prints a lone file’s remarks only where they could be its text, and says which: %j', async (csv, isPrinted) => {
    const { texts, found } = await renderGame({ 'cards.csv': csv });
    expect([flat(texts[0]).includes('Tooweak'), found]).toEqual([isPrinted, ['column-remarks cards.csv:1']]);
  });

  test('leaves off the columns that a workbook hides, and names no row by them', async () => {
    const rows = [
      ['Status', 'Beast', 'Cost', 'Margin'],
      ['Draft', 'Fox', 1, 77],
    ];
    const { texts } = await renderGame({ 'cards.xlsx': xlsxOf({ rows, hiddenColumns: [1, 4] }) });
    expect(texts[0].split('\n').sort()).toEqual(['1', 'Cost', 'Fox']);
  });

  test('does not pass a row’s number off as its name', async () => {
    const { texts } = await renderGame({ 'cards.csv': 'number,bulls\n55,7\n99,5' });
    expect(texts.join()).not.toMatch(/[12]/);
  });

  test('keeps columns of words in their order, whatever their lengths', async () => {
    const { texts } = await renderGame({ 'cards.csv': 'name,A,B,C\nAir,Oxygen,Nitrogen by a wide margin,Argon' });
    expect(flat(texts[0])).toBe('AirA:OxygenB:NitrogenbyawidemarginC:Argon');
  });

  test.each([
    ['HP', 'HP'],
    ['Weight (kg)', 'Weight (kg)'],
    ['win %', 'Win %'],
    ['hit_points', 'Hit points'],
  ])('labels the column %s as %s', async (header, label) => {
    const { texts } = await renderGame({ 'cards.csv': `name,${header}\nOgre,7` });
    expect(texts[0].split('\n')).toContain(label);
  });

  test('reports text that cannot fit at its row', async () => {
    const { found } = await renderGame({ 'cards.csv': `name,text\nA,short\nB,${'word '.repeat(2000)}\n` });
    expect(found).toEqual(['text-overflow cards.csv:3']);
  });

  test.each([
    { kind: 'cards', size: 'mini' },
    { kind: 'cards', size: '88x63mm' },
    { kind: 'tiles', size: '50x44mm', shape: 'hex' },
    { kind: 'tokens', size: '30x30mm', shape: 'round' },
    { kind: 'standees', size: '25x40mm' },
    { kind: 'sheet', size: '190x270mm' },
    { kind: 'board', size: '300x300mm' },
    { kind: 'board', size: '200x200mm', grid: { columns: 5, rows: 5, cell: '40x40mm' } },
  ])('suits %o', async (component) => {
    const rows = [{ name: 'Forest', cost: 2, wood: 3, perks: [{ price: 1, text: 'Rest' }] }];
    const { texts, found } = await render('', { rows, component: { ...component, front: undefined } });
    expect(found).toEqual([]);
    for (const shown of ['Forest', '2', 'Wood3', 'price1·Rest']) expect(flat(texts[0])).toContain(shown);
  });

  test('gives a box its panels, in the colour of its front', async () => {
    const deck = { kind: 'cards', size: 'poker', items: [{ name: 'A', copies: 50 }] };
    const components = {
      deck,
      plain: { kind: 'box', holds: 'deck' },
      own: { kind: 'box', holds: 'deck', front: 'card.hbs' },
    };
    const { pieces, found } = await render(card('', 'background: red'), {
      game: { components, players: { min: 2, max: 4 } },
    });
    expect(found).toEqual([]);
    expect(textOf(pieces[1].front.drawing)).toBe('Test\n2–4 players');
    expect([textOf(pieces[2].panels.end.drawing), pieces[2].panels.side.background]).toEqual(['Test', RED]);
  });
});
