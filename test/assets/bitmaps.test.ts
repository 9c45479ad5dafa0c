import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { crc32, inflateSync } from 'node:zlib';
import sharp from 'sharp';
import { describe, expect, onTestFinished, test, vi } from 'vitest';
import { build } from '../../src/pipeline/build.ts';
import { check } from '../../src/pipeline/check.ts';
import { exportGame } from '../../src/pipeline/export/export.ts';
import { hashOf } from '../../src/source/hash.ts';
import { contentsOf, folderWith } from '../support/folder.ts';
import { pdfPixels, pictureOf, svgPixels } from '../support/painting.ts';
import { colorAt } from '../support/pdf.ts';
import { distance, flat, grainy, quarterOf, quarters } from '../support/pictures.ts';

/** A card for each file, which shows it in a window of 2 × 1 inches. */
function gameOf(pictures: Record<string, Uint8Array | string>, rules?: string) {
  const rows = Object.keys(pictures).map((name, index) => `Card ${index},${name}\n`);
  return folderWith({
    'game.yaml': `name: Art\ncomponents:\n  cards: { items: cards.csv, front: card.hbs }\n${rules ? 'rulebooks: { rules: rules.md }' : ''}`,
    'cards.csv': `name,art\n${rows.join('')}`,
    'card.hbs':
      '<div style="padding: 5mm"><img src="{{art}}" style="width: 2in; height: 1in; object-fit: cover"></div>',
    'rules.md': rules ?? '',
    ...pictures,
  });
}

async function built(game: string, options = {}) {
  const out = folderWith();
  const result = await build(game, { out, ...options });
  return { ...result, out, read: (name: string) => readFileSync(join(out, name)) };
}

function imagesIn(pdf: Buffer) {
  const text = pdf.toString('latin1');
  return [...text.matchAll(/\/Type \/XObject\n\/Subtype \/Image\n(.*?)\nstream\n/gs)].map((match) => {
    const number = (name: string) => Number(new RegExp(`/${name} (\\d+)`).exec(match[1])?.[1]);
    const start = match.index + match[0].length;
    const [isJpeg, hasAlpha] = [match[1].includes('DCTDecode'), match[1].includes('SMask')];
    return {
      width: number('Width'),
      height: number('Height'),
      isJpeg,
      hasAlpha,
      bytes: pdf.subarray(start, start + number('Length')),
    };
  });
}

async function cornersOf(bytes: Uint8Array) {
  const drawing = pictureOf(bytes);
  return [await pdfPixels(drawing), await svgPixels(drawing)].map((picture) =>
    [0.25, 0.75].flatMap((y) => [0.25, 0.75].map((x) => colorAt(picture, x * picture.width, y * picture.height))),
  );
}

