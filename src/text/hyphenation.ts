import { requirePackage } from '../source/package.ts';
import { Memo } from '../units/memo.ts';
import { SOFT_HYPHEN } from './items.ts';

type Hyphenator = (word: string) => readonly number[];

/** As the `hyphen` package holds them. */
type Patterns = [levels: unknown, trie: unknown, exceptions?: Record<string, number[]>];

const MOST_KEPT = 200_000;
const LEAST_BEFORE = 2;
const LEAST_AFTER = 3;
/** Where the package's name for a language is not its tag. Its Thai and Chinese patterns are not for hyphens. */
const RENAMED = new Map([
  ['sr-latn', 'sh-latn'],
  ['bs', 'sh-latn'],
  ['ku', 'kmr'],
  ['th', 'none'],
  ['zh', 'none'],
]);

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
  const patterns = patternsNamed(RENAMED.get(tag) ?? tag);
  if (!patterns) return tag.includes('-') ? hyphenatorFor(tag.slice(0, tag.lastIndexOf('-'))) : undefined;
  const [levels, trie, listed = {}] = patterns;
  // The package counts the hyphens of a listed word among its letters, and so would give `as-soc-iate`.
  const exceptions = Object.entries(listed).map(([word, ends]) => [word, ends.map((end, index) => end - index)]);
  const hyphenate: (word: string) => string = requirePackage('hyphen/hyphen.js')([
    levels,
    trie,
    Object.fromEntries(exceptions),
  ]);
  const known = new Memo<readonly number[]>(MOST_KEPT);
  return (word) =>
    known.get(word, () => {
      // In English, a capital marks a name.
      if (tag.startsWith('en') && /^\p{Lu}\p{Ll}/u.test(word)) return [];
      const syllables = hyphenate(word).split(SOFT_HYPHEN);
      const ends = syllables.map((_, index) => syllables.slice(0, index + 1).join('').length);
      return ends.filter((end) => end >= LEAST_BEFORE && end <= word.length - LEAST_AFTER);
    });
}

function patternsNamed(tag: string): Patterns | undefined {
  try {
    return requirePackage(`hyphen/${tag}/index.js`).patterns;
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code === 'MODULE_NOT_FOUND') return undefined;
    throw error;
  }
}
