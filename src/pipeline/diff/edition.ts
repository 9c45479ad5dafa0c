// One state of a game, as far as it can be known: from a kit's files, or from the game itself.
import { existsSync, statSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import { LIMITS } from '../../diagnostics/limits.ts';
import type { Problems } from '../../diagnostics/problems.ts';
import { readUpTo } from '../../source/disk.ts';
import { ifPossible } from '../../source/system-errors.ts';
import { GAME_JSON, MANIFEST_FILE, type Manifest } from '../print/manifest.ts';
import { type GameData, gameDataOf } from './compare-data.ts';
import type { BookRecord, BookRecords } from './sections.ts';

/** What is absent is not known, and is not compared. */
export interface Edition {
  readonly manifest?: Manifest;
  readonly data?: GameData;
  readonly books?: BookRecords;
}

/** The text of one of a kit's files, if it is there. */
export type KitReader = (name: string) => string | undefined;

/** A book with much art inside it is the largest. */
const MOST_BYTES = 400_000_000;

export function kitFilesIn(folder: string): KitReader {
  return (name) =>
    ifPossible(() => {
      const path = join(folder, name);
      const most = name.endsWith('.html') ? MOST_BYTES : LIMITS.fileBytes.most;
      const bytes = statSync(path).isFile() ? readUpTo(path, most) : undefined;
      return bytes && new TextDecoder().decode(bytes);
    });
}

/** The files beside a manifest are its kit's only if it still has its name. */
export function kitFilesBeside(manifestPath: string): KitReader {
  return basename(manifestPath) === MANIFEST_FILE && existsSync(manifestPath)
    ? kitFilesIn(dirname(manifestPath))
    : () => undefined;
}

export async function editionOfKit(manifest: Manifest | undefined, read: KitReader): Promise<Edition> {
  const json = ifPossible(() => JSON.parse(read(GAME_JSON) ?? ''));
  const data = isShallow(json, 2 * LIMITS.nesting.most) ? gameDataOf(json) : undefined;
  return { manifest, data, books: manifest?.rulebooks ?? (await booksOfPages(read)) };
}

async function booksOfPages(read: KitReader): Promise<BookRecords | undefined> {
  const files: unknown = ifPossible(() => JSON.parse(read(MANIFEST_FILE) ?? '').files);
  const names = [files]
    .flat()
    .filter((name): name is string => typeof name === 'string' && /^[^/\\]+\.html$/.test(name))
    .slice(0, LIMITS.rulebooks.most);
  if (names.length === 0) return undefined;
  const { bookRecordOfPage } = await import('./web-sections.ts');
  const records = names.map((name) => [name.slice(0, -'.html'.length), bookRecordOfPage(read(name) ?? '')] as const);
  const isWhole = records.every((entry): entry is [string, BookRecord] => entry[1] !== undefined);
  return isWhole ? Object.fromEntries(records) : undefined;
}

function isShallow(value: unknown, most: number): boolean {
  if (typeof value !== 'object' || value === null) return true;
  return most > 0 && Object.values(value).every((inner) => isShallow(inner, most - 1));
}

/** Says what a kit's files cannot tell. */
export function noteGaps({ data, books }: Edition, label: string, hasBooks: boolean, problems: Problems): void {
  const gaps = [
    ...(data ? [] : [`has no readable ${GAME_JSON}, so rows and values are not compared`]),
    ...(books || !hasBooks ? [] : ['holds no record of a rulebook, so the rules are not compared']),
  ];
  for (const gap of gaps) {
    problems.note('kit-incomplete', undefined, `\`${label}\` ${gap}`, {
      hint: 'keep all the files of a whole kit together, and name their folder',
    });
  }
}
