import { WHITE } from '../../drawing/color.ts';
import type { PagedDocument } from '../../drawing/document.ts';
import type { DrawNode } from '../../drawing/drawing.ts';
import { rectanglePath } from '../../drawing/geometry.ts';
import { DRAFT_COLOR } from '../../face/fault-label.ts';
import type { Fonts } from '../../fonts/fonts.ts';
import type { OwnWords } from '../../language/own-words.ts';
import type { Book } from '../../rulebook/book.ts';
import { textLine } from '../../text/label.ts';

/** In points: below what printers cannot reach, and above a book's text. */
const BASELINE = 25;

/** Says so under the title and in the footer, which every edition has. */
export function asDraft(book: Book): Book {
  const draft = book.style.words.say('draft');
  const marked = (text: string | undefined): string => (text ? `${draft} · ${text}` : draft);
  return { ...book, subtitle: marked(book.subtitle), footer: marked(book.footer) };
}

/** Heads each page, for a cover of the designer's own has neither title nor footer. */
export function stamped(document: PagedDocument, fonts: Fonts, words: OwnWords): PagedDocument {
  const pages = document.pages.map((page) => {
    const style = { size: 8, weight: 700, color: WHITE, x: page.width / 2, y: BASELINE };
    const { nodes, width } = textLine(fonts, words.say('draft'), { ...style, align: 'center' });
    const box = { x: (page.width - width) / 2 - 4, y: BASELINE - 8, width: width + 8, height: 10.6 };
    const ground: DrawNode = { kind: 'path', d: rectanglePath(box, 1.5), fill: DRAFT_COLOR };
    return { ...page, nodes: [...page.nodes, ground, ...nodes] };
  });
  return { ...document, title: words.say('draft_title', { title: document.title }), pages };
}
