import { existsSync, readdirSync } from 'node:fs';
import { join } from 'node:path';
import fc from 'fast-check';
import { unzipSync } from 'fflate';
import sharp from 'sharp';
import { describe, expect, onTestFinished, test, vi } from 'vitest';
import { FileNames } from '../../../src/pipeline/export/names.ts';
import { commandLine } from '../../support/command.ts';
import { commandsIn, examplesIn } from '../../support/docs.ts';
import { folderWith } from '../../support/folder.ts';
import { colorAt, differenceOf, readPdf } from '../../support/pdf.ts';
import { exported, gameWith } from './support.ts';

const row = (id: string, more = {}) => ({ id, name: id, front: '#ff0000', ...more });

describe('png', () => {
  test('every face has its own file, and the list says how many to order', async () => {
    const result = await exported(
      'png',
      gameWith({
        cards: {
          size: 'poker',
          back: 'back.hbs',
          items: [
            row('a', { copies: 3, name: '-1, "x"' }),
            row('back', { front: '#00ff00' }),
            row('none', { copies: 0 }),
          ],
        },
        coins: {
          kind: 'tokens',
          size: '1x1in',
          shape: 'round',
          back: 'own-back.hbs',
          items: [row('x', { rear: '#111111' }), row('X', { rear: '#222222' })],
        },
      }),
    );
    expect(result.read('quantities.csv').toString().split('\r\n')).toEqual([
      '\uFEFFcomponent,id,name,copies,front,back',
      'cards,a,"\'-1, ""x""",3,cards/a.png,cards/back-2.png',
      'cards,back,back,1,cards/back.png,cards/back-2.png',
      'coins,x,x,1,coins/x.png,coins/x-back.png',
      'coins,X,X,1,coins/X-2.png,coins/X-2-back.png',
      '',
    ]);
    expect(result.names).toHaveLength(8);
    const colors = ['cards/back.png', 'cards/back-2.png', 'coins/X-2-back.png'].map((name) =>
      colorAt(result.png(name), 150, 150),
    );
    expect(colors).toEqual(['#00ff00', '#0000ff', '#222222']);
    expect(result.png('cards/a.png')).toMatchObject({ width: 750, height: 1050, alpha: false });
    const { density, exif } = await sharp(result.read('cards/a.png')).metadata();
    expect({ density, exif }).toEqual({ density: 300, exif: undefined });
    expect(result.png('coins/x.png').data[3], 'outside the round shape').toBe(0);
  });

  test('an archive holds the same files, and is the same twice', async () => {
    const game = gameWith({ cards: { items: [row('é')] } });
    const [plain, zipped, again] = [
      await exported('png', game),
      await exported('png', game, { zip: true }),
      await exported('png', game, { zip: true }),
    ];
    const files = unzipSync(zipped.read(zipped.names[0]));
    expect(Object.keys(files).sort()).toEqual(plain.names);
    expect(plain.read('cards/é.png').equals(files['cards/é.png'])).toBe(true);
    expect(zipped.read(zipped.names[0]).equals(again.read(again.names[0]))).toBe(true);
  });

  test('a later export removes its own old files, and no others', async () => {
    const out = folderWith({ 'cards/mine.png': '' });
    await exported('png', gameWith({ cards: { items: [row('old')] } }), { out });
    await exported('png', gameWith({ cards: { items: [row('new')] } }), { out });
    expect(readdirSync(join(out, 'cards'))).toEqual(['mine.png', 'new.png']);
  });

  test('a process that dies is an error that names the face, and nothing is written', async () => {
    vi.stubEnv('NODE_OPTIONS', '--import=data:text/javascript,process.exit(1)');
    onTestFinished(() => void vi.unstubAllEnvs());
    const out = folderWith();
    const result = await exported('png', gameWith({ cards: { items: [row('ogre'), row('elf')] } }), { out });
    expect(result.diagnostics).toMatchObject([
      { code: 'raster-failed', file: 'game.yaml', message: expect.stringContaining('front of `ogre`') },
    ]);
    expect(readdirSync(out)).toEqual([]);
  });

  test('names are safe, and differ on any disk', () => {
    const awkward = fc.oneof(
      fc.constantFrom('a', 'A', 'a-2', '../a', 'CON', '', '.', 'é', 'e\u0301', 'ß', 'SS', '𠮷'.repeat(99)),
      fc.string({ unit: 'binary' }),
    );
    const property = fc.property(fc.array(awkward, { maxLength: 30 }), (ids) => {
      const names = new FileNames();
      const claimed = ids.map((id) => names.claim(id));
      expect(new Set(claimed.map((name) => name.normalize('NFD').toUpperCase())).size).toBe(ids.length);
      for (const name of claimed) {
        expect(name).toMatch(/^(?!con$|-)[\p{L}\p{M}\p{N}_-]+$/iu);
        expect(Buffer.byteLength(name)).toBeLessThan(230);
      }
    });
    fc.assert(property);
  });
});

