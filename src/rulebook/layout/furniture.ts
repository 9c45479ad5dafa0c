// What every page has beside its text: its background, running head and foot. It is laid out as a face is.
import { contrastOf, WHITE } from '../../drawing/color.ts';
import type { DrawNode } from '../../drawing/drawing.ts';
import type { StyledElement } from '../../face/style/styled.ts';
import { textLine } from '../../text/label.ts';
import type { Book } from '../book.ts';
import type { Part } from '../design/part.ts';
import type { Layout } from './context.ts';
import { shortLine } from './inlines.ts';

export interface PageFacts {
  readonly number: number;
  readonly chapter?: { readonly title: string; readonly number?: string };
  /** An opener heads it. */
  readonly isOpening: boolean;
}

/** Shares of the text's width. */
const WIDEST_HEAD = 0.48;
const WIDEST_EDITION = 0.75;
const DARK_TEXT = 4.5;

/** The page's content with these round it. The foot comes last, as it would be read. */
export function furnished(
  content: readonly DrawNode[],
  book: Book,
  { number, chapter, isOpening }: PageFacts,
  layout: Layout,
): DrawNode[] {
  const { design, theme } = layout;
  const classes = [design.sideOf(number), ...(number === 1 ? ['first'] : []), ...(isOpening ? ['opening'] : [])];
  const page = design.root.child(['div.page', ...classes].join('.'), { 'data-number': chapter?.number });
  const [head, foot] = [page.child('div.head'), page.child('div.foot')];
  const [title, inChapter] = [
    head.child('div.book-title'),
    head.child('div.chapter', { 'data-number': chapter?.number }),
  ];
  const edition = foot.child('div.edition');
  const { width } = theme.body;
  const both = `${book.title} · ${book.subtitle}`;
  const isShort = book.subtitle && shortened(both, title, width * WIDEST_HEAD, layout) === both;
  const under = page.holding(
    head.holding(
      title.holding(isShort ? both : shortened(book.title, title, width * WIDEST_HEAD, layout)),
      chapter ? inChapter.holding(shortened(chapter.title, inChapter, width * WIDEST_HEAD, layout)) : undefined,
    ),
  );
  const over = foot.holding(
    edition.holding(shortened(book.footer ?? '', edition, width * WIDEST_EDITION, layout)),
    foot.child('div.folio').holding(String(number)),
  );
  if (!under) return [...content];
  const paint = (root: StyledElement): DrawNode[] =>
    design.painter.paint(root, page.style.fontSize, { x: 0, y: 0, ...theme.page }, true);
  // Pale text needs the ground that it was designed for.
  const isBare = theme.isLowInk && contrastOf(design.root.style.color, WHITE) >= DARK_TEXT;
  const shown = over ? [{ ...over, declared: over.declared.withDefault('visibility', 'visible') }] : [];
  return [
    ...paint(isBare ? { ...under, declared: under.declared.with('background', 'none') } : under),
    ...content,
    ...paint({ ...under, declared: under.declared.with('visibility', 'hidden'), children: shown }),
  ];
}

/** A text that is too long is cut, and ends in an ellipsis. */
function shortened(text: string, part: Part, most: number, layout: Layout): string {
  const { width } = shortLine(text, { part }, layout);
  if (width <= most) return text;
  const bare = textLine(layout.fonts, text, part.style.text).width;
  return textLine(layout.fonts, text, { ...part.style.text, maxWidth: (most * bare) / width }).text;
}