describe('what a picture looks like', () => {
  const TURNED = ['rgby', 'gryb', 'ybgr', 'byrg', 'rbgy', 'bryg', 'ygbr', 'gyrb'];

  test.each(['jpeg', 'png', 'webp', 'tiff', 'avif'] as const)(
    '%s stands upright by any orientation tag',
    async (format) => {
      for (const [index, expected] of TURNED.entries()) {
        const bytes = await quarters(64, 32)
          .withMetadata({ orientation: index + 1 })
          .toFormat(format)
          .toBuffer();
        expect(pictureOf(bytes).width).toBe(index < 4 ? 48 : 24);
        for (const corners of await cornersOf(bytes)) expect(corners.map(quarterOf).join('')).toBe(expected);
      }
    },
  );

  test('a GIF prints', async () => {
    for (const corners of await cornersOf(await quarters(32, 32).gif().toBuffer()))
      expect(corners.map(quarterOf).join('')).toBe('rgby');
  });

  test.each([
    ['p3', 'jpeg', 'srgb'],
    ['p3', 'png', 'srgb'],
    ['p3', 'webp', 'srgb'],
    ['p3', 'tiff', 'srgb'],
    ['cmyk', 'jpeg', 'cmyk'],
    ['cmyk', 'tiff', 'cmyk'],
  ] as const)('a %s profile in a %s is obeyed', async (profile, format, space) => {
    const bytes = await flat('#35a13c', 16).toColourspace(space).withIccProfile(profile).toFormat(format).toBuffer();
    for (const [color] of await cornersOf(bytes))
      expect(distance(color, '#35a13c')).toBeLessThan(profile === 'p3' ? 5 : 20);
  });

  test('16 bits give the colours that 8 do, with a profile or without', async () => {
    const plain = await flat('#35a13c', 16).toColourspace('rgb16').png().toBuffer();
    const wide = await flat('#35a13c', 16).withIccProfile('p3').png().toBuffer();
    const deep = await sharp(wide, { ignoreIcc: true }).toColourspace('rgb16').png().toBuffer();
    const start = wide.indexOf('iCCP') - 4;
    const profile = wide.subarray(start, start + 12 + wide.readUInt32BE(start));
    for (const bytes of [plain, Buffer.concat([deep.subarray(0, 33), profile, deep.subarray(33)])])
      for (const [color] of await cornersOf(bytes)) expect(distance(color, '#35a13c')).toBeLessThan(3);
  });

  test('manifests know a picture by its bytes and upright size, unless it is a PNG that is turned', async () => {
    const [jpeg, png] = await Promise.all(
      (['jpeg', 'png'] as const).map((format) =>
        quarters(64, 32).withMetadata({ orientation: 6 }).toFormat(format).toBuffer(),
      ),
    );
    expect(pictureOf(jpeg)).toMatchObject({ key: hashOf(jpeg), width: 24, height: 48 });
    expect(pictureOf(png).key).not.toBe(hashOf(png));
  });
});

