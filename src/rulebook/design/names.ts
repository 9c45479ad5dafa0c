// What a stylesheet calls each part of a book. docs/book-design.md lists the same names.
import { allInlines, type BookBlock } from '../book.ts';

export const PART_TAGS: readonly string[] = `h1 h2 h3 h4 h5 h6 p ul ol li pre hr nav table caption thead tbody tr th td
  figure figcaption section aside blockquote div dl dt dd header strong em del code a span sup`.split(/\s+/);

export const PART_CLASSES: readonly string[] =
  `low-ink look-classic look-modern look-tome in-columns on-dark small ruby marker
  contents title subtitle line level-1 level-2 level-3 level-4 level-5 level-6 number odd even last figure float picture
  picture-label legend key gallery item label detail entry divider box example note side in-margin block summary vertical
  columns column-rule glossary index letter footnotes footnote masthead cover pictured facts author span link reference
  page-reference footnote-mark page left right first opening head foot book-title chapter edition folio opener`.split(
    /\s+/,
  );

/** A block as a tag with its classes: `aside.box.note`. Inside another block, no heading is a chapter's. */
export function nameOf(block: BookBlock, isNested: boolean): string {
  const classes = [...(block.spansColumns ? ['span'] : []), ...(block.classes ?? [])];
  return [ownNameOf(block, isNested), ...classes].join('.');
}

function ownNameOf(block: BookBlock, isNested: boolean): string {
  switch (block.kind) {
    case 'heading': {
      const hasRuby = [...allInlines(block.content)].some(({ kind }) => kind === 'ruby');
      return `h${Math.min(6, Math.max(isNested ? 2 : 1, block.level))}${hasRuby ? '.ruby' : ''}`;
    }
    case 'paragraph':
      return block.isSmall ? 'p.small' : 'p';
    case 'list':
      return block.start === undefined ? 'ul' : 'ol';
    case 'figure':
      return block.float ? 'figure.figure.float' : 'figure.figure';
    case 'box':
      return block.tone === 'quote' ? 'blockquote.box' : `aside.box.${block.tone}`;
    default:
      return NAMES[block.kind];
  }
}

const NAMES = {
  code: 'pre',
  rule: 'hr',
  'page-break': 'br',
  'column-break': 'br',
  contents: 'nav.contents',
  table: 'table',
  gallery: 'figure.gallery',
  entry: 'section.entry',
  glossary: 'dl.glossary',
  index: 'nav.index',
  columns: 'div.columns',
  group: 'div.block',
  'side-note': 'aside.box.side',
  vertical: 'div.vertical',
  summary: 'section.summary',
};
