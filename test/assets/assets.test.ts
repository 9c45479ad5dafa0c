import { createRequire } from 'node:module';
import { crc32 } from 'node:zlib';
import { createCanvas } from '@napi-rs/canvas';
import { describe, expect, it } from 'vitest';
import { bundledIconNames, bundledIconSvg } from '../../src/assets/icon-set.ts';
import { loadAssets } from '../../src/assets/load.ts';
import { transformPoint } from '../../src/drawing/geometry.ts';
import { bundledFonts } from '../../src/fonts/families.ts';
import { readSfnt } from '../../src/fonts/sfnt.ts';
import { writeWoff } from '../../src/output/html/sfnt.ts';
import { textLine } from '../../src/text/label.ts';
import { gameFrom } from '../support/games.ts';

const fonts = bundledFonts();
const fontBytes = (weight) => fonts.pick({ family: 'Oswald', weight }).bytes;

async function assetsOf(yaml, files = {}) {
  const components = 'components: { cards: { items: [{ name: A }] } }';
  const { game, problems } = await gameFrom({ 'game.yaml': `${yaml}\n${components}\n`, ...files });
  return { assets: loadAssets(game, problems), problems, at: game.span };
}

function picture(type) {
  const canvas = createCanvas(40, 20);
  canvas.getContext('2d').fillRect(3, 3, 9, 9);
  return canvas.toBuffer(type);
}

describe('fonts', () => {
  it('picks the nearest weight as CSS does', () => {
    const picked = (family, weight) => fonts.pick({ family, weight }).weight;
    expect([picked('Oswald', 900), picked('Courier Prime', 500), picked('Courier Prime', 600)]).toEqual([
      700, 400, 700,
    ]);
    expect(fonts.pick({ family: 'alegreya', italic: true })).toMatchObject({ family: 'Alegreya', italic: true });
  });

  it('has a file for every bundled family, found again by its id', () => {
    for (const family of fonts.families) {
      const face = fonts.pick({ family });
      expect(bundledFonts().byId(face.id).font.familyName).toContain(family);
    }
  });

  it('falls back for symbols, and marks what no font has', () => {
    const runs = fonts.runs('A♞\ufe0f猫', { family: 'Cinzel' });
    expect(runs.map(({ text, face }) => [text[0], face?.family])).toEqual([
      ['A', 'Cinzel'],
      ['♞', 'DejaVu Sans'],
      ['猫', undefined],
    ]);
  });

  it('reads each weight of an own family from its file', async () => {
    const files = { 'a.ttf': fontBytes(700), 'b.ttf': fontBytes(400) };
    const { assets, problems } = await assetsOf('fonts: { Headline: [a.ttf, b.ttf] }', files);
    expect(problems.list).toEqual([]);
    expect(assets.fonts.pick({ family: 'headline', weight: 800 }).bytes.equals(files['a.ttf'])).toBe(true);
  });

  it('shapes a WOFF just as the TTF inside it', async () => {
    const { assets, problems } = await assetsOf('fonts: { Web: a.woff }', {
      'a.woff': writeWoff(readSfnt(fontBytes(400))),
    });
    expect(problems.list).toEqual([]);
    expect(assets.fonts.pick({ family: 'Web' }).shape('AVOffice')).toEqual(
      fonts.pick({ family: 'Oswald' }).shape('AVOffice'),
    );
  });

  it('traces each glyph to its characters, through ligatures and marks', () => {
    const face = fonts.pick({ family: 'Alegreya' });
    const pieces = (text, ligatures) => face.shape(text, ligatures).map(({ characters }) => characters);
    expect([pieces('fit'), pieces('fit', false), pieces('q\u0301')]).toEqual([
      ['fi', 't'],
      ['f', 'i', 't'],
      ['q', '\u0301'],
    ]);
  });

  it.each([
    ['cut in half', fontBytes(400).subarray(0, 40_000), 'damaged'],
    ['cut to its first bytes', fontBytes(400).subarray(0, 6), 'damaged'],
    ['WOFF2', Buffer.from('wOF2....'), 'WOFF2'],
    ['a web page', Buffer.from('<html>'), 'not a font'],
  ])('reports a font that is %s at its line', async (_, bytes, words) => {
    const { assets, problems } = await assetsOf('fonts:\n  Headline: a.ttf', { 'a.ttf': bytes });
    expect(problems.list).toMatchObject([
      { code: 'font-unreadable', line: 2, message: expect.stringContaining(words) },
    ]);
    expect(assets.fonts.familyNamed('Headline')).toBe('Headline');
  });

  it('cuts a long label to its width', () => {
    const line = textLine(fonts, 'A very long label indeed', { size: 10, maxWidth: 50, x: 100, align: 'right' });
    expect(line.width).toBeLessThanOrEqual(50);
    expect(line.nodes[0]).toMatchObject({ text: expect.stringMatching(/^A very.*…$/), x: 100 - line.width });
  });
});

