import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { parse, stringify } from 'yaml';
import { yamlOf } from '../reading.ts';
import { add, duplicate, edited, remove, set } from './editing.ts';

const ITEMS = ['components', 'staff', 'items'];

describe('an edit changes no other byte', () => {
  test.each([
    ['- a:   1   # why\r\n  b: 2\n', set(0, { a: 5 }), '- a:   5   # why\r\n  b: 2\n'],
    ['- a: \'x\'\n  b: "x"\n  c: x', set(0, { a: "it's", b: 'y', c: 'z' }), "- a: 'it''s'\n  b: \"y\"\n  c: z"],
    ['- a: x', set(0, { a: '123' }), '- a: "123"'],
    ['- a: x', set(0, { a: 'Pay #3: {coin}' }), '- a: "Pay #3: {coin}"'],
    ['- { a: x, b: 1 }', set(0, { a: 'p, q', c: true }), '- { a: "p, q", b: 1, c: true }'],
    ['- Card Cost: 1', set(0, { card_cost: 2 }), '- Card Cost: 2'],
    ['- a: # computed\n', set(0, { a: 1 }), '- a: 1 # computed\n'],
    ['- a: 1 # why\r\n- a: 2\r\n', set(0, { b: 'x' }), '- a: 1 # why\r\n  b: x\r\n- a: 2\r\n'],
    ['- a: 1\n  b: 2\n  c: 3\n', set(0, { a: null, c: null }), '- b: 2\n'],
    ['- a: 1\n  b: 2 # why\n', set(0, { b: null }), '- a: 1\n  b: # why\n'],
    ['- a: | # why\n    x\n  b: 1', set(0, { a: 'one\n\ntwo' }), '- a: |- # why\n    one\n\n    two\n  b: 1'],
    [
      '- a: >-\n    x\n',
      set(0, { a: 'word '.repeat(14).trim() }),
      `- a: >-\n   ${' word'.repeat(12)}\n    word word\n`,
    ],
    ['- a: > # why\n    x\n  b: 1', set(0, { a: 3 }), '- a: 3 # why\n  b: 1'],
    ['- a: one\n    two\n  b: 1', set(0, { a: 'x' }), '- a: x\n  b: 1'],
    [
      '- p:\n  - { n: 1 } # first\n  - { n: 2 }\n',
      set(0, { 'p.2.n': 3, 'p.3.n': 4 }),
      '- p:\n  - { n: 1 } # first\n  - { n: 3 }\n  - { n: 4 }\n',
    ],
    [
      '- p:\n    - x # 1st\n    - y\n    - z # 3rd\n',
      set(0, { p: ['x', 'z'] }),
      '- p:\n    - x # 1st\n    - z # 3rd\n',
    ],
    ['- p: [b, c]', set(0, { p: ['a', 'b', 'c'] }), '- p: [a, b, c]'],
    ['- a: 1\n', set(0, { p: [{ n: 1 }], 'r.x': 2 }), '- a: 1\n  p:\n    - { n: 1 }\n  r: { x: 2 }\n'],
    ['- &b { a: 1 }\n- <<: *b\n  n: x\n', set(1, { a: 2 }), '- &b { a: 1 }\n- <<: *b\n  n: x\n  a: 2\n'],
    ['- t: &t [x]\n- t: *t\n', set(1, { 't.2': 'y' }), '- t: &t [x]\n- t: [x, y]\n'],
    ['-\n- a: 1\n', set(0, { a: 2 }), '-\n- a: 2\n'],
    [
      '# top\n- a: 1\n\n- a: 2\n  # note\n# end\n',
      add({ a: 3, b: 'x' }),
      '# top\n- a: 1\n\n- a: 2\n  # note\n\n- a: 3\n  b: x\n# end\n',
    ],
    ['- { a: 1 }', add({ a: 2 }), '- { a: 1 }\n- { a: 2 }'],
    ['# none yet', add({ a: 1, b: 2 }), '# none yet\n- a: 1\n  b: 2\n'],
    ['[]\n', add({ a: 1 }), '- a: 1\n'],
    [
      '- a: 1 # why\n  b: 1.10\n- a: 2\n',
      duplicate(0, { a: 9 }),
      '- a: 1 # why\n  b: 1.10\n- a: 9 # why\n  b: 1.10\n- a: 2\n',
    ],
    ['- &b { a: 1 }\n- *b\n', duplicate(0, { a: 2 }), '- &b { a: 1 }\n- { a: 2 }\n- *b\n'],
    ['# top\n- a: 1\n\n# next\n- a: 2\n', remove(0), '# top\n# next\n- a: 2\n'],
    ['- a: 1\n\n- a: 2 # gone\n\n- a: 3\n', remove(1), '- a: 1\n\n- a: 3\n'],
    ['- a: 1\r\n- a: 2', remove(1), '- a: 1'],
    ['# top\n- a: 1\n', remove(0), '# top\n[]\n'],
    [
      'components:\n  staff:\n    items:\n      - f.csv\n      - { a: 1 }\n',
      set(1, { a: 2 }, ITEMS),
      'components:\n  staff:\n    items:\n      - f.csv\n      - { a: 2 }\n',
    ],
    [
      'components:\n  staff:\n    items: [] # none\n',
      add({ a: 2 }, ITEMS),
      'components:\n  staff:\n    items: # none\n      - a: 2\n',
    ],
    [
      'components:\n  staff:\n    items:\n    - a: 1\n    size: x',
      remove(0, ITEMS),
      'components:\n  staff:\n    items: []\n    size: x',
    ],
  ])('%j', (text, edit, wanted) => {
    expect(edited('a.yaml', text, edit)).toMatchObject({ text: wanted, codes: [] });
  });

  test('JSON stays JSON, in its own layout', () => {
    const text = '{"cards": [\n\t{\n\t\t"a": 1\n\t}\n]}';
    expect(edited('a.json', text, set(0, { b: 'x' }), add({ a: 2 })).text).toBe(
      '{"cards": [\n\t{\n\t\t"a": 1,\n\t\t"b": "x"\n\t},\n\t{\n\t\t"a": 2\n\t}\n]}',
    );
  });
});