describe('what an output keeps', () => {
  test('no metadata, from a file of any format or from inside an SVG', async () => {
    const tagged = (format) =>
      grainy(320, 160)
        .withExif({ IFD0: { Artist: 'SECRET artist' }, IFD3: { GPSMapDatum: 'SECRET place' } })
        .withXmp('<x:xmpmeta xmlns:x="adobe:ns:meta/">SECRET note</x:xmpmeta>')
        .toFormat(format)
        .toBuffer();
    const [jpeg, png, webp] = await Promise.all(['jpeg', 'png', 'webp'].map(tagged));
    expect(jpeg.includes('SECRET')).toBe(true);
    const svg = `<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 2 1"><image width="2" height="1" href="data:image/webp;base64,${webp.toString('base64')}"/></svg>`;
    const game = gameOf({ 'a.jpg': jpeg, 'b.png': png, 'c.svg': svg }, '# Cards\n\n::cards[cards]\n');
    const { files } = await built(game);
    for (const format of ['png', 'pages', 'tts', 'pcio', 'screentop', 'cut'] as const)
      files.push(...(await exportGame(format, game, { out: folderWith() })).files);
    const outputs = files.map((file) => readFileSync(file, 'latin1'));
    const embedded = outputs.flatMap((text) =>
      [...text.matchAll(/data:image\/\w+;base64,([^"]+)/g)].map(([, data]) => atob(data)),
    );
    expect(embedded).toHaveLength(3);
    // A tagged PDF has XMP of its own, which is RDF.
    const metadata = /SECRET|Exif\0|eXIf|<x:xmpmeta[^>]*>(?!<rdf:RDF)/;
    for (const text of [...outputs, ...embedded]) expect(metadata.exec(text)?.[0]).toBeUndefined();
  });

  test('of a large photo inside an SVG, no more than of any other', async () => {
    const photo = await grainy(1500, 1000).png({ compressionLevel: 0 }).toBuffer();
    const svg = `<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 3 2"><image width="3" height="2" href="data:image/png;base64,${photo.toString('base64')}"/></svg>`;
    expect(svg.length).toBeGreaterThan(5_000_000);
    expect(imagesIn((await built(gameOf({ 'a.svg': svg }))).read('sheets.pdf'))).toMatchObject([{ width: 1200 }]);
  });

  test('only what shows, at up to 600 dpi or what is asked for', async () => {
    const game = gameOf({ 'a.jpg': await grainy(1600, 1600).jpeg().toBuffer() }, '# Cards\n\n::cards[cards]\n');
    for (const [dpi, width] of [
      [undefined, 1200],
      [150, 300],
      ['full', 1600],
    ] as const) {
      const { read } = await built(game, { dpi });
      const [image, ...others] = imagesIn(read('sheets.pdf'));
      expect([image.width, others]).toEqual([width, []]);
      expect(image.height - width / 2).toBeOneOf([4, 5]);
      expect(imagesIn(read('rules.pdf'))[0].width).toBeLessThanOrEqual(dpi === 'full' ? 1600 : 600);
    }
    expect((await built(game, { dpi: 'lots' })).diagnostics).toMatchObject([{ code: 'option-invalid' }]);
  });

  test('line art and transparency without loss, and a painting as a JPEG', async () => {
    const [lines, clear, painting] = await Promise.all(
      [quarters(400, 200), grainy(400, 200, 4), grainy(400, 200)].map((image) => image.png().toBuffer()),
    );
    const images = imagesIn(
      (await built(gameOf({ 'a.png': lines, 'b.png': clear, 'c.png': painting }))).read('sheets.pdf'),
    );
    expect(images).toMatchObject([{ isJpeg: false }, { isJpeg: false, hasAlpha: true }, { isJpeg: true }]);
    for (const [index, source] of [lines, clear].entries()) {
      const samples = inflateSync(images[index].bytes);
      for (let at = 0; at < samples.length; at += 1) if (at % 1200 >= 3) samples[at] += samples[at - 3];
      expect(samples.equals(await sharp(source).removeAlpha().raw().toBuffer())).toBe(true);
    }
  });

  test('the same bytes with the cache cold, warm, damaged or off', async () => {
    const pictures = {
      'a.jpg': await grainy(1400, 900).jpeg().toBuffer(),
      'b.png': await grainy(400, 300, 4).png().toBuffer(),
    };
    const [game, cache] = [gameOf(pictures, '# Cards\n\n::cards[cards]\n'), folderWith()];
    vi.stubEnv('CUTSHEET_CACHE_DIR', cache);
    onTestFinished(() => void vi.unstubAllEnvs());
    const kit = async (options = {}) => {
      const { ok, out } = await built(game, options);
      expect(ok).toBe(true);
      return hashOf(JSON.stringify(contentsOf(out, 'base64')));
    };
    const kits = [await kit(), await kit(), await kit({ cache: false })];
    for (const name of readdirSync(join(cache, 'pictures')))
      writeFileSync(join(cache, 'pictures', name), 'damaged entry');
    expect(new Set([...kits, await kit()]).size).toBe(1);
  });

  test('a book warns of a blurred picture at its line, and not again of one on a face', async () => {
    const game = gameOf(
      { 'small.png': await quarters(100, 50).png().toBuffer() },
      '# Map\n\n![](map.png)\n\n::cards[cards]\n',
    );
    writeFileSync(join(game, 'map.png'), await quarters(200, 100).png().toBuffer());
    expect((await check(game, {})).diagnostics).toMatchObject([
      { code: 'image-low-resolution', file: 'cards.csv', line: 2 },
      { code: 'image-low-resolution', file: 'rules.md', line: 3 },
    ]);
  });
});

describe('bad pictures', () => {
  test('each that is cut short or garbled is an error at its row, in check, build and export alike', async () => {
    const pictures = {};
    for (const format of ['jpeg', 'png', 'webp', 'gif', 'tiff', 'avif'] as const) {
      const whole = await grainy(320, 320).toFormat(format, { effort: 1 }).toBuffer();
      for (const share of [0.002, 0.5, 0.95]) pictures[`${share}.${format}`] = whole.subarray(0, whole.length * share);
      if (format === 'png' || format === 'jpeg')
        pictures[`garbled.${format}`] = Buffer.from(whole).fill('\xff\xd3', 3000, 4000, 'latin1');
    }
    const game = gameOf({ ...pictures, 'empty.png': '' });
    const rows = [...Object.keys(pictures), 'empty.png'].map((_, index) => `image-unreadable cards.csv:${index + 2}`);
    for (const result of [
      await check(game, {}),
      await built(game),
      await exportGame('png', game, { out: folderWith() }),
    ])
      expect(
        result.diagnostics.flatMap(({ code, file, line, repeats = [] }) =>
          [{ file, line }, ...repeats].map((at) => `${code} ${at.file}:${at.line}`),
        ),
      ).toEqual(rows);
  });

  test('damage that only decoding finds stops a build, even outside the crop', async () => {
    const whole = await grainy(400, 1200).jpeg().toBuffer();
    const game = gameOf({ 'a.jpg': whole.subarray(0, whole.length * 0.9) });
    const results = [await built(game), await exportGame('tts', game, { out: folderWith() })];
    for (const result of results)
      expect(result).toMatchObject({ files: [], diagnostics: [{ code: 'image-unreadable', line: 2 }] });
  });

  test('a few stray bytes, as some cameras write, are no damage', async () => {
    const whole = await grainy(400, 200).jpeg().toBuffer();
    const at = whole.indexOf('ffc0', 0, 'hex');
    const game = gameOf({ 'a.jpg': Buffer.concat([whole.subarray(0, at), Buffer.of(0, 0, 0), whole.subarray(at)]) });
    expect((await built(game)).diagnostics).toEqual([]);
  });

  test('one that is enormous is refused by its header', async () => {
    const bytes = await flat('red', 8).png().toBuffer();
    bytes.writeUInt32BE(30_000, 16);
    bytes.writeUInt32BE(30_000, 20);
    bytes.writeUInt32BE(crc32(bytes.subarray(12, 29)), 29);
    expect((await check(gameOf({ 'a.png': bytes }), {})).diagnostics).toMatchObject([
      { code: 'limit-exceeded', line: 2 },
    ]);
  });

  test('an SVG’s size is that of its drawing, and what it embeds is known by its bytes', async () => {
    const png = await sharp({ create: { width: 900, height: 900, channels: 3, background: 'red' } })
      .png()
      .toBuffer();
    const svg = (body: string) => `<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 9 9">${body}</svg>`;
    const image = (type: string) =>
      `<image width="9" height="9" href='data:${type};base64,${png.toString('base64')}'/>`;
    const game = gameOf({
      'a.svg': svg(`<i:aipgf id="a">${`\n<![CDATA[${'A'.repeat(2_600_000)}]]>`.repeat(2)}</i:aipgf>`),
      'b.svg': svg(image('application/octet-stream') + image('image/x-png')),
      'c.svg': svg('<meshgradient id="m"/><rect width="9" height="9" fill="url(#m)"/>'),
    });
    expect((await check(game, {})).diagnostics).toMatchObject([
      { severity: 'warning', message: expect.stringContaining('mesh gradient') },
    ]);
  });

  test('a picture that Git has not fetched is known for that', async () => {
    const { diagnostics } = await check(gameOf({ 'a.png': 'version https://git-lfs.github.com/spec/v1\n' }), {});
    expect(diagnostics).toMatchObject([{ code: 'image-unreadable', hint: expect.stringContaining('git lfs pull') }]);
  });

  test('HEIC and PSD are known under any name, and the hint says how to export', async () => {
    const [heic, psd] = ['\0\0\0\x18ftypheic\0\0\0\0mif1heic', '8BPS\0\x01'];
    const { diagnostics } = await check(gameOf({ 'a.HEIC': heic, 'b.jpg': heic, 'c.psd': psd, 'd.png': '<svg/>' }), {});
    expect(diagnostics.map(({ message, hint }) => `${message}: ${hint}`)).toEqual(
      [/HEIC.*export it as JPEG/, /HEIC.*export it as JPEG/, /PSD.*Export As/, /is not a PNG/].map((text) =>
        expect.stringMatching(text),
      ),
    );
  });
});