describe('icons', () => {
  it('owes a credit only once the bundled set is used', async () => {
    const { assets, problems, at } = await assetsOf('name: Plain');
    expect(assets.credits()).toEqual([]);
    expect(assets.icon('game-icons:two-coins', at, problems).nodes.length).toBeGreaterThan(0);
    expect(assets.credits()[0]).toContain('CC BY 3.0');
  });

  it('finds icons throughout the set, and nothing that is not one', () => {
    const { icons, width } = createRequire(import.meta.url)('@iconify-json/game-icons/icons.json');
    for (const name of bundledIconNames().filter((_, index, all) => index % 40 === 0 || index === all.length - 1)) {
      expect(bundledIconSvg(name)).toContain(`0 0 ${width} ${width}">${icons[name].body}</svg>`);
    }
    for (const name of ['body', 'icons', 'constructor', 'coins"', '']) expect(bundledIconSvg(name)).toBeUndefined();
  });

  it('reports a wrong name once, where it is declared', async () => {
    const { assets, problems, at } = await assetsOf('icons:\n  coin: game-icons:two-coin');
    expect(assets.icon('coin', at, problems)).toBeUndefined();
    expect(problems.list).toMatchObject([{ line: 2, hint: expect.stringContaining('game-icons:two-coins') }]);
  });
});

describe('pictures', () => {
  it.each(['image/png', 'image/jpeg'])('reads %s, and refuses it cut short anywhere', async (type) => {
    const whole = picture(type);
    const cuts = [0, 3, 20, whole.length >> 1, whole.length - 3].map((end) => [`cut${end}`, whole.subarray(0, end)]);
    const { assets, problems, at } = await assetsOf('name: Art', { whole, ...Object.fromEntries(cuts) });
    expect(assets.picture('whole', at, problems)).toMatchObject({ width: 30, height: 15 });
    for (const [name] of cuts) expect(assets.picture(name, at, problems)).toBeUndefined();
    expect(problems.list.map(({ code }) => code)).toEqual(cuts.map(() => 'image-unreadable'));
  });

  it.each([
    [30_000, 'limit-exceeded'],
    [100, 'image-unreadable'],
  ])('refuses a PNG whose header claims %i pixels a side', async (side, code) => {
    const bytes = picture('image/png');
    bytes.writeUInt32BE(side, 16);
    bytes.writeUInt32BE(side, 20);
    bytes.writeUInt32BE(crc32(bytes.subarray(12, 29)), 29);
    const { assets, problems, at } = await assetsOf('name: Art', { 'a.png': bytes });
    assets.picture('a.png', at, problems);
    expect(problems.list).toMatchObject([{ code }]);
  });

  it('turns a phone’s photo upright', async () => {
    const exif = Buffer.from('ffe1001e4578696600004d4d002a000000080001011200030000000100060000', 'hex');
    const jpeg = picture('image/jpeg');
    const photo = Buffer.concat([jpeg.subarray(0, 2), exif, jpeg.subarray(2)]);
    const { assets, problems, at } = await assetsOf('name: Art', { 'a.jpg': photo });
    const drawing = assets.picture('a.jpg', at, problems);
    expect(drawing).toMatchObject({ width: 15, height: 30 });
    expect(transformPoint(drawing.nodes[0].transform, [0, 0])).toEqual([15, 0]);
  });
});
