import type { Assets } from '../assets/assets.ts';
import type { Span } from '../diagnostics/diagnostic.ts';
import { LIMITS, reportLimit } from '../diagnostics/limits.ts';
import { Problems } from '../diagnostics/problems.ts';
import type { Link, OutlineEntry, Page, PagedDocument } from '../drawing/document.ts';

import { allBlocks, anchorsOf, type Book, type BookInline, contentsOf } from './book.ts';
import { designOf } from './design/design.ts';
import { checkCharacters } from './layout/characters.ts';
import { gridOf } from './layout/columns.ts';
import { gapBetween, type Layout, within } from './layout/context.ts';
import { coverNodes, wholePage } from './layout/cover.ts';
import { flow } from './layout/flow.ts';
import { furnished, type PageFacts } from './layout/furniture.ts';
import { setMasthead } from './layout/headings.ts';
import { firstMentions, landingsIn, type Places } from './layout/page-numbers.ts';
import { pagesOf } from './layout/pages.ts';
import { type Strip, strip, withGap } from './layout/strip.ts';
import { BLEED } from './theme.ts';

const MOST_PASSES = 3;
/** An index prints the numbers of the pass before, so it needs one in which nothing has moved. */
const MOST_PASSES_WITH_INDEX = 10;

export interface TypesetBook extends PagedDocument {
  /** Where its text was typed. A text node's `source` counts these, but within a stamped face it counts that face's. */
  readonly sources: readonly Span[];
  /** Draws a stylesheet's gradients, shadows and broken lines, which are empty until then. */
  finish(): Promise<void>;
}

/** Lays a book out as pages of real text. A page's number is its place in the PDF, so the cover is page 1. */
export function typesetBook(book: Book, assets: Pick<Assets, 'fonts'>, problems: Problems): TypesetBook {
  const { fonts } = assets;
  checkCharacters(book, fonts, problems);
  const design = designOf(book, fonts);
  const { theme, root, painter } = design;
  const { language, direction } = theme;
  const sources = new Map<Span, number>();
  const layout: Layout = {
    fonts,
    theme,
    design,
    part: root,
    direction,
    sources,
    span: book.span,
    problems,
    anchors: anchorsOf(book),
    contents: contentsOf(book),
    openers: book.openers,
    numbered: new Map(),
    pages: new Map(),
    kept: new Map(),
    isNested: false,
    flow,
  };
  const finish = (): Promise<void> => painter.finish(problems);
  const sheets = settledPages(book, layout);
  if (sheets.length > LIMITS.bookPages.most) {
    reportLimit(problems, 'bookPages', book.span, 'this book', 'split it into several books');
    return { title: book.title, pages: [], sources: [], finish };
  }
  const places = landingsIn(sheets);
  for (const mark of sheets.flatMap((sheet) => sheet.marks)) {
    const place = mark.kind === 'page-number' && places.anchors.get(mark.anchor);
    if (place) mark.fill(place.page + 1);
  }
  const chapters = chaptersOf(sheets, layout);
  const pages = sheets.map((sheet, index): Page => {
    if (index === 0 && book.cover) return { ...theme.page, nodes: coverNodes(book, book.cover, layout) };
    const opener = sheet.marks.flatMap((mark) => (mark.kind === 'opener' ? mark.nodes : []));
    const facts = { number: index + 1, chapter: chapters[index], isOpening: opener.length > 0 };
    const nodes = furnished([...opener, ...sheet.nodes], book, facts, layout);
    return { ...theme.page, nodes, links: linksOn(sheet, places) };
  });
  if (book.back) pages.push({ ...theme.page, nodes: wholePage(book.back, book.title, layout) });
  // A printer wants every page of a book at one size.
  const bleeds = painter.reachesEdge || book.cover?.kind === 'drawn' || book.back || book.openers?.size;
  return {
    title: book.title,
    author: book.author,
    language,
    isRightToLeft: direction === 'rtl',
    isTagged: true,
    pages: bleeds ? pages.map((page) => ({ ...page, bleed: BLEED })) : pages,
    outline: outlineOf(sheets),
    sources: [...sources.keys()],
    finish,
  };
}

/**
 * Page numbers take room, which can move their targets. A reference that has gained a number keeps it, so the passes
 * settle; and the digits are filled in only at the end, so they are right even if the last pass moved something.
 */
function settledPages(book: Book, layout: Layout): Strip[] {
  const mentions = firstMentions(book, layout.anchors);
  const indexed = [...allBlocks(book.blocks)].flatMap((block) =>
    block.kind === 'index' ? block.terms.flatMap(({ anchors }) => anchors) : [],
  );
  const numbered = new Map<BookInline, number>();
  const pages = new Map<string, number>();
  for (let pass = 1; ; pass++) {
    const problems = new Problems();
    const sheets = sheetsOf(book, { ...layout, numbered, pages, problems });
    const places = landingsIn(sheets);
    const before = numbered.size;
    for (const mention of pass < MOST_PASSES ? mentions : []) {
      const page = places.anchors.get(mention.anchor)?.page;
      if (page !== undefined && page !== places.mentions.get(mention)) numbered.set(mention, page + 1);
    }
    let isSettled = numbered.size === before;
    for (const anchor of indexed) {
      const place = places.anchors.get(anchor);
      if (!place || pages.get(anchor) === place.page + 1) continue;
      pages.set(anchor, place.page + 1);
      isSettled = false;
    }
    if (isSettled || pass === MOST_PASSES_WITH_INDEX || sheets.length > LIMITS.bookPages.most) {
      for (const diagnostic of problems.list) layout.problems.add(diagnostic);
      return sheets;
    }
  }
}

/** Each page's content as one strip. The cover's is empty. */
function sheetsOf(book: Book, layout: Layout): Strip[] {
  const { body, columns } = layout.theme;
  const column = { x: body.x, width: body.width };
  const text = flow(book.blocks, column, layout, gridOf(columns, column, layout));
  if (book.cover) return [strip(0), ...pagesOf(text, 2, layout)];
  const inMasthead = within(layout, 'header.masthead');
  const masthead = setMasthead(book, column, inMasthead);
  return pagesOf([...masthead, ...withGap(text, gapBetween(inMasthead.part, undefined, column))], 1, layout);
}

function linksOn(sheet: Strip, places: Places): Link[] {
  return sheet.marks.flatMap((mark) => {
    const to = mark.kind === 'url' ? mark.url : mark.kind === 'reference' ? places.anchors.get(mark.anchor) : undefined;
    return to === undefined ? [] : [{ box: mark.box, to, tag: mark.tag }];
  });
}

/** For each page, the chapter that starts in its upper half, or else the one that it carries on. */
function chaptersOf(sheets: readonly Strip[], { theme }: Layout): PageFacts['chapter'][] {
  let current: PageFacts['chapter'];
  return sheets.map(({ marks }) => {
    const starts = marks.flatMap((mark) => (mark.kind === 'outline' && mark.level === 1 ? [mark] : []));
    const shown = starts[0] && starts[0].box.y <= theme.page.height / 2 ? starts[0] : current;
    current = starts.at(-1) ?? current;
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
