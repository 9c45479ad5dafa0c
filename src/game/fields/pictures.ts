// Whether a column that nobody declared holds pictures, and where they are.
import { posix } from 'node:path';
import { groupBy } from '../../diagnostics/group-by.ts';
import type { Problems } from '../../diagnostics/problems.ts';
import type { Files } from '../../source/files.ts';
import { isPictureHeader } from '../../source/header-words.ts';
import type { SourceScalar } from '../../source/node.ts';
import { PICTURE_FILE, PRINTABLE_FILE } from '../../source/picture-names.ts';
import { quoted } from '../nodes.ts';

/** A picture's file or web address. */
const PICTURE_LIKE = new RegExp(`${PICTURE_FILE.source.slice(0, -1)}(?:\\?\\S*)?$`, 'i');

const PLACEHOLDER = /^(?:tb[ad]|to ?do|wip|n\/?a|none|missing|pending|placeholder|x+|[^\p{L}\p{N}]+)$/iu;

export interface PictureSetting {
  readonly files: Files;
  readonly problems: Problems;
  /** A template may add a folder or an extension itself, so only for the built-in face are pictures searched for. */
  readonly hasBuiltInFace: boolean;
}

/**
 * `undefined` if the column is not of pictures. Else, for each value that is not simply a path, the file that it
 * means, or `null` for a placeholder such as `TBD`. Each of those is reported.
 */
export function picturesIn(
  key: string,
  scalars: readonly SourceScalar[],
  { files, problems, hasBuiltInFace }: PictureSetting,
): Map<string, string | null> | undefined {
  const isHeaded = isPictureHeader(key);
  const paths = scalars.filter(({ text }) => PICTURE_LIKE.test(text));
  const given = scalars.filter(({ text }) => !PLACEHOLDER.test(text));
  if (!isHeaded && (paths.length === 0 || paths.length * 2 < given.length)) return undefined;
  const isThere = ({ text, span }: SourceScalar): boolean =>
    PICTURE_FILE.test(text) && files.find(text, span.file) !== undefined;
  const missing = scalars.filter((scalar) => !isThere(scalar));
  const hasSome = missing.length < scalars.length;
  const search = hasSome || hasBuiltInFace ? searchAmong(files, scalars) : () => [];
  // Beside pictures that are where they should be, a wrong path is a slip, which is reported as any missing file is.
  const sought = missing.filter(({ text }) => !(hasSome && PICTURE_FILE.test(text)));
  const found = new Map(sought.map(({ text }) => [text, search(text)]));
  const [first] = paths;
  const matched = given.filter(({ text }) => found.get(text)?.length === 1).length;
  // A column of words, one of which is by chance a picture's name, stays text.
  if (!hasSome && (matched === 0 || (!first && matched * 2 < given.length))) {
    if (first && hasBuiltInFace) reportNone(first, found.get(first.text) ?? [], problems);
    return undefined;
  }
  const pictures = new Map<string, string | null>();
  for (const { text, span } of sought) {
    const [name, other] = found.get(text) ?? [];
    pictures.set(text, other === undefined ? (name ?? null) : null);
    if (name !== undefined && other === undefined) {
      problems.warning('picture-unsure', span, `there is no file ${quoted(text)}, so ${quoted(name)} is printed`, {
        hint: `give its whole path, in the same upper and lower case: \`${name}\``,
      });
    } else {
      problems.warning('picture-unsure', span, `there is no picture ${quoted(text)}, so this row has none`, {
        hint: name === undefined ? 'give the path of a picture, or leave it blank' : choiceOf(name, other),
      });
    }
  }
  return pictures;
}

function choiceOf(name: string, other: string | undefined): string {
  return `give its whole path, such as \`${name}\` or \`${other}\``;
}

function reportNone({ text, span }: SourceScalar, [name, other]: readonly string[], problems: Problems): void {
  const hint = /^https?:/i.test(text)
    ? 'cutsheet fetches nothing: save the pictures beside the data file, and give their paths'
    : 'put the pictures beside the data file or in a folder there';
  problems.warning('picture-unsure', span, `cannot find ${quoted(text)} or its like, so this column prints as text`, {
    hint: name === undefined ? hint : choiceOf(name, other),
  });
}

/** Finds the pictures of a name in any folder, in any case, and with any extension. The closest matches win. */
function searchAmong(files: Files, scalars: readonly SourceScalar[]): (typed: string) => string[] {
  const plain = (path: string): string => path.normalize('NFC').toLowerCase().replaceAll('\\', '/');
  const stemOf = (path: string): string => posix.basename(plain(path)).replace(PICTURE_LIKE, '');
  const picturesBelow = (home: string): string[] =>
    files.list(home).filter((name) => PRINTABLE_FILE.test(name) && !name.startsWith(posix.join(home, 'out/')));
  let byStem: Map<string, string[]> | undefined;
  return (typed) => {
    byStem ??= groupBy([...new Set(files.homesOf(scalars[0]?.span.file ?? '').flatMap(picturesBelow))], stemOf);
    const alike = byStem.get(stemOf(typed)) ?? [];
    const endingIn = (end: string): string[] => alike.filter((name) => `/${plain(name)}`.endsWith(`/${end}`));
    return [endingIn(plain(typed)), endingIn(posix.basename(plain(typed)))].find(({ length }) => length > 0) ?? alike;
  };
}
