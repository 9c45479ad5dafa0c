/** Icons, ruby, references and live values, which are written the same way on cards and in rulebooks. */
import type { SpanAt } from '../formula/syntax.ts';
import { rubyAt } from './ruby.ts';
import { styleAt } from './styles.ts';
import type { Inline, Live } from './tree.ts';

const ICON = /\{([\p{L}\p{N}_][\p{L}\p{N}\p{M}_:-]{0,99})\}/uy;
const REFERENCE = /\[\[([^[\]]{1,300})\]\]/y;

export interface InlineMark {
  readonly inline: Inline;
  readonly end: number;
}

/** The icon, ruby or reference that starts at `text[at]`, if one does. Double braces are always text. */
export function markAt(text: string, at: number, spanAt: SpanAt): InlineMark | undefined {
  const pattern = text[at] === '{' ? ICON : REFERENCE;
  pattern.lastIndex = at;
  const [whole, inside] = pattern.exec(text) ?? [];
  if (whole === undefined || inside === undefined) return rubyAt(text, at, spanAt);
  const end = at + whole.length;
  if (pattern === ICON) {
    if (text[at - 1] === '{') return undefined;
    return { inline: { kind: 'icon', name: inside, span: spanAt(at, whole.length) }, end };
  }
  const [target = '', ...words] = inside.replace(/\s+/g, ' ').split(/\\?\|/);
  const label = words.join('|').trim();
  if (target.trim() === '') return undefined;
  const span = spanAt(at, whole.length);
  const inline: Inline = { kind: 'reference', target: target.trim(), ...(label && { label }), span };
  // A reference's own brackets will do for a style.
  const value = styleAt(text, end);
  if (!value) return { inline, end };
  const style = { value, span: spanAt(end, value.length) };
  return { inline: { kind: 'styled', style, children: [inline] }, end: end + value.length };
}

/** The live value that stands between two backticks, if it is one. `spanAt` counts from the start of `code`. */
export function liveIn(code: string, spanAt: SpanAt): Live | undefined {
  const start = /^\s*=/.exec(code)?.[0].length;
  if (start === undefined || code.trim() === '=') return undefined;
  const part = (from: number, to: number): Live['formula'] => {
    const typed = code.slice(from, to);
    const value = typed.trim();
    const offset = value === '' ? from - 1 : to - typed.trimStart().length;
    return {
      value,
      span: spanAt(offset, Math.max(1, value.length)),
      spanAt: (at, length) => spanAt(offset + at, length),
    };
  };
  const arrow = arrowIn(code);
  const source = `\`${code}\``;
  if (arrow === undefined) return { kind: 'live', formula: part(start, code.length), source };
  return { kind: 'live', formula: part(start, arrow), stated: part(arrow + 2, code.length), source };
}

/** The first `->` that is not inside quotes. */
function arrowIn(code: string): number | undefined {
  let quote: string | undefined;
  for (let at = 0; at < code.length; at++) {
    const character = code[at];
    if (quote) quote = character === quote ? undefined : quote;
    else if (character === '"' || character === "'") quote = character;
    else if (code.startsWith('->', at)) return at;
  }
  return undefined;
}
