import { existsSync, readdirSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { check, init, list } from '../../src/index.ts';
import { LAYOUTS } from '../../src/pipeline/gallery/layouts.ts';
import { matchPictures } from '../../src/pipeline/gallery/matching.ts';
import { contentsOf, folderWith } from '../support/folder.ts';

const PICTURE = '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 3 2"><circle cx="1" cy="1" r="1"/></svg>';
const MONSTERS = `Bestiary
Card Name;Anzahl;Mana Cost;Faction;ATK;Range;What it does;Notes;1st <b>
Ogre King;2;5;"Horde ""{{x}}"" </style>";4;1,5;Gain 1 {coin}, then smash a wall of your choice.;secret;a
Imp;4;;Pit;1;;;;b
`;

async function made(files: Record<string, string | Uint8Array>, options: Record<string, unknown>) {
  const folder = folderWith(files);
  const paths = Object.entries(options).map(([key, value]) => [
    key,
    /sheet|pictures/.test(key) ? join(folder, `${value}`) : value,
  ]);
  const game = join(folder, 'quest');
  return { game, ...(await init(game, Object.fromEntries(paths))) };
}

describe('the gallery of layouts', () => {
  it('gives every layout tidy templates that pass a strict check', async () => {
    const layout = LAYOUTS.map(({ key }) => key).filter((key) => key !== 'finished' && key !== 'playing');
    const { game, diagnostics } = await made({}, { layout });
    expect([...diagnostics, ...(await check(game)).diagnostics]).toEqual([]);
    for (const [name, text] of Object.entries(contentsOf(join(game, 'templates')))) {
      const [styles, body] = text.split('</style>');
      expect(text, name).not.toMatch(/\$|\dpx/);
      for (const [, used] of styles.matchAll(/^ {2}\.([\w-]+)/gm))
        expect(body, name).toMatch(new RegExp(`["' ]${used}["' ]`));
    }
  });

  it('makes keywords of the words in brackets that name no row, and keeps a Play column as text', async () => {
    const sheet =
      'Name,Text,Play\nOgre,"[[Burn 2]], **[[burn|burnt]]** or [[Imp]]",Draw a card\nImp,[[Ogre 2]] [[Flying?]],\n';
    const { game, diagnostics } = await made({ 'Keywords.csv': sheet }, { sheet: 'Keywords.csv' });
    expect(diagnostics.at(-1)).toMatchObject({ severity: 'note', code: 'reference-unknown' });
    expect((await check(game, { dataOnly: true })).diagnostics).toEqual([]);
    const files = contentsOf(game);
    expect(files['game.yaml']).toContain('keywords:\n  - name: Burn\n    n: X\n  - name: Ogre 2\n  - name: Flying\n');
    expect(files['keywords-2.csv']).toContain('Draw a card');
    expect(contentsOf(join(game, 'templates'))['keywords-2.hbs']).toMatch(/\bplay}}/);
  });

  it('shows a sheet whatever its columns are called, keeps its text as text, and matches its pictures', async () => {
    const files = { 'Monsters.csv': MONSTERS, 'pics/07_ogreKing final.svg': PICTURE, 'pics/spare.svg': PICTURE };
    const { game } = await made(files, { sheet: 'Monsters.csv', pictures: 'pics' });
    expect((await check(game)).diagnostics).toEqual([]);
    expect((await list(game)).components.monsters).toMatchObject([
      {
        name: 'Ogre King',
        copies: 2,
        mana_cost: 5,
        range: 1.5,
        picture: 'art/07_ogreKing-final.svg',
        column_1st_b: 'a',
      },
      { name: 'Imp', copies: 4, mana_cost: null, picture: null, icon: 'game-icons:imp' },
    ]);
    const written = contentsOf(game);
    expect(written['templates/monsters.hbs']).toMatch(/class="cost"[^>]*>\{\{mana_cost\}\}/);
    expect(written['templates/monsters.hbs']).toContain('<p class="rules">{{rich what_it_does}}</p>');
    expect(written['templates/monsters.hbs']).not.toMatch(/notes|<b>|\{\{x/i);
    expect(written['monsters.csv']).toContain('secret');
    expect(written['original/Monsters.csv']).toBe(MONSTERS);
    expect(Object.keys(written)).toContain('art/spare.svg');
  });

  it.each([
    ['Rank,Suit\n7,♥\n7,♠\nQueen,♠\n', 'class="pips"'],
    [
      'Frage,Antwort\nWie viele Beine hat eine gewöhnliche Spinne?,Acht\nWer hat das Lächeln der Mona Lisa gemalt?,Leonardo\n',
      'class="bubble"',
    ],
    ['name,a,b,c,d,e,perks.1.text,perks.1.price\nCar,1,2,3,4,5,Fast,2\nCar,2,3,4,5,6,,\n', 'class="value"'],
  ])('picks a layout that suits %j', async (sheet, mark) => {
    const { game } = await made({ 'data.csv': sheet }, { sheet: 'data.csv' });
    expect(contentsOf(game)['templates/cards.hbs']).toContain(mark);
    expect((await check(game)).diagnostics).toEqual([]);
  });

  it('makes finished cards of pictures alone', async () => {
    const files = { 'p/Ogre x3.svg': PICTURE, 'p/back.svg': PICTURE };
    const { game } = await made(files, { pictures: 'p', layout: ['finished'] });
    const row = { name: 'Ogre', copies: 3, picture: 'art/Ogre-x3.svg', back_picture: 'art/back.svg' };
    expect((await list(game)).components.cards).toMatchObject([row]);
    expect(contentsOf(game)['game.yaml']).toContain('front: picture\n    back: back_picture');
  });

  it.each([
    [{ 'p/a.png': 'not a picture' }, { pictures: 'p' }, /a\.png/],
    [{ 'a.csv': 'name,text\nA,b,c,d\n' }, { sheet: 'a.csv' }, /cells/],
    [{}, { layout: ['creture'] }, /no layout called/],
    [{}, { sheet: 'none.csv' }, /no file called/],
    [{}, { layout: ['hex'], from: 'monitorship' }, /own rows/],
  ])('writes nothing for %j, %j', async (files, options, message) => {
    const { game, ok, diagnostics } = await made(files, options);
    expect([ok, existsSync(game)]).toEqual([false, false]);
    expect(diagnostics[0].message).toMatch(message);
  });

  it('never replaces a file', async () => {
    const { game, ok } = await made({ 'quest/rules.md': 'mine' }, { layout: ['token'] });
    expect([ok, readdirSync(game)]).toEqual([false, ['rules.md']]);
  });

  it('gives a row no picture rather than another row’s', () => {
    const rows = ['Ogre', 'Ogre King', 'Élan', 'Imp', 'Bat'].map((name) => ({
      name,
      id: '',
      typed: name === 'Bat' ? 'C:\\x\\Wing.PNG' : '',
    }));
    const files = ['ogre king 2.png', 'a/ELAN.jpg', 'imp 1.png', 'imp 2.png', 'wing.jpg', 'simple.png'];
    expect(matchPictures(rows, files)).toEqual([undefined, 'ogre king 2.png', 'a/ELAN.jpg', undefined, 'wing.jpg']);
  });
});
