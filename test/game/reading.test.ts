import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import fc from 'fast-check';
import iconv from 'iconv-lite';
import { describe, expect, test } from 'vitest';
import { build, check, editGame, list } from '../../src/index.ts';
import { contentsOf, folderWith } from '../support/folder.ts';

/** Lists game.yaml if it is among the files, else the first as a lone file. */
async function read(files: Record<string, string | Uint8Array> | string, options = {}) {
  const contents = typeof files === 'string' ? { 'c.csv': files } : files;
  const entry = 'game.yaml' in contents ? '' : Object.keys(contents)[0];
  const { components, diagnostics } = await list(join(folderWith(contents), entry), options);
  const rows = components?.cards;
  return {
    rows,
    diagnostics,
    cards: rows?.map(({ name, copies }) => (copies === 1 ? name : `${name} ×${copies}`)).join(' | '),
    said: diagnostics.map(({ severity, code }) => `${severity} ${code}`),
    hints: diagnostics.map(({ hint }) => hint).join('\n'),
  };
}

const game = (component: string, files: object) => ({ 'game.yaml': `components: { cards: ${component} }`, ...files });
const UNSURE = ['warning header-unsure'];

describe('the header', () => {
  test.each([
    ['Word\nPear\nName\nTitle\nFig', 'Pear | Name | Title | Fig', []],
    ['Prompt\nHum; then bow\nHop\nDuck; roll', 'Hum; then bow | Hop | Duck; roll', []],
    ['Prompt\nHum, then bow\nName, rank, age', 'Hum, then bow | Name, rank, age', []],
    ['Beast,Speed\nFox,3\nCount,1', 'Fox | Count', []],
    ['Fruit\n\nName\nPear', 'Pear', ['note row-passed-over']],
    ['Cards\nBeast;Speed\nFox;3\nElk;2', 'Fox | Elk', ['note row-passed-over']],
    ['| name | cost |\n|---|---|\n| Fox | 2 |', 'Fox', ['note row-passed-over']],
    ['Pear\nFig\nName', 'Fig | Name', UNSURE],
    ['Power\nFig', 'Fig', UNSURE],
    ['Fresh fruit\nName\nFig', 'Fig', UNSURE],
    ['Fox,Fuchs\nElk,Elch', 'Elk', UNSURE],
    ['Attack,Deal damage\nBlock,Stop it', 'Block', UNSURE],
    ['7\n8', '7 | 8', UNSURE],
    ['Fox,300,Steal an egg.\nElk,500,Charge ahead.', 'Fox | Elk', UNSURE],
    ['Name,Cost\nFox,2\n\nName,Type,Text\nElk,a,b', 'Elk', [...UNSURE, ...UNSURE]],
    ['Beast;Speed, top\nFox;2,5', 'Fox', ['warning separator-unsure']],
    ['name,cost,text\nBEASTS,,\nFox,2,a\nElk,1,b', 'BEASTS | Fox | Elk', ['warning row-unsure']],
    ['name,cost,text\nPASS,,\nWOLF,2,a\nBEAR,1,b', 'PASS | WOLF | BEAR', []],
    ['Role,Team\nSeer,Village', 'Seer', []],
    ['name,qty,mass\n,-,kg\nFox,2,6', 'Fox ×2', ['warning row-unsure']],
    ['name,cost,text\nFox,2,a\nElk,1,b\n\nMade by us', 'Fox | Elk | Made by us', ['warning row-unsure']],
    ['name;Anzahl\nFox;1\nElk;2\nSumme;3', 'Fox | Elk ×2', ['warning sheet-totals']],
    ['name,qty\nFox,1\nElk,2\n,3', 'Fox | Elk ×2', ['warning sheet-totals']],
    ['name,qty\nFox,2\nSubtotal,2\nElk,1', 'Fox ×2 | Elk', ['warning sheet-totals']],
  ])('%j', async (text, cards, said) => expect(await read(text)).toMatchObject({ cards, said }));

  test('a doubt names what settles it, for a lone file and in a game', async () => {
    const files = { 'c.csv': 'Pear\nFig' };
    expect((await read(files)).hints).toMatch(/`--header 1`.*`--header none`/);
    expect((await read(game('{ items: c.csv }', files))).hints).toContain('{ file: c.csv, header: none }');
    expect(await read(files, { header: 'none' })).toMatchObject({ cards: 'Pear | Fig', said: [] });
    expect(await read(files, { header: 1 })).toMatchObject({ cards: 'Fig', said: [] });
    expect(await read(game('{ fields: { pear: text }, items: c.csv }', files))).toMatchObject({ said: [] });
    const used = game('{ front: f.hbs, items: c.csv }', { ...files, 'f.hbs': '{{pear}}' });
    expect(await read(used)).toMatchObject({ cards: 'Fig', said: [] });
  });

  test.each([
    ['{ items: { file: c.csv, header: 3 } }', 'name,a,b,c\n\nbeast;qty\nFox;2', { name: 'Fox', copies: 2 }],
    [
      '{ items: [{ file: c.csv, header: none, columns: { B: name, 1: copies } }] }',
      '2,Fox',
      { name: 'Fox', copies: 2 },
    ],
    ['{ fields: { cost: integer }, items: { file: c.csv, header: none } }', 'Fox,2', { name: 'Fox', cost: 2 }],
    ['{ fields: { word: text }, items: { file: c.csv, header: none } }', 'Fox', { name: 'Fox', word: 'Fox' }],
    [
      '{ items: { file: c.csv, columns: { gold: cost.gold, C: text } } }',
      'name,Gold\nFox,2,Hi',
      { cost: { gold: 2 }, text: 'Hi' },
    ],
  ])('%s', async (component, text, row) => {
    expect(await read(game(component, { 'c.csv': text }))).toMatchObject({ rows: [row], said: [] });
  });

  test.each([
    ['header: 0', 'error value-invalid'],
    ['header: 9', 'error header-missing'],
    ['encoding: klingon', 'error value-invalid'],
    ['columns: [name]', 'error value-invalid'],
    ['columns: { name: [a] }', 'error value-invalid'],
    ['columns: { nmae: title }', 'warning column-unknown'],
  ])('`%s` gets a message, in a list of items too', async (key, said) => {
    for (const items of [`{ file: c.csv, ${key} }`, `[{ file: c.csv, ${key} }]`])
      expect((await read(game(`{ items: ${items} }`, { 'c.csv': 'name\nFox' }))).said).toEqual([said]);
  });

  test('the options are checked, and are not for a game', async () => {
    const files = { 'c.csv': 'name\nFox' };
    for (const options of [{ header: 'top' }, { encoding: 'base64' }])
      expect((await read(files, options)).said).toEqual(['error option-invalid']);
    expect((await read(game('{ items: c.csv }', files), { header: 1 })).hints).toContain('header: 1');
  });

  test('every row below the first is a card, or is named', async () => {
    const cell = fc.constantFrom('Name', 'qty', 'Total', 'Fox', 'Hum; bow', 'Text', '2', '', 'Cost', '```', '_own');
    const line = fc.array(cell, { minLength: 1, maxLength: 3 }).map((cells) => cells.join());
    await fc.assert(
      fc.asyncProperty(fc.array(line, { minLength: 2, maxLength: 6 }), async (lines) => {
        const { rows, diagnostics } = await read(lines.join('\n'));
        const named = diagnostics.filter(({ message }) => /passed over|left out|has nothing/.test(message));
        const filled = lines.filter((text) => /[^,]/.test(text));
        if (rows) expect(rows.length + named.length).toBeGreaterThanOrEqual(filled.length - 1);
      }),
      { numRuns: Number(process.env.FUZZ_RUNS ?? 75) },
    );
  });
});

