/** The contents and the index: what points to a page on paper is a link here. */
import { escapeXml } from '../../drawing/svg/tree.ts';
import {
  anchorsIn,
  type Book,
  type BookBlock,
  type ContentsEntry,
  contentsOf,
  directionOf,
  everyBlockOf,
  forQuoting,
  type Index,
  mainBlocks,
  plain,
  wordsOf,
} from '../../rulebook/book.ts';
import {
  dirAttribute,
  element,
  hrefAttribute,
  idAttribute,
  inlines,
  line,
  type Writer,
  within,
  words,
} from './text.ts';

/** No heading's anchor has three dashes. */
export const CONTENTS = 'contents---';
export const START = 'start---';

const FEW_HEADINGS = 6;

export function hasOwnContents({ blocks }: Book): boolean {
  return mainBlocks(blocks).some(({ kind }) => kind === 'contents');
}

/** A book with few headings and no `::contents`, such as a card reference, lists its entries too. None lists nothing. */
export function navigationOf(book: Book, depth: number): ContentsEntry[] {
  const headings = contentsOf(book).filter(({ level }) => level <= depth);
  if (headings.length > (hasOwnContents(book) ? 0 : FEW_HEADINGS)) return headings;
  const level = headings.length > 0 ? 2 : 1;
  const places = mainBlocks(book.blocks).flatMap((block): ContentsEntry[] => {
    if (block.kind === 'entry' && block.anchor)
      return [{ level, title: forQuoting(block.title), anchor: block.anchor }];
    if (block.kind !== 'glossary') return headings.filter(({ anchor }) => anchor === block.anchor);
    return block.terms.flatMap(({ term, anchor }) => (anchor ? [{ level, title: forQuoting(term), anchor }] : []));
  });
  return places.length > 0 ? places : [{ level: 1, title: plain(book.title), anchor: START }];
}

/** The lines of `nav.contents`. Without `isStyled` they are left to the page's own rules. */
export function contentsLinks(entries: readonly ContentsEntry[], around: Writer, isStyled = true): string {
  const writer = { ...around, anchors: new Set<string>() };
  const links = entries.map(({ level, title, anchor }) => {
    const inLine = within(writer, `div.line.level-${level}`);
    const link = (): string => `<a${hrefAttribute(anchor)}>${inlines(title, inLine)}</a>`;
    return isStyled ? element('li', '', inLine, link) : `<li class="level-${level}">${link()}</li>`;
  });
  const titles = entries.map(({ title }) => title);
  return `<ul${dirAttribute(directionOf(titles, writer.direction), writer)} class="lines">${links.join('')}</ul>`;
}

export function contentsHtml(
  block: Extract<BookBlock, { kind: 'contents' }>,
  needsTitle: boolean,
  writer: Writer,
): string {
  const contents = writer.theme.words.say('contents');
  const first = mainBlocks(writer.book.blocks).find(({ kind }) => kind === 'contents') ?? block;
  const id = block === first ? idAttribute(CONTENTS) : '';
  const title = needsTitle ? line('p', 'div.title', plain(contents), writer) : '';
  return element(
    'nav',
    `${id} aria-label="${escapeXml(contents)}"`,
    writer,
    () => title + contentsLinks(navigationOf(writer.book, block.depth), writer),
  );
}

/** In place of its pages, a term has the headings that it stands under. */
export function indexHtml({ terms }: Index, attributes: string, writer: Writer): string {
  const sections = sectionsOf(writer.book);
  const inLine = within(writer, 'div.line');
  const inLink = within(inLine, 'a.reference');
  const link = (anchor: string, text: string): string =>
    element('a', hrefAttribute(anchor), inLink, () => words(text, inLink));
  const lines = terms.map(({ term, initial, anchors }, index) => {
    const places = new Map(anchors.toReversed().map((anchor) => [sections.get(anchor) ?? '', anchor]));
    const own = places.get(term);
    const others = anchors.flatMap((anchor) => {
      const section = sections.get(anchor) ?? '';
      return anchor !== own && places.get(section) === anchor ? link(anchor, section) : [];
    });
    const content = (): string =>
      (own ? link(own, term) : words(term, inLine)) +
      (others.length > 0 ? words(': ', inLine) : '') +
      others.join(words(', ', inLine));
    const letter =
      initial && initial !== terms[index - 1]?.initial ? line('p', 'div.letter', plain(initial), writer) : '';
    return letter + element('p', '', inLine, content);
  });
  return element('nav', `${attributes} role="doc-index"`, writer, () => lines.join('\n'));
}

/** For each anchor, the title of the heading or entry that it lies under. */
function sectionsOf(book: Book): Map<string, string> {
  const sections = new Map<string, string>();
  let [heading, title] = [book.title, book.title];
  const entered = new Set<object>();
  for (const block of everyBlockOf(book)) {
    if (block.kind === 'heading' || block.kind === 'summary')
      heading = wordsOf(block.kind === 'heading' ? block.content : block.title).trim();
    if (block.kind === 'entry') {
      title = wordsOf(block.title).trim();
      for (const inner of everyBlockOf(block)) entered.add(inner);
    } else if (!entered.has(block)) title = heading;
    for (const anchor of anchorsIn(block)) sections.set(anchor, title);
  }
  return sections;
}
