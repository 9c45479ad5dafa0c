import { describeCharacter } from '../diagnostics/character.ts';
import type { Span } from '../diagnostics/diagnostic.ts';
import type { Problems } from '../diagnostics/problems.ts';
import { joined } from '../diagnostics/wording.ts';
import type { FontStyle, Fonts } from './fonts.ts';

export interface TextPlace {
  readonly span: Span | undefined;
  /** Such as "`name` of `Scout`". The message puts "in" before it. */
  readonly where?: string;
}

const MOST_NAMED = 5;

/** Reports the characters of a text that cannot print in a style. True if there were any. */
export function reportUnprintable(
  text: string,
  style: FontStyle,
  fonts: Fonts,
  place: TextPlace,
  problems: Problems,
): boolean {
  const runs = fonts.runs(text.replace(/[\t\r\n]/g, ''), style);
  const missing = [...new Set(runs.flatMap((run) => (run.face ? [] : [...run.text.replace(/\p{DI}/gu, '')])))];
  if (missing.length === 0) return false;
  const names = missing.slice(0, MOST_NAMED).map(describeCharacter);
  if (missing.length > MOST_NAMED) names.push(`${missing.length - MOST_NAMED} more`);
  const where = place.where ? ` in ${place.where}` : '';
  problems.error('glyph-missing', place.span, `no font has ${joined(names, 'or')}${where}`, {
    hint: 'list a font that has it under `fonts:` in game.yaml, or remove it',
  });
  return true;
}
