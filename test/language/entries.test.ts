import { describe, expect, it } from 'vitest';
import { Problems } from '../../src/diagnostics/problems.ts';
import { checkPlaceholders } from '../../src/game/settings.ts';
import { mismatchesOf } from '../../src/game/translation/marks.ts';
import { parsePo } from '../../src/game/translation/po-file.ts';
import { OwnWords } from '../../src/language/own-words.ts';
import { PHRASES } from '../../src/language/phrases/index.ts';
import { parseDocument } from '../../src/markup/document.ts';
import { typedOf } from '../../src/markup/typed.ts';
import { translationIn, withRemark, withTranslation } from '../../src/studio/po-text.ts';

describe('cutsheet’s own words', () => {
  it('print the same values in every language', () => {
    const problems = new Problems();
    for (const [key, phrase] of Object.entries(PHRASES))
      for (const [language, text] of Object.entries(phrase))
        checkPlaceholders(key, text, { file: `${key} ${language}` }, problems);
    expect(problems.list).toEqual([]);
  });

  it('follow the language', () => {
    const players = (language, max) => new OwnWords(language).range('players', { min: 1, max });
    expect([1, 4, 5, 21].map((max) => players('ru', max))).toEqual([
      '1 игрок',
      '1–4 игрока',
      '1–5 игроков',
      '1–21 игрок',
    ]);
    expect([players('pt-PT', 2), players('zh-Hant', 2), players('ar', 2)]).toEqual([
      '1–2 jogadores',
      '1–2 players',
      '1–2 players',
    ]);
    expect(['en', 'es', 'ja'].map((tag) => new OwnWords(tag).list(['a', 'b', 'c']))).toEqual([
      'a, b and c',
      'a, b y c',
      'a、b、c',
    ]);
    expect(['en', 'de'].map((tag) => new OwnWords(tag).number(1234.5))).toEqual(['1,234.5', '1.234,5']);
    expect(new OwnWords('nl', () => '{range} {n|speler|spelers}').range('players', { min: 1, max: 1 })).toBe(
      '1 speler',
    );
  });
});

it.each([
  ['Gain 2 {coin}.', '{coin} 2 nehmen.', undefined],
  ['1,000 or 2.5', '1.000 oder 2,5', undefined],
  ['1,000', '1\u202f000', undefined],
  ['Draw 12, +1.', '١٢枚、＋１', undefined],
  ['Draw a card.', 'カードを1枚引く。', undefined],
  ['2-4 rounds, -1', '2–4 Runden, −1', undefined],
  ['`=n+1` [[Intern]]', '[[intern|des Helfers]] `= n + 1` `= plural(n, "a", "b")`', undefined],
  ['Gain 2.', 'Nimm 3.', 'changes the number `2` to `3`'],
  ['Gain 2.5', 'Nimm 25', 'changes the number `2.5` to `25`'],
  ['Cost -1', 'Kosten +1', 'changes the number `-1` to `+1`'],
  ['Draw a card.', 'Ziehe 2 Karten.', 'adds the number `2`'],
  ['2 and 2', '2', 'loses the number `2`'],
  ['{coin}{coin}', '{coin}', 'loses the icon `{coin}`'],
  ['[[Intern]]', '[[Praktikant]]', 'changes the reference `[[Intern]]` to `[[Praktikant]]`'],
  ['[[Burn 2]]', '[[Burn 3]]', 'changes the reference `[[Burn 2]]` to `[[Burn 3]]`'],
  ['[[Intern|2 interns]]', '[[Intern|3 Helfer]]', 'changes the number `2` to `3`'],
  ['`= a -> 6`', '`= a -> 7`', 'changes the live value `= a -> 6` to `= a -> 7`'],
  ['{1} of {2}', '{1} {2|x|y}', 'loses the value `{2}`'],
  ['<span>x</span> y', 'x y', 'loses the tags `<span>` and `</span>`'],
  [
    '[x](https://a.example)',
    '[x](https://b.example)',
    'changes the address `https://a.example` to `https://b.example`',
  ],
])('compares %s with %s', (source, text, fault) => {
  expect(mismatchesOf({ source, text }).map(({ message }) => message)).toEqual(fault ? [fault] : []);
});

