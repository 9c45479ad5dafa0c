import { readFileSync } from 'node:fs';
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { parse, parseDocument, stringify } from 'yaml';
import { examplesIn } from '../support/docs.ts';
import { dataOf, yamlOf } from './reading.ts';

describe('values and places', () => {
  test('keeps the spelling of a value beside its meaning', () => {
    const { node } = yamlOf('[1.10, +1, 007, No, true, "3", ~, Null, .inf]');
    expect(node.items.map(({ text, value }) => [text, value])).toEqual([
      ['1.10', 1.1],
      ['+1', 1],
      ['007', 7],
      ['No', 'No'],
      ['true', true],
      ['3', '3'],
      ['', null],
      ['Null', 'Null'],
      ['.inf', '.inf'],
    ]);
  });

  test.each([
    ['a: pay HERE', 1, 8],
    ['a: "say \\"x\\" \\u00e9 HERE"', 1, 22],
    ["a: 'it''s HERE'", 1, 11],
    ['a: one\n  two HERE', 2, 7],
    ['a: >- # why\n  one\n\n  two HERE\n', 4, 7],
    ['a: |\r\n  one\r\n    HERE\r\n', 3, 5],
    ['a: "one \\\n  two\\nHERE"', 2, 8],
    ['b: 1\ra: HERE', 2, 4],
  ])('finds a word within %j', (text, line, column) => {
    const scalar = yamlOf(text).node.entries.at(-1).value;
    expect(scalar.spanAt(scalar.text.indexOf('HERE'))).toMatchObject({ line, column });
  });

  test('follows anchors and merge keys, with a row’s own fields winning', () => {
    const text =
      '- &base\n  name: A\n  cost: 1\n- name: B\n  <<: *base\n- { <<: [{ cost: 2 }, *base], tags: &t [x] }\n- tags: *t\n';
    expect(yamlOf(text)).toMatchObject({
      value: [{ name: 'A', cost: 1 }, { name: 'B', cost: 1 }, { name: 'A', cost: 2, tags: ['x'] }, { tags: ['x'] }],
      diagnostics: [],
    });
  });

  test.each([
    '%YAML 1.2\n---\na: 1\n...\n',
    'a: 1\n  two\n\n  null\nb: x\n  - y # z\n',
    'a:\n- 1\n- - 2\n  - 3\nb:\n',
    'a: [\n  1, # one\n  &x 2,\n]\nb: *x',
    'a: !!str 3\n"b c": |+\n  x\n\nd: >2\n    y\n',
    '  - a: 1\n    b:\n      c\n  -\n    d: 2',
    '{\n\t"a": [1, {"b":"\\u00e9\\/"}]\n}',
    '--- # top\n- http://x.invalid:80/#a\n- a#b\n- -1\n- ?x\n---\n',
  ])('reads %j as the yaml package does', (text) => {
    expect(yamlOf(text)).toMatchObject({ value: parse(text.replace(/---\n$/, '')), diagnostics: [] });
  });

  test.each([
    ['a: [\n{"b": 1},\n\t{"b": 2} # two\n]\nc: 3', { a: [{ b: 1 }, { b: 2 }], c: 3 }],
    ['- a: &x {\n  b: [\n  1\n  ]\n  }\n- *x', [{ a: { b: [1] } }, { b: [1] }]],
    ['-\ta: 1\n  b: 2', [{ a: 1, b: 2 }]],
  ])('reads %j, which YAML refuses but which can mean only one thing', (text, value) => {
    expect(yamlOf(text)).toMatchObject({ value, diagnostics: [] });
  });

  test('a prototype key is only a key', () => {
    expect(yamlOf('__proto__: { polluted: 1 }').node.entries[0].key).toBe('__proto__');
    expect({}).not.toHaveProperty('polluted');
  });
});

