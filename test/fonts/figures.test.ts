import { expect, it } from 'vitest';
import { bundledFonts } from '../../src/fonts/families.ts';

it.each(['lnum', 'tnum'])('gives %s to figures that stand alone, as to those in a word', (features) => {
  const face = bundledFonts().pick({ family: 'Zilla Slab', weight: 700 });
  const glyphsOf = (text: string, options = {}) => face.shape(text, options).map(({ id }) => id);
  expect(glyphsOf('+30', { features })).toEqual(glyphsOf('a+30', { features }).slice(1));
  expect(glyphsOf('30', { features })).not.toEqual(glyphsOf('30'));
});
