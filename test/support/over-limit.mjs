// Games that are each beyond one limit, for the tests and the benchmark. `limit` is the name that the error must give.
import { crc32 } from 'node:zlib';
import { zipSync } from 'fflate';
import { PNG } from 'pngjs';

export const lines = (count, line) => `${Array.from({ length: count }, (_, index) => line(index)).join('\n')}\n`;

const card = (keys) => `components: { cards: { items: [{ name: Ogre }], ${keys} } }\n`;
const game = (text) => ({ 'game.yaml': text });
const formula = (text) => game(`values:\n  answer: = ${text}\n`);
const template = (content) => ({ 'game.yaml': card('front: face.hbs'), 'face.hbs': `<div>${content}</div>` });
const picture = (name, content) => ({ 'game.yaml': card(`front: ${name}`), [name]: content });
const data = (name, content) => ({ 'game.yaml': `components: { cards: { items: ${name} } }\n`, [name]: content });
const ladder = (first, rungs, rung) => first + lines(rungs, (below) => rung(below + 1, below));

/** A PNG is refused by its header, before any pixel is read. */
function pngClaiming(side) {
  const bytes = PNG.sync.write(new PNG({ width: 1, height: 1 }));
  bytes.writeUInt32BE(side, 16);
  bytes.writeUInt32BE(side, 20);
  bytes.writeUInt32BE(crc32(bytes.subarray(12, 29)), 29);
  return bytes;
}

/** Those that the tests run. */
export const QUICK = [
  { what: 'A 65 MB picture', limit: 'file size', files: () => picture('art.png', Buffer.alloc(65e6)) },
  { what: 'A 6 MB data file', limit: 'text file size', files: () => data('cards.csv', 'x'.repeat(6e6)) },
  {
    what: 'A workbook that unpacks to 40 MB',
    limit: 'unpacked workbook size',
    files: () => data('cards.xlsx', zipSync({ 'xl/workbook.xml': new Uint8Array(40e6) }, { level: 1 })),
  },
  { what: 'A million rows', limit: 'row', files: () => data('cards.csv', `name\n${'a\n'.repeat(1e6)}`) },
  {
    what: 'A generator of a billion rows',
    limit: 'row',
    files: () => game('components: { cards: { items: [{ for: { a: 1..1000, b: 1..1000, c: 1..1000 } }] } }'),
  },
  { what: 'A billion copies', limit: 'total copies', files: () => data('cards.csv', 'name,copies\nOgre,1000000000') },
  {
    what: 'Aliases that double 50 times',
    limit: 'YAML alias',
    files: () => game(ladder('x-0: &a0 [1, 1]\n', 50, (n, below) => `x-${n}: &a${n} [*a${below}, *a${below}]`)),
  },
  { what: 'Lists 100,000 deep', limit: 'nesting', files: () => game(`x-deep: ${'['.repeat(1e5)}${']'.repeat(1e5)}`) },
  { what: 'A million dice', limit: 'dice count', files: () => formula('mean(1000000d6)') },
  { what: 'A die of a billion sides', limit: 'dice size', files: () => formula('mean(d1000000000)') },
  {
    what: 'A loop of a billion turns',
    limit: 'template loop',
    files: () => template('{{#repeat 1000}}{{#repeat 1000}}{{#repeat 1000}}{{/repeat}}{{/repeat}}{{/repeat}}'),
  },
  {
    what: 'A partial that calls itself twice',
    limit: 'partial recursion',
    files: () => ({ ...template('{{> self}}'), 'self.hbs': '{{> self}}{{> self}}' }),
  },
  { what: 'A card 100 m wide', limit: 'piece size', files: () => game(card('size: 100000x88mm')) },
  { what: 'A PNG of 900 million pixels', limit: 'image pixel', files: () => picture('art.png', pngClaiming(30_000)) },
];

/** Those that must do much work before they can be refused. */
export const SLOW = [
  {
    what: 'Formulas that double 60 times',
    limit: 'formula step',
    files: () =>
      game(
        ladder(
          'values: { answer: = f60(1) }\nformulas:\n  f0(x): x\n',
          60,
          (n, below) => `  f${n}(x): f${below}(x) + f${below}(x + 1)`,
        ),
      ),
  },
  { what: 'Four million blank lines', limit: 'YAML length', files: () => game(`name: A${'\n'.repeat(4e6)}`) },
  { what: 'Two million YAML values', limit: 'YAML size', files: () => game(`x-list: [${'1,'.repeat(2e6)}]`) },
];
