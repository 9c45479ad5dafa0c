import { describe, expect, it } from 'vitest';
import { loadAssets } from '../../src/assets/load.ts';
import { renderPieces } from '../../src/face/pieces.ts';
import { allBlocks, textsOf, wordsOf } from '../../src/rulebook/book.ts';
import { resolveLeaflet } from '../../src/rulebook/leaflet.ts';
import { gameFrom } from '../support/games.ts';
import { inkOf } from '../support/pdf.ts';
import { bookFrom, DOC_EXAMPLES, DOC_GAME } from './support.ts';

const examples = DOC_EXAMPLES.filter(({ language }) => language === 'markdown').map(({ text }) => text);
const manual = await bookFrom(examples.join('\n'));
const pdf = await manual.pdf();
const textIn = (blocks) => [...allBlocks(blocks)].flatMap(textsOf).map(wordsOf).join('|').replaceAll('\u00a0', ' ');
const filler = `${'Words to fill the page. '.repeat(40)}\n\n`.repeat(4);

describe('the manual’s examples', () => {
  it('build with no problem', () => {
    expect(manual.diagnostics).toEqual([]);
  });

  it.each([
    ['a live value', 'Deal 3 cards'],
    ['a worked example', 'Power 3 costs 8'],
    ['true counts', '8 × Staff'],
    ['supplies', '2 × Six-sided die'],
    [
      'a worded entry with its nested list',
      /Manager Power 3\. Draw a card\. Pay 2 ?: Draw another\. This card is rare\./,
    ],
    ['chosen columns', 'Name Power Copies Intern 1 6 Manager 3 2'],
    ['one range', 'Power 1 2 3 4 5 Price 4 6 8 10 12'],
    ['two ranges with blanks', 'Employees Managers 1 2 3 4 1 8 16 24 32 2 8 12 16 3 8 11'],
    ['callouts', /1 Its name\. 2 What it does\./],
    ['rulings', 'Ties. Tied players share the win.'],
    ['the icons’ credit', 'game-icons.net'],
  ])('print %s', (_, expected) => {
    expect(pdf.text).toMatch(expected);
  });

  it('give the summary the last page to itself', () => {
    expect(pdf.pages.at(-1).text).toMatch(
      /At a glance Your turn 1\. Draw up to 3 cards\. 2\. Hire one of them\. (Tiny Office )?\d+$/,
    );
  });
});

it('a card’s text prints in a book as on the card, with the markup of its live values', async () => {
  const game = `
rulebooks: { rules: rules.md }
values: { scrap: "**Scrap** for X*2 or X*3" }
components: { cards: { items: [{ name: Cog, text: "\`= scrap\`" }] } }`;
  const { html, diagnostics } = await bookFrom('`= at(cards, 1).Text`', { 'game.yaml': game });
  expect(diagnostics).toEqual([]);
  expect(await html()).toMatch(/<(b|strong)>Scrap<\/\1> for X\*2 or X\*3/);
});

describe('references', () => {
  it('link to the page that they and the contents name, as the outline does', async () => {
    const { pdf: read } = await bookFrom(
      `::contents\n\n# Start\n\nSee [[End]], the [[Manager]] and [[Start]].\n\n${filler}# End\n\n::table[staff]\n\n::page\n\n::cards[staff]`,
    );
    const { pages, outline } = await read();
    const end = pages.findIndex(({ texts }) => texts.some(({ text, size }) => text === 'End' && size > 14));
    const entry = pages.length - 1;
    expect(end).toBeGreaterThan(1);
    expect(pages[1].text).toContain(`Contents Start 2 End ${end + 1}`);
    expect(pages[1].text).toContain(`See End (p. ${end + 1}), the Manager (p. ${entry + 1}) and Start.`);
    expect(new Set(pages[1].links.map(({ to }) => to.page))).toEqual(new Set([1, end, entry]));
    expect(outline).toMatchObject([
      { title: 'Start', to: { page: 1 } },
      { title: 'End', to: { page: end }, children: [{ title: 'Intern' }, { title: 'Manager', to: { page: entry } }] },
    ]);
  });

  it('print a row’s name for its id, and stay words where the book does not show the row', async () => {
    const { book, document } = await bookFrom('[[staff/intern]], [[Intern|interns]], [[tie]]');
    expect(textIn(book.blocks)).toBe('Intern, interns, Ties');
    expect(document.pages[1].links).toEqual([]);
  });
});

