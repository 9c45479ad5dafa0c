import type { Page, PagedDocument } from '../drawing/document.ts';
import type { DrawNode } from '../drawing/drawing.ts';
import { compose, lineBetween, rectanglePath, scaling, translation } from '../drawing/geometry.ts';
import { INCH, type Size, toPoints } from '../units/length.ts';
import { foldLines } from './art/marks.ts';

interface BookletOptions {
  /** The last page is a back cover, so blank pages go before it. */
  readonly hasBackCover?: boolean;
}

/** How far the fold marks run in from the edges of the paper: just past the rim that printers cannot reach. */
const FOLD_MARK = toPoints(0.4 * INCH);

/**
 * Two pages to each side of a landscape sheet, in the order that reads true once the sheets are printed on both
 * sides (flipping on the short edge), stacked and folded. Pages are scaled to fit half a sheet, and meet at the fold.
 */
export function imposeBooklet(document: PagedDocument, paper: Size, options: BookletOptions = {}): PagedDocument {
  const width = toPoints(Math.max(paper.width, paper.height));
  const height = toPoints(Math.min(paper.width, paper.height));
  const pages = padded(document.pages, options.hasBackCover ?? false);
  const sides = Array.from({ length: pages.length / 2 }, (_, index): Page => {
    const [early, late] = [pages[index], pages[pages.length - 1 - index]];
    const [left, right] = (index % 2 === 0) === !document.isRightToLeft ? [late, early] : [early, late];
    const isCentre = index === pages.length / 2 - 1;
    const nodes = [
      ...(left ? [halfSheet(left, 'left', width, height)] : []),
      ...(right ? [halfSheet(right, 'right', width, height)] : []),
      ...(isCentre ? foldMarks(width / 2, height) : []),
    ];
    return { width, height, nodes };
  });
  return {
    title: `${document.title} (booklet)`,
    author: document.author,
    language: document.language,
    pages: sides,
    actualSize: true,
    duplex: 'short-edge',
  };
}

/** A multiple of four pages, with `undefined` for each blank one. */
export function padded(pages: readonly Page[], hasBackCover: boolean): (Page | undefined)[] {
  const blanks = Array.from({ length: (4 - (pages.length % 4)) % 4 }, () => undefined);
  const bodyLength = hasBackCover && pages.length > 1 ? pages.length - 1 : pages.length;
  return [...pages.slice(0, bodyLength), ...blanks, ...pages.slice(bodyLength)];
}

function halfSheet(page: Page, half: 'left' | 'right', width: number, height: number): DrawNode {
  const scale = Math.min(width / 2 / page.width, height / page.height);
  const x = half === 'left' ? width / 2 - page.width * scale : width / 2;
  return {
    kind: 'group',
    transform: compose(translation(x, (height - page.height * scale) / 2), scaling(scale)),
    clip: { d: rectanglePath({ x: 0, y: 0, width: page.width, height: page.height }) },
    children: page.nodes,
  };
}

function foldMarks(x: number, height: number): DrawNode[] {
  const from = (y: number): string => lineBetween([x, y], [x, y + FOLD_MARK]);
  return foldLines(from(0) + from(height - FOLD_MARK));
}
