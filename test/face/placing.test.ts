import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { build } from '../../src/pipeline/build.ts';
import { check } from '../../src/pipeline/check.ts';
import { exported } from '../pipeline/export/support.ts';
import { examplesIn } from '../support/docs.ts';
import { folderWith } from '../support/folder.ts';
import { gameFrom } from '../support/games.ts';
import { colorAt, readPdf } from '../support/pdf.ts';
import { flat, quarterOf, quarters } from '../support/pictures.ts';

const art = await quarters(800, 800).png().toBuffer();

const exampleOf = (name: string) => examplesIn('docs/art.md').find(({ title }) => title === name).text;

function gameOf(csv: string, template: string, front = 'card.hbs') {
  return folderWith({
    'game.yaml': `name: Art\ncomponents:\n  cards: { size: 1x1in, items: cards.csv, front: ${front} }`,
    'cards.csv': csv,
    'card.hbs': template,
    'a.png': art,
  });
}

/** Which quarter of the picture shows near each corner. */
function cornersOf(picture) {
  const at = (x: number, y: number) => quarterOf(colorAt(picture, x * picture.width, y * picture.height));
  return at(0.1, 0.1) + at(0.9, 0.1) + at(0.1, 0.9) + at(0.9, 0.9);
}

describe('focus and zoom', () => {
  const ROWS = [
    ['plain', '', '', 'rgby'],
    ['corner', 'top right', '2', 'gggg'],
    ['shares', '"25%, 75%"', '300%', 'bbbb'],
    ['edge', 'bottom', '2.5x', 'byby'],
    ['middle', '', '3', 'rgby'],
  ];
  const csv = `name,art,art_focus,art_zoom\n${ROWS.map(([name, focus, zoom]) => `${name},a.png,${focus},${zoom}\n`).join('')}`;

  test.each([
    ['<div><img src="{{art}}" style="width: 1in; height: 1in"></div>'],
    ['<div>{{image art style="width: 1in; height: 1in"}}</div>'],
    ['<div><div style="height: 1in; background: url({{art}}) center / cover"></div></div>'],
    ['', 'art'],
  ])('frame the picture in %j', async (template, front?) => {
    const result = await exported('png', gameOf(csv, template, front));
    expect(result.diagnostics).toEqual([]);
    expect(ROWS.map(([name]) => cornersOf(result.png(`cards/${name}.png`)))).toEqual(ROWS.map((row) => row[3]));
  });

  test('stay out of a rulebook’s text', async () => {
    const folder = folderWith({
      'game.yaml': 'components:\n  cards: { items: cards.csv }\nrulebooks: { rules: rules.md }',
      'rules.md': '::cards[cards]\n',
      'cards.csv': exampleOf('cards.csv'),
      'art/ogre.jpg': art,
      'art/imp.jpg': art,
    });
    const out = folderWith();
    expect((await build(folder, { out })).diagnostics).toEqual([]);
    expect((await readPdf(readFileSync(join(out, 'rules.pdf')))).text).not.toMatch(/focus|zoom/);
  });

  test('are left to a template that reads them itself', async () => {
    const game = gameOf(csv, '<div><img src="{{art}}" alt="{{art_zoom}} {{art_focus}}" style="width: 1in"></div>');
    expect(cornersOf((await exported('png', game)).png('cards/corner.png'))).toBe('rgby');
  });

  test('are not printed by the built-in face, and a wrong one is named', async () => {
    const folder = folderWith({
      'cards.csv': 'Name,Art,Art zoom,Art focus\nA,a.png,1.75,top\nB,a.png,0,sideways\n',
      'a.png': art,
    });
    const { diagnostics, files } = await build(join(folder, 'cards.csv'), { out: folderWith() });
    expect(diagnostics.map(({ code, line }) => `${code} ${line}`)).toEqual(Array(2).fill('picture-framing 3'));
    expect((await readPdf(readFileSync(files[0]))).text).not.toMatch(/1\.75|sideways/);
  });
});

test.each([
  '<div><img data-bleed="mirror" src="{{art}}" style="width: 1in; height: 1in"></div>',
  '<div data-bleed="mirror" style="background: url({{art}}) center / cover"></div>',
])('%s keeps its size, and is reflected into the bleed', async (template) => {
  const game = gameOf('name,art,art_focus,art_zoom\nA,a.png,65% 65%,2.5\n', template);
  const picture = (await exported('png', game, { bleed: '0.25in' })).png('cards/a.png');
  // The picture's middle lies 1/8 in inside the trim, so its reflection lies as far outside.
  const along = (y: number) => [20, 55, 95, 130].map((x) => quarterOf(colorAt(picture, x, y))).join('');
  expect([20, 55, 95, 130].map(along)).toEqual(['ybby', 'grrg', 'grrg', 'ybby']);
});

