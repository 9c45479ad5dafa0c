import { escapeXml } from '../../drawing/svg/tree.ts';
import {
  type BookBlock,
  type BookText,
  type Figure,
  type Gallery,
  type Glossary,
  sideOf,
  textsOf,
  wordsOf,
} from '../../rulebook/book.ts';
import { contentsHtml, indexHtml } from './navigation.ts';
import { tableHtml } from './table.ts';
import {
  dirAttribute,
  ENLARGED,
  element,
  idAttribute,
  inlines,
  line,
  paragraph,
  picture,
  rems,
  svg,
  type Writer,
  widthOf,
  within,
  words,
} from './text.ts';

export function blocksHtml(blocks: readonly BookBlock[], around: Writer): string {
  const parts = around.part.blocks(blocks);
  const written = blocks.map((block, index) => {
    const part = parts[index];
    if (!part || part.isHidden) return '';
    const writer = { ...around, part, direction: sideOf(block, around.direction) };
    const attributes =
      idAttribute(block.anchor) + dirAttribute(writer.direction, around) + lineAttribute(block, writer);
    return blockHtml(block, blocks[index - 1], attributes, writer);
  });
  return written.join('\n');
}

function lineAttribute({ span }: BookBlock, { previewedFile }: Writer): string {
  return span && span.file === previewedFile ? ` data-line="${span.line}"` : '';
}

function blockHtml(block: BookBlock, previous: BookBlock | undefined, attributes: string, writer: Writer): string {
  const holding = (tag: string, more: string, title: BookText | undefined, blocks: readonly BookBlock[]): string =>
    element(tag, attributes + more, writer, () => line('p', 'div.title', title, writer) + blocksHtml(blocks, writer));
  switch (block.kind) {
    case 'heading':
      return headingHtml(block, attributes, writer);
    case 'paragraph':
      return paragraph('p', attributes, block.content, writer);
    case 'list':
      return listHtml(block, attributes, writer);
    case 'code':
      return element('pre', attributes, writer, () => inlines([{ kind: 'code', text: block.text }], writer));
    case 'rule':
      return `<hr${writer.styles.attributes('hr', writer.part)}>`;
    case 'page-break':
      return '';
    case 'column-break':
      return '<div class="column-break"></div>';
    case 'contents':
      return contentsHtml(block, previous?.kind !== 'heading', writer);
    case 'index':
      return indexHtml(block, attributes, writer);
    case 'glossary':
      return glossaryHtml(block, attributes, writer);
    case 'table':
      return tableHtml(block, attributes, writer);
    case 'figure':
      return figureHtml(block, attributes, writer);
    case 'gallery':
      return galleryHtml(block, attributes, writer);
    case 'entry': {
      const divider = previous?.kind === 'entry' ? element('div', '', within(writer, 'div.divider'), () => '') : '';
      const text = (): string => line('h3', 'div.title', block.title, writer) + blocksHtml(block.blocks, writer);
      return (
        divider + element('section', attributes, writer, () => `${picture(block.picture, writer)}<div>${text()}</div>`)
      );
    }
    case 'box':
      return holding(
        block.tone === 'quote' ? 'blockquote' : 'aside',
        block.tone === 'quote' ? '' : ' role="note"',
        block.title,
        block.blocks,
      );
    case 'side-note': {
      const width = block.width === undefined ? '' : ` style="width:${rems(block.width, writer)}"`;
      return holding('aside', ` role="note" data-float="${block.float ?? 'end'}"${width}`, block.title, block.blocks);
    }
    case 'columns':
      return holding('div', ` style="column-count:${block.count}"`, undefined, block.blocks);
    case 'group':
      return holding('div', '', undefined, block.blocks);
    case 'vertical': {
      const height = block.height === undefined ? '' : ` style="height:${rems(block.height, writer)}"`;
      return element('div', `${attributes} tabindex="0"${height}`, writer, () =>
        blocksHtml(block.blocks, { ...writer, isVertical: true }),
      );
    }
    case 'summary':
      return element(
        'section',
        attributes,
        writer,
        () => line('h2', 'h1', block.title, writer) + blocksHtml(block.blocks, writer),
      );
  }
}

