import fc from 'fast-check';
import { create } from 'fontkit';
import { describe, expect, it } from 'vitest';
import { loadAssets } from '../../src/assets/load.ts';
import { bundledSlots } from '../../src/fonts/bundled-fonts.ts';
import { unpacked } from '../../src/fonts/containers.ts';
import { bundledFonts, fontsWith } from '../../src/fonts/families.ts';
import { withCharacters } from '../../src/fonts/subset.ts';
import { hashOf } from '../../src/source/hash.ts';
import { examplesIn } from '../support/docs.ts';
import { gameFrom } from '../support/games.ts';
import {
  assetsWith,
  bundled,
  cffFont,
  collectionOf,
  difference,
  edited,
  FILES,
  inkIn,
  nodesOf,
  pdfWith,
  picturesOf,
  woffOf,
  words16,
} from './support.ts';

const [regular, bold] = [bundled('Oswald'), bundled('Oswald', 700)];
const small = withCharacters(bundledFonts().pick({ family: 'Oswald' }), 'AVOffice ');
const claiming400 = (bytes) => edited(bytes, (tables) => tables.get('OS/2').writeUInt16BE(400, 4));

/** Prints a text through both writers, which must agree, and gives its ink. */
async function printed(assets, style, text = 'Office 42') {
  const pictures = await picturesOf(assets, nodesOf(assets, text, style));
  expect(pictures.text).toBe(text);
  expect(difference(pictures.svg, pictures.pdf)).toBeLessThan(0.02);
  expect(assets.problems.hasErrors).toBe(false);
  return inkIn(pictures.pdf);
}

describe('a font file', () => {
  it('says which weight it is', async () => {
    const { fonts, problems } = await assetsWith({ Headline: { 'a.TTF': bold, 'b.Ttf': regular } });
    expect(problems.list).toEqual([]);
    expect(fonts.pick({ family: 'headline', weight: 800 }).bytes.equals(bold)).toBe(true);
  });

  it.each([
    ['a WOFF', woffOf(regular)],
    ['a collection', collectionOf(regular, bold)],
    ['a font with no names or style', edited(regular, (all) => ['name', 'post', 'OS/2'].map((tag) => all.delete(tag)))],
  ])('that is %s prints as the plain TTF does', async (_, bytes) => {
    const assets = await assetsWith({ Own: { 'own.bin': bytes } });
    expect(assets.problems.list).toEqual([]);
    expect(await printed(assets, { family: 'Own' })).toBeCloseTo(await printed(assets, { family: 'Oswald' }), -1);
  });

  it.each(['CFF ', 'CFF2'])('with outlines in its %s table prints', async (tag) => {
    const assets = await assetsWith({ Own: { 'own.otf': cffFont(tag) } });
    // Two of half an em square and one of a quarter, at 60 pixels to the em.
    expect((await printed(assets, { family: 'Own' }, 'BAA')) / (2 * 900 + 225)).toBeCloseTo(1, 1);
  });

  it.each([
    [
      'Windows',
      words16(0, 1, 3, 0, 0, 12, 4, 32, 0, 4, 4, 1, 0, 0xf041, 0xffff, 0, 0xf041, 0xffff, 1 - 0xf041, 1, 0, 0),
    ],
    ['the Macintosh', words16(0, 1, 1, 0, 0, 12, 6, 12, 0, 0x41, 1, 1)],
  ])('of dingbats for %s prints its pictures for letters', async (_, cmap) => {
    const assets = await assetsWith({ Own: { 'own.otf': edited(cffFont('CFF '), (all) => all.set('cmap', cmap)) } });
    expect((await printed(assets, { family: 'Own' }, 'A')) / 900).toBeCloseTo(1, 1);
  });

  it('changes the key of the fonts whenever it changes', async () => {
    const keys = [];
    for (const bytes of [regular, regular, small, collectionOf(regular, bold), collectionOf(small, bold)]) {
      keys.push((await assetsWith({ Own: { 'a.ttf': bytes } })).fonts.key);
    }
    expect(keys.map((key) => keys.indexOf(key))).toEqual([0, 0, 2, 3, 4]);
  });
});

