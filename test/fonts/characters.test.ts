import { describe, expect, it } from 'vitest';
import { Problems } from '../../src/diagnostics/problems.ts';
import { drawingOf } from '../../src/drawing/key.ts';
import { lowInk } from '../../src/drawing/low-ink.ts';
import { reportUnprintable } from '../../src/fonts/coverage.ts';
import { bundledFonts } from '../../src/fonts/families.ts';
import { textLine } from '../../src/text/label.ts';
import { bookFrom } from '../rulebook/support.ts';
import { colorAt } from '../support/pdf.ts';
import { assetsWith, bundled, colouredIn, difference, edited, FILES, inkIn, nodesOf, picturesOf } from './support.ts';

const fonts = bundledFonts();
const EMOJI = 'Twemoji Mozilla';
const familiesOf = (text, style = {}, within = fonts) =>
  within.runs(text, { family: 'Cinzel', ...style }).map(({ face }) => face?.family);

describe('a style', () => {
  it('gets the nearest weight, as in CSS', () => {
    const picked = (family, weight) => fonts.pick({ family, weight }).weight;
    expect([picked('Oswald', 900), picked('Courier Prime', 500), picked('Courier Prime', 600)]).toEqual([
      700, 400, 700,
    ]);
    expect(fonts.pick({ family: 'alegreya', italic: true })).toMatchObject({ family: 'Alegreya', italic: true });
  });

  it('of every bundled family is found again by its id', () => {
    for (const family of fonts.families) expect(bundledFonts().byId(fonts.pick({ family }).id).family).toBe(family);
  });

  it('that a family lacks is imitated, in low ink too', async () => {
    const assets = await assetsWith({ Own: { 'a.ttf': bundled('Alegreya') } });
    const pictureOf = async (style, save = (drawing) => drawing) => {
      const { nodes } = save(drawingOf(300, 45, nodesOf(assets, 'Hold the line', { family: 'Own', ...style })));
      const { pdf, svg, text } = await picturesOf(assets, nodes);
      expect([text, difference(svg, pdf) < 0.02]).toEqual(['Hold the line', true]);
      return pdf;
    };
    const plain = await pictureOf({});
    expect(inkIn(await pictureOf({ weight: 700 }))).toBeGreaterThan(1.3 * inkIn(plain));
    expect(inkIn(await pictureOf({ weight: 700 }, lowInk))).toBeGreaterThan(1.3 * inkIn(plain));
    expect(difference(plain, await pictureOf({ italic: true }))).toBeGreaterThan(0.5);
  });

  it('that a family’s only file already has is not imitated on top', async () => {
    const assets = await assetsWith({ Own: { 'a.ttf': bundled('Alegreya', 700, true) } });
    const nodes = nodesOf(assets, 'Hold', { family: 'Own', weight: 700, italic: true });
    expect(nodes).toMatchObject([{ kind: 'text', stroke: undefined }]);
    expect(nodesOf(assets, 'Hold', { family: 'Own' })).toEqual(nodes);
  });
});

describe('a character', () => {
  it('falls back for symbols, and is marked where no font has it', () => {
    expect(familiesOf('A♞\ufe0f猫')).toEqual(['Cinzel', 'DejaVu Sans', undefined]);
  });

  it.each([400, 700])('that no italic has comes from the upright of weight %i', (weight) => {
    expect(fonts.runs('مرحبا', { family: 'Alegreya', italic: true, weight })).toMatchObject([
      { face: { family: 'DejaVu Sans', weight, italic: false } },
    ]);
  });

  it('that only another weight has comes from that', async () => {
    const own = await assetsWith({ Own: { 'a.ttf': FILES.thai, 'b.ttf': bundled('Oswald', 700) } });
    expect(own.fonts.runs('ก', { family: 'Own', weight: 700 })).toMatchObject([{ face: { weight: 400 } }]);
  });

  it('is traced through ligatures and marks', () => {
    const clusters = (text, features) =>
      fonts
        .pick({ family: 'Alegreya' })
        .shape(text, { features })
        .map(({ cluster }) => cluster);
    expect([clusters('fit'), clusters('fit', '-liga'), clusters('q\u0301')]).toEqual([
      [0, 2],
      [0, 1, 2],
      [0, 1],
    ]);
  });

  it('is shaped as usual under a language or a feature that cannot exist', () => {
    const face = fonts.pick({ family: 'Alegreya' });
    expect(face.shape('fit', { language: '日本語', features: 'lïga' })).toEqual(face.shape('fit'));
  });

  it('past a label’s width is cut', () => {
    const line = textLine(fonts, 'A very long label indeed', { size: 10, maxWidth: 50, x: 100, align: 'right' });
    expect(line.width).toBeLessThanOrEqual(50);
    expect(line.nodes[0].text).toMatch(/^A very.*…$/);
    expect(line.nodes[0].x).toBeCloseTo(100 - line.width);
  });
});

