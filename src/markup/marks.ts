/** Icons, references and live values, which are written the same way on cards and in rulebooks. */
import type { SpanAt } from '../formula/syntax.ts';
import type { Inline, Live } from './tree.ts';

const ICON = /\{([\p{L}\p{N}_][\p{L}\p{N}\p{M}_:-]{0,99})\}/uy;
const REFERENCE = /\[\[([^[\]]{1,300})\]\]/y;

export interface Mark {
  readonly inline: Inline;
  readonly end: number;
}

/** The icon or reference that starts at `text[at]`, if one does. Double braces are always text. */
export function markAt(text: string, at: number, spanAt: SpanAt): Mark | undefined {
  const pattern = text[at] === '{' ? ICON : REFERENCE;
  pattern.lastIndex = at;
  const [whole, inside] = pattern.exec(text) ?? [];
  if (whole === undefined || inside === undefined) return undefined;
  const end = at + whole.length;
  if (pattern === ICON) {
    if (text[at - 1] === '{') return undefined;
    return { inline: { kind: 'icon', name: inside, span: spanAt(at, whole.length) }, end };
  }
  const [target = '', ...words] = inside.replace(/\s+/g, ' ').split(/\\?\|/);
  const label = words.join('|').trim();
  if (target.trim() === '') return undefined;
  const span = spanAt(at, whole.length);
  return { inline: { kind: 'reference', target: target.trim(), ...(label && { label }), span }, end };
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