it('docs/fonts.md has a game whose fonts load', async () => {
  const [{ text }] = examplesIn('docs/fonts.md');
  const [title, body, italic] = text.match(/fonts\/\S+/g);
  const files = {
    [title]: cffFont('CFF '),
    [body]: await unpacked(FILES.variable),
    [italic]: bundled('Alegreya', 400, true),
  };
  const { game, problems } = await gameFrom({ 'game.yaml': text, ...files });
  const { fonts } = await loadAssets(game, problems);
  expect(problems.list).toEqual([]);
  expect(fonts.pick({ family: 'Body', italic: true }).bytes.equals(files[italic])).toBe(true);
});

describe('a variable font', async () => {
  const assets = await assetsWith({ Own: { 'latin.woff2': FILES.variable, 'more.woff2': FILES.variableExtended } });
  const { fonts } = assets;

  it('prints at every weight, with none imitated', async () => {
    const inks = [];
    for (const weight of [300, 450, 700, 1000]) {
      expect(nodesOf(assets, 'A', { family: 'Own', weight })[0].stroke).toBeUndefined();
      inks.push(await printed(assets, { family: 'Own', weight }));
    }
    for (const [index, ink] of inks.slice(1).entries()) expect(ink).toBeGreaterThan(inks[index] * 1.1);
    expect(fonts.pick({ family: 'Own', weight: 100 }).weight).toBe(300);
  });

  it('slants along its own axis', async () => {
    expect(fonts.pick({ family: 'Own', italic: true })).toMatchObject({ italic: true, variations: { slnt: -14 } });
    await printed(assets, { family: 'Own', italic: true, weight: 700 });
  });

  it('is found again by its id at any weight', async () => {
    const again = (await assetsWith({ Own: { 'latin.woff2': FILES.variable } })).fonts;
    for (const style of [{ weight: 300 }, { weight: 555 }, { weight: 300, italic: true }]) {
      const { id, variations } = fonts.pick({ family: 'Own', ...style });
      expect(again.byId(id).variations).toEqual(variations);
    }
  });

  it('takes a character from another part of itself before any other font', () => {
    expect(assets.problems.list).toEqual([]);
    expect(fonts.runs('Łza', { family: 'Own' }).map(({ face }) => face.family)).toEqual(['Own', 'Own']);
  });
});

describe('a collection', () => {
  const file = { 'all.ttc': collectionOf(bundled('Cinzel'), regular, bold) };

  it('gives the family that has the game’s name for it', async () => {
    const { fonts, problems } = await assetsWith({ oswald: file });
    expect(problems.list).toEqual([]);
    expect(fonts.pick({ family: 'oswald', weight: 700 }).shape('AV')).toEqual(
      bundledFonts().pick({ family: 'Oswald', weight: 700 }).shape('AV'),
    );
  });

  it('otherwise gives its first, and names the rest', async () => {
    const { fonts, problems } = await assetsWith({ Own: file });
    expect(problems.list).toMatchObject([{ severity: 'note', line: 2, hint: expect.stringContaining('`Oswald`') }]);
    expect(fonts.pick({ family: 'Own', weight: 700 }).weight).toBe(400);
  });
});

describe('a family whose files all claim to be regular', () => {
  const nameless = (bytes) => edited(claiming400(bytes), (tables) => tables.delete('name'));
  const light = bundled('Oswald', 300);

  it.each([
    ['inside them', { 'a.ttf': claiming400(bold), 'b.ttf': regular, 'c.ttf': claiming400(light) }],
    [
      'on them',
      { 'BlackhawkBold.ttf': nameless(bold), 'Blackhawk.ttf': regular, 'Blackhawk_light.ttf': nameless(light) },
    ],
  ])('goes by the names %s', async (_, files) => {
    const { fonts, problems } = await assetsWith({ Own: files });
    expect(problems.list).toEqual([]);
    for (const weight of [300, 400, 700]) {
      const [own, real] = ['Own', 'Oswald'].map((family) => fonts.pick({ family, weight }));
      expect([own.weight, own.shape('M')]).toEqual([weight, real.shape('M')]);
    }
  });

  it('is refused where nothing tells them apart', async () => {
    const { problems } = await assetsWith({ Own: { 'a.ttf': regular, 'b.ttf': nameless(bold) } });
    expect(problems.list).toMatchObject([{ code: 'font-style-repeated', line: 2 }]);
  });
});

