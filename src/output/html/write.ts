import type { Assets } from '../../assets/assets.ts';
import { Problems } from '../../diagnostics/problems.ts';
import { escapeXml } from '../../drawing/svg/tree.ts';
import { anchorsOf, type Book } from '../../rulebook/book.ts';
import { designOf } from '../../rulebook/design/design.ts';
import { fanOf } from '../../rulebook/draw/fan.ts';
import { SharedDefs } from '../svg/defs.ts';
import { SCREEN_DPI } from '../svg/write.ts';
import { blocksHtml, footnotesHtml } from './blocks.ts';
import { PageFonts } from './fonts.ts';
import { CONTENTS, contentsHtml, contentsLinks, hasOwnContents, navigationOf, START } from './navigation.ts';
import { PartStyles } from './part-styles.ts';
import { SEARCH_HASH, SEARCH_SCRIPT, searchForm } from './search.ts';
import { RESET, screenRules } from './style.ts';
import { svg, type Writer, within, words } from './text.ts';

/** Even if some text escaped its escaping, the browser would fetch nothing, and run nothing but the search. */
const POLICY = `default-src 'none'; script-src '${SEARCH_HASH}'; style-src 'unsafe-inline'; font-src data:; img-src data:; base-uri 'none'; form-action 'none'`;
const CONTENTS_DEPTH = 2;

/** It takes no room. It is not `display: none`, under which browsers drop gradients and masks. */
const DEFS_HOLDER = '<svg width="0" height="0" style="position:absolute" aria-hidden="true">';

/**
 * A whole web page, for one that goes to no file. The preview of a file has no search, as no script may run there, and
 * each block typed in that file gets its line as `data-line`.
 */
export async function writeHtml(
  book: Book,
  assets: Pick<Assets, 'fonts' | 'bitmaps'>,
  problems = new Problems(),
  previewedFile?: string,
): Promise<string> {
  const pieces: string[] = [];
  await streamHtml(book, assets, (text) => pieces.push(text), problems, previewedFile);
  return pieces.join('');
}

/** The book as one web page, with its fonts, its pictures and its search inside it. */
export async function streamHtml(
  book: Book,
  assets: Pick<Assets, 'fonts' | 'bitmaps'>,
  write: (text: string) => void,
  problems: Problems,
  previewedFile?: string,
): Promise<void> {
  const design = designOf(book, assets.fonts);
  const { theme, root } = design;
  const fonts = new PageFonts(assets.fonts);
  const writer: Writer = {
    book,
    assets,
    previewedFile,
    theme,
    fonts,
    styles: new PartStyles(design, fonts),
    // No anchor starts with an underscore, so these ids cannot clash with a heading's.
    defs: new SharedDefs(assets.bitmaps, '_'),
    anchors: anchorsOf(book),
    tableWidths: new Set(),
    part: root,
    direction: theme.direction,
  };
  const inContents = within(writer, 'nav.contents');
  const label = escapeXml(theme.words.say('contents'));
  const body = [
    headerHtml(book, writer),
    `<nav class="bar" aria-label="${escapeXml(book.title)}"><a href="#${CONTENTS}">${words(theme.words.say('contents'), within(writer, 'strong'))}</a>${previewedFile ? '' : searchForm(escapeXml(theme.words.say('search')))}</nav>`,
    `<div class="page"><nav class="rail" aria-label="${label}">${contentsLinks(navigationOf(book, CONTENTS_DEPTH), inContents, false)}</nav><main id="${START}">`,
    hasOwnContents(book) ? '' : contentsHtml({ kind: 'contents', depth: CONTENTS_DEPTH }, true, inContents),
    blocksHtml(book.blocks, writer),
    footnotesHtml(writer),
    book.back ? `<div class="back">${svg(book.back, book.title, writer)}</div>` : '',
    '</main></div>',
    `<footer>${words(book.footer ?? '', writer)}</footer>`,
  ].join('\n');
  const screen = screenRules(writer);
  const style = RESET + (await writer.styles.rules(assets, problems)) + screen + (await fonts.rules());
  write(`<!doctype html>
<html lang="${escapeXml(theme.language ?? 'en')}"${theme.direction === 'rtl' ? ' dir="rtl"' : ''}>
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="${POLICY}">
<title>${escapeXml(book.subtitle ? `${book.title}: ${book.subtitle}` : book.title)}</title>
<style>${style}</style>
</head>
<body>
${body}
${DEFS_HOLDER}`);
  await writer.defs.write(write, { dpi: SCREEN_DPI, lossless: 'png', lossy: 'all' }, problems);
  write(`</svg>\n${previewedFile ? '' : `<script>${SEARCH_SCRIPT}</script>\n`}</body>\n</html>\n`);
}

function headerHtml({ title, subtitle, author, cover }: Book, writer: Writer): string {
  const facts = [...(cover?.kind === 'default' ? cover.facts : []), ...(author ? [author] : [])].join(' · ');
  const lines = [
    `<h1>${words(title, within(within(writer, 'div.cover'), 'div.title'))}</h1>`,
    subtitle ? `<p class="subtitle">${words(subtitle, writer)}</p>` : '',
    facts ? `<p>${words(facts, writer)}</p>` : '',
  ];
  const fan = cover?.kind === 'default' && cover.pictures.length > 0 ? svg(fanOf(cover.pictures), '', writer) : '';
  const art = cover?.kind === 'drawn' ? `<div class="cover">${svg(cover.drawing, '', writer)}</div>` : fan;
  return `<header><div>${lines.join('')}</div>${art}</header>`;
}
