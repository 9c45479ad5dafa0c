import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { BREAK } from '../../src/text/breaks.ts';
import { hyphenatorFor } from '../../src/text/hyphenation.ts';
import { breakLines, narrowestOf, widestOf } from '../../src/text/lines.ts';
import { prepare } from '../../src/text/paragraph.ts';
import { drawLetters, placeLine } from '../../src/text/place.ts';
import { setRuby } from '../../src/text/ruby.ts';
import { fonts, linesOf, SAMPLES, set, thing, words } from './support.ts';

const letteringsOf = (lines) => lines.flatMap((line) => line.fragments.flatMap((part) => part.lettering ?? []));
const glyphsOf = (items) => letteringsOf(set(items, 1000)).flatMap(({ glyphs }) => glyphs.ids);
const sum = (numbers: number[]) => numbers.reduce((a, b) => a + b, 0);

const piece = fc.oneof(
  fc.constantFrom(
    ' ',
    ' ',
    '  ',
    '\n',
    '\u00ad',
    '\u00a0',
    '\u200b',
    '\u200d',
    '\u0301',
    '\ud83d',
    '\udc00',
    '😀',
    '-',
  ),
  fc.constantFrom('office', 'AVATAR', 'f', 'fi', 'Donaudampfschiff', 'e\u0301', 'אבג', '(12)', '。「', 'لا', 'น้ำ'),
  fc
    .tuple(fc.constantFrom(...Object.values(SAMPLES)), fc.nat(50), fc.nat(25))
    .map(([text, from, length]) => text.slice(from, from + length)),
);
const style = fc.record(
  {
    family: fc.constantFrom('Alegreya', 'Japanese', 'Thai', 'Arabic'),
    weight: fc.constant(700),
    letterSpacing: fc.constant(0.5),
    hyphens: fc.constantFrom('auto', 'none'),
    language: fc.constantFrom('de', 'ja'),
    breaksStrictly: fc.constant(true),
  },
  { requiredKeys: [] },
);
const paragraphOf = (shared = {}) =>
  fc
    .array(
      fc.oneof(
        {
          weight: 5,
          arbitrary: fc
            .tuple(fc.array(piece), fc.oneof(style, fc.constant({})))
            .map(([parts, own]) => words(parts.join(''), own)),
        },
        fc.tuple(fc.constantFrom('icon', 'box', 'open', 'close'), fc.nat(4)).map(([kind, width]) => thing(kind, width)),
      ),
      { maxLength: 8 },
    )
    .map((items) => items.map((item, tag) => ({ ...item, tag, style: { ...item.style, ...shared } })));
const options = fc.record({
  wrapping: fc.constantFrom('wrap', 'balance', 'pretty'),
  align: fc.constantFrom('start', 'center', 'justify'),
  direction: fc.constantFrom(undefined, 'ltr', 'rtl'),
  isVertical: fc.boolean(),
});

describe('any paragraph', () => {
  it('prints each character and each icon once, at any width', () => {
    fc.assert(
      fc.property(paragraphOf(), fc.nat(200), options, (items, width, how) => {
        const lines = set(items, width, how);
        const visible = (text: string) => text.replace(/[ \n\u00a0\u00ad-]/g, '');
        const printed = lines.flatMap(({ fragments }) =>
          fragments
            .toSorted((a, b) => a.item.tag - b.item.tag || a.lettering.offset - b.lettering.offset)
            .map(({ item, lettering }) => lettering?.text ?? (/icon|box/.test(item.kind) ? '@' : '')),
        );
        const typed = visible(items.map(({ kind, text }) => text ?? (/icon|box/.test(kind) ? '@' : '')).join(''));
        // What no font has prints as `?`.
        const shown = visible(printed.join('')).replace(/\?/g, (_, at) => typed[at] ?? '');
        expect(shown).toBe(typed);
        for (const { text, glyphs } of letteringsOf(lines)) {
          expect([...glyphs.xs, ...(glyphs.ys ?? [])].every(Number.isFinite)).toBe(true);
          expect(glyphs.clusters.filter((at) => at < 0 || at >= text.length)).toEqual([]);
        }
      }),
    );
  });

  it('has lines that fit, and are as wide as they say', () => {
    fc.assert(
      fc.property(
        paragraphOf({ overflowWrap: 'anywhere' }),
        fc.integer({ min: 60, max: 200 }),
        options,
        (items, width, how) => {
          for (const line of set(items, width, { ...how, align: 'start' })) {
            expect(line.width).toBeLessThan(width + 0.01);
            const placed = line.fragments.filter(({ item }) => !/open|close/.test(item.kind));
            if (placed.length === line.fragments.length)
              expect(Math.abs(sum(placed.map((part) => part.width)) - line.width)).toBeLessThan(0.25);
          }
        },
      ),
    );
  });

  it('is not wrapped at its widest, and is never narrower than its narrowest', () => {
    fc.assert(
      fc.property(paragraphOf(), (items) => {
        const paragraph = prepare(items, fonts);
        expect(breakLines(paragraph, widestOf(paragraph)).filter((line) => !line.isLast)).toEqual([]);
        expect(narrowestOf(paragraph)).toBeGreaterThanOrEqual(0);
      }),
    );
  });

  it.each(Object.keys(SAMPLES))('takes work in step with its length, in %s', (script) => {
    const readsFor = (repeats: number) => {
      let reads = 0;
      const counted = (list) =>
        new Proxy(list, {
          get(target, key) {
            reads++;
            return target[key];
          },
        });
      const items = Array.from({ length: repeats }, (_, index) =>
        words(SAMPLES[script], {
          weight: index < repeats / 2 ? 400 : 400 + (index % 2),
          hyphens: 'auto',
          language: 'en',
        }),
      );
      const plain = prepare(items, fonts);
      const runs = counted(plain.runs.map(({ run, words: own }) => ({ run, words: counted(own) })));
      const paragraph = { ...plain, runs, stretches: counted(plain.stretches), positions: counted(plain.positions) };
      for (const line of breakLines(paragraph, 100)) placeLine(paragraph, line, 100);
      return reads;
    };
    expect(readsFor(200) / readsFor(20)).toBeLessThan(15);
  });
});