describe('a bad font', () => {
  const hugeWoff = woffOf(small);
  hugeWoff.writeUInt32BE(2e9, 56);
  const hugeWoff2 = Buffer.concat([FILES.variable.subarray(0, 48), Buffer.from('0087ffffff7f', 'hex'), FILES.variable]);
  const without = (tag) => edited(regular, (tables) => tables.delete(tag));

  it.each([
    ['cut in half', regular.subarray(0, 40_000), 'damaged'],
    ['cut to its first bytes', regular.subarray(0, 6), 'damaged'],
    ['a WOFF cut short', woffOf(regular).subarray(0, 20_000), 'damaged'],
    ['a WOFF2 cut short', FILES.variable.subarray(0, 20_000), 'damaged'],
    ['a collection of millions', Buffer.from('ttcf\0\x01\0\0\x01\0\0\0'), 'damaged'],
    ['a WOFF that unpacks to gigabytes', hugeWoff, 'limit'],
    ['a WOFF2 that unpacks to gigabytes', hugeWoff2, 'limit'],
    ...['cmap', 'head', 'hmtx', 'loca', 'maxp'].map((tag) => [`without ${tag}`, without(tag), 'damaged']),
    ['without outlines', without('glyf'), 'no outlines'],
    ['a web page', Buffer.from('<html>'), 'not a font'],
    ['a zip file', Buffer.from('PK\x03\x04'), 'zip'],
  ])('that is %s is reported at its line', async (_, bytes, words) => {
    const { fonts, problems } = await assetsWith({ Headline: { 'a.ttf': bytes } });
    expect(problems.list).toMatchObject([{ severity: 'error', line: 2, message: expect.stringContaining(words) }]);
    expect(fonts.familyNamed('Headline')).toBe('Headline');
  });

  it('with bytes changed at random is refused, or prints', async () => {
    const changes = fc.array(fc.tuple(fc.nat(), fc.nat(255)), { minLength: 1, maxLength: 12 });
    const property = fc.asyncProperty(fc.constantFrom(small, cffFont('CFF ')), changes, async (whole, pairs) => {
      const bytes = Buffer.from(whole);
      for (const [at, value] of pairs) bytes[at % bytes.length] = value;
      const assets = await assetsWith({ Own: { 'a.ttf': bytes } });
      const pdf = await pdfWith(assets, nodesOf(assets, 'AB Office', { family: 'Own' }));
      expect(pdf.length).toBeGreaterThan(0);
      for (const { code } of assets.problems.list) expect(code).toMatch(/^font-/);
    });
    await fc.assert(property, { numRuns: 30 });
  });
});

describe('what manifests hash', () => {
  it('is what fontkit reads from the font', () => {
    for (const slot of bundledSlots().filter(({ weight }) => weight === 400)) {
      const { bytes, hashedMetrics } = slot.load();
      const font = create(bytes);
      expect(hashedMetrics).toEqual({
        ascent: font.ascent / font.unitsPerEm,
        descent: -font.descent / font.unitsPerEm,
        space: font.glyphForCodePoint(32).advanceWidth / font.unitsPerEm,
      });
    }
  });

  it('names a variable font at its default weight by its bytes alone', async () => {
    const bytes = await unpacked(FILES.variable);
    const { fonts } = await assetsWith({ Own: { 'a.ttf': bytes } });
    expect(fonts.pick({ family: 'Own', weight: 300 }).id).toBe(`Own/300/${hashOf(bytes).slice(0, 12)}`);
  });

  it('has the nearest style of every family before any other fallback', () => {
    const own = bundledSlots().filter(({ family }) => family === 'Alegreya');
    const faces = [...fontsWith(own).withFallbacks({ family: 'Cinzel', italic: true })];
    expect(faces.slice(0, 4).map(({ id }) => id.replace(/\w+$/, ''))).toEqual([
      'Cinzel/400/',
      'Source Sans 3/400i/',
      'DejaVu Sans/400i/',
      'Alegreya/400i/',
    ]);
  });
});
