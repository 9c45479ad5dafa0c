import type { Assets } from '../assets/assets.ts';
import type { Span } from '../diagnostics/diagnostic.ts';
import { LIMITS, reportLimit } from '../diagnostics/limits.ts';
import { Problems } from '../diagnostics/problems.ts';
import type { Link, OutlineEntry, Page, PagedDocument } from '../drawing/document.ts';

import { anchorsOf, type Book, type BookInline, contentsOf, plain } from './book.ts';
import { checkCharacters } from './layout/characters.ts';
import type { Layout } from './layout/context.ts';
import { coverNodes } from './layout/cover.ts';
import { flow } from './layout/flow.ts';
import { runningFoot, runningHead } from './layout/furniture.ts';
import { setTitle } from './layout/headings.ts';
import { firstMentions, type Places, placesIn } from './layout/page-numbers.ts';
import { paginate } from './layout/paginate.ts';
import { type Strip, stacked, strip, withGap } from './layout/strip.ts';
import { themeOf } from './theme.ts';

const MOST_PASSES = 3;

export interface TypesetBook extends PagedDocument {
  /** Where its text was typed. A text node's `source` counts these, but within a stamped face it counts that face's. */
  readonly sources: readonly Span[];
}

/** Lays a book out as pages of real text. A page's number is its place in the PDF, so the cover is page 1. */
export function typesetBook(book: Book, assets: Pick<Assets, 'fonts'>, problems: Problems): TypesetBook {
  const { fonts } = assets;
  checkCharacters(book, fonts, problems);
  const theme = themeOf(book.style, fonts);
  const { language, direction } = theme;
  const sources = new Map<Span, number>();
  const layout: Layout = {
    fonts,
    theme,
    direction,
    sources,
    span: book.span,
    problems,
    anchors: anchorsOf(book),
    contents: contentsOf(book),
    numbered: new Map(),
    isNested: false,
    flow,
  };
  const sheets = settledPages(book, layout);
  if (sheets.length > LIMITS.bookPages.most) {
    reportLimit(problems, 'bookPages', book.span, 'this book', 'split it into several books');
    return { title: book.title, pages: [], sources: [] };
  }
  const places = placesIn(sheets);
  for (const mark of sheets.flatMap((sheet) => sheet.marks)) {
    if (mark.kind === 'page-number') mark.fill((places.anchors.get(mark.anchor)?.page ?? 0) + 1);
  }
  const chapters = chaptersOf(sheets, layout);
  const pages = sheets.map((sheet, index): Page => {
    if (index === 0 && book.cover) return { ...theme.page, nodes: coverNodes(book, book.cover, layout) };
    const head = index === 0 ? [] : runningHead(book, chapters[index] ?? '', index + 1, layout);
    const nodes = [...head, ...sheet.nodes, ...runningFoot(book, index + 1, layout)];
    return { ...theme.page, nodes, links: linksOn(sheet, places) };
  });
  const { title, author } = book;
  const isRightToLeft = direction === 'rtl';
  return {
    title,
    author,
    language,
    isRightToLeft,
    isTagged: true,
    pages,
    outline: outlineOf(sheets),
    sources: [...sources.keys()],
  };
}

/**
 * Page numbers take room, which can move their targets. A reference that has gained a number keeps it, so the passes
 * settle; and the digits are filled in only at the end, so they are right even if the last pass moved something.
 */
function settledPages(book: Book, layout: Layout): Strip[] {
  const mentions = firstMentions(book, layout.anchors);
  const numbered = new Map<BookInline, number>();
  for (let pass = 1; ; pass++) {
    const problems = new Problems();
    const sheets = pagesOf(book, { ...layout, numbered, problems });
    const places = placesIn(sheets);
    const before = numbered.size;
    for (const mention of mentions) {
      const page = places.anchors.get(mention.anchor)?.page;
      if (page !== undefined && page !== places.mentions.get(mention)) numbered.set(mention, page + 1);
    }
    if (numbered.size === before || pass === MOST_PASSES || sheets.length > LIMITS.bookPages.most) {
      for (const diagnostic of problems.list) layout.problems.add(diagnostic);
      return sheets;
    }
  }
}

/** Each page's content as one strip. The cover's is empty. */
function pagesOf(book: Book, layout: Layout): Strip[] {
  const { body, size } = layout.theme;
  const column = { x: body.x, width: body.width };
  const title = book.cover ? [] : setTitle(plain(book.title), plain(book.subtitle ?? ''), column, layout);
  const strips = [...title, ...withGap(flow(book.blocks, column, layout), size * 0.6)];
  const pages = paginate(strips, body.height).map((page) => stacked(page, 0, body.y));
  return book.cover ? [strip(0), ...pages] : pages;
}

function linksOn(sheet: Strip, places: Places): Link[] {
  return sheet.marks.flatMap((mark) => {
    const to = mark.kind === 'url' ? mark.url : mark.kind === 'reference' ? places.anchors.get(mark.anchor) : undefined;
    return to === undefined ? [] : [{ box: mark.box, to, tag: mark.tag }];
  });
}

/** For each page, the chapter that starts in its upper half, or else the one that it carries on. */
function chaptersOf(sheets: readonly Strip[], { theme }: Layout): string[] {
  let current = '';
  return sheets.map(({ marks }) => {
    const starts = marks.flatMap((mark) => (mark.kind === 'outline' && mark.level === 1 ? [mark] : []));
    const shown = starts[0] && starts[0].box.y <= theme.page.height / 2 ? starts[0].title : current;
    current = starts.at(-1)?.title ?? current;
    return shown;
  });
}

function outlineOf(sheets: readonly Strip[]): OutlineEntry[] {
  const roots: OutlineEntry[] = [];
  const open: { level: number; children: OutlineEntry[] }[] = [];
  for (const [page, { marks }] of sheets.entries()) {
    for (const mark of marks) {
      if (mark.kind !== 'outline') continue;
      while ((open.at(-1)?.level ?? 0) >= mark.level) open.pop();
      const children: OutlineEntry[] = [];
      (open.at(-1)?.children ?? roots).push({ title: mark.title, to: { page, y: mark.box.y }, children });
      open.push({ level: mark.level, children });
    }
  }
  return roots;
}