describe('lines', () => {
  it('keep punctuation with an icon, and may end beside a box', () => {
    const texts = (kind: string) => set([words('aa'), thing(kind, 10), words(', b')], 1).map((line) => line.text);
    expect(texts('icon')).toEqual(['aa\ufffc,', 'b']);
    expect(texts('box')[0]).toBe('aa');
  });

  it('do not start with the punctuation that French sets apart', () => {
    expect(linesOf('« Oui ! » dit-il', 1)).toEqual(['« Oui ! »', 'dit-', 'il']);
  });

  it('leave no short word alone, if asked', () => {
    const text = 'Draw one card and then play it';
    expect(linesOf(text, 125).at(-1)).toBe('it');
    expect(linesOf(text, 125, {}, { wrapping: 'pretty' }).at(-1)).toBe('play it');
  });

  it('reach both edges when justified, but for the last', () => {
    const widths = set([words(SAMPLES.english)], 150, { align: 'justify' }).map((line) => line.fragments[0].width);
    for (const width of widths.slice(0, -1)) expect(width).toBeCloseTo(150);
    expect(widths.at(-1)).toBeLessThan(149);
  });

  it('say where each fragment starts in its item, soft hyphens counted', () => {
    const text = 'Kar\u00adten\u00adspiel und Wür\u00adfel';
    const starts = letteringsOf(set([words(text)], 1)).map(({ offset }) => text[offset]);
    expect(starts.join('')).toBe('KtsuWf');
  });

  it('give a ligature all its letters where the colour changes inside it', () => {
    const [line] = set([words('of', { family: 'Alegreya' }), words('ish', { family: 'Alegreya' })], 100);
    const inked = line.fragments.map(({ lettering }) => lettering.glyphs.clusters[0]);
    expect([line.fragments.map(({ lettering }) => lettering.text).join(''), inked]).toEqual(['ofish', [0, 0]]);
  });

  it('imitate bold and italics that a font lacks', () => {
    const [{ fragments }] = set([words('手番', { family: 'Japanese', weight: 700, italic: true })], 100);
    const [slanted] = drawLetters(fragments[0], 0, 0, { fill: '#000000' });
    expect(slanted.transform[2]).toBeLessThan(0);
    expect(slanted.children[0].stroke.width).toBeGreaterThan(0);
  });
});

describe('hyphens', () => {
  const german = { hyphens: 'auto', language: 'de-AT' };
  const syllables = (word: string, language: string) =>
    [0, ...hyphenatorFor(language)(word)].map((from, index, all) => word.slice(from, all[index + 1])).join('-');

  it.each([
    ['Kar-ten-sta-pel', 'de'],
    ['as-so-ciate', 'en'],
    ['ref-or-ma-tion', 'en-US'],
    ['Manager', 'en'],
    ['dé-ve-lop-pe-ment', 'fr-CA'],
    ['пра-ви-тель-ство', 'ru'],
  ])('fall as in %s', (marked, language) => {
    expect(syllables(marked.replaceAll('-', ''), language)).toBe(marked);
  });

  it.each(['ja', 'th', 'zh-Hans', 'tlh', '../hyphen', 'patterns'])('are not made up for %s', (language) => {
    expect(hyphenatorFor(language)).toBeUndefined();
  });

  it('need a language, and leave the last word whole', () => {
    expect(linesOf('Der Kartenstapel liegt', 50, german)[0]).toBe('Der Karten-');
    expect(linesOf('Der Kartenstapel liegt', 50, { hyphens: 'auto' })[0]).toBe('Der');
    expect(linesOf('Der Kartenstapel', 60, german)).toEqual(['Der', 'Kartenstapel']);
  });

  it('are found in a word whose style changes', () => {
    const lines = set([words('Kar', { ...german, weight: 700 }), words('tenstapel x', german)], 1);
    expect(lines.map((line) => line.text)).toEqual(['Kar-', 'ten-', 'sta-', 'pel', 'x']);
  });

  it('give way to soft hyphens, which print only at the end of a line', () => {
    expect(linesOf('Karten\u00adstapel x', 1, german)).toEqual(['Karten-', 'stapel', 'x']);
    expect(linesOf('Karten\u00adstapel', 100)).toEqual(['Kartenstapel']);
    expect(linesOf('Karten\u00adstapel', 1, { hyphens: 'none' })).toEqual(['Kartenstapel']);
  });

  it('are spared where a line is full enough', () => {
    const text = 'Ziehe eine Karte vom Kartenstapel und lege sie ab';
    expect(linesOf(text, 110, german)[0]).toMatch(/Kar-$/);
    expect(linesOf(text, 110, german, { hyphenZone: 25 })[0]).toMatch(/vom$/);
  });
});