describe('copies', () => {
  const headers = `Qty.|Q'ty|Q.tà|Nº de copias|No. of copies|Number in deck|# in deck|# Cards|Copies per deck|Card count|Duplication|Anzahl|MENGE
    Stückzahl|Quantité|Quantite|Nombre d'exemplaires|Cantidad|Quantità|Aantal|Ilość|Antal|Количество|Кол-во`;
  test.each(headers.split(/\||\n */))('are headed %s', async (header) => {
    expect(await read(`Name,${header}\nFox,3\nElk,`)).toMatchObject({ cards: 'Fox ×3 | Elk', said: [] });
  });

  test.each([
    ['Name,#\nFox,2\nElk,2', 'Fox ×2 | Elk ×2', ['note copies-from-count']],
    ['Name,#\nFox,7\nElk,2', 'Fox ×7 | Elk ×2', ['warning copies-unsure']],
    ['#,Name\n1,Fox\n2,Elk\n3,Owl', 'Fox | Elk | Owl', []],
    ['Nom,Nombre\nFox,2', 'Fox ×2', ['note copies-from-count']],
    ['Tipo,Nombre,Cantidad\nBestia,Zorro,2', 'Zorro ×2', []],
    ['Name,Amount\nFox,2', 'Fox', ['warning copies-unsure']],
    ['Name,Quanity\nFox,2', 'Fox', ['warning copies-unsure']],
    ['Name,Menge\nNote,5000', 'Note', ['warning copies-unsure']],
    ['Name,Anzahl,Menge\nFox,2,3', 'Fox', ['warning copies-unsure', 'warning copies-unsure']],
    ['Name,Qty,Anzahl,Amount\nFox,2,3,4', 'Fox ×2', []],
    ['Name,Cost,Power,Level,Player count,Card number\nFox,2,1,3,4,2', 'Fox', []],
  ])('%j', async (text, cards, said) => expect(await read(text)).toMatchObject({ cards, said }));

  test.each([
    ['{ fields: { anzahl: integer }, items: c.csv }', {}, []],
    ['{ items: { file: c.csv, columns: { Anzahl: anzahl } } }', {}, []],
    ['{ front: f, items: c.csv }', { 'f.hbs': '{{> p}}', 'templates/p.hbs': '{{anzahl}}' }, ['note copies-unsure']],
    ['{ items: c.csv } }\nchecks: [{ rule: sum(cards.anzahl) = 3 }]\nx-a: { a: 1', {}, ['note copies-unsure']],
  ])('a column that the game declares or uses stays a field: %j', async (component, files, said) => {
    const found = await read(game(component, { 'c.csv': 'Name,Anzahl\nFox,3', ...files }));
    expect(found).toMatchObject({ rows: [{ copies: 1, anzahl: 3 }], said });
  });
});

