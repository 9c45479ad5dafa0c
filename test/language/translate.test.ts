import { spawnSync } from 'node:child_process';
import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import iconv from 'iconv-lite';
import { describe, expect, it } from 'vitest';
import { build, check, checkDeck, exportGame, list, rename, translate } from '../../src/index.ts';
import { FILES } from '../fonts/support.ts';
import { commandLine } from '../support/command.ts';
import { GAME, GERMAN, pdfAt, translatedGame } from './support.ts';

const HAS_GETTEXT = spawnSync('msgfmt', ['--version']).status === 0;

/** Each diagnostic as its code and the text of its line in the PO file. */
async function faultsOf({ folder, read }, options = {}) {
  const { diagnostics } = await check(folder, { lang: 'de', ...options });
  const lineOf = ({ file, line }) => (file === 'lang/de.po' ? read().split('\n')[line - 1] : file);
  return diagnostics.flatMap((found) =>
    [found, ...(found.repeats ?? [])].map((each) => `${found.code} ${lineOf(each)}`),
  );
}

describe('a translated kit', () => {
  it('orders cards by their translated names, and takes the styles of its own language', async () => {
    const { folder } = await translatedGame(
      'de',
      { ...GERMAN, Intern: 'Älteste' },
      {
        ...GAME,
        'game.yaml': GAME['game.yaml'].replace('rules: rules.md', 'rules: { source: rules.md, stylesheet: book.css }'),
        'rules.md': '::cards[sort(staff, name)]{alphabetical side=none fields=cost}\n',
        'book.css': '.entry > .title { font-size: 20pt } :root:lang(de) .entry > .title { font-size: 17pt }',
      },
    );
    const out = join(folder, 'kit');
    expect((await build(folder, { lang: 'de', out })).diagnostics).toEqual([]);
    const titles = (await pdfAt(out, 'rules.pdf')).pages.at(-1).texts.filter(({ size }) => Math.round(size) === 17);
    expect(titles.map(({ text }) => text)).toEqual(['Älteste', 'Chefin']);
  });

  it('holds no word of the source, and names its language', async () => {
    const { folder, read, entry } = await translatedGame();
    expect(read('game.yaml')).toBe(`${GAME['game.yaml']}\ntranslations:\n  de: lang/de.po\n`);
    expect(entry('staff/intern.text')).toMatchObject({ source: 'Fetch 2 {coin}.', reference: 'staff.yaml:1' });
    expect(await commandLine(['build', '--lang', 'de'], folder)).toMatchObject({ status: 0, stderr: '' });
    const kit = join(folder, 'out', folder.split(/[\\/]/).at(-1), 'de');
    const [sheets, rules, guide] = await Promise.all(
      ['sheets', 'rules', 'how-to-print'].map((name) => pdfAt(kit, `${name}.pdf`)),
    );
    for (const words of [
      '1,5 Münzen zahlen',
      'Neuling',
      'Leitet',
      'Hole „sofort“ 2',
      'Entlasse 1 Praktikanten',
      'Seite 1 von 1',
    ])
      expect(sheets.text).toContain(words);
    for (const words of [
      '2–4 Personen',
      'Inhalt',
      'Die Chefin kostet 5 Dukaten. Siehe Der Sieg',
      'Praktikant und Chefin',
    ])
      expect(rules.text).toContain(words);
    expect(guide.text).toContain('63,5 × 88,9 mm');
    expect(sheets.text + rules.text + guide.text).not.toMatch(
      /Intern|Boss|Office|Staff|Winning|\b(?:the|and|page|of)\b/,
    );
    expect([sheets, rules, guide].map(({ info }) => info.Language)).toEqual(['de', 'de', 'de']);
    expect(readFileSync(join(kit, 'rules.html'), 'utf8')).toContain('<html lang="de"');

    expect(await commandLine(['diff', kit, '--lang', 'de'], folder)).toMatchObject({
      stdout: expect.stringContaining('Nothing has changed'),
    });
    for (const args of [['diff'], ['build', '--changed-since']])
      expect(await commandLine([...args, kit], folder)).toMatchObject({
        stdout: '',
        stderr: expect.stringContaining('give `--lang de`'),
      });
  });

  it('leaves rules and decks to the source, whatever the names become', async () => {
    const { folder } = await translatedGame('de', { ...GERMAN, Intern: 'Boss', Boss: 'Praktikant' });
    const { components } = await list(folder, { lang: 'de' });
    expect(components.staff[1]).toMatchObject({
      id: 'boss',
      name: 'Praktikant',
      text: expect.stringContaining('Zahle 5'),
    });
    const legal = async (name) =>
      (await checkDeck(join(folder, 'deck.txt'), { game: folder, lang: 'de', text: `1x ${name}` })).ok;
    expect([await legal('Intern'), await legal('Boss'), await legal('Praktikant')]).toEqual([true, false, false]);
    expect((await exportGame('csv', folder, { lang: 'de' })).diagnostics[0].code).toBe('option-conflict');
    expect((await list(folder, { lang: 'fr' })).diagnostics[0].code).toBe('language-unknown');
  });

  it('reports each kind of fault at its line, stops a build, and is marked in a draft', async () => {
    const game = await translatedGame();
    game.change('lang/de.po', 'msgstr "Leitet"', 'msgstr ""');
    game.change('lang/de.po', 'msgstr "Neuling"', 'msgstr "新人"');
    game.change('staff.yaml', 'Pay', 'Spend');
    game.change('lang/de.po', 'msgstr "Einstellen"', 'msgstr "Einstellen 7"');
    expect((await faultsOf(game)).sort()).toEqual([
      'glyph-missing msgstr "新人"',
      'translation-mismatch msgstr "Einstellen 7"',
      'translation-missing msgstr ""',
      expect.stringMatching(/^translation-stale msgstr "Zahle/),
    ]);
    const out = join(game.folder, 'kit');
    expect((await build(game.folder, { lang: 'de', out })).ok).toBe(false);
    expect(existsSync(out)).toBe(false);
    expect((await build(game.folder, { lang: 'de', out, draft: true })).ok).toBe(true);
    expect((await pdfAt(out, 'sheets.pdf')).text).toMatch(/Spend 5.*ENTWURF: /);
    expect((await pdfAt(out, 'rules.pdf')).text).toContain('[EN] Hiring');
  });

  it.each([
    ['a field', 'msgstr "Hole \\"sofort\\" 2 {coin}."', `msgstr "${'Hole sofort alles, '.repeat(30)}2 {coin}"`],
    ['a template’s words', 'msgstr "Leitet"', `msgstr "${'Leitung'.repeat(9)}"`],
  ])('blames the translation of %s that no longer fits', async (_, from, to) => {
    const game = await translatedGame();
    game.change('lang/de.po', from, to);
    expect(await faultsOf(game)).toEqual([`text-overflow ${to}`]);
  });

  it('translates a style’s content, a reprint’s page and a virtual table, and checks the names on labels', async () => {
    const card = `<style>h1::after { content: "Hired" }</style>${GAME['card.hbs']}`;
    const game = await translatedGame(
      'de',
      { ...GERMAN, Hired: 'Eingestellt', Cost: 'Preis' },
      { ...GAME, 'card.hbs': card },
    );
    const [out, again] = [join(game.folder, 'kit'), join(game.folder, 'again')];
    await build(game.folder, { lang: 'de', out });
    expect((await pdfAt(out, 'sheets.pdf')).text).toContain('PraktikantEingestellt');
    game.change('staff.yaml', 'cost: 5', 'cost: 4');
    expect((await build(game.folder, { lang: 'de', out: again, changedSince: out })).diagnostics).toEqual([]);
    expect((await pdfAt(again, 'what-changed.pdf')).text).toMatch(/Was sich geändert hat.*Chefin: Preis 5 4/s);
    const { files } = await exportGame('tts', game.folder, { lang: 'de', out: join(game.folder, 'tts') });
    expect(
      readFileSync(
        files.find((file) => file.endsWith('.json') && !file.includes('.cutsheet')),
        'utf8',
      ),
    ).toMatch(/Preis: 4.*Zahle 5/);
    game.change('lang/de.po', '"Personal"', '"社員"');
    expect(await faultsOf(game)).toEqual(['glyph-missing msgstr "社員"']);
  });

  it('runs from right to left in Arabic', async () => {
    const arabic = (source) =>
      source.replace(/`[^`]*`|\{[^}]*\}|\[\[.*?\]\]|<.*?>|[A-Za-z’]+/g, (part) => (/^\w/.test(part) ? 'لعبة' : part));
    const { folder } = await translatedGame(
      'ar',
      { Intern: 'متدرب', '{range} {n|player|players}': '{range} لاعبين' },
      GAME,
      arabic,
    );
    const out = join(folder, 'kit');
    expect((await build(folder, { lang: 'ar', out })).diagnostics).toEqual([]);
    const [rules, sheets] = [await pdfAt(out, 'rules.pdf'), await pdfAt(out, 'sheets.pdf')];
    expect(rules.preferences.Direction).toBe('R2L');
    expect(rules.text).not.toMatch(/[a-z]/i);
    expect(readFileSync(join(out, 'rules.html'), 'utf8')).toContain('<html lang="ar" dir="rtl"');
    const [first] = await sheets.pages[0].forms();
    const title = sheets.pages[0].texts.find(({ size }) => Math.round(size) === 14);
    expect(title.x).toBeGreaterThan(first.x + first.width / 2);
  });

  it('takes a font and a picture of its own in Japanese, and says how to install one', async () => {
    const files = { ...GAME, 'ja.ttf': FILES.japanese, 'yen.svg': GAME['coin.svg'].replace('/>', ' fill="#123456"/>') };
    const japanese = (source) =>
      source.replace(/`[^`]*`|\{[^}]*\}|\[\[.*?\]\]|<.*?>|[A-Za-z]+ ?/g, (part) => (/^\w/.test(part) ? '会社' : part));
    const game = await translatedGame('ja', { Intern: '新人' }, files, japanese);
    const [lacking] = (await check(game.folder, { lang: 'ja' })).diagnostics;
    expect(lacking.hint).toContain('npm install @expo-google-fonts/noto-sans-jp');
    game.change(
      'game.yaml',
      'lang/ja.po',
      '{ file: lang/ja.po, fonts: { Kana: ja.ttf }, pictures: { coin.svg: yen.svg } }',
    );
    game.change('rules.md', /$/, '\n{coin}\n');
    const out = join(game.folder, 'kit');
    expect((await build(game.folder, { lang: 'ja', out })).diagnostics).toEqual([]);
    expect((await pdfAt(out, 'rules.pdf')).text).toMatch(/2–4 ?人.*目次.*新人/s);
    expect(readFileSync(join(out, 'rules.html'), 'utf8')).toContain('#123456');
  });

  it('lets a card name a heading of another book, and hears of a gap within a ruling', async () => {
    const files = {
      ...GAME,
      'game.yaml': GAME['game.yaml']
        .replace('rules.md }', 'rules.md, cards: cards.md }\nrulings: [{ id: tie, title: Ties, text: "Say `= cry`." }]')
        .replace('cap: 5', 'cap: 5, cry: Hooray'),
      'staff.yaml': GAME['staff.yaml'].replace('Fetch 2 {coin}.', 'See [[Winning]].'),
      'cards.md': '::cards[staff]\n\n::rulings\n',
    };
    const game = await translatedGame('de', { ...GERMAN, 'See [[Winning]].': 'Siehe [[Winning]].', Hooray: '' }, files);
    expect(await faultsOf(game)).toEqual(['translation-missing msgstr ""']);
  });

  it('uses an optional font that is installed', async () => {
    const { folder } = await translatedGame('th', { Intern: 'ฝึกงาน' });
    expect((await check(folder, { lang: 'th' })).diagnostics).toEqual([]);
  });

  it('serves an expansion from its base’s file', async () => {
    const frost =
      'extends: game.yaml\nname: Frost\ncomponents: { staff: { items: [{ name: Yeti, cost: 1, rank: Junior, text: Roar. }] } }\n';
    const { folder, read } = await translatedGame('de', GERMAN, { ...GAME, 'frost.yaml': frost });
    const path = join(folder, 'frost.yaml');
    expect((await translate(path, 'de')).counts).toMatchObject({ entries: 3, missing: 3 });
    writeFileSync(
      join(folder, 'lang/frost.de.po'),
      read('lang/frost.de.po').replace(/(msgid "(\w.*)"\nmsgstr) ""/g, '$1 "$2!"'),
    );
    const out = join(folder, 'kit');
    expect((await build(path, { lang: 'de', out })).diagnostics).toEqual([]);
    expect((await pdfAt(out, 'sheets.pdf')).text).toMatch(/^(?!.*Praktikant)Yeti! 1 Münze zahlen Neuling Roar.!/);

    await rename(folder, 'staff.text', 'effect', { dataOnly: true });
    expect(read('lang/frost.de.po')).toContain('msgctxt "staff/yeti.effect"\nmsgid "Roar."\nmsgstr "Roar.!"');
    await rename(folder, 'staff/boss', 'Chief', { dataOnly: true });
    expect(read('lang/frost.de.po')).not.toContain('Chief');
  });
});