describe('scripts', () => {
  it('wrap Thai between its words, however long the text', () => {
    const once = linesOf('ผู้เล่นที่มีคะแนนมากที่สุด', 1, { family: 'Thai' });
    expect(once).toContain('คะแนน');
    expect(linesOf(once.join('').repeat(60), 1, { family: 'Thai' })).toEqual(Array(60).fill(once).flat());
  });

  it('shape Thai by its own rules straight after a Latin letter', () => {
    const thai = (text: string) => glyphsOf([words(text, { family: 'Thai' })]);
    expect(thai('Xน้ำ').slice(1)).toEqual(thai('น้ำ'));
  });

  it('keep Arabic joined across bold and letter spacing', () => {
    const arabic = (text: string, own = {}) => words(text, { family: 'Arabic', ...own });
    const whole = glyphsOf([arabic('يلعب')]);
    expect(glyphsOf([arabic('يل'), arabic('ع', { size: 12 }), arabic('ب')])).toEqual(whole);
    const bold = glyphsOf([arabic('يلعب', { weight: 700 })]);
    expect(bold).toEqual(
      expect.arrayContaining(
        letteringsOf(set([arabic('يل'), arabic('ع', { weight: 700 }), arabic('ب')], 99))[1].glyphs.ids,
      ),
    );
    expect(set([arabic('يلعب', { letterSpacing: 3 })], 99)[0].width).toBe(set([arabic('يلعب')], 99)[0].width);
  });

  it('order both directions, and take an emoji for neither', () => {
    const order = (text: string) =>
      letteringsOf(set([words(text)], 500))
        .map((part) => part.text.trim())
        .filter(Boolean);
    expect(order('אב 12 Boss גד')).toEqual(['גד', 'Boss', '12', 'אב']);
    expect(order('😀 אב')).toEqual(['אב', '😀']);
  });

  it('never start a Japanese line with a stop or, if strict, a small kana', () => {
    const starts = (own) =>
      linesOf(SAMPLES.japanese, 1, { family: 'Japanese', ...own })
        .map((line) => line[0])
        .join('');
    expect(starts({})).not.toMatch(/[、。」！]/);
    expect(starts({})).toMatch(/っ/);
    expect(starts({ breaksStrictly: true })).not.toMatch(/[、。」！っャー]/);
    expect(prepare([words('「あ')], fonts).breaks[1]).toBe(BREAK.none);
  });

  it('stand Japanese upright in vertical text, with its own brackets, and lay Latin on its side', () => {
    const items = [words('「手」Boss', { family: 'Japanese' })];
    const [upright, sideways] = letteringsOf(set(items, 500, { isVertical: true }));
    expect([upright.turn, sideways.turn]).toEqual(['upright', 'sideways']);
    expect(upright.glyphs.ids[0]).not.toBe(glyphsOf(items)[0]);
    expect(upright.glyphs.ys[1] - upright.glyphs.ys[0]).toBe(-upright.face.unitsPerEm);
  });

  it.each(['Japanese', 'Arabic', 'Oswald'])(
    'keep an upright letter of %s within its em, however tall the font',
    (family) => {
      const [{ glyphs, face }] = letteringsOf(
        set([words('H', { family, orientation: 'upright' })], 99, { isVertical: true }),
      );
      expect(glyphs.ys[0] / face.unitsPerEm).toBeCloseTo(-0.88);
    },
  );

  it('drop the blank half of a bracket that meets another or must end a line, in a font with narrow forms', () => {
    const face = { ...fonts.pick({ family: 'Japanese' }), hasFeature: (tag: string) => tag === 'halt' };
    const paragraph = prepare([words('「あ」「いう」え')], { ...fonts, runs: (text: string) => [{ text, face }] });
    const widthsAt = (width: number) => breakLines(paragraph, width).map((line) => placeLine(paragraph, line)[0].width);
    expect([widthsAt(100), widthsAt(60), widthsAt(40)]).toEqual([[75], [60, 10], [30, 40, 10]]);
  });

  it('centre a reading over its base, whichever is longer', () => {
    for (const reading of ['て', 'てばんのひと']) {
      const ruby = setRuby(
        [words('手番', { family: 'Japanese' })],
        [words(reading, { family: 'Japanese', size: 5 })],
        fonts,
      );
      expect(ruby.width).toBeCloseTo(Math.max(20, reading.length * 5));
      for (const [{ x, width }] of [ruby.base, ruby.reading]) expect(x + width / 2).toBeCloseTo(ruby.width / 2);
    }
  });
});
