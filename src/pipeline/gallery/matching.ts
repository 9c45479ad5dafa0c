// Finds a picture for each row. The studio's page runs this too.
import { groupBy } from '../../diagnostics/group-by.ts';
import { PICTURE_FILE } from '../../source/picture-names.ts';

/** What a row offers to find its picture by, surest first. */
export interface Clues {
  /** What its column of pictures holds. */
  readonly typed?: string;
  readonly name: string;
  readonly id: string;
}

export function wordsOf(text: string): string[] {
  const plain = text
    .replace(/(?<=\p{Ll})(?=\p{Lu})|(?<=\p{L})(?=\d)/gu, ' ')
    .toLowerCase()
    .normalize('NFD');
  const words = plain.replace(/(?<=\p{Script=Latin})\p{M}+|['’]/gu, '').match(/[\p{L}\p{M}\p{N}]+/gu) ?? [];
  return words.map((word) => word.replace(/^0+(?=\d)/, ''));
}

function stemOf(path: string): string {
  return path.replace(/^.*[\\/]/s, '').replace(PICTURE_FILE, '');
}

/**
 * A row's picture is the one that its cell names, in any folder, case or format; else the one called after it; else
 * the only one whose name holds its own, as `03_ogre_final.png` holds Ogre. Where two fit, it gets none.
 */
export function matchPictures(rows: readonly Clues[], files: readonly string[]): (string | undefined)[] {
  const spelt = (text: string): string => wordsOf(text).join('');
  const byStem = groupBy(files, (file) => spelt(stemOf(file)));
  byStem.delete('');
  const only = (found: readonly string[] = []): string | undefined => (found.length === 1 ? found[0] : undefined);
  const exact = rows.map(({ typed, name, id }) => {
    const path = `/${typed?.replaceAll('\\', '/').replace(/^\.\//, '').toLowerCase()}`;
    const alike = typed ? (byStem.get(spelt(stemOf(typed))) ?? []) : [];
    const named = only(alike.filter((file) => `/${file.toLowerCase()}`.endsWith(path))) ?? only(alike);
    return named ?? only(byStem.get(spelt(name))) ?? only(byStem.get(spelt(id)));
  });
  const taken = new Set(exact);
  const rowsByName = groupBy([...rows.keys()], (index) => spelt(rows[index]?.name ?? ''));
  // A file goes to the longest name in it, so that `ogre king 2.png` is not the Ogre's.
  const claims = groupBy(
    files.filter((file) => !taken.has(file)),
    (file) => runsOf(wordsOf(stemOf(file))).find((run) => rowsByName.has(run)),
  );
  return rows.map(({ name }, index) => exact[index] ?? only(claims.get(spelt(name))));
}

/** Every run of neighbouring words, joined up, longest first. */
function runsOf(words: readonly string[]): string[] {
  const runs = words.flatMap((_, start) =>
    words.slice(start).map((_, end) => words.slice(start, start + end + 1).join('')),
  );
  return runs.sort((a, b) => b.length - a.length);
}