test.each(['art', 'a.hbs'])('the mirrored bleed of `front: %s` leaves no pale line at the trim', async (front) => {
  const folder = folderWith({
    'game.yaml': `name: A\ncomponents:\n  cards: { size: 1x1in, front: ${front}, items: [{ name: A, art: a.png }] }`,
    'a.hbs': '<div><img data-bleed="mirror" src="{{art}}" style="width: 1in; height: 1in"></div>',
    'a.png': await flat('black', 300, 300).png().toBuffer(),
  });
  const { data, width, height } = (await exported('png', folder, { bleed: '3mm' })).png('cards/a.png');
  const diagonal = Array.from({ length: 60 }, (_, at) => [at + 1, -at - 2]).flat();
  const reds = diagonal.map((at) => data[4 * (((at + height) % height) * width + ((at + width) % width))]);
  expect(Math.max(...reds)).toBeLessThan(3);
});

describe('a folder of finished cards', async () => {
  const card = await flat('red', 750, 1050).png().toBuffer();
  const folderOf = (names: string[]) => Object.fromEntries(names.map((name) => [name, card]));

  async function rowsOf(names: string[]) {
    const { game, problems } = await gameFrom({
      'game.yaml': exampleOf('game.yaml'),
      ...folderOf(names.map((name) => `my-cards/${name}`)),
    });
    const rows = game.components[0].rows.map(
      (row) => `${row.copies} ${row.name}: ${row.get('back_picture')?.slice('my-cards/'.length)}`,
    );
    return [...rows, ...problems.list.map(({ code }) => code)];
  }

  test('takes quantities and backs from the names', async () => {
    const names = [
      'Ogre x3.png',
      'ogre-back.jpg',
      '2x Imp.png',
      'Bat[face,4].png',
      'Bat[back].png',
      'Wolf_Pack_front_x5.png',
    ];
    expect(
      await rowsOf([...names, 'Card 10.png', 'Card 2 (2).png', 'Box 7.png', 'Poker face.png', 'Back.png']),
    ).toEqual([
      '4 Bat: Bat[back].png',
      '1 Box 7: Back.png',
      '1 Card 2 (2): Back.png',
      '1 Card 10: Back.png',
      '2 Imp: Back.png',
      '3 Ogre: ogre-back.jpg',
      '1 Poker face: Back.png',
      '5 Wolf Pack: Back.png',
    ]);
    expect(await rowsOf(['fronts/a.png', 'fronts/b.png', 'backs/a.png', 'backs/red.png'])).toEqual([
      '1 a: backs/a.png',
      '1 b: backs/red.png',
    ]);
    expect(await rowsOf(['Fall back.png', 'back.png'])).toEqual(['1 Fall back: back.png', 'picture-unsure']);
  });

  test('says what to do about two pictures of one name', async () => {
    const { diagnostics } = await check(folderWith(folderOf(['Wolf.png', 'Wolf.jpg'])), { dataOnly: true });
    expect(diagnostics).toMatchObject([{ code: 'id-numbered', hint: expect.stringContaining('`Wolf x2.png`') }]);
  });

  test('reads names as drawing programs export them', async () => {
    expect(
      await rowsOf(['Ogre x3@2x.png', 'Ogre back@2x.png', 'Imp@4x-100.jpg', 'Imp.psd', 'back@2x.png', 'back.psd']),
    ).toEqual(['1 Imp: back@2x.png', '3 Ogre: Ogre back@2x.png']);
    expect(await rowsOf(['card_front_01.png', 'card_back_01.png', 'Front Door.png', 'Back Door.png'])).toEqual([
      '1 Back Door: undefined',
      '1 card front 01: card_back_01.png',
      '1 Front Door: undefined',
    ]);
  });

  test('builds with no other file, with a deck for each folder at the size of its pictures', async () => {
    const tarot = await flat('blue', 900, 1500).jpeg().toBuffer();
    const folder = folderWith({
      ...folderOf(['Ogre x3.png', 'Imp.png', 'Imp back.png']),
      'Big ones/Sun x2.jpg': tarot,
    });
    const out = folderWith();
    expect(await build(folder, { out })).toMatchObject({
      ok: true,
      pieces: 6,
      backs: 'duplex-long',
      diagnostics: [{ code: 'picture-size' }],
    });
    const result = await exported('png', folder, { out: join(folder, 'upload') });
    expect((await build(folder, { out })).pieces, 'an export is no deck').toBe(6);
    expect(result.png('deck_big_ones/sun.png')).toMatchObject({ width: 825, height: 1425 });
    expect(result.names.filter((name) => name.startsWith('cards/'))).toEqual([
      'cards/imp-back.png',
      'cards/imp.png',
      'cards/ogre.png',
    ]);
  });

  test('names the file that is damaged', async () => {
    const folder = folderWith({ 'a.png': card, 'b.png': card.subarray(0, 2000) });
    expect((await check(folder, {})).diagnostics).toMatchObject([{ code: 'image-unreadable', file: 'b.png' }]);
  });
});
