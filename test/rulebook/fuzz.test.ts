import fc from 'fast-check';
import { expect, it } from 'vitest';
import { Problems } from '../../src/diagnostics/problems.ts';
import { renderPieces } from '../../src/face/pieces.ts';
import { DEFAULT_STYLE } from '../../src/rulebook/book.ts';
import { compileBook } from '../../src/rulebook/compile/book.ts';
import { readDesign } from '../../src/rulebook/design/design.ts';
import { typesetBook } from '../../src/rulebook/typeset.ts';
import { bookFrom, DOC_EXAMPLES } from './support.ts';

const { game, assets } = await bookFrom('');
const [component] = game.components;
const wanted = component.rows.map((row) => ({ component, row, copies: 1 }));
const pieces = await renderPieces(game, assets, wanted, { bleed: 0, ink: 'full', cache: true }, new Problems());
const design = readDesign(game, game.rulebooks[0], DEFAULT_STYLE, assets, new Problems());
const materials = { designOf: () => design, assets, pieceOf: (_, row) => pieces.find((piece) => piece.row === row) };

const sources = DOC_EXAMPLES.filter(({ language }) => language === 'markdown').map(({ text }) => text);
const junk = fc.constantFrom(
  ...'\n[]{}:=`"0',
  '',
  '..',
  '-1',
  '99',
  '1e999',
  '__proto__',
  ', ',
  'staff',
  'a1',
  ':::\n',
);
const edits = fc.array(fc.tuple(fc.nat(), fc.nat(3), junk), { maxLength: 3 });

it('any slip in a rulebook gives sound pages or a problem with a place', () => {
  fc.assert(
    fc.property(fc.constantFrom(...sources), edits, (source, slips) => {
      const text = slips.reduce(
        (so, [at, cut, put]) => so.slice(0, at % so.length) + put + so.slice((at % so.length) + cut),
        source,
      );
      const problems = new Problems();
      const files = Object.assign(Object.create(game.files), { text: () => text });
      const book = compileBook({ ...game, files }, game.rulebooks[0], materials, problems);
      const pages = book && typesetBook(book, assets, problems).pages;
      const printed = JSON.stringify(pages ?? [], (_, value) => (typeof value === 'number' ? String(value) : value));
      expect(printed).not.toMatch(/NaN|Infinity/);
      for (const found of problems.list) expect(found).toMatchObject({ file: 'rules.md', line: expect.any(Number) });
    }),
  );
});
