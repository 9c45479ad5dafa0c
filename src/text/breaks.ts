import { LineBreaker } from 'linebreak';
import { hyphenatorFor } from './hyphenation.ts';
import { type Collected, type Item, OBJECT, stretchAt, type TextStyle } from './items.ts';

/** What may happen before the character at an offset. */
export const BREAK = { none: 0, allowed: 1, softHyphen: 2, syllable: 3, forced: 4, lastResort: 5 } as const;

const SPACE = 0x20;
const LINE_FEED = 0x0a;
const BEYOND_ASCII = /[^\n -~]/;
/** Browsers break ASCII by a table of their own, which differs from Unicode's: never after `/`, for one. */
const ASCII_BREAK =
  /-(?![!$),./:;?\]}\d])|(?<=[A-Za-z\d])-(?=\d)|\?(?![!"'),./:;?\]}])|[!"#%&)*+,.:;=>\\\]|}~](?=[(<[{])/g;
/** French sets a space before these, and they must not start a line. Browsers let them. */
const SPACED_PUNCTUATION = / (?=[!?:;»]+(?:[\s.,]|$))|(?<=«) /g;
const SMALL_KANA = /[ぁぃぅぇぉっゃゅょゎゕゖァィゥェォッャュョヮヵヶー]/g;
/** These scripts put no spaces between words, so it takes a dictionary to find them. */
const UNSPACED = /[\p{sc=Thai}\p{sc=Lao}\p{sc=Khmer}\p{sc=Myanmar}]+/gu;
/** Node takes time for each word in step with the length of the whole text, so it gets this much at once. */
const MOST_SEGMENTED = 500;
const LETTERS = /[\p{L}\p{M}]{5,}/gu;
const LONGEST_WORD = 100;
const MARK = /\p{M}/u;
const WORD_CHARACTER = /[\p{L}\p{N}]/u;
const JOINS_BOX = /[\u00a0\u2060]/;
/** A character with the marks, selectors and joined emoji that belong to it. */
const GRAPHEME = /\p{RI}{2}|\P{M}(?:[\p{M}\p{Emoji_Modifier}\u{e0020}-\u{e007f}]|\u200d\P{M})*/gu;

let wordSegmenter: Intl.Segmenter | undefined;

/** For each offset of a paragraph's text, and for its end, one of `BREAK`. */
export function breaksOf<Tag>(paragraph: Collected<Tag>): Uint8Array {
  const { text, stretches, softHyphens } = paragraph;
  const breaks = new Uint8Array(text.length + 1);
  const filled = stretches.filter(({ start, end }) => end > start);
  // An icon breaks as a letter does.
  const spelt = text.replaceAll(OBJECT, 'x');
  const isStrict = filled.some(({ item }) => item.style.breaksStrictly);
  const wraps = filled.some(({ item }) => !item.style.neverWraps);
  if (wraps && BEYOND_ASCII.test(spelt)) markByUnicode(isStrict ? spelt : spelt.replace(SMALL_KANA, 'あ'), breaks);
  for (const index of offsetsOf(ASCII_BREAK, spelt))
    if (spelt.charCodeAt(index + 1) < 0x80) breaks[index + 1] = BREAK.allowed;
  for (const offset of softHyphens) if (text[offset - 1] !== OBJECT) breaks[offset] ||= BREAK.softHyphen;
  if (filled.some(({ item }) => item.style.hyphens === 'auto')) markSyllables(paragraph, breaks);

  let before: Item<Tag> | undefined;
  for (const { item, start, end } of filled) {
    const { kind, style } = item;

    const followsBox = before?.kind === 'box' || (before?.kind === 'icon' && kind === 'icon');
    if ((kind === 'box' || followsBox) && !JOINS_BOX.test(text.slice(start - 1, start + 1)))
      breaks[start] = BREAK.allowed;
    if (kind === 'text' && (style.wordBreak || style.overflowWrap)) markByStyle(text, start, end, style, breaks);
    const isHeld = style.neverWraps && before?.style.neverWraps;
    if (style.neverWraps) breaks.fill(BREAK.none, isHeld ? start : start + 1, end);
    for (let at = start; at < end; at++) {
      const code = text.charCodeAt(at);
      if (code === SPACE || code === LINE_FEED) breaks[at] = BREAK.none;
      else if (at > 0 && text.charCodeAt(at - 1) === SPACE)
        breaks[at] = (at === start ? before?.style : style)?.neverWraps ? BREAK.none : BREAK.allowed;
    }
    before = item;
  }
  for (const index of offsetsOf(SPACED_PUNCTUATION, text)) breaks[index + 1] = BREAK.none;
  for (let at = text.indexOf('\n'); at >= 0; at = text.indexOf('\n', at + 1)) breaks[at + 1] = BREAK.forced;
  breaks[0] = BREAK.none;
  breaks[text.length] = BREAK.forced;
  return breaks;
}

/** Where a global pattern of one character matches. `matchAll` would copy the pattern for every paragraph. */
function offsetsOf(pattern: RegExp, text: string): number[] {
  const offsets: number[] = [];
  while (pattern.test(text)) offsets.push(pattern.lastIndex - 1);
  return offsets;
}

function markByUnicode(text: string, breaks: Uint8Array): void {
  for (const { position } of new LineBreaker(text))
    if (text.charCodeAt(position - 1) > 0x7f || text.charCodeAt(position) > 0x7f) breaks[position] = BREAK.allowed;
  for (const { 0: phrase, index: start } of text.matchAll(UNSPACED)) {
    wordSegmenter ??= new Intl.Segmenter('en', { granularity: 'word' });
    for (let from = 0; from < phrase.length; ) {
      const found = Array.from(wordSegmenter.segment(phrase.slice(from, from + MOST_SEGMENTED)), ({ index }) => index);
      const isAll = from + MOST_SEGMENTED >= phrase.length;
      // The last words of a part may have been cut short, so the next part starts with them.
      const sure = found.slice(1, isAll ? undefined : -4);
      for (const index of sure) breaks[start + from + index] = BREAK.allowed;
      from += (!isAll && sure.at(-1)) || MOST_SEGMENTED;
    }
  }
}

/** A word is looked up whole, though its style may change within it. */
function markSyllables<Tag>(paragraph: Collected<Tag>, breaks: Uint8Array): void {
  const styleAt = (offset: number): Partial<TextStyle> => stretchAt(paragraph, offset)?.item.style ?? {};
  for (const { 0: word, index } of paragraph.text.matchAll(LETTERS)) {
    const { language } = styleAt(index);
    // Whoever typed a soft hyphen knows better than the patterns.
    const isMarked = breaks.subarray(index + 1, index + word.length).includes(BREAK.softHyphen);
    if (!language || isMarked || word.length > LONGEST_WORD) continue;
    for (const offset of hyphenatorFor(language)?.(word) ?? []) {
      if (styleAt(index + offset).hyphens === 'auto' && !MARK.test(word.charAt(offset)))
        breaks[index + offset] ||= BREAK.syllable;
    }
  }
}

function markByStyle(text: string, start: number, end: number, style: TextStyle, breaks: Uint8Array): void {
  const { wordBreak, overflowWrap } = style;
  const own = text.slice(start, end);
  for (const { 0: letter, index } of own.matchAll(GRAPHEME)) {
    const at = start + index;
    const isInWord = WORD_CHARACTER.test(letter) && WORD_CHARACTER.test(text.charAt(at - 1));
    if (wordBreak === 'break-all' && WORD_CHARACTER.test(letter) && !/[("'[{$\u00a0]/.test(text.charAt(at - 1)))
      breaks[at] = BREAK.allowed;
    else if (wordBreak === 'keep-all' && isInWord && breaks[at] === BREAK.allowed) breaks[at] = BREAK.none;
    if (overflowWrap) breaks[at] ||= BREAK.lastResort;
  }
}