test.each([
  ['- &b { a: 1 }\n- <<: *b\n', set(0, { a: 2 }), 'edit-shared'],
  ['- &b\n  a: 1\n- <<: *b\n', set(0, { c: 2 }), 'edit-shared'],
  ['- &b { a: 1 }\n- <<: *b\n', remove(0), 'edit-shared'],
  ['- a: &n 1\n- a: *n\n', set(0, { a: 2 }), 'edit-shared'],
  ['- p: [x]', set(0, { 'p.3': 'z' }), 'edit-invalid'],
  ['- p: x', set(0, { 'p.q': 'z' }), 'edit-invalid'],
  ['- a: 1', set(4, { a: 2 }), 'edit-invalid'],
  ['- a: 1\n b: 2', set(0, { a: 2 }), 'yaml-syntax'],
])('%j refuses an edit', (text, edit, code) => {
  expect(edited('a.yaml', text, edit)).toMatchObject({ text: undefined, codes: [code] });
});

describe('random edits', () => {
  const text = fc.string({ unit: fc.constantFrom(...'ab 1:#-,{}[]"\'\\\n*é', 'null'), minLength: 1, maxLength: 8 });
  const scalar = fc.oneof(text, fc.integer(), fc.boolean());
  const record = fc.dictionary(fc.constantFrom('x', 'y'), scalar, { minKeys: 1, noNullPrototype: true });
  const value = fc.oneof(scalar, record, fc.array(fc.oneof(scalar, record), { maxLength: 3 }));
  const row = fc.dictionary(fc.constantFrom('a', 'b', 'c'), value, { minKeys: 1, noNullPrototype: true });
  const rows = fc.array(row, { minLength: 1, maxLength: 4 });
  const style = fc.record({
    indent: fc.integer({ min: 2, max: 4 }),
    indentSeq: fc.boolean(),
    lineWidth: fc.constantFrom(0, 20),
    collectionStyle: fc.constantFrom('any', 'any', 'flow'),
    defaultKeyType: fc.constant('PLAIN'),
    defaultStringType: fc.constantFrom('PLAIN', 'QUOTE_DOUBLE', 'QUOTE_SINGLE', 'BLOCK_FOLDED', 'BLOCK_LITERAL'),
  });
  const steps = fc.array(fc.tuple(fc.constantFrom('set', 'duplicate', 'remove', 'keep'), row), {
    minLength: 4,
    maxLength: 4,
  });

  function planned(before, actions, added) {
    const edits = before.flatMap((_, index) => {
      const [action, values] = actions[index];
      return action === 'keep' ? [] : [action === 'remove' ? remove(index) : { set, duplicate }[action](index, values)];
    });
    const after = before.flatMap((old, index) => {
      const changed = { ...old, ...actions[index][1] };
      return { set: [changed], duplicate: [old, changed], remove: [], keep: [old] }[actions[index][0]];
    });
    return { edits: [...edits, ...added.map((values) => add(values))], after: [...after, ...added] };
  }

  test('give what another parser reads as the wanted rows, with the same line ends', () => {
    fc.assert(
      fc.property(
        rows,
        style,
        steps,
        fc.array(row, { maxLength: 2 }),
        fc.constantFrom('\n', '\r\n'),
        (before, options, actions, added, lineEnd) => {
          const source = `# top\n${stringify(before, options)}# end\n`.replaceAll('\n', lineEnd);
          // A scalar that keeps its trailing blank lines has no safe place after it, and such edits are refused.
          fc.pre(!/[|>]\d?\+/.test(source) && JSON.stringify(yamlOf(source).value) === JSON.stringify(before));
          const { edits, after } = planned(before, actions, added);
          const result = edited('a.yaml', source, ...edits);
          expect(result.codes).toEqual([]);
          expect(parse(result.text)).toEqual(after);
          expect(result.text.startsWith(`# top${lineEnd}`) && result.text.endsWith(`# end${lineEnd}`)).toBe(true);
          expect(new Set(result.text.match(/\r?\n/g))).toEqual(new Set([lineEnd]));
        },
      ),
    );
  });

  test('keep JSON valid', () => {
    fc.assert(
      fc.property(
        rows,
        steps,
        fc.array(row, { maxLength: 2 }),
        fc.constantFrom('', '  ', '\t'),
        (before, actions, added, indent) => {
          const { edits, after } = planned(before, actions, added);
          expect(JSON.parse(edited('a.json', JSON.stringify(before, null, indent), ...edits).text)).toEqual(after);
        },
      ),
    );
  });

  test('of one value leave every byte around it', () => {
    fc.assert(
      fc.property(rows, rows, value, (above, below, wanted) => {
        const [head, tail] = [`${stringify(above)}- name: X\n  mark:   `, `  # why\n${stringify(below)}`];
        const { text: result } = edited('a.yaml', `${head}old${tail}`, set(above.length, { mark: wanted }));
        expect(result.startsWith(head) && result.endsWith(tail)).toBe(true);
        expect(parse(result)[above.length].mark).toEqual(wanted);
      }),
    );
  });

  test('of any text give bytes or an error', () => {
    const noise = fc.string({
      unit: fc.constantFrom('- ', 'a: ', 'b:', '\n', '  ', ...'x[]{},#|>"\r', '&k ', '*k', '<<: ', '? '),
      maxLength: 16,
      size: 'max',
    });
    fc.assert(
      fc.property(
        noise,
        fc.constantFrom(set(0, { a: [1], b: null }), add({ a: 1 }), duplicate(0, { a: 'y' }), remove(0)),
        (tail, edit) => {
          const { bytes, codes } = edited('a.yaml', `- a: ${tail}`, edit);
          expect(bytes === undefined).toBe(codes.length > 0);
        },
      ),
    );
  });
});