describe('pages', () => {
  test('each face has a page with its trim and bleed boxes', async () => {
    const items = [row('a', { copies: 4 }), row('b', { front: '#00ff00' })];
    const result = await exported(
      'pages',
      gameWith({ cards: { size: 'poker', back: 'back.hbs', items }, tiles: { items } }),
    );
    expect(result.names).toEqual(['cards.pdf', 'quantities.csv', 'tiles.pdf']);
    expect(result.read('quantities.csv').toString()).toContain('cards,b,b,1,cards.pdf,3,4\r\n');
    const { pages } = await readPdf(result.read('cards.pdf'));
    expect(pages[3]).toMatchObject({
      trimBox: { x: 9, y: 9, width: 180, height: 252 },
      bleedBox: { x: 0, y: 0, width: 198, height: 270 },
    });
    const corners = await Promise.all(pages.map(async (page) => (await page.pixels(20)).colorAt(1, 1)));
    expect(corners).toEqual(['#ff0000', '#0000ff', '#00ff00', '#0000ff']);
  });

  test('the PDF and the PNG of a real face agree', async () => {
    const options = { only: ['politics/call-in-a-favor'], bleed: '1/10in' };
    const [pngs, pdfs] = [
      await exported('png', 'sysifus-corp', options),
      await exported('pages', 'sysifus-corp', options),
    ];
    const { pages } = await readPdf(pdfs.read('politics.pdf'));
    for (const [index, name] of ['call-in-a-favor', 'back'].entries()) {
      expect(differenceOf(await pages[index].pixels(300), pngs.png(`politics/${name}.png`), 70)).toBeLessThan(0.001);
    }
    expect(pngs.read('credits.txt').toString()).toContain('CC BY 3.0');
  });
});

test.each([
  ['gif', {}, 'option-invalid'],
  ['png', { for: 'tcg' }, 'option-invalid'],
  ['png', { only: ['crads'] }, 'option-invalid'],
  ['png', { for: 'tgc', bleed: '3mm' }, 'option-conflict'],
  ['png', { for: 'dtc' }, 'option-conflict'],
  ['pages', { for: 'dtc', bleed: '3mm' }, 'option-conflict'],
  ['pages', { profile: 'press.icc' }, 'option-conflict'],
  ['pages', { for: 'dtc', punchboard: 'a4' }, 'option-conflict'],
  ['pages', { for: 'factory', punchboard: '280' }, 'option-invalid'],
  ['tts', { for: 'tgc' }, 'option-conflict'],
  ['csv', { zip: true }, 'option-conflict'],
  ['tts', { baseUrl: 'example.com' }, 'option-invalid'],
])('export %s with %j is refused', async (format, options, code) => {
  const result = await exported(format, gameWith({ cards: { items: [row('a')] } }), options);
  expect(result).toMatchObject({ ok: false, files: [], diagnostics: [{ code, hint: expect.any(String) }] });
});

test('the manual’s commands work', async () => {
  const examples = examplesIn('docs/exports.md');
  const folder = join(folderWith({ 'night-market/game.yaml': examples[0].text }), 'night-market');
  for (const command of [
    ...commandsIn('docs/exports.md'),
    ['export', 'png', '--for', 'tgc', '--zip'],
    ['export', 'csv'],
  ]) {
    expect(await commandLine(command, folder), command.join(' ')).toMatchObject({ status: 0, stderr: '' });
  }
  const written = [
    'png/stalls/noodle-cart.png',
    'png-tgc/night-market-png.zip',
    'reprint/png/quantities.csv',
    'pages/stalls.pdf',
    'csv/stalls.csv',
  ];
  expect(written.filter((name) => !existsSync(join(folder, 'out/night-market', name)))).toEqual([]);
});
