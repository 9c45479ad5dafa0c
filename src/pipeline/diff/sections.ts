// A rulebook as a kit remembers it: the words that it prints under each heading, and nothing of its source.
import { defaultId } from '../../game/names.ts';
import {
  allBlocks,
  allInlines,
  type Book,
  type BookBlock,
  type BookInline,
  type BookText,
  mainBlocks,
  type Picture,
  textsOf,
  wordsOf,
} from '../../rulebook/book.ts';
import { hashOf } from '../../source/hash.ts';
import type { PlacedChange } from './change.ts';
import { atLeast, matchesOf, sharing, wordsOfValue } from './likeness.ts';
import { Pairing } from './pairing.ts';

export interface BookSection {
  readonly anchor: string;
  readonly title: string;
  /** A line for each paragraph, list item or row of a table. */
  readonly text: string;
  /** A hash of its pictures, if it has any. */
  readonly pictures?: string;
}

export interface BookRecord {
  readonly sections: readonly BookSection[];
  /** A hash of the settings that its pictures were drawn with. Absent where it was read from a web page. */
  readonly drawnWith?: string;
}

/** By each book's key. */
export type BookRecords = Readonly<Record<string, BookRecord>>;

export const CELL_SEPARATOR = ' | ';

export function bookRecordOf(book: Book, drawnWith: string): BookRecord {
  const parts = [{ anchor: defaultId(book.title), title: book.title, blocks: [] as BookBlock[] }];
  for (const block of mainBlocks(book.blocks)) {
    const title = block.kind === 'heading' ? block.content : block.kind === 'summary' ? block.title : undefined;
    if (title) parts.push({ anchor: block.anchor ?? '', title: wordsOf(title), blocks: [] });
    parts.at(-1)?.blocks.push(...(block.kind === 'summary' ? block.blocks : title ? [] : [block]));
  }
  const sections = parts.map(({ anchor, title, blocks }) => {
    const all = [...allBlocks(blocks)].flatMap((block) => [block, ...footnotesOf(block)]);
    const keys = all.flatMap(picturesOf).map(({ drawing }) => drawing.key);
    const pictures = keys.length > 0 ? hashOf(keys.join()) : undefined;
    return { anchor, title, text: linesAsText(all.flatMap(linesOf)), pictures };
  });
  return { sections: withOpening(sections), drawnWith };
}

export function linesAsText(lines: readonly string[]): string {
  return lines
    .map((line) =>
      line
        .replace(/[\u00ad\u2060]/g, '')
        .replace(/\s+/g, ' ')
        .trim(),
    )
    .filter((line) => /[^ |]/.test(line))
    .join('\n');
}

/** What stands before the first heading goes by the book's title, and counts only if there is any. */
export function withOpening([opening, ...rest]: readonly BookSection[]): BookSection[] {
  if (!opening?.text && !opening?.pictures) return rest;
  const isTaken = rest.some(({ anchor }) => anchor === opening.anchor);
  return [{ ...opening, anchor: isTaken ? 'top' : opening.anchor }, ...rest];
}

/** An icon is `{name}`, as it is typed. */
function wordsWithIcons(text: BookText = []): string {
  const spelt = (inline: BookInline): string =>
    inline.kind === 'icon'
      ? `{${inline.name}}`
      : 'children' in inline
        ? wordsWithIcons(inline.children)
        : wordsOf([inline]);
  return text.map(spelt).join('');
}

function footnotesOf(block: BookBlock): BookBlock[] {
  const inlines = textsOf(block).flatMap((text) => [...allInlines(text)]);
  return inlines.flatMap((each) =>
    each.kind === 'footnote' && !each.isRepeat ? [...allBlocks(each.note.blocks)] : [],
  );
}

function linesOf(block: BookBlock): string[] {
  const joined = (texts: readonly (BookText | undefined)[], separator: string): string =>
    texts.map(wordsWithIcons).join(separator);
  if (block.kind === 'index') return [];
  if (block.kind === 'gallery')
    return [...block.items.map(({ label, detail }) => joined([label, detail], ' ')), wordsWithIcons(block.caption)];
  if (block.kind !== 'table') return textsOf(block).map(wordsWithIcons);
  const rows = [[block.caption], [block.overHeader], block.header, ...block.rows.map(({ cells }) => cells)];
  return rows.map((cells) => joined(cells, CELL_SEPARATOR));
}

function picturesOf(block: BookBlock): Picture[] {
  const inlines = textsOf(block).flatMap((text) => [...allInlines(text)]);
  const holders = block.kind === 'table' ? block.rows : block.kind === 'gallery' ? block.items : [block];
  return [...holders, ...inlines].flatMap((holder) => ('picture' in holder && holder.picture) || []);
}

/** `seesPictures` is false where pictures may differ in no more than their numbering or the game's version. */
export function compareBook(
  key: string,
  before: BookRecord | undefined,
  after: BookRecord | undefined,
  seesPictures: boolean,
): PlacedChange[] {
  const [olds, news] = [before?.sections ?? [], after?.sections ?? []];
  // A web page of another release has the same letters and digits, but maybe not the same signs and spaces.
  const isExact = before?.drawnWith !== undefined;
  const essence = (text: string): string => (isExact ? text : text.replace(/[^\p{L}\p{N}]+/gu, ''));
  const words = sharing(({ text }: BookSection) => wordsOfValue(text));
  const { pairs } = new Pairing(olds, news)
    .unique(({ title, text }) => `${title}\n${essence(text)}`)
    .unique(({ title }) => title)
    .unique(({ anchor, title }) => `${anchor}\n${essence(title)}`)
    .unique(({ text }) => essence(text))
    .alike((old, now) => atLeast(0.7, words(old, now)))
    .inPlace((old, now) => essence(old.text) === essence(now.text) || words(old, now) >= 0.5);
  const comparesPictures = seesPictures && isExact && before.drawnWith === after?.drawnWith;
  return matchesOf(olds, news, pairs).flatMap(([old, now]): PlacedChange[] => {
    const { anchor, title } = (now ?? old) as BookSection;
    const place = { path: `${key}#${anchor}`, topic: { kind: 'section', book: key, name: title } } as const;
    const texts = { before: old?.text ?? null, after: now?.text ?? null };
    if (!old || !now) return [{ kind: old ? 'removed' : 'added', ...place, ...texts }];
    const isChanged = essence(old.text) !== essence(now.text) || (comparesPictures && old.pictures !== now.pictures);
    return [
      ...(essence(old.title) === essence(title)
        ? []
        : [{ kind: 'renamed', ...place, before: old.title, after: title } as const]),
      ...(isChanged ? [{ kind: 'changed', ...place, ...texts } as const] : []),
    ];
  });
}
