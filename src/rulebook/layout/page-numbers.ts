import { allInlines, type Book, type BookInline, everyBlockOf, textsOf } from '../book.ts';
import type { Mark } from './strip.ts';

type Mention = Extract<BookInline, { kind: 'reference' }>;

/** The references that may print a page number: the first to each target under each heading. */
export function firstMentions(book: Book, anchors: ReadonlySet<string>): Mention[] {
  const mentions: Mention[] = [];
  const seen = new Set<string>();
  for (const block of everyBlockOf(book)) {
    if (block.kind === 'heading' || block.kind === 'entry' || block.kind === 'summary') seen.clear();
    if (block.kind === 'heading') continue;
    for (const inline of textsOf(block).flatMap((text) => [...allInlines(text)])) {
      if (inline.kind !== 'reference' || !anchors.has(inline.anchor) || seen.has(inline.anchor)) continue;
      seen.add(inline.anchor);
      mentions.push(inline);
    }
  }
  return mentions;
}

export interface Places {
  readonly anchors: ReadonlyMap<string, { readonly page: number; readonly y: number }>;
  readonly mentions: ReadonlyMap<BookInline, number>;
}

/** Where each anchor and reference landed. `page` is an index into `pages`. */
export function landingsIn(pages: readonly { readonly marks: readonly Mark[] }[]): Places {
  const anchors = new Map<string, { page: number; y: number }>();
  const mentions = new Map<BookInline, number>();
  for (const [page, { marks }] of pages.entries()) {
    for (const mark of marks) {
      if (mark.kind === 'anchor' && !anchors.has(mark.anchor)) anchors.set(mark.anchor, { page, y: mark.box.y });
      if (mark.kind === 'reference' && mark.mention) mentions.set(mark.mention, page);
    }
  }
  return { anchors, mentions };
}
