import { describe, expect, test } from 'vitest';
import { examplesIn } from '../support/docs.ts';
import { card, render, renderGame, runsOf, stampsOf } from './render.ts';

const row = {
  name: 'Ogre',
  cost: 0,
  role: 'boss',
  range: 2,
  tags: ['big', 'slow'],
  perks: [{ price: 1 }, { price: 4 }],
  note: null,
};

describe('helpers', () => {
  test.each([
    ['{{#if cost}}cost {{cost}}{{/if}}', 'cost 0'],
    ['{{#if note}}a{{else if (eq role "boss")}}b{{else}}c{{/if}}', 'b'],
    ['{{#unless (gt cost 0)}}free{{/unless}}', 'free'],
    ['{{range}} {{tags}} {{tags.length}} {{perks.[1].price}}', '2 big, slow 2 4'],
    [
      '{{#each perks as |perk i|}}{{i}}:{{price}}/{{perk.price}}/{{../name}}{{#unless @last}},{{/unless}}{{/each}}',
      '0:1/1/Ogre,1:4/4/Ogre',
    ],
    ['{{#each (calc "perks where price > 9")}}x{{else}}none{{/each}}', 'none'],
    ['{{#each (range 0 10 step=5)}}[{{calc "this * range + i" i=@index}}]{{/each}}', '[0][11][22]'],
    ['{{#each (range 3 1)}}x{{/each}}{{#repeat range}}o{{/repeat}}', 'oo'],
    ['{{#let twice=(calc "range * 2")}}{{calc "twice + game.hand"}}{{/let}}', '7'],
    ['{{default note "none"}} {{default cost 9}} {{if (includes tags "big") "yes" "no"}}', 'none 0 yes'],
    ['{{concat name "-" (lookup tags 1)}} {{join tags "+"}}', 'Ogre-slow big+slow'],
    ['{{and cost (not note) (or note name)}} {{le cost 0}} {{ne note ""}}', 'true true false'],
    ['{{game.name}} {{@component}} {{@side}} {{@width}}', 'Test Cards front 63.5'],
    ['{{#*inline "twice"}}{{x}}{{x}}{{/inline}}{{> twice x=range}}', '22'],
  ])('%s', async (template, expected) => {
    const { texts, found } = await render(card(template), { rows: [row], game: { values: { hand: 3 } } });
    expect(found).toEqual([]);
    expect(texts).toEqual([expected]);
  });

  test('each component counts its own printed rows', async () => {
    const deck = (items: object[]) => ({ kind: 'cards', size: 'poker', front: 'card.hbs', items });
    const components = {
      a: deck([{ name: 'A' }, { name: 'B', copies: 0 }, { name: 'C', copies: 3 }]),
      b: deck([{ name: 'D' }]),
    };
    const { texts } = await render(card('{{@number}} of {{@total}}'), { game: { components } });
    expect([texts[0], texts[2], texts[3]]).toEqual(['1 of 2', '2 of 2', '1 of 1']);
  });

  test('a movement diagram is drawn from a field', async () => {
    const { pieces, found } = await render(card('{{moves moves style="width: 30mm"}}'), {
      rows: [{ name: 'Rook', moves: [{ directions: 'orthogonal', range: 2 }] }],
    });
    expect(found).toEqual([]);
    expect(stampsOf(pieces[0].front.drawing.nodes)).toMatchObject([{ width: expect.closeTo(85, 0) }]);
  });
});

describe('a field as its header spells it', () => {
  const component = { items: 'cards.csv' };
  const files = { 'cards.csv': 'Name,Card Cost,Stats.Attack,Perks.1.Price,Qty\nOtter,3,4,5,1\n' };

  test.each([
    ['{{Name}} {{NAME}} {{this.Name}} {{@root.Name}}', 'Otter Otter Otter Otter'],
    ['{{[Card Cost]}} {{"Card Cost"}} {{Card-Cost}} {{lookup this "Card Cost"}}', '3 3 3 3'],
    ['{{Stats.Attack}} {{#each Perks}}{{Price}} {{../Name}}{{/each}}', '4 5 Otter'],
    ['{{calc "Card_Cost + Stats.Attack + sum(Perks.Price)"}}', '12'],
  ])('%s', async (template, expected) => {
    const { texts, found } = await render(card(template), { component, files });
    expect([found, texts]).toEqual([[], [expected]]);
  });

  test.each([
    ['{{CardCost}}', '`card_cost`'],
    ['{{calc "CardCost"}}', '`card_cost`'],
    ['{{Qty}}', 'write `copies`'],
    ['{{Card Cost}}', '`[Card Cost]`'],
  ])('%s gets a hint', async (template, hint) => {
    const { problems } = await render(card(template), { component, files });
    expect(problems).toMatchObject([{ severity: 'error', hint: expect.stringContaining(hint) }]);
  });
});

