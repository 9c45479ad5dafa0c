import { createRequire } from 'node:module';
import { crc32 } from 'node:zlib';
import { createCanvas } from '@napi-rs/canvas';
import { describe, expect, it } from 'vitest';
import { bundledIconNames, bundledIconSvg } from '../../src/assets/icon-set.ts';
import { loadAssets } from '../../src/assets/load.ts';
import { transformPoint } from '../../src/drawing/geometry.ts';
import { gameFrom } from '../support/games.ts';

async function assetsOf(yaml, files = {}) {
  const components = 'components: { cards: { items: [{ name: A }] } }';
  const { game, problems } = await gameFrom({ 'game.yaml': `${yaml}\n${components}\n`, ...files });
  return { assets: await loadAssets(game, problems), problems, at: game.span };
}

function picture(type) {
  const canvas = createCanvas(40, 20);
  canvas.getContext('2d').fillRect(3, 3, 9, 9);
  return canvas.toBuffer(type);
}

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
