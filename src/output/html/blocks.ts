import { escapeXml } from '../../drawing/svg/tree.ts';
import {
  type BookBlock,
  type BookTable,
  type BookText,
  type ContentsEntry,
  directionOf,
  type Figure,
  type Gallery,
  type GalleryItem,
  sideOf,
  wordsOf,
} from '../../rulebook/book.ts';
import { CODE_FAMILY } from '../../rulebook/theme.ts';
import {
  bodyLook,
  dirAttribute,
  element,
  ems,
  headingLook,
  idAttribute,
  inlines,
  picture,
  type Writer,
  words,
} from './text.ts';

/** A screen has room to spare, and coarser dots than paper. */
const ENLARGED = 1.15;
const LONG_CELL = 40;

export function blocksHtml(blocks: readonly BookBlock[], writer: Writer, isNested = true): string {
  return blocks
    .map((block, index) => marked(blockHtml(block, blocks[index - 1], writer, isNested), block, writer))
    .join('\n');
}

function marked(html: string, { span }: BookBlock, { markedFile }: Writer): string {
  return span && span.file === markedFile ? html.replace(/^<\w+/, `$& data-line="${span.line}"`) : html;
}

function blockHtml(block: BookBlock, previous: BookBlock | undefined, around: Writer, isNested: boolean): string {
  const writer = { ...around, direction: sideOf(block, around.direction) };
  const attributes = idAttribute(block.anchor) + dirAttribute(writer.direction, around);
  const look = bodyLook(writer);
  const { colors } = writer;
  switch (block.kind) {
    case 'heading':
      return heading(block.content, isNested ? Math.max(2, block.level) : block.level, attributes, writer);
    case 'paragraph':
      return element('p', attributes + (block.isSmall ? ' class="small"' : ''), block.content, look, writer);
    case 'list': {
      const items = block.items.map((item) => `<li>${blocksHtml(item, writer)}</li>`).join('\n');
      return block.start === undefined
        ? `<ul${attributes}>${items}</ul>`
        : `<ol${attributes} start="${block.start}">${items}</ol>`;
    }
    case 'code':
      return `<pre${attributes}><code>${words(block.text, { ...look, family: CODE_FAMILY }, writer)}</code></pre>`;
    case 'rule':
      return '<hr>';
    case 'page-break':
      return '';
    case 'contents':
      return contentsHtml(block.depth, previous?.kind !== 'heading', writer);
    case 'table':
      return tableHtml(block, attributes, writer);
    case 'figure':
      return figureHtml(block, attributes, writer);
    case 'gallery':
      return galleryHtml(block, attributes, writer);
    case 'entry': {
      const title = `<h3>${inlines(block.title, headingLook(writer), writer)}</h3>`;
      const face = block.picture ? picture(block.picture, writer, ENLARGED) : '';
      return `<section${attributes} class="entry">${face}<div>${title}${blocksHtml(block.blocks, writer)}</div></section>`;
    }
    case 'box': {
      if (block.tone === 'quote') return `<blockquote${attributes}>${blocksHtml(block.blocks, writer)}</blockquote>`;
      const color = block.tone === 'example' ? colors.accentText : colors.headingText;
      const title = block.title
        ? `<p class="title">${inlines(block.title, headingLook(writer, color), writer)}</p>`
        : '';
      return `<aside${attributes} class="${block.tone}">${title}${blocksHtml(block.blocks, writer)}</aside>`;
    }
    case 'vertical': {
      const height = block.height === undefined ? '' : ` style="height:${ems(block.height, writer)}"`;
      return `<div${attributes} class="vertical" tabindex="0"${height}>${blocksHtml(block.blocks, { ...writer, isVertical: true })}</div>`;
    }
    case 'summary':
      return `<section class="summary"${dirAttribute(writer.direction, around)}>${heading(block.title, 1, idAttribute(block.anchor), writer)}${blocksHtml(block.blocks, writer)}</section>`;
    default:
      return 'blocks' in block ? blocksHtml(block.blocks, writer) : '';
  }
}

/** The book's title is the page's one `h1`, so a chapter is an `h2`. */
function heading(content: BookText, level: number, attributes: string, writer: Writer): string {
  const { onHeading, headingText, accentText } = writer.colors;
  const tag = `h${Math.min(6, level + 1)}`;
  const look = headingLook(writer, [onHeading, headingText, accentText][level - 1]);
  return `<${tag}${attributes}>${inlines(content, look, writer)}</${tag}>`;
}

