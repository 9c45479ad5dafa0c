import fc from 'fast-check';
import { expect, test } from 'vitest';
import { Problems } from '../../src/diagnostics/problems.ts';
import { parseInline } from '../../src/markup/inline.ts';
import { plainText } from '../../src/markup/plain.ts';
import { markupOfRuns } from '../../src/markup/runs.ts';

const parsed = (text: string) => parseInline(text, { file: '', line: 1, column: 1 }, new Problems());
const runsOf = (text) => fc.array(fc.record({ text, isBold: fc.boolean(), isItalic: fc.boolean() }), { maxLength: 5 });

/** Each letter with its emphasis. */
function looks(inlines, isBold = false, isItalic = false) {
  return inlines.flatMap(({ kind, text = '', children }) =>
    children
      ? looks(children, isBold || kind === 'bold', isItalic || kind === 'italic')
      : [...text.replaceAll(' ', '')].map((letter) => [letter, isBold, isItalic]),
  );
}

test('styling changes no word, star or mark of what is typed', () => {
  const text = fc.string({
    unit: fc.constantFrom(...'ab2 *\\\n.{}', '**', '{coin}', '[[Imp]]', '`= 2*3`'),
    maxLength: 5,
  });
  fc.assert(
    fc.property(runsOf(text), (runs) => {
      const typed = runs.map((run) => run.text).join('');
      expect(plainText(parsed(markupOfRuns(runs)))).toBe(plainText(parsed(typed)));
    }),
  );
});

test('styled words keep their style', () => {
  fc.assert(
    fc.property(runsOf(fc.constantFrom('Draw ', 'two cards ', 'Fly: ', '2 ', '(once) ')), (runs) => {
      const wanted = runs.flatMap(({ text, isBold, isItalic }) => looks([{ text }], isBold, isItalic));
      expect(looks(parsed(markupOfRuns(runs)))).toEqual(wanted);
    }),
  );
});
