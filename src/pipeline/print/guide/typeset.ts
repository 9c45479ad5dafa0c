import type { Assets } from '../../../assets/assets.ts';
import type { Problems } from '../../../diagnostics/problems.ts';
import type { Page } from '../../../drawing/document.ts';
import { scaling } from '../../../drawing/geometry.ts';
import type { Book } from '../../../rulebook/book.ts';
import { typesetBook } from '../../../rulebook/typeset.ts';
import { toPoints } from '../../../units/length.ts';

/** On A4 and Letter, these give type of about 11 and 10 points. */
const SMALLER_SCALES = [0.88, 0.8];
const BOTH_SIDES_OF_A_SHEET = 2;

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
