/** Words with their reading above them: `{漢字|かんじ}`, or with one for each character, `{漢字|かん|じ}`. */
import type { Problems } from '../diagnostics/problems.ts';
import { counted } from '../diagnostics/wording.ts';
import type { SpanAt } from '../formula/syntax.ts';
import type { Ruby } from './tree.ts';

/** A Japanese keyboard types the wide bar, and a table's cell may have a backslash before the plain one. */
const BAR = /\\?[|｜]/;
const RUBY = /\{([^{}|｜\\\r\n]{1,60})\\?[|｜]([^{}\r\n]{0,200})\}/uy;
/** Without one of these, as in `{W|U}`, the braces are just text. */
const READ_ALOUD = /[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}]/u;

export function rubyAt(text: string, at: number, spanAt: SpanAt): { inline: Ruby; end: number } | undefined {
  RUBY.lastIndex = at;
  const [whole, base = '', rest = ''] = RUBY.exec(text) ?? [];
  if (whole === undefined || !READ_ALOUD.test(base) || text[at - 1] === '{') return undefined;
  const readings = rest.split(BAR).map((reading) => reading.trim());
  return {
    inline: { kind: 'ruby', base: base.trim(), readings, span: spanAt(at, whole.length) },
    end: at + whole.length,
  };
}

/** Each base with its own reading. */
export function readRuby({ base, readings, span }: Ruby, problems: Problems): [string, string][] | undefined {
  const fault = (message: string, hint: string): undefined => problems.error('markup-invalid', span, message, { hint });
  const bases = readings.length === 1 ? [base] : (base.match(/\P{M}\p{M}*/gu) ?? []);
  if (readings.join('') === '')
    return fault(`\`${base}\` has no reading`, 'write it after the bar, as in `{漢字|かんじ}`');
  if (/[*`[\]]/.test(base + readings.join(''))) {
    return fault('ruby can hold no other markup', 'put that around the braces, as in `**{漢字|かんじ}**`');
  }
  if (bases.length === readings.length) return bases.map((each, index) => [each, readings[index] ?? '']);
  const message = `\`${base}\` has ${counted(bases.length, 'character')}, but ${readings.length} readings`;
  return fault(message, 'give one reading for the whole, or one for each character');
}