/** The book's title is the page's one `h1`, so a chapter is an `h2`. */
function headingHtml(
  { content, anchor }: Extract<BookBlock, { kind: 'heading' }>,
  attributes: string,
  writer: Writer,
): string {
  const tag = `h${Math.min(6, Number(writer.part.name[1]) + 1)}`;
  const opener = writer.book.openers?.get(anchor ?? '');
  if (!opener) return element(tag, attributes, writer, () => inlines(content, writer));
  return `<h2${attributes} class="opener">${svg(opener, '', writer)}<span class="unseen">${inlines(content, writer)}</span></h2>`;
}

function listHtml(
  { start, items, ticks }: Extract<BookBlock, { kind: 'list' }>,
  attributes: string,
  writer: Writer,
): string {
  const parts = writer.part.children(items, () => 'li');
  const written = items.map((item, index) => {
    const inItem = within(writer, parts[index] ?? 'li');
    const tick = ticks?.[index];
    const label = tick === undefined ? '' : escapeXml(item.flatMap(textsOf).map(wordsOf)[0] ?? '');
    const box = tick === undefined ? '' : `<input type="checkbox" aria-label="${label}"${tick ? ' checked' : ''}>`;
    return element('li', '', inItem, () => box + blocksHtml(item, inItem));
  });
  const [tag, from] = start === undefined ? ['ul', ''] : ['ol', ` start="${start}"`];
  return element(tag, attributes + from, writer, () => written.join('\n'));
}

function glossaryHtml({ terms }: Glossary, attributes: string, writer: Writer): string {
  const parts = writer.part.children(terms, () => 'dd');
  const written = terms.map(({ term, meaning, anchor }, index) => {
    const inTerm = within(writer, parts[index] ?? 'dd');
    // As on paper, the term is run in before its meaning.
    return element(
      'div',
      idAttribute(anchor),
      inTerm,
      () => `${line('dt', 'dt', term, inTerm)} <dd>${inlines(meaning, inTerm)}</dd>`,
    );
  });
  return element('dl', attributes, writer, () => written.join('\n'));
}

function figureHtml(
  { picture: shown, legend = [], caption, float }: Figure,
  attributes: string,
  writer: Writer,
): string {
  const inLegend = within(writer, 'div.legend');
  const parts = inLegend.part.children(legend, () => 'div.key');
  const keys = legend.map((text, index) => paragraph('li', '', text, within(inLegend, parts[index] ?? 'div.key')));
  if (keys.length > 0) writer.fonts.use('0123456789', { ...inLegend.part.style.text, weight: 700 });
  const key = keys.length > 0 ? element('ol', '', inLegend, () => keys.join('')) : '';
  const floating = float ? ` data-float="${float}" style="width:${widthOf(shown, ENLARGED, writer)}"` : '';
  const sized = float ? { ...shown, share: 1 } : shown;
  return element(
    'figure',
    attributes + floating,
    writer,
    () =>
      `<div class="shown">${picture(sized, writer)}${key}</div>${line('figcaption', 'figcaption', caption, writer)}`,
  );
}

function galleryHtml({ items, caption }: Gallery, attributes: string, writer: Writer): string {
  const widest = items.reduce((most, item) => Math.max(most, item.picture?.drawing.width ?? 0), 0);
  const parts = writer.part.children(items, () => 'div.item');
  const cells = items.map((item, index) => {
    const inItem = within(writer, parts[index] ?? 'div.item');
    const text = (): string =>
      line('div', 'div.label', item.label, inItem) + line('div', 'div.detail', item.detail, inItem);
    return element(
      'li',
      idAttribute(item.anchor),
      inItem,
      () => `${picture(item.picture, inItem) || '<span></span>'}<div>${text()}</div>`,
    );
  });
  const list = `<ul class="items" style="--item:${rems(widest * ENLARGED, writer)}">${cells.join('\n')}</ul>`;
  return element('figure', attributes, writer, () => list + line('figcaption', 'figcaption', caption, writer));
}

/** With no page to stand at the foot of, they end the book, each with a link back to its call. */
export function footnotesHtml(around: Writer): string {
  const { footnotes = [] } = around.book;
  if (footnotes.length === 0) return '';
  const writer = within(around, 'div.footnotes');
  const inNote = within(writer, 'div.footnote');
  const inMarker = within(inNote, 'span.marker');
  const notes = footnotes.map(({ number, blocks }) => {
    const back = element('a', ` href="#call---${number}" role="doc-backlink"`, inMarker, () =>
      words(String(number), inMarker),
    );
    return element('div', idAttribute(`note---${number}`), inNote, () => back + blocksHtml(blocks, inNote));
  });
  return element('section', ' role="doc-endnotes"', writer, () => notes.join('\n'));
}
