import fc from 'fast-check';
import { expect, test } from 'vitest';
import { parse } from 'yaml';
import { Problems } from '../../src/diagnostics/problems.ts';
import { editorSchemas } from '../../src/game/editor-schemas.ts';
import { gameJson } from '../../src/game/json.ts';
import { loadGame } from '../../src/game/load.ts';
import { openFiles } from '../../src/source/open-files.ts';
import { examplesIn } from '../support/docs.ts';
import { folderWith } from '../support/folder.ts';
import { lines } from '../support/over-limit.mjs';

const wide = `${Array.from({ length: 400 }, (_, n) => `f${n}`)}\n${lines(250, () => Array(400).fill(1).join())}`;
const folder = folderWith({ 'remarks.yaml': '#'.repeat(4e6), 'wide.csv': wide });

async function load(text: string) {
  const problems = new Problems();
  const overlay = new Map([['game.yaml', Buffer.from(text)]]);
  return { game: await loadGame(openFiles(folder, { overlay }), 'game.yaml', problems), problems };
}

test.each([
  [
    'a value that doubles at each step',
    `values:\n  v0: [1, 1]\n${lines(50, (n) => `  v${n + 1}: [= v${n}, = v${n}]`)}`,
  ],
  [
    'a map that doubles at each step',
    `values:\n  v0: 1\n${lines(50, (n) => `  v${n + 1}: { a: = v${n}, b: = v${n} }`)}`,
  ],
  ['a value that holds itself', 'values:\n  a: { inner: = a }'],
  ['a long chain of values', `values:\n${lines(500, (n) => `  v${n}: = v${n + 1}`)}\n  v500: 1`],
  ['a generator of long lists', `tables: { t: { items: [{ for: { n: 1..20000 }, a: [${'1,'.repeat(200)}] }] } }`],
  ['rows that share no key', `tables:\n  t:\n    items:\n${lines(600, (n) => `      - { k${n}: 1 }`)}`],
  [
    'many rows of many fields',
    `tables:\n  t:\n    items: [{ for: { n: 1..5000 } }]\n    fields:\n${lines(400, (n) => `      f${n}: text`)}`,
  ],
])('%s is refused by a limit', async (_, text) => {
  const { problems } = await load(text);
  expect(problems.list.map(({ code }) => code)).toContain('limit-exceeded');
});

const rowsWith = (field) => `tables: { t: { items: [{ for: { n: 1..20000 } }], fields: { a: ${field} } } }`;
const long = `values: { long: ${'x'.repeat(1e6)} }`;

test.each([
  ['one file named many times', 'total data', `tables: { t: { items: [${'remarks.yaml,'.repeat(999)}] } }`],
  ['the values of many files', 'cell', `tables: { t: { items: [${'wide.csv,'.repeat(999)}] } }`],
  ['many components', 'component', `components:\n${lines(999, (n) => `  c${n}: { kind: tokens }`)}`],
  ['many rulebooks', 'rulebook', `rulebooks:\n${lines(99, (n) => `  r${n}: rules.md`)}`],
  ['many values', 'declaration', `values:\n${lines(9999, (n) => `  v${n}: = w${n}`)}`],
  ['many unknown keys', 'declaration', lines(9999, (n) => `k${n}: 1`)],
  ['endless credits', 'details', `credits: ${'word '.repeat(99_999)}`],
  ['many ranges', 'cell', `tables: { t: { items: [{ for: { ${lines(999, (n) => ` v${n}: 1..20000,`)} } }] } }`],
  ['a default full of markup', 'cell', rowsWith(`{ type: text, default: "${'*a* '.repeat(99)}" }`)],
  ['a long text computed for every row', 'cell', `${long}\n${rowsWith('{ type: text, formula: long }')}`],
  ['a long text printed many times', 'formula step', `${long}\ncredits: "${'`= long`'.repeat(999)}"`],
  [
    'a long formula in every row',
    'formula step',
    rowsWith(`{ type: integer, default: '= length("${'x'.repeat(1500)}")' }`),
  ],
])('%s is refused by the %s limit', async (_, limit, text) => {
  const { problems } = await load(text);
  expect(problems.list).toMatchObject([{ message: expect.stringContaining(`over the ${limit} limit`) }]);
});

test('any change to a sound game gives a game or located diagnostics', async () => {
  const [example, rows] = examplesIn('docs/game-file.md').map(({ text }) => parse(text));
  example.components.staff.items = rows;
  example.components.box = { kind: 'box', holds: ['staff'], grid: { columns: 2, rows: 2 } };
  const words = [
    'staff',
    'teams',
    '= hand_size',
    '= staff',
    '= this',
    'd6',
    '`= name`',
    '[[Sales]]',
    'for',
    'list',
    'record',
    'enum',
    'ref',
    'default',
    'formula',
    'copies',
    'name',
    'id',
    'roll',
    'integer',
    '__proto__',
    '1..3',
    '',
  ];
  const word = fc.constantFrom(...words);
  const { junk } = fc.letrec((tie) => ({
    junk: fc.oneof(
      { maxDepth: 3 },
      word,
      fc.constantFrom(null, true, 0, -1, 2.5, 1e21),
      fc.array(tie('junk'), { maxLength: 3 }),
      fc.dictionary(word, tie('junk'), { maxKeys: 3 }),
    ),
  }));
  const placesIn = (node) =>
    Object.entries(node).flatMap(([key, value]) => [
      [node, key],
      ...(value && typeof value === 'object' ? placesIn(value) : []),
    ]);
  await fc.assert(
    fc.asyncProperty(
      fc.array(fc.tuple(fc.nat(), junk, fc.option(word, { freq: 2 })), { minLength: 1, maxLength: 4 }),
      async (changes) => {
        const changed = structuredClone(example);
        for (const [at, value, newKey] of changes) {
          const places = placesIn(changed);
          const [node, key] = places[at % places.length];
          Object.defineProperty(node, newKey ?? key, {
            value: structuredClone(value),
            enumerable: true,
            writable: true,
            configurable: true,
          });
        }
        const { game, problems } = await load(JSON.stringify(changed, null, 1));
        expect(problems.list.filter(({ line, message }) => !line || /undefined|\[object/.test(message))).toEqual([]);
        if (problems.hasErrors) return;
        expect(JSON.stringify([gameJson(game), [...editorSchemas(game)]])).toContain('"format":1');
      },
    ),
  );
});