describe('names and ids', () => {
  test.each(['Card Name', 'Card', 'Titel', 'Nom', 'Nombre', 'Nome', 'Naam', 'Nazwa', 'Название'])(
    '%s',
    async (header) => {
      expect(await read(`Type,${header},Text\nBeast,Fox,Run\nBird,Owl,Fly`)).toMatchObject({
        cards: 'Fox | Owl',
        said: [],
      });
    },
  );

  test.each(['Card Name', 'Title', 'Nombre'])('%s need not be among `fields`, and an edit finds it', async (header) => {
    const files = game('{ items: c.csv, fields: { text: text } }', { 'c.csv': `Text,${header}\nRun,Fox\n` });
    const folder = folderWith(files);
    const values = { name: 'Owl', text: 'Flee the [[Fox]]' };
    expect((await editGame(folder, [{ action: 'add', component: 'cards', values }], { dataOnly: true })).ok).toBe(true);
    expect(readFileSync(join(folder, 'c.csv'), 'utf8')).toBe(`Text,${header}\nRun,Fox\nFlee the [[Fox]],Owl\n`);
    expect(await read(files)).toMatchObject({ cards: 'Fox', said: [] });
  });

  test('a column that repeats gives way to one that does not, with a note', async () => {
    const found = await read('Type,Beast,Cost\nWild,Fox,1\nWild,Owl,2');
    expect(found).toMatchObject({ cards: 'Fox | Owl', said: ['note name-unsure'] });
  });

  test('ids that repeat are data in a lone file, and in a game an error that says how to make them so', async () => {
    const files = { 'c.csv': 'Side,ID,Might\nRed,12,3\nBlue,12,4' };
    expect(await read(files)).toMatchObject({
      rows: [{ id_number: 12 }, { id_number: 12 }],
      said: ['note id-as-field'],
    });
    expect((await read(game('{ items: c.csv }', files))).hints).toContain('columns: { id: unit }');
    const renamed = await read(game('{ items: { file: c.csv, columns: { ID: unit } } }', files));
    expect(renamed).toMatchObject({ rows: [{ id: 'red', unit: 12 }, { unit: 12 }], said: [] });
  });
});

