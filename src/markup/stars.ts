/** Stars that are signs and not emphasis. Cards and rulebooks agree on them. */

const OPERAND_BEFORE = /[\p{L}\p{M}\p{N})\]}%`]$/u;
const OPERAND_AFTER = /^[\p{L}\p{N}([{`]/u;
/** In these, emphasis always starts and ends between two letters. */
const UNSPACED = /[\p{scx=Han}\p{scx=Hiragana}\p{scx=Katakana}\p{sc=Hangul}\p{sc=Thai}\p{sc=Lao}\p{sc=Khmer}]/u;
const LETTERS_BEFORE = /[\p{L}\p{M}]*$/u;
const LETTERS_AFTER = /^[\p{L}\p{M}]*/u;
const LONGEST_WORD = 40;
const LONGEST_PREFIX = 3;
const LONGEST_EMPHASIS = 1_000;

/** Whether the star at `at` is just a star, as in `X*2`, `a*b` and `(n+1)*2`, or before a slash. */
export function isPlainStar(text: string, at: number): boolean {
  const [before, after] = around(text, at);
  if (before.endsWith('*') || after.startsWith('*')) return false;
  if (after.startsWith('/')) return !followsOpeningStar(text, at);
  if (!OPERAND_BEFORE.test(before) || !OPERAND_AFTER.test(after)) return false;
  if (/^\d/.test(after)) return true;
  if (UNSPACED.test(before.slice(-1) + after.charAt(0)) || opensInWord(before, after)) return false;
  // Emphasis may end inside a word, as in `*Ogre*s`, but not after a number or between two lone letters.
  const [left, right] = [lengthOf(LETTERS_BEFORE, before), lengthOf(LETTERS_AFTER, after)];
  const mayClose = left > 1 || (left === 1 && right > 1);
  return !(mayClose && followsOpeningStar(text, at));
}

function around(text: string, at: number): [before: string, after: string] {
  return [text.slice(Math.max(0, at - LONGEST_WORD), at), text.slice(at + 1, at + 1 + LONGEST_WORD)];
}

function lengthOf(letters: RegExp, text: string): number {
  return letters.exec(text)?.[0].length ?? 0;
}

/** `counter*attack*` and `un*believ*able` stress part of a word, where `width*height*depth` multiplies. */
function opensInWord(before: string, after: string): boolean {
  const [stressed, suffix] = /^[\p{L}\p{M}]{2,}\*([\p{L}\p{N}(]?)/u.exec(after) ?? [];
  if (stressed === undefined) return false;
  const prefix = lengthOf(LETTERS_BEFORE, before);
  return suffix === '' || (prefix > 1 && prefix <= LONGEST_PREFIX && /^\p{Ll}+\*\p{Ll}$/u.test(stressed));
}

/** Whether the last star before this one in its paragraph, bold aside, starts emphasis. */
function followsOpeningStar(text: string, at: number): boolean {
  const first = Math.max(0, at - LONGEST_EMPHASIS);
  for (let star = at - 1; star >= first; star--) {
    if (text[star] === '\n' && /\n\r?$/.test(text.slice(Math.max(0, star - 2), star))) break;
    if (text[star] !== '*') continue;
    const last = star;
    while (star > first && text[star - 1] === '*') star -= 1;
    if ((last - star) % 2 === 1) continue;
    const [[before], [, after]] = [around(text, star), around(text, last)];
    return /^[^\s/]/.test(after) && (!OPERAND_BEFORE.test(before) || opensInWord(before, after));
  }
  return false;
}