it('lets a translator vouch for numbers', () => {
  expect(mismatchesOf({ source: 'All 2', text: 'Beide', remarks: 'Numbers checked.' })).toEqual([]);
});

it.each([
  'A **bold *and* italic** ~~no~~ `code` {coin} `= 1 + 1 -> 2` [[Intern|them]] [red]{color=red} {漢|かん}',
  '2 \\* 3, a\\_ \\<b> \\{coin} \\[[x]] [a link](https://example.com/a) end',
])('spells a paragraph as it was typed: %s', (typed) => {
  expect(typedOf(parseDocument(typed, 'rules.md', new Problems())[0].content)).toBe(typed);
});

describe('a PO file', () => {
  const ENTRY = 'msgctxt "a"\nmsgid "b"\nmsgstr "c"\n';
  it.each([
    ['msgid "a"\nmsgstr "open\n', 2, 'no closing quote'],
    ['msgid "a"\nmsgstr "say "hi" now"\n', 2, 'ends it early'],
    ['msgid "a"\nmsgstr “b”\n', 2, 'straight quotes'],
    ['msgid "a"\nmsgstr "\\*"\n', 2, 'backslash'],
    [`msgid "a"\n\n${ENTRY}`, 3, '`msgstr` line is missing'],
    [`${ENTRY}msgstr "d"\n`, 4, '`msgid` line is missing'],
    [`${ENTRY}<<<<<<< HEAD\n`, 4, 'unfinished merge'],
    [`${ENTRY}\nmsgctxt "x"\nmsgid "y"`, 6, 'ends before'],
    [`${ENTRY}\n${ENTRY}`, 7, 'twice'],
    ['name,cost\n', 1, 'no part of'],
  ])('is refused at the faulty line: %j', (text, line, message) => {
    const problems = new Problems();
    expect(parsePo(text, 'de.po', problems)).toBeUndefined();
    expect(problems.list).toMatchObject([{ code: 'po-invalid', line, message: expect.stringContaining(message) }]);
  });

  const SAVED =
    '# Mine\n#, fuzzy, max-length:9\n#| msgctxt "z"\n#| msgid ""\n#| "old "\n#| "one"\nmsgctxt "a"\nmsgid ""\n"new "\n"one"\nmsgstr ""\n"al"\n"t"\n\n#, fuzzy\n#~| msgid "p"\n#~ msgid "q"\n#~ msgstr "r"\n';
  it('is read with wrapped lines, flags and former texts', () => {
    expect(parsePo(SAVED, 'de.po', new Problems()).entries).toMatchObject([
      {
        source: 'new one',
        text: 'alt',
        previous: 'old one',
        isFuzzy: true,
        flags: ['max-length:9'],
        remarks: 'Mine',
        span: { line: 11 },
      },
      { source: 'q', text: 'r', previous: 'p', isObsolete: true, isFuzzy: true },
    ]);
  });

  it.each(['\n', '\r\n'])('is edited in place by the studio, with %j', (end) => {
    const [head, typed] = ['msgctxt "a"\nmsgid ""\n"new "\n"one"', 'Say "\\n"\nnow'];
    const edited = withTranslation(SAVED.replaceAll('\n', end), head, typed);
    expect(translationIn(edited, head)).toBe(typed);
    expect(parsePo(withRemark(edited, head, 'Seen'), 'de.po', new Problems()).entries[0].remarks).toBe('Mine\nSeen');
    expect(parsePo(edited, 'de.po', new Problems()).entries).toMatchObject([
      { text: typed, isFuzzy: false, previous: undefined, flags: ['max-length:9'], remarks: 'Mine' },
      { text: 'r', isFuzzy: true },
    ]);
  });
});
