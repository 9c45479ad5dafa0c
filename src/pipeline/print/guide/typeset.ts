import type { Assets } from '../../../assets/assets.ts';
import { Problems } from '../../../diagnostics/problems.ts';
import type { Page } from '../../../drawing/document.ts';
import type { Drawing } from '../../../drawing/drawing.ts';
import { scaling } from '../../../drawing/geometry.ts';
import type { Game } from '../../../game/game.ts';
import { type Book, type BookStyle, DEFAULT_STYLE } from '../../../rulebook/book.ts';
import { stylesheetOf } from '../../../rulebook/design/design.ts';
import { typesetBook } from '../../../rulebook/typeset.ts';
import { Cache } from '../../../source/cache.ts';
import { hashOf } from '../../../source/hash.ts';
import { MM, type Size, toPoints } from '../../../units/length.ts';
import { A4 } from '../../../units/print-settings.ts';

/** On A4 and Letter, these give type of about 11 and 10 points. */
const SMALLER_SCALES = [0.88, 0.8];
const SMALLEST_READABLE_PAGE = 130 * MM;
const BOTH_SIDES_OF_A_SHEET = 2;

/** Card-sized paper is no place for instructions. */
export function guideStyle({ language, words }: Game, paper: Size): BookStyle {
  const [width, height] = [Math.min(paper.width, paper.height), Math.max(paper.width, paper.height)];
  const page = width < SMALLEST_READABLE_PAGE ? A4 : { width, height };
  return { ...DEFAULT_STYLE, page, words, language: words.speaks('guide_title') ? language : undefined };
}

/** An edit to a card seldom changes the guide, so one that was set without a complaint is kept between runs. */
export function keptGuide(book: Book, assets: Assets, problems: Problems): readonly Page[] {
  // An icon goes by its key, and a guide's tags are never used.
  const icons = new Map<string, Drawing>();
  const spelt = JSON.stringify(book, (name, value) => {
    if (name !== 'drawing') return value;
    icons.set(value.key, value);
    return value.key;
  });
  const shorten = (name: string, value: Drawing): unknown =>
    name === 'tag' ? undefined : name === 'drawing' && icons.has(value.key) ? value.key : value;
  const restore = (name: string, value: string): unknown => (name === 'drawing' && icons.get(value)) || value;

  const cache = new Cache({ name: `guide to ${book.subtitle}`, count: 1 });
  const key = hashOf(spelt, assets.fonts.key, stylesheetOf('classic'));
  const known = cache.read(key);
  if (known) return JSON.parse(known.toString(), restore);
  const found = new Problems();
  const pages = typesetGuide(book, assets, found);
  for (const diagnostic of found.list) problems.add(diagnostic);
  if (found.list.length === 0) cache.write(key, Buffer.from(JSON.stringify(pages, shorten)));
  cache.close();
  return pages;
}

/** Sets the guide in the largest type that keeps it to one sheet. One too long for that stays in the usual type. */
export function typesetGuide(book: Book, assets: Assets, problems: Problems): readonly Page[] {
  const { pages } = typesetBook(book, assets, problems);
  if (pages.length !== BOTH_SIDES_OF_A_SHEET + 1) return pages;
  const { width, height } = book.style.page;
  for (const scale of SMALLER_SCALES) {
    const style = { ...book.style, page: { width: Math.round(width / scale), height: Math.round(height / scale) } };
    const large = typesetBook({ ...book, style }, assets, problems).pages;
    if (large.length > BOTH_SIDES_OF_A_SHEET) continue;
    return large.map(({ nodes, links = [] }) => ({
      width: toPoints(width),
      height: toPoints(height),
      nodes: [{ kind: 'group', transform: scaling(scale), children: nodes }],
      links: links.map(({ box, to }) => ({
        box: { x: box.x * scale, y: box.y * scale, width: box.width * scale, height: box.height * scale },
        to,
      })),
    }));
  }
  return pages;
}
