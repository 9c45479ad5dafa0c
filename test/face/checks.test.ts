import fc from 'fast-check';
import { describe, expect, test, vi } from 'vitest';
import { LIMITS } from '../../src/diagnostics/limits.ts';
import { ElementTally } from '../../src/face/element-tally.ts';
import { card, png, render, runsOf } from './render.ts';

const rows = [
  { name: 'A', power: 1, role: 'boss', perks: [{ price: 1 }] },
  { name: 'B', power: 2, role: 'clerk' },
];
const component = {
  fields: { power: 'integer', role: { enum: ['boss', 'clerk'] }, perks: { list: { record: { price: 'integer' } } } },
};
const files = {
  'badge.hbs': '{{defaults size="8mm"}}<b style="width: {{size}}">{{value}}</b>',
  'art/logo.png': png(8, 8),
};

/** `^` stands before the place where the one error belongs. */
describe('a fault in a template is reported once, at its place', () => {
  test.each([
    ['{{^^powr}}', 'template-name-unknown', '`power`'],
    ['{{#if ^^nme}}x{{/if}}', 'template-name-unknown', '`name`'],
    ['{{#if false}}{{#each perks}}{{^^prce}}{{/each}}{{/if}}', 'template-name-unknown', '`price`'],
    ['{{#each ^^prks}}{{price}}{{/each}}', 'template-name-unknown', '`perks`'],
    ['{{rich ^^nam}}', 'template-name-unknown', '`name`'],
    ['{{#if (gt ^^powr 1)}}x{{/if}}', 'template-name-unknown', '`power`'],
    ['{{> badge value=^^powr}}', 'template-name-unknown', '`power`'],
    ['{{^^game.nme}}', 'template-name-unknown', '`name`'],
    ['{{^^perks.price}}', 'template-name-unknown', '#each'],
    ['{{^^constructor}}', 'template-name-unknown', ''],
    ['{{^^name.__proto__}}', 'template-name-unknown', ''],
    ['{{calc "1 + ^^powr"}}', expect.stringMatching(/unknown/), '`power`'],
    ['{{#if (eq role ^^"bos")}}x{{/if}}', 'helper-argument', '`boss`'],
    ['{{#each ^^power}}x{{/each}}', 'helper-argument', '#each'],
    ['{{> badge value=1 ^^sise="2mm"}}', 'helper-argument', '`size`'],
    ['{{> ^^track}}', 'helper-argument', '`to=...`'],
    ['{{^^rihc name}}', 'helper-unknown', '`rich`'],
    ['{{#^^eahc perks}}{{price}}{{/eahc}}', 'helper-unknown', '`each`'],
    ['{{> ^^bagde}}', 'partial-not-found', '`badge`'],
    ['^^{{{name}}}', 'template-raw', 'rich name'],
    ['{{#^^if power}}x{{/each}}', 'template-syntax', '{{/if}}'],
    ['{{#if false}}{{icon ^^"con"}}{{/if}}', 'icon-unknown', '`coin`'],
    ['{{#if false}}<img src="^^art/lgo.png">{{/if}}', expect.stringMatching(/^file-/), 'logo.png'],
    ['<p style="background: ^^url(art/lgo.png)"></p>', expect.stringMatching(/^file-/), 'logo.png'],
    ['<style>.unused { ^^colr: red }</style>', 'css-property-unknown', '`color`'],
    ['<p style="^^colr: {{role}}">x</p>', 'css-property-unknown', '`color`'],
    ['<p style="^^text-overflow: ellipsis">x</p>', 'css-property-unknown', 'data-fit'],
    ['<style>p { color: ^^rde }</style><p>x</p>', 'css-value-invalid', '`red`'],
    ['{{#if false}}<p style="top: 0; display: ^^flx">x</p>{{/if}}', 'css-value-invalid', '`flex`'],
    ['<p style="width: ^^12">x</p>', 'css-value-invalid', '`12mm`'],
    ['<p style="border: ^^1mm soild red">x</p>', 'css-value-invalid', '`solid`'],
    ['<p style="color: ^^red margin: 0">x</p>', 'css-value-invalid', ''],
    ['<p style="background: ^^linear-gradient(red, bleu)">x</p>', 'css-value-invalid', '`blue`'],
    ['<p style="--tint: red; color: ^^var(--tnit)">x</p>', 'css-variable-unknown', '`--tint`'],
    ['<p style="font-family: ^^Oswld, serif">x</p>', 'font-unknown', '`Oswald`'],
    ['<p style="font: ^^bold 9pt Arial">x</p>', 'font-unknown', 'fonts:'],
    ['<style>^^p::first-letter { color: red }</style>', 'css-syntax', '`::before`'],
    ['<style>^^@font-face { src: url(x) }</style>', 'css-syntax', 'fonts:'],
    ['<style>^^p { color: red </style>', 'css-syntax', '}'],
    ['<table><^^col><tr><td>x</td></tr></table>', 'html-element-unknown', 'first row'],
    ['<table><tr><td ^^colspan="0">x</td></tr></table>', 'html-attribute-invalid', 'whole number'],
    ['<^^p style="content: \'x\'">x</p>', 'css-value-invalid', '`::before`'],
    [
      '<p style="writing-mode: vertical-rl"><^^b style="writing-mode: horizontal-tb">x</b></p>',
      'css-value-invalid',
      'upright',
    ],
    ["<p style=\"grid-template-areas: ^^'a b' 'b a'\">x</p>", 'css-value-invalid', 'rectangle'],
    ['<p style="background-position: ^^left right">x</p>', 'css-value-invalid', 'order'],
    ['<p style="box-shadow: ^^red 1mm">x</p>', 'css-value-invalid', 'order'],
    ['<p style="height: 9mm; background: ^^linear-gradient(45deg)"></p>', 'css-value-invalid', 'order'],
    ['<^^script>alert(1)</script>', 'html-element-unknown', ''],
    ['<p ^^data-fti="6pt">x</p>', 'html-attribute-invalid', '`data-fit`'],
    ['<p ^^STYLE="color: red">x</p>', 'html-attribute-invalid', '`style`'],
    ['<p ^^Class="a">x</p>', 'html-attribute-invalid', '`class`'],
    ['<p ^^data-Fit="6pt">x</p>', 'html-attribute-invalid', '`data-fit`'],
    ['<p ^^data-fit="small">x</p>', 'html-attribute-invalid', '6pt'],
    ['<^^b>x', 'html-misplaced', '</b>'],
    ['<p ^^{{role}}>x</p>', 'html-misplaced', ''],
    ['<^^svg><rect/></svg>', 'html-attribute-invalid', 'viewBox'],
    ['</div><^^div>', 'template-root', 'one `<div>`'],
    ['<p style="transform: ^^rotate(3mm)">x</p>', 'css-value-invalid', ''],
  ])('%s', async (marked, code, hint) => {
    const result = await render(`<div style="padding: 5mm">\n${marked.replace('^^', '')}\n</div>`, {
      rows,
      component,
      files,
    });
    const place = { file: 'card.hbs', line: 2, column: marked.indexOf('^^') + 1 };
    expect(result.problems).toMatchObject([{ code, severity: 'error', ...place, hint: expect.stringContaining(hint) }]);
    expect(result.pieces).toEqual([]);
  });
});