describe('translate, run again', () => {
  it('changes nothing by itself, marks what changed, and drops no text', async () => {
    const game = await translatedGame();
    game.change('lang/de.po', /(?=#: staff.yaml:1\nmsgctxt "staff\/intern.text")/, '# Ask Uli\n');
    const before = game.read();
    expect(await game.update()).toMatchObject({ ok: true, files: [] });
    game.change('staff.yaml', 'Fetch 2', 'Fetch 3');
    game.change('card.hbs', 'Leads', '');
    game.change('rules.md', 'Hire the', 'Now hire the');
    expect((await game.update()).counts).toMatchObject({ stale: 2, missing: 0, obsolete: 1 });
    expect(game.entry('staff/intern.text')).toMatchObject({
      isFuzzy: true,
      previous: 'Fetch 2 {coin}.',
      remarks: 'Ask Uli',
    });
    expect(game.read()).toContain('#~ msgstr "Leitet"');
    for (const text of before.match(/^msgstr "\w.*/gm)) expect(game.read()).toContain(text);
    game.change('card.hbs', '{{else}}', 'Leads{{else}}');
    expect((await game.update()).counts).toMatchObject({ stale: 2, missing: 0, obsolete: 0 });
  });

  it('follows renames, and asks only for the new name', async () => {
    const game = await translatedGame();
    for (const [what, to] of [
      ['cap', 'limit'],
      ['coin', 'gold'],
      ['staff.text', 'effect'],
      ['staff/boss', 'Chief'],
    ])
      expect((await rename(game.folder, what, to, { dataOnly: true })).files).toContain(game.path);
    expect(await faultsOf(game)).toEqual(['translation-stale msgstr "Chefin"']);
    expect(game.entry('staff/chief.effect').text).toBe('Zahle `= limit` {gold}: Entlasse 1 [[Intern|Praktikanten]].');
  });

  it('follows a rename though an icon keeps the old name', async () => {
    const game = await translatedGame();
    for (const [what, to] of [
      ['coin', 'intern'],
      ['staff/intern', 'Temp'],
    ])
      await rename(game.folder, what, to, { dataOnly: true });
    expect(game.entry('staff/boss.text').text).toBe('Zahle `= cap` {intern}: Entlasse 1 [[Temp|Praktikanten]].');
  });

  it('does not take another value or row for a rename', async () => {
    const game = await translatedGame();
    game.change('staff.yaml', '`= cap`', '`= cost`');
    game.change('rules.md', '[[Boss]]', '[[Intern]]');
    expect((await game.update()).counts.stale).toBe(2);
  });

  it('reads a file in the encoding that it names, with Windows’ line ends', async () => {
    const game = await translatedGame('de', { ...GERMAN, Intern: 'Stażysta' });
    const text = game.read().replace('charset=utf-8', 'charset=ISO-8859-2').replaceAll('\n', '\r\n');
    writeFileSync(game.path, iconv.encode(text, 'iso-8859-2'));
    expect((await list(game.folder, { lang: 'de' })).components.staff[0].name).toBe('Stażysta');
    await game.update();
    expect(game.read()).toContain('msgstr "Stażysta"\r\n');
  });

  it.skipIf(!HAS_GETTEXT)('writes what msgfmt accepts, and reads what msgmerge writes', async () => {
    const game = await translatedGame();
    const old = join(game.folder, 'old.po');
    writeFileSync(old, game.read());
    game.change('staff.yaml', 'to dismiss an', 'to \\"fire\\"\\nor dismiss an');
    game.change('card.hbs', 'Leads', '');
    await game.update();
    expect(
      spawnSync('msgfmt', ['-c', '-o', join(game.folder, 'de.mo'), game.path], { encoding: 'utf8' }),
    ).toMatchObject({ status: 0, stderr: '' });
    const facts = () =>
      game
        .entries()
        .map(({ context, source, text, isFuzzy, previous }) => ({ context, source, text, isFuzzy, previous }));
    const ours = facts();
    writeFileSync(game.path, spawnSync('msgmerge', ['-q', '--previous', '--width=30', old, game.path]).stdout);
    expect(facts()).toEqual(ours);
  });
});
