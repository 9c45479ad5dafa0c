import type { DrawNode } from '../../drawing/drawing.ts';
import { IDENTITY } from '../../drawing/geometry.ts';
import { hashOf } from '../../source/hash.ts';
import { type Size, toPoints } from '../../units/length.ts';
import { Memo } from '../../units/memo.ts';
import type { Cutout } from '../cutouts.ts';
import { guidesOf } from '../geometry/guides.ts';
import type { PackedPage } from '../geometry/pack.ts';
import { segment } from '../geometry/rect.ts';
import { cutLines, foldLines, segmentsPath } from './marks.ts';

/** Draws the cut guides and fold line of front pages. Pages laid out alike share one drawing, which is stored once. */
export function guideDrawer(paper: Size): (page: PackedPage<Cutout>) => DrawNode[] {
  const drawn = new Memo<DrawNode[]>(100_000);
  return ({ blocks, fold, reach }) => {
    const bare = blocks.map((block) => ({ ...block, items: block.items.map(({ hasGuides }) => ({ hasGuides })) }));
    const page = { blocks: bare, fold, reach };
    return drawn.get(JSON.stringify(page), () => drawGuides(page, paper));
  };
}

function drawGuides(page: PackedPage<Pick<Cutout, 'hasGuides'>>, paper: Size): DrawNode[] {
  const { width, height } = paper;
  const cuts = segmentsPath(guidesOf(page, paper));
  const middle =
    page.fold === 'vertical' ? segment(width / 2, 0, width / 2, height) : segment(0, height / 2, width, height / 2);
  const fold = segmentsPath(page.fold ? [middle] : []);
  const nodes = [...cutLines(cuts), ...foldLines(fold)];
  if (nodes.length === 0) return [];
  const drawing = { key: hashOf('guides', cuts, fold), width: toPoints(width), height: toPoints(height), nodes };
  return [{ kind: 'stamp', drawing, transform: IDENTITY }];
}