describe('a board', () => {
  it('can be a table top, with pieces at true size and place', async () => {
    const { pdf: read } = await bookFrom(
      ':::board\nsize: 635x300mm\npieces:\n  - { piece: Intern, at: [158.75mm, 150mm] }\n:::',
    );
    const [table, card] = await (await read()).pages[1].forms();
    expect(card.width / table.width).toBeCloseTo(0.1, 2);
    expect((card.x + card.width / 2 - table.x) / table.width).toBeCloseTo(0.25, 2);
  });

  it('puts each piece in its cell, turned as asked', async () => {
    const { pdf: read } = await bookFrom(
      ':::board\ngrid: 3x2\npieces:\n  - { each: staff, at: = desk }\n  - { piece: Intern, at: [2, 1], rotate: 90 }\n:::',
    );
    const forms = await (await read()).pages[1].forms();
    const [whole] = forms;
    const cells = forms
      .filter(({ depth }) => depth === 1)
      .map(({ x, y, width, height, angle }) => [
        Math.ceil(((x + width / 2 - whole.x) / whole.width) * 3),
        Math.ceil(((whole.y + whole.height - y - height / 2) / whole.height) * 2),
        angle,
      ]);
    expect(cells).toEqual([
      [1, 1, 0],
      [3, 2, 0],
      [2, 1, 90],
    ]);
  });
});

