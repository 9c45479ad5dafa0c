import { expect, it } from 'vitest';
import { drawingOf } from '../../src/drawing/key.ts';
import { bundledFonts } from '../../src/fonts/families.ts';
import { textLine } from '../../src/text/label.ts';

// With other keys, a reprint would call every rulebook that has a diagram out of date.
it('gives lettered drawings the keys that manifests hold, with a ligature or without', () => {
  const keyOf = (words) => drawingOf(50, 10, textLine(bundledFonts(), words, { size: 9 }).nodes).key;
  expect(['Plain', 'office'].map(keyOf)).toEqual([
    'a83c8f93ceafa7fe320a298073a387b4',
    'd59c881fc8f4474c0f0ea437f5b1475c',
  ]);
});
