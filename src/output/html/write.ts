import type { Assets } from '../../assets/assets.ts';
import { Problems } from '../../diagnostics/problems.ts';
import { escapeXml } from '../../drawing/svg/tree.ts';
import { anchorsOf, type Book, contentsOf } from '../../rulebook/book.ts';
import { fanOf } from '../../rulebook/draw/fan.ts';
import { themeOf } from '../../rulebook/theme.ts';
import { SharedDefs } from '../svg/defs.ts';
import { SCREEN_DPI } from '../svg/write.ts';
import { blocksHtml, contentsLinks } from './blocks.ts';
import { PageFonts } from './fonts.ts';
import { styleSheet } from './style.ts';
import { bodyLook, headingLook, svg, type Writer, words } from './text.ts';

/** Even if some text escaped its escaping, the browser would run and fetch nothing. */
const POLICY = "default-src 'none'; style-src 'unsafe-inline'; font-src data:; img-src data:";

/** It takes no room. It is not `display: none`, under which browsers drop gradients and masks. */
const DEFS_HOLDER = '<svg width="0" height="0" style="position:absolute" aria-hidden="true">';

/** A whole web page, for one that goes to no file. Each block typed in `markedFile` gets its line as `data-line`. */
export async function writeHtml(
  book: Book,
  assets: Pick<Assets, 'fonts' | 'bitmaps'>,
  problems = new Problems(),
  markedFile?: string,
): Promise<string> {
  const pieces: string[] = [];
  await streamHtml(book, assets, (text) => pieces.push(text), problems, markedFile);
  return pieces.join('');
}

/** The book as one web page, with its fonts and pictures inside it and no script. */
export async function streamHtml(
  book: Book,
  assets: Pick<Assets, 'fonts' | 'bitmaps'>,
  write: (text: string) => void,
  problems: Problems,
  markedFile?: string,
): Promise<void> {
  const theme = themeOf(book.style, assets.fonts);
  const writer: Writer = {
    assets,
    markedFile,
    families: theme.fonts,
    colors: theme.colors,
    fonts: new PageFonts(assets.fonts),
    // No anchor has an underscore, so these ids cannot clash with a heading's.
    defs: new SharedDefs(assets.bitmaps, '_'),
    anchors: anchorsOf(book),
    contents: contentsOf(book),
    direction: theme.direction,
    pointsPerEm: theme.size,
  };
  const look = bodyLook(writer);
  // The browser writes list numbers and bullets itself.
  writer.fonts.use('0123456789.•', { ...look, weight: 700 });
  const chapters = writer.contents.filter(({ level }) => level <= 2);
  const rail =
    chapters.length > 1 ? `<nav class="rail" aria-label="Chapters">${contentsLinks(chapters, writer)}</nav>` : '';
  const body = [
    headerHtml(book, writer),
    `<div class="page">${rail}<main>`,
    blocksHtml(book.blocks, writer, false),
    '</main></div>',
    `<footer>${words(book.footer ?? '', look, writer)}</footer>`,
    `<a class="top" href="#">${words('↑ Top', look, writer)}</a>`,
  ];
  write(`<!doctype html>
<html lang="${escapeXml(theme.language ?? 'en')}"${theme.direction === 'rtl' ? ' dir="rtl"' : ''}>
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="${POLICY}">
<title>${escapeXml(book.subtitle ? `${book.title}: ${book.subtitle}` : book.title)}</title>
<style>${styleSheet(writer, theme)}${await writer.fonts.rules()}</style>
</head>
<body>
${body.join('\n')}
${DEFS_HOLDER}`);
  await writer.defs.write(write, { dpi: SCREEN_DPI, lossless: 'png', lossy: 'all' }, problems);
  write('</svg>\n</body>\n</html>\n');
}

function headerHtml({ title, subtitle, author, cover }: Book, writer: Writer): string {
  const look = bodyLook(writer);
  const facts = [...(cover?.kind === 'default' ? cover.facts : []), ...(author ? [author] : [])].join(' · ');
  const lines = [
    `<h1>${words(title, headingLook(writer), writer)}</h1>`,
    subtitle ? `<p class="subtitle">${words(subtitle, look, writer)}</p>` : '',
    facts ? `<p>${words(facts, look, writer)}</p>` : '',
  ];
  const fan = cover?.kind === 'default' && cover.pictures.length > 0 ? svg(fanOf(cover.pictures), '', writer) : '';
  const art = cover?.kind === 'drawn' ? `<div class="cover">${svg(cover.drawing, '', writer)}</div>` : fan;
  return `<header><div>${lines.join('')}</div>${art}</header>`;
}