test('a fault in a partial is reported in the partial', async () => {
  const { found } = await render(card('{{> bad}}{{> bad}}'), {
    rows,
    files: { 'bad.hbs': '\n{{powr}}\n<p style="colr: red"></p>' },
  });
  expect(found.sort()).toEqual(['css-property-unknown bad.hbs:3', 'template-name-unknown bad.hbs:2']);
});

test('one run reports the faults of the template and of its rows', async () => {
  const { found } = await render(card('{{nme}} <b style="colr: red">{{name}}</b>'), {
    rows: [{ name: 'A' }, { name: '龍' }],
  });
  expect(found.sort()).toEqual([
    'css-property-unknown card.hbs:1',
    'glyph-missing rows.yaml:2',
    'template-name-unknown card.hbs:1',
  ]);
});

test('a bad value from data is reported at its row, and the other rows are drawn', async () => {
  const template = '<style>p { color: var(--tint) }</style><div style="padding: 5mm; --tint: {{tint}}"><p>x</p></div>';
  const { found, pieces } = await render(template, {
    rows: [
      { name: 'A', tint: 'red' },
      { name: 'B', tint: 'rde' },
    ],
  });
  expect(found).toEqual(['css-value-invalid rows.yaml:2']);
  expect(pieces.map(({ row }) => row.name)).toEqual(['A']);
});