describe('tags and directives', () => {
  test.each([
    ['- !!omap\n  - name: A\n  - cost: 1', [{ name: 'A', cost: 1 }]],
    ['!!omap [b: 1, a: 2]', { b: 1, a: 2 }],
    ['a: !!set { x, y }', { a: ['x', 'y'] }],
    ['a: !!set\n  ? x\n  ? y\nb: !!set\n  z:', { a: ['x', 'y'], b: ['z'] }],
    ['!!pairs [a: 1, a: 2]', [{ a: 1 }, { a: 2 }]],
    ['[!!timestamp 2024-01-02, !!int "3", !!str 4]', ['2024-01-02', 3, '4']],
    ['%YAML 1.1\n---\n[no, 010, 1:30, 2024-01-02, !!omap [a: 1]]', ['no', 10, '1:30', '2024-01-02', { a: 1 }]],
    ['%TAG !y! tag:yaml.org,2002:\n---\na: !y!str 1', { a: '1' }],
  ])('%j is read', (text, value) => {
    const { value: read, diagnostics } = yamlOf(text);
    expect([read, diagnostics]).toEqual([value, []]);
  });

  test.each([
    ['a: 1\nb: !!binary aGk=', '!!binary', 2, 4],
    ['a: !!binary |\n  aGk=', '!!binary', 1, 4],
    ['- !card # wow!\n  name: A', '!card', 1, 3],
    ['- !card { name: A }', '!card', 1, 3],
    ['- { a: !!python/tuple [1] }', '!!python/tuple', 1, 8],
    ['a: !!omap 3', '!!omap', 1, 4],
  ])('%j is refused at its tag', (text, tag, line, column) => {
    expect(yamlOf(text).diagnostics).toMatchObject([{ message: expect.stringContaining(`\`${tag}\``), line, column }]);
  });

  test('any tag in any place gives a value or a located error', () => {
    const names = 'omap set pairs binary timestamp merge str int float bool null map seq js/function'.split(' ');
    const tag = fc.constantFrom('', '', '!', '!x', '!e!x', '!<a:b>', '&a', ...names.map((name) => `!!${name}`));
    const head = fc.constantFrom('', '%YAML 1.1\n---\n', '%YAML 3\n---\n', '%TAG !e! tag:x,1:\n---\n', '%TAG\n');
    const shape = fc.constantFrom(
      '@\n- @ a: @ 1\n- @\n  - @ b',
      '@ [@ a, @ b: @ 1, @ {@ c}, @ [], @ *a]',
      '@\n? @ a\n@ <<: @ {b: @}\nc: @ |\n  d',
    );
    fc.assert(
      fc.property(head, shape, fc.infiniteStream(tag), (start, body, tags) => {
        const { node, diagnostics } = yamlOf(start + body.replaceAll('@', () => tags.next().value));
        expect(node !== undefined || diagnostics.length > 0).toBe(true);
        for (const { line, column, hint } of diagnostics) expect(line >= 1 && column >= 1 && !!hint).toBe(true);
      }),
    );
  });
});