describe('numbers', () => {
  const sheet = (cells: string[]) => ({
    'c.csv': `name;price\n${cells.map((cell, at) => `R${at};${cell}`).join('\n')}`,
  });
  const declared = (type: string, cells: string[]) =>
    game(`{ fields: { price: ${type} }, items: c.csv }`, sheet(cells));

  test.each([
    [
      ['1 000', "2'500", '3\u202f000', '4’000'],
      [1000, 2500, 3000, 4000],
    ],
    [
      ['1.234,5', '8.000'],
      [1234.5, 8000],
    ],
    [
      ['1,234.5', '8,000'],
      [1234.5, 8000],
    ],
    [
      ['1.000.000', '1.250'],
      [1_000_000, 1250],
    ],
    [
      ['0,5', '1,250'],
      [0.5, 1.25],
    ],
    [
      ['1.5E+03', '１２'],
      [1500, 12],
    ],
  ])('%j are %j', async (cells, numbers) => {
    const rows = numbers.map((price) => ({ price }));
    expect(await read(declared('number', cells))).toMatchObject({ rows, said: [] });
    expect(await read(sheet(cells))).toMatchObject({ rows, said: [] });
  });

  test.each(['8.000', '8,000', '1.250'])('%s alone is never taken in silence', async (cell) => {
    expect(await read(sheet([cell, '40']))).toMatchObject({
      rows: [{ price: cell }, {}],
      said: ['warning number-unsure'],
    });
    for (const type of ['integer', 'number'])
      expect((await read(declared(type, [cell]))).hints).toContain(`\`${cell.replace(/\D/, '')}\``);
  });

  test('between commas a point marks decimals, unless a zero ends them', async () => {
    expect(await read('name,mass\nFox,1.125')).toMatchObject({ rows: [{ mass: 1.125 }], said: [] });
    expect((await read('name,mass\nFox,8.000')).said).toEqual(['warning number-unsure']);
    expect((await read({ 'c.yaml': '- { name: Fox, mass: 8.000 }' })).said).toEqual(['warning number-unsure']);
  });
});

test.each([
  ['"Bite, then hide".', '"Bite, then hide".'],
  ['"Shoo," she said', '"Shoo," she said'],
  ['"Up" or "down, fast"', '"Up" or "down, fast"'],
])('text after a quote stays in its cell: %s', async (cell, text) => {
  expect(await read(`name,text,cost\nFox,${cell},2`)).toMatchObject({ rows: [{ text, cost: 2 }], said: [] });
});

describe('encodings', () => {
  test.each([
    ['windows-1251', 'Лиса'],
    ['windows-1250', 'Żółć'],
    ['windows-1252', '„Fuß“ à 2 €'],
    ['shift_jis', '狐の面'],
  ])('%s gets a warning at its cell, and is right once it is named', async (encoding, text) => {
    const files = { 'c.csv': iconv.encode(`name,text\nFox,${text}`, encoding) };
    const { diagnostics, rows, hints } = await read(files);
    expect(diagnostics).toMatchObject([{ code: 'file-encoding', severity: 'warning', line: 2, column: 2 }]);
    expect([rows[0].text === text, hints]).toEqual([
      encoding === 'windows-1252',
      expect.stringContaining('--encoding'),
    ]);
    expect(await read(files, { encoding })).toMatchObject({ rows: [{ text }], said: [] });
    const yaml = { 'c.yaml': iconv.encode(`- name: ${text}`, encoding) };
    const named = game(`{ items: { file: c.yaml, encoding: ${encoding} } }`, yaml);
    expect(await read(named)).toMatchObject({ cards: text, said: [] });
  });

  test('a file that was saved again as UTF-8 is read so', async () => {
    expect(await read('name\nЛиса', { encoding: 'windows-1251' })).toMatchObject({ cards: 'Лиса', said: [] });
  });

  test('UTF-16 with no mark has to be named', async () => {
    const files = { 'c.csv': iconv.encode('name\nCafé', 'utf-16le') };
    expect((await read(files)).hints).toContain('--encoding utf-16le');
    expect((await read(files, { encoding: 'utf-16le' })).cards).toBe('Café');
  });

  test.each(['', '\uFEFF'])('a stray byte in UTF-8 is an error at its cell', async (mark) => {
    const bytes = Buffer.concat([Buffer.from(`${mark}name,text\nCafé,x\nFox,Se`), Buffer.from([0xf1, 0x6f, 0x72])]);
    const { diagnostics } = await read({ 'c.csv': bytes });
    expect(diagnostics).toMatchObject([{ code: 'file-encoding', severity: 'error', line: 3, column: 2 }]);
  });

  test('game.yaml and a rulebook in Windows-1252 get a warning each', async () => {
    const western = (text: string) => iconv.encode(text, 'windows-1252');
    const folder = folderWith({
      'game.yaml': western(
        'components: { cards: { items: [{ name: Café, text: "[[Été]]" }] } }\nrulebooks: { r: r.md }',
      ),
      'r.md': western('# Été\n'),
    });
    const { diagnostics } = await check(folder, { dataOnly: true });
    expect(diagnostics.map(({ severity, file }) => `${severity} ${file}`)).toEqual([
      'warning game.yaml',
      'warning r.md',
    ]);
  });
});

