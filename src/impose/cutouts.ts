import { LIMITS, reportLimit } from '../diagnostics/limits.ts';
import type { Problems } from '../diagnostics/problems.ts';
import type { Drawing } from '../drawing/drawing.ts';
import { translation } from '../drawing/geometry.ts';
import { intersectionOf, linesWithin } from '../drawing/regions.ts';
import type { Piece } from '../face/face.ts';
import type { Fonts } from '../fonts/fonts.ts';
import { boardLeavesOf } from '../game/box.ts';
import { needsOfCopy } from '../game/first-game.ts';
import type { FirstGame } from '../game/game.ts';
import type { OwnWords } from '../language/own-words.ts';
import type { Micrometres, Size } from '../units/length.ts';
import type { PrintSettings } from '../units/print-settings.ts';
import { reportPaperTooSmall, warnOfTiling } from './advice.ts';
import type { Art } from './art/art.ts';
import { formMarks, hasStraightSides, type PrintedForm, printedForms } from './art/forms.ts';
import { inPoints, rectPath } from './art/marks.ts';
import { shapeBleed, shapedArt } from './art/shape.ts';
import { tileBack, tileFront } from './art/tile.ts';
import { type DieLines, transformLines } from './forms.ts';
import { DRIFT, fitsPage } from './geometry/frames.ts';
import { blockGap } from './geometry/pack.ts';
import type { Rect } from './geometry/rect.ts';
import { bestTiling, type Tiling, tilesOf } from './geometry/tiling.ts';
import { secretPieces, withCompany } from './secrecy.ts';

export interface SheetSettings extends PrintSettings {
  readonly isDraft?: boolean;
  /** For a cutting machine: no guides, outlines, fold marks or footers. */
  readonly isBare?: boolean;
  /** Its pieces are gathered on the fewest sheets. */
  readonly firstGame?: FirstGame;
}

type WordedSettings = SheetSettings & { readonly words: OwnWords };

/** One thing to cut out: a copy of a piece, the flat form of a standee or box, or a part of something large. */
export interface Cutout {
  readonly piece: Piece;
  readonly size: Size;
  readonly lines: DieLines;
  readonly gutter: Micrometres;
  /** False where its art carries the whole line to cut along. */
  readonly hasGuides: boolean;
  readonly front: Art;
  readonly back?: Art;
  /** It is the back of a two-sided piece, printed by itself under `--backs none`. */
  readonly isLooseBack?: boolean;
  /** Counts the components so far that start a new sheet. */
  readonly section?: number;
  /** Its place among all of the job's. */
  readonly order: number;
  /** A bit for each number of players at which a first game needs it. */
  readonly needs?: number;
  /** Set where it is secret: the same for all that must look alike from behind. */
  readonly deck?: string;
  /** Only those with the same one may be its neighbours. */
  readonly company?: string;
  /** Ink must show this far beyond its cut, so it lies that far inside what a printer can reach. */
  readonly margin?: Micrometres;
  /** The edge of its back, which is drawn again wherever it has no neighbour. */
  readonly repeated?: Drawing;
  readonly part?: { readonly label: string; readonly tiling: Tiling };
}

/** Everything to cut out, in order, each small enough for a page. */
export function cutoutsOf(
  pieces: readonly Piece[],
  settings: WordedSettings,
  fonts: Fonts,
  problems: Problems,
): Cutout[] | undefined {
  const errorsBefore = problems.errorCount;
  const cutouts: Cutout[] = [];
  let section = 0;
  const secret = secretPieces(pieces);
  const { firstGame } = settings;
  for (const printed of printedForms(pieces, settings)) {
    const { piece, copies } = printed;
    if (piece.component.startsSheet && cutouts.at(-1)?.piece.component !== piece.component) section++;
    const ofOneCopy = wholeCutouts(printed, secret.has(piece), settings, fonts).flatMap((whole) =>
      parts(whole, settings, fonts, problems),
    );
    if (cutouts.length + ofOneCopy.length * copies > LIMITS.copies.most) {
      const subject = 'this job, counting every part of a tiled piece,';
      return reportLimit(problems, 'copies', piece.row.span, subject, 'print fewer copies, or on larger paper');
    }
    for (let copy = 0; copy < copies; copy++) {
      const needs = firstGame && needsOfCopy(firstGame, piece.row, piece.netSides ? copy * piece.row.copies : copy);
      for (const cutout of ofOneCopy) cutouts.push({ ...cutout, section, needs, order: cutouts.length });
    }
  }
  return problems.errorCount > errorsBefore ? undefined : withCompany(cutouts, settings.isBare ? 0 : DRIFT);
}

