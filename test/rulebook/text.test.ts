import { describe, expect, it } from 'vitest';
import { compose, IDENTITY, transformPoint } from '../../src/drawing/geometry.ts';
import { imposeBooklet } from '../../src/impose/booklet.ts';
import { themeOf } from '../../src/rulebook/theme.ts';
import { SAMPLES, SCRIPT_FONTS } from '../text/support.ts';
import { bookFrom } from './support.ts';

const FONT_FILES = {
  'ja.ttf': SCRIPT_FONTS.Japanese[400],
  'th.ttf': SCRIPT_FONTS.Thai[400],
};

function flattened(nodes, matrix = IDENTITY) {
  return nodes.flatMap((node) => {
    const inner = compose(matrix, node.transform ?? IDENTITY);
    if (node.kind === 'group') return flattened(node.children, inner);
    const [x, y] = transformPoint(inner, [node.x, node.y]);
    return node.kind === 'text' ? [{ ...node, x, y }] : [];
  });
}

/** With the text nodes of its first page of text, less the running head and foot. */
async function book(rules: string, language?: string, more = '') {
  const yaml = `${language ? `language: ${language}` : ''}
fonts: { Japanese: ja.ttf, Thai: th.ttf }
rulebooks: { rules: rules.md }
${more}`;
  const made = await bookFrom(rules, { 'game.yaml': yaml, ...FONT_FILES });
  const { body } = themeOf(made.book.style, made.assets.fonts);
  const texts = flattened(made.document.pages[1].nodes).filter(({ y }) => y >= body.y && y < body.y + body.height);
  const lines = [...new Set(texts.map(({ y }) => y))].map((y) =>
    texts.flatMap((node) => (node.y === y ? node.text : [])).join(''),
  );
  return { ...made, body, texts, lines, find: (words: string) => texts.find(({ text }) => text.includes(words)) };
}

describe('hyphens', () => {
  const prose = 'Die Spielleiterin verteilt Aktionskarten und Siegpunktplättchen gleichmäßig. '.repeat(8);
  const hyphenated = ({ lines }) => lines.filter((line) => line.endsWith('-')).length;

  it('follow the language, which each edition states', async () => {
    const german = await book(prose, 'de');
    expect(hyphenated(german)).toBeGreaterThan(0);
    expect(german.lines.map((line) => line.replace(/-$|$/, (end) => (end ? '' : ' '))).join('')).toBe(prose);
    expect((await german.pdf()).info.Language).toBe('de');
    expect(await german.html()).toMatch(/<html lang="de">.*--hyphens:auto/s);
  });

  it.each([
    ['a game with no language', prose, undefined],
    ['a language with no patterns', prose, 'sw'],
    ['headings', `## ${prose}\n\n##### ${prose}\n\nText`, 'de'],
  ])('are not put in %s', async (_, rules, language) => {
    const made = await book(rules, language);
    expect([hyphenated(made), made.diagnostics]).toEqual([0, []]);
  });

  it('are printed where a soft one ends a line', async () => {
    expect(hyphenated(await book('Sieg&shy;punkt&shy;plätt&shy;chen '.repeat(30)))).toBeGreaterThan(0);
  });
});