test('a plain tag that prints markup gets one note', async () => {
  const { problems } = await render(card('{{name}}'), {
    rows: [{ name: '**A**' }, { name: '1 {coin}' }, { name: '2 * 3' }],
  });
  expect(problems).toMatchObject([{ code: 'template-plain', severity: 'note', hint: 'write `{{rich name}}`' }]);
});

test('too many elements are foreseen from a side’s first faces, and one large face does not condemn a deck', () => {
  const facesUntilRefused = (sides: [elements: number, faces: number][]) => {
    const tally = new ElementTally();
    let seen = 0;
    for (const side of sides) {
      for (let face = 0; face < side[1]; face++) {
        tally.add(side, ...side);
        seen += 1;
        if (tally.isOverLimit) return seen;
      }
    }
  };
  expect(facesUntilRefused([[4000, 20_000]])).toBe(10);
  expect(
    facesUntilRefused([
      [5000, 1],
      [49, 20_000],
    ]),
  ).toBeUndefined();
});

test('the elements of all faces together are limited', async () => {
  const most = vi.spyOn(LIMITS.gameElements, 'most', 'get').mockReturnValue(5);
  const { problems, pieces } = await render(card('<p>{{name}}</p><p></p>'), { rows });
  most.mockRestore();
  expect([problems, pieces]).toMatchObject([[{ message: expect.stringContaining('total element limit') }], []]);
});

test.each(['crad.hbs', 'card.html'])('a missing template names the nearest one: %s', async (front) => {
  const { problems } = await render(card(''), { component: { front } });
  expect(problems).toMatchObject([{ code: 'template-not-found', file: 'game.yaml', hint: 'did you mean `card.hbs`?' }]);
});

describe('data stays data', () => {
  test('in text and attributes', async () => {
    const name = '<b>{{id}}</b> &amp; "x\' onload=y>';
    const { texts, pieces } = await render(card('<p class={{name}} title="{{name}}">{{name}}</p>'), {
      rows: [{ name }],
    });
    expect(texts).toEqual([name]);
    expect(runsOf(pieces[0].front.drawing)[0].font).toContain('/400/');
  });

  test('in inline SVG', async () => {
    const name = '</text><rect/>&';
    const { texts } = await render(card('<svg viewBox="0 0 200 20"><text y="15">{{name}}</text></svg>'), {
      rows: [{ name }],
    });
    expect(texts).toEqual([name]);
  });

  test.each([
    'red; display: none',
    'red } p { color: blue',
    'url(../outside.png)',
    'url(http://example.invalid/a.png)',
  ])('in a style: %s', async (tint) => {
    const { problems, pieces } = await render(card('x', 'background: {{tint}}'), { rows: [{ name: 'A', tint }] });
    expect(problems).toMatchObject([{ severity: 'error', file: 'rows.yaml' }]);
    expect(pieces).toEqual([]);
  });

  test('a lookup reaches no prototype', async () => {
    const { texts } = await render(
      card('[{{lookup this "constructor"}}{{lookup (list 1) "map"}}{{lookup game "__proto__"}}]'),
    );
    expect(texts).toEqual(['[]']);
  });
});

test.each([
  '<img src="http://example.invalid/a.png">',
  '<img src="../outside.png">',
  '<p style="mask-image: url(//example.invalid/a.png)"></p>',
  '<svg viewBox="0 0 1 1"><image href="https://example.invalid/a.png"/></svg>',
  '<link rel="stylesheet" href="https://example.invalid/a.css">',
  '{{> ../outside}}',
])('nothing is read from outside the game: %s', async (content) => {
  const { problems, pieces } = await render(card(content));
  expect(problems).toMatchObject([{ severity: 'error', file: 'card.hbs' }]);
  expect(pieces).toEqual([]);
});