function wholeCutouts(printed: PrintedForm, isSecret: boolean, settings: WordedSettings, fonts: Fonts): Cutout[] {
  const { form, piece, back } = printed;
  const { component } = piece;
  const { bleed, backs } = settings;
  const hasGuides = hasStraightSides(form, component);
  const gutter = hasGuides ? 2 * bleed : form.name === 'piece' ? 2 * shapeBleed(bleed) : blockGap(bleed);
  // Parts that meet at the folds need no mark there.
  const isInLeaves = component.folds && !fitsPage(form.size, settings.paper, backs === 'fold' && back !== undefined);
  const marks = settings.isBare
    ? []
    : formMarks(
        isInLeaves ? { ...form, lines: { ...form.lines, slits: '', scores: '' } } : form,
        component,
        fonts,
        settings.words,
      );
  const front = {
    piece,
    // Set for each copy. A copy that adds a field is made many times more slowly.
    order: 0,
    section: 0,
    needs: undefined,
    size: form.size,
    lines: form.lines,
    gutter,
    hasGuides,
    front: [...printed.front, ...marks],
  };
  if (!back) return [front];
  // A back has no outline: it never lands exactly behind the cut, so the line would show.
  if (backs !== 'none')
    return [isSecret && piece.back ? asSecret({ back, ...front }, piece.back.drawing, bleed) : { back, ...front }];
  return component.twoSided ? [front, { ...front, front: [...back, ...marks], isLooseBack: true }] : [front];
}

/** A shaped piece shares no cut, so it is given all the bleed that drift can show. */
function asSecret(cutout: Cutout, back: Drawing, bleed: Micrometres): Cutout {
  const deck = back.key;
  if (cutout.hasGuides) return { ...cutout, deck };
  const reach = Math.max(bleed, DRIFT);
  return { ...cutout, deck, gutter: 2 * reach, back: shapedArt(back, cutout.piece.component, reach, true) };
}

function parts(whole: Cutout, settings: WordedSettings, fonts: Fonts, problems: Problems): Cutout[] {
  const { paper, bleed } = settings;
  const isFolded = settings.backs === 'fold' && whole.back !== undefined;
  if (fitsPage(whole.size, paper, isFolded)) return [whole];
  const fit = { component: whole.piece.component, size: whole.size, paper, isFolded };
  const tiling = bestTiling(whole.size, paper, isFolded, boardLeavesOf(whole.piece.component));
  if (!tiling) {
    reportPaperTooSmall(fit, problems);
    return [];
  }
  warnOfTiling(fit, tiling, problems);
  return tilesOf(whole.size, tiling).map((tile) => ({
    ...whole,
    deck: undefined,
    size: { width: tile.window.width, height: tile.window.height },
    lines: linesOfPart(whole, tile.window),
    gutter: blockGap(bleed),
    hasGuides: true,
    front: tileFront(whole.front, tile, fonts, settings.words),
    back: whole.back && tileBack(whole.back, tile, whole.size),
    part: { label: tile.label, tiling },
  }));
}

/** A folding board's parts end at its folds, so they have none. */
function linesOfPart({ lines, piece }: Cutout, window: Rect): DieLines {
  const box = inPoints(window);
  const within = (d: string): string => (piece.component.folds ? '' : linesWithin(d, box));
  const cut = intersectionOf({ d: lines.cut, evenOdd: true }, { d: rectPath(window) });
  return transformLines(translation(-box.x, -box.y), { cut, slits: within(lines.slits), scores: within(lines.scores) });
}
