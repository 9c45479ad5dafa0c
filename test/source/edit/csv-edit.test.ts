import fc from 'fast-check';
import iconv from 'iconv-lite';
import { expect, test } from 'vitest';
import { dataOf } from '../reading.ts';
import { add, duplicate, edited, remove, set } from './editing.ts';

test.each([
  [
    'Title\r\n\r\nName, Cost\r\n"A", 1 \r\nB,2',
    set(0, { cost: 5, name: 'Z' }),
    'Title\r\n\r\nName, Cost\r\n"Z", 5 \r\nB,2',
  ],
  ['name,text\nA,x\n', set(0, { text: 'say "hi",\nthen go' }), 'name,text\nA,"say ""hi"",\nthen go"\n'],
  ['sep=;\nname;cost\nA;0,5\n', set(0, { cost: 1.5 }), 'sep=;\nname;cost\nA;1,5\n'],
  ['name,a,b\nA\n', set(0, { b: 1 }), 'name,a,b\nA,,1\n'],
  ['name,a\nA,1\n', set(0, { a: null }), 'name,a\nA,\n'],
  ['name\nA\nB\n', set(1, { cost: 1 }), 'name,cost\nA\nB,1\n'],
  ["name,a,b\nA,'+1,+1\n", set(0, { a: '+2', b: '+2' }), "name,a,b\nA,'+2,'+2\n"],
  ['name,p.1.n,p.2.n\nA,,7\n', set(0, { 'p.1.n': 8 }), 'name,p.1.n,p.2.n\nA,,8\n'],
  ['name,p.1.n,p.2.n\nA,6,7\n', set(0, { 'p.1': null }), 'name,p.1.n,p.2.n\nA,7,\n'],
  ['name,p.1\nA,x\n', set(0, { p: ['x', 'y'] }), 'name,p.1,p.2\nA,x,y\n'],
  ['name,tags\nA,x\n', set(0, { tags: ['x', 'y'] }), 'name,tags\nA,"x, y"\n'],
  ['name,a\r\nA,1\r\n,\r\n', add({ name: 'B' }), 'name,a\r\nA,1\r\nB,\r\n,\r\n'],
  ['"name","a"', add({ name: 'B', a: 1 }), '"name","a"\n"B","1"'],
  ['name\ta\nA\t1.10\nB\t2', duplicate(0, { name: 'C' }), 'name\ta\nA\t1.10\nC\t1.10\nB\t2'],
  ['name,a\r\nA,"x\ny"\r\nB,2\r\n', remove(0), 'name,a\r\nB,2\r\n'],
])('%j changes in no other byte', (text, edit, wanted) => {
  expect(edited('a.csv', text, edit)).toMatchObject({ text: wanted, codes: [] });
});

test.each(['utf-8', 'utf-16le', 'utf-16be', 'windows-1252'])('a file in %s stays so', (encoding) => {
  const encoded = (text) => iconv.encode(text, encoding, { addBOM: true });
  const { bytes } = edited('a.csv', encoded('name,text\nCafé,“x”\n'), set(0, { text: '2 €' }));
  expect(Buffer.from(bytes)).toEqual(encoded('name,text\nCafé,2 €\n'));
});

test.each([
  ['a.csv', iconv.encode('name\nCafé\n', 'windows-1252'), set(0, { name: 'A♠' }), 'edit-unsafe'],
  ['a.csv', Buffer.from('\xef\xbb\xbfname\nA\xff\nB\n', 'latin1'), set(1, { name: 'C' }), 'edit-unsafe'],
  ['a.csv', 'name,cost\nA,1\n', set(0, { cost: { gold: 1 } }), 'edit-unsafe'],
  ['a.xlsx', 'PK', set(0, { name: 'A' }), 'edit-refused'],
])('refuses an edit that %s cannot hold', (name, content, edit, code) => {
  expect(edited(name, content, edit)).toMatchObject({ bytes: undefined, codes: [code] });
});

test('a random value reads back, and the other records stay byte for byte', async () => {
  const word = fc
    .string({ unit: fc.constantFrom(...'ab ,;\t"\n\'=+é'), maxLength: 8 })
    .map((text) => `${text.trim()}x`);
  const rows = fc.array(fc.tuple(word, word), { minLength: 1, maxLength: 4 });
  await fc.assert(
    fc.asyncProperty(
      rows,
      fc.nat(),
      word,
      fc.constantFrom(',', ';', '\t'),
      fc.constantFrom('\n', '\r\n', '\r'),
      async (cells, pick, value, delimiter, lineEnd) => {
        const records = [['name', 'text'], ...cells].map(
          (row) => row.map((cell) => `"${cell.replaceAll('"', '""')}"`).join(delimiter) + lineEnd,
        );
        const index = pick % cells.length;
        const { text } = edited('a.csv', records.join(''), set(index, { text: value, extra: value }));
        expect(
          (await dataOf('a.csv', text)).data.rows[index].entries.slice(1).map((entry) => entry.value.text),
        ).toEqual([value, value]);
        expect(text).toContain(records.slice(1, index + 1).join(''));
        expect(text.endsWith(lineEnd + records.slice(index + 2).join(''))).toBe(true);
      },
    ),
  );
});