export function contentsLinks(entries: readonly ContentsEntry[], writer: Writer): string {
  const unlinked = { ...writer, anchors: new Set<string>() };
  const links = entries.map(({ level, title, anchor }) => {
    const look = { ...bodyLook(writer), weight: level === 1 ? 700 : 400 };
    return `<li class="level-${level}"><a href="#${escapeXml(anchor)}">${inlines(title, look, unlinked)}</a></li>`;
  });
  const titles = entries.map(({ title }) => title);
  return `<ul${dirAttribute(directionOf(titles, writer.direction), writer)}>${links.join('')}</ul>`;
}

function contentsHtml(depth: number, needsTitle: boolean, writer: Writer): string {
  const title = needsTitle ? `<p class="title">${words('Contents', headingLook(writer), writer)}</p>` : '';
  const entries = writer.contents.filter(({ level }) => level <= depth);
  return entries.length > 0
    ? `<nav class="contents" aria-label="Contents">${title}${contentsLinks(entries, writer)}</nav>`
    : '';
}

function caption(text: BookText | undefined, writer: Writer): string {
  const look = { ...bodyLook(writer), italic: true, color: writer.colors.muted };
  return text ? `<figcaption>${inlines(text, look, writer)}</figcaption>` : '';
}

function figureHtml(
  { picture: shown, legend = [], caption: text }: Figure,
  attributes: string,
  writer: Writer,
): string {
  const items = legend.map((line) => `<li>${inlines(line, bodyLook(writer), writer)}</li>`).join('');
  const key = items && `<ol class="legend">${items}</ol>`;
  return `<figure${attributes}><div class="shown">${picture(shown, writer, ENLARGED)}${key}</div>${caption(text, writer)}</figure>`;
}

function galleryHtml({ items, caption: text }: Gallery, attributes: string, writer: Writer): string {
  const widest = items.reduce((most, item) => Math.max(most, item.picture?.drawing.width ?? 0), 0);
  const cells = items.map((item) => galleryItem(item, writer)).join('\n');
  const list = `<ul class="gallery" style="--item:${ems(widest * ENLARGED, writer)}">${cells}</ul>`;
  return `<figure${attributes}>${list}${caption(text, writer)}</figure>`;
}

function galleryItem(item: GalleryItem, writer: Writer): string {
  const look = bodyLook(writer);
  const detail = item.detail ? `<small>${inlines(item.detail, look, writer)}</small>` : '';
  const shown = item.picture ? picture(item.picture, writer, ENLARGED) : '<span></span>';
  return `<li${idAttribute(item.anchor)}>${shown}<span>${inlines(item.label, look, writer)}${detail}</span></li>`;
}

function columnClass({ rows, align }: BookTable, index: number): string {
  const isLong = rows.some(({ cells }) => wordsOf(cells[index] ?? []).length > LONG_CELL);
  const names = [align?.[index], isLong && 'long'].filter(Boolean);
  return names.length > 0 ? ` class="${names.join(' ')}"` : '';
}

function tableHtml(table: BookTable, attributes: string, writer: Writer): string {
  const look = bodyLook(writer);
  const boldLook = { ...look, weight: 700 };
  const hasPictures = table.rows.some((row) => row.picture);
  const classes = table.header.map((_, index) => columnClass(table, index));
  const corner = hasPictures ? '<td></td>' : '';
  const over = table.overHeader
    ? `<tr><td></td><th class="center" colspan="${table.header.length - 1}">${inlines(table.overHeader, boldLook, writer)}</th></tr>`
    : '';
  const headings = table.header.map((cell, index) =>
    element('th', ` scope="col"${classes[index]}`, cell, boldLook, writer),
  );
  const head = table.header.some((cell) => cell.length > 0)
    ? `<thead>${over}<tr>${corner}${headings.join('')}</tr></thead>`
    : '';
  const rows = table.rows.map((row) => {
    const cells = table.header.map((_, index) =>
      index === 0 && table.hasRowHeaders
        ? element('th', ` scope="row"${classes[index]}`, row.cells[index] ?? [], boldLook, writer)
        : element('td', classes[index] ?? '', row.cells[index] ?? [], look, writer),
    );
    return `<tr${idAttribute(row.anchor)}>${row.picture ? `<td>${picture(row.picture, writer)}</td>` : corner}${cells.join('')}</tr>`;
  });
  const title = table.caption ? `<caption>${inlines(table.caption, headingLook(writer), writer)}</caption>` : '';
  return `<div${attributes} class="table" tabindex="0"><table>${title}${head}<tbody>${rows.join('\n')}</tbody></table></div>`;
}
