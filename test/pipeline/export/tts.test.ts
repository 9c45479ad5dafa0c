import { existsSync } from 'node:fs';
import { fileURLToPath } from 'node:url';
import fc from 'fast-check';
import { beforeAll, expect, test } from 'vitest';
import { gridFor } from '../../../src/output/table/sheets.ts';
import { colorAt } from '../../support/pdf.ts';
import { exported, gameWith } from './support.ts';

const BASE = 'https://example.com/game/';
const shade = (channel: string, index: number) => `#${channel}${(3 * index).toString(16).padStart(2, '0')}00`;
const rows = (count: number) =>
  Array.from({ length: count }, (_, index) => ({
    name: `N${index}`,
    front: shade('ff', index),
    rear: shade('00', index),
  }));

let result: Awaited<ReturnType<typeof exported>>;
let objects: Record<string, ReturnType<typeof JSON.parse>>;
const savedIn = (done: typeof result) =>
  JSON.parse(done.read(done.names.find((name) => name.endsWith('.json'))).toString());
const imageAt = (url: string) => result.png(url.slice(BASE.length));

/** The colours in the first and last pixel of a card's cell, found as the game finds it. */
function cellColors(card, side: 'FaceURL' | 'BackURL', images = new Map()) {
  const sheet = card.CustomDeck[Math.floor(card.CardID / 100)];
  if (!images.has(sheet[side])) images.set(sheet[side], imageAt(sheet[side]));
  const image = images.get(sheet[side]);
  const [width, height, cell] = [image.width / sheet.NumWidth, image.height / sheet.NumHeight, card.CardID % 100];
  expect([width, height].every(Number.isInteger)).toBe(true);
  const [x, y] = [(cell % sheet.NumWidth) * width, Math.floor(cell / sheet.NumWidth) * height];
  return [colorAt(image, x, y), colorAt(image, x + width - 1, y + height - 1)];
}

beforeAll(async () => {
  const game = gameWith({
    big: {
      name: 'Big',
      back: 'back.hbs',
      items: [...rows(71), { name: 'Twins', front: '#123456', rear: 'red', copies: 2 }],
    },
    eleven: { name: 'Eleven', back: 'own-back.hbs', items: rows(11) },
    lone: { items: [{ name: 'Lone', front: '#00ff00' }] },
    coins: {
      kind: 'tokens',
      size: '20x20mm',
      shape: 'round',
      back: 'back.hbs',
      items: [{ name: 'Coin', front: '#ffff00', copies: 5 }],
    },
    pawns: { kind: 'standees', items: [{ name: 'Pawn', front: '#ff00ff' }] },
    map: { kind: 'board', size: '400x40mm', items: [{ name: 'Map', front: '#00ffff' }] },
  });
  result = await exported('tts', game, { baseUrl: BASE.slice(0, -1) });
  expect(result.diagnostics).toEqual([]);
  objects = Object.fromEntries(savedIn(result).ObjectStates.map((state) => [state.Nickname, state]));
});

test('a deck of more than 70 spans sheets, and every card finds its own face', () => {
  const { DeckIDs, ContainedObjects, CustomDeck } = objects.Big;
  expect(DeckIDs.slice(-4)).toEqual([169, 200, 201, 201]);
  expect(ContainedObjects.map((card) => card.CardID)).toEqual(DeckIDs);
  const images = new Map();
  const colors = [...rows(71).map(({ front }) => front), '#123456', '#123456'];
  expect(ContainedObjects.map((card) => cellColors(card, 'FaceURL', images))).toEqual(
    colors.map((color) => [color, color]),
  );
  expect(CustomDeck[2]).toMatchObject({ UniqueBack: false, BackIsHidden: true, BackURL: CustomDeck[1].BackURL });
  expect(colorAt(imageAt(CustomDeck[1].BackURL), 5, 5)).toBe('#0000ff');
});

test('backs that differ form a sheet of their own, with no seams', () => {
  const { ContainedObjects, CustomDeck } = objects.Eleven;
  expect(CustomDeck).toMatchObject({ 3: { UniqueBack: true } });
  expect(ContainedObjects.map((card) => cellColors(card, 'BackURL'))).toEqual(rows(11).map(({ rear }) => [rear, rear]));
});

test('one card is a card, with a plain back', () => {
  expect(objects.Lone.Name).toBe('Card');
  expect(cellColors(objects.Lone, 'FaceURL')).toEqual(['#00ff00', '#00ff00']);
  expect(imageAt(objects.Lone.CustomDeck[4].BackURL).height).toBe(354);
});

test('tokens, standees and boards are objects of their own, each in its own place', () => {
  expect(objects.Coin.ContainedObjects).toMatchObject(
    Array(5).fill({ Name: 'Custom_Tile', CustomImage: { CustomTile: { Type: 2 } } }),
  );
  const { ImageURL, ImageSecondaryURL } = objects.Coin.ContainedObjects[0].CustomImage;
  expect([ImageURL, ImageSecondaryURL].map((url) => colorAt(imageAt(url), 99, 99))).toEqual(['#ffff00', '#0000ff']);
  expect(objects.Pawn.Name).toBe('Figurine_Custom');
  expect(imageAt(objects.Map.CustomImage.ImageURL)).toMatchObject({ width: 4096, alpha: false });
  expect(new Set(Object.values(objects).map(({ Transform }) => `${Transform.posX} ${Transform.posZ}`)).size).toBe(6);
});

test('without a base URL the images are local, and a changed face has a new name', async () => {
  const urls: string[] = [];
  for (const front of ['red', 'blue']) {
    const saved = savedIn(await exported('tts', gameWith({ cards: { items: [{ name: 'A', front }] } })));
    urls.push(saved.ObjectStates[0].CustomDeck[1].FaceURL);
  }
  expect(urls.map((url) => existsSync(fileURLToPath(url)))).toEqual([true, true]);
  expect(urls[0].slice(-20)).not.toBe(urls[1].slice(-20));
});

test('any sheet holds its cards within 10 × 7 cells and 4096 pixels', () => {
  const side = fc.integer({ min: 5_000, max: 2_000_000 });
  const property = fc.property(fc.integer({ min: 1, max: 70 }), side, side, (count, width, height) => {
    const { columns, rows, cell } = gridFor(count, { width, height });
    return (
      columns * rows >= count &&
      columns <= 10 &&
      rows <= 7 &&
      Math.max(columns * cell.width, rows * cell.height) <= 4096
    );
  });
  fc.assert(property);
});
