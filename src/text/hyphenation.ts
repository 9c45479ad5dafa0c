import { createRequire } from 'node:module';
import { Memo } from '../drawing/memo.ts';

type Hyphenator = (word: string) => readonly number[];

interface Patterns {
  hyphenateSync(word: string, options: { hyphenChar: string }): string;
}

const MOST_KEPT = 200_000;
const LEAST_BEFORE = 2;
const LEAST_AFTER = 3;

const hyphenators = new Map<string, Hyphenator | undefined>();

/** TeX's patterns for a language, such as `de` or `en-GB`. It gives the offsets at which a word may be broken. */
export function hyphenatorFor(language: string): Hyphenator | undefined {
  const tag = language.toLowerCase();
  if (!hyphenators.has(tag)) hyphenators.set(tag, load(tag));
  return hyphenators.get(tag);
}

function load(tag: string): Hyphenator | undefined {
  // The tag comes from a game, and names a file that is run.
  if (!/^[a-z]{2,3}(?:-[a-z\d]{1,8}){0,4}$/.test(tag)) return undefined;
  const patterns = patternsNamed(tag);
  if (!patterns) return tag.includes('-') ? hyphenatorFor(tag.slice(0, tag.lastIndexOf('-'))) : undefined;
  const known = new Memo<readonly number[]>(MOST_KEPT);
  return (word) =>
    known.get(word, () => {
      // In English, a capital marks a name.
      if (tag.startsWith('en') && /^\p{Lu}\p{Ll}/u.test(word)) return [];
      const syllables = patterns.hyphenateSync(word, { hyphenChar: '-' }).split('-');
      const ends = syllables.map((_, index) => syllables.slice(0, index + 1).join('').length);
      return ends.filter((end) => end >= LEAST_BEFORE && end <= word.length - LEAST_AFTER);
    });
}

function patternsNamed(tag: string): Patterns | undefined {
  try {
    return createRequire(import.meta.url)(`hyphen/${tag}/index.js`);
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code === 'MODULE_NOT_FOUND') return undefined;
    throw error;
  }
}
