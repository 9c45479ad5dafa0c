import { posix } from 'node:path';
import { nearest } from '../diagnostics/suggest.ts';

const GENERAL_HINT = 'check the spelling; a path starts from the folder of the file that it is written in';
const MOST_SUGGESTIONS = 200;
const MOST_COMPARED = 2_000;

/** Makes the hint for each file that is missing. The game's files are listed once, when the first is. */
export function missingFileHints(listFiles: () => string[]): (name: string) => string {
  let names: string[] | undefined;
  let hintsMade = 0;
  return (name) => {
    if (/(?!\0)\p{Cc}/u.test(name))
      return 'part folders with `/`: between double quotes, `\\` starts an escape such as `\\n`';
    if (++hintsMade > MOST_SUGGESTIONS) return GENERAL_HINT;
    names ??= listFiles();
    return hintAmong(names, name);
  };
}

function hintAmong(names: readonly string[], missing: string): string {
  const recased = names.find((name) => name.toLowerCase() === missing.toLowerCase());
  if (recased) return `did you mean \`${recased}\`? Upper and lower case must match`;
  const wanted = posix.parse(missing.toLowerCase());
  const sharing = (part: 'base' | 'ext' | 'name'): string[] =>
    names.filter((name) => posix.parse(name.toLowerCase())[part] === wanted[part]);
  const meant = sharing('base')[0] ?? nearest(missing, sharing('ext').slice(0, MOST_COMPARED)) ?? sharing('name')[0];
  return meant === undefined ? GENERAL_HINT : `did you mean \`${meant}\`?`;
}
