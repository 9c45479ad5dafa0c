import type { DrawNode } from '../../drawing/drawing.ts';
import { IDENTITY } from '../../drawing/geometry.ts';
import { hashOf } from '../../source/hash.ts';
import { type Micrometres, type Size, toPoints } from '../../units/length.ts';
import type { Cutout } from '../cutouts.ts';
import { guidesOf } from '../geometry/guides.ts';
import type { PackedPage } from '../geometry/pack.ts';
import { segment } from '../geometry/rect.ts';
import { cutLines, foldLines, segmentsPath } from './marks.ts';

/** The cut guides and fold line of a front page. Pages laid out alike share one drawing, which is stored once. */
export function drawGuides(page: PackedPage<Cutout>, paper: Size, bleed: Micrometres): DrawNode[] {
  const { width, height } = paper;
  const cuts = segmentsPath(guidesOf(page, paper, bleed));
  const middle =
    page.fold === 'vertical' ? segment(width / 2, 0, width / 2, height) : segment(0, height / 2, width, height / 2);
  const fold = segmentsPath(page.fold ? [middle] : []);
  const nodes = [...cutLines(cuts), ...foldLines(fold)];
  if (nodes.length === 0) return [];
  const drawing = { key: hashOf('guides', cuts, fold), width: toPoints(width), height: toPoints(height), nodes };
  return [{ kind: 'stamp', drawing, transform: IDENTITY }];
}