describe('JSON in other shapes', () => {
  test.each([
    '[{"name": "Fox"},\n// mine\n{"name": "Elk"}]',
    '[{"name": "Fox",\n/* two */ "qty": 2}]',
    '[{"name": "Fox",\n"cost": 1, // two\n"qty": 2}]',
  ])('a comment is named: %j', async (text) => {
    const { diagnostics } = await read({ 'c.json': text });
    expect(diagnostics).toMatchObject([{ severity: 'error', line: 2, message: 'JSON cannot hold a comment' }]);
  });

  test('slashes in a text are no comment', async () => {
    expect((await read({ 'c.json': '[{"name": "Fox \\" // Elk /*"}]' })).cards).toBe('Fox " // Elk /*');
  });

  test.each([
    '{"Name": ["Fox", "Elk"], "Qty": [2, 1]}',
    '{"Name": {"0": "Fox", "1": "Elk"}, "Qty": {"0": 2, "1": 1}}',
    '{"Fox": {"qty": 2}, "Elk": {}}',
    '{"cards": {"f": {"name": "Fox", "qty": 2}, "e": {"name": "Elk"}}}',
    '[["name", "qty"], ["Fox", 2], ["Elk"]]',
    '{"columns": ["name", "qty"], "data": [["Fox", 2], ["Elk", 1]]}',
    '{"cardName": "Fox", "numCopies": "2"}\n{"cardName": "Elk"}\n',
    '{"_about": "mine", "cards": [{"name": "Fox", "qty": 2}, {"name": "Elk"}]}',
  ])('%s', async (text) => expect(await read({ 'c.json': text })).toMatchObject({ cards: 'Fox ×2 | Elk', said: [] }));

  test.each([
    ['["Fox", "Elk"]', 'Fox | Elk', []],
    ['{"version": 2, "cards": [{"name": "Fox"}]}', 'Fox', ['note row-passed-over']],
    ['{"beasts": ["Fox"], "birds": ["Owl"]}', 'Fox', ['warning row-unsure']],
    ['{"name": ["Fox", "Elk"], "qty": [2]}', undefined, ['error data-shape']],
    ['{"beasts": [{"name": "Fox"}], "birds": [{"name": "Owl"}]}', undefined, ['error data-shape']],
  ])('%s', async (text, cards, said) => expect(await read({ 'c.json': text })).toMatchObject({ cards, said }));
});

describe('a designer’s own columns', () => {
  test.each([
    ['c.csv', 'name,_Idea,cost,_idea,cost._why\nFox,#REF!,2,secret,secret'],
    ['c.yaml', '- { name: Fox, _Idea: { a: secret }, cost: 2 }'],
  ])('those that start with `_` are never read: %s', async (file, text) => {
    for (const files of [{ [file]: text }, game(`{ fields: { cost: integer }, items: ${file} }`, { [file]: text })]) {
      const { rows, said } = await read(files);
      expect([rows, said]).toEqual([[{ id: 'fox', name: 'Fox', copies: 1, cost: 2 }], []]);
    }
  });

  test.each([
    ['Artist', 'warning column-extra'],
    ['Cots', 'warning column-extra'],
    ['Speeed', 'error field-unknown'],
    ['Top speed', 'error field-unknown'],
    ['Amount', 'error field-unknown'],
    ['Notes', 'warning column-remarks'],
  ])('an undeclared %s gets a message with both remedies', async (header, said) => {
    const files = { 'c.csv': `name,cost,${header}\nFox,1,2` };
    const fields = '{ cost: integer, speed: { type: integer, optional: true } }';
    const found = await read(game(`{ fields: ${fields}, items: c.csv }`, files));
    expect(found).toMatchObject({
      said: [said],
      hints: expect.stringMatching(/`_[\w ]+`.*columns: \{ [\w ]+: null \}/),
    });
    const items = `{ file: c.csv, columns: { ${header}: null } }`;
    expect((await read(game(`{ fields: { cost: integer }, items: ${items} }`, files))).said).toEqual([]);
  });

  test('an extra column is left out of a sheet, but an extra key in YAML is an error', async () => {
    const declared = (file: string, text: string) =>
      game(`{ fields: { cost: integer }, items: ${file} }`, { [file]: text });
    const { rows } = await read(declared('c.csv', 'name,cost,Artist\nFox,1,Ann'));
    expect(rows).toEqual([{ id: 'fox', name: 'Fox', copies: 1, cost: 1 }]);
    expect((await read(declared('c.yaml', '- { name: Fox, cost: 1, artist: Ann }'))).said).toEqual([
      'error field-unknown',
    ]);
    expect((await read(declared('c.csv', 'Wild Beast,cost\nFox,1'))).diagnostics).toMatchObject([
      {
        severity: 'error',
        message: 'unknown field `Wild Beast`',
        hint: expect.stringContaining('{ Wild Beast: name }'),
      },
    ]);
    expect((await read(declared('c.csv', 'name,Cast\nFox,Tom'))).diagnostics).toMatchObject([
      { message: 'unknown field `Cast`', notes: [expect.stringContaining('as `cost`')] },
      { code: 'field-type', line: 2 },
    ]);
  });

  test('an edit cannot add a column that would be left out', async () => {
    const folder = folderWith(
      game('{ fields: { cost: integer }, items: c.csv }', { 'c.csv': 'name,cost,Artist\nFox,1,Ann' }),
    );
    const set = (values: object) =>
      editGame(folder, [{ action: 'set', component: 'cards', id: 'fox', values }], { dataOnly: true });
    expect(await set({ weight: 2 })).toMatchObject({ ok: false, files: [] });
    expect(await set({ cost: 2 })).toMatchObject({ ok: true, diagnostics: [] });
  });
});

