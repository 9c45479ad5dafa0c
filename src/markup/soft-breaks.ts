/** A new line in a paragraph's source is a space, except in Chinese and Japanese, which have none. */
import { plainText } from './plain.ts';
import type { Inline } from './tree.ts';

const UNSPACED = /[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Bopomofo}\u30fc\uff70\uff9e\uff9f]/u;
/** These bring their own room, whatever stands beside them. */
const WIDE_SIGN = /[\u3000-\u303f\u30fb\uff01-\uff65]/;
const SPACED_LETTER = /(?!\p{sc=Han}|\p{sc=Hiragana}|\p{sc=Katakana}|\p{sc=Bopomofo}|\p{Lm})\p{L}/u;
/** Stands for an icon, a picture or a value. */
const OBJECT = '\ufffc';
const LINE_END = /\r\n|\r|\n/g;

/** What is on either side of a break may lie in other markup, as in `**太字**`. */
export function withLinesJoined(inlines: readonly Inline[]): Inline[] {
  const leaves: string[] = [];
  const gather = (each: Inline): void => {
    if ('children' in each) each.children.forEach(gather);
    else leaves.push((['text', 'code', 'ruby', 'reference'].includes(each.kind) && plainText([each])) || OBJECT);
  };
  inlines.forEach(gather);
  let index = -1;
  function joined(each: Inline): Inline {
    if ('children' in each) return { ...each, children: each.children.map(joined) };
    index += 1;
    if (each.kind !== 'text' && each.kind !== 'code') return each;
    const text = each.text.replace(LINE_END, (end, at: number) => {
      const before = at > 0 ? each.text.slice(Math.max(0, at - 2), at) : (leaves[index - 1] ?? '').slice(-2);
      const [after = ''] = each.text.slice(at + end.length, at + end.length + 2) || (leaves[index + 1] ?? '');
      return needsSpace([...before].at(-1) ?? '', after) ? ' ' : '';
    });
    return { ...each, text };
  }
  return inlines.map(joined);
}

function needsSpace(before: string, after: string): boolean {
  const both = before + after;
  return !WIDE_SIGN.test(both) && (!UNSPACED.test(both) || SPACED_LETTER.test(both));
}
