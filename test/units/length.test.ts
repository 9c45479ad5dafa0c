import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { formatSize, parseDimensions, parseLength, toPoints } from '../../src/units/length.ts';
import { parsePaper } from '../../src/units/print-settings.ts';
import { PIECE_SIZES, parseSize } from '../../src/units/sizes.ts';

describe('lengths', () => {
  it.each([
    ['3mm', 3000],
    [' 3 MM ', 3000],
    ['-1.5mm', -1500],
    ['.5cm', 5000],
    ['1/8in', 3175],
    ['2.5"', 63_500],
    ['72pt', 25_400],
    ['0', 0],
  ])('reads %s', (text, micrometres) => expect(parseLength(text)).toBe(micrometres));

  it.each(['3', 'mm', '', '1/0in', '3px', '1e3mm', '1,5mm', 'constructor'])('refuses %j', (text) => {
    expect(parseLength(text)).toBeUndefined();
  });

  it('reads a size whose unit is written once or twice', () => {
    const poker = PIECE_SIZES.get('poker');
    for (const text of ['2.5x3.5in', '63.5 × 88.9 mm', '63.5mm X 3.5in', 'Poker']) {
      expect(parseSize(text, PIECE_SIZES)).toEqual(poker);
    }
    expect(formatSize(poker)).toBe('63.5 × 88.9 mm');
    expect(toPoints(poker.width)).toBe(180);
  });

  it.each(['63x88', '0x88mm', '-1x88mm', '1x2x3mm', 'x'])('refuses the size %j', (text) => {
    expect(parseDimensions(text)).toBeUndefined();
  });

  it('names papers as people do', () => {
    expect(['a4', 'LETTER', '200x280mm', '1x1mm'].map((text) => parsePaper(text)?.name)).toEqual([
      'A4',
      'Letter',
      '200 × 280 mm',
      undefined,
    ]);
  });

  it('gives whole micrometres or nothing for any text', () => {
    const part = fc.constantFrom('1', '0', '999999999', '.', '/', '-', ' ', 'x', '×', 'mm', 'in', '"', 'e', '\n');
    const text = fc.oneof(fc.string(), fc.string({ unit: part }));
    fc.assert(
      fc.property(text, (typed) => {
        for (const length of [parseLength(typed), ...Object.values(parseDimensions(typed) ?? {})]) {
          expect(length === undefined || Number.isSafeInteger(length)).toBe(true);
        }
      }),
      { numRuns: 2000 },
    );
  });
});