describe('partials', () => {
  const files = {
    'templates/tag.hbs':
      '{{defaults size="12pt"}}<style>.tag { color: red }</style><b class="tag" style="font-size: {{size}}">{{label}}</b>',
    'templates/frame.hbs': '<div>({{> @partial-block}})</div>',
    'templates/art/one.hbs': 'first',
    'templates/count.hbs': '{{n}}{{#if (gt n 1)}}{{> count n=(calc "n - 1")}}{{/if}}',
    'templates/theme.css': '.big { font-size: 20pt }',
  };

  test('take arguments and defaults, and bring their styles', async () => {
    const { pieces } = await render(card('{{> tag label=name}}{{> tag label="x" size="7pt"}}'), { files });
    expect(runsOf(pieces[0].front.drawing)).toMatchObject([
      { text: 'One', size: expect.closeTo(12), fill: '#ff0000' },
      { text: 'x', size: expect.closeTo(7) },
    ]);
  });

  test('wrap content, are picked by row, may use themselves, and share a stylesheet', async () => {
    const body = '{{#> frame}}{{> (concat "art/" id)}} {{> count n=3}}{{/frame}}';
    const { texts, pieces } = await render(
      `<link rel="stylesheet" href="theme.css"><div class="big" style="padding: 5mm">${body}</div>`,
      { files },
    );
    expect(texts).toEqual(['(first 321)']);
    expect(runsOf(pieces[0].front.drawing)[0].size).toBeCloseTo(20);
  });

  test.each([
    ['{{> track from=0 to=10 step=5}}', '0510'],
    ['{{> grid columns=2 rows=2 labels=true checker=true}}', 'A1B1\nA2B2'],
    ['{{> write-in headings=(list "Round" "Score") rows=2 numbered=true}}', 'RoundScore\n1\n2'],
    ['{{> write-in headings=(list "Who" "Score") labels=(list "Red" "Blue")}}', 'WhoScore\nRed\nBlue'],
  ])('%s is bundled', async (call, expected) => {
    const { texts, found } = await render(card(call));
    expect(found).toEqual([]);
    expect(texts[0].replaceAll(' ', '')).toBe(expected);
  });
});

test('a template named like a bundled partial can still use that partial', async () => {
  const { texts } = await render('', {
    component: { front: 'track.hbs' },
    files: { 'track.hbs': card('{{> track to=2}}') },
  });
  expect(texts[0].replaceAll(' ', '')).toBe('012');
});

describe('styles', () => {
  async function fillOf(css: string, attributes = '') {
    const { pieces, found } = await render(
      `<style>${css}</style><div class="card {{role}}" style="padding: 5mm; --tint: {{tint}}; --none: {{note}}"><p id="p" class="a" ${attributes}>x</p></div>`,
      { rows: [{ ...row, tint: '#0000ff' }] },
    );
    expect(found).toEqual([]);
    return runsOf(pieces[0].front.drawing)[0].fill;
  }

  test.each([
    ['#p { color: red } .card .a { color: blue }', '', '#ff0000'],
    ['.a { color: red } .a { color: lime } p { color: blue }', '', '#00ff00'],
    ['.a { color: red !important }', 'style="color: blue"', '#ff0000'],
    ['p { color: red } :where(.a) { color: blue }', '', '#ff0000'],
    ['.boss { & > p:first-child { color: red } }', '', '#ff0000'],
    [':root { --pale: color-mix(in srgb, var(--tint) 50%, white) } p { color: var(--pale) }', '', '#8080ff'],
    ['p { color: var(--none, red) }', '', '#ff0000'],
    ['.card { color: red }', 'style="color: {{note}}"', '#ff0000'],
    ['p { color: {{tint}} }', '', '#0000ff'],
  ])('%s %s', async (css, attributes, expected) => {
    expect(await fillOf(css, attributes)).toBe(expected);
  });
});

test('the examples in the manual work', async () => {
  const files = Object.fromEntries(examplesIn('docs/templates.md').map(({ title, text }) => [title, text]));
  const { found, texts, pieces } = await renderGame(files);
  expect(found).toEqual([]);
  expect(texts[0]).toMatch(/Intern\s*0\s*Gain 1 \.\n1 of 2/);
  expect(Object.keys(pieces[0].front.parts)).toEqual(['cost']);
  const withPartials = await renderGame({ ...files, 'staff.hbs': card('{{> badge value=cost}}{{> scene}}') });
  expect(withPartials.found).toEqual([]);
  const page = await withPartials.printed();
  expect([page.text, page.colorAt(6, 9), page.colorAt(7, 15), page.colorAt(15, 40)]).toEqual([
    '0',
    '#ffd700',
    '#1d6a73',
    '#ffffff',
  ]);
});