describe('YAML as people type it', () => {
  test.each([
    ['- name: A\n\tcost: 2\n\tpower: 1', 'yaml-tab', 2, '`  cost: 2`'],
    ['- name: A\n  \tcost: 2', 'yaml-tab', 2, 'cost: 2`'],
    ['- name: A\n\u00a0\u00a0cost: 2', 'yaml-tab', 2, '`  cost: 2`'],
    ['a:\n\u00a0\u00a0b: 2', 'yaml-tab', 2, '`  b: 2`'],
    ['- name: A\n  cost: 1\n  name: B', 'yaml-key-repeated', 3, '- name: B'],
    ['- text: Pay #3 coins', 'yaml-tail-lost', 1, '- text: "Pay #3 coins"'],
    ['- text: Go viral #blessed', 'yaml-tail-lost', 1, '"Go viral #blessed"'],
    ['- text: Gain the # of cards', 'yaml-tail-lost', 1, '"Gain the # of cards"'],
    ['- color: #ff0000 # red', 'yaml-tail-lost', 1, '- color: "#ff0000" # red'],
    ['- text: {coin}', 'yaml-quotes-needed', 1, '- text: "{coin}"'],
    ['- text: {coin} each', 'yaml-quotes-needed', 1, '- text: "{coin} each"'],
    ['- text: {coin}{coin}: draw', 'yaml-quotes-needed', 1, '- text: "{coin}{coin}: draw"'],
    ['- text: Cost: 2 # why', 'yaml-quotes-needed', 1, '- text: "Cost: 2" # why'],
    ['- text: Choose one:', 'yaml-quotes-needed', 1, '"Choose one:"'],
    ['- text: [[Intern]]', 'yaml-quotes-needed', 1, '"[[Intern]]"'],
    ['- text: [[Intern]] wins', 'yaml-quotes-needed', 1, '"[[Intern]] wins"'],
    ['- text: **Bold** move', 'yaml-quotes-needed', 1, '"**Bold** move"'],
    ['- text: *quietly*', 'yaml-quotes-needed', 1, '"*quietly*"'],
    ['- text: `= cost` coins', 'yaml-quotes-needed', 1, '"`= cost` coins"'],
    ['- text: !Boom now', 'yaml-quotes-needed', 1, '"!Boom now"'],
    ['- text: "Hi," she said', 'yaml-quotes-needed', 1, `'"Hi," she said'`],
    ['- text: Draw one\n    and then: stop', 'yaml-quotes-needed', 2, '"Draw one and then: stop"'],
    ['- { name: A, text: Draw, then stop }', 'yaml-quotes-needed', 1, 'text: "Draw, then stop" }'],
    ['- { name: A, text: Gain {coin} now, cost: 1 }', 'yaml-quotes-needed', 1, 'text: "Gain {coin} now", cost: 1 }'],
    ['- { name: A, color: #d6452f, cost: 1 }\n- name: B', 'yaml-quotes-needed', 1, 'color: "#d6452f", cost: 1 }'],
    ['a: &t Two more: ahead\nb: *t', 'yaml-quotes-needed', 1, 'a: &t "Two more: ahead"'],
    ['a:\n  fields:\n    b: x\n  c: x\n    d: x', 'yaml-syntax', 4, '`    c: x`'],
    ['- name: A\n   cost: 2', 'yaml-syntax', 2, '`  cost: 2`'],
    ['- name: A\n cost: 2', 'yaml-syntax', 2, '`  cost: 2`'],
    ['- name: A\n  cost:2', 'yaml-syntax', 2, 'cost: 2'],
    ['- name:A\n  cost: 2', 'yaml-syntax', 1, 'name: A'],
    ['- name: A\n-name: B', 'yaml-syntax', 2, '- name: B'],
    ['- text: "open\n  cost: 2', 'yaml-syntax', 1, '- text: "open"'],
    ['- art: "art\\ogre.png"', 'yaml-syntax', 1, "'art\\ogre.png'"],
    ['```yaml\n- name: A\n```', 'yaml-syntax', 1, 'backticks'],
    ['- name: A\n  cost:\u00a02', 'yaml-syntax', 2, 'cost: 2'],
    ['a: [1, 2\nb: 3', 'yaml-syntax', 1, 'brackets'],
    ['a: 1\n---\nb: 2', 'yaml-syntax', 2, 'remove this line'],
    ['a: &base 1\nb: *bsae', 'yaml-alias-unknown', 2, '`*base`'],
    ['a: &self [*self]', 'yaml-alias-unknown', 1, 'earlier'],
  ])('%j gets one message, with the mended line', (text, code, line, hint) => {
    expect(yamlOf(text).diagnostics).toMatchObject([{ code, line, hint: expect.stringContaining(hint) }]);
  });

  test.each([
    'cost: 3 # cheap',
    'cost: 3 #2 was too cheap',
    'name: Ogre # the big one',
    'name: Ogre # 3',
    'name: Ogre  #the big one',
    'name: Ogre #TODO rename',
    'role: clerk #for now',
    'target: any # or none',
    'text: "Pay" #3 is quoted',
    'cost: # computed',
    'items: #1 of 2\n  - a',
    'text: |\n  Pay #3 coins',
  ])('the comment in %j is left in peace', (text) => {
    expect(yamlOf(text).diagnostics).toEqual([]);
  });

  test('one run reports the faults of every row, and still reads what was plainly meant', () => {
    const { value, diagnostics } = yamlOf('- a: {coin} x\n- a: Cost: 2\n  b: 1\n');
    expect(value).toEqual([{ a: '{coin} x' }, { a: 'Cost: 2', b: 1 }]);
    expect(diagnostics.map(({ line }) => line)).toEqual([1, 2]);
  });

  test('a fault that swallows the rest of the file does not hide later ones', () => {
    const { diagnostics } = yamlOf('- a: "open\n- a: [1, 2\n- a: 1\n  b:2\n- a: fine\n- a: x: y\n---\nb: 1');
    expect(diagnostics.map(({ line }) => line)).toEqual([1, 2, 4, 6, 7]);
  });

  test('a value that a comma cut short is read whole, so that nothing else finds fault with it', () => {
    expect(yamlOf('{ formula: price(a, b, c), cost: 1 }').value).toEqual({ formula: 'price(a, b, c)', cost: 1 });
  });

  test('a missing comma in JSON is not read as text', () => {
    expect(yamlOf('[{"a": 1 "b":2}]', 'cards.json')).toMatchObject({ node: undefined, diagnostics: [{ column: 8 }] });
  });
});

test('docs/yaml.md says what happens', () => {
  const traps = [...readFileSync('docs/yaml.md', 'utf8').matchAll(/^\| `(.+)` \| .+ \| `(.+".*)` \|$/gm)];
  expect(traps.length).toBeGreaterThan(5);
  for (const [, typed, mended] of traps) {
    expect(yamlOf(typed).diagnostics).toMatchObject([{ hint: expect.stringContaining(mended) }]);
    expect(yamlOf(mended).diagnostics).toEqual([]);
  }
  expect(yamlOf(examplesIn('docs/yaml.md')[0].text).value[1]).toMatchObject({ name: 'Ice Bolt', cost: 2 });
});