describe('scripts', () => {
  it('wrap Thai between words, and Japanese strictly', async () => {
    const thai = await book(SAMPLES.thai.repeat(3), 'th');
    const words = new Intl.Segmenter('th', { granularity: 'word' }).segment(thai.lines.join(''));
    expect(thai.lines.length).toBeGreaterThan(2);
    expect(words.containing(thai.lines[0].length).index).toBe(thai.lines[0].length);
    const { lines } = await book(SAMPLES.japanese.repeat(12), 'ja');
    expect(lines.join('')).toBe(SAMPLES.japanese.repeat(12));
    expect(lines.filter((line) => /^[、。」！っャー]|「$/.test(line))).toEqual([]);
  });

  it.each(['he', undefined])('mirror Hebrew lists and tables, with the language %s', async (language) => {
    const { find, body, html } = await book('7. אחד\n\n| שם | מחיר |\n|-|-|\n| Boss | 35 |', language);
    expect(find('7').x).toBeGreaterThan(find('אחד').x);
    expect(find('אחד').x).toBeGreaterThan(body.x + body.width * 0.8);
    expect(find('Boss').x).toBeGreaterThan(find('35').x);
    expect(find('Boss').x + find('Boss').width).toBeCloseTo(find('שם').x + find('שם').width, 1);
    expect(await html()).toMatch(
      language ? '<html lang="he" dir="rtl">' : /<ol dir="rtl".*<div dir="rtl" class="table"/s,
    );
  });

  it('bind a right-to-left booklet on the right', async () => {
    const coverAt = async (language: string) => {
      const { document } = await book('שלום', language);
      const [outside] = imposeBooklet(document, { width: 210_000, height: 297_000 }).pages;
      return flattened(outside.nodes)[0].x / outside.width;
    };
    expect(await coverAt('he')).toBeLessThan(0.5);
    expect(await coverAt('en')).toBeGreaterThan(0.5);
  });

  it('set ruby above its base, clear of the line before', async () => {
    const { find, html } = await book('前  \n{手番|てばん}です');
    const [before, base, reading] = ['前', '手番', 'てばん'].map(find);
    expect(reading.y).toBeLessThan(base.y - base.size * 0.85);
    expect(reading.y - reading.size).toBeGreaterThan(before.y);
    expect(reading.x + reading.width / 2).toBeCloseTo(base.x + base.width / 2, 1);
    expect(await html()).toContain('<ruby>手番<rt>てばん</rt></ruby>');
  });

  it('set vertical lines from the right, and go on below what does not fit', async () => {
    const text = '手番にカードを引く。'.repeat(25);
    const { texts, body, html } = await book(`:::vertical{height=40mm}\n${text}\n:::`, 'ja');
    expect(texts.map((node) => node.text).join('')).toBe(text);
    expect(texts.every((node) => node.isVertical && node.width < 114 && node.x > body.x)).toBe(true);
    expect(texts[1].x).toBeLessThan(texts[0].x);
    expect(texts.at(-1).y).toBeGreaterThan(texts[0].y + 113);
    expect(await html()).toContain('class="vertical"');
  });

  it('refuse a table in vertical text', async () => {
    const { diagnostics } = await book(':::vertical\nText\n\n| a |\n|-|\n:::\n\nMore');
    expect(diagnostics).toMatchObject([{ code: 'directive-invalid', line: 4 }]);
  });
});

describe('markup', () => {
  const card = (text: string) => `components: { cards: { items: [{ name: A, text: '${text}' }] } }`;

  it('colours words, but for a card’s that paper would not show', async () => {
    const more = card('[pale]{color=white} [dark]{color=navy}');
    const { find, html } = await book('[Burn]{color=red} [plain]{.fire} `= at(cards, 1).text`', 'en', more);
    expect(['Burn', 'plain', 'pale', 'dark'].map((word) => find(word).fill)).toEqual([
      '#ff0000',
      '#1d2127',
      '#1d2127',
      '#000080',
    ]);
    expect(await html()).toContain('style="color:#ff0000">Burn</span> <span class="fire">plain');
  });

  it.each([
    ['[a]{color=rde}', 'color-invalid', 5, '`red`'],
    ['[a]{color=}', 'color-invalid', 5, '{color=red}'],
    ['[a]{color: red}', 'markup-invalid', 5, '{color=red}'],
    ['[a]{.x size=3}', 'markup-invalid', 8, '{.name}'],
    ['a {漢字|}', 'markup-invalid', 3, 'after the bar'],
    ['a {漢字|か|ん|じ}', 'markup-invalid', 3, 'each character'],
    ['a {**漢**|かん}', 'markup-invalid', 3, 'around the braces'],
  ])('locates the fault in %s, in a book and on a card', async (text, code, column, hint) => {
    const { diagnostics } = await book(`${text}\n\nMore`, 'en', card(text));
    const before = card('@').indexOf('@');
    expect(diagnostics).toMatchObject([
      { code, file: 'game.yaml', column: before + column, hint: expect.stringContaining(hint) },
      { code, file: 'rules.md', line: 1, column },
    ]);
  });

  it('prints a true minus for numbers alone', async () => {
    const rules = '`= 1 - 3` `= 1 - 4 -> -3` `= [-4, 5]` `= "a-1"` -6 `= at(cards, 1).text`';
    const { lines, html } = await book(rules, 'en', card('`= 0 - 7`'));
    expect(lines).toEqual(['−2 −3 −4, 5 a-1 -6 −7']);
    expect(await html()).toContain(lines[0]);
  });

  it('says where each text was typed', async () => {
    const { find, document } = await book('One\n\nTwo **three** `= at(cards, 1).text`', 'en', card('Four'));
    const placeOf = (words: string) => document.sources[find(words).source[0]];
    expect(['One', 'three', 'Four'].map(placeOf)).toMatchObject([
      { file: 'rules.md', line: 1, column: 1 },
      { file: 'rules.md', line: 3, column: 7 },
      { file: 'game.yaml', line: 4 },
    ]);
    const text = SAMPLES.english.repeat(3);
    for (const node of (await book(text)).texts) expect(text.startsWith(node.text, node.source[1])).toBe(true);
  });
});
