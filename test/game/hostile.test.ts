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

const folder = folderWith();

async function load(text: string) {
  const problems = new Problems();
  const overlay = new Map([['game.yaml', Buffer.from(text)]]);
  return { game: await loadGame(openFiles(folder, { overlay }), 'game.yaml', problems), problems };
}

const many = (count: number, line: (index: number) => string) =>
  Array.from({ length: count }, (_, index) => line(index)).join('\n');

test.each([
  ['a value that doubles at each step', `values:\n  v0: [1, 1]\n${many(50, (n) => `  v${n + 1}: [= v${n}, = v${n}]`)}`],
  [
    'a map that doubles at each step',
    `values:\n  v0: 1\n${many(50, (n) => `  v${n + 1}: { a: = v${n}, b: = v${n} }`)}`,
  ],
  ['a value that holds itself', 'values:\n  a: { inner: = a }'],
  ['a long chain of values', `values:\n${many(500, (n) => `  v${n}: = v${n + 1}`)}\n  v500: 1`],
  ['a generator of long lists', `tables: { t: { items: [{ for: { n: 1..20000 }, a: [${'1,'.repeat(200)}] }] } }`],
  ['rows that share no key', `tables:\n  t:\n    items:\n${many(600, (n) => `      - { k${n}: 1 }`)}`],
  [
    'many rows of many fields',
    `tables:\n  t:\n    items: [{ for: { n: 1..5000 } }]\n    fields:\n${many(400, (n) => `      f${n}: text`)}`,
  ],
])('%s is refused by a limit', async (_, text) => {
  const { problems } = await load(text);
  expect(problems.list.map(({ code }) => code)).toContain('limit-exceeded');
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