describe('a book', () => {
  it('takes its only top heading as its title', async () => {
    const { book } = await bookFrom('# How to play\n\n## Setup\n\nShuffle.');
    expect(book).toMatchObject({
      title: 'How to play',
      blocks: [{ kind: 'heading', level: 1 }, { kind: 'paragraph' }],
    });
  });

  it('saves ink on its cover and chapter bands when asked', async () => {
    const inks = async (ink: string) => {
      const { pages } = await (await bookFrom('# One\n\n# Two', {}, ink)).pdf();
      return Promise.all(pages.map(async (page) => inkOf(await page.pixels(20))));
    };
    const [full, low] = [await inks('full'), await inks('low')];
    for (const page of [0, 1]) expect(low[page]).toBeLessThan(full[page] / 3);
  });

  it('lists stand-ins, and says that they are not play-tested', async () => {
    const game = DOC_GAME.replace('copies: 6,', 'copies: 6, provenance: stand-in,');
    expect(textIn((await bookFrom('::rulings', { 'game.yaml': game })).book.blocks)).toMatch(
      /not been play-tested.*\|Staff: Intern\.$/,
    );
  });

  it('counts a long list of stand-ins in pieces, as the list of components does', async () => {
    const chips = `  chips:
    kind: tokens
    size: 20x20mm
    items: [{ for: { n: 1..7 }, name: "Chip \`= n\`", copies: 3, provenance: stand-in }]
`;
    const game = DOC_GAME.replace('components:\n', `components:\n${chips}`);
    expect(textIn((await bookFrom('::rulings', { 'game.yaml': game })).book.blocks)).toContain('Chips: all 21.');
  });

  it('reports a missing character, part or font where it is typed', async () => {
    const game = DOC_GAME.replace('heading: Oswald', 'heading: Oswalt');
    const { diagnostics } = await bookFrom(
      'One line,\nthen 漢 here.\n\n:::figure[Intern]\ncallouts:\n  nowhere: x\n:::',
      { 'game.yaml': game },
    );
    expect(diagnostics).toMatchObject([
      { code: 'font-unknown', file: 'game.yaml', hint: 'did you mean `Oswald`?' },
      { code: 'directive-option-invalid', file: 'rules.md', line: 6, column: 3 },
      { code: 'glyph-missing', file: 'rules.md', line: 2, column: 6 },
    ]);
  });

  it.each([
    ['before a face that is drawn for the book', '![A table](table.png)\n\n::figure[Intern]'],
    ['in a book that shows no face', '![A table](table.png)'],
  ])('reports a damaged picture %s', async (_, rules) => {
    const { diagnostics } = await bookFrom(rules, { 'table.png': 'not a picture' });
    expect(diagnostics).toMatchObject([{ code: 'image-unreadable', file: 'rules.md', line: 1 }]);
  });

  it.each([
    ['later in the text', '::credits\n\nPay {game-icons:two-coins}.', ''],
    ['on the cover', '::credits', ', cover: cover.html'],
  ])('credits a bundled icon that is first used %s', async (_, rules, cover) => {
    const { book, diagnostics } = await bookFrom(rules, {
      'game.yaml': `format: 1\nname: Dice\ncomponents:\n  dice: { kind: supply, items: [{ name: Die }] }\nrulebooks:\n  rules: { source: rules.md${cover} }\n`,
      'cover.html': '<div>{{icon "game-icons:two-coins"}}</div>',
    });
    expect(diagnostics).toEqual([]);
    expect(textIn(book.blocks)).toContain('game-icons.net');
  });

  it('works out the live values in a row’s text for that row', async () => {
    const game = DOC_GAME.replace('text: Draw a card.', 'text: "Draw `= power` **cards**."');
    const { book } = await bookFrom('`= item(staff, "Manager").text`', { 'game.yaml': game });
    expect(textIn(book.blocks)).toBe('Draw 3 cards.');
  });

  it('draws an icon field, however a formula reaches it', async () => {
    const game = DOC_GAME.replace('desk: text', 'desk: text\n      mark: { type: icon, default: coin }');
    const { book } = await bookFrom('`= item(staff, "Intern").mark`\n\n:::each[staff]\n`= mark`\n:::', {
      'game.yaml': game,
    });
    expect(book.blocks).toMatchObject(Array(3).fill({ content: [{ kind: 'icon', name: 'coin' }] }));
  });

  it('leaves a fault in a ruling, note or credit to the game, which reports it once', async () => {
    const game = `${DOC_GAME}credits: ["By [[Nobody]]"]\n`
      .replace('Tied players share the win.', '"See [[Nobody]]."')
      .replace('kind: supply', 'kind: supply\n    note: >-\n      Ask [[Nobody]].');
    const { diagnostics } = await bookFrom('::rulings\n\n::components\n\n::credits', { 'game.yaml': game });
    expect(diagnostics.map(({ code }) => code)).toEqual(Array(3).fill('reference-unknown'));
  });

  it('draws a diagram of each row’s moves, with a key', async () => {
    const game = DOC_GAME.replace(
      'desk: text',
      'desk: text\n      moves: { list: { record: { directions: text, range: integer } } }',
    ).replace('desk: a1,', 'desk: a1, moves: [{ directions: diagonal, range: 2 }],');
    const { book, diagnostics } = await bookFrom(
      '::moves[staff where count(moves) > 0]\n\n:::cards[at(staff, 1)]{side=none}\n::moves[this]\n\nWords.\n:::',
      { 'game.yaml': game },
    );
    expect(diagnostics).toEqual([]);
    expect(book.blocks).toMatchObject([
      { items: [{ picture: { description: 'How Intern moves' } }], caption: expect.any(Array) },
      { kind: 'entry', picture: { description: 'How Intern moves' }, blocks: [{ kind: 'paragraph' }] },
    ]);
  });
});

describe('a leaflet', () => {
  it('words just the given pieces as the game’s own reference does', async () => {
    const { game, problems } = await gameFrom({
      'game.yaml': DOC_GAME,
      'rules.md': '# A\n\n# B\n\n:::cards[staff]\nStrength `= power`, see [[B]].\n:::',
    });
    const assets = await loadAssets(game, problems);
    const [component] = game.components;
    const pieces = await renderPieces(
      game,
      assets,
      [{ component, row: component.rows[1], copies: 4 }],
      { bleed: 0, ink: 'full', cache: true },
      problems,
    );
    const leaflet = await resolveLeaflet(game, { title: 'Mine', pieces }, assets, problems);
    expect([textIn(leaflet.blocks), problems.list]).toEqual(['Manager|Strength 3, see B.', []]);
  });
});

it('shows every card where `::cards` names none', async () => {
  const [bare, named] = await Promise.all(
    ['::cards', '::cards[staff]'].map(async (rules) => (await bookFrom(rules)).pdf()),
  );
  expect(bare.text).toContain('Manager');
  expect(bare.text).toBe(named.text);
});