describe('an emoji', () => {
  it.each(['💡', '⚡', '❤️', '🗡', '👨‍👩‍👧', '🏳️‍🌈', '🧙🏿‍♀️', '🇫🇷', '1️⃣', '#️⃣', '👍🏽', '🏴󠁧󠁢󠁳󠁣󠁴󠁿'])(
    '%s is one glyph',
    (emoji) => {
      const runs = fonts.runs(`a${emoji}${emoji}b`, { family: 'DejaVu Sans', weight: 700 });
      expect(runs[1]).toMatchObject({ text: emoji + emoji, face: { family: EMOJI } });
      expect(runs[1].face.shape(runs[1].text)).toHaveLength(2);
    },
  );

  it.each(['♠', '♥', '★', '→', '✓', '©', '1', '⚡\ufe0e'])('is not made of %s', (sign) => {
    expect(familiesOf(sign)).not.toContain(EMOJI);
  });

  it('comes from the game’s own chosen family, if that has it', async () => {
    const own = await assetsWith({ Own: { 'a.ttf': bundled('DejaVu Sans') } });
    expect(familiesOf('⚡💡', { family: 'Own' }, own.fonts)).toEqual(['Own', EMOJI]);
    expect(familiesOf('⚡', {}, own.fonts)).toEqual([EMOJI]);
  });

  it.each([
    ['the bundled font', {}, 'Source Sans 3'],
    ['a colour font of the game’s own', { Own: { 'a.woff2': FILES.colour } }, 'Own'],
  ])('of %s prints in colour, and can be copied', async (_, families, family) => {
    const assets = await assetsWith(families);
    const { pdf, svg, text } = await picturesOf(assets, nodesOf(assets, '🚀🚂🏰', { family, weight: 700 }));
    expect(text).toBe('🚀🚂🏰');
    expect(colouredIn(pdf)).toBeGreaterThan(2_000);
    expect(difference(svg, pdf)).toBeLessThan(0.02);
    expect(assets.credits()).toHaveLength(family === 'Own' ? 0 : 1);
  });

  it('casts a plain shadow', async () => {
    const assets = await assetsWith({});
    const { pdf, text } = await picturesOf(
      assets,
      nodesOf(assets, '🍎', {}, { inks: [{ fill: '#000000', isEcho: true }] }),
    );
    expect([text, colouredIn(pdf), inkIn(pdf) > 1_500]).toEqual(['', 0, true]);
  });

  it('among hollow letters still shows', async () => {
    const assets = await assetsWith({});
    const inks = [{ fill: '#00000000', stroke: { paint: '#000000', width: 1 } }];
    expect(colouredIn((await picturesOf(assets, nodesOf(assets, '🍎', {}, { inks }))).pdf)).toBeGreaterThan(1_000);
  });

  it('in low ink keeps its colours among words, even on a dark card', async () => {
    const assets = await assetsWith({});
    const flag = nodesOf(assets, '🇫🇷', { size: 12 });
    const card = drawingOf(300, 45, [{ kind: 'path', d: 'M0 0L300 0L300 45L0 45Z', fill: '#102030' }, ...flag]);
    const [alone, low] = [await picturesOf(assets, flag), await picturesOf(assets, lowInk(card).nodes)];
    expect(colorAt(low.svg, 48, 76)).toBe(colorAt(alone.svg, 48, 76));
    expect(colorAt(low.svg, 48, 76)).toBe('#eeeeee');
  });

  it('in low ink becomes an outline where it is large', async () => {
    const assets = await assetsWith({});
    async function inkLeft(size) {
      const drawing = drawingOf(300, 300, nodesOf(assets, '🍎', { size }));
      const [full, low] = [await picturesOf(assets, drawing.nodes), await picturesOf(assets, lowInk(drawing).nodes)];
      return inkIn(low.svg) / inkIn(full.svg);
    }
    expect(await inkLeft(10)).toBeGreaterThan(0.8);
    expect(await inkLeft(60)).toBeLessThan(0.3);
  });

  it('is credited in a book that has one, and in no other', async () => {
    const credits = async (text) => (await (await bookFrom(`${text}\n\n::credits`)).html()).includes('CC BY 4.0');
    expect([await credits('Gain 💡.'), await credits('Gain ♥.')]).toEqual([true, false]);
  });
});

describe('what cannot print', () => {
  function reportOn(text, within = fonts, family = 'Cinzel') {
    const problems = new Problems();
    const place = { span: { file: 'cards.csv', line: 4, column: 1 }, where: '`name`' };
    expect(reportUnprintable(text, { family }, within, place, problems)).toBe(problems.hasErrors);
    return problems.list;
  }

  it.each(['Plain\twords\n', 'e\u0301\u00a0\u200b\u00ad\u2009', '♞ 👨‍👩‍👧 1️⃣ 🇫🇷', '\u2800'])('is not %j', (text) => {
    expect(reportOn(text)).toEqual([]);
  });

  it.each([
    ['カード', 'Noto Sans JP,'],
    ['卡片', 'Noto Sans SC'],
    ['카드', 'Noto Sans KR'],
    ['การ์ด', 'Noto Sans Thai'],
    ['कार्ड', 'Noto Sans Devanagari'],
    ['\ue123', 'list a font'],
  ])('includes %s, with a font to get', (text, words) => {
    expect(reportOn(text)).toMatchObject([{ code: 'glyph-missing', line: 4, hint: expect.stringContaining(words) }]);
  });

  it('includes what a trial font draws blank', async () => {
    const face = fonts.pick({ family: 'Courier Prime' });
    const trial = edited(face.bytes, (tables) => {
      const [loca, isLong] = [tables.get('loca'), tables.get('head').readInt16BE(50)];
      for (const id of [...'7ß'].map((character) => face.glyphFor(character.charCodeAt(0)))) {
        const at = isLong ? loca.readUInt32BE(4 * id) : 2 * loca.readUInt16BE(2 * id);
        tables.get('glyf').fill(0, at, at + 12);
      }
    });
    const own = await assetsWith({ Trial: { 'a.ttf': trial } });
    expect(reportOn('Take 6', own.fonts, 'Trial')).toEqual([]);
    for (const text of ['Straße 7', 'Straße 7 ♞']) {
      expect(reportOn(text, own.fonts, 'Trial')).toMatchObject([
        { code: 'glyph-blank', line: 4, message: expect.stringMatching(/`Trial`.*`ß`.*`7`.* in `name`/) },
      ]);
    }
  });
});