test.each([
  ['{{#each (range 1 1000000000)}}{{/each}}', 'template loop'],
  ['{{#repeat 1000}}{{#repeat 1000}}{{/repeat}}{{/repeat}}', 'template loop'],
  ['{{> self}}', 'partial recursion'],
  ['<p style="background: repeating-conic-gradient(red 0, blue 0.01deg)"></p>', 'conic gradient'],
  ['{{#repeat 200}}<p style="background: conic-gradient(red, blue)"></p>{{/repeat}}', 'conic gradient'],
  [
    '{{#repeat 30}}abcdefghij {{/repeat}}{{#repeat 1600}}<p style="position: absolute; inset: 0; background: #0001"></p>{{/repeat}}',
    'overlap',
  ],
  ['{{#repeat 6000}}<i></i>{{/repeat}}', 'face element'],
  ['{{#repeat 9000}}words{{/repeat}}', 'face text'],
  ['{{#repeat 99}}<div>{{/repeat}}', 'nesting'],
  [`${'{{#if name}}'.repeat(300)}${'{{/if}}'.repeat(300)}`, 'template depth'],
  [`<style>${'p { top: 0 }'.repeat(4000)}</style>`, 'style'],
])('limit %#', async (content, limit) => {
  const { problems } = await render(card(content), { rows, files: { 'self.hbs': 'a{{> self}}{{> self}}' } });
  expect(problems).toMatchObject([{ code: 'limit-exceeded', message: expect.stringContaining(`${limit} limit`) }]);
});

test.each([
  ['flex', 'flex'],
  ['flex', 'flex; flex-direction: column; max-height: 70mm'],
  ['flex; flex-flow: column wrap; align-items: baseline', 'grid; height: 99%'],
  ['grid', 'grid; grid-template: 1fr / auto'],
  ['inline-block; width: 99%', 'inline-flex'],
  ['table', 'table-cell'],
  ['block; float: left', 'block; writing-mode: vertical-rl'],
])('boxes of `%s` and `%s` may nest as deep as any', async (outer, inner) => {
  const nest = `${`<div style="display: ${outer}"><div style="display: ${inner}">`.repeat(30)}word${'</div>'.repeat(60)}`;
  expect(await render(card(nest))).toMatchObject({ problems: [], texts: ['word'] });
});

const located = ({ problems, pieces }) => {
  expect(problems.filter(({ file, line }) => !file || !(line > 0))).toEqual([]);
  expect(pieces.length > 0 || problems.some(({ severity }) => severity === 'error')).toBe(true);
};

test('any template gives a face or a located error', async () => {
  const parts =
    '<div>|</div>|<p style="|">|<b>|</b>|<svg viewBox="0 0 9 9">|</svg>|<style>|</style>|<img src="|{{|}}|{{name}}|{{#if power}}|{{/if}}|{{#each perks}}|{{/each}}|{{else}}|{{> badge value=1}}|{{icon "coin"}}|{{rich name}}|{{this}}|{{"x"}}|{{(not 1)}}|{{../@x}}|color:|red|;|{|}|(|)|"|&#1;|\u0001| |שלום|<br>'.split(
      '|',
    );
  const template = fc.array(fc.constantFrom(...parts), { maxLength: 8 }).map((chosen) => card(chosen.join('')));
  await fc.assert(fc.asyncProperty(template, async (text) => located(await render(text, { rows, component, files }))));
});

test('any style gives a face or a located error', async () => {
  const { PROPERTIES } = await import('../../src/face/css/properties.ts');
  const words = [
    '0',
    '1',
    '-2mm',
    '50%',
    '1e9px',
    '0.001px',
    '2em',
    '1fr',
    '9deg',
    'red',
    'calc(1mm / 0)',
    'calc(50% + 1mm)',
    ',',
    '/',
    'inherit',
    'url(art/logo.png)',
    'radial-gradient(red)',
  ];
  const declaration = fc.constantFrom(...PROPERTIES).chain(([property, grammar]) =>
    fc
      .array(fc.constantFrom(...words, ...grammar.words, ...grammar.functions.map((name) => `${name}(1mm)`)), {
        minLength: 1,
        maxLength: 2,
      })
      .map((value) => `${property}: ${value.join(' ')}`),
  );
  await fc.assert(
    fc.asyncProperty(declaration, async (style) =>
      located(await render(card(`<p data-bleed style="${style}">a b</p>`), { files })),
    ),
  );
});
