import { expect, it } from 'vitest';
import { forStudio } from '../../src/studio/page/parts/advice.ts';

it.each([
  ['use `--paper a3`, or `--backs fold`', 'use “Paper: a3”, or “Backs: Beside the fronts, to fold”'],
  [
    'give two lengths, such as `--back-offset=1mm,0`; `cutsheet calibrate` measures them',
    'give two lengths, such as `1mm,0`',
  ],
  ['lower `--dpi`, or use `--one-each`', 'lower “Pictures”, or use “One of each”'],
  ['mend the edit, or add `--force` to save it', 'mend the edit'],
  ['give `--encoding windows-1251`', 'give `--encoding windows-1251` (when you start the studio)'],
  ['set `--accent` in the stylesheet', 'set `--accent` in the stylesheet'],
])('words `%s` for the studio', (hint, words) => {
  expect(forStudio(hint)).toBe(words);
});
