import { describe, expect, it } from 'vitest';
import { formatDiagnostic } from '../../src/diagnostics/frame.ts';
import { inReadingOrder, withRepeatsFolded } from '../../src/diagnostics/group.ts';
import { didYouMean } from '../../src/diagnostics/suggest.ts';

const fault = (line, message = 'bad', more = {}) => ({
  code: 'limit-exceeded',
  severity: 'error',
  message,
  file: 'staff.yaml',
  line,
  column: 9,
  ...more,
});

describe('a code frame', () => {
  it('shows the line, the place and the remedy', () => {
    const excerpt = { text: '  cost: 5', start: 8, length: 1 };
    expect(formatDiagnostic(fault(14, '`cost` is 5', { excerpt, notes: ['with power = 2'], hint: 'make it 6' }))).toBe(
      [
        'error[limit-exceeded]: `cost` is 5',
        '  ┌─ staff.yaml:14:9',
        '14│   cost: 5',
        '  │         ^',
        '  = with power = 2',
        '  = hint: make it 6',
      ].join('\n'),
    );
  });

  it('keeps the underline in place after wide characters and tabs', () => {
    const frame = formatDiagnostic(fault(1, 'bad', { excerpt: { text: '\t猫: x', start: 4, length: 1 } }));
    expect(frame.split('\n').slice(2)).toEqual([' 1│  猫: x', '  │      ^']);
  });

  it('lets no text of the game control the terminal, or flood it', () => {
    const hostile = '\x1b[2J\x07\u202e';
    const excerpt = { text: hostile, start: 0, length: 1 };
    const frame = formatDiagnostic(fault(1, hostile + 'x'.repeat(1e6), { file: hostile, hint: hostile, excerpt }));
    for (const character of ['\x1b', '\x07', '\u202e']) expect(frame).not.toContain(character);
    expect(frame.length).toBeLessThan(1000);
  });
});

describe('many diagnostics', () => {
  it('folds one fault over 10,000 rows into one, and keeps the others', () => {
    const many = Array.from({ length: 10_000 }, (_, row) => fault(row + 1, `\`cost\` is ${row}`));
    const folded = withRepeatsFolded([...many, fault(3, 'something else')]);
    expect(folded.map(({ message }) => message)).toEqual(['`cost` is 0', 'something else']);
    expect(folded[0].repeats.at(-1)).toMatchObject({ line: 10_000, message: '`cost` is 9999' });
    expect(formatDiagnostic(folded[0])).toContain('9,999 more times, at lines 2, 3,');
  });

  it('keeps a different name apart from a much repeated one', () => {
    const repeated = Array.from({ length: 20 }, (_, row) => fault(row + 1, 'unknown field `powr`'));
    expect(withRepeatsFolded([...repeated, fault(30, 'unknown field `cots`')])).toHaveLength(2);
  });

  it('shows a few of one kind each in full', () => {
    expect(withRepeatsFolded([fault(1), fault(2), fault(3)])).toHaveLength(3);
  });

  it('puts errors first, in the order of their lines', () => {
    const ordered = inReadingOrder([fault(1, 'w', { severity: 'warning' }), fault(9), fault(2)]);
    expect(ordered.map(({ line }) => line)).toEqual([2, 9, 1]);
  });
});

describe('suggestions', () => {
  it.each([
    ['powr', 'did you mean `power`?'],
    ['cots', 'did you mean `cost`?'],
    ['POWER', 'did you mean `power`?'],
    ['banana', 'use one of `power`, `cost`'],
  ])('for %s', (typed, hint) => expect(didYouMean(typed, ['power', 'cost'])).toBe(hint));
});
