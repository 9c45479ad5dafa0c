import fc from 'fast-check';
import { expect, test } from 'vitest';
import { contrastOf, mixColors, parseColor, withOpacity } from '../../src/drawing/color.ts';

test.each([
  ['#F80', '#ff8800'],
  ['#f808', '#ff880088'],
  ['#ff8800ff', '#ff8800'],
  [' RebeccaPurple ', '#663399'],
  ['rgb(255, 0, 300)', '#ff00ff'],
  ['rgba(100% 0% 0% / 50%)', '#ff000080'],
  ['hsl(-240, 100%, 25%)', '#008000'],
  ['hsla(.5turn 100% 50% / 0)', '#00ffff00'],
  ['transparent', '#00000000'],
  ['currentcolor', 'currentColor'],
  ['rde', undefined],
  ['constructor', undefined],
  ['#12345', undefined],
  ['rgb(1, 2)', undefined],
])('%s is %s', (text, color) => expect(parseColor(text)).toBe(color));

test('any text gives a well-formed colour or nothing', () => {
  const part = fc.constantFrom('rgb(', 'hsla(', ')', ',', ' ', '/', '1', '-5', '1e99', '.5', '%', 'turn', '#', 'f');
  fc.assert(fc.property(fc.array(part), (parts) => /^(#([\da-f]{2}){3,4})?$/.test(parseColor(parts.join('')) ?? '')));
});

test('colours mix, fade and contrast', () => {
  expect(mixColors('#000000', '#ffffff00', 0.2)).toBe('#333333cc');
  expect(withOpacity('#ff000080', 0.5)).toBe('#ff000040');
  expect(contrastOf('#ffffff', '#767676')).toBeCloseTo(4.54, 2);
});