describe('pictures', () => {
  const art = { 'img/fox.png': '', 'img/Elk.svg': '', 'a/owl.png': '', 'b/owl.png': '' };
  test.each([
    ['Art', ['img\\fox.png', 'img/Elk.svg'], ['img/fox.png', 'img/Elk.svg'], 0],
    ['Front', ['img/fox.png', 'TBD', '?'], ['img/fox.png', null, null], 2],
    ['Front', ['fox.png', 'IMG/elk.SVG'], ['img/fox.png', 'img/Elk.svg'], 2],
    ['Image', ['fox', 'elk', 'owl'], ['img/fox.png', 'img/Elk.svg', null], 3],
    ['Image', ['bat.png', 'https://example.org/a.png'], ['bat.png', 'https://example.org/a.png'], 1],
    ['Art', ['fox', 'a bat at dusk', 'a cave'], ['fox', 'a bat at dusk', 'a cave'], 0],
  ])('%s: %j', async (header, cells, values, warnings) => {
    const { rows, said } = await read({
      'c.csv': `name,${header}\n${cells.map((cell, at) => `R${at},${cell}\n`).join('')}`,
      ...art,
    });
    expect(rows.map((row) => row[header.toLowerCase()])).toEqual(values);
    expect(said).toEqual(Array(warnings).fill('warning picture-unsure'));
  });

  test('a template may add the folder itself', async () => {
    const found = await read(game('{ front: f.hbs, items: c.csv }', { 'c.csv': 'name,art\nFox,fox.png', ...art }));
    expect(found).toMatchObject({ rows: [{ art: 'fox.png' }], said: [] });
  });
});

test('every path may be typed with `\\`', async () => {
  const svg = '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 10 14"><rect width="9" height="9"/></svg>';
  const folder = folderWith({
    'g/game.yaml': String.raw`
icons: { dot: art\a.svg }
components: { cards: { front: faces\card, back: art\a.svg, items: data\c.csv } }
rulebooks: { rules: books\rules.md }`,
    'g/data/c.csv': 'name,art\nFox,..\\art\\a.svg',
    'g/faces/card.hbs':
      '<link rel="stylesheet" href="css\\a.css"><div>{{image art}}<img src="art\\a.svg" width="9"></div>',
    'g/faces/css/a.css': 'div { padding: 5mm }',
    'g/books/rules.md': '# Rules\n\n![Dot](art\\a.svg)',
    'g/art/a.svg': svg,
  });
  expect((await check(`${folder}\\g`)).diagnostics).toEqual([]);
});

test('no file of a lone sheet’s kit holds its remarks', async () => {
  const [folder, out] = [
    folderWith({ 'c.csv': 'name,text,Notes,TODO,_mine\nFox,Run.,SECRET,SECRET,SECRET' }),
    folderWith(),
  ];
  expect((await build(join(folder, 'c.csv'), { out })).ok).toBe(true);
  const files = contentsOf(out);
  expect(Object.values(JSON.parse(files['game.json']).components)[0].rows).toEqual([
    { id: 'fox', name: 'Fox', copies: 1, text: 'Run.' },
  ]);
  expect(Object.values(files).join()).not.toContain('SECRET');
});
