import { LIMITS, reportLimit } from '../diagnostics/limits.ts';
import type { Problems } from '../diagnostics/problems.ts';
import type { Face, Piece } from '../face/face.ts';
import type { Fonts } from '../fonts/fonts.ts';
import type { Micrometres, Size } from '../units/length.ts';
import type { PrintSettings } from '../units/print-settings.ts';
import { reportPaperTooSmall, warnOfTiling } from './advice.ts';
import type { Art } from './art/art.ts';
import { tuckBox } from './art/box.ts';
import { cutOutline, isCutStraight, shapeBleed, shapedArt } from './art/shape.ts';
import { standeeNet } from './art/standee.ts';
import { tileBack, tileFront } from './art/tile.ts';
import { framesFor } from './geometry/frames.ts';
import { blockGap } from './geometry/pack.ts';
import { bestTiling, type Tiling, tilesOf } from './geometry/tiling.ts';

/** One thing to cut out: a copy of a piece, the flat form of a standee or box, or a part of something large. */
export interface Cutout {
  readonly piece: Piece;
  readonly size: Size;
  readonly gutter: Micrometres;
  /** False where its art carries the whole line to cut along. */
  readonly hasGuides: boolean;
  readonly front: Art;
  readonly back?: Art;
  /** It is the back of a two-sided piece, printed by itself under `--backs none`. */
  readonly isLooseBack?: boolean;
  readonly part?: { readonly label: string; readonly tiling: Tiling };
}

/** Everything to cut out, in order, each small enough for a page. */
export function cutoutsOf(
  pieces: readonly Piece[],
  settings: PrintSettings,
  fonts: Fonts,
  problems: Problems,
): Cutout[] | undefined {
  const errorsBefore = problems.errorCount;
  const cutouts: Cutout[] = [];
  for (const piece of pieces) {
    if (piece.copies === 0 || piece.component.kind === 'supply') continue;
    const ofOneCopy = wholeCutouts(piece, settings, fonts).flatMap((whole) => parts(whole, settings, fonts, problems));
    if (cutouts.length + ofOneCopy.length * piece.copies > LIMITS.copies.most) {
      const subject = 'this job, counting every part of a tiled piece,';
      return reportLimit(problems, 'copies', piece.row.span, subject, 'print fewer copies, or on larger paper');
    }
    for (let copy = 0; copy < piece.copies; copy++) {
      for (const cutout of ofOneCopy) cutouts.push({ ...cutout });
    }
  }
  return problems.errorCount > errorsBefore ? undefined : cutouts;
}

function wholeCutouts(piece: Piece, settings: PrintSettings, fonts: Fonts): Cutout[] {
  const { component } = piece;
  const { bleed, backs } = settings;
  if (component.box) {
    const { size, art } = tuckBox(piece, component.box.depth, settings, fonts);
    return [{ piece, size, gutter: blockGap(bleed), hasGuides: false, front: art }];
  }
  if (component.kind === 'standees') {
    const { size, art } = standeeNet(piece, settings, fonts);
    return [{ piece, size, gutter: 2 * bleed, hasGuides: true, front: art }];
  }
  const hasGuides = isCutStraight(component);
  const flat = { piece, size: component.size, gutter: 2 * (hasGuides ? bleed : shapeBleed(bleed)), hasGuides };
  const outlined = (face: Face): Art => [...shapedArt(face.drawing, component, bleed), ...cutOutline(component)];
  const front = { front: outlined(piece.front), ...flat };
  if (!piece.back) return [front];
  // A back has no outline: it never lands exactly behind the cut, so the line would show.
  if (backs !== 'none') return [{ back: shapedArt(piece.back.drawing, component, bleed), ...front }];
  return component.twoSided ? [front, { ...flat, front: outlined(piece.back), isLooseBack: true }] : [front];
}

function parts(whole: Cutout, settings: PrintSettings, fonts: Fonts, problems: Problems): Cutout[] {
  const { paper, bleed } = settings;
  const isFolded = settings.backs === 'fold' && whole.back !== undefined;
  if (framesFor(whole.size, paper, bleed, isFolded).length > 0) return [whole];
  const fit = { component: whole.piece.component, size: whole.size, paper, isFolded };
  const tiling = bestTiling(whole.size, paper, isFolded);
  if (!tiling) {
    reportPaperTooSmall(fit, problems);
    return [];
  }
  warnOfTiling(fit, tiling, problems);
  return tilesOf(whole.size, tiling).map((tile) => ({
    ...whole,
    size: { width: tile.window.width, height: tile.window.height },
    gutter: blockGap(bleed),
    hasGuides: true,
    front: tileFront(whole.front, tile, fonts),
    back: whole.back && tileBack(whole.back, tile, whole.size),
    part: { label: tile.label, tiling },
  }));
}