describe('data files', () => {
  test('names fields as headers are named, and looks inside a wrapper', async () => {
    expect((await dataOf('a.json', '{"cards": [{"Card Name": "A", "qty": 2}]}')).rows).toEqual([
      { card_name: 'A', qty: 2 },
    ]);
    expect((await dataOf('a.yml', '# nothing yet\n')).rows).toEqual([]);
  });

  test.each([
    ['- name: Imp\n- Ogre', '- name: "Ogre"'],
    ['name: Ogre', 'dash'],
    ['name: A\ncomponents: {}', 'game.yaml'],
  ])('%j is not a list of rows', async (text, hint) => {
    expect((await dataOf('a.yaml', text)).diagnostics).toMatchObject([
      { code: 'data-shape', hint: expect.stringContaining(hint) },
    ]);
  });
});

test.each(
  [
    [
      'YAML alias',
      `a0: &a0 [x]\n${Array.from({ length: 30 }, (_, n) => `a${n + 1}: &a${n + 1} [*a${n}, *a${n}]\n`).join('')}`,
    ],
    ['YAML alias', `a: &a ${'x'.repeat(100_000)}\nb: [${'*a,'.repeat(1000)}]`],
    ['nesting', `a0: &a0 [x]\n${Array.from({ length: 99 }, (_, n) => `a${n + 1}: &a${n + 1} [*a${n}]\n`).join('')}`],
    ['nesting', '['.repeat(50_000)],
    ['nesting', '- '.repeat(50_000)],
    ['nesting', `a: !!seq ${'['.repeat(50_000)}`],
    ['YAML size', `[${'1,'.repeat(700_000)}]`],
    ['YAML size', `[${','.repeat(700_000)}]`],
  ].map(([limit, text]) => ({ limit, text })),
)('refuses what is over the $limit limit', ({ limit, text }) => {
  expect(yamlOf(text)).toMatchObject({
    node: undefined,
    diagnostics: [{ message: expect.stringContaining(`${limit} limit`) }],
  });
});

test('a long file of wrapped text is within the limits', () => {
  const row = '- name: A\n  text: one\n    two\n  flavor: "three\n    four"\n';
  expect(yamlOf(row.repeat(10_000)).value.at(-1)).toEqual({ name: 'A', text: 'one two', flavor: 'three four' });
});

describe('against the yaml package', () => {
  const word = fc.string({ unit: fc.constantFrom(...'ab 1:#-,{}[]"\'\\\n\t*&!|>é'), maxLength: 12 });
  const { tree } = fc.letrec((tie) => ({
    tree: fc.oneof(
      { maxDepth: 3 },
      word,
      fc.integer(),
      fc.boolean(),
      fc.constant(null),
      fc.array(tie('tree'), { maxLength: 3 }),
      fc.dictionary(fc.stringMatching(/^[a-c][a-c :]{0,3}$/), tie('tree'), { maxKeys: 3, noNullPrototype: true }),
    ),
  }));
  const style = fc.record({
    indent: fc.integer({ min: 2, max: 4 }),
    indentSeq: fc.boolean(),
    lineWidth: fc.constantFrom(0, 10, 80),
    minContentWidth: fc.constant(5),
    collectionStyle: fc.constantFrom('any', 'flow'),
    defaultKeyType: fc.constant('PLAIN'),
    defaultStringType: fc.constantFrom('PLAIN', 'QUOTE_DOUBLE', 'QUOTE_SINGLE', 'BLOCK_FOLDED', 'BLOCK_LITERAL'),
  });
  const document = fc
    .tuple(fc.array(tree, { maxLength: 3 }), style, fc.boolean())
    .map(([rows, options, isWindows]) => stringify(rows, options).replaceAll('\n', isWindows ? '\r\n' : '\n'));

  test('whatever it writes reads the same', () => {
    fc.assert(
      fc.property(document, (text) => {
        const reference = parseDocument(text);
        fc.pre(reference.errors.length === 0 && !/\[\[\p{L}/u.test(text));
        expect(yamlOf(text).value).toEqual(reference.toJS());
      }),
    );
  });

  test('damaged text gives the same value or a located error', () => {
    const damaged = fc
      .tuple(document, fc.nat(), fc.nat(3), word)
      .map(
        ([text, at, cut, insert]) => text.slice(0, at % text.length) + insert + text.slice((at % text.length) + cut),
      );
    fc.assert(
      fc.property(damaged, (text) => {
        const { value, diagnostics } = yamlOf(text);
        const errors = diagnostics.filter(({ severity }) => severity === 'error');
        for (const { line, column, hint } of errors) expect(line >= 1 && column >= 1 && hint !== undefined).toBe(true);
        if (errors.length > 0) return;
        expect(value).not.toBeUndefined();
        const reference = parseDocument(text.replace(/\r(?!\n)/g, '\n'), { stringKeys: true });
        if (reference.errors.length === 0) expect(value).toEqual(reference.toJS());
      }),
    );
  });
});
